//! Where a bucket search is heading.

use std::ops::Range;

use super::terrain::Terrain;
use super::total::Total;
use crate::parts::Window;
use crate::task::Features;
use crate::{Cell, Place};

/// Goals, and the cheapest way to the rectangle around them.
pub(super) struct Aim<'a, T> {
    goals: &'a Place,
    around: Window,
    straight: T,
    /// What a diagonal adds to a straight move. With four moves, that is a second one.
    slant: T,
}

impl<'a, T: Total> Aim<'a, T> {
    pub fn new(terrain: &Terrain, goals: &'a Place) -> Self {
        // Finding the rectangle around a mask's cells would mean reading all of it.
        let around = match (goals.single(), goals.as_mask()) {
            (Some(goal), _) => Window::around(std::iter::once(goal)),
            (None, Some(_)) => terrain.window,
            (None, None) => Window::around(goals.cells()),
        };
        let (ticks, cheapest) = (terrain.task.ticks, T::from(terrain.cheapest as u64));
        let slant = match terrain.task.has(Features::EIGHT) {
            true => ticks.diagonal - ticks.straight,
            false => ticks.straight,
        };
        Self {
            goals,
            around,
            straight: cheapest * T::from(ticks.straight),
            slant: cheapest * T::from(slant),
        }
    }

    /// Whether any estimate is above zero.
    pub fn guides(&self) -> bool {
        self.straight > T::default()
    }

    /// A bound under the ticks left, which no move lowers by more than it costs.
    #[inline(always)]
    pub fn estimate(&self, cell: Cell) -> T {
        let gap = |at: usize, span: Range<usize>| {
            at.abs_diff(at.max(span.start).min(span.end - 1)) as u64
        };
        let (rows, cols) = self.around.spans();
        let (rows, cols) = (gap(cell.row, rows), gap(cell.col, cols));
        self.straight * T::from(rows.max(cols)) + self.slant * T::from(rows.min(cols))
    }

    #[inline(always)]
    pub fn is_goal(&self, cell: Cell) -> bool {
        self.around.contains(cell) && self.goals.contains(cell)
    }
}
