//! The totals of a finished path, which every kernel's must equal, and what each of its moves used.

use super::kinds::Origin;
use super::{Graph, Node, turns_between};
use crate::cell::Cell;
use crate::error::Result;
use crate::grid::Grid;
use crate::path::{MoveId, Path, Run};
use crate::route::{Details, Route};
use crate::rules::Objective;
use crate::step::Step;
use crate::task::{Features, Task};

impl Task<'_> {
    /// Fills in the totals of a route whose shape has been written. `least` is the value of the
    /// first objective, if a search has found it.
    #[inline]
    pub fn finish(&self, route: &mut Route, least: Option<f64>) -> Result<()> {
        let known = least.filter(|_| self.first == Objective::Cost && !self.sums_rounded_legs());
        (route.heading, route.found, route.details) = (self.rules.heading, true, None);
        match known {
            Some(cost) if !self.has_details() => route.cost = cost,
            _ => self.measure(route)?,
        }
        debug_assert!(known.is_none_or(|cost| cost == route.cost));
        route.shape.forget_moves();
        Ok(())
    }

    fn measure(&self, route: &mut Route) -> Result<()> {
        // These rules only forbid, and some take long to set up.
        let idle = Features::HAZARD | Features::COLLECT | Features::TURN_AT | Features::STRAIGHT;
        let features = self.features - idle - Features::VIA;
        if Features::DIAGONALS.contains(features - Features::OBJECTIVES) && !self.has_details() {
            // Its cost is its length. Building a graph would take longer than a short search.
            let length = |run: &Run| match run.down * run.right {
                0 => u128::from(run.count) * u128::from(self.ticks.straight),
                _ => u128::from(run.count) * u128::from(self.ticks.diagonal),
            };
            route.cost = self
                .ticks
                .to_cost(self.ticks.scale * route.shape.runs().iter().map(length).sum::<u128>())?;
            return Ok(());
        }
        let graph = Graph::new(&Task { features, ..*self })?;
        let (total, worst) = graph.prices(self.grid, &route.shape);
        route.cost = self.ticks.to_cost(total)?;
        if self.has_details() {
            let worst = self.has(Features::WORST).then(|| self.ticks.to_cost(worst));
            route.details = Some(graph.describe(&route.shape, worst.transpose()?));
        }
        Ok(())
    }
}

impl Graph {
    /// The sum of the prices of a legal path's moves, and the highest.
    fn prices(&self, grid: &Grid, path: &Path) -> (u128, u128) {
        const LEGAL: &str = "a search gives only legal moves";
        let mut node = self.begin(path.start()).ok().and_then(|mut all| {
            // With no heading given, the route starts out facing its first move.
            let mut kinds = self.moves_of(path).filter_map(|(_, _, id)| id.kind());
            let first = kinds.find_map(|kind| self.kinds.all[kind].heading);
            let any = all.next()?;
            Some(
                all.find(|node| self.heading(node.state) == first)
                    .unwrap_or(any),
            )
        });
        let (mut total, mut worst) = (0u128, 0);
        let mut add = |from: Cell, to, id| {
            let from = Node {
                cell: from,
                ..node.expect(LEGAL)
            };
            let edge = self.follow(grid, from, id, to).expect(LEGAL);
            total = total.saturating_add(edge.price);
            (worst, node) = (worst.max(edge.price), Some(edge.to));
        };
        self.moves_of(path)
            .for_each(|(from, to, id)| add(from, to, id));
        (total, worst)
    }

    /// What each move of a legal path used.
    pub fn describe(&self, path: &Path, worst: Option<f64>) -> Box<Details> {
        let (mut moves, mut turns) = (Vec::new(), 0);
        let (mut mode, mut facing) = (self.first_mode, self.kinds.first_heading);
        let name = |mode: u64| self.kinds.modes.get(mode as usize).cloned();
        for (from, to, id) in self.moves_of(path) {
            let mut step = Step::between(from, to);
            (step.portal, step.mode) = (id.portal(), name(mode));
            if let Some(kind) = id.kind().map(|kind| &self.kinds.all[kind]) {
                let times = |part: i32| part.saturating_mul(id.multiple() as i32);
                step.offset = (times(kind.by.0), times(kind.by.1));
                if let Origin::Row(row) = kind.origin {
                    step.row = Some(row);
                }
                let turn = facing.zip(kind.heading);
                turns += turn.map_or(0, |(before, after)| turns_between(before, after) as usize);
                (mode, facing) = (kind.then.unwrap_or(mode), kind.heading.or(facing));
            }
            step.then = name(mode);
            moves.push(step);
        }
        Box::new(Details {
            moves,
            turns,
            worst,
        })
    }

    fn moves_of<'p>(&'p self, path: &'p Path) -> impl Iterator<Item = (Cell, Cell, MoveId)> + 'p {
        let mut recorded = path.moves().into_iter().flatten().copied();
        path.cells()
            .zip(path.cells().skip(1))
            .map(move |(from, to)| {
                let id = recorded
                    .next()
                    .or_else(|| self.kinds.between(&self.board, from, to));
                (from, to, id.expect("a kernel makes only single moves"))
            })
    }
}
