//! Where hexagons lie. Lengths are in the distance between two neighbours' centres.

use gridway::{Cell, Moves};

/// `(x, y)`.
type Point = (f32, f32);

/// From one staggered line to the next.
const PITCH: f32 = 0.866_025_4;
/// From a hexagon's centre to a corner.
const RADIUS: f32 = 0.577_350_3;

#[derive(Clone, Copy)]
pub struct Hexagons {
    /// Whether it is the rows that are staggered, and not the columns.
    pub in_rows: bool,
    /// Whether it is the odd ones that are shifted.
    odd: bool,
}

impl Hexagons {
    pub fn of(moves: Moves) -> Option<Self> {
        let (in_rows, odd) = match moves {
            Moves::HexOddR => (true, true),
            Moves::HexEvenR => (true, false),
            Moves::HexOddQ => (false, true),
            Moves::HexEvenQ => (false, false),
            _ => return None,
        };
        Some(Self { in_rows, odd })
    }

    /// Whether this staggered row or column stands half a cell on.
    pub fn is_shifted(self, line: isize) -> bool {
        (line % 2 != 0) == self.odd
    }

    /// The width and the height of a map.
    pub fn size(self, rows: usize, cols: usize) -> Point {
        let (along, lines) = self.turned((cols as f32, rows as f32));
        self.turned((along + 0.5, (lines - 1.0) * PITCH + 2.0 * RADIUS))
    }

    /// The centre of a cell, which may lie off the map.
    pub fn centre(self, row: isize, col: isize) -> Point {
        let (along, line) = self.turned((col, row));
        let start = if self.is_shifted(line) { 1.0 } else { 0.5 };
        self.turned((along as f32 + start, line as f32 * PITCH + RADIUS))
    }

    /// The corners of a hexagon, from its centre.
    pub fn corners(self) -> [Point; 6] {
        let (half, r) = (RADIUS / 2.0, RADIUS);
        [
            (0.0, -r),
            (0.5, -half),
            (0.5, half),
            (0.0, r),
            (-0.5, half),
            (-0.5, -half),
        ]
        .map(|corner| self.turned(corner))
    }

    /// The cell that holds a point, unless it is above or left of the map.
    pub fn cell_at(self, point: Point) -> Option<Cell> {
        let (along, across) = self.turned(point);
        let before = ((across - RADIUS) / PITCH).floor() as isize;
        let [first, second] = [before, before + 1].map(|line| {
            let shift = if self.is_shifted(line) { 0.5 } else { 0.0 };
            let (col, row) = self.turned(((along - shift).floor() as isize, line));
            let (x, y) = self.centre(row, col);
            ((x - point.0).hypot(y - point.1), row, col)
        });
        let (_, row, col) = if first.0 <= second.0 { first } else { second };
        Some(Cell::new(row.try_into().ok()?, col.try_into().ok()?))
    }

    /// Swaps `(x, y)` with `(along a staggered line, across the lines)`, either way.
    fn turned<T>(self, (x, y): (T, T)) -> (T, T) {
        if self.in_rows { (x, y) } else { (y, x) }
    }
}
