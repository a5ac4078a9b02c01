//! The rules, one to a file. Each owns a few bits of state and says what a move does to them.
//!
//! To add one: give it a method on `Rules` and a flag in `Features`, write its file, and list it
//! in [`active`]. No kernel handles the new flag, so the general search takes such tasks.

mod collect;
mod hazard;
mod heading;
mod jumps;
mod keys;
mod stops;
mod straight;
mod turn_at;
mod turn_cost;
mod wall_passes;

pub(super) use keys::Doors;

use super::moves::Move;
use super::state::{Layout, State};
use crate::report::DeadEnd;
use crate::task::{Features, Task};
use crate::{Cell, Result};

/// Words that finish the sentence "This move…" or "This route…".
pub(crate) type Fault = &'static str;

pub(super) trait Rule {
    /// Notes that a route stands on `cell` after `time` moves; at its start, too.
    fn arrive(&self, _cell: Cell, _time: u32, _state: &mut State) -> Result<(), Fault> {
        Ok(())
    }

    /// Allows, prices or forbids a move. By default that is arriving at its end.
    fn apply(&self, step: &mut Move, state: &mut State) -> Result<(), Fault> {
        self.arrive(step.to, step.time, state)
    }

    /// Why a route may not end in this state.
    fn unfinished(&self, _state: State) -> Option<Fault> {
        None
    }

    /// Where a search that found no route gave out, from the states that it reached.
    fn dead_end(&self, _reached: &mut dyn Iterator<Item = State>) -> Option<DeadEnd> {
        None
    }
}

pub(super) struct Active<'a> {
    /// In the order in which they see a move.
    pub rules: Vec<Box<dyn Rule + 'a>>,
    pub doors: Option<Doors<'a>>,
}

/// The memory that the rules take before the search begins, where that is more than a few bitmaps.
pub(super) fn table_bytes(task: &Task) -> usize {
    usize::from(task.has(Features::HAZARD)) * hazard::Hazard::bytes(task)
}

pub(super) fn active<'a>(task: &Task<'a>, layout: &mut Layout) -> Result<Active<'a>> {
    let mut rules: Vec<Box<dyn Rule + 'a>> = Vec::new();
    let mut doors = None;
    if task.has(Features::WALL_PASSES) {
        rules.push(Box::new(wall_passes::WallPasses::new(task, layout)?));
    }
    if task.has(Features::JUMPS) {
        rules.push(Box::new(jumps::Jumps::new(task, layout)?));
    }
    if task.has(Features::HAZARD) {
        rules.push(Box::new(hazard::Hazard::new(task)));
    }
    // This one counts the turns that the next three read.
    if task.tracks_heading() {
        rules.push(Box::new(heading::Heading::new(task, layout)?));
    }
    if task.has(Features::TURN_AT) {
        rules.push(Box::new(turn_at::TurnAt::new(task)));
    }
    if task.has(Features::STRAIGHT) {
        rules.push(Box::new(straight::Straight::new(task, layout)?));
    }
    if task.has(Features::TURN_COST) {
        rules.push(Box::new(turn_cost::TurnCost::new(task)));
    }
    if task.has(Features::KEYS) {
        let (keys, their_doors) = keys::split(task, layout)?;
        rules.push(Box::new(keys));
        doors = Some(their_doors);
    }
    if task.has(Features::COLLECT) {
        rules.push(Box::new(collect::Collect::new(task, layout)?));
    }
    if task.has(Features::VIA) {
        rules.push(Box::new(stops::Stops::new(task, layout)?));
    }
    Ok(Active { rules, doors })
}
