//! Vector sweeps: four moves from one source, over whole costs from 1 to 255.
//!
//! **Idea.** No two cells of a diagonal are neighbours, so 32 of them relax at once:
//! `total = min(total, cost + least neighbour)`. The map is cut into four quadrants at the source,
//! each stored along the diagonals that face it, so that one outward sweep follows every route
//! that never turns back. The front advances a few diagonals at a time, and sweeps then go back
//! and forth over the blocks whose neighbours changed, until none did.
//!
//! **Invariant.** After each advance, a total is the least over routes that stay within the front.
//!
//! **Worst case.** A winding map changes one cell a sweep, and totals may outgrow 16 bits. Either
//! way the sweeps give up, having spent about what a queue would need for the area covered.

mod quadrant;
mod skew;

use fearless_simd::{Level, Simd, dispatch};

use self::quadrant::{Block, Frame, LANES, NEVER, Quadrant};
use crate::field::Window;
use crate::grid::{Census, CostRange, Costs};
use crate::kernel::Effort;
use crate::task::{Features, Task};
use crate::{Cell, Grid};

/// How many diagonals the front advances at a time.
const ADVANCE: usize = 8;
/// On a thinner map most lanes would be empty.
const LEAST_SIDE: usize = 24;
/// The work allowed before any is earned by covering ground.
const FIRST_ALLOWANCE: u64 = 4000;
/// The work earned by each block loaded: about what a queue would spend on its cells.
const BLOCK_ALLOWANCE: u64 = 60;

/// When the sweeps may stop short of covering the map.
#[derive(Clone, Copy)]
pub(crate) enum Until {
    /// This cell's total is final.
    Goal(Cell),
    /// Every total up to this is final.
    Total(u16),
}

#[derive(Default)]
pub(crate) struct Sweeps {
    /// Indexed by 2 if above the source, plus 1 if left of it.
    quadrants: [Quadrant; 4],
    source: Cell,
    work: u64,
}

impl Sweeps {
    pub const NAME: &str = "sweeps";

    /// Whether the sweeps are exact for a task under plain rules, given a single source.
    pub fn handles(task: &Task) -> bool {
        let grid = task.grid;
        let costs_fit = task.costs.least >= 1.0 && !matches!(grid.costs(), Costs::Reals(_));
        let costs_count = task.has(Features::COSTS) || task.costs == CostRange::UNIT;
        let is_short = grid.rows() + grid.cols() < usize::from(NEVER);
        costs_fit && costs_count && is_short && !task.has(Features::EIGHT)
    }

    /// Whether they are likely to pay: the grid has room, and most of its floor is not corridor.
    pub fn suits(grid: &Grid) -> bool {
        let is_open = |census: Census| census.junctions > census.floor / 2;
        grid.rows().min(grid.cols()) >= LEAST_SIDE && is_open(grid.census())
    }

    /// Finds totals from `source`. Returns false if it gave up.
    pub fn run(&mut self, grid: &Grid, source: Cell, until: Until, effort: &mut Effort) -> bool {
        (self.source, self.work) = (source, 0);
        for (index, quadrant) in self.quadrants.iter_mut().enumerate() {
            let (upward, leftward) = (index & 2 != 0, index & 1 != 0);
            let side = |back: bool, at: usize, size: usize| if back { at } else { size - at };
            quadrant.reset(Frame {
                corner: source.shifted(-i32::from(upward), -i32::from(leftward)),
                upward,
                leftward,
                height: side(upward, source.row, grid.rows()),
                width: side(leftward, source.col, grid.cols()),
            });
        }
        let done = dispatch!(Level::new(), simd => self.advance(simd, grid, until, effort));
        effort.note(Self::NAME, self.work);
        done
    }

    /// The least total found for a cell of the map.
    #[inline]
    pub fn total(&self, cell: Cell) -> Option<u16> {
        let (quadrant, lane, along) = self.locate(cell);
        Some(self.quadrants[quadrant].total(lane, along)).filter(|&total| total != NEVER)
    }

    /// Writes a mark for every cell of `window`, which holds the source: one more than its total,
    /// or 0 past `limit`.
    pub fn unload(&self, window: Window, limit: u16, marks: &mut [u32]) {
        for quadrant in &self.quadrants {
            dispatch!(Level::new(), simd => quadrant.unload(simd, window, limit, marks));
        }
    }

    #[inline]
    fn locate(&self, cell: Cell) -> (usize, usize, usize) {
        let (upward, leftward) = (cell.row < self.source.row, cell.col < self.source.col);
        (
            usize::from(upward) * 2 + usize::from(leftward),
            cell.row.abs_diff(self.source.row) - usize::from(upward),
            cell.col.abs_diff(self.source.col) - usize::from(leftward),
        )
    }

    #[inline(always)]
    fn advance<S: Simd>(&mut self, simd: S, grid: &Grid, until: Until, effort: &Effort) -> bool {
        let costs = grid.cost_range();
        let mut front = 0;
        loop {
            front += ADVANCE;
            let mut blocks = 0;
            for quadrant in &mut self.quadrants {
                let last = front.min(quadrant.frame.last_diagonal());
                if last > 0 && quadrant.bases.len() <= last + 1 {
                    quadrant.load_band(simd, grid);
                }
                blocks += quadrant.blocks.len();
            }
            if front == ADVANCE {
                self.quadrants[0].lower(0, 0, 0);
            }
            let allowance = FIRST_ALLOWANCE + blocks as u64 * BLOCK_ALLOWANCE;
            if effort.allow(blocks * size_of::<Block>()).is_err()
                || !self.settle(simd, front, allowance)
            {
                return false;
            }
            let (mut least, mut ceiling) = (NEVER, 0);
            for quadrant in &self.quadrants {
                least = least.min(quadrant.least_on(simd, front));
                ceiling = ceiling.max(quadrant.ceiling);
            }
            if self.is_final(until, front, least, costs.least as usize) {
                return true;
            }
            if least == NEVER {
                return ceiling <= NEVER - costs.most as u16;
            }
        }
    }

    /// Whether no route that leaves the front, where `least` is the least total, can matter.
    fn is_final(&self, until: Until, front: usize, least: u16, cheapest: usize) -> bool {
        match until {
            Until::Total(limit) => limit < NEVER && least >= limit,
            Until::Goal(goal) => self.total(goal).is_some_and(|total| {
                let (_, lane, along) = self.locate(goal);
                usize::from(total) <= usize::from(least) + cheapest * (front - lane - along)
            }),
        }
    }

    /// Settles all four quadrants up to `front`. Returns false if that takes too much work.
    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S, front: usize, allowance: u64) -> bool {
        let mut unseen = front - ADVANCE + 1;
        loop {
            for quadrant in &mut self.quadrants {
                self.work += quadrant.settle(simd, front, allowance.saturating_sub(self.work));
                unseen = unseen.min(std::mem::replace(&mut quadrant.first_changed, usize::MAX));
            }
            if self.work > allowance {
                return false;
            }
            if !self.cross_seams(unseen - 1, front) {
                return true;
            }
            unseen = front + 1;
        }
    }

    /// Relaxes the moves between quadrants, for the cells from `first` to `end` along each seam.
    fn cross_seams(&mut self, first: usize, end: usize) -> bool {
        let mut improved = false;
        for (pair, is_level) in [
            ([0, 2], true),
            ([1, 3], true),
            ([0, 1], false),
            ([2, 3], false),
        ] {
            let Ok([one, other]) = self.quadrants.get_disjoint_mut(pair) else {
                unreachable!("a seam lies between two quadrants");
            };
            if one.frame.last_diagonal().min(other.frame.last_diagonal()) == 0 {
                continue;
            }
            let length = if is_level {
                one.frame.width
            } else {
                one.frame.height
            };
            for at in first..end.min(length) {
                let (lane, along) = if is_level { (0, at) } else { (at, 0) };
                improved |= one.offer(lane, along, other.total(lane, along));
                improved |= other.offer(lane, along, one.total(lane, along));
            }
        }
        improved
    }
}

const _: () = assert!(ADVANCE < LANES, "an advance loads at most one band");
