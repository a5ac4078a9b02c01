//! A route visits one cell of each stop, in order.

use super::{DeadEnd, Fault, Layout, Node, Rule, Slot, State};
use crate::error::Result;
use crate::place::Place;
use crate::task::Task;

pub(super) struct Stops {
    stops: Vec<Place>,
    served: Slot,
}

impl Stops {
    pub fn new(task: &Task, layout: &mut Layout) -> Result<Self> {
        let stops = task.rules.stops.clone();
        let served = layout.counter(stops.len() as u64)?;
        Ok(Self { stops, served })
    }
}

impl Rule for Stops {
    fn arrive(&self, node: &mut Node) -> Result<(), Fault> {
        let served = self.served.get(node.state);
        let ahead = self.stops[served as usize..].iter();
        let here = ahead.take_while(|stop| stop.contains(node.cell)).count();
        self.served.set(&mut node.state, served + here as u64);
        Ok(())
    }

    fn unfinished(&self, state: State) -> Option<Fault> {
        (self.served.get(state) < self.stops.len() as u64).then_some("misses a stop")
    }

    fn dead_end(&self, reached: &mut dyn Iterator<Item = State>) -> Option<DeadEnd> {
        let served = reached.map(|state| self.served.get(state)).max()?;
        Some(DeadEnd::Leg {
            index: served as usize,
            stops: self.stops.len(),
        })
    }
}
