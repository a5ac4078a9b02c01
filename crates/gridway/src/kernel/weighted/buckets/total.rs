//! The two widths of integer in which the bucket search counts ticks.

use std::ops::{Add, BitAnd, BitOr, Mul, Not, Shl, Shr, Sub};

/// A number of ticks. Most searches fit 64 bits; fractions times √2 need 128.
pub(crate) trait Total:
    Copy
    + Default
    + Ord
    + From<u64>
    + Into<u128>
    + TryFrom<u128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The most that a total, a move or an estimate may be. The sum of all three fits a label.
    const MOST: Self;

    /// The lowest 64 bits.
    fn low(self) -> u64;

    fn wrapping_sub(self, other: Self) -> Self;
}

macro_rules! totals {
    ($($kind:ty),*) => {$(
        impl Total for $kind {
            const MOST: Self = Self::MAX >> 7;

            #[inline]
            fn low(self) -> u64 {
                self as u64
            }

            #[inline]
            fn wrapping_sub(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }
    )*};
}
totals!(u64, u128);
