//! Some moves may be made only so often: the rows of a table that say so, and jumps.

use super::{Edge, Fault, Kinds, Layout, Rule, Slot};
use crate::error::Result;
use crate::graph::kinds::Origin;
use crate::task::Task;

/// For each kind of move that has a limit: its count so far, and the limit.
pub(super) struct Uses(Vec<Option<(Slot, u32)>>);

impl Uses {
    pub fn new(task: &Task, kinds: &Kinds, layout: &mut Layout) -> Result<Self> {
        let mut budgets = Vec::new();
        for row in kinds.all.chunk_by(|one, next| one.origin == next.origin) {
            let limit = match row[0].origin {
                Origin::Named => None,
                Origin::Row(number) => task.rules.rows()[number].uses,
                Origin::Jumps => Some(task.rules.jumps),
            };
            let slot = limit.map(|limit| layout.budget(limit)).transpose()?;
            budgets.extend(row.iter().map(|_| slot.zip(limit)));
        }
        Ok(Self(budgets))
    }
}

impl Rule for Uses {
    fn apply(&self, edge: &mut Edge) -> Result<(), Fault> {
        let budget = edge.id.kind().and_then(|kind| self.0[kind]);
        if budget.is_none_or(|(used, limit)| used.spend(&mut edge.to.state, limit)) {
            return Ok(());
        }
        Err(match edge.kind.map(|kind| kind.origin) {
            Some(Origin::Jumps) => "is a jump with none left",
            _ => "is of a row that has no use left",
        })
    }
}
