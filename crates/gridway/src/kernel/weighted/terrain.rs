//! What a search over costs reads: the costs, and the part of the map that it may use.

use crate::grid::Costs;
use crate::parts::{Successors, Window, successors};
use crate::task::{Features, Task};

pub(crate) struct Terrain<'a> {
    pub(super) task: &'a Task<'a>,
    pub(super) costs: &'a Costs,
    /// Bounds on the scaled cost of a cell.
    pub(super) cheapest: u128,
    pub(super) dearest: u128,
    /// The search reads no label outside this.
    pub window: Window,
    /// The cost that no ticks stand for: the least starting value.
    pub base: f64,
    /// Cells whose total would be more stay unreached.
    pub(super) limit: u128,
}

impl<'a> Terrain<'a> {
    /// The whole map, with no limit.
    #[inline]
    pub fn new(task: &'a Task<'a>) -> Self {
        let (costs, least, most) = match task.has(Features::COSTS) {
            true => (task.grid.costs(), task.costs.least, task.costs.most),
            false => (&Costs::Unit, 1.0, 1.0),
        };
        Self {
            task,
            costs,
            cheapest: task.ticks.of(least),
            dearest: task.ticks.of(most),
            window: Window::whole(task.grid),
            base: 0.0,
            limit: u128::MAX,
        }
    }

    /// The ticks of the cheapest move.
    #[inline]
    pub(super) fn cheapest_move(&self) -> u128 {
        self.cheapest
            .saturating_mul(self.task.ticks.straight.into())
    }

    #[inline]
    pub(super) fn successors(&self) -> &'static Successors {
        let is_uniform = self.cheapest == self.dearest && self.cheapest > 0;
        successors(self.task.rules, self.task.ticks, is_uniform)
    }
}
