//! Where a ray crosses each line between rows, exactly, as in Bresenham's algorithm.

use std::hint::select_unpredictable;

use super::frame::Fine;

/// A ray that crosses the current line at `x + remainder / rise`.
#[derive(Clone, Copy)]
pub(super) struct Ray {
    x: i64,
    remainder: i64,
    /// The same two parts of what `x` gains from one line to the next.
    x_gain: i64,
    remainder_gain: i64,
    rise: i64,
}

impl Ray {
    /// The ray through the whole number `x`. Its direction goes down, and not to the left.
    #[inline(always)]
    pub fn new(x: i64, direction: Fine) -> Self {
        debug_assert!(direction.x >= 0 && direction.y > 0);
        let (run, rise) = (direction.x as u64, direction.y as u64);
        Self {
            x,
            remainder: 0,
            x_gain: (run / rise) as i64,
            remainder_gain: (run % rise) as i64,
            rise: direction.y,
        }
    }

    /// The ray from a root that lies `offset` into cell 0. Only an upright ray, whose rise is
    /// one cell, has an offset.
    #[inline(always)]
    pub fn from_root(offset: i64, direction: Fine) -> Self {
        Self {
            remainder: offset,
            ..Self::new(0, direction)
        }
    }

    /// The same ray at the next line.
    #[inline(always)]
    pub fn advanced(self) -> Self {
        let remainder = self.remainder + self.remainder_gain;
        let carries = remainder >= self.rise;
        Self {
            x: self.x + self.x_gain + i64::from(carries),
            remainder: select_unpredictable(carries, remainder - self.rise, remainder),
            ..self
        }
    }

    #[inline(always)]
    pub fn floor(self) -> i64 {
        self.x
    }

    #[inline(always)]
    pub fn ceil(self) -> i64 {
        self.x + i64::from(self.remainder > 0)
    }

    /// For lengths alone, never to decide what can be seen.
    #[inline(always)]
    pub fn rounded(self) -> f64 {
        self.x as f64 + self.remainder as f64 / self.rise as f64
    }

    pub fn direction(self) -> Fine {
        Fine {
            x: self.x_gain * self.rise + self.remainder_gain,
            y: self.rise,
        }
    }
}
