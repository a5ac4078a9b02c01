//! A route may enter walls a set number of times.

use super::{Edge, Fault, Layout, Rule, Slot};
use crate::error::Result;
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
    fn apply(&self, edge: &mut Edge) -> Result<(), Fault> {
        if edge.uses_pass && !self.used.spend(&mut edge.to.state, self.limit) {
            return Err("enters a wall with no pass left");
        }
        Ok(())
    }
}
