//! Trades a best route for an equally good one that keeps off the walls.
//!
//! A field from the start shows which moves lie on some best route. Walking those back from the
//! goal, dearest cell first, each cell keeps its roomiest way on. The engine then replays the
//! result, so a mistake here could cost looks but never the answer.

use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use gridway::{Cell, Corners, Field, Grid, Moves, Objective, Route, Solver};

use super::{table, trace};
use crate::query::{Answer, Ends, Options, Query, Spec};
use crate::{Map, Result};

const MOVES: [(isize, isize); 8] = [
    (0, 1),
    (1, 0),
    (0, -1),
    (-1, 0),
    (1, 1),
    (1, -1),
    (-1, 1),
    (-1, -1),
];
/// What a straight and a diagonal move add to a clearance: close to 1 : √2.
const STRIDES: (u16, u16) = (5, 7);
/// How much a turn weighs beside a step, in the same room. It irons out needless jogs.
const TURN_WEIGHT: f32 = 3.0;

/// Replaces the route of `answer` by one of the same cost that keeps as far from the walls as it
/// can. It does nothing under rules that give a route a memory, such as stops, keys or turns.
pub fn keep_off_walls(
    map: Option<&Map>,
    query: &Query,
    answer: &mut Answer,
    solver: &mut Solver,
) -> Result<()> {
    let route = answer.route.as_ref().filter(|route| route.found());
    let Some(route) = route.filter(|r| is_plain(&query.options) && has_room(&query.grid, r)) else {
        return Ok(());
    };
    let field = match query.field(solver, None) {
        Err(error) if error.is_limit() => return Ok(()),
        field => field?,
    };
    let (grid, finder) = (&*query.grid, query.finder(map));
    let goals = finder.union(Ends::find(&finder, &query.options)?.to)?;
    let is_best = |&goal: &Cell| {
        field
            .cost(goal)
            .is_some_and(|cost| same(cost, route.cost()))
    };
    let path = Walk::new(query, &field).roomiest(goals.cells().filter(is_best));
    let replayed = gridway::check(grid, &query.rules, &query.from, &query.to, &path);
    if let Some(better) = replayed.ok().filter(|better| better.cost() == route.cost()) {
        answer.route = Some(better);
    }
    Ok(())
}

fn is_plain(options: &Options) -> bool {
    let is_plain =
        |spec: &Spec| !spec.carries_state || ["minimize", "heading"].contains(&spec.name);
    matches!(options.move_kind(), Some(Moves::Four | Moves::Eight))
        && matches!(options.minimize, None | Some((Objective::Cost, None)))
        && options.given().all(is_plain)
}

/// Whether the route meets a corridor that is wide enough to have a middle.
pub(super) fn has_room(grid: &Grid, route: &Route) -> bool {
    let is_open = |cell| {
        MOVES
            .iter()
            .all(|&step| !grid.is_wall(trace::shifted(cell, step)))
    };
    let mut near = route
        .path()
        .flat_map(|cell| MOVES.map(|step| trace::shifted(cell, step)));
    near.any(|cell| !grid.is_wall(cell) && is_open(cell))
}

fn same(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-10 + a * 1e-14
}

/// The walk back from the goals.
struct Walk<'a> {
    grid: &'a Grid,
    options: &'a Options,
    field: &'a Field,
    clearance: Vec<u16>,
    /// How cramped the roomiest way on from each cell is, and its first move.
    onward: Vec<Option<(f32, Option<u8>)>>,
}

impl<'a> Walk<'a> {
    fn new(query: &'a Query, field: &'a Field) -> Self {
        let grid = &*query.grid;
        Self {
            grid,
            options: &query.options,
            field,
            clearance: clearances(grid),
            onward: vec![None; grid.rows() * grid.cols()],
        }
    }

    fn roomiest(mut self, goals: impl Iterator<Item = Cell>) -> Vec<Cell> {
        // The bits of costs sort as the costs do, since none is negative.
        let field = self.field;
        let queued = |cell: Cell| (field.cost(cell).map(f64::to_bits), cell);
        let mut queue = BinaryHeap::new();
        for goal in goals {
            let at = self.index(goal);
            self.onward[at] = Some((self.cramp(goal), None));
            queue.push(queued(goal));
        }
        let mut start: Option<(f32, Cell)> = None;
        while let Some((cost, cell)) = queue.pop() {
            let (cramp, next) = self.onward[self.index(cell)].unwrap_or_default();
            if cost == Some(0) && start.is_none_or(|(least, _)| cramp < least) {
                start = Some((cramp, cell));
            }
            for (way, &step) in (0..).zip(&MOVES) {
                let Some(before) = self.best_step_into(cell, step) else {
                    continue;
                };
                let turn = if next.is_some_and(|next| next != way) {
                    TURN_WEIGHT
                } else {
                    0.0
                };
                let cramp = cramp + self.cramp(before) * (1.0 + turn);
                let at = self.index(before);
                if self.onward[at].is_none() {
                    queue.push(queued(before));
                }
                if self.onward[at].is_none_or(|(least, _)| cramp < least) {
                    self.onward[at] = Some((cramp, Some(way)));
                }
            }
        }
        let next = |&cell: &Cell| {
            let way = self.onward[self.index(cell)]?.1?;
            Some(trace::shifted(cell, MOVES[usize::from(way)]))
        };
        std::iter::successors(start.map(|(_, cell)| cell), next).collect()
    }

    /// The cell before `cell`, if a best route to `cell` can end with this move.
    fn best_step_into(&self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let mut length = 1.0;
        if down * right != 0 {
            self.options
                .move_kind()
                .filter(|&moves| moves == Moves::Eight)?;
            let sides = [(-down, 0), (0, -right)].map(|step| trace::shifted(cell, step));
            let shut = sides
                .iter()
                .filter(|&&side| self.field.cost(side).is_none());
            let allowed = match self.options.corners {
                Some(Corners::Always) => 2,
                Some(Corners::One) => 1,
                _ => 0,
            };
            (shut.count() <= allowed).then_some(())?;
            length = self.options.diagonal_cost.map_or(SQRT_2, |length| length.0);
        }
        let before = trace::shifted(cell, (-down, -right));
        let (earlier, later) = (self.field.cost(before)?, self.field.cost(cell)?);
        (earlier < later && same(earlier + length * self.grid.cost(cell)?, later)).then_some(before)
    }

    fn cramp(&self, cell: Cell) -> f32 {
        f32::from(self.clearance[self.index(cell)].max(1)).powi(-2)
    }

    fn index(&self, cell: Cell) -> usize {
        cell.row * self.grid.cols() + cell.col
    }
}

/// Each cell's rough distance to the nearest wall or border, in two sweeps.
fn clearances(grid: &Grid) -> Vec<u16> {
    let (rows, cols) = (grid.rows(), grid.cols());
    let open = |cell: Cell| if grid.is_wall(cell) { 0 } else { u16::MAX };
    let mut clearance: Vec<u16> = table::cells(rows, cols).map(open).collect();
    let (straight, diagonal) = STRIDES;
    for _ in 0..2 {
        let mut above = vec![0; cols + 2];
        for row in clearance.chunks_mut(cols) {
            let mut left: u16 = 0;
            for (own, up) in row.iter_mut().zip(above.windows(3)) {
                let beside = left.min(up[1]).saturating_add(straight);
                left = beside
                    .min(u16::min(up[0], up[2]).saturating_add(diagonal))
                    .min(*own);
                *own = left;
            }
            above[1..=cols].copy_from_slice(row);
        }
        // Turned half way round, the same sweep covers the other four directions.
        clearance.reverse();
    }
    clearance
}
