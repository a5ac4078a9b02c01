//! Every straight run has a length within limits, and no move undoes the one before.
//!
//! Waits and portals are no part of a run, and do not end one.

use super::{Edge, Fault, Layout, Rule, Slot, State};
use crate::error::Result;
use crate::task::{Features, Task};

pub(super) struct Straight {
    min: u64,
    /// `None` if no run on this grid could be too long.
    most_extra: Option<u32>,
    /// The moves of the current run up to `min`: 0 only before the first.
    short: Slot,
    /// Those past `min`. They are a budget, as a run that has made fewer can do all that it can.
    extra: Slot,
}

impl Straight {
    pub fn new(task: &Task, layout: &mut Layout) -> Result<Self> {
        let side = match task.has(Features::WRAP | Features::PORTALS) {
            true => u32::MAX,
            false => task.grid.rows().max(task.grid.cols()) as u32,
        };
        let (min, max) = task.rules.straight.unwrap_or((1, u32::MAX));
        let min = min.clamp(1, side);
        let most_extra = (max < side).then(|| max - min);
        Ok(Self {
            min: min.into(),
            most_extra,
            short: layout.counter(min.into())?,
            extra: layout.budget(most_extra.unwrap_or(0))?,
        })
    }
}

impl Rule for Straight {
    fn apply(&self, edge: &mut Edge) -> Result<(), Fault> {
        if edge.kind.is_none_or(|kind| kind.heading.is_none()) {
            return Ok(());
        }
        let state = &mut edge.to.state;
        match (self.short.get(*state), edge.turns) {
            (0, _) => self.short.set(state, 1),
            (run, 0) if run < self.min => self.short.set(state, run + 1),
            (_, 0)
                if self
                    .most_extra
                    .is_none_or(|most| self.extra.spend(state, most)) => {}
            (_, 0) => return Err("makes a straight run too long"),
            (run, 1) if run == self.min => {
                self.short.set(state, 1);
                self.extra.set(state, 0);
            }
            (_, 1) => return Err("ends a straight run that is too short"),
            _ => return Err("undoes the move before"),
        }
        Ok(())
    }

    fn unfinished(&self, state: State) -> Option<Fault> {
        let too_short = (1..self.min).contains(&self.short.get(state));
        too_short.then_some("ends in a straight run that is too short")
    }
}
