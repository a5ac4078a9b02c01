//! A route visits every one of some cells, in any order.

use super::{DeadEnd, Fault, Layout, Rule, State};
use crate::search::state::Slot;
use crate::task::Task;
use crate::{Cell, Mask, Result};

pub(super) struct Collect {
    mask: Mask,
    /// In reading order, each with a bit of `visited`.
    cells: Vec<Cell>,
    visited: Slot,
}

impl Collect {
    pub fn new(task: &Task, layout: &mut Layout) -> Result<Self> {
        let mask = task.mask_of(&task.rules.collect);
        Ok(Self {
            visited: layout.flags(mask.count())?,
            cells: mask.cells().collect(),
            mask,
        })
    }

    fn first_missing(&self, state: State) -> Option<Cell> {
        let bit = self.visited.get(state).trailing_ones();
        self.cells.get(bit as usize).copied()
    }
}

impl Rule for Collect {
    fn arrive(&self, cell: Cell, _time: u32, state: &mut State) -> Result<(), Fault> {
        if self.mask.get(cell) {
            let bit = self.cells.partition_point(|&earlier| earlier < cell);
            self.visited.set(state, self.visited.get(*state) | 1 << bit);
        }
        Ok(())
    }

    fn unfinished(&self, state: State) -> Option<Fault> {
        self.first_missing(state)
            .map(|_| "misses a cell to collect")
    }

    fn dead_end(&self, reached: &mut dyn Iterator<Item = State>) -> Option<DeadEnd> {
        let (mut ever, mut complete) = (0, false);
        for state in reached {
            ever |= state;
            complete |= self.first_missing(state).is_none();
        }
        (!complete).then(|| {
            let apart = DeadEnd::Because("no one route visits all the cells to collect");
            self.first_missing(ever).map_or(apart, DeadEnd::Uncollected)
        })
    }
}
