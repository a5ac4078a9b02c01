//! Each turn adds to the cost.

use super::{Fault, Move, Rule, State};
use crate::task::Task;

pub(super) struct TurnCost {
    /// The ticks for no turn, one turn and a reversal.
    charges: [u128; 3],
}

impl TurnCost {
    pub fn new(task: &Task) -> Self {
        let each = task.ticks.flat(task.rules.turn_cost);
        let charges = [0, each, each.saturating_mul(2)];
        Self { charges }
    }
}

impl Rule for TurnCost {
    fn apply(&self, step: &mut Move, _state: &mut State) -> Result<(), Fault> {
        step.ticks = step.ticks.saturating_add(self.charges[step.turns as usize]);
        Ok(())
    }
}
