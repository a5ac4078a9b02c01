//! Every straight run has a length within limits, and no move undoes the one before.
//!
//! Waits and portals are no part of a run, and do not end one.

use super::{Edge, Fault, Layout, Rule, Slot, State};
use crate::error::Result;
use crate::task::{Features, Task};

pub(super) struct Straight {
    min: u64,
    /// `None` if no run on this grid could be too long; the count then stops at `min`.
    max: Option<u64>,
    /// The moves of the current run: 0 only before the first.
    run: Slot,
}

impl Straight {
    pub fn new(task: &Task, layout: &mut Layout) -> Result<Self> {
        let side = match task.has(Features::WRAP | Features::PORTALS) {
            true => u64::MAX,
            false => task.grid.rows().max(task.grid.cols()) as u64,
        };
        let (min, max) = task.rules.straight.unwrap_or((1, u32::MAX));
        let min = u64::from(min).clamp(1, side);
        let max = Some(u64::from(max)).filter(|&max| max < side.min(u32::MAX.into()));
        let run = layout.counter(max.unwrap_or(min))?;
        Ok(Self { min, max, run })
    }
}

impl Rule for Straight {
    fn apply(&self, edge: &mut Edge) -> Result<(), Fault> {
        if edge.kind.is_none_or(|kind| kind.heading.is_none()) {
            return Ok(());
        }
        let run = match (self.run.get(edge.to.state), edge.turns) {
            (0, _) => 1,
            (run, 0) if Some(run) == self.max => return Err("makes a straight run too long"),
            (run, 0) => (run + 1).min(self.max.unwrap_or(self.min)),
            (run, 1) if run >= self.min => 1,
            (_, 1) => return Err("ends a straight run that is too short"),
            _ => return Err("undoes the move before"),
        };
        self.run.set(&mut edge.to.state, run);
        Ok(())
    }

    fn unfinished(&self, state: State) -> Option<Fault> {
        let too_short = (1..self.min).contains(&self.run.get(state));
        too_short.then_some("ends in a straight run that is too short")
    }
}
