//! The queue of Dial's search.

use std::hint::select_unpredictable;

/// Enough to queue a cell at the far end of most corridors.
const LEAST_BUCKETS: usize = 128;

/// A bucket for each total that can be waiting, reused in a circle. Cells come out in the order
/// in which they came, so free floor is crossed breadth first, and routes do not wander on it.
#[derive(Default)]
pub(super) struct Ring {
    buckets: Vec<Vec<u32>>,
    /// One less than the number in use, which is a power of two. Few stay in the cache.
    wrap: usize,
    /// A bit for each of the next 256 totals, by its low byte, whose bucket may hold cells.
    filled: [u64; 4],
    total: u64,
    /// How many cells of that total's bucket have been taken.
    taken: usize,
    waiting: usize,
}

impl Ring {
    /// Empties the ring, and sizes it for costs up to `dearest`, which is under 256.
    pub fn reset(&mut self, dearest: usize) {
        let count = (dearest + 1).next_power_of_two().max(LEAST_BUCKETS);
        self.buckets
            .resize(self.buckets.len().max(count), Vec::new());
        self.buckets.iter_mut().for_each(Vec::clear);
        (self.wrap, self.filled, self.total) = (count - 1, [0; 4], 0);
        (self.taken, self.waiting) = (0, 0);
    }

    /// Queues a cell at `cost` more than the least total.
    #[inline(always)]
    pub fn push(&mut self, cost: u16, at: u32) {
        let slot = usize::from((self.total + u64::from(cost)) as u8);
        self.buckets[slot & self.wrap].push(at);
        self.filled[slot / 64] |= 1 << (slot % 64);
        self.waiting += 1;
    }

    /// Moves on to the least total that waits, and returns what is left of its bucket.
    #[inline(always)]
    fn open(&mut self) -> Option<&[u32]> {
        let slot = usize::from(self.total as u8);
        let bucket = &mut self.buckets[slot & self.wrap];
        let is_spent = bucket.len() == self.taken;
        bucket.truncate(select_unpredictable(is_spent, 0, bucket.len()));
        self.taken = select_unpredictable(is_spent, 0, self.taken);
        self.filled[slot / 64] &= !(u64::from(is_spent) << (slot % 64));
        let mut ahead = self.filled[slot / 64] >> (slot % 64);
        while ahead == 0 {
            if self.filled == [0; 4] {
                return None;
            }
            self.total = (self.total | 63) + 1;
            ahead = self.filled[usize::from(self.total as u8) / 64];
        }
        self.total += u64::from(ahead.trailing_zeros());
        Some(&self.buckets[self.total as usize & self.wrap][self.taken..])
    }

    /// Takes cells of the least total, as many as fit `batch`. Returns their total and their number.
    #[inline(always)]
    pub fn take(&mut self, batch: &mut [u32]) -> Option<(u64, usize)> {
        let bucket = self.open()?;
        let count = bucket.len().min(batch.len());
        for (taken, &at) in batch.iter_mut().zip(bucket) {
            *taken = at;
        }
        self.taken += count;
        self.waiting -= count;
        Some((self.total, count))
    }

    #[inline(always)]
    pub fn take_one(&mut self) -> Option<(u64, u32)> {
        let at = *self.open()?.first()?;
        self.taken += 1;
        self.waiting -= 1;
        Some((self.total, at))
    }

    #[inline]
    pub fn waiting(&self) -> usize {
        self.waiting
    }

    /// The most that a cell can be queued ahead of the least total.
    #[inline]
    pub fn reach(&self) -> u16 {
        self.wrap as u16
    }
}
