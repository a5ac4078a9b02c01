//! Breadth-first search with few branches, between any two sets of cells.
//!
//! **Idea.** Each cell keeps the most wall passes that a route has had left there. A later route
//! is longer, so it goes on only if it has more left.
//!
//! **Invariant.** After level `n`, a cell's rank is the best over all routes of up to `n` moves.
//!
//! **Worst case.** A cell is taken once for each number of passes. With none, every map costs
//! the same for each cell reached, which makes this the kernel that the others fall back on.

use std::hint::select_unpredictable;

use super::tiles::Way;
use super::{Query, conclude, fewer_cells};
use crate::grid::PAD_ROWS;
use crate::parts::{Effort, Outcome};
use crate::parts::{grown, reserve_zeroed};
use crate::path::Path;
use crate::task::Task;
use crate::{Mask, Place, Result};

/// A route's *rank* is one more than the passes that it has left, and must fit a byte.
pub(crate) const MOST_PASSES: usize = 253;

/// Marks the entry that begins a level. No index has this bit.
const LEVEL_START: u32 = 1 << 31;
/// About how many entries are added between two looks at the limits.
const BATCH: usize = 1024;
/// A level this small is likely to be a corridor, whose branches are cheaper to foresee.
const NARROW_LEVEL: usize = 2;

#[derive(Default)]
pub(crate) struct Bfs {
    /// With no passes: the cells reached.
    reached: Vec<u64>,
    /// How many words of `reached` to zero, if `entries` does not list all of its cells.
    spoiled: usize,
    /// With passes: the rank that a route must exceed to gain by entering each cell.
    cells: Vec<u8>,
    /// Indices, level after level. With no route wanted, finished levels are dropped.
    entries: Vec<u32>,
    /// With passes: each entry's rank at the time of its level.
    ranks: Vec<u8>,
    /// The start of the next level to take, or the entry that reached a goal.
    head: usize,
    tail: usize,
    length: usize,
    /// The goals, unless they come as a mask. Zero between searches.
    goal_bits: Vec<u64>,
    visited: usize,
}

impl Bfs {
    pub fn route(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Result<Outcome> {
        let mut query = Query::new(task, goals, path.is_some());
        if query.passes > MOST_PASSES {
            return Ok(Outcome::GaveUp);
        }
        let sources = fewer_cells(query.ends);
        query.ends.rotate_left(sources);
        let outcome = self.search(query, effort.budget, effort)?;
        effort.spend(self.visited as u64);
        Ok(conclude(outcome, path, |path| {
            self.trace(query, path);
            if sources == 0 {
                path.reverse();
            }
        }))
    }

    /// Searches until about `budget` entries have been taken.
    fn search(&mut self, query: Query, budget: u64, effort: &Effort) -> Result<Outcome<usize>> {
        let floor = query.floor;
        effort.allow(table_bytes(query))?;
        self.begin(query, effort)?;
        if let Some(goals) = query.ends[1].as_mask() {
            return self.run(query, goals.words(), budget, effort);
        }
        let mut bits = std::mem::take(&mut self.goal_bits);
        reserve_zeroed(&mut bits, floor.words().len());
        let indices = || query.ends[1].cells().map(|goal| floor.index(goal) as usize);
        indices().for_each(|index| bits[index / 64] |= 1 << (index % 64));
        let outcome = self.run(query, &bits, budget, effort);
        indices().for_each(|index| bits[index / 64] = 0);
        self.goal_bits = bits;
        outcome
    }

    fn begin(&mut self, query: Query, effort: &Effort) -> Result<()> {
        self.reached[..std::mem::take(&mut self.spoiled)].fill(0);
        for &entry in &self.entries[..self.tail] {
            if let Some(word) = self.reached.get_mut((entry & !LEVEL_START) as usize / 64) {
                *word = 0;
            }
        }
        (self.head, self.tail, self.length, self.visited) = (0, 0, 0, 0);
        let floor = query.floor;
        if query.passes > 0 {
            self.lay_out_cells(floor);
        } else {
            reserve_zeroed(&mut self.reached, floor.words().len());
        }
        for cell in query.ends[0].cells() {
            self.reserve(query, 1, effort)?;
            let index = floor.index(cell) as usize;
            if query.passes > 0 {
                self.cells[index] = query.passes as u8 + 1;
            } else {
                self.reached[index / 64] |= 1 << (index % 64);
            }
            self.entries[self.tail] = index as u32;
            self.tail += 1;
        }
        Ok(())
    }

    /// To enter floor takes a rank above 0, a wall one above 1, and no rank leaves the map.
    fn lay_out_cells(&mut self, floor: &Mask) {
        let spread = |bits: u8| {
            let one_each = (u64::from(bits) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
            ((one_each + 0x7F7F_7F7F_7F7F_7F7F) >> 7 & 0x0101_0101_0101_0101).to_le_bytes()
        };
        self.cells.resize(floor.words().len() * 64, 0);
        for (cells, word) in self.cells.chunks_exact_mut(64).zip(floor.words()) {
            cells.copy_from_slice((!word).to_le_bytes().map(spread).as_flattened());
        }
        let rows = self.cells.chunks_exact_mut(floor.row_bits() as usize);
        for (number, row) in rows.enumerate() {
            let on_map = (PAD_ROWS..PAD_ROWS + floor.rows()).contains(&number);
            row[if on_map { floor.cols() } else { 0 }..].fill(u8::MAX);
        }
    }

    #[inline]
    fn reserve(&mut self, query: Query, entries: usize, effort: &Effort) -> Result<()> {
        let len = self.tail + entries;
        effort.allow(table_bytes(query) + len.saturating_mul(7))?;
        if self.entries.len() < len {
            self.entries = grown(std::mem::take(&mut self.entries), len);
        }
        if query.passes > 0 && self.ranks.len() < len {
            self.ranks = grown(std::mem::take(&mut self.ranks), len);
        }
        Ok(())
    }

    fn run(
        &mut self,
        query: Query,
        goals: &[u64],
        budget: u64,
        effort: &Effort,
    ) -> Result<Outcome<usize>> {
        while self.head < self.tail {
            if self.visited as u64 > budget {
                return Ok(Outcome::GaveUp);
            }
            // By now, to zero every word costs less than the search has.
            if !query.tracing && self.visited > query.floor.words().len() / 8 {
                self.spoiled = self.reached.len().min(query.floor.words().len());
                self.entries.copy_within(self.head..self.tail, 0);
                (self.head, self.tail) = (0, self.tail - self.head);
            }
            let (first, room) = (self.head, BATCH + 4 * (self.tail - self.head));
            self.reserve(query, room, effort)?;
            let arrived = if query.passes > 0 {
                self.take_levels::<true>(query.floor, goals, self.tail + room)
            } else {
                self.take_levels::<false>(query.floor, goals, self.tail + room)
            };
            self.visited += self.head - first;
            if arrived {
                return Ok(Outcome::Found(self.length));
            }
        }
        Ok(Outcome::NoRoute)
    }

    /// Takes whole levels while the tail cannot pass `limit`. Returns whether it reached a goal.
    #[inline(never)]
    fn take_levels<const PASSES: bool>(
        &mut self,
        floor: &Mask,
        goals: &[u64],
        limit: usize,
    ) -> bool {
        let (words, pitch) = (floor.words(), floor.row_bits() as usize);
        let reached = &mut self.reached[..if PASSES { 0 } else { words.len() }];
        let (cells, entries, ranks) = (
            &mut self.cells[..],
            &mut self.entries[..],
            &mut self.ranks[..],
        );
        let (goals, mut length) = (&goals[..words.len()], self.length);
        let (mut head, mut tail, mut arrived) = (self.head, self.tail, false);
        while !arrived && head < tail && tail + 4 * (tail - head) <= limit {
            let level = head..tail;
            if PASSES {
                // Read ahead, since this level may raise the ranks of its own cells.
                for (rank, &index) in ranks[level.clone()].iter_mut().zip(&entries[head..]) {
                    *rank = cells[index as usize] - u8::from(!floor.bit(index));
                }
            }
            while head < level.end {
                let index = entries[head] as usize;
                if goals[index / 64] >> (index % 64) & 1 != 0 {
                    arrived = true;
                    break;
                }
                let next = entries[tail..]
                    .first_chunk_mut()
                    .expect("the limit leaves room");
                tail += match (PASSES, level.len() <= NARROW_LEVEL) {
                    (true, _) => enter_with_rank(cells, index, pitch, ranks[head], next),
                    (false, true) => enter_floor::<true>(words, reached, index, pitch, next),
                    (false, false) => enter_floor::<false>(words, reached, index, pitch, next),
                };
                head += 1;
            }
            entries[level.start] |= LEVEL_START;
            length += usize::from(!arrived);
        }
        (self.head, self.tail, self.length) = (head, tail, length);
        arrived
    }

    /// Writes the route that was found, from its goal back to its source, by reading the levels
    /// backward.
    fn trace(&self, query: Query, path: &mut Path) {
        let (floor, mut at) = (query.floor, self.head);
        let index_at = |at: usize| self.entries[at] & !LEVEL_START;
        let rank_at = |at: usize| if query.passes > 0 { self.ranks[at] } else { 1 };
        path.begin(floor.cell(index_at(at)));
        loop {
            let (index, rank) = (index_at(at), rank_at(at));
            let starts_level = |&entry: &u32| entry & LEVEL_START != 0;
            let level = self.entries[..=at].iter().rposition(starts_level);
            let leads_here = |&at: &usize| {
                [1, floor.row_bits()].contains(&index_at(at).abs_diff(index))
                    && rank_at(at) - u8::from(!floor.bit(index)) >= rank
            };
            let Some(before) = (0..level.unwrap_or(0)).rev().find(leads_here) else {
                return;
            };
            at = before;
            path.move_to(floor.cell(index_at(at)));
        }
    }
}

/// Lists in `next` the neighbours of `index` that gain by `rank`, and says how many there are.
#[inline(always)]
fn enter_with_rank(
    cells: &mut [u8],
    index: usize,
    pitch: usize,
    rank: u8,
    next: &mut [u32; 4],
) -> usize {
    let around = Way::ALL.map(|way| way.next(index, pitch));
    // All loads go first, or each would wait on the store before it.
    let olds = around.map(|index| cells[index]);
    let mut count = 0;
    for (index, old) in around.into_iter().zip(olds) {
        cells[index] = select_unpredictable(rank > old, rank, old);
        next[count % 4] = index as u32;
        count += usize::from(rank > old);
    }
    count
}

/// Lists in `next` the floor beside `index` that is not yet reached, and says how much there is.
#[inline(always)]
fn enter_floor<const BRANCH: bool>(
    floor: &[u64],
    reached: &mut [u64],
    index: usize,
    pitch: usize,
    next: &mut [u32; 4],
) -> usize {
    let (word, bit, mut count) = (index / 64, 1u64 << (index % 64), 0);
    let around = [
        (index + 1, (index + 1) / 64, bit.rotate_left(1)),
        (index - 1, (index - 1) / 64, bit.rotate_right(1)),
        (index + pitch, word + pitch / 64, bit),
        (index - pitch, word - pitch / 64, bit),
    ];
    for (index, word, bit) in around {
        let fresh = floor[word] & !reached[word] & bit;
        if !BRANCH || fresh != 0 {
            reached[word] |= fresh;
            next[count % 4] = index as u32;
            count += usize::from(fresh != 0);
        }
    }
    count
}

fn table_bytes(query: Query) -> usize {
    query.floor.words().len() * if query.passes > 0 { 64 + 8 } else { 8 + 8 }
}
