//! The two ends of a query, joined to the subgoals that they see.

use std::hint::select_unpredictable;

use super::subgoals::Subgoals;
use crate::parts::{Elbow, Point};
use crate::path::{Path, Runs};

pub(crate) struct Gates<'a> {
    pub subgoals: &'a Subgoals,
    /// The start and the goal.
    pub ends: [Point; 2],
    /// Each end's *gates*: the subgoals at which a route from it may first bend.
    pub seen: [&'a [u32]; 2],
}

impl Gates<'_> {
    /// The gates of one end, each with its distance from that end.
    #[inline]
    pub fn of_end(&self, end: usize) -> impl Iterator<Item = (u32, u64)> {
        self.subgoals.measured(self.ends[end], self.seen[end])
    }

    /// Writes the route that bends at each subgoal of `chain`.
    ///
    /// An elbow is known to be clear only as its sweep found it: out from an end of the trip, and
    /// down the map between subgoals.
    pub fn write(&self, chain: &[u32], path: &mut Path) {
        match self.subgoals.diagonals {
            true => self.write_elbows::<true>(chain, path),
            false => self.write_elbows::<false>(chain, path),
        }
    }

    fn write_elbows<const DIAGONALS: bool>(&self, chain: &[u32], path: &mut Path) {
        let [start, goal] = self.ends;
        path.write_runs(
            start.cell(),
            goal.cell(),
            2 * chain.len() + 2,
            #[inline(always)]
            |runs| {
                let (mut at, mut row) = (start, i32::MIN);
                for &subgoal in chain {
                    let next = self.subgoals.points[subgoal as usize];
                    add_elbow::<DIAGONALS>(runs, at, next, row < next.row);
                    (at, row) = (next, next.row);
                }
                add_elbow::<DIAGONALS>(runs, at, goal, false);
            },
        );
    }
}

#[inline(always)]
fn add_elbow<const DIAGONALS: bool>(runs: &mut Runs, from: Point, to: Point, spine_first: bool) {
    let [spine, rib] = Elbow::runs(from, to, DIAGONALS);
    for (one, other) in [(spine, rib), (rib, spine)] {
        runs.add(
            select_unpredictable(spine_first, one.0, other.0),
            select_unpredictable(spine_first, one.1, other.1),
        );
    }
}
