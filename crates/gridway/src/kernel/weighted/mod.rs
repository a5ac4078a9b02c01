//! Routes over cell costs, and the searches that fields share with them.
//!
//! The bucket search answers everything, and costs only what it touches. With four moves and byte
//! costs two faster searches take over once it has spent about what they need to get going: the
//! sweeps on open ground, and Dial's search elsewhere.

pub(super) mod buckets;
pub(super) mod dial;
pub(super) mod floor;
pub(super) mod successors;
pub(super) mod sweeps;

use self::buckets::{Buckets, Trip};
use self::dial::{Dial, Visitor};
use self::sweeps::{Sweeps, Until};
use crate::field::Window;
use crate::field::sheet::NEVER;
use crate::kernel::{Effort, Kernel, Outcome};
use crate::path::Path;
use crate::task::{Features, Task};
use crate::{Cell, Place, Result};

/// Between nearer cells, the sweeps' first band costs more than the bucket search.
const NEAR: usize = 24;
/// Before the sweeps, the bucket search may expand this many cells for each step to the goal. That
/// is enough where the cheapest cells lead straight there.
const FIRST_TRY: usize = 2;
/// Dial's search lays out about this many cells in the time that the bucket search expands one.
const LAID_OUT_PER_EXPANSION: usize = 256;

#[derive(Default)]
pub(crate) struct Weighted {
    buckets: Buckets,
    sweeps: Sweeps,
    dial: Dial,
}

impl Kernel for Weighted {
    fn names(&self) -> &'static [&'static str] {
        &[Buckets::NAME, Sweeps::NAME, Dial::NAME]
    }

    fn handles(&self, features: Features) -> bool {
        (Features::COSTS | Features::DIAGONALS | Features::MANY_ENDS).contains(features)
    }

    fn solve(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        mut path: Option<&mut Path>,
    ) -> Result<Outcome> {
        let trip = |stamina: usize| Trip {
            task,
            goals,
            stamina: stamina as u64,
        };
        if let Some((start, goal)) = ends_to_sweep(task, goals, effort) {
            let trip = trip(FIRST_TRY * start.manhattan(goal));
            if let Some(outcome) = self.first_try(&trip, effort, path.as_deref_mut())? {
                return Ok(outcome);
            }
            if self.sweeps.run(task.grid, start, Until::Goal(goal), effort) {
                return Ok(self.swept_route(goal, path).into());
            }
        }
        let fits = || effort.allow(Dial::bytes(Window::whole(task.grid))).is_ok();
        if Dial::handles(task) && effort.chooses(Dial::NAME, || true) && fits() {
            let trip = trip(task.grid.cell_count() / LAID_OUT_PER_EXPANSION);
            let outcome = self.first_try(&trip, effort, path.as_deref_mut())?;
            return Ok(outcome.unwrap_or_else(|| self.dial_route(task, goals, effort, path).into()));
        }
        self.buckets.route(&trip(usize::MAX), effort, path)
    }
}

impl Weighted {
    /// The bucket search's answer, if it finds one soon.
    fn first_try(
        &mut self,
        trip: &Trip,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Result<Option<Outcome>> {
        if effort.forced.is_some() || trip.stamina < NEAR as u64 {
            return Ok(None);
        }
        let outcome = self.buckets.route(trip, effort, path)?;
        Ok(Some(outcome).filter(|&outcome| outcome != Outcome::Declined))
    }

    fn swept_route(&self, goal: Cell, path: Option<&mut Path>) -> Option<f64> {
        let totals = &self.sweeps.totals;
        let total = Some(totals.total(goal)).filter(|&total| total != NEVER)?;
        if let Some(path) = path {
            path.trace_back(goal, |cell| totals.before(cell));
        }
        Some(total.into())
    }

    fn dial_route(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Option<f64> {
        let (grid, window, starts) = (task.grid, Window::whole(task.grid), task.starts.cells());
        let spaced = window.spaced();
        let found = match goals.single().map(|goal| spaced.position(goal)) {
            Some(goal) => self.dial.run(grid, window, starts, Seek(|at| at == goal)),
            None => self.dial.run(
                grid,
                window,
                starts,
                Seek(|at| goals.contains(spaced.cell(at))),
            ),
        };
        effort.note(Dial::NAME, self.dial.work);
        let (goal, total) = found?;
        if let Some(path) = path {
            self.dial.trace(spaced.cell(goal), path);
        }
        Some(total as f64)
    }
}

/// Stops Dial's search at the first goal.
struct Seek<F>(F);

impl<F: Fn(usize) -> bool> Visitor for Seek<F> {
    #[inline(always)]
    fn ignores(&self, position: usize) -> bool {
        !self.0(position)
    }

    #[inline(always)]
    fn visit(&mut self, position: usize, _: u64) -> bool {
        self.0(position)
    }
}

/// The start and the goal, if the sweeps should be tried.
fn ends_to_sweep(task: &Task, goals: &Place, effort: &Effort) -> Option<(Cell, Cell)> {
    let (start, goal) = (task.starts.single()?, goals.single()?);
    let worthwhile = || start.manhattan(goal) >= NEAR && Sweeps::suits(task.grid);
    (Sweeps::handles(task) && effort.chooses(Sweeps::NAME, worthwhile)).then_some((start, goal))
}

impl Path {
    /// Becomes the way to `end`, given the cell before each.
    #[inline]
    pub(crate) fn trace_back(&mut self, end: Cell, mut before: impl FnMut(Cell) -> Option<Cell>) {
        self.begin(end);
        while let Some(cell) = before(self.end()) {
            self.move_to(cell);
        }
        self.reverse();
    }
}
