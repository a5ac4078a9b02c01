//! Numbers the cells of a mask in reading order, in constant time and half a bit a cell.

use crate::Mask;

pub(crate) struct Numbering {
    mask: Mask,
    /// How many cells come before each word.
    before: Vec<u32>,
}

impl Numbering {
    pub fn new(mask: Mask) -> Self {
        let before = mask.words().iter().scan(0, |total, word| {
            Some(std::mem::replace(total, *total + word.count_ones()))
        });
        let before = before.collect();
        Self { mask, before }
    }

    pub fn mask(&self) -> &Mask {
        &self.mask
    }

    pub fn count(&self) -> usize {
        // The last word is padding.
        self.before.last().map_or(0, |&count| count as usize)
    }

    /// The number of the last held cell at or before `index`. There must be one.
    #[inline]
    pub fn number(&self, index: usize) -> u32 {
        let through = self.mask.words()[index / 64] << (63 - index % 64);
        self.before[index / 64] + through.count_ones() - 1
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.mask.words()) + size_of_val(&self.before[..])
    }
}
