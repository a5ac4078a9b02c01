//! Finds the outer wall of a maze in a picture, and the two openings in it.
//!
//! The outer wall is the outermost row or column on each side that is mostly wall, which passes
//! over captions and specks. Openings are sought on a ring along the middle of that wall, where
//! anti-aliasing, JPEG noise and round corners leave no false gaps.

use gridway::{Cell, Mask};

use crate::{Marker, Result};

/// A maze's way in and way out, and the cells outside its outer wall.
pub(super) struct Openings {
    pub start: Marker,
    pub goal: Marker,
    pub margin: Mask,
}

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

impl Rect {
    /// The smallest rectangle around the rows and columns that are at least half as full of
    /// walls as the fullest.
    pub fn of_outer_wall(walls: &Mask) -> Option<Self> {
        let (mut in_row, mut in_col) = (vec![0; walls.rows()], vec![0; walls.cols()]);
        for cell in walls.cells() {
            in_row[cell.row] += 1;
            in_col[cell.col] += 1;
        }
        let span = |counts: &[usize]| {
            let most = *counts.iter().max().filter(|&&most| most > 0)?;
            let is_full = |count: &usize| count * 2 >= most;
            Some((
                counts.iter().position(is_full)?,
                counts.iter().rposition(is_full)?,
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
    fn thickness(self, side: Side, walls: &Mask) -> usize {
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
    fn runs_on(self, side: Side, thickness: usize, walls: &Mask) -> bool {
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

    /// The cell of one side that is in line with `cell`.
    fn project(self, side: Side, cell: Cell) -> Cell {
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

    fn name(self) -> &'static str {
        match self {
            Self::Top => "top",
            Self::Left => "left",
            Self::Right => "right",
            Self::Bottom => "bottom",
        }
    }
}

/// A run of floor along the ring.
type Gap = Vec<(Side, Cell)>;

/// The two openings, or else how many there are.
pub(super) fn find(walls: &Mask) -> Result<Result<Openings, usize>> {
    let Some(outer) = Rect::of_outer_wall(walls) else {
        return Ok(Err(0));
    };
    let thickness = SIDES.map(|side| outer.thickness(side, walls));
    if SIDES
        .into_iter()
        .zip(thickness)
        .any(|(side, thickness)| outer.runs_on(side, thickness, walls))
    {
        return Ok(Err(0));
    }
    let [top, right, bottom, left] = thickness.map(|thickness| (thickness - 1) / 2);
    let ring = Rect {
        top: outer.top + top,
        left: outer.left + left,
        bottom: outer.bottom - bottom,
        right: outer.right - right,
    };
    let gaps = gaps(ring, walls, top.max(right).max(bottom).max(left));
    let open: usize = gaps.iter().map(Vec::len).sum();
    if open > (ring.bottom - ring.top) + (ring.right - ring.left) {
        return Ok(Err(0));
    }
    let [first, second] = &gaps[..] else {
        return Ok(Err(gaps.len()));
    };
    let mut margin = Mask::from_fn(walls.rows(), walls.cols(), |cell| !ring.holds(cell))?;
    for &(side, cell) in first.iter().chain(second) {
        let doorway = (0..).map(|steps| side.inward(outer.project(side, cell), steps));
        for outside in doorway.take_while(|&passed| passed != cell) {
            margin.set(outside, false)?;
        }
    }
    let mut ends = [first, second].map(|gap| {
        let (side, middle) = gap[gap.len() / 2];
        let edge = outer.project(side, middle);
        let mut way_out = (0..)
            .map(|steps| side.inward(edge, steps))
            .take_while(|&c| c != middle);
        let end = if way_out.any(|cell| walls.get(cell)) {
            middle
        } else {
            edge
        };
        (side, end.row, end.col)
    });
    ends.sort_unstable();
    let [start, goal] = ends.map(|(side, row, col)| Marker {
        name: format!("the {} opening", side.name()),
        cells: vec![Cell::new(row, col)],
    });
    Ok(Ok(Openings {
        start,
        goal,
        margin,
    }))
}

/// The runs of floor on the ring. A short run at a corner, going by the ring's `notch` depth, is only
/// what two square-ended lines leave open.
fn gaps(ring: Rect, walls: &Mask, notch: usize) -> Vec<Gap> {
    let side = |side| ring.side(side).into_iter().map(move |cell| (side, cell));
    let mut cells: Gap = SIDES.into_iter().flat_map(side).collect();
    let is_wall = |&(_, cell): &(Side, Cell)| walls.get(cell);
    let first_wall = cells.iter().position(is_wall).unwrap_or(0);
    cells.rotate_left(first_wall);
    let is_corner = |(_, cell): &(Side, Cell)| {
        [ring.top, ring.bottom].contains(&cell.row) && [ring.left, ring.right].contains(&cell.col)
    };
    let is_notch = |run: &[(Side, Cell)]| run.len() <= 2 * notch + 1 && run.iter().any(is_corner);
    let runs = cells
        .split(is_wall)
        .filter(|run| !run.is_empty() && !is_notch(run));
    runs.map(<[_]>::to_vec).collect()
}
