//! A hazard spreads one step a move, and a route must reach each cell strictly before it.
//!
//! It needs no state: moves are minimized first, so the best way to a state is also the earliest.

use super::{Board, Fault, Node, Rule};
use crate::cell::Cell;
use crate::task::Task;

pub(super) struct Hazard {
    board: Board,
    /// For each cell, the move at which the hazard takes it.
    arrivals: Vec<u32>,
}

impl Hazard {
    pub fn bytes(task: &Task) -> usize {
        task.grid.cell_count().saturating_mul(size_of::<u32>())
    }

    pub fn new(task: &Task, board: Board) -> Self {
        let mut arrivals = vec![u32::MAX; task.grid.cell_count()];
        let mut front: Vec<Cell> = task.union(&task.rules.hazard).cells().collect();
        for &cell in &front {
            arrivals[board.number(cell)] = 0;
        }
        let sides = [false, true].map(|is_staggered| board.sides(is_staggered));
        let (mut next, mut time) = (Vec::new(), 0);
        while !front.is_empty() {
            time += 1;
            for cell in front.drain(..) {
                let sides = sides[usize::from(board.is_staggered(cell))].iter();
                for to in sides.filter_map(|&by| board.shift(cell, by)) {
                    if task.whole_floor.get(to) && arrivals[board.number(to)] > time {
                        arrivals[board.number(to)] = time;
                        next.push(to);
                    }
                }
            }
            std::mem::swap(&mut front, &mut next);
        }
        Self { board, arrivals }
    }
}

impl Rule for Hazard {
    fn arrive(&self, node: &mut Node) -> Result<(), Fault> {
        if node.time >= self.arrivals[self.board.number(node.cell)] {
            return Err("is caught by the hazard");
        }
        Ok(())
    }
}
