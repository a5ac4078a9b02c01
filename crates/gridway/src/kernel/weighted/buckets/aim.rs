//! Where a bucket search is heading.

use super::queue::Spot;
use super::terrain::Terrain;
use super::total::Total;
use crate::Place;
use crate::field::Window;

pub(super) trait Aim<T> {
    /// A bound under the ticks left, which no move lowers by more than it costs.
    fn estimate(&self, spot: Spot) -> T;
    fn is_goal(&self, spot: Spot) -> bool;
}

/// A field has no goal.
pub(super) struct Everywhere;

impl<T: Total> Aim<T> for Everywhere {
    #[inline]
    fn estimate(&self, _: Spot) -> T {
        T::default()
    }

    #[inline]
    fn is_goal(&self, _: Spot) -> bool {
        false
    }
}

/// Estimates by the cheapest way to the rectangle around the goals.
pub(super) struct Goals<'a, T> {
    goals: &'a Place,
    first: Spot,
    last: Spot,
    straight: T,
    /// What a diagonal adds to a straight move. With four moves, that is a second one.
    slant: T,
}

impl<'a, T: Total> Goals<'a, T> {
    pub fn new(terrain: &Terrain, goals: &'a Place, has_diagonals: bool) -> Self {
        let around = match (goals.single(), goals.as_mask()) {
            (None, Some(_)) => terrain.window,
            _ => Window::around(goals.cells()),
        };
        let (ticks, cheapest) = (terrain.ticks, T::from(terrain.cheapest as u64));
        let slant = if has_diagonals {
            ticks.diagonal - ticks.straight
        } else {
            ticks.straight
        };
        Self {
            goals,
            first: around.cell(0).into(),
            last: around.cell(around.len() - 1).into(),
            straight: cheapest * T::from(ticks.straight),
            slant: cheapest * T::from(slant),
        }
    }

    /// The rows and the columns between a cell and the rectangle.
    #[inline]
    fn gaps(&self, spot: Spot) -> (u32, u32) {
        let gap =
            |at: u32, first: u32, last: u32| first.saturating_sub(at) + at.saturating_sub(last);
        (
            gap(spot.row, self.first.row, self.last.row),
            gap(spot.col, self.first.col, self.last.col),
        )
    }
}

impl<T: Total> Aim<T> for Goals<'_, T> {
    #[inline]
    fn estimate(&self, spot: Spot) -> T {
        let (rows, cols) = self.gaps(spot);
        self.straight * T::from(rows.max(cols).into()) + self.slant * T::from(rows.min(cols).into())
    }

    #[inline]
    fn is_goal(&self, spot: Spot) -> bool {
        self.gaps(spot) == (0, 0) && self.goals.contains(spot.into())
    }
}
