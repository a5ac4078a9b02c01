//! A hazard spreads one step a move, and a route must reach each cell strictly before it.
//!
//! It needs no state: moves are minimized first, so the best way to a state is also the earliest.

use super::{Fault, Rule, State};
use crate::Cell;
use crate::search::moves::{DIRECTIONS, FOUR};
use crate::task::Task;

pub(super) struct Hazard {
    cols: usize,
    /// For each cell, the move at which the hazard takes it.
    arrivals: Vec<u32>,
}

impl Hazard {
    pub fn bytes(task: &Task) -> usize {
        task.grid.cell_count().saturating_mul(size_of::<u32>())
    }

    pub fn new(task: &Task) -> Self {
        let cols = task.grid.cols();
        let mut arrivals = vec![u32::MAX; task.grid.cell_count()];
        let mut front: Vec<Cell> = task.mask_of(&task.rules.hazard).cells().collect();
        for cell in &front {
            arrivals[cell.row * cols + cell.col] = 0;
        }
        let (mut next, mut time) = (Vec::new(), 0);
        while !front.is_empty() {
            time += 1;
            for cell in front.drain(..) {
                for &(down, right) in &DIRECTIONS[FOUR] {
                    let to = cell.shifted(down, right);
                    if task.whole_floor.get(to) && arrivals[to.row * cols + to.col] > time {
                        arrivals[to.row * cols + to.col] = time;
                        next.push(to);
                    }
                }
            }
            std::mem::swap(&mut front, &mut next);
        }
        Self { cols, arrivals }
    }
}

impl Rule for Hazard {
    fn arrive(&self, cell: Cell, time: u32, _state: &mut State) -> Result<(), Fault> {
        if time >= self.arrivals[cell.row * self.cols + cell.col] {
            return Err("is caught by the hazard");
        }
        Ok(())
    }
}
