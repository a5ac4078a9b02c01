//! Four moves at unit cost, with a budget of knight's jumps.
//!
//! **Idea.** A breadth-first search that enters a cell again only if it has used fewer jumps than
//! ever before there. A first pass ignores the budget and enters each cell once. It settles every
//! trip that has no route, or whose best route keeps the budget anyway.
//!
//! **Invariant.** After level `n` of the second pass, each cell holds the fewest jumps of any route
//! of at most `n` moves to it that keeps the budget.
//!
//! **Worst case.** Each cell is entered once for each count of jumps, with twelve moves to try.

use crate::parts::DIRECTIONS;
use crate::parts::{Effort, Outcome};
use crate::path::Path;
use crate::rules::KNIGHT;
use crate::task::Task;
use crate::{Cell, Place, Result};

/// The tables have this margin on every side, so that no jump leaves them.
const MARGIN: usize = 2;

/// A cell's rank is this less the fewest jumps that reach it, or 0 if none do yet.
const NO_JUMPS: u32 = u32::MAX;

/// The parent of a start.
const NO_PARENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Visit {
    /// Its cell's place in the tables.
    at: u32,
    rank: u32,
    /// The visit before it, in the history.
    parent: u32,
}

#[derive(Default)]
pub(crate) struct Jumps;

impl Jumps {
    pub fn route(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Result<Outcome> {
        if effort.allow(Search::table_bytes(task)).is_err() {
            return Ok(Outcome::GaveUp);
        }
        let least_rank = NO_JUMPS.saturating_sub(task.rules.jumps).max(1);
        let mut search = Search::new(task, goals, None, path.is_some());
        let mut found = search.run(effort)?;
        if found.is_some_and(|(_, goal)| goal.rank < least_rank) {
            drop(search);
            search = Search::new(task, goals, Some(least_rank), path.is_some());
            found = search.run(effort)?;
        }
        if let (Some((_, goal)), Some(path)) = (found, path) {
            search.trace(goal, path);
        }
        Ok(found.map(|(moves, _)| moves as f64).into())
    }
}

/// One pass. Its tables start as untouched zero pages, so a short trip pays for few of them.
struct Search<'a> {
    task: &'a Task<'a>,
    goals: &'a Place,
    /// The lowest rank within the budget. The first pass has none.
    least_rank: Option<u32>,
    width: usize,
    ranks: Vec<u32>,
    /// Where each cell is in `next`, if the visit there is really its own.
    slots: Vec<u32>,
    next: Vec<Visit>,
    /// The slot of the first goal that was reached.
    goal: Option<usize>,
    /// Every earlier level, if a route is wanted.
    history: Option<Vec<Visit>>,
}

impl<'a> Search<'a> {
    fn table_len(task: &Task) -> usize {
        (task.grid.rows() + 2 * MARGIN) * (task.grid.cols() + 2 * MARGIN)
    }

    fn table_bytes(task: &Task) -> usize {
        Self::table_len(task).saturating_mul(2 * size_of::<u32>())
    }

    fn new(task: &'a Task<'a>, goals: &'a Place, least_rank: Option<u32>, traces: bool) -> Self {
        Self {
            task,
            goals,
            least_rank,
            width: task.grid.cols() + 2 * MARGIN,
            ranks: vec![0; Self::table_len(task)],
            slots: vec![0; Self::table_len(task)],
            next: Vec::new(),
            goal: None,
            history: traces.then(Vec::new),
        }
    }

    /// The number of moves to a goal, and the visit that ends them.
    fn run(&mut self, effort: &mut Effort) -> Result<Option<(u64, Visit)>> {
        let offset = |(down, right): (i32, i32)| down * self.width as i32 + right;
        let steps: [i32; 4] = std::array::from_fn(|step| offset(DIRECTIONS[step]));
        let leaps: [i32; 8] = std::array::from_fn(|leap| offset(KNIGHT[leap]));
        for start in self.task.starts.cells() {
            let at = (start.row + MARGIN) * self.width + start.col + MARGIN;
            self.enter(at as u32, NO_JUMPS, NO_PARENT);
        }
        let (mut level, mut moves) = (Vec::new(), 0);
        while self.goal.is_none() && !self.next.is_empty() {
            std::mem::swap(&mut level, &mut self.next);
            self.next.clear();
            let first = self.remember(&level, effort)?;
            for (parent, visit) in (first..).zip(&level) {
                for step in steps {
                    self.enter(visit.at.wrapping_add_signed(step), visit.rank, parent);
                }
                if Some(visit.rank) > self.least_rank {
                    for leap in leaps {
                        self.enter(visit.at.wrapping_add_signed(leap), visit.rank - 1, parent);
                    }
                }
            }
            moves += 1;
        }
        effort.spend(0);
        Ok(self.goal.map(|slot| (moves, self.next[slot])))
    }

    /// Adds a level to the history, and says where it starts there.
    fn remember(&mut self, level: &[Visit], effort: &mut Effort) -> Result<u32> {
        effort.spend(level.len() as u64);
        let first = self.history.as_ref().map_or(0, Vec::len);
        // The next level is about as long as this one.
        let visits = first + 3 * level.len();
        if visits >= NO_PARENT as usize {
            return Err(effort.out_of_memory());
        }
        let bytes = visits.saturating_mul(size_of::<Visit>());
        effort.allow(bytes.saturating_add(Self::table_bytes(self.task)))?;
        if let Some(history) = &mut self.history {
            history.extend_from_slice(level);
        }
        Ok(first as u32)
    }

    #[inline(always)]
    fn enter(&mut self, at: u32, rank: u32, parent: u32) {
        if rank > self.ranks[at as usize] {
            self.improve(Visit { at, rank, parent });
        }
    }

    fn improve(&mut self, visit: Visit) {
        let at = visit.at as usize;
        let is_new = std::mem::replace(&mut self.ranks[at], visit.rank) == 0;
        if is_new {
            let cell = self.cell(visit.at);
            if !self.task.grid.floor().get(cell) {
                // No visit outranks this, so a wall is looked at once.
                self.ranks[at] = NO_JUMPS;
                return;
            }
            if self.goal.is_none() && self.goals.contains(cell) {
                self.goal = Some(self.next.len());
            }
        }
        match self.next.get_mut(self.slots[at] as usize) {
            Some(queued) if queued.at == visit.at => *queued = visit,
            _ if is_new || self.least_rank.is_some() => {
                self.slots[at] = self.next.len() as u32;
                self.next.push(visit);
            }
            _ => {}
        }
    }

    /// A place in the margin gives a cell that is off the map.
    fn cell(&self, at: u32) -> Cell {
        let (row, col) = (at as usize / self.width, at as usize % self.width);
        Cell::new(row.wrapping_sub(MARGIN), col.wrapping_sub(MARGIN))
    }

    fn trace(&self, goal: Visit, path: &mut Path) {
        let history = self.history.as_deref().unwrap_or_default();
        path.begin(self.cell(goal.at));
        let mut visit = goal;
        while visit.parent != NO_PARENT {
            visit = history[visit.parent as usize];
            path.move_to(self.cell(visit.at));
        }
        path.reverse();
    }
}
