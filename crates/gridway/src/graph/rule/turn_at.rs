//! The heading may change only on some cells.

use super::{Edge, Fault, Rule};
use crate::place::Place;
use crate::task::Task;

pub(super) struct TurnAt(Place);

impl TurnAt {
    pub fn new(task: &Task) -> Self {
        Self(task.union(&task.rules.turn_at))
    }
}

impl Rule for TurnAt {
    fn apply(&self, edge: &mut Edge) -> Result<(), Fault> {
        if edge.turns > 0 && !self.0.contains(edge.from) {
            return Err("turns on a cell that allows no turn");
        }
        Ok(())
    }
}
