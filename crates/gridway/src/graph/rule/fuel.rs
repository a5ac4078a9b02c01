//! Every step uses one unit of fuel, and some cells fill the tank again.

use super::{Edge, Fault, Layout, Rule, Slot};
use crate::error::Result;
use crate::place::Place;
use crate::task::Task;

pub(super) struct Fuel {
    tank: u32,
    used: Slot,
    pumps: Place,
}

impl Fuel {
    pub fn new(task: &Task, layout: &mut Layout) -> Result<Self> {
        let tank = task.rules.fuel.unwrap_or(u32::MAX);
        Ok(Self {
            tank,
            used: layout.budget(tank)?,
            pumps: task.union(&task.rules.refuel),
        })
    }
}

impl Rule for Fuel {
    fn apply(&self, edge: &mut Edge) -> Result<(), Fault> {
        if !self.used.spend(&mut edge.to.state, self.tank) {
            return Err("is made with no fuel left");
        }
        if self.pumps.contains(edge.to.cell) {
            self.used.set(&mut edge.to.state, 0);
        }
        Ok(())
    }
}
