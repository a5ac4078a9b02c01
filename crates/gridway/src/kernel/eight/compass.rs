//! Cells as signed points, the eight directions, and move lengths as exact integers.

use crate::Cell;
use crate::ticks::ROOT_TWO_LENGTHS;

/// A cell, or a step from one cell to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub row: i32,
    pub col: i32,
}

impl Point {
    #[inline(always)]
    pub const fn new(row: i32, col: i32) -> Self {
        Self { row, col }
    }

    /// The point that `count` of `step` lead to.
    #[inline(always)]
    pub fn ahead(self, step: Self, count: i32) -> Self {
        Self::new(self.row + step.row * count, self.col + step.col * count)
    }

    /// How many rows and how many columns apart two points are.
    #[inline(always)]
    pub fn gaps(self, other: Self) -> (u32, u32) {
        (
            (self.row - other.row).unsigned_abs(),
            (self.col - other.col).unsigned_abs(),
        )
    }

    /// The same place in a transposed grid.
    #[inline(always)]
    pub fn transposed(self) -> Self {
        Self::new(self.col, self.row)
    }

    #[inline]
    pub fn cell(self) -> Cell {
        Cell::new(self.row as usize, self.col as usize)
    }
}

impl From<Cell> for Point {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self::new(cell.row as i32, cell.col as i32)
    }
}

/// One step in each direction, clockwise from up. The odd directions are the diagonals.
pub(crate) const STEPS: [Point; 8] = [
    Point::new(-1, 0),
    Point::new(-1, 1),
    Point::new(0, 1),
    Point::new(1, 1),
    Point::new(1, 0),
    Point::new(1, -1),
    Point::new(0, -1),
    Point::new(-1, -1),
];

/// The lengths of a straight and a diagonal move. The straight one is from 2^26 to 2^27, so one
/// width of bucket suits them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lengths {
    pub straight: u64,
    pub diagonal: u64,
}

impl Lengths {
    /// 1 and √2.
    pub const OCTILE: Self = Self {
        straight: ROOT_TWO_LENGTHS.0,
        diagonal: ROOT_TWO_LENGTHS.1,
    };
    /// Four moves, where a diagonal is two straight moves.
    pub const MANHATTAN: Self = Self {
        straight: 1 << 26,
        diagonal: 1 << 27,
    };

    /// Lengths in exactly this ratio, unless that needs more bits than they have.
    #[inline]
    pub fn in_ratio(straight: u64, diagonal: u64) -> Option<Self> {
        let shift = 27u32.checked_sub(straight.next_power_of_two().ilog2())?;
        Some(Self {
            straight: straight << shift,
            diagonal: diagonal << shift,
        })
    }

    /// The length of one move in a direction of [`STEPS`].
    #[inline(always)]
    pub fn of(self, direction: usize) -> u64 {
        [self.straight, self.diagonal][direction % 2]
    }

    /// The length of a best route between two points if there were no walls.
    #[inline(always)]
    pub fn between(self, one: Point, other: Point) -> u64 {
        let (rows, cols) = one.gaps(other);
        u64::from(rows.max(cols)) * self.straight
            + u64::from(rows.min(cols)) * (self.diagonal - self.straight)
    }

    /// The cost that a sum of lengths stands for.
    #[inline]
    pub fn cost(self, length: u64) -> f64 {
        (length / self.straight) as f64 + (length % self.straight) as f64 / self.straight as f64
    }
}
