//! A priority queue that is a ring of buckets for the usual move, and a heap for the rest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::total::Total;
use crate::Cell;

const RING: usize = 64;
/// The most cells handed out at once.
pub(super) const BATCH: usize = 32;

/// A cell, packed small.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot {
    pub row: u32,
    pub col: u32,
}

impl From<Cell> for Spot {
    #[inline]
    fn from(cell: Cell) -> Self {
        let (row, col) = (cell.row as u32, cell.col as u32);
        Self { row, col }
    }
}

impl From<Spot> for Cell {
    #[inline]
    fn from(spot: Spot) -> Self {
        Self::new(spot.row as usize, spot.col as usize)
    }
}

/// Hands out buckets in order. What a bucket held when it opened comes out in any order, and what
/// joins it later comes out in exact order, so a search expands no cell more than twice.
pub(super) struct Queue<T> {
    /// A bucket spans 2 to this power.
    shift: u32,
    /// The least priority of the open bucket.
    floor: T,
    ring: [Vec<Spot>; RING],
    /// A bit for each bucket of the ring that may hold cells.
    filled: u64,
    /// Late comers to the open bucket.
    near: BinaryHeap<Reverse<(T, Spot)>>,
    /// Cells that were past the ring's reach.
    far: BinaryHeap<Reverse<(T, Spot)>>,
}

impl<T: Total> Default for Queue<T> {
    fn default() -> Self {
        Self {
            shift: 0,
            floor: T::default(),
            ring: [const { Vec::new() }; RING],
            filled: 0,
            near: BinaryHeap::new(),
            far: BinaryHeap::new(),
        }
    }
}

impl<T: Total> Queue<T> {
    /// The longest move that always stays within the ring, in buckets.
    pub const REACH: u32 = RING as u32 - 1;

    pub fn reset(&mut self, shift: u32) {
        for bucket in crate::grid::ones(std::mem::take(&mut self.filled)) {
            self.ring[bucket as usize].clear();
        }
        self.near.clear();
        self.far.clear();
        (self.shift, self.floor) = (shift, T::default());
    }

    /// Adds a cell whose priority is no less than the open bucket's floor.
    #[inline]
    pub fn push(&mut self, priority: T, spot: Spot) {
        let lead = priority - self.floor;
        let buckets = lead >> self.shift;
        if buckets >= T::from(RING as u64) {
            self.far.push(Reverse((priority, spot)));
        } else if buckets.max(T::from(u64::from(lead == T::default()))) == T::default() {
            self.near.push(Reverse((priority, spot)));
        } else {
            self.drop_in(priority, spot);
        }
    }

    /// Moves the next cells to `batch`. Returns their number, and a bound under every priority
    /// that was waiting.
    #[inline]
    pub fn take(&mut self, batch: &mut [Spot; BATCH]) -> Option<(usize, T)> {
        if self.ring[self.slot(self.floor)].is_empty() {
            if let Some(Reverse((priority, spot))) = self.near.pop() {
                batch[0] = spot;
                return Some((1, priority));
            }
            self.open_next()?;
        }
        let bucket = &mut self.ring[self.slot(self.floor)];
        let count = bucket.len().min(BATCH);
        let rest = bucket.len() - count;
        for (taken, &spot) in batch.iter_mut().zip(bucket[rest..].iter().rev()) {
            *taken = spot;
        }
        bucket.truncate(rest);
        Some((count, self.floor))
    }

    #[inline]
    fn slot(&self, priority: T) -> usize {
        (priority >> self.shift).low() as usize % RING
    }

    #[inline]
    fn drop_in(&mut self, priority: T, spot: Spot) {
        let slot = self.slot(priority);
        self.ring[slot].push(spot);
        self.filled |= 1 << slot;
    }

    #[inline]
    fn open_next(&mut self) -> Option<()> {
        let slot = self.slot(self.floor);
        self.filled &= !(1 << slot);
        if self.filled == 0 {
            let Reverse((priority, _)) = *self.far.peek()?;
            self.floor = priority >> self.shift << self.shift;
        } else {
            let ahead = self.filled.rotate_right(slot as u32).trailing_zeros();
            self.floor = self.floor + (T::from(ahead.into()) << self.shift);
        }
        while let Some(&Reverse((priority, spot))) = self.far.peek()
            && (priority - self.floor) >> self.shift < T::from(RING as u64)
        {
            self.far.pop();
            self.drop_in(priority, spot);
        }
        Some(())
    }
}
