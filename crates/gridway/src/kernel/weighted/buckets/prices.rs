//! The three ways in which a grid holds its costs, as the bucket search reads them.

use crate::ticks::Ticks;

pub(super) trait Prices: Copy {
    /// What entering a position costs: the cell's own cost if that is a byte, and else scaled.
    fn price(self, position: usize) -> u64;

    /// Reads the memory that `price` would, if the position exists.
    fn peek(self, position: usize) -> u64;
}

#[derive(Clone, Copy)]
pub(super) struct Unit;

impl Prices for Unit {
    #[inline(always)]
    fn price(self, _: usize) -> u64 {
        1
    }

    #[inline(always)]
    fn peek(self, _: usize) -> u64 {
        0
    }
}

impl Prices for &[u8] {
    #[inline(always)]
    fn price(self, position: usize) -> u64 {
        self[position].into()
    }

    #[inline(always)]
    fn peek(self, position: usize) -> u64 {
        self.get(position).map_or(0, |&byte| byte.into())
    }
}

impl Prices for (&[f64], Ticks) {
    #[inline(always)]
    fn price(self, position: usize) -> u64 {
        self.1.of(self.0[position]) as u64
    }

    #[inline(always)]
    fn peek(self, position: usize) -> u64 {
        self.0.get(position).map_or(0, |cost| cost.to_bits())
    }
}
