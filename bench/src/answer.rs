//! What it means for two contestants to agree.

use std::fmt::Debug;

/// How far apart two fractional costs may be, as a share of their size.
const TOLERANCE: f64 = 1e-7;

/// A contestant's result.
pub trait Answer: Debug {
    /// Whether the two are the same answer.
    fn agrees(&self, other: &Self) -> bool;
}

macro_rules! exact_answers {
    ($($kind:ty),*) => {$(
        impl Answer for $kind {
            fn agrees(&self, other: &Self) -> bool {
                self == other
            }
        }
    )*};
}
exact_answers!(bool, u8, u32, u64, usize, i32, i64, String);

impl Answer for f64 {
    fn agrees(&self, other: &Self) -> bool {
        self == other || (self - other).abs() <= TOLERANCE * self.abs().min(other.abs())
    }
}

impl<T: Answer> Answer for Option<T> {
    fn agrees(&self, other: &Self) -> bool {
        match (self, other) {
            (Some(one), Some(other)) => one.agrees(other),
            _ => self.is_none() && other.is_none(),
        }
    }
}

impl<T: Answer> Answer for Vec<T> {
    fn agrees(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().zip(other).all(|(one, other)| one.agrees(other))
    }
}
