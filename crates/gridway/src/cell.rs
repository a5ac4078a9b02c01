use std::fmt;

/// The most rows, and the most columns, that a grid may have.
pub const MAX_SIDE: usize = 1_000_000;
/// The most cells that a grid may have. With its padding, every index then fits 31 bits.
pub const MAX_CELLS: usize = 1_000_000_000;

/// One square of a grid, counted from 0 at the top left. Cells sort in reading order.
///
/// Every call that takes a cell also takes a `(row, col)` pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// How many rows lie above.
    pub row: usize,
    /// How many columns lie to the left.
    pub col: usize,
}

impl Cell {
    /// The cell at `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// A step past the top or left wraps to a huge coordinate, which no grid contains.
    #[inline]
    pub(crate) fn shifted(self, down: i32, right: i32) -> Self {
        Self {
            row: self.row.wrapping_add_signed(down as isize),
            col: self.col.wrapping_add_signed(right as isize),
        }
    }

    /// How far down and right `other` lies.
    #[inline]
    pub(crate) fn offset_to(self, other: Self) -> (i32, i32) {
        (
            other.row.wrapping_sub(self.row) as i32,
            other.col.wrapping_sub(self.col) as i32,
        )
    }

    #[inline]
    pub(crate) fn manhattan(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }
}

impl From<(usize, usize)> for Cell {
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

impl From<Cell> for (usize, usize) {
    fn from(cell: Cell) -> Self {
        (cell.row, cell.col)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}
