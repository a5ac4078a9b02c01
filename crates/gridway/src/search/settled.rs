//! Which states a search has settled: a bit for each cell and state, so that it stays in cache.
//!
//! With a budget the bit widens to a number: one more than the most that any route has had left
//! there. A later route is no cheaper, so it counts only if it has more left.

use hashbrown::HashTable;

use super::state::{Layout, State};
use crate::grid::ones;

/// So many bits of state, which are the heading's and the run's where there are any, vary
/// fastest, so that one cell's marks lie together. The rest choose a plane of the whole map.
const NEAR_BITS: u32 = 6;
/// Past this, a search can only be sparse, and a hash table wastes less.
const MOST_DENSE_BYTES: u128 = 1 << 28;

/// Marks that lie side by side.
#[derive(Clone, Copy)]
struct Word {
    plane: u64,
    at: u64,
    marks: u64,
}

#[derive(Default)]
pub(super) struct Settled {
    near_bits: u32,
    /// Each mark has 2 to this power bits.
    width_log: u32,
    plane_words: u64,
    is_dense: bool,
    dense: Vec<u64>,
    /// The words of `dense` that are not zero.
    touched: Vec<u32>,
    hashed: HashTable<Word>,
}

impl Settled {
    pub fn reset(&mut self, cells: usize, layout: &Layout, memory_limit: usize) {
        for at in self.touched.drain(..) {
            self.dense[at as usize] = 0;
        }
        self.hashed = HashTable::new();
        let fullest_mark = layout.split(0).1 + 1;
        self.width_log = (fullest_mark.ilog2() + 1).next_power_of_two().ilog2();
        self.near_bits = layout.plain_bits().min(NEAR_BITS);
        self.plane_words = ((cells as u64) << self.near_bits << self.width_log).div_ceil(64);
        let words = u128::from(self.plane_words) << (layout.plain_bits() - self.near_bits);
        self.is_dense = 8 * words <= MOST_DENSE_BYTES.min(memory_limit as u128 / 4);
        if self.is_dense && self.dense.len() < words as usize {
            self.dense = vec![0; words as usize];
        }
    }

    /// The memory in use, with room for the hash table to grow.
    pub fn bytes(&self) -> usize {
        self.touched.len() * size_of::<(u64, u32)>() + self.hashed.len() * 3 * size_of::<Word>()
    }

    /// Whether a route on `cell` (counted row after row) in `state` could do something that no
    /// settled one can. If so, and if `settle` is set, it is marked as settled.
    #[inline(always)]
    pub fn admits(&mut self, cell: u32, state: State, layout: &Layout, settle: bool) -> bool {
        let (plain, left) = layout.split(state);
        let (plane, near) = (plain >> self.near_bits, plain % (1 << self.near_bits));
        let bit = (u64::from(cell) << self.near_bits | near) << self.width_log;
        let (at, shift) = (bit / 64, bit % 64);
        let word = if self.is_dense {
            &mut self.dense[(plane * self.plane_words + at) as usize]
        } else {
            let is_it = |word: &Word| (word.plane, word.at) == (plane, at);
            let rehash = |word: &Word| hash(word.plane, word.at);
            let entry = self.hashed.entry(hash(plane, at), is_it, rehash);
            let marks = 0;
            &mut entry.or_insert(Word { plane, at, marks }).into_mut().marks
        };
        let mark = *word >> shift & u64::MAX >> (64 - (1 << self.width_log));
        if mark > left {
            return false;
        }
        if settle {
            if *word == 0 && self.is_dense {
                self.touched.push((plane * self.plane_words + at) as u32);
            }
            *word ^= (mark ^ (left + 1)) << shift;
        }
        true
    }

    /// The settled states, less their budget, with repeats.
    pub fn states(&self) -> impl Iterator<Item = State> + Clone + '_ {
        let dense = self.touched.iter().map(|&at| Word {
            plane: u64::from(at) / self.plane_words,
            at: u64::from(at) % self.plane_words,
            marks: self.dense[at as usize],
        });
        let words = dense.chain(self.hashed.iter().copied());
        words.flat_map(move |word| {
            ones(word.marks).map(move |bit| {
                let mark = (word.at * 64 + u64::from(bit)) >> self.width_log;
                (word.plane << self.near_bits) | (mark % (1 << self.near_bits))
            })
        })
    }
}

#[inline]
fn hash(plane: u64, at: u64) -> u64 {
    const ODD: u128 = 0x9E37_79B9_7F4A_7C15;
    let fold = |word: u64| {
        let product = u128::from(word) * ODD;
        (product >> 64) as u64 ^ product as u64
    };
    fold(fold(plane) ^ at)
}
