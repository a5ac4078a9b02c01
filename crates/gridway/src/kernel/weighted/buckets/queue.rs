//! A priority queue that is a ring of buckets for the usual move, and a heap for the rest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::layout::Spot;
use super::total::Total;

const RING: usize = 64;
/// The most cells handed out at once.
pub(super) const BATCH: usize = 32;

/// Hands out buckets in order. What a bucket held when it opened comes out in any order, and what
/// joins it later comes out in exact order, so a search expands no cell more than twice.
pub(super) struct Queue<T> {
    /// A bucket spans 2 to this power.
    shift: u32,
    /// One less than a bucket's span.
    late_leads: T,
    ring_span: T,
    /// The least priority of the open bucket.
    floor: T,
    ring: [Vec<Spot>; RING],
    /// A bit for each bucket of the ring that may hold cells.
    filled: u64,
    /// Whether a bucket's oldest cells come out first, and how many of the open one's have. Free
    /// floor is then crossed breadth first, so routes do not wander on it.
    is_fifo: bool,
    taken: usize,
    /// Late comers to the open bucket, numbered as they came.
    near: BinaryHeap<Reverse<(T, u64, Spot)>>,
    late_comers: u64,
    /// Cells that were past the ring's reach.
    far: BinaryHeap<Reverse<(T, Spot)>>,
}

impl<T: Total> Default for Queue<T> {
    fn default() -> Self {
        Self {
            shift: 0,
            late_leads: T::default(),
            ring_span: T::default(),
            floor: T::default(),
            ring: [const { Vec::new() }; RING],
            filled: 0,
            is_fifo: false,
            taken: 0,
            late_comers: 0,
            near: BinaryHeap::new(),
            far: BinaryHeap::new(),
        }
    }
}

impl<T: Total> Queue<T> {
    /// The longest move that always stays within the ring, in buckets.
    pub const REACH: u32 = RING as u32 - 1;

    pub fn reset(&mut self, shift: u32, is_fifo: bool) {
        (self.is_fifo, self.taken) = (is_fifo, 0);
        for bucket in crate::grid::ones(std::mem::take(&mut self.filled)) {
            self.ring[bucket as usize].clear();
        }
        self.near.clear();
        self.far.clear();
        (self.shift, self.floor) = (shift, T::default());
        self.late_leads = (T::from(1) << shift) - T::from(1);
        self.ring_span = T::from(RING as u64) << shift;
    }

    /// Adds a cell whose priority is no less than the open bucket's floor.
    #[inline(always)]
    pub fn push(&mut self, priority: T, spot: Spot) {
        let lead = priority - self.floor;
        // Nothing can come before the floor itself, so such a cell need not wait in a heap.
        let is_late = lead.wrapping_sub(T::from(1)) < self.late_leads;
        if is_late || lead >= self.ring_span {
            self.push_on_heap(priority, spot, is_late);
        } else {
            self.drop_in(priority, spot);
        }
    }

    #[inline(never)]
    fn push_on_heap(&mut self, priority: T, spot: Spot, is_late: bool) {
        if is_late {
            self.late_comers += 1;
            self.near.push(Reverse((priority, self.late_comers, spot)));
        } else {
            self.far.push(Reverse((priority, spot)));
        }
    }

    /// Hands out up to `BATCH` cells, as a rule the newest, so that A* runs ahead on ties. Returns a
    /// bound under every priority that was waiting.
    #[inline(always)]
    pub fn take(&mut self, mut receive: impl FnMut(Spot)) -> Option<T> {
        if self.ring[self.slot(self.floor)].is_empty() {
            if let Some(Reverse((priority, _, spot))) = self.near.pop() {
                receive(spot);
                return Some(priority);
            }
            self.open_next()?;
        }
        let bucket = &mut self.ring[self.slot(self.floor)];
        let first = match self.is_fifo {
            true => self.taken,
            false => bucket.len().saturating_sub(BATCH),
        };
        let end = bucket.len().min(first + BATCH);
        for &spot in &bucket[first..end] {
            receive(spot);
        }
        if end < bucket.len() {
            self.taken = end;
        } else {
            bucket.truncate(first - std::mem::take(&mut self.taken));
        }
        Some(self.floor)
    }

    #[inline]
    fn slot(&self, priority: T) -> usize {
        (priority >> self.shift).low() as usize % RING
    }

    #[inline(always)]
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
            && priority - self.floor < self.ring_span
        {
            self.far.pop();
            self.drop_in(priority, spot);
        }
        Some(())
    }
}
