//! Reads a bitmap 64 bits at a time from any byte, so that a scan never straddles two words.

#![allow(unsafe_code)]

use bytemuck::{cast_slice, pod_read_unaligned};

use super::Point;
use crate::Mask;
use crate::grid::PAD_ROWS;

/// How far a scan moves from one window to the next. The eighth byte is overlap.
const SPAN_BYTES: usize = 7;
/// The same in cells.
pub(crate) const SPAN: u32 = SPAN_BYTES as u32 * 8;

/// A view of a [`Mask`]. Its padding keeps every read around a cell in range.
#[derive(Clone, Copy)]
pub(crate) struct BitReader<'a> {
    words: &'a [u64],
    row_bytes: usize,
    /// The first byte from which three rows of windows no longer fit.
    end_of_stacks: usize,
}

impl<'a> BitReader<'a> {
    #[inline]
    pub fn new(mask: &'a Mask) -> Self {
        let (words, row_bytes) = (mask.words(), mask.stride() * 8);
        Self {
            words,
            row_bytes,
            end_of_stacks: size_of_val(words).saturating_sub(2 * row_bytes + 7),
        }
    }

    /// The index of a cell, or of one just off the map.
    #[inline(always)]
    pub fn index(self, at: Point) -> usize {
        self.offset(at).wrapping_add(PAD_ROWS * self.row_bytes * 8)
    }

    /// What a step adds to an index, with wrapping.
    #[inline(always)]
    pub fn offset(self, step: Point) -> usize {
        (step.row as isize * self.row_bytes as isize * 8 + step.col as isize) as usize
    }

    #[inline(always)]
    pub fn bit(self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn holds(self, at: Point) -> bool {
        self.bit(self.index(at))
    }

    /// The 64 bits that start at `byte`, between those of the rows above and below.
    #[inline(always)]
    pub fn stack(self, byte: usize) -> [u64; 3] {
        let top = byte.wrapping_sub(self.row_bytes);
        assert!(top < self.end_of_stacks);
        [top, byte, byte + self.row_bytes].map(|byte| {
            if cfg!(target_endian = "big") {
                return self.window_from_words(byte);
            }
            // SAFETY: by the assertion, the eight bytes from the last of the three starts lie
            // within `words`, and any bytes are a valid `u64`.
            unsafe { self.words.as_ptr().byte_add(byte).read_unaligned() }
        })
    }

    fn window_from_words(self, byte: usize) -> u64 {
        let pair = [byte / 8, byte.div_ceil(8)].map(|at| u128::from(self.words[at]));
        ((pair[0] | pair[1] << 64) >> (byte % 8 * 8)) as u64
    }

    /// The 64 cells from `index` on.
    #[inline(always)]
    pub fn bits_from(self, index: usize) -> u64 {
        let pair = &self.words[index / 64..index / 64 + 2];
        ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (index % 64)) as u64
    }

    /// The 64 cells from the one left of `index` on, with those above and those below.
    #[inline(always)]
    pub fn three_rows(self, index: usize) -> [u64; 3] {
        let (left, pitch) = (index - 1, self.row_bytes * 8);
        [left - pitch, left, left + pitch].map(|index| self.bits_from(index))
    }

    /// A bit for each of the eight cells around `index`, in reading order.
    #[inline(always)]
    pub fn neighbourhood(self, index: usize) -> u8 {
        let left = index - 1;
        let [above, here, below] = self.stack(left / 8).map(|bits| bits >> (left % 8));
        (above & 7 | (here & 1) << 3 | (here & 4) << 2 | below << 5) as u8
    }

    /// At least a [`SPAN`] of the cells after `index`, the nearest in the lowest bit.
    #[inline(always)]
    pub fn after(self, index: usize) -> u64 {
        self.stack((index + 1) / 8)[1] >> ((index + 1) % 8)
    }

    /// At least a [`SPAN`] of the cells before `index`, the nearest in the highest bit.
    #[inline(always)]
    pub fn before(self, index: usize) -> u64 {
        self.stack((index - 1) / 8 - 7)[1] << (7 - (index - 1) % 8)
    }

    /// How many cells in a row are held to the right of `index`, or to its left, up to `most`.
    #[inline(always)]
    pub fn run(self, index: usize, rightward: bool, most: u32) -> u32 {
        let mut run = 0;
        loop {
            let held = match rightward {
                true => self.after(index + run as usize).trailing_ones(),
                false => self.before(index - run as usize).leading_ones(),
            };
            let total = most.min(run + held);
            run += SPAN;
            if total < run {
                return total;
            }
        }
    }

    /// How many cells in a row are held, or are not, from `index` itself on. It may stop counting
    /// once it has `enough`. It reads that row alone, which may be just off the map.
    #[inline(always)]
    pub fn run_from(self, index: usize, rightward: bool, held: bool, enough: usize) -> usize {
        let others = |byte: usize| {
            let bits = match cfg!(target_endian = "big") {
                true => self.window_from_words(byte),
                false => pod_read_unaligned(&cast_slice::<_, u8>(self.words)[byte..byte + 8]),
            };
            if held { !bits } else { bits }
        };
        let mut run = 0;
        loop {
            let more = if rightward {
                let at = index + run;
                (others(at / 8) >> (at % 8) | 1 << SPAN).trailing_zeros()
            } else {
                let at = index - run;
                (others(at / 8 - 7) << (7 - at % 8) | 1 << (63 - SPAN)).leading_zeros()
            };
            run += more as usize;
            if more < SPAN || run >= enough {
                return run;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_to_read_a_window_agree() {
        let mask = Mask::from_fn(3, 150, |cell| (cell.row + cell.col * cell.col) % 7 < 3).unwrap();
        let plane = BitReader::new(&mask);
        for byte in plane.row_bytes..plane.end_of_stacks + plane.row_bytes {
            assert_eq!(plane.stack(byte)[1], plane.window_from_words(byte));
        }
    }
}
