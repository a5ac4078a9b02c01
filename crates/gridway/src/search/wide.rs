//! A whole number of 256 bits, with only what a score needs.
//!
//! The crates for this add comparisons to the primitive types, which would break type inference in
//! the programs that use gridway.

use std::ops::{Add, BitAnd, BitOr, Shl, Shr, Sub};

use crate::parts::RadixKey;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Wide {
    high: u128,
    low: u128,
}

impl Wide {
    pub const BITS: u32 = 256;
    pub const MAX: Self = Self::new(u128::MAX, u128::MAX);

    const fn new(high: u128, low: u128) -> Self {
        Self { high, low }
    }
}

impl From<u128> for Wide {
    fn from(low: u128) -> Self {
        Self::new(0, low)
    }
}

impl TryFrom<Wide> for u128 {
    type Error = ();

    fn try_from(wide: Wide) -> Result<Self, ()> {
        (wide.high == 0).then_some(wide.low).ok_or(())
    }
}

macro_rules! operators {
    ($($name:ident::$method:ident($one:ident, $other:ident: $kind:ty) $body:block)*) => {$(
        impl $name<$kind> for Wide {
            type Output = Self;

            fn $method(self, $other: $kind) -> Self {
                let $one = self;
                $body
            }
        }
    )*};
}

operators! {
    Add::add(a, b: Wide) {
        let (low, carry) = a.low.overflowing_add(b.low);
        Wide::new(a.high + b.high + u128::from(carry), low)
    }
    Sub::sub(a, b: Wide) {
        let (low, borrow) = a.low.overflowing_sub(b.low);
        Wide::new(a.high - b.high - u128::from(borrow), low)
    }
    BitAnd::bitand(a, b: Wide) { Wide::new(a.high & b.high, a.low & b.low) }
    BitOr::bitor(a, b: Wide) { Wide::new(a.high | b.high, a.low | b.low) }
    Shl::shl(a, by: u32) {
        match by.checked_sub(128) {
            Some(rest) => Wide::new(a.low << rest, 0),
            None => Wide::new(a.high << by | a.low.unbounded_shr(128 - by), a.low << by),
        }
    }
    Shr::shr(a, by: u32) {
        match by.checked_sub(128) {
            Some(rest) => Wide::new(0, a.high >> rest),
            None => Wide::new(a.high >> by, a.low >> by | a.high.unbounded_shl(128 - by)),
        }
    }
}

impl RadixKey for Wide {
    fn bucket(self, last: Self) -> (usize, usize) {
        // The lower half takes 22 places.
        match self.high == last.high {
            true => self.low.bucket(last.low),
            false => {
                let (place, digit) = self.high.bucket(last.high);
                (place + 22, digit)
            }
        }
    }
}
