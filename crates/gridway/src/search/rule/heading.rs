//! Remembers which way a route faces, and counts each move's turns for the rules that follow.

use super::{Fault, Layout, Move, Rule, State};
use crate::Result;
use crate::path::turns_between;
use crate::search::moves::DIRECTIONS;
use crate::search::state::Slot;
use crate::task::{Features, Task};

pub(super) struct Heading {
    /// 0 before the first move, then one more than the last move's direction.
    facing: Slot,
    first: Option<(i32, i32)>,
}

impl Heading {
    pub fn new(task: &Task, layout: &mut Layout) -> Result<Self> {
        Ok(Self {
            facing: layout.counter(if task.has(Features::EIGHT) { 8 } else { 4 })?,
            first: task.rules.heading.map(crate::Heading::offset),
        })
    }
}

impl Rule for Heading {
    fn apply(&self, step: &mut Move, state: &mut State) -> Result<(), Fault> {
        let before = match self.facing.get(*state) as usize {
            0 => self.first,
            facing => Some(DIRECTIONS[facing - 1]),
        };
        step.turns = before.map_or(0, |before| {
            turns_between(before, DIRECTIONS[step.direction])
        });
        self.facing.set(state, step.direction as u64 + 1);
        Ok(())
    }
}
