//! Finds the openings in the outer wall of a maze in a picture.
//!
//! They are sought on a ring along the middle of that wall, where anti-aliasing, JPEG noise and
//! round corners leave no false gaps.

use gridway::{Cell, Mask};

use super::outline::{Rect, SIDES, Side};
use crate::{Marker, Result};

/// The gaps in a maze's outer wall.
#[derive(Default)]
pub(super) struct Openings {
    pub count: usize,
    /// The way in and the way out, if there are just two.
    pub ends: Option<[Marker; 2]>,
    /// The cells outside the wall, if a route could go round through them.
    pub margin: Option<Mask>,
}

/// A run of floor along the ring.
type Gap = Vec<(Side, Cell)>;

pub(super) fn find(walls: &Mask) -> Result<Openings> {
    let Some(outer) = Rect::of_outer_wall(walls) else {
        return Ok(Openings::default());
    };
    let thickness = SIDES.map(|side| outer.thickness(side, walls));
    if SIDES
        .into_iter()
        .zip(thickness)
        .any(|(side, thickness)| outer.runs_on(side, thickness, walls))
    {
        return Ok(Openings::default());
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
        return Ok(Openings::default());
    }
    // Obstacles in the open may also span a rectangle, but leave most of some side free.
    let is_walled = |side| {
        let open = gaps.iter().flatten().filter(|(own, _)| *own == side);
        open.count() * 2 <= ring.side(side).len()
    };
    let count = gaps.len();
    if count < 2 || count > 2 && !SIDES.into_iter().all(is_walled) {
        return Ok(Openings {
            count,
            ..Openings::default()
        });
    }
    let mut margin = Mask::from_fn(walls.rows(), walls.cols(), |cell| !ring.holds(cell))?;
    for &(side, cell) in gaps.iter().flatten() {
        for outside in outer.doorway(side, cell) {
            margin.set(outside, false)?;
        }
    }
    let has_floor = margin.cells().any(|cell| !walls.get(cell));
    let margin = has_floor.then_some(margin);
    let mut ends = None;
    if let [first, second] = &gaps[..] {
        ends = Some(middles([first, second], outer, walls));
    }
    Ok(Openings {
        count,
        ends,
        margin,
    })
}

/// The middle of each gap, on the outer edge of the wall. The top or left one comes first.
fn middles(gaps: [&Gap; 2], outer: Rect, walls: &Mask) -> [Marker; 2] {
    let mut ends = gaps.map(|gap| {
        let (side, middle) = gap[gap.len() / 2];
        let is_blocked = outer.doorway(side, middle).any(|cell| walls.get(cell));
        let end = if is_blocked {
            middle
        } else {
            outer.project(side, middle)
        };
        (side, end.row, end.col)
    });
    ends.sort_unstable();
    ends.map(|(side, row, col)| Marker {
        name: format!("the {} opening", side.name()),
        cells: vec![Cell::new(row, col)],
    })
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
