//! The two ends of a query, joined to the subgoals that they see.

use super::subgoals::Subgoals;
use crate::kernel::eight::{Elbow, Point};
use crate::path::Path;

pub(super) struct Trip<'a> {
    pub subgoals: &'a Subgoals,
    /// The start and the goal.
    pub ends: [Point; 2],
    /// Each end's *gates*: the subgoals at which a route from it may first bend.
    pub seen: [&'a [u32]; 2],
}

impl Trip<'_> {
    /// The gates of one end, each with its distance from that end.
    #[inline]
    pub fn gates(&self, end: usize) -> impl Iterator<Item = (u32, u64)> {
        self.subgoals.measured(self.ends[end], self.seen[end])
    }

    /// From one end to a subgoal, if there were no walls.
    #[inline(always)]
    pub fn distance(&self, end: usize, subgoal: u32) -> u64 {
        let subgoal = self.subgoals.points[subgoal as usize];
        self.subgoals.lengths().between(self.ends[end], subgoal)
    }

    /// Writes the route that bends at each subgoal of `chain`.
    ///
    /// An elbow is known to be clear only as its sweep found it: out from an end of the trip, and
    /// down the map between subgoals.
    pub fn write(&self, chain: &[u32], path: &mut Path) {
        let [start, goal] = self.ends;
        let elbow = |from, to| Elbow::new(from, to, self.subgoals.diagonals);
        path.begin(start.cell());
        let mut at = start;
        for (index, &subgoal) in chain.iter().enumerate() {
            let next = self.subgoals.points[subgoal as usize];
            let (down, up) = (elbow(at, next), elbow(next, at).reversed());
            if index == 0 || at.row < next.row {
                down
            } else {
                up
            }
            .add_to(path);
            at = next;
        }
        elbow(goal, at).reversed().add_to(path);
    }
}
