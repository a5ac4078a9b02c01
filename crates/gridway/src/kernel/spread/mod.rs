//! Distance fields under plain rules: chooses the search that fills one.
//!
//! With four moves, byte costs and sources of one value, that is the sweeps (one source, open
//! ground), the ripple (unit costs) or Dial's search. The bucket search fills all others.

mod ripple;

use self::ripple::{Pond, Ripple};
use crate::field::sheet::NEVER;
use crate::field::{Field, Sources, Window};
use crate::kernel::Effort;
use crate::kernel::weighted::buckets::{Buckets, Terrain};
use crate::kernel::weighted::dial::{Dial, Visitor};
use crate::kernel::weighted::sweeps::{Sweeps, Until};
use crate::task::{Features, Task};
use crate::ticks::EXACT_LIMIT;
use crate::{Cell, Objective, Result};

/// In a smaller window the sweeps' lanes are mostly empty.
const LEAST_SWEPT_CELLS: usize = 96 * 96;
/// Marks are cleared over the whole window, so that may be at most this many times the squares that
/// the cost limit leaves around the sources.
const MOST_SLACK: usize = 4;
/// Marks must fit 31 bits.
const MOST_MARK: u32 = i32::MAX as u32;

#[derive(Default)]
pub(crate) struct Spread {
    sweeps: Sweeps,
    ripple: Ripple,
    dial: Dial,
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
    pub const NAMES: &[&str] = &[Sweeps::NAME, Ripple::NAME, Dial::NAME, Buckets::NAME];

    /// Writes the field over `field`, or returns false if another search must.
    pub fn fill(
        &mut self,
        task: &Task,
        sources: &Sources,
        effort: &mut Effort,
        field: &mut Field,
    ) -> Result<bool> {
        let is_plain = (Features::COSTS | Features::DIAGONALS).contains(task.features);
        if !is_plain || task.first != Objective::Cost {
            return Ok(false);
        }
        let reach = Reach::new(task, sources);
        if sources.max_cost < reach.base {
            field.begin_marks(task, Window::default(), reach.base);
            effort.note(Ripple::NAME, 0);
            return Ok(true);
        }
        let is_filled = reach.has_whole_totals()
            && (self.sweep(&reach, effort, field)
                || self.ripple(&reach, effort, field)
                || self.dial(&reach, effort, field));
        Ok(is_filled || self.buckets.fill(&reach.terrain, sources, effort, field)?)
    }

    fn sweep(&mut self, reach: &Reach, effort: &mut Effort, field: &mut Field) -> bool {
        let (task, window) = (reach.task, reach.terrain.window);
        let worthwhile = || window.len() >= LEAST_SWEPT_CELLS && Sweeps::suits(task.grid);
        let applies = |_: &Cell| Sweeps::handles(task) && effort.chooses(Sweeps::NAME, worthwhile);
        let Some(source) = reach.sources.only_cell().filter(applies) else {
            return false;
        };
        let limit = u16::try_from(reach.whole_limit()).unwrap_or(NEVER);
        field.lend_diagonals(&mut self.sweeps.totals);
        let done = self
            .sweeps
            .run(task.grid, source, Until::Total(limit), effort);
        if done {
            let totals = &mut self.sweeps.totals;
            (totals.base, totals.limit) = (reach.base, limit.min(NEVER - 1));
            field.take_diagonals(task, window, totals);
        }
        done
    }

    fn ripple(&mut self, reach: &Reach, effort: &mut Effort, field: &mut Field) -> bool {
        let (task, window) = (reach.task, reach.terrain.window);
        let applies =
            task.features.is_empty() && reach.suits_marks(Ripple::NAME, window.len(), effort);
        if applies {
            let pond = Pond {
                floor: task.grid.floor(),
                window: window.spaced(),
                successors: reach.terrain.successors,
                last_mark: reach.whole_limit() + 1,
                marks: field.begin_marks(task, window, reach.base),
            };
            effort.note(Ripple::NAME, self.ripple.run(pond, reach.sources.cells()));
        }
        applies
    }

    fn dial(&mut self, reach: &Reach, effort: &mut Effort, field: &mut Field) -> bool {
        let (task, window, limit) = (reach.task, reach.terrain.window, reach.whole_limit());
        let applies = Dial::handles(task)
            && task.costs.least >= 1.0
            && reach.suits_marks(Dial::NAME, Dial::bytes(window), effort);
        if !applies {
            return false;
        }
        let marks = field.begin_marks(task, window, reach.base);
        let past = self.dial.run(
            task.grid,
            window,
            reach.sources.cells(),
            Marker { marks, limit },
        );
        effort.note(Dial::NAME, self.dial.work);
        past.is_none() || limit < MOST_MARK - 1
    }
}

/// Has Dial's search mark every cell up to a total.
struct Marker<'a> {
    marks: &'a mut [u32],
    limit: u32,
}

impl Visitor for Marker<'_> {
    #[inline(always)]
    fn ignores(&self, _: usize) -> bool {
        false
    }

    #[inline(always)]
    fn visit(&mut self, position: usize, total: u64) -> bool {
        let is_past = total > self.limit.into();
        if !is_past {
            self.marks[position] = total as u32 + 1;
        }
        is_past
    }
}

impl<'a> Reach<'a> {
    #[inline]
    fn new(task: &'a Task<'a>, sources: &'a Sources) -> Self {
        let (mut terrain, base) = (Terrain::new(task), sources.least_value());
        terrain.limit = task.ticks.at_most((sources.max_cost - base).max(0.0));
        let moves = terrain.limit.checked_div(terrain.cheapest_move());
        let moves = moves
            .and_then(|moves| usize::try_from(moves).ok())
            .unwrap_or(usize::MAX);
        if moves < task.grid.rows().max(task.grid.cols()) {
            // One cell more, because a search looks at a neighbour before it knows the total.
            terrain.window = Window::around(sources.cells()).widened(moves + 1, task.grid);
        }
        Self {
            task,
            sources,
            terrain,
            base,
            moves,
        }
    }

    /// Whether all sources have one value, so far from overflow that any mark can be added to it.
    #[inline]
    fn has_whole_totals(&self) -> bool {
        let is_level = self.sources.groups().all(|(_, value)| value == self.base);
        is_level && self.base + f64::from(MOST_MARK) < EXACT_LIMIT
    }

    /// The largest whole total within the limit that a mark can hold.
    #[inline]
    fn whole_limit(&self) -> u32 {
        let total = self.terrain.limit / self.task.ticks.flat(1.0);
        total.min((MOST_MARK - 1).into()) as u32
    }

    /// Whether to try the kernel `name`, which writes marks and needs `scratch` bytes beside them.
    #[inline]
    fn suits_marks(&self, name: &str, scratch: usize, effort: &Effort) -> bool {
        let cells = self.terrain.window.spaced().len();
        let is_dense = || {
            let side = self.moves.saturating_mul(2).saturating_add(3);
            let each = side.saturating_mul(side).saturating_mul(MOST_SLACK);
            each >= cells || self.sources.cells().nth(cells / each).is_some()
        };
        let bytes = cells
            .saturating_mul(size_of::<u32>())
            .saturating_add(scratch);
        effort.allow(bytes).is_ok() && effort.chooses(name, is_dense)
    }
}
