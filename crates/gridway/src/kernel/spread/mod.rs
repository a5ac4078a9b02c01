//! Distance fields under plain rules.

mod ripple;

pub(crate) use self::ripple::Ripple;

use self::ripple::Pond;
use crate::Cell;
use crate::field::sheet::NEVER;
use crate::field::{Field, Sources};
use crate::kernel::weighted::buckets::Terrain;
use crate::kernel::weighted::dial::{Dial, Visitor};
use crate::kernel::weighted::sweeps::{Sweeps, Until};
use crate::parts::Effort;
use crate::parts::Window;
use crate::task::Task;
use crate::ticks::EXACT_LIMIT;

/// Marks must fit 31 bits.
const MOST_MARK: u32 = i32::MAX as u32;

/// A field's sources, and how far it can get from them.
pub(crate) struct Reach<'a> {
    pub task: &'a Task<'a>,
    pub sources: &'a Sources,
    pub terrain: Terrain<'a>,
    /// The least starting value.
    pub base: f64,
    /// The most moves within the cost limit.
    pub moves: usize,
}

impl Sweeps {
    pub fn fill(&mut self, reach: &Reach, effort: &mut Effort, field: &mut Field) -> bool {
        let (task, window) = (reach.task, reach.terrain.window);
        let applies = |_: &Cell| Self::handles(task) && reach.has_whole_totals();
        let Some(source) = reach.sources.only_cell().filter(applies) else {
            return false;
        };
        let limit = u16::try_from(reach.whole_limit()).unwrap_or(NEVER);
        field.lend_diagonals(&mut self.totals);
        let done = self.run(task.grid, source, Until::Total(limit), effort);
        if done {
            let totals = &mut self.totals;
            (totals.base, totals.limit) = (reach.base, limit.min(NEVER - 1));
            field.take_diagonals(task, window, totals);
        }
        done
    }
}

impl Ripple {
    pub fn fill(&mut self, reach: &Reach, effort: &mut Effort, field: &mut Field) -> bool {
        let (task, window) = (reach.task, reach.terrain.window);
        let applies = reach.fits_marks(window.len(), effort);
        if applies {
            let pond = Pond {
                floor: task.grid.floor(),
                window: window.spaced(),
                successors: reach.terrain.successors,
                last_mark: reach.whole_limit() + 1,
                marks: field.begin_marks(task, window, reach.base),
            };
            effort.spend(self.run(pond, reach.sources.cells()));
        }
        applies
    }
}

impl Dial {
    pub fn fill(&mut self, reach: &Reach, effort: &mut Effort, field: &mut Field) -> bool {
        let (task, window, limit) = (reach.task, reach.terrain.window, reach.whole_limit());
        if !(Self::handles(task)
            && task.costs.least >= 1.0
            && reach.fits_marks(Self::bytes(window), effort))
        {
            return false;
        }
        let marks = field.begin_marks(task, window, reach.base);
        let past = self.run(
            task.grid,
            window,
            reach.sources.cells(),
            Marker { marks, limit },
        );
        effort.spend(self.work);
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
    pub fn new(task: &'a Task<'a>, sources: &'a Sources) -> Self {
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
    pub fn has_whole_totals(&self) -> bool {
        let is_level = self.sources.groups().all(|(_, value)| value == self.base);
        is_level && self.base + f64::from(MOST_MARK) < EXACT_LIMIT
    }

    /// The largest whole total within the limit that a mark can hold.
    #[inline]
    fn whole_limit(&self) -> u32 {
        let total = self.terrain.limit / self.task.ticks.flat(1.0);
        total.min((MOST_MARK - 1).into()) as u32
    }

    /// Whether marks can hold the field, with `scratch` bytes beside them.
    #[inline]
    fn fits_marks(&self, scratch: usize, effort: &Effort) -> bool {
        let bytes = self
            .terrain
            .window
            .spaced()
            .len()
            .saturating_mul(size_of::<u32>());
        self.has_whole_totals() && effort.allow(bytes.saturating_add(scratch)).is_ok()
    }
}
