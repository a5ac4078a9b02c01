//! A queue by whole levels: a long ring of stacks, with a bitmap to skip the empty ones.

/// No entry may lie this many levels above the lowest.
pub(crate) const RING: usize = 4096;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Entry<T> {
    item: T,
    /// The entry under it in its stack, or the next free one.
    next: u32,
}

#[derive(Default)]
pub(crate) struct BucketRing<T> {
    entries: Vec<Entry<T>>,
    free: u32,
    tops: Vec<u32>,
    occupied: Vec<u64>,
    waiting: usize,
    /// No entry is lower.
    pub level: u64,
}

impl<T: Copy> BucketRing<T> {
    #[inline]
    pub fn begin(&mut self, level: u64) {
        self.tops.resize(RING, NONE);
        self.occupied.resize(RING / 64, 0);
        while self.pop().is_some() {}
        self.entries.clear();
        (self.free, self.level) = (NONE, level);
    }

    #[inline(always)]
    pub fn push(&mut self, level: u64, item: T) {
        debug_assert!((self.level..self.level + RING as u64).contains(&level));
        let stack = level as usize % RING;
        let entry = Entry {
            item,
            next: self.tops[stack],
        };
        if let Some(free) = self.entries.get_mut(self.free as usize) {
            self.tops[stack] = self.free;
            self.free = std::mem::replace(free, entry).next;
        } else {
            self.tops[stack] = self.entries.len() as u32;
            self.entries.push(entry);
        }
        self.occupied[stack / 64] |= 1 << (stack % 64);
        self.waiting += 1;
    }

    /// Pushes at the nearest level that the ring can hold.
    #[inline(always)]
    pub fn push_near(&mut self, level: u64, item: T) {
        self.push(level.clamp(self.level, self.level + RING as u64 - 1), item);
    }

    /// Whether the next entry is on the level of the last.
    #[inline(always)]
    pub fn stays_level(&self) -> bool {
        self.tops[self.level as usize % RING] != NONE
    }

    /// Takes the newest entry of the lowest level, and moves [`BucketRing::level`] up to it.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.waiting = self.waiting.checked_sub(1)?;
        loop {
            let stack = self.level as usize % RING;
            let ahead = self.occupied[stack / 64] >> (stack % 64);
            if ahead != 0 {
                self.level += u64::from(ahead.trailing_zeros());
                break;
            }
            self.level = (self.level | 63) + 1;
        }
        let stack = self.level as usize % RING;
        let top = self.tops[stack];
        let entry = &mut self.entries[top as usize];
        self.tops[stack] = std::mem::replace(&mut entry.next, self.free);
        self.free = top;
        self.occupied[stack / 64] ^= u64::from(self.tops[stack] == NONE) << (stack % 64);
        Some(entry.item)
    }
}
