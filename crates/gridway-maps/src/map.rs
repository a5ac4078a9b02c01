//! A generated map: walls, a start and a goal.

use gridway::{Grid, Mask};

/// A cell as `(row, col)`.
pub(crate) type Cell = (usize, usize);

/// Walls and floor, with a start and a goal that are both floor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    rows: usize,
    cols: usize,
    walls: Vec<bool>,
    /// Where the trip starts, as `(row, col)`.
    pub start: (usize, usize),
    /// Where the trip ends, as `(row, col)`. It equals the start only if no other cell would do.
    pub goal: (usize, usize),
}

impl Map {
    /// A map with ends in opposite corners, whose walls are drawn row by row. It needs at least one
    /// cell, and `is_wall` should leave the ends floor.
    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut is_wall: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let mut walls = Vec::with_capacity(rows * cols);
        for row in 0..rows {
            walls.extend((0..cols).map(|col| is_wall(row, col)));
        }
        Self {
            rows,
            cols,
            walls,
            start: (0, 0),
            goal: (rows - 1, cols - 1),
        }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Whether each cell is a wall, row by row.
    pub fn walls(&self) -> &[bool] {
        &self.walls
    }

    /// Whether this cell of the map is a wall.
    pub fn is_wall(&self, row: usize, col: usize) -> bool {
        self.walls[row * self.cols + col]
    }

    /// The map as a grid on which every cell costs 1.
    ///
    /// # Panics
    /// If it is larger than a grid may be.
    pub fn grid(&self) -> Grid {
        let walls = Mask::from_fn(self.rows, self.cols, |cell| {
            self.is_wall(cell.row, cell.col)
        });
        Grid::from_walls(walls.expect("the map is within a grid's limits"))
    }

    /// The map as lines of `#` for a wall, `.` for floor, `S` for the start and `E` for the goal.
    pub fn to_text(&self) -> String {
        let mut text = String::with_capacity(self.rows * (self.cols + 1));
        for row in 0..self.rows {
            text.extend((0..self.cols).map(|col| match (row, col) {
                cell if cell == self.start => 'S',
                cell if cell == self.goal => 'E',
                _ if self.is_wall(row, col) => '#',
                _ => '.',
            }));
            text.push('\n');
        }
        text
    }

    /// Makes floor of the rectangle that has these two cells as opposite corners.
    pub(crate) fn carve(&mut self, one: Cell, other: Cell) {
        for row in one.0.min(other.0)..=one.0.max(other.0) {
            let line = &mut self.walls[row * self.cols..];
            line[one.1.min(other.1)..=one.1.max(other.1)].fill(false);
        }
    }

    /// Carves a corridor along the row of `from` and then the column of `to`.
    pub(crate) fn dig(&mut self, from: Cell, to: Cell) {
        self.carve(from, (from.0, to.1));
        self.carve((from.0, to.1), to);
    }
}
