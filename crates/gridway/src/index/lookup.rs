//! The kernel that answers plain legs from a prepared index.

use super::landmarks::Open;
use super::subgoals::Subgoals;
use super::sweep::Sight;
use super::trip::Trip;
use super::{Guide, Index};
use crate::parts::{Effort, Outcome};
use crate::parts::{Elbow, Point};
use crate::path::Path;
use crate::task::Task;
use crate::{Place, Result};

#[derive(Default)]
pub(crate) struct Lookup {
    sights: [Sight; 2],
    chain: Vec<u32>,
    by_hub: Vec<u64>,
    open: Open,
}

impl Lookup {
    /// Between two cells of one region.
    pub fn route(
        &mut self,
        task: &Task,
        goals: &Place,
        index: Option<&Index>,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Result<Outcome> {
        let (Some(index), Some([start, goal])) = (index, task.single_ends(goals)) else {
            return Ok(Outcome::GaveUp);
        };
        let Some((subgoals, guide)) = &index.network else {
            return Ok(Outcome::GaveUp);
        };
        let ends = [start.into(), goal.into()];
        effort.spend(1);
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
        let length = self.join(subgoals, guide, ends, &mut effort.work, path);
        Ok(length.map(|length| subgoals.lengths().cost(length)).into())
    }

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
