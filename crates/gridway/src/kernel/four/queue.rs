//! The queue: breadth-first search with no branch on the map, between any two sets of cells.
//!
//! **Idea.** Each cell keeps the most wall passes that a route has had left there. A later route
//! is longer, so it goes on only if it has more left.
//!
//! **Invariant.** After level `n`, a cell's byte is the best over all routes of up to `n` moves.
//!
//! **Worst case.** A cell is taken once for each number of passes. With none, every map costs
//! the same for each cell reached, which makes this the kernel that the others fall back on.

use super::Progress;
use super::list::{grown, reserve_zeroed};
use super::tiles::Way;
use crate::grid::PAD_ROWS;
use crate::kernel::Effort;
use crate::path::Path;
use crate::{Mask, Place, Result};

/// A cell's byte is 0 until it is reached, and then one more than the passes left.
pub(super) const MOST_PASSES: usize = u8::MAX as usize - 1;

/// Marks the entry that begins a level. No index has this bit.
const LEVEL_START: u32 = 1 << 31;
/// How many finished entries are kept, when no route is wanted, before they are dropped.
const KEPT_ENTRIES: usize = 4096;

#[derive(Default)]
pub(super) struct Queue {
    best: Vec<u8>,
    /// Indices, level after level.
    entries: Vec<u32>,
    /// With passes: each entry's byte at the time of its level.
    bytes: Vec<u8>,
    tail: usize,
    /// The goals, unless they come as a mask. Zero between searches.
    goal_bits: Vec<u64>,
    /// How much of `best` to zero, if `entries` does not list all that was written.
    spoiled: usize,
    /// The entry that reached a goal.
    arrival: usize,
    pub visited: usize,
}

/// What to search for.
#[derive(Clone, Copy)]
pub(super) struct Errand<'a> {
    pub floor: &'a Mask,
    pub sources: &'a Place,
    pub goals: &'a Place,
    /// How many walls the route may hold, its ends included.
    pub passes: usize,
    pub tracing: bool,
}

impl Queue {
    /// Searches until about `patience` entries have been taken.
    pub fn search(&mut self, errand: Errand, patience: usize, effort: &Effort) -> Result<Progress> {
        let floor = errand.floor;
        effort.allow(table_bytes(floor))?;
        self.begin(errand, effort)?;
        if let Some(goals) = errand.goals.as_mask() {
            return self.run(errand, goals.words(), patience, effort);
        }
        let mut bits = std::mem::take(&mut self.goal_bits);
        reserve_zeroed(&mut bits, floor.words().len());
        let indices = || errand.goals.cells().map(|goal| floor.index(goal) as usize);
        indices().for_each(|index| bits[index / 64] |= 1 << (index % 64));
        let progress = self.run(errand, &bits, patience, effort);
        indices().for_each(|index| bits[index / 64] = 0);
        self.goal_bits = bits;
        progress
    }

    fn begin(&mut self, errand: Errand, effort: &Effort) -> Result<()> {
        self.best[..std::mem::take(&mut self.spoiled)].fill(0);
        for &entry in &self.entries[..std::mem::take(&mut self.tail)] {
            self.best[(entry & !LEVEL_START) as usize] = 0;
        }
        let floor = errand.floor;
        reserve_zeroed(&mut self.best, floor.words().len() * 64);
        if errand.passes > 0 {
            self.fence(floor);
        }
        self.visited = 0;
        for cell in errand.sources.cells() {
            self.reserve(errand, 1, effort)?;
            let (index, byte) = (
                floor.index(cell),
                errand.passes as u8 + u8::from(floor.get(cell)),
            );
            self.best[index as usize] = byte;
            self.entries[self.tail] = index;
            self.tail += usize::from(byte > 0);
        }
        Ok(())
    }

    /// Gives the cells around the map a byte that no route betters, since they look like walls.
    fn fence(&mut self, floor: &Mask) {
        let (pitch, cols) = (floor.row_bits() as usize, floor.cols());
        self.spoiled = floor.words().len() * 64;
        let rows = self.best[..self.spoiled].chunks_exact_mut(pitch);
        for (number, row) in rows.enumerate() {
            let on_map = (PAD_ROWS..PAD_ROWS + floor.rows()).contains(&number);
            row[if on_map { cols } else { 0 }..].fill(u8::MAX);
        }
    }

    #[inline(always)]
    fn reserve(&mut self, errand: Errand, entries: usize, effort: &Effort) -> Result<()> {
        let len = self.tail + entries;
        effort.allow(table_bytes(errand.floor) + 7 * len)?;
        if self.entries.len() < len {
            self.entries = grown(std::mem::take(&mut self.entries), len);
        }
        if errand.passes > 0 && self.bytes.len() < len {
            self.bytes = grown(std::mem::take(&mut self.bytes), len);
        }
        Ok(())
    }

    fn run(
        &mut self,
        errand: Errand,
        goals: &[u64],
        patience: usize,
        effort: &Effort,
    ) -> Result<Progress> {
        let (mut head, mut length) = (0, 0);
        while head < self.tail {
            if self.visited > patience {
                return Ok(Progress::Unfinished);
            }
            if !errand.tracing && head > KEPT_ENTRIES {
                self.spoiled = errand.floor.words().len() * 64;
                self.entries.copy_within(head..self.tail, 0);
                (head, self.tail) = (0, self.tail - head);
            }
            let end = self.tail;
            self.reserve(errand, 4 * (end - head), effort)?;
            self.visited += end - head;
            let arrival = if errand.passes > 0 {
                self.take_level::<true>(errand.floor, goals, head)
            } else {
                self.take_level::<false>(errand.floor, goals, head)
            };
            self.entries[head] |= LEVEL_START;
            if let Some(arrival) = arrival {
                self.arrival = arrival;
                return Ok(Progress::Found(length));
            }
            (head, length) = (end, length + 1);
        }
        Ok(Progress::NoRoute)
    }

    /// Takes the entries from `head` to the tail. Gives the position of one that is a goal.
    #[inline(always)]
    fn take_level<const PASSES: bool>(
        &mut self,
        floor: &Mask,
        goals: &[u64],
        head: usize,
    ) -> Option<usize> {
        let (words, pitch) = (floor.words(), floor.row_bits() as usize);
        let (best, entries) = (&mut self.best[..words.len() * 64], &mut self.entries[..]);
        let (level, mut tail) = (head..self.tail, self.tail);
        if PASSES {
            // Read ahead, since this level may raise the bytes of its own cells.
            for (byte, &index) in self.bytes[level.clone()].iter_mut().zip(&entries[head..]) {
                *byte = best[index as usize];
            }
        }
        let mut arrival = None;
        for at in level {
            let index = entries[at] as usize;
            if goals[index / 64] >> (index % 64) & 1 != 0 {
                arrival = Some(at);
                break;
            }
            let left = if PASSES { self.bytes[at] - 1 } else { 0 };
            for way in Way::ALL {
                let next = way.next(index, pitch);
                let (old, new) = (
                    best[next],
                    left + (words[next / 64] >> (next % 64) & 1) as u8,
                );
                best[next] = if PASSES { old.max(new) } else { new };
                entries[tail] = next as u32;
                tail += usize::from(new > old);
            }
        }
        self.tail = tail;
        arrival
    }

    /// Writes the route that was found, from its goal back to its source, by reading the levels
    /// backward.
    pub fn trace(&self, errand: Errand, path: &mut Path) {
        let (floor, mut at) = (errand.floor, self.arrival);
        let index_at = |at: usize| self.entries[at] & !LEVEL_START;
        let byte_at = |at: usize| if errand.passes > 0 { self.bytes[at] } else { 1 };
        path.begin(floor.cell(index_at(at)));
        loop {
            let (index, byte) = (index_at(at), byte_at(at));
            let starts_level = |&entry: &u32| entry & LEVEL_START != 0;
            let level = self.entries[..=at].iter().rposition(starts_level);
            let leads_here = |&at: &usize| {
                [1, floor.row_bits()].contains(&index_at(at).abs_diff(index))
                    && byte_at(at) - u8::from(!floor.bit(index)) >= byte
            };
            let Some(before) = (0..level.unwrap_or(0)).rev().find(leads_here) else {
                return;
            };
            at = before;
            path.move_to(floor.cell(index_at(at)));
        }
    }
}

fn table_bytes(floor: &Mask) -> usize {
    floor.words().len() * (64 + 8)
}
