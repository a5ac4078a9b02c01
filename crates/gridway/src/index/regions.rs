//! Which cells can reach each other, so that "no route" needs no search.
//!
//! Each run of floor along a row is one item of a union-find. A diagonal that cuts no corner
//! joins nothing that straight moves do not, so the regions serve four moves and eight.

use super::numbering::Numbering;
use crate::grid::ones;
use crate::{Cell, Mask};

pub(crate) struct Regions {
    run_starts: Numbering,
    /// For each run, the first run of its region.
    leaders: Vec<u32>,
}

impl Regions {
    pub fn of(floor: &Mask) -> Self {
        let (words, stride) = (floor.words(), floor.stride());
        let starts = |word: u64, word_before: u64| word & !(word << 1 | word_before >> 63);
        let mut run_starts = floor.clone();
        for (run_start, pair) in run_starts.words_mut()[1..].iter_mut().zip(words.windows(2)) {
            *run_start = starts(pair[1], pair[0]);
        }
        let run_starts = Numbering::new(run_starts);

        let mut leaders: Vec<u32> = (0..run_starts.count() as u32).collect();
        let touching = |at: usize| words[at] & words[at - stride];
        for at in stride + 1..words.len() {
            for bit in ones(starts(touching(at), touching(at - 1))) {
                let [one, other] = [at, at - stride]
                    .map(|at| find(&mut leaders, run_starts.number(at * 64 + bit as usize)));
                leaders[one.max(other) as usize] = one.min(other);
            }
        }
        for run in 0..leaders.len() {
            leaders[run] = leaders[leaders[run] as usize];
        }
        Self {
            run_starts,
            leaders,
        }
    }

    /// The region of a floor cell.
    #[inline]
    pub fn at(&self, cell: Cell) -> u32 {
        let index = self.run_starts.mask().index(cell);
        self.leaders[self.run_starts.number(index as usize) as usize]
    }

    pub fn bytes(&self) -> usize {
        self.run_starts.bytes() + size_of_val(&self.leaders[..])
    }
}

fn find(leaders: &mut [u32], mut run: u32) -> u32 {
    while leaders[run as usize] != run {
        leaders[run as usize] = leaders[leaders[run as usize] as usize];
        run = leaders[run as usize];
    }
    run
}
