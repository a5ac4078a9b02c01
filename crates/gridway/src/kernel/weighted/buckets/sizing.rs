//! How wide the bucket search's numbers and buckets must be.

use super::layout::Layout;
use super::total::Total;
use crate::Cell;
use crate::kernel::weighted::terrain::Terrain;
use crate::parts::Window;
use crate::task::Features;

/// How many cells are looked at to find a typical cost.
const SAMPLES: usize = 15;
/// How many buckets a typical move spans, where the dearest does not fit the ring.
const TYPICAL_SPAN: u128 = 16;

impl Terrain<'_> {
    fn dearest_move(&self) -> u128 {
        self.dearest.saturating_mul(self.task.ticks.diagonal.into())
    }

    /// Whether `T` holds every cell's price, and the dearest route that goes straight across.
    pub(super) fn fits<T: Total>(&self) -> bool {
        let across =
            (self.window.rows + self.window.cols) as u128 * u128::from(self.task.ticks.diagonal);
        let cells = 1 + u128::from(self.task.has(Features::MEAN));
        let price = u64::try_from(
            self.dearest
                .max(self.task.ticks.scale)
                .saturating_mul(cells),
        );
        price.is_ok_and(|price| across.saturating_mul(price.into()) <= T::MOST.into())
    }

    pub(super) fn layout(&self) -> Layout {
        Layout::new(self.task.grid.floor(), self.window)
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
    pub(in crate::kernel::weighted) fn typical_move(&self) -> u128 {
        let Window {
            top,
            left,
            rows,
            cols,
        } = self.window;
        let mut moves: [u128; SAMPLES] = std::array::from_fn(|at| {
            let across = at * 4 % SAMPLES;
            let cell = Cell::new(top + rows * at / SAMPLES, left + cols * across / SAMPLES);
            let is_floor = self.task.grid.floor().get(cell);
            let cost = self.task.grid.cost_at(cell) * f64::from(is_floor);
            self.task.ticks.flat(cost)
        });
        moves.sort_unstable();
        let free = moves.partition_point(|&ticks| ticks == 0);
        let median = moves.get(free.midpoint(SAMPLES)).copied();
        median.unwrap_or(self.dearest_move())
    }
}
