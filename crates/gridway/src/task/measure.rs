//! The cost of a finished path: the one sum that every kernel's total must equal.

use super::{Features, Task};
use crate::grid::CostRange;
use crate::path::{Path, Run};
use crate::ticks::Ticks;
use crate::{Cell, Objective, Result, Route};

impl Task<'_> {
    /// Fills in the totals of a route whose shape has been written. `least` is the value of the
    /// first objective, if a search has found it.
    #[inline]
    pub fn finish(&self, route: &mut Route, least: Option<f64>) -> Result<()> {
        let is_cost = self.first == Objective::Cost && !self.sums_rounded_legs();
        route.cost = match least.filter(|_| is_cost) {
            Some(cost) => cost,
            None => self.cost_of(&route.shape)?,
        };
        debug_assert_eq!(Ok(route.cost), self.cost_of(&route.shape));
        route.heading = self.rules.heading;
        route.found = true;
        Ok(())
    }

    fn cost_of(&self, path: &Path) -> Result<f64> {
        let ticks = self.cost_ticks(true);
        let mut total = if self.costs == CostRange::UNIT {
            ticks.of(1.0) * self.length(path, ticks)
        } else {
            self.cell_ticks(path, ticks)
        };
        if self.rules.turn_cost > 0.0 {
            let turns = path.turns(self.rules.heading) as u128;
            total = total.saturating_add(ticks.flat(self.rules.turn_cost).saturating_mul(turns));
        }
        ticks.to_cost(total)
    }

    #[inline]
    fn length(&self, path: &Path, ticks: Ticks) -> u128 {
        let (mut straight, mut diagonal) = (0, 0);
        for &run in path.runs() {
            let cells = u64::from(run.count) * u64::from(cells_entered(run));
            let slanted = u64::from(run.is_diagonal());
            diagonal += cells * slanted;
            straight += cells * (1 - slanted);
        }
        u128::from(straight) * u128::from(ticks.straight)
            + u128::from(diagonal) * u128::from(ticks.diagonal)
    }

    fn cell_ticks(&self, path: &Path, ticks: Ticks) -> u128 {
        let locks = if self.has(Features::KEYS) {
            &self.rules.locks[..]
        } else {
            &[]
        };
        let mut opened = vec![false; locks.len()];
        let (mut cell, mut total) = (path.start(), 0u128);
        for &run in path.runs() {
            let (down, right) = run.direction();
            let mut sum = 0u128;
            for _ in 0..run.count {
                for (open, lock) in opened.iter_mut().zip(locks) {
                    *open |= lock.keys.contains(cell);
                }
                for _ in 0..cells_entered(run) {
                    cell = cell.shifted(down, right);
                    let is_open_door = |cell: Cell| {
                        let mut locks = locks.iter().zip(&opened);
                        locks.any(|(lock, &open)| open && lock.doors.contains(cell))
                    };
                    let passed = self.grid.is_wall(cell) && !is_open_door(cell);
                    let cost = if passed { 1.0 } else { self.grid.cost_at(cell) };
                    sum = sum.saturating_add(ticks.of(cost));
                }
            }
            let length = if run.is_diagonal() {
                ticks.diagonal
            } else {
                ticks.straight
            };
            total = total.saturating_add(sum.saturating_mul(length.into()));
        }
        total
    }
}

/// How many cells one move of the run pays for: more than one only in a slide.
#[inline]
fn cells_entered(run: Run) -> u32 {
    if run.down == 0 || run.right == 0 {
        (run.down + run.right).unsigned_abs()
    } else {
        1
    }
}
