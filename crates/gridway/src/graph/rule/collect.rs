//! A route visits every one of some cells, in any order.

use super::{DeadEnd, Fault, Layout, Node, Rule, Slot, State};
use crate::cell::Cell;
use crate::error::Result;
use crate::place::Place;
use crate::task::Task;

pub(super) struct Collect {
    all: Place,
    /// In reading order, each with a bit of `visited`.
    cells: Vec<Cell>,
    visited: Slot,
}

impl Collect {
    pub fn new(task: &Task, layout: &mut Layout) -> Result<Self> {
        let all = task.union(&task.rules.collect);
        Ok(Self {
            visited: layout.flags(all.cells().count())?,
            cells: all.cells().collect(),
            all,
        })
    }

    fn first_missing(&self, state: State) -> Option<Cell> {
        let bit = self.visited.get(state).trailing_ones();
        self.cells.get(bit as usize).copied()
    }
}

impl Rule for Collect {
    fn arrive(&self, node: &mut Node) -> Result<(), Fault> {
        if self.all.contains(node.cell) {
            let bit = self.cells.partition_point(|&earlier| earlier < node.cell);
            let visited = self.visited.get(node.state) | 1 << bit;
            self.visited.set(&mut node.state, visited);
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
