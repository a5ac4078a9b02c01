//! Converts between a ROS map's cells and metres.

use gridway::Cell;

use crate::{Error, Result};

/// Where a ROS map lies in the world. Its origin is the outer corner of the bottom-left cell,
/// and the map is turned about that corner by the yaw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    rows: usize,
    cols: usize,
    resolution: f64,
    origin: (f64, f64),
    yaw: f64,
}

/// A point written on the line between two cells belongs to the higher one, even when rounding
/// leaves it this fraction of a cell short.
const ROUNDING: f64 = 1e-9;

impl Frame {
    /// The frame of a map of this size, from its [`Frame::parts`].
    pub fn from_parts(rows: usize, cols: usize, [resolution, x, y, yaw]: [f64; 4]) -> Self {
        Self {
            rows,
            cols,
            resolution,
            origin: (x, y),
            yaw,
        }
    }

    /// The resolution, then the origin's x, y and yaw.
    pub fn parts(&self) -> [f64; 4] {
        [self.resolution, self.origin.0, self.origin.1, self.yaw]
    }

    /// The side of a cell, in metres.
    pub fn resolution(&self) -> f64 {
        self.resolution
    }

    /// The cell that holds the point, or an error if it is off the map.
    pub fn cell(&self, x: f64, y: f64) -> Result<Cell> {
        let (sin, cos) = self.yaw.sin_cos();
        let (dx, dy) = (x - self.origin.0, y - self.origin.1);
        let index = |metres: f64, cells: usize| {
            let index = (metres / self.resolution + ROUNDING).floor();
            (0.0..cells as f64)
                .contains(&index)
                .then_some(index as usize)
        };
        let right = index(dx * cos + dy * sin, self.cols);
        match (index(dy * cos - dx * sin, self.rows), right) {
            (Some(up), Some(col)) => Ok((self.rows - 1 - up, col).into()),
            _ => {
                let (x0, y0) = self.origin;
                let (x1, y1) = self.world(self.cols as f64, self.rows as f64);
                Err(Error::input(format!(
                    "the point {x},{y} is off the map, whose opposite corners are at \
                     {x0:.3},{y0:.3} and {x1:.3},{y1:.3} metres"
                )))
            }
        }
    }

    /// The `(x, y)` of a cell's centre, in metres.
    pub fn metres(&self, cell: Cell) -> (f64, f64) {
        let up = self.rows as f64 - cell.row as f64 - 0.5;
        self.world(cell.col as f64 + 0.5, up)
    }

    fn world(&self, right: f64, up: f64) -> (f64, f64) {
        let (sin, cos) = self.yaw.sin_cos();
        let (right, up) = (right * self.resolution, up * self.resolution);
        (
            self.origin.0 + right * cos - up * sin,
            self.origin.1 + right * sin + up * cos,
        )
    }
}
