//! Distance fields under plain rules: chooses among the sweeps, the ripple and the bucket search.

mod ripple;

use self::ripple::{Pond, Ripple};
use crate::field::{Field, Sources, Window};
use crate::kernel::Effort;
use crate::kernel::weighted::buckets::{Buckets, Terrain};
use crate::kernel::weighted::sweeps::{Sweeps, Until};
use crate::task::{Features, Task};
use crate::ticks::EXACT_LIMIT;
use crate::{Cell, Result};

/// In a smaller window the sweeps' lanes are mostly empty.
const LEAST_SWEPT_CELLS: usize = 96 * 96;
/// The ripple clears its whole window, so that may be at most this many times its sources' reach.
const MOST_SLACK: usize = 4;

#[derive(Default)]
pub(crate) struct Spread {
    sweeps: Sweeps,
    ripple: Ripple,
    buckets: Buckets,
}

/// A field's sources, and how far it can get from them.
struct Reach<'a> {
    task: &'a Task<'a>,
    sources: &'a Sources,
    terrain: Terrain<'a>,
    /// The least starting value.
    base: f64,
    /// The most moves within the cost limit.
    moves: usize,
}

impl Spread {
    /// The names that it reports, and that tests can force.
    pub const NAMES: &[&str] = &[Sweeps::NAME, Ripple::NAME, Buckets::NAME];

    /// Writes the field over `field`, or returns false if another search must.
    pub fn fill(
        &mut self,
        task: &Task,
        sources: &Sources,
        effort: &mut Effort,
        field: &mut Field,
    ) -> Result<bool> {
        if !(Features::COSTS | Features::DIAGONALS).contains(task.features)
            || task.first != crate::Objective::Cost
        {
            return Ok(false);
        }
        let reach = Reach::new(task, sources);
        if sources.max_cost < reach.base {
            field.begin_marks(task, Window::default(), reach.base);
            effort.note(Ripple::NAME, 0);
            return Ok(true);
        }
        Ok(self.sweep(&reach, effort, field)
            || self.ripple(&reach, effort, field)
            || self.buckets.fill(&reach.terrain, sources, effort, field)?)
    }

    fn sweep(&mut self, reach: &Reach, effort: &mut Effort, field: &mut Field) -> bool {
        let (task, window) = (reach.task, reach.terrain.window);
        let worthwhile = || window.len() >= LEAST_SWEPT_CELLS && Sweeps::suits(task.grid);
        let source = reach.only_source().filter(|_| {
            Sweeps::handles(task)
                && reach.suits_marks(effort)
                && effort.chooses(Sweeps::NAME, worthwhile)
        });
        let limit = u16::try_from(reach.whole_limit()).unwrap_or(u16::MAX);
        let done =
            source.is_some_and(|at| self.sweeps.run(task.grid, at, Until::Total(limit), effort));
        if done {
            let marks = field.begin_marks(task, window, reach.base);
            self.sweeps.unload(window, limit, marks);
        }
        done
    }

    fn ripple(&mut self, reach: &Reach, effort: &mut Effort, field: &mut Field) -> bool {
        let (task, window) = (reach.task, reach.terrain.window);
        let is_dense = || {
            let side = reach.moves.saturating_mul(2).saturating_add(3);
            let each = side.saturating_mul(side).saturating_mul(MOST_SLACK);
            each >= window.len() || reach.cells().nth(window.len() / each).is_some()
        };
        let applies = task.features.is_empty()
            && reach.sources.groups().all(|(_, value)| value == reach.base)
            && reach.suits_marks(effort)
            && effort.chooses(Ripple::NAME, is_dense);
        if applies {
            let pond = Pond {
                floor: task.grid.floor(),
                window,
                successors: reach.terrain.successors,
                last_mark: u32::try_from(reach.moves.saturating_add(1)).unwrap_or(u32::MAX),
                marks: field.begin_marks(task, window, reach.base),
            };
            effort.note(Ripple::NAME, self.ripple.run(pond, reach.cells()));
        }
        applies
    }
}

impl<'a> Reach<'a> {
    #[inline]
    fn new(task: &'a Task<'a>, sources: &'a Sources) -> Self {
        let mut reach = Self {
            task,
            sources,
            terrain: Terrain::new(task),
            base: sources.least_value(),
            moves: usize::MAX,
        };
        reach.terrain.limit = task.ticks.at_most((sources.max_cost - reach.base).max(0.0));
        if let Some(moves) = reach
            .terrain
            .limit
            .checked_div(reach.terrain.cheapest_move())
            && moves < task.grid.cell_count() as u128
        {
            reach.moves = moves as usize;
            // One cell more, because a search looks at a neighbour before it knows the total.
            let window = Window::around(reach.cells());
            reach.terrain.window = window.widened(reach.moves + 1, task.grid);
        }
        reach
    }

    #[inline]
    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.sources.groups().flat_map(|(place, _)| place.cells())
    }

    fn only_source(&self) -> Option<Cell> {
        let is_alone = self.sources.groups().nth(1).is_none();
        self.sources.first_place().single().filter(|_| is_alone)
    }

    /// The largest whole total within the limit.
    fn whole_limit(&self) -> u128 {
        self.terrain.limit / self.task.ticks.flat(1.0)
    }

    /// Whether marks, and a byte more a cell, fit the memory, and no mark's cost can overflow.
    fn suits_marks(&self, effort: &Effort) -> bool {
        let bytes = self
            .terrain
            .window
            .len()
            .saturating_mul(size_of::<u32>() + 1);
        self.base + f64::from(u32::MAX) < EXACT_LIMIT && effort.allow(bytes).is_ok()
    }
}
