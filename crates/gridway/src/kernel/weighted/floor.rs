//! Reads the floor's bitmap at any bit, not only at whole words.

use crate::Mask;

impl Mask {
    /// The 64 cells from `index` on.
    #[inline]
    pub(crate) fn bits_from(&self, index: usize) -> u64 {
        let pair = &self.words()[index / 64..][..2];
        ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (index % 64)) as u64
    }

    /// A bit for each of the eight cells around `index`, in reading order.
    #[inline]
    pub(crate) fn neighbourhood(&self, index: u32) -> u8 {
        let (left, row_bits) = (index as usize - 1, self.row_bits() as usize);
        let [above, here, below] =
            [left - row_bits, left, left + row_bits].map(|first| self.bits_from(first) as u8);
        above & 7 | (here & 1) << 3 | (here & 4) << 2 | below << 5
    }
}
