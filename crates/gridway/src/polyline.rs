//! Points, and the line through them that an any-angle route is.

use std::fmt;

use crate::Cell;

/// Any point of the plane. Cell `(r, c)` is the unit square around the point `(r, c)`, so whole
/// numbers are centres and halves are corners.
///
/// Every call that takes a point also takes a [`Cell`] or a `(row, col)` pair.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// How far below the centres of the top row it lies.
    pub row: f64,
    /// How far right of the centres of the first column it lies.
    pub col: f64,
}

impl Point {
    /// The point at `row` and `col`.
    pub const fn new(row: f64, col: f64) -> Self {
        Self { row, col }
    }
}

impl From<(f64, f64)> for Point {
    fn from((row, col): (f64, f64)) -> Self {
        Self { row, col }
    }
}

impl From<(usize, usize)> for Point {
    fn from((row, col): (usize, usize)) -> Self {
        Self::new(row as f64, col as f64)
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        (cell.row, cell.col).into()
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}

/// The shortest line between two points, from [`Solver::any_angle`](crate::Solver::any_angle).
#[derive(Clone, Debug, PartialEq)]
pub struct Polyline {
    pub(crate) waypoints: Vec<Point>,
}

impl Polyline {
    /// For the project's pickles: the line through `waypoints`, unless there are none.
    #[doc(hidden)]
    pub fn from_waypoints(waypoints: Vec<Point>) -> Option<Self> {
        (!waypoints.is_empty()).then_some(Self { waypoints })
    }

    /// The start, each corner of a wall at which the line bends, and the goal. If the two ends
    /// are the same, that is the only waypoint.
    pub fn waypoints(&self) -> &[Point] {
        &self.waypoints
    }

    /// The length, in cells.
    pub fn length(&self) -> f64 {
        // `hypot` is not rounded alike on every system, and a root is.
        self.waypoints.windows(2).fold(0.0, |length, leg| {
            let (down, right) = (leg[1].row - leg[0].row, leg[1].col - leg[0].col);
            length + (down * down + right * right).sqrt()
        })
    }
}
