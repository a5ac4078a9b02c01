//! A move may rise or fall only so far, and pays for doing so. Portals are free of this.

use super::{Board, Edge, Fault, Rule};
use crate::rules::{Heights, Slope};
use crate::task::Task;
use crate::ticks::Ticks;

/// Lets a rise such as 0.4 - 0.1 count as the 0.3 that it means.
const SLACK: f64 = 4.0 * f64::EPSILON;

pub(super) struct Slopes {
    board: Board,
    heights: Heights,
    climb: Slope,
    drop: Slope,
    ticks: Ticks,
}

impl Slopes {
    pub fn new(task: &Task, board: Board) -> Option<Self> {
        Some(Self {
            board,
            heights: task.rules.heights.clone()?,
            climb: task.rules.climb,
            drop: task.rules.drop,
            ticks: task.ticks,
        })
    }
}

impl Rule for Slopes {
    fn apply(&self, edge: &mut Edge) -> Result<(), Fault> {
        let height = |cell| self.heights.values()[self.board.number(cell)];
        let (before, after) = (height(edge.from), height(edge.to.cell));
        if edge.kind.is_none() || !before.is_finite() || !after.is_finite() {
            return Ok(());
        }
        let change = (after - before).abs().min(f64::MAX);
        let (slope, fault) = match after > before {
            true => (self.climb, "rises too far"),
            false => (self.drop, "falls too far"),
        };
        let slack = f64::from(!self.heights.whole) * SLACK * before.abs().max(after.abs());
        if change - slack > slope.most {
            return Err(fault);
        }
        edge.price = edge
            .price
            .saturating_add(self.ticks.flat(change * slope.cost));
        Ok(())
    }
}
