//! What one bucket search reads: the moves, their prices, and the part of the map that it may use.

use super::layout::Layout;
use super::total::Total;
use crate::grid::Costs;
use crate::parts::Window;
use crate::parts::{Successors, successors};
use crate::task::{Features, Task};
use crate::ticks::Ticks;
use crate::{Cell, Grid};

/// How many cells are looked at to find a typical cost.
const SAMPLES: usize = 15;
/// How many buckets a typical move spans, where the dearest does not fit the ring.
const TYPICAL_SPAN: u128 = 16;

pub(crate) struct Terrain<'a> {
    pub(super) task: &'a Task<'a>,
    pub(super) grid: &'a Grid,
    pub(super) costs: &'a Costs,
    pub(super) ticks: Ticks,
    pub successors: &'static Successors,
    /// Bounds on the scaled cost of a cell.
    pub(super) cheapest: u128,
    dearest: u128,
    /// The search reads no label outside this.
    pub window: Window,
    /// Cells whose total would be more stay unreached.
    pub limit: u128,
}

impl<'a> Terrain<'a> {
    /// The whole map, with no limit.
    pub fn new(task: &'a Task<'a>) -> Self {
        let (costs, least, most) = match task.has(Features::COSTS) {
            true => (task.grid.costs(), task.costs.least, task.costs.most),
            false => (&Costs::Unit, 1.0, 1.0),
        };
        Self {
            task,
            grid: task.grid,
            costs,
            ticks: task.ticks,
            successors: successors(task.rules, task.ticks, least == most && least > 0.0),
            cheapest: task.ticks.of(least),
            dearest: task.ticks.of(most),
            window: Window::whole(task.grid),
            limit: u128::MAX,
        }
    }

    /// The ticks of the cheapest move.
    pub fn cheapest_move(&self) -> u128 {
        self.cheapest.saturating_mul(self.ticks.straight.into())
    }

    fn dearest_move(&self) -> u128 {
        self.dearest.saturating_mul(self.ticks.diagonal.into())
    }

    /// Whether `T` holds every cell's price, and the dearest route that goes straight across.
    pub(super) fn fits<T: Total>(&self) -> bool {
        let across =
            (self.window.rows + self.window.cols) as u128 * u128::from(self.ticks.diagonal);
        let price = u64::try_from(self.dearest.max(self.ticks.scale));
        price.is_ok_and(|price| across.saturating_mul(price.into()) <= T::MOST.into())
    }

    pub(super) fn layout(&self) -> Layout {
        Layout::new(self.grid.floor(), self.window)
    }

    /// The log of a bucket's width: the cheapest move if the dearest then stays within `reach`
    /// buckets, so that no cell joins its own bucket, and else a fraction of a typical move.
    pub(super) fn bucket_shift(&self, reach: u32) -> u32 {
        let finest = self.cheapest_move().max(1).ilog2();
        if (self.dearest_move() + self.cheapest_move()) >> finest < reach.into() {
            return finest;
        }
        finest.max((self.typical_move() / TYPICAL_SPAN).max(1).ilog2())
    }

    /// The median move among some cells spread over the window, leaving out those that are free.
    fn typical_move(&self) -> u128 {
        let Window {
            top,
            left,
            rows,
            cols,
        } = self.window;
        let mut moves: [u128; SAMPLES] = std::array::from_fn(|at| {
            let across = at * 4 % SAMPLES;
            let cell = Cell::new(top + rows * at / SAMPLES, left + cols * across / SAMPLES);
            let is_floor = self.grid.floor().get(cell);
            let cost = self.grid.cost_at(cell) * f64::from(is_floor);
            self.ticks.flat(cost)
        });
        moves.sort_unstable();
        let free = moves.partition_point(|&ticks| ticks == 0);
        let median = moves.get(free.midpoint(SAMPLES)).copied();
        median.unwrap_or(self.dearest_move())
    }
}
