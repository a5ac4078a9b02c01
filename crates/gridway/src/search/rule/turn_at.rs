//! The heading may change only on some cells.

use super::{Fault, Move, Rule, State};
use crate::Mask;
use crate::task::Task;

pub(super) struct TurnAt(Mask);

impl TurnAt {
    pub fn new(task: &Task) -> Self {
        Self(task.mask_of(&task.rules.turn_at))
    }
}

impl Rule for TurnAt {
    fn apply(&self, step: &mut Move, _state: &mut State) -> Result<(), Fault> {
        if step.turns > 0 && !self.0.get(step.from) {
            return Err("turns on a cell that allows no turn");
        }
        Ok(())
    }
}
