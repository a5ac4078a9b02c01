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

mod load;
mod relax;

use fearless_simd::{Level, Simd, dispatch};

use self::relax::{Relaxer, survey};
use super::reach::Reach;
use crate::field::quadrant::{Block, LANES, NEVER};
use crate::field::{Diagonals, Field};
use crate::grid::{Census, CostRange, Costs};
use crate::parts::{Effort, Outcome};
use crate::path::Path;
use crate::task::{Features, Task};
use crate::{Cell, Grid, Place};

/// How many diagonals the front advances at a time.
const ADVANCE: usize = 8;
/// On a thinner map most lanes would be empty.
const LEAST_SIDE: usize = 64;
/// The work allowed before any is earned, beside one unit for every `LANES` cells of the map.
const FIRST_ALLOWANCE: u64 = 2000;
/// The work earned by each cell that the front reaches, at unit cost and over other costs: about
/// what the search that would take over spends on a cell.
const CELL_ALLOWANCE: (u64, u64) = (1, 2);

const BLOCK_BYTES: usize = size_of::<Block>() + LANES;

/// When the sweeps may stop short of covering the map.
#[derive(Clone, Copy)]
enum Until {
    /// This cell's total is final.
    Goal(Cell),
    /// Every total up to this is final.
    Total(u16),
}

#[derive(Default)]
pub(crate) struct Sweeps {
    /// What the last run found. A field takes it away, and lends it again for the next run.
    totals: Diagonals,
    relaxers: [Relaxer; 4],
    work: u64,
}

impl Sweeps {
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

    /// Gives up unless there is one start and one goal.
    pub fn route(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Outcome {
        let Some([start, goal]) = task.single_ends(goals).filter(|_| Self::handles(task)) else {
            return Outcome::GaveUp;
        };
        if !self.run(task.grid, start, Until::Goal(goal), effort) {
            return Outcome::GaveUp;
        }
        let total = Some(self.totals.total(goal)).filter(|&total| total != NEVER);
        if let (Some(_), Some(path)) = (total, path) {
            path.trace_back(goal, |cell| self.totals.before(cell));
        }
        total.map(f64::from).into()
    }

    /// Gives up unless there is one source.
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
            (totals.base, totals.limit) = (reach.terrain.base, limit.min(NEVER - 1));
            field.take_diagonals(task, window, totals);
        }
        done
    }

    /// Finds totals from `source`. Returns false if it gave up.
    fn run(&mut self, grid: &Grid, source: Cell, until: Until, effort: &mut Effort) -> bool {
        self.work = 0;
        self.totals.reset(grid, source);
        let likely_front = match until {
            Until::Goal(goal) => 2 * source.manhattan(goal),
            Until::Total(limit) => usize::from(limit),
        };
        for (relaxer, quadrant) in self.relaxers.iter_mut().zip(&mut self.totals.quadrants) {
            relaxer.reset(quadrant);
            let blocks = quadrant.size_up_to(likely_front + ADVANCE + 1);
            let blocks = blocks.min(effort.memory_limit / BLOCK_BYTES);
            quadrant.blocks.reserve_exact(blocks);
            relaxer.costs.reserve_exact(blocks);
        }
        let done = dispatch!(Level::new(), simd => self.advance(simd, grid, until, effort));
        effort.spend(self.work);
        done
    }

    #[inline(always)]
    fn advance<S: Simd>(&mut self, simd: S, grid: &Grid, until: Until, effort: &Effort) -> bool {
        let (costs, mut front) = (grid.cost_range(), 0);
        let rate = if costs == CostRange::UNIT {
            CELL_ALLOWANCE.0
        } else {
            CELL_ALLOWANCE.1
        };
        let mut allowance = FIRST_ALLOWANCE + (grid.cell_count() / LANES) as u64;
        loop {
            front += ADVANCE;
            let blocks = self.load(simd, grid, front);
            if front == ADVANCE {
                self.relaxers[0].lower(&mut self.totals.quadrants[0], (0, 0), 0);
            }

            if effort.allow(blocks * BLOCK_BYTES).is_err() || !self.settle(simd, front, allowance) {
                return false;
            }
            let mut least = NEVER;
            for quadrant in &self.totals.quadrants {
                let (lowest, reached) = survey(simd, quadrant, front);
                least = least.min(lowest);
                allowance += u64::from(reached) * ADVANCE as u64 * rate;
            }
            if self.is_final(until, front, least, costs.least as usize) {
                return true;
            }
            if least == NEVER {
                // Nothing more can be reached, unless a total was lost by saturating.
                let highest = NEVER - costs.most as u16;
                return self
                    .relaxers
                    .iter()
                    .all(|relaxer| relaxer.ceiling <= highest);
            }
        }
    }

    /// Loads the diagonals up to the one past `front`. Returns the number of blocks loaded so far.
    #[inline(always)]
    fn load<S: Simd>(&mut self, simd: S, grid: &Grid, front: usize) -> usize {
        let mut blocks = 0;
        for (relaxer, quadrant) in self.relaxers.iter_mut().zip(&mut self.totals.quadrants) {
            let last = front.min(quadrant.last_diagonal());
            if last > 0 && quadrant.bases.len() <= last + 1 {
                relaxer.load_band(simd, quadrant, grid);
            }
            blocks += quadrant.blocks.len();
        }
        blocks
    }

    /// Whether no route that leaves the front, where `least` is the least total, can matter.
    fn is_final(&self, until: Until, front: usize, least: u16, cheapest: usize) -> bool {
        match until {
            Until::Total(limit) => limit < NEVER && least >= limit,
            Until::Goal(goal) => {
                let (total, (_, lane, along)) = (self.totals.total(goal), self.totals.locate(goal));
                let way_back = || cheapest * (front - lane - along);
                total < NEVER && usize::from(total) <= usize::from(least) + way_back()
            }
        }
    }

    /// Settles all four quadrants up to `front`. Returns false if that takes too much work.
    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S, front: usize, allowance: u64) -> bool {
        // The first diagonal whose cells on the seams have yet to be offered to each other.
        let mut unseen = front - ADVANCE + 1;
        loop {
            for (relaxer, quadrant) in self.relaxers.iter_mut().zip(&mut self.totals.quadrants) {
                self.work +=
                    relaxer.settle(simd, quadrant, front, allowance.saturating_sub(self.work));
                unseen = unseen.min(std::mem::replace(&mut relaxer.first_changed, usize::MAX));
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
        let (quadrants, mut improved) = (&mut self.totals.quadrants, false);
        for (one, other) in [(0, 2), (1, 3), (0, 1), (2, 3)] {
            if quadrants[one]
                .last_diagonal()
                .min(quadrants[other].last_diagonal())
                == 0
            {
                continue;
            }
            let is_level = other - one == 2;
            let seam = if is_level {
                quadrants[one].cols
            } else {
                quadrants[one].rows
            };
            for at in first..end.min(seam.len) {
                let cell = if is_level { (0, at) } else { (at, 0) };
                let totals = [one, other].map(|side| quadrants[side].total(cell.0, cell.1));
                let higher = if totals[0] > totals[1] { one } else { other };
                let least = totals[0].min(totals[1]);
                improved |= self.relaxers[higher].offer(&mut quadrants[higher], cell, least);
            }
        }
        improved
    }
}

const _: () = assert!(ADVANCE < LANES, "an advance loads at most one band");
