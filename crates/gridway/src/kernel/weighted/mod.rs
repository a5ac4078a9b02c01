//! Routes over cell costs, and the searches that fields share with them.

pub(crate) mod buckets;
pub(crate) mod dial;
pub(crate) mod sweeps;

use self::dial::{Dial, Visitor};
use self::sweeps::{Sweeps, Until};
use crate::field::sheet::NEVER;
use crate::parts::{Effort, Outcome, Window};
use crate::path::Path;
use crate::task::Task;
use crate::{Cell, Place};

impl Sweeps {
    pub fn route(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Outcome {
        let Some([start, goal]) = task.single_ends(goals).filter(|_| Self::handles(task)) else {
            return Outcome::GaveUp;
        };
        if !self.run(task.grid, start, Until::Goal(goal), effort) {
            return Outcome::GaveUp;
        }
        let total = Some(self.totals.total(goal)).filter(|&total| total != NEVER);
        if let (Some(_), Some(path)) = (total, path) {
            path.trace_back(goal, |cell| self.totals.before(cell));
        }
        total.map(f64::from).into()
    }
}

impl Dial {
    pub fn route(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Outcome {
        let (grid, window, starts) = (task.grid, Window::whole(task.grid), task.starts.cells());
        if !Self::handles(task) || effort.allow(Self::bytes(window)).is_err() {
            return Outcome::GaveUp;
        }
        let spaced = window.spaced();
        let found = match goals.single().map(|goal| spaced.position(goal)) {
            Some(goal) => self.run(grid, window, starts, Seek(|at| at == goal)),
            None => self.run(
                grid,
                window,
                starts,
                Seek(|at| goals.contains(spaced.cell(at))),
            ),
        };
        effort.spend(self.work);
        if let (Some((goal, _)), Some(path)) = (found, path) {
            self.trace(spaced.cell(goal), path);
        }
        found.map(|(_, total)| total as f64).into()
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
