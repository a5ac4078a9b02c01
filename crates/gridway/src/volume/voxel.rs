//! A cell of a volume, and where it lies in the tall grid that holds the layers.

use std::fmt;

use crate::cell::Cell;

/// One cell of a [`Volume`](super::Volume). Every call that takes one also takes a
/// `(layer, row, col)` triple.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Voxel {
    /// How many layers come before.
    pub layer: usize,
    /// How many rows lie above.
    pub row: usize,
    /// How many columns lie to the left.
    pub col: usize,
}

impl Voxel {
    /// The voxel at `layer`, `row` and `col`.
    pub const fn new(layer: usize, row: usize, col: usize) -> Self {
        Self { layer, row, col }
    }

    pub(super) fn of(cell: Cell, rows: usize) -> Self {
        Self::new(cell.row / rows, cell.row % rows, cell.col)
    }

    /// `None` if it is off a volume of these layers, rows and columns.
    pub(super) fn cell(self, [layers, rows, cols]: [usize; 3]) -> Option<Cell> {
        let is_inside = self.layer < layers && self.row < rows && self.col < cols;
        is_inside.then(|| Cell::new(self.layer * rows + self.row, self.col))
    }
}

impl From<(usize, usize, usize)> for Voxel {
    fn from((layer, row, col): (usize, usize, usize)) -> Self {
        Self { layer, row, col }
    }
}

impl fmt::Display for Voxel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {}, {})", self.layer, self.row, self.col)
    }
}
