//! Hadlock's search on tiles: from both ends, or from many sources to each of a few targets.

mod front;
mod passes;

use std::mem::take;

use self::front::Front;
pub(crate) use self::passes::Passes;
use super::{conclude, fewer_cells};
use crate::parts::{Effort, Outcome};
use crate::path::Path;
use crate::task::Task;
use crate::{Cell, Mask, Place, Result};

/// The fronts from the two ends take turns of this many visits.
const TURN: usize = 64;
/// The front that is behind gets one visit for this many of the other's.
const TRAILING_SHARE: usize = 16;

#[derive(Default)]
pub(crate) struct Hadlock {
    fronts: [Front; 2],
    /// The visits of each front between single ends, so that a second attempt goes on from the first.
    visits: [usize; 2],
}

/// What a visit to a tile that reaches `cells` adds to the work budget, if the next kernel would
/// reach `cost` cells in the same time.
///
/// The gain is capped, or open ground would pay for a long and slow crawl through a maze.
#[inline(always)]
fn visit_gain(cells: u64, cost: i64) -> i64 {
    (i64::from(cells.count_ones()) - cost).min(4 * cost)
}

impl Hadlock {
    /// Must come before the first attempt at each query.
    #[inline]
    pub fn forget(&mut self) {
        self.visits = [0; 2];
    }

    /// The next kernel reaches `visit_cost` cells in the time of one visit to a tile.
    pub fn route(
        &mut self,
        task: &Task,
        goals: &Place,
        visit_cost: i64,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Result<Outcome> {
        let floor = task.grid.floor();
        effort.allow(2 * Front::bytes(floor))?;
        Ok(match task.single_ends(goals) {
            Some(ends) => self.both_ways(floor, ends, visit_cost, effort, path),
            None => self.search_each(floor, [task.starts, goals], visit_cost, effort, path),
        })
    }

    /// Either front alone finds the answer, and one may be far cheaper: from a goal that is
    /// walled in, say. Both need the same number of levels, so the one ahead gets most turns.
    fn both_ways(
        &mut self,
        floor: &Mask,
        ends: [Cell; 2],
        visit_cost: i64,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Outcome {
        let (mut visits, mut budget) = (self.visits, effort.budget as i64);
        let mut side = usize::from(visits[1] > visits[0]);
        let outcome = loop {
            let front = &mut self.fronts[side];
            if visits[side] == 0 {
                front.begin(
                    floor,
                    [ends[side]].into_iter(),
                    ends[1 - side],
                    path.is_some(),
                );
            }
            let turn = TURN + visits[side] / TRAILING_SHARE;
            let outcome = front.advance(floor, turn, usize::MAX, visit_cost);
            visits[side] = front.visited;
            budget += take(&mut front.gain);
            if outcome != Outcome::GaveUp || budget < 0 {
                break outcome;
            }
            let ahead =
                usize::from(visits[1] > 0 && self.fronts[1].length() > self.fronts[0].length());
            let trailing_is_due = visits[1 - ahead] * TRAILING_SHARE < visits[ahead];
            side = ahead ^ usize::from(trailing_is_due);
        };
        effort.spend((visits[0] + visits[1] - self.visits[0] - self.visits[1]) as u64);
        self.visits = visits;
        conclude(outcome, path, |path| {
            self.fronts[side].trace(floor, path);
            if side == 0 {
                path.reverse();
            }
        })
    }

    /// Searches to each cell of the smaller end from the other, one chessboard colour at a time.
    fn search_each(
        &mut self,
        floor: &Mask,
        ends: [&Place; 2],
        visit_cost: i64,
        effort: &mut Effort,
        mut path: Option<&mut Path>,
    ) -> Outcome {
        let (front, targets) = (&mut self.fronts[0], fewer_cells(ends));
        let (mut best, mut budget) = (None, effort.budget as i64);
        for (target, colour) in ends[targets]
            .cells()
            .flat_map(|cell| [(cell, 0), (cell, 1)])
        {
            let sources = ends[1 - targets].cells();
            let sources = sources.filter(|cell| (cell.row + cell.col) % 2 == colour);
            front.begin(floor, sources, target, path.is_some());
            let mut outcome = Outcome::GaveUp;
            while outcome == Outcome::GaveUp && budget >= 0 {
                outcome = front.advance(floor, TURN, best.unwrap_or(usize::MAX), visit_cost);
                budget += take(&mut front.gain);
            }
            effort.spend(front.visited as u64);
            conclude(outcome, path.as_deref_mut(), |path| {
                front.trace(floor, path);
                if targets == 1 {
                    path.reverse();
                }
            });
            match outcome {
                Outcome::Found(length) => best = Some(length),
                Outcome::NoRoute => {}
                Outcome::GaveUp => return Outcome::GaveUp,
            }
        }
        best.map(|length| length as f64).into()
    }
}
