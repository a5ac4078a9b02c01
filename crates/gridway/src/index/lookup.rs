//! The kernel that answers plain legs from a prepared index.

use super::Index;
use super::gates::Gates;
use super::sweep::Sight;
use crate::parts::Elbow;
use crate::parts::{Effort, Outcome};
use crate::path::Path;
use crate::task::Task;
use crate::{Place, Result};

#[derive(Default)]
pub(crate) struct Lookup {
    sights: [Sight; 2],
    chain: Vec<u32>,
    by_hub: Vec<u64>,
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
        let Some((subgoals, hubs)) = &index.network else {
            return Ok(Outcome::GaveUp);
        };
        let ends = [start.into(), goal.into()];
        effort.spend(1);
        let elbow = Elbow::new(ends[0], ends[1], index.diagonals);
        if elbow.is_clear(task.grid) {
            return Ok(Outcome::Found(elbow.follow(subgoals.lengths(), path)));
        }
        effort.allow(subgoals.points.len() * size_of::<u64>())?;
        for (&end, sight) in ends.iter().zip(&mut self.sights) {
            sight.look(subgoals, task.grid.floor(), end);
        }
        Sight::share(&mut self.sights);
        let seen = self.sights.each_ref().map(|sight| &sight.gates[..]);
        let gates = Gates {
            subgoals,
            ends,
            seen,
        };
        let Some(meeting) = hubs.meet(&gates, &mut self.by_hub, &mut effort.work) else {
            return Ok(Outcome::NoRoute);
        };
        if let Some(path) = path {
            hubs.trace(&meeting, &mut self.chain);
            gates.write(&self.chain, path);
        }
        Ok(Outcome::Found(subgoals.lengths().cost(meeting.length)))
    }
}
