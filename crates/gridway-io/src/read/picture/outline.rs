//! The outer wall of a maze in a picture: the outermost row or column on each side that is mostly
//! wall. That passes over captions and specks.

use std::ops::Range;

use gridway::{Cell, Mask};

/// A rectangle, with its last row and column.
#[derive(Clone, Copy)]
pub(super) struct Rect {
    pub top: usize,
    pub left: usize,
    pub bottom: usize,
    pub right: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Side {
    Top,
    Left,
    Right,
    Bottom,
}

pub(super) const SIDES: [Side; 4] = [Side::Top, Side::Right, Side::Bottom, Side::Left];

/// The walls of one row or column, added in order.
#[derive(Clone, Default)]
struct Tally {
    walls: usize,
    longest_run: usize,
    run: Range<usize>,
}

impl Tally {
    fn add(&mut self, at: usize) {
        if at != self.run.end {
            self.run.start = at;
        }
        self.run.end = at + 1;
        self.longest_run = self.longest_run.max(self.run.len());
        self.walls += 1;
    }
}

impl Rect {
    /// The smallest rectangle around the rows and columns that are at least half as full of
    /// walls as the fullest, and whose walls are lines rather than the strokes of letters.
    pub fn of_outer_wall(walls: &Mask) -> Option<Self> {
        let mut in_row = vec![Tally::default(); walls.rows()];
        let mut in_col = vec![Tally::default(); walls.cols()];
        for cell in walls.cells() {
            in_row[cell.row].add(cell.col);
            in_col[cell.col].add(cell.row);
        }
        let span = |lines: &[Tally]| {
            let fullest = lines
                .iter()
                .max_by_key(|line| line.walls)
                .filter(|line| line.walls > 0)?;
            let longest = lines.iter().map(|line| line.longest_run).max()?;
            let is_wall =
                |line: &Tally| line.walls * 2 >= fullest.walls && line.longest_run * 4 >= longest;
            Some((
                lines.iter().position(is_wall)?,
                lines.iter().rposition(is_wall)?,
            ))
        };
        let ((top, bottom), (left, right)) = (span(&in_row)?, span(&in_col)?);
        let rect = Self {
            top,
            left,
            bottom,
            right,
        };
        (bottom - top >= 2 && right - left >= 2).then_some(rect)
    }

    /// The cells of one side, clockwise, without the corner that the next side starts at.
    pub fn side(self, side: Side) -> Vec<Cell> {
        let Self {
            top,
            left,
            bottom,
            right,
        } = self;
        match side {
            Side::Top => (left..right).map(|col| Cell::new(top, col)).collect(),
            Side::Right => (top..bottom).map(|row| Cell::new(row, right)).collect(),
            Side::Bottom => (left + 1..=right)
                .rev()
                .map(|col| Cell::new(bottom, col))
                .collect(),
            Side::Left => (top + 1..=bottom)
                .rev()
                .map(|row| Cell::new(row, left))
                .collect(),
        }
    }

    pub fn holds(self, cell: Cell) -> bool {
        (self.top..=self.bottom).contains(&cell.row) && (self.left..=self.right).contains(&cell.col)
    }

    /// The usual thickness of the wall along one side. Inner walls that meet it make it deeper
    /// in places, so this is the lower quartile.
    pub fn thickness(self, side: Side, walls: &Mask) -> usize {
        let most = (self.bottom - self.top).min(self.right - self.left) / 2;
        let depth = |&cell: &Cell| {
            let is_wall = |&steps: &usize| walls.get(side.inward(cell, steps));
            // The outermost line may be ragged.
            let first = (0..2).find(is_wall)?;
            Some(first + (first..most).take_while(is_wall).count())
        };
        let mut depths: Vec<usize> = self.side(side).iter().filter_map(depth).collect();
        depths.sort_unstable();
        depths.get(depths.len() / 4).copied().unwrap_or(1).max(1)
    }

    /// Whether the wall along one side goes on well past a corner. Then the picture has lost an
    /// outer wall, and the next side of this rectangle is only an inner one.
    pub fn runs_on(self, side: Side, thickness: usize, walls: &Mask) -> bool {
        let reach = 2 * thickness + 1;
        let middle = side.inward(
            self.project(side, Cell::new(self.top, self.left)),
            thickness / 2,
        );
        let (first, last) = match side {
            Side::Top | Side::Bottom => (self.left, self.right),
            Side::Left | Side::Right => (self.top, self.bottom),
        };
        let is_wall = |along: usize| match side {
            Side::Top | Side::Bottom => walls.get((middle.row, along)),
            Side::Left | Side::Right => walls.get((along, middle.col)),
        };
        (last..=last + reach).all(is_wall) || first >= reach && (first - reach..=first).all(is_wall)
    }

    /// The cells from one side of this rectangle straight in to `cell`, without `cell`.
    pub fn doorway(self, side: Side, cell: Cell) -> impl Iterator<Item = Cell> {
        let edge = self.project(side, cell);
        (0..)
            .map(move |steps| side.inward(edge, steps))
            .take_while(move |&passed| passed != cell)
    }

    /// The cell of one side that is in line with `cell`.
    pub fn project(self, side: Side, cell: Cell) -> Cell {
        match side {
            Side::Top => Cell::new(self.top, cell.col),
            Side::Left => Cell::new(cell.row, self.left),
            Side::Right => Cell::new(cell.row, self.right),
            Side::Bottom => Cell::new(self.bottom, cell.col),
        }
    }
}

impl Side {
    fn inward(self, cell: Cell, steps: usize) -> Cell {
        match self {
            Self::Top => Cell::new(cell.row + steps, cell.col),
            Self::Left => Cell::new(cell.row, cell.col + steps),
            Self::Right => Cell::new(cell.row, cell.col - steps),
            Self::Bottom => Cell::new(cell.row - steps, cell.col),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Top => "top",
            Self::Left => "left",
            Self::Right => "right",
            Self::Bottom => "bottom",
        }
    }
}
