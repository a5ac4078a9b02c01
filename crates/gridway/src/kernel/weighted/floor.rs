//! Reads the floor's bitmap at any bit, not only at whole words.

use crate::Mask;

/// A mask's words and stride, held apart from it so that a tight loop keeps them in registers.
#[derive(Clone, Copy)]
pub(crate) struct Floor<'a> {
    words: &'a [u64],
    stride: usize,
}

impl<'a> Floor<'a> {
    #[inline]
    pub fn new(mask: &'a Mask) -> Self {
        let (words, stride) = (mask.words(), mask.stride());
        Self { words, stride }
    }

    /// The 64 cells from `index` on.
    #[inline(always)]
    pub fn bits_from(self, index: usize) -> u64 {
        funnel(&self.words[index / 64..index / 64 + 2], 0, index % 64)
    }

    /// The 64 cells from the one left of `index` on, with those above and those below.
    #[inline(always)]
    pub fn three_rows(self, index: usize) -> [u64; 3] {
        let (word, shift) = ((index - 1) / 64, (index - 1) % 64);
        let words = &self.words[word - self.stride..word + self.stride + 2];
        [
            funnel(words, 0, shift),
            funnel(words, self.stride, shift),
            funnel(words, words.len() - 2, shift),
        ]
    }

    /// A bit for each of the eight cells around `index`, in reading order.
    #[inline(always)]
    pub fn neighbourhood(self, index: usize) -> u8 {
        let [above, here, below] = self.three_rows(index);
        (above & 7 | (here & 1) << 3 | (here & 4) << 2 | below << 5) as u8
    }
}

#[inline(always)]
fn funnel(words: &[u64], at: usize, shift: usize) -> u64 {
    ((u128::from(words[at + 1]) << 64 | u128::from(words[at])) >> shift) as u64
}
