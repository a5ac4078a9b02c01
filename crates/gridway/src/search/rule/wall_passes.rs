//! A route may enter walls a set number of times.

use super::{Fault, Layout, Move, Rule, State};
use crate::Result;
use crate::search::state::Slot;
use crate::task::Task;

pub(super) struct WallPasses {
    limit: u32,
    used: Slot,
}

impl WallPasses {
    pub fn new(task: &Task, layout: &mut Layout) -> Result<Self> {
        let limit = task.rules.wall_passes;
        let used = layout.budget(limit)?;
        Ok(Self { limit, used })
    }
}

impl Rule for WallPasses {
    fn apply(&self, step: &mut Move, state: &mut State) -> Result<(), Fault> {
        if step.into_wall && !self.used.spend(state, self.limit) {
            return Err("enters a wall with no pass left");
        }
        Ok(())
    }
}
