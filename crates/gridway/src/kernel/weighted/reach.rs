//! A field's sources, and how far it can get from them.

use super::terrain::Terrain;
use crate::Cell;
use crate::field::Sources;
use crate::parts::{Effort, Window};
use crate::task::Task;
use crate::ticks::EXACT_LIMIT;

/// Marks must fit 31 bits.
pub(super) const MOST_MARK: u32 = i32::MAX as u32;

pub(crate) struct Reach<'a> {
    pub task: &'a Task<'a>,
    pub sources: &'a Sources,
    pub terrain: Terrain<'a>,
    /// The most moves within the cost limit.
    pub moves: usize,
}

impl<'a> Reach<'a> {
    #[inline]
    pub fn new(task: &'a Task<'a>, sources: &'a Sources) -> Self {
        let mut terrain = Terrain::new(task);
        terrain.base = sources.least_value();
        terrain.limit = task.ticks.at_most(sources.room());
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
            moves,
        }
    }

    /// How many moves of a typical price are within the cost limit.
    pub fn typical_moves(&self) -> usize {
        let moves = self.terrain.limit / self.terrain.typical_move().max(1);
        usize::try_from(moves).unwrap_or(usize::MAX)
    }

    /// Each source within the cost limit, with the ticks that it begins with.
    pub(super) fn seeds(&self) -> impl Iterator<Item = (Cell, u128)> {
        let seeds = self.sources.seeds(self.task.ticks);
        seeds.filter(|&(_, head_start)| head_start <= self.terrain.limit)
    }

    /// Whether all sources have one value, so far from overflow that any mark can be added to it.
    #[inline]
    pub(super) fn has_whole_totals(&self) -> bool {
        let base = self.terrain.base;
        let is_level = self.sources.groups().all(|(_, value)| value == base);
        is_level && base + f64::from(MOST_MARK) < EXACT_LIMIT
    }

    /// The largest whole total within the limit that a mark can hold.
    #[inline]
    pub(super) fn whole_limit(&self) -> u32 {
        let total = self.terrain.limit / self.task.ticks.flat(1.0);
        total.min((MOST_MARK - 1).into()) as u32
    }

    /// Whether marks can hold the field, with `scratch` bytes beside them.
    #[inline]
    pub(super) fn fits_marks(&self, scratch: usize, effort: &Effort) -> bool {
        let marks = self.terrain.window.spaced().len();
        let bytes = marks.saturating_mul(size_of::<u32>());
        self.has_whole_totals() && effort.allow(bytes.saturating_add(scratch)).is_ok()
    }
}
