//! Four moves at unit cost: the fewest steps, with or without wall passes, and the fewest turns.
//!
//! | Kernel | Wins on |
//! |---|---|
//! | [`flood`] | open ground, rooms, caves and scattered walls |
//! | [`corridors`] | long one-cell corridors |
//! | [`hops`] | one-cell mazes on a lattice |
//! | [`queue`] | all other narrow maps, and large sets of ends |
//! | [`passes`] | wall passes, except in mazes |
//! | [`beams`] | the fewest turns |
//!
//! Nothing surveys the whole map first. A kernel is tried with some *credit*, earns more while
//! it does better than the queue would, and gives way to the next when it has none left.

mod beams;
mod corridors;
mod flood;
mod hops;
mod list;
mod nodes;
mod passes;
mod queue;
mod steps;
mod tiles;

use self::beams::{Beams, Room};
use self::steps::Steps;
use crate::kernel::{Effort, Kernel, Outcome};
use crate::path::Path;
use crate::task::{Features, Task};
use crate::{Place, Result};

const FLOOD: &str = "flood";
const CORRIDORS: &str = "corridors";
const HOPS: &str = "hops";
const QUEUE: &str = "queue";
const PASSES: &str = "pass flood";
const BEAMS: &str = "beams";

#[derive(Default)]
pub(crate) struct Four {
    steps: Steps,
    beams: Beams,
}

/// How far a search got.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Progress {
    /// The fewest steps.
    Found(usize),
    NoRoute,
    Unfinished,
}

/// What a visit to a tile that reaches `cells` gains over a queue search, in cells.
///
/// The gain is capped, or open ground would pay for a long and slow crawl through a maze.
#[inline(always)]
fn credit_for(cells: u64) -> isize {
    const VISIT_COST: isize = 2;
    const MOST_GAIN: isize = 8;
    (cells.count_ones() as isize).min(MOST_GAIN) - VISIT_COST
}

impl Kernel for Four {
    fn names(&self) -> &'static [&'static str] {
        &[FLOOD, CORRIDORS, HOPS, QUEUE, PASSES, BEAMS]
    }

    fn handles(&self, features: Features) -> bool {
        let rules = features - Features::MANY_ENDS;
        Features::WALL_PASSES.contains(rules) || rules - Features::TURN_AT == Features::FEWEST_TURNS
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
        Ok(match self.steps.solve(task, goals, effort, path)? {
            Progress::Found(steps) => Outcome::Found(steps as f64),
            Progress::NoRoute => Outcome::NoRoute,
            Progress::Unfinished => Outcome::Declined,
        })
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
        let merged;
        let turn_cells = match &task.rules.turn_at[..] {
            [] => None,
            [place] if place.as_mask().is_some() => place.as_mask(),
            places => {
                merged = task.mask_of(places);
                Some(&merged)
            }
        };
        let room = Room {
            floor,
            turn_cells,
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
}
