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

    /// One step in a direction of [`DIRECTIONS`].
    #[inline(always)]
    pub const fn step(direction: usize) -> Self {
        Self::new(DIRECTIONS[direction].0, DIRECTIONS[direction].1)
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

/// Each direction as `(down, right)`. Flipping the lowest bit reverses one.
pub(crate) const DIRECTIONS: [(i32, i32); 8] = [
    (-1, 0),
    (1, 0),
    (0, -1),
    (0, 1),
    (-1, -1),
    (1, 1),
    (-1, 1),
    (1, -1),
];
/// The first `STRAIGHT` directions are the straight ones.
pub(crate) const STRAIGHT: usize = 4;
/// The arrival of a cell where a route begins.
pub(crate) const BEGINS: usize = 8;

/// The cell from which `cell` was entered, unless a route begins there.
#[inline]
pub(crate) fn step_back(cell: Cell, arrival: usize) -> Option<Cell> {
    let &(down, right) = DIRECTIONS.get(arrival)?;
    Some(cell.shifted(-down, -right))
}

/// The upright and the level direction that a diagonal one is made of.
#[inline(always)]
pub(crate) const fn sides_of(diagonal: usize) -> [usize; 2] {
    let (down, right) = DIRECTIONS[diagonal];
    [(down > 0) as usize, 2 + (right > 0) as usize]
}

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

    /// The length of one move in a direction of [`DIRECTIONS`].
    #[inline(always)]
    pub fn of(self, direction: usize) -> u64 {
        [self.straight, self.diagonal][direction / STRAIGHT % 2]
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
