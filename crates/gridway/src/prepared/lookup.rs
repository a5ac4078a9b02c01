//! The kernel that answers plain legs from a prepared index.

use super::index::Guide;
use super::landmarks::Open;
use super::subgoals::Subgoals;
use super::sweep::Sight;
use super::trip::Trip;
use crate::kernel::eight::{Elbow, Point};
use crate::kernel::{Effort, Kernel, Outcome};
use crate::path::Path;
use crate::task::{Features, Task};
use crate::{Method, Place, Result};

#[derive(Default)]
pub(crate) struct Lookup {
    sights: [Sight; 2],
    chain: Vec<u32>,
    by_hub: Vec<u64>,
    open: Open,
}

impl Kernel for Lookup {
    /// It cannot be forced: it answers whenever a task has an index.
    fn names(&self) -> &'static [&'static str] {
        &[]
    }

    fn handles(&self, features: Features) -> bool {
        Features::EIGHT.contains(features)
    }

    fn solve(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Result<Outcome> {
        let (Some(index), Some(start), Some(goal)) =
            (task.index, task.starts.single(), goals.single())
        else {
            return Ok(Outcome::Declined);
        };
        if task.grid.is_wall(goal) || index.regions.at(start) != index.regions.at(goal) {
            effort.note(Method::Regions.name(), 1);
            return Ok(Outcome::NoRoute);
        }
        let network = index.network.as_ref();
        let Some((subgoals, guide)) =
            network.filter(|_| index.diagonals == task.has(Features::EIGHT))
        else {
            return Ok(Outcome::Declined);
        };
        let ends = [start.into(), goal.into()];
        effort.note(index.method().name(), 1);
        let elbow = Elbow::new(ends[0], ends[1], index.diagonals);
        if elbow.is_clear(task.grid) {
            return Ok(Outcome::Found(elbow.follow(subgoals.lengths(), path)));
        }
        let bytes_a_subgoal = match guide {
            Guide::Hubs(_) => size_of::<u64>(),
            Guide::Landmarks(_) => Open::BYTES_A_SUBGOAL,
        };
        effort.allow(subgoals.points.len() * bytes_a_subgoal)?;
        for (&end, sight) in ends.iter().zip(&mut self.sights) {
            sight.look(subgoals, task.grid.floor(), end);
        }
        Sight::share(&mut self.sights);
        let length = self.join(subgoals, guide, ends, &mut effort.report.work, path);
        Ok(length.map(|length| subgoals.lengths().cost(length)).into())
    }
}

impl Lookup {
    /// The length of a best route from the start's gates to the goal's.
    fn join(
        &mut self,
        subgoals: &Subgoals,
        guide: &Guide,
        ends: [Point; 2],
        work: &mut u64,
        path: Option<&mut Path>,
    ) -> Option<u64> {
        let trip = Trip {
            subgoals,
            ends,
            seen: [&self.sights[0].gates, &self.sights[1].gates],
        };
        let length = match guide {
            Guide::Landmarks(marks) => {
                marks.search(&trip, &mut self.open, &mut self.chain, work)?
            }
            Guide::Hubs(hubs) => {
                let meeting = hubs.meet(&trip, &mut self.by_hub, work)?;
                if path.is_some() {
                    hubs.trace(&meeting, &mut self.chain);
                }
                meeting.length
            }
        };
        if let Some(path) = path {
            trip.write(&self.chain, path);
        }
        Some(length)
    }
}
