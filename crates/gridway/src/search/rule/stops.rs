//! A route visits one cell of each stop, in order.

use super::{DeadEnd, Fault, Layout, Rule, State};
use crate::search::state::Slot;
use crate::task::Task;
use crate::{Cell, Place, Result};

pub(super) struct Stops<'a> {
    stops: &'a [Place],
    served: Slot,
}

impl<'a> Stops<'a> {
    pub fn new(task: &Task<'a>, layout: &mut Layout) -> Result<Self> {
        let stops = &task.rules.stops[..];
        let served = layout.counter(stops.len() as u64)?;
        Ok(Self { stops, served })
    }
}

impl Rule for Stops<'_> {
    fn arrive(&self, cell: Cell, _time: u32, state: &mut State) -> Result<(), Fault> {
        let served = self.served.get(*state);
        let ahead = self.stops[served as usize..].iter();
        let here = ahead.take_while(|stop| stop.contains(cell)).count();
        self.served.set(state, served + here as u64);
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
