//! The moves and the rules together: what follows from each state.

use super::moves::{Move, Mover};
use super::rule::{self, Fault, Rule};
use super::state::{Layout, State};
use crate::report::DeadEnd;
use crate::task::Task;
use crate::{Cell, Result};

pub(crate) struct Model<'a> {
    pub(super) layout: Layout,
    pub(super) mover: Mover<'a>,
    rules: Vec<Box<dyn Rule + 'a>>,
}

impl<'a> Model<'a> {
    pub fn new(task: &Task<'a>) -> Result<Self> {
        let mut layout = Layout::default();
        let active = rule::active(task, &mut layout)?;
        Ok(Self {
            layout,
            mover: Mover::new(task, active.doors),
            rules: active.rules,
        })
    }

    /// The state of a route that starts on `cell`.
    pub fn begin(&self, cell: Cell) -> Result<State, Fault> {
        let mut state = 0;
        for rule in &self.rules {
            rule.arrive(cell, 0, &mut state)?;
        }
        Ok(state)
    }

    /// Move number `time` of a route, in one of the mover's directions, and the state after it.
    #[inline(always)]
    pub(super) fn attempt(
        &self,
        from: Cell,
        mut state: State,
        time: u32,
        direction: usize,
    ) -> Result<(Move, State), Fault> {
        let mut step = self.mover.attempt(from, state, time, direction)?;
        for rule in &self.rules {
            rule.apply(&mut step, &mut state)?;
        }
        Ok((step, state))
    }

    /// As `attempt`, for the move that ends on `to`.
    pub fn follow(
        &self,
        from: Cell,
        state: State,
        time: u32,
        to: Cell,
    ) -> Result<(Move, State), Fault> {
        let direction = self.mover.direction_between(from, to);
        let direction = direction.ok_or("is not a move of the allowed kind")?;
        let (step, state) = self.attempt(from, state, time, direction)?;
        if step.to != to {
            return Err("does not end where the slide does");
        }
        Ok((step, state))
    }

    /// Why a route may not end in this state.
    #[inline]
    pub fn unfinished(&self, state: State) -> Option<Fault> {
        self.rules.iter().find_map(|rule| rule.unfinished(state))
    }

    pub(super) fn dead_end(&self, reached: impl Iterator<Item = State> + Clone) -> Option<DeadEnd> {
        let mut rules = self.rules.iter();
        rules.find_map(|rule| rule.dead_end(&mut reached.clone()))
    }
}
