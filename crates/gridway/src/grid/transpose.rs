//! Turns columns into rows, so that kernels can scan upright runs a word at a time.

use super::Mask;

impl Mask {
    /// The mask that holds `(col, row)` wherever this one holds `(row, col)`.
    pub(crate) fn transposed(&self) -> Self {
        let mut turned = Self::blank(self.cols(), self.rows());
        for top in (0..self.rows()).step_by(64) {
            for left in (0..self.cols()).step_by(64) {
                let mut block = [0; 64];
                for (word, row) in block.iter_mut().zip(top..self.rows()) {
                    *word = self.row_words(row)[left / 64];
                }
                transpose_block(&mut block);
                for (word, col) in block.into_iter().zip(left..self.cols()) {
                    turned.row_words_mut(col)[top / 64] = word;
                }
            }
        }
        turned
    }
}

/// Swaps the off-diagonal quarters of the block, then of each quarter, down to single bits.
fn transpose_block(block: &mut [u64; 64]) {
    let mut low_half = u64::from(u32::MAX);
    for width in [32, 16, 8, 4, 2, 1] {
        for pair in block.chunks_exact_mut(2 * width) {
            let (upper, lower) = pair.split_at_mut(width);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> width ^ *lower) & low_half;
                *upper ^= differing << width;
                *lower ^= differing;
            }
        }
        low_half ^= low_half << (width / 2);
    }
}
