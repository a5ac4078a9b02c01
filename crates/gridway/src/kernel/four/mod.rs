//! Four moves at unit cost: the fewest steps, with wall passes or a hazard too, and the fewest turns.
//!
//! | Kernel | Wins on |
//! |---|---|
//! | [`flood`] | open ground, rooms, caves and scattered walls |
//! | [`corridors`] | long one-cell corridors |
//! | [`hops`] | one-cell mazes on a lattice |
//! | [`queue`] | all other narrow maps, and large sets of ends |
//! | [`passes`] | wall passes, except in mazes |
//! | [`beams`] | the fewest turns |
//! | [`bends`] | the fewest turns in mazes |
//! | [`outrun`] | a hazard |
//!
//! Nothing surveys the whole map first. A kernel is tried with some *credit*, earns more while
//! it does better than the queue would, and gives way to the next when it has none left.

mod beams;
mod bends;
mod corridors;
mod flood;
mod hops;
mod list;
mod nodes;
mod outrun;
mod passes;
mod queue;
mod steps;
mod tiles;

use std::borrow::Cow;
use std::slice;

use self::beams::{Beams, Room};
use self::bends::{Bends, Maze};
use self::outrun::{Chase, Outrun};
use self::steps::Steps;
use crate::grid::Census;
use crate::kernel::{Effort, Kernel, Outcome};
use crate::path::Path;
use crate::task::{Features, Task};
use crate::{Mask, Place, Result};

const FLOOD: &str = "flood";
const CORRIDORS: &str = "corridors";
const HOPS: &str = "hops";
const QUEUE: &str = "queue";
const PASSES: &str = "pass flood";
const BEAMS: &str = "beams";
const BENDS: &str = "bends";
const OUTRUN: &str = "outrun";

#[derive(Default)]
pub(crate) struct Four {
    steps: Steps,
    beams: Beams,
    bends: Bends,
    outrun: Outrun,
}

/// How far a search got.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Progress {
    /// The fewest steps, or turns.
    Found(usize),
    NoRoute,
    Unfinished,
}

impl From<Progress> for Outcome {
    fn from(progress: Progress) -> Self {
        match progress {
            Progress::Found(least) => Self::Found(least as f64),
            Progress::NoRoute => Self::NoRoute,
            Progress::Unfinished => Self::Declined,
        }
    }
}

/// What a visit to a tile that reaches `cells` gains, if another kernel would reach `cost` cells
/// in the same time.
///
/// The gain is capped, or open ground would pay for a long and slow crawl through a maze.
#[inline(always)]
fn credit_for(cells: u64, cost: isize) -> isize {
    (cells.count_ones() as isize - cost).min(4 * cost)
}

impl Kernel for Four {
    fn names(&self) -> &'static [&'static str] {
        &[FLOOD, CORRIDORS, HOPS, QUEUE, PASSES, BEAMS, BENDS, OUTRUN]
    }

    fn handles(&self, features: Features) -> bool {
        let rules = features - Features::MANY_ENDS;
        Features::WALL_PASSES.contains(rules)
            || rules == Features::HAZARD
            || rules - Features::TURN_AT == Features::FEWEST_TURNS
    }

    fn solve(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Result<Outcome> {
        if task.has(Features::FEWEST_TURNS) {
            return self.fewest_turns(task, goals, effort, path);
        }
        if task.has(Features::HAZARD) {
            return self.outrun(task, goals, effort, path);
        }
        Ok(self.steps.solve(task, goals, effort, path)?.into())
    }
}

impl Four {
    fn fewest_turns(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Result<Outcome> {
        let floor = task.grid.floor();
        effort.allow(Beams::bytes(floor))?;
        let turn_cells = task
            .has(Features::TURN_AT)
            .then(|| as_mask(task, &task.rules.turn_at));
        if let (Some(start), Some(goal)) = (task.starts.single(), goals.single())
            && effort.chooses(BENDS, || is_maze(task.grid.census()))
        {
            let most_bends = (effort.memory_limit - Beams::bytes(floor)) / Bends::BYTES_A_BEND;
            let progress = self.bends.search(Maze {
                grid: task.grid,
                turn_cells: turn_cells.as_deref().unwrap_or(floor),
                ends: [start, goal],
                tracing: path.is_some(),
                patience: most_bends.min(2 * task.grid.cell_count()),
            });
            effort.note(BENDS, self.bends.visited as u64);
            if progress != Progress::Unfinished {
                if let (Progress::Found(_), Some(path)) = (progress, path) {
                    self.bends.trace(goal, path);
                }
                return Ok(progress.into());
            }
        }
        let room = Room {
            floor,
            turn_cells: turn_cells.as_deref(),
            ends: [task.starts, goals],
            tracing: path.is_some(),
        };
        let turns = self.beams.search(room);
        effort.note(BEAMS, self.beams.visited as u64);
        if let (Some(_), Some(path)) = (turns, path) {
            self.beams.trace(room, path);
        }
        Ok(turns.map(|turns| turns as f64).into())
    }

    fn outrun(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Result<Outcome> {
        let floor = task.grid.floor();
        effort.allow(Outrun::bytes(floor))?;
        let chase = Chase {
            floors: [task.whole_floor, floor],
            hazards: &task.rules.hazard,
            starts: task.starts,
            goals: &as_mask(task, slice::from_ref(goals)),
        };
        let steps = self.outrun.search(chase, path);
        effort.note(OUTRUN, self.outrun.visited as u64);
        Ok(steps.map(|steps| steps as f64).into())
    }
}

/// Whether the floor is nearly all corridor, with few places to choose a way.
fn is_maze(census: Census) -> bool {
    census.junctions < census.floor / 12
}

/// The union of `places`, with no copy if that is one mask.
fn as_mask<'a>(task: &Task, places: &'a [Place]) -> Cow<'a, Mask> {
    let only = places
        .first()
        .filter(|_| places.len() == 1)
        .and_then(Place::as_mask);
    only.map_or_else(|| Cow::Owned(task.mask_of(places)), Cow::Borrowed)
}
