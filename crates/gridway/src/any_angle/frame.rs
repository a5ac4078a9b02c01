//! Coordinates in which every sweep goes down and to the right.
//!
//! Here whole numbers are the lines between cells, and `x` comes before `y`. A *fine* number counts
//! 2^-40 of a cell. A map's side is under 2^20, so it fits an `i64`, and a product an `i128`.

use crate::grid::PAD_ROWS;
use crate::parts::BitReader;
use crate::{Grid, Point};

pub(super) const FINE_BITS: u32 = 40;
/// One cell, as a fine number.
pub(super) const ONE: i64 = 1 << FINE_BITS;

/// A position or a direction, in fine numbers.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fine {
    pub x: i64,
    pub y: i64,
}

impl Fine {
    /// The nearest position to a point on the map.
    pub fn of(point: Point) -> Self {
        let fine = |value: f64| (value * ONE as f64).round() as i64 + ONE / 2;
        Self {
            x: fine(point.col),
            y: fine(point.row),
        }
    }

    #[inline(always)]
    pub fn whole(x: i64, y: i64) -> Self {
        Self {
            x: x << FINE_BITS,
            y: y << FINE_BITS,
        }
    }

    pub fn point(self) -> Point {
        let [col, row] = self.in_cells();
        Point::new(row - 0.5, col - 0.5)
    }

    #[inline(always)]
    pub fn in_cells(self) -> [f64; 2] {
        [self.x, self.y].map(|fine| fine as f64 / ONE as f64)
    }

    #[inline(always)]
    pub fn to(self, other: Self) -> Self {
        Self {
            x: other.x - self.x,
            y: other.y - self.y,
        }
    }

    #[inline(always)]
    pub fn transposed(self) -> Self {
        Self {
            x: self.y,
            y: self.x,
        }
    }

    #[inline(always)]
    pub fn length(self) -> f64 {
        let [x, y] = self.in_cells();
        length(x, y)
    }

    /// Positive if this direction gains more `x` for each `y` than `other` does.
    #[inline(always)]
    pub fn cross(self, other: Self) -> i128 {
        i128::from(self.x) * i128::from(other.y) - i128::from(other.x) * i128::from(self.y)
    }
}

#[inline(always)]
pub(super) fn length(x: f64, y: f64) -> f64 {
    (x * x + y * y).sqrt()
}

/// The map as seen from a corner of a cell, mirrored and perhaps transposed.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    is_transposed: bool,
    /// Where its origin lies in its own bitmap.
    x: i64,
    y: i64,
    /// 1 or -1: what a step along each of its axes is in that bitmap.
    pub x_step: i64,
    y_step: i64,
}

impl Frame {
    /// The four frames whose cell (0, 0) holds `position`, each facing its own way.
    pub fn around(position: Fine) -> [Self; 4] {
        [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|(x_step, y_step)| Self {
            is_transposed: false,
            x: x_step * ((x_step * position.x) >> FINE_BITS),
            y: y_step * ((y_step * position.y) >> FINE_BITS),
            x_step,
            y_step,
        })
    }

    #[inline(always)]
    pub fn moved_to(self, x: i64, y: i64) -> Self {
        Self {
            x: self.x + self.x_step * x,
            y: self.y + self.y_step * y,
            ..self
        }
    }

    #[inline(always)]
    pub fn transposed(self) -> Self {
        Self {
            is_transposed: !self.is_transposed,
            x: self.y,
            y: self.x,
            x_step: self.y_step,
            y_step: self.x_step,
        }
    }

    #[inline(always)]
    pub fn upside_down(self) -> Self {
        Self {
            y_step: -self.y_step,
            ..self
        }
    }

    /// The same frame, but the compiler knows which way it faces.
    #[inline(always)]
    pub fn facing<const X_STEP: i64>(self) -> Self {
        debug_assert_eq!(self.x_step, X_STEP);
        Self {
            x_step: X_STEP,
            ..self
        }
    }

    /// Where the origin lies on the map.
    #[inline(always)]
    pub fn origin(self) -> Fine {
        self.oriented(Fine::whole(self.x, self.y))
    }

    /// Where a position on the map lies in this frame.
    #[inline(always)]
    pub fn locate(self, position: Fine) -> Fine {
        let offset = Fine::whole(self.x, self.y).to(self.oriented(position));
        Fine {
            x: self.x_step * offset.x,
            y: self.y_step * offset.y,
        }
    }

    #[inline(always)]
    fn oriented(self, position: Fine) -> Fine {
        match self.is_transposed {
            true => position.transposed(),
            false => position,
        }
    }
}

/// A grid's floor, both ways round, each with the bits from one row to the next.
#[derive(Clone, Copy)]
pub(super) struct Floor<'a>([(BitReader<'a>, i64); 2]);

impl<'a> Floor<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        let masks = [grid.floor(), grid.transposed()];
        Self(masks.map(|mask| (BitReader::new(mask), mask.row_bits().into())))
    }

    #[inline(always)]
    pub fn seen_from(&self, frame: Frame) -> View<'a> {
        let (bits, pitch) = self.0[usize::from(frame.is_transposed)];
        let (x, y) = (frame.x + (frame.x_step >> 1), frame.y + (frame.y_step >> 1));
        View {
            bits,
            origin: (y + PAD_ROWS as i64) * pitch + x,
            x_step: frame.x_step,
            y_step: frame.y_step * pitch,
        }
    }
}

/// The cells of a frame. Cell `(x, y)` spans from there to `(x + 1, y + 1)`.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    bits: BitReader<'a>,
    origin: i64,
    x_step: i64,
    y_step: i64,
}

impl View<'_> {
    #[inline(always)]
    pub fn is_floor(self, x: i64, y: i64) -> bool {
        self.bits.bit(self.index(x, y))
    }

    /// The first wall in row `y` from `x` on, or some `x` from `end` on if there is none before.
    #[inline(always)]
    pub fn next_wall(self, x: i64, y: i64, end: i64) -> i64 {
        self.skip(true, x, y, end)
    }

    /// The same for floor.
    #[inline(always)]
    pub fn next_floor(self, x: i64, y: i64, end: i64) -> i64 {
        self.skip(false, x, y, end)
    }

    #[inline(always)]
    fn skip(self, held: bool, x: i64, y: i64, end: i64) -> i64 {
        let (index, enough) = (self.index(x, y), (end - x) as usize);
        x + self.bits.run_from(index, self.x_step > 0, held, enough) as i64
    }

    #[inline(always)]
    fn index(self, x: i64, y: i64) -> usize {
        (self.origin + x * self.x_step + y * self.y_step) as usize
    }
}
