//! Where moves lead, and which cells are walls for a trip.

use gridway::{Heading, Moves, Wrap};

use super::{Delta, Puzzle, Spot};

pub const STRAIGHTS: [Delta; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
/// In axial coordinates.
const HEX_WAYS: [Delta; 6] = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1)];

impl Puzzle {
    pub fn shift(&self, (row, col): Spot, by: Delta) -> Option<Spot> {
        let along = |at: usize, by: isize, size: usize, wraps: bool| {
            let to = at as isize + by;
            (wraps || (0..size as isize).contains(&to))
                .then(|| to.rem_euclid(size as isize) as usize)
        };
        let wraps = |own| self.wrap == Some(own) || self.wrap == Some(Wrap::Both);
        Some((
            along(row, by.0, self.rows(), wraps(Wrap::Rows))?,
            along(col, by.1, self.cols(), wraps(Wrap::Cols))?,
        ))
    }

    /// For hexagons: whether the rows are what is staggered, and 1 if the even lines stand on.
    pub fn hexagons(&self) -> Option<(bool, isize)> {
        match self.moves {
            Moves::HexOddR => Some((true, 0)),
            Moves::HexEvenR => Some((true, 1)),
            Moves::HexOddQ => Some((false, 0)),
            Moves::HexEvenQ => Some((false, 1)),
            _ => None,
        }
    }

    /// The offset of each cell that shares a side with `spot`, and the way that it lies.
    pub fn sides(&self, spot: Spot) -> Vec<(Delta, Delta)> {
        let Some((in_rows, even)) = self.hexagons() else {
            return STRAIGHTS.map(|by| (by, by)).into();
        };
        let line = if in_rows { spot.0 } else { spot.1 } as isize;
        let lag = |line: isize| (line + even).div_euclid(2);
        let offset = |(lines, along): Delta| {
            let along = along + lag(line + lines) - lag(line);
            if in_rows {
                (lines, along)
            } else {
                (along, lines)
            }
        };
        HEX_WAYS.map(|way| (offset(way), way)).into()
    }

    /// The way that a heading lies, in the terms of `sides`.
    pub fn way_of(&self, heading: Heading) -> Delta {
        let (down, right) = offset_of(heading);
        match self.hexagons() {
            None => (down, right),
            Some((true, _)) => (2 * down, right - down),
            Some((false, _)) => (2 * right, down - right),
        }
    }

    /// The walls that a hazard meets, and those that the mover does.
    pub fn walls_for_trip(&self) -> [Vec<Vec<bool>>; 2] {
        let (tall, wide) = self.footprint;
        let block = |(row, col): Spot| {
            (row..row + tall).flat_map(move |row| (col..col + wide).map(move |col| (row, col)))
        };
        let covered: Vec<Spot> = self
            .starts
            .iter()
            .chain(&self.goals)
            .flat_map(|&end| block(end))
            .collect();
        let is_shut = |spot: Spot| {
            spot.0 >= self.rows()
                || spot.1 >= self.cols()
                || self.walls[spot.0][spot.1]
                || (self.blocked.contains(&spot) && !covered.contains(&spot))
        };
        let table = |is_wall: &dyn Fn(Spot) -> bool| -> Vec<Vec<bool>> {
            let row = |row| (0..self.cols()).map(|col| is_wall((row, col))).collect();
            (0..self.rows()).map(row).collect()
        };
        let walls = table(&|spot| block(spot).any(is_shut));
        if self.radius == 0.0 {
            return [walls.clone(), walls];
        }
        let is_near = |(row, col): Spot| {
            let gap = |wall: Spot| (wall.0.abs_diff(row) as f64).hypot(wall.1.abs_diff(col) as f64);
            self.spots()
                .any(|spot| walls[spot.0][spot.1] && gap(spot) <= self.radius)
        };
        [walls.clone(), table(&is_near)]
    }
}

pub fn offset_of(heading: Heading) -> Delta {
    match heading {
        Heading::Up => (-1, 0),
        Heading::Down => (1, 0),
        Heading::Left => (0, -1),
        _ => (0, 1),
    }
}
