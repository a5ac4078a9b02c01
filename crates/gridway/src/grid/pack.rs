//! Packs one byte a cell into one bit a cell.

use super::Mask;

/// Fills a blank `mask` from its cells' bytes, row after row.
pub(super) fn nonzero_bytes(bytes: &[u8], mask: &mut Mask) {
    for (row, line) in bytes.chunks_exact(mask.cols()).enumerate() {
        for (word, chunk) in mask.row_words_mut(row).iter_mut().zip(line.chunks(64)) {
            for (bit, &byte) in chunk.iter().enumerate() {
                *word |= u64::from(byte != 0) << bit;
            }
        }
    }
}
