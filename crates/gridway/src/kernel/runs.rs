//! Four moves in straight runs of limited length, with whole cell costs and turn costs.
//!
//! **Idea.** No move undoes the one before, so runs go across and down in turn. Dijkstra's search
//! takes a whole run at a time, and a state is only a cell and the axis of the run that ended there.
//!
//! **Invariant.** A state that leaves the heap with its table's cost has the least cost of any
//! route that ends a legal run on its cell, along its axis.
//!
//! **Worst case.** Two states a cell, each trying every length of run both ways.

use crate::parts::RadixHeap;
use crate::parts::{Effort, Outcome};
use crate::path::{Path, turns_between};
use crate::task::Task;
use crate::{Cell, Heading, Objective, Place, Result};

/// Longer runs go to the general search, whose states do not grow with an unlimited length.
const LONGEST_RUN: usize = 64;

/// With no cost above this, no total on the largest grid overflows 64 bits.
const DEAREST: f64 = 1e7;

/// A move along each axis: down, then right.
const AXES: [(i32, i32); 2] = [(1, 0), (0, 1)];

/// The run that ends at a state: its length, negative for up or left, and whether it is the first.
type LastRun = (i8, bool);

const BYTES_A_CELL: usize = AXES.len() * (size_of::<u64>() + size_of::<LastRun>());

#[derive(Default)]
pub(crate) struct Runs {
    heap: RadixHeap<u64, u32>,
}

impl Runs {
    pub fn route(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Result<Outcome> {
        let Some(mut search) = Search::new(task, &mut self.heap, effort) else {
            return Ok(Outcome::GaveUp);
        };
        if let Some(start) = task.starts.cells().find(|&start| goals.contains(start)) {
            effort.spend(0);
            path.into_iter().for_each(|path| path.begin(start));
            return Ok(Outcome::Found(0.0));
        }
        let Some((cost, state)) = search.run(goals, effort)? else {
            return Ok(Outcome::NoRoute);
        };
        if let Some(path) = path {
            search.trace(state, path);
        }
        Ok(Outcome::Found(task.ticks.to_cost(cost.into())?))
    }
}

/// Its tables start as untouched zero pages, so a short trip pays for few of them.
struct Search<'a> {
    task: &'a Task<'a>,
    shortest: usize,
    longest: usize,
    turn_cost: u64,
    /// For each state, its cost with every bit flipped, so that 0 is "not reached".
    flipped_costs: Vec<u64>,
    last_runs: Vec<LastRun>,
    heap: &'a mut RadixHeap<u64, u32>,
    queued: usize,
}

impl<'a> Search<'a> {
    /// None if the task is not one for this kernel after all.
    fn new(task: &'a Task<'a>, heap: &'a mut RadixHeap<u64, u32>, effort: &Effort) -> Option<Self> {
        let (grid, (shortest, longest)) = (task.grid, task.rules.straight?);
        let longest = (longest as usize).min(grid.rows().max(grid.cols()));
        let suits = task.first == Objective::Cost
            && task.ticks.scale == 1
            // Over free floor its routes would wander.
            && task.costs.least > 0.0
            && task.costs.most.max(task.rules.turn_cost) <= DEAREST
            && longest <= LONGEST_RUN
            && effort
                .allow(grid.cell_count().saturating_mul(BYTES_A_CELL))
                .is_ok();
        heap.clear();
        suits.then(|| Self {
            task,
            shortest: shortest as usize,
            longest,
            turn_cost: task.rules.turn_cost as u64,
            flipped_costs: vec![0; AXES.len() * grid.cell_count()],
            last_runs: vec![(0, false); AXES.len() * grid.cell_count()],
            heap,
            queued: 0,
        })
    }

    /// The least cost, and the state in which a route of that cost ends.
    fn run(&mut self, goals: &Place, effort: &mut Effort) -> Result<Option<(u64, usize)>> {
        let heading = self.task.rules.heading.map(Heading::offset);
        for start in self.task.starts.cells() {
            for (axis, (down, right)) in AXES.into_iter().enumerate() {
                for sign in [1, -1] {
                    let way = (down * sign, right * sign);
                    let turns = heading.map_or(0, |heading| turns_between(heading, way));
                    self.cast(start, axis, sign, u64::from(turns) * self.turn_cost, true);
                }
            }
            self.account(effort)?;
        }
        while let Some((cost, state)) = self.heap.pop() {
            self.queued -= 1;
            let state = state as usize;
            if !cost != self.flipped_costs[state] {
                continue;
            }
            let (cell, axis) = self.split(state);
            if goals.contains(cell) {
                return Ok(Some((cost, state)));
            }
            for sign in [1, -1] {
                self.cast(cell, 1 - axis, sign, cost + self.turn_cost, false);
            }
            self.account(effort)?;
        }
        Ok(None)
    }

    /// Offers every legal run that leaves `cell` one way.
    #[inline]
    fn cast(&mut self, mut cell: Cell, axis: usize, sign: i32, mut cost: u64, is_first: bool) {
        let (grid, (down, right)) = (self.task.grid, AXES[axis]);
        for length in 1..=self.longest {
            cell = cell.shifted(down * sign, right * sign);
            if !grid.floor().get(cell) {
                return;
            }
            cost += grid.cost_at(cell) as u64;
            let state = self.state(cell, axis);
            if length >= self.shortest && !cost > self.flipped_costs[state] {
                self.flipped_costs[state] = !cost;
                self.last_runs[state] = (length as i8 * sign as i8, is_first);
                self.heap.push(cost, state as u32);
                self.queued += 1;
            }
        }
    }

    fn account(&self, effort: &mut Effort) -> Result<()> {
        effort.spend(1);
        let tables = self.task.grid.cell_count() * BYTES_A_CELL;
        effort.allow(tables.saturating_add(self.queued * size_of::<(u64, u32)>()))
    }

    fn state(&self, cell: Cell, axis: usize) -> usize {
        (cell.row * self.task.grid.cols() + cell.col) * AXES.len() + axis
    }

    fn split(&self, state: usize) -> (Cell, usize) {
        let (at, cols) = (state / AXES.len(), self.task.grid.cols());
        (Cell::new(at / cols, at % cols), state % AXES.len())
    }

    fn trace(&self, state: usize, path: &mut Path) {
        let (goal, mut axis) = self.split(state);
        path.begin(goal);
        loop {
            let (length, is_first) = self.last_runs[self.state(path.end(), axis)];
            let (back, (down, right)) = (-i32::from(length), AXES[axis]);
            path.line_to(path.end().shifted(down * back, right * back));
            if is_first {
                return path.reverse();
            }
            axis = 1 - axis;
        }
    }
}
