//! A route may make a set number of knight's moves beside its ordinary ones.

use super::{Fault, Layout, Move, Rule, State};
use crate::Result;
use crate::search::state::Slot;
use crate::task::Task;

pub(super) struct Jumps {
    limit: u32,
    used: Slot,
}

impl Jumps {
    pub fn new(task: &Task, layout: &mut Layout) -> Result<Self> {
        let limit = task.rules.jumps;
        let used = layout.budget(limit)?;
        Ok(Self { limit, used })
    }
}

impl Rule for Jumps {
    fn apply(&self, step: &mut Move, state: &mut State) -> Result<(), Fault> {
        if step.is_leap() && !self.used.spend(state, self.limit) {
            return Err("is a jump with none left");
        }
        Ok(())
    }
}
