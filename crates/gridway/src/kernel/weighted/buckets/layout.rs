//! How the bucket search numbers cells: row after row from the top of its window, across the whole
//! map, so that one number finds both a cell's label and its cost.

use crate::parts::{DIRECTIONS, Window};
use crate::{Cell, Mask};

/// A cell's row above its position. One addition moves both.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot(u64);

impl Spot {
    #[inline]
    pub fn position(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline]
    fn row(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline]
    pub fn moved(self, by: Self) -> Self {
        Self(self.0.wrapping_add(by.0))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    top: usize,
    cols: usize,
    /// The number of positions.
    pub len: usize,
    /// The floor's index of position 0, and the padding that follows each of its rows.
    first_index: usize,
    padding: usize,
}

impl Layout {
    #[inline]
    pub fn new(floor: &Mask, window: Window) -> Self {
        Self {
            top: window.top,
            cols: floor.cols(),
            len: window.rows * floor.cols(),
            first_index: floor.index(Cell::new(window.top, 0)) as usize,
            padding: floor.row_bits() as usize - floor.cols(),
        }
    }

    /// The part of a value for each cell of the map that positions index.
    #[inline]
    pub fn part<T>(self, values: &[T]) -> &[T] {
        &values[self.top * self.cols..][..self.len]
    }

    #[inline]
    pub fn spot(self, cell: Cell) -> Spot {
        let row = cell.row - self.top;
        Spot((row as u64) << 32 | (row * self.cols + cell.col) as u64)
    }

    #[inline]
    pub fn cell(self, spot: Spot) -> Cell {
        Cell::new(
            self.top + spot.row(),
            spot.position() - spot.row() * self.cols,
        )
    }

    #[inline]
    pub fn cell_at(self, position: u32) -> Cell {
        let cols = self.cols as u32;
        Cell::new(
            self.top + (position / cols) as usize,
            (position % cols) as usize,
        )
    }

    /// The cell's index in the floor's bitmap.
    #[inline]
    pub fn index(self, spot: Spot) -> usize {
        self.first_index + spot.position() + spot.row() * self.padding
    }

    /// What a move in each direction adds to a spot.
    #[inline]
    pub fn moves(self) -> [Spot; 8] {
        let row = (1 << 32) + self.cols as i64;
        DIRECTIONS.map(|(down, right)| Spot((i64::from(down) * row + i64::from(right)) as u64))
    }
}
