//! The lengths with which routes have lately passed cells, in a table that stays in the cache.
//!
//! A label for each cell of the map would miss the cache at every step of a diagonal. An entry that
//! is pushed out of this table only costs some work again.

const BITS: u32 = 11;

pub(super) struct Trail {
    /// A cell's key and a length.
    slots: [(u64, u64); 1 << BITS],
    /// A key is an index plus this, which differs for each search in its upper half.
    stamp: u64,
}

impl Trail {
    pub fn new() -> Self {
        Self {
            slots: [(0, 0); _],
            stamp: 0,
        }
    }

    #[inline]
    pub fn begin(&mut self) {
        self.stamp = self.stamp.wrapping_add(1 << 32);
        if self.stamp == 0 {
            *self = Self {
                stamp: 1 << 32,
                ..Self::new()
            };
        }
    }

    #[inline(always)]
    pub fn key(&self, index: usize) -> u64 {
        self.stamp + index as u64
    }

    /// Records a route unless one as short is known, and says whether it did.
    #[inline(always)]
    pub fn improve(&mut self, key: u64, length: u64) -> bool {
        let slot =
            &mut self.slots[((key as u32).wrapping_mul(0x9E37_79B9) >> (32 - BITS)) as usize];
        let improves = (slot.0 != key) | (length < slot.1);
        if improves {
            *slot = (key, length);
        }
        improves
    }
}
