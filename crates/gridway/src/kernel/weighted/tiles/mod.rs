//! Vector sweeps inside tiles: four or eight moves over any costs, under any charge, from any starts.
//!
//! **Idea.** Dijkstra's search, or A* if there are goals, with tiles of 16×16 cells in place of
//! cells. A visit sweeps a tile down and up, each row from the row before and sixteen cells at once,
//! then transposes it and does the same, until nothing changes. It wakes a neighbour only if the
//! line that they share improved. A tile that the queue has passed is written out and its memory
//! reused, so the work stays in the cache.
//!
//! **Invariant.** Every total under the queue's least priority, less its estimate, is final.
//!
//! **Worst case.** In a maze a sweep moves one cell, and a tile is visited once for each corridor.
//! It gives up once it has spent what a queue of cells would need for the area covered.

mod plane;
mod prices;
mod search;
mod tile;
mod wide;

use std::collections::VecDeque;

use fearless_simd::{Level, dispatch};

use self::search::{Scratch, Search};
use super::aim::Aim;
use super::reach::Reach;
use super::terrain::Terrain;
use crate::field::{Arrivals, Field};
use crate::parts::{DIRECTIONS, Effort, Outcome, Window};
use crate::path::Path;
use crate::task::Task;
use crate::ticks::EXACT_LIMIT;
use crate::{Cell, Place, Result};

#[derive(Default)]
pub(crate) struct Tiles {
    scratch: Option<Scratch>,
    /// Those of the last route.
    arrivals: Arrivals,
}

impl Tiles {
    /// Work is counted in rows relaxed, and each floor cell earns `earning` quarters of one.
    pub fn route(
        &mut self,
        task: &Task,
        goals: &Place,
        earning: u64,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Result<Outcome> {
        let terrain = &Terrain::new(task);
        let aim = Aim::new(terrain, goals);
        let scratch = self.scratch.get_or_insert_default();
        let search = Search::new(scratch, terrain, Some(&aim), effort, &mut self.arrivals);
        let mut starts = task.starts.cells().map(|cell| (cell, 0));
        let Some(search) = run(search, earning, &mut starts) else {
            return Ok(Outcome::GaveUp);
        };
        let Some((total, goal)) = search.best else {
            return Ok(Outcome::NoRoute);
        };
        if let Some(path) = path {
            begin_routes(search, terrain.window, task.starts.cells());
            path.trace_back(goal, |cell| self.arrivals.before(terrain.window, cell));
        }
        task.ticks.to_cost(total).map(Outcome::Found)
    }

    pub fn fill(
        &mut self,
        reach: &Reach,
        earning: u64,
        effort: &mut Effort,
        field: &mut Field,
    ) -> bool {
        let (terrain, ticks) = (&reach.terrain, reach.task.ticks);
        // Near the limit of whole numbers, another search must tell whether there is an overflow.
        if terrain.base.abs() >= EXACT_LIMIT / 2.0 {
            return false;
        }
        let scratch = self.scratch.get_or_insert_default();
        let result = field.begin_arrivals(reach.task, terrain.window);
        let search = Search::new(scratch, terrain, None, effort, result);
        let Some(search) = run(search, earning, &mut reach.seeds()) else {
            *field = Field::default();
            return false;
        };
        let is_own = |&(cell, head_start): &(Cell, u128)| {
            let cost = search.result.costs[terrain.window.position(cell)];
            ticks
                .to_cost(head_start)
                .is_ok_and(|own| terrain.base + own == cost)
        };
        let starts: Vec<_> = reach.seeds().filter(is_own).map(|seed| seed.0).collect();
        begin_routes(search, terrain.window, starts.into_iter());
        true
    }
}

/// The finished search, unless it gave up.
fn run<'a>(
    search: Option<Search<'a>>,
    earning: u64,
    seeds: &mut dyn Iterator<Item = (Cell, u128)>,
) -> Option<Search<'a>> {
    let mut search = search?;
    search.earning = earning;
    let is_done = match search.tariff.needs_two {
        true => dispatch!(Level::new(), simd => search.run::<_, true>(simd, seeds)),
        false => dispatch!(Level::new(), simd => search.run::<_, false>(simd, seeds)),
    };
    is_done.then_some(search)
}

/// Makes routes begin on `starts`. Where moves are free, a breadth-first search then keeps one
/// arrival for each cell, so that its route is the best one with the fewest moves.
fn begin_routes(search: Search, window: Window, starts: impl Iterator<Item = Cell>) {
    let (arrivals, mut queue) = (&mut search.result.arrivals, VecDeque::new());
    for start in starts.map(|cell| window.position(cell)) {
        arrivals[start] = 0;
        queue.extend(search.has_free_moves.then_some(start));
    }
    if !search.has_free_moves {
        return;
    }
    let mut all = std::mem::replace(arrivals, vec![0; window.len()]);
    let steps =
        DIRECTIONS.map(|(down, right)| down as isize * window.cols as isize + right as isize);
    while let Some(position) = queue.pop_front() {
        for (direction, step) in steps.into_iter().enumerate() {
            let next = position.wrapping_add_signed(step);
            if let Some(ways) = all
                .get_mut(next)
                .filter(|ways| **ways >> direction & 1 == 1)
            {
                (*ways, arrivals[next]) = (0, 1 << direction);
                queue.push_back(next);
            }
        }
    }
}
