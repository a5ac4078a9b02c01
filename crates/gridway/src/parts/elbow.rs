//! The plainest route between two cells: a spine of equal moves, then a straight rib.
//!
//! With eight moves the spine is diagonal; with four it is upright. An elbow is as short as any
//! route can be, so one that is clear needs no search.

use std::hint::select_unpredictable;

use super::BitReader;
use super::{Lengths, Point};
use crate::Grid;
use crate::path::{Bearing, Path};

#[derive(Clone, Copy)]
pub(crate) struct Elbow {
    from: Point,
    bend: Point,
    to: Point,
}

impl Elbow {
    #[inline(always)]
    pub fn new(from: Point, to: Point, diagonals: bool) -> Self {
        let (rows, cols) = from.gaps(to);
        let bend = if diagonals {
            from.ahead(step_toward(from, to), rows.min(cols) as i32)
        } else {
            Point::new(to.row, from.col)
        };
        Self { from, bend, to }
    }

    /// The spine and the rib between two different cells. An empty one heads as the other does.
    #[inline(always)]
    pub fn runs(from: Point, to: Point, diagonals: bool) -> [(Bearing, u32); 2] {
        let ((rows, cols), step) = (from.gaps(to), step_toward(from, to));
        let both = Bearing::new(step.row, step.col);
        let (upright, level) = (both.upright_part(), both.level_part());
        if !diagonals {
            return [
                (select_unpredictable(rows > 0, upright, level), rows),
                (select_unpredictable(cols > 0, level, upright), cols),
            ];
        }
        let rib = select_unpredictable(rows > cols, upright, level);
        let rib = select_unpredictable(rows == cols, both, rib);
        [(both, rows.min(cols)), (rib, rows.abs_diff(cols))]
    }

    /// Whether a route can follow it without touching a wall or cutting a corner.
    #[inline]
    pub fn is_clear(self, grid: &Grid) -> bool {
        BitReader::new(grid.floor()).holds(self.bend)
            && is_clear_line(grid, self.bend, self.to)
            && is_clear_line(grid, self.from, self.bend)
    }

    /// Takes it as the whole route, and returns the cost.
    #[inline]
    pub fn follow(self, lengths: Lengths, path: Option<&mut Path>) -> f64 {
        if let Some(path) = path {
            path.begin(self.from.cell());
            path.line_to(self.bend.cell());
            path.line_to(self.to.cell());
        }
        lengths.cost(lengths.between(self.from, self.to))
    }
}

#[inline(always)]
fn step_toward(from: Point, to: Point) -> Point {
    Point::new((to.row - from.row).signum(), (to.col - from.col).signum())
}

#[inline]
pub(crate) fn is_clear_line(grid: &Grid, from: Point, to: Point) -> bool {
    let (rows, cols) = from.gaps(to);
    let (floor, step) = (BitReader::new(grid.floor()), step_toward(from, to));
    if rows == 0 {
        return floor.run(floor.index(from), step.col > 0, cols) >= cols;
    }
    if cols == 0 {
        let floor = BitReader::new(grid.transposed());
        return floor.run(floor.index(from.transposed()), step.row > 0, rows) >= rows;
    }
    (0..rows as i32).all(|done| allows_diagonal(floor, from.ahead(step, done), step))
}

/// Whether the cell that a diagonal step enters is floor, and so are both cells beside the step.
#[inline(always)]
pub(crate) fn allows_diagonal(floor: BitReader, from: Point, step: Point) -> bool {
    let left = floor.index(from) - usize::from(step.col < 0);
    let [above, here, below] = floor.stack(left / 8);
    (here & if step.row < 0 { above } else { below }) >> (left % 8) & 3 == 3
}
