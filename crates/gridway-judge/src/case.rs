//! A case in a form that is easy to build and edit.

use gridway::Cell;

/// An index into [`Legend::entries`](crate::Legend::entries).
pub type Symbol = u8;

/// One grid, and the numbers and lists that come with it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Case {
    /// Of one layer, where there are several.
    pub rows: usize,
    pub cols: usize,
    /// Row by row, and layer by layer. Empty if the input has no grid.
    pub cells: Vec<Symbol>,
    /// The number in each cell, if the legend has a wide range. Else empty.
    pub values: Vec<i64>,
    /// A value for each of [`Layout::numbers`](crate::Layout::numbers).
    pub numbers: Vec<i64>,
    /// The records of each of [`Layout::lists`](crate::Layout::lists).
    pub lists: Vec<Vec<Record>>,
    /// The start, counted from 0, if the input gives it as numbers.
    pub from: Option<Cell>,
    /// The goal, likewise.
    pub to: Option<Cell>,
}

/// One item of a list. Its [`Field`](crate::Field)s say which parts are in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Record {
    /// Counted from 0.
    pub cells: [Cell; 2],
    pub numbers: [i64; 2],
}

impl Default for Record {
    fn default() -> Self {
        Self {
            cells: [Cell::new(0, 0); 2],
            numbers: [0; 2],
        }
    }
}

impl Case {
    /// 1 for a flat grid.
    pub fn layers(&self) -> usize {
        (self.cells.len() / (self.rows * self.cols).max(1)).max(1)
    }

    /// Moves every cell that the input gives as numbers.
    pub fn move_cells(&mut self, moved: impl Fn(Cell) -> Cell) {
        let listed = self.lists.iter_mut().flatten();
        let cells = listed.flat_map(|record| &mut record.cells);
        for cell in cells.chain(&mut self.from).chain(&mut self.to) {
            *cell = moved(*cell);
        }
    }
}
