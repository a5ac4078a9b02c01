//! A queue by whole levels: a long ring of stacks, with a bitmap to skip the empty ones.

use std::hint::select_unpredictable;

/// No entry may lie this many levels above the lowest.
pub(crate) const RING: usize = 4096;
const NONE: u32 = u32::MAX;

/// Items are numbered as they come, and stay readable until the next search, for tracing a route.
pub(crate) struct BucketRing<T> {
    /// Each with the number of the one under it in its stack.
    items: Vec<(T, u32)>,
    /// Stale where `occupied` has no bit.
    tops: [u32; RING],
    occupied: [u64; RING / 64],
    waiting: usize,
    /// No entry is lower.
    pub level: u64,
}

impl<T> Default for BucketRing<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            tops: [0; _],
            occupied: [0; _],
            waiting: 0,
            level: 0,
        }
    }
}

impl<T: Copy> BucketRing<T> {
    #[inline]
    pub fn begin(&mut self, level: u64) {
        self.items.clear();
        (self.occupied, self.waiting, self.level) = ([0; _], 0, level);
    }

    #[inline(always)]
    pub fn get(&self, number: u32) -> T {
        self.items[number as usize].0
    }

    #[inline(always)]
    pub fn push(&mut self, level: u64, item: T) {
        debug_assert!((self.level..self.level + RING as u64).contains(&level));
        let stack = level as usize % RING;
        let (word, bit) = (&mut self.occupied[stack / 64], 1 << (stack % 64));
        let under = select_unpredictable(*word & bit != 0, self.tops[stack], NONE);
        *word |= bit;
        self.tops[stack] = self.items.len() as u32;
        self.items.push((item, under));
        self.waiting += 1;
    }

    /// Takes the newest item of the lowest level, with its number, and moves the level up to it.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u32, T)> {
        self.waiting = self.waiting.checked_sub(1)?;
        let mut level = self.level;
        let ahead = loop {
            match self.occupied[level as usize % RING / 64] >> (level % 64) {
                0 => level = (level | 63) + 1,
                ahead => break ahead,
            }
        };
        self.level = level + u64::from(ahead.trailing_zeros());
        let stack = self.level as usize % RING;
        let (item, under) = self.items[self.tops[stack] as usize];
        self.occupied[stack / 64] ^= u64::from(under == NONE) << (stack % 64);
        Some((std::mem::replace(&mut self.tops[stack], under), item))
    }
}
