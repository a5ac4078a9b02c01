//! Eight moves at unit cost between two cells, with any rule for corners.
//!
//! A clear [`Elbow`] needs no search. Otherwise jump point search answers, unless walls are so
//! thick on the ground that jumps are a cell or two long, and a search cell by cell is quicker.
//! Both keep one 8-byte label a cell, which is never cleared.

mod bucket;
mod compass;
mod elbow;
mod jump;
mod labels;
mod plane;
mod queue;
mod successors;

pub(crate) use compass::{Lengths, Point, STEPS};
pub(crate) use elbow::{Elbow, allows_diagonal};
pub(crate) use plane::{Plane, WINDOW};
pub(crate) use queue::Queue;

use crate::grid::Census;
use crate::kernel::{Effort, Kernel, Outcome};
use crate::path::Path;
use crate::task::{Features, Task};
use crate::{Corners, Place, Result};
use bucket::Buckets;
use labels::{LabelStore, UNREACHED};

const ELBOW: &str = "elbow";
const JUMP: &str = "jump-points";
const BUCKET: &str = "eight-buckets";

/// Estimates that agree above these bits share a bucket, which is about a third of a move wide.
const BUCKET_BITS: u32 = 25;

#[derive(Default)]
pub(crate) struct Eight {
    labels: LabelStore,
    queue: Queue<Point>,
    buckets: Buckets,
}

/// What both searches are asked.
#[derive(Clone, Copy)]
struct Trip<'a> {
    floor: Plane<'a>,
    corners: Corners,
    lengths: Lengths,
    start: Point,
    goal: Point,
}

/// What a search did. Its answer is the goal's label.
struct Tally {
    work: u64,
    /// More than the length in any label.
    ceiling: u64,
}

impl Trip<'_> {
    /// The bucket for a route that has come `length` to `at`.
    #[inline(always)]
    fn level(&self, at: Point, length: u64) -> u64 {
        (length + self.lengths.between(at, self.goal)) >> BUCKET_BITS
    }
}

impl Kernel for Eight {
    fn names(&self) -> &'static [&'static str] {
        &[ELBOW, JUMP, BUCKET]
    }

    fn handles(&self, features: Features) -> bool {
        features.contains(Features::EIGHT) && Features::DIAGONALS.contains(features)
    }

    fn solve(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Result<Outcome> {
        let lengths = Lengths::in_ratio(task.ticks.straight, task.ticks.diagonal);
        let (Some(start), Some(goal), Some(lengths)) =
            (task.starts.single(), goals.single(), lengths)
        else {
            return Ok(Outcome::Declined);
        };
        let trip = Trip {
            floor: Plane::new(task.grid.floor()),
            corners: task.rules.corners,
            lengths,
            start: start.into(),
            goal: goal.into(),
        };
        let elbow = Elbow::new(trip.start, trip.goal, true);
        if effort.forced.is_none_or(|name| name == ELBOW) && elbow.is_clear(task.grid) {
            effort.note(ELBOW, 1);
            return Ok(Outcome::Found(elbow.follow(lengths, path)));
        }
        // The queues take far less than a byte a cell. If the labels do not fit, the general
        // search may still manage a short trip.
        let bytes = LabelStore::bytes(task.grid.floor()).saturating_add(task.grid.cell_count());
        if effort.allow(bytes).is_err() {
            return Ok(Outcome::Declined);
        }
        Ok(self.search(task, &trip, effort, path).into())
    }
}

impl Eight {
    fn search(
        &mut self,
        task: &Task,
        trip: &Trip,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Option<f64> {
        let by_cells = match effort.forced {
            Some(name) => name == BUCKET,
            None => is_cluttered(task.grid.census()),
        };
        let mut labels = self.labels.begin(task.grid.floor());
        let (name, tally) = if by_cells {
            (BUCKET, self.buckets.search(trip, &mut labels))
        } else {
            (
                JUMP,
                jump::search(
                    trip,
                    task.grid.transposed(),
                    labels.reborrow(),
                    &mut self.queue,
                ),
            )
        };
        effort.note(name, tally.work);
        let length = Some(labels.get(trip.goal).0).filter(|&length| length < UNREACHED);
        if let (Some(_), Some(path)) = (length, path) {
            labels.trace(trip.goal, trip.lengths, path);
        }
        self.labels.finish(tally.ceiling);
        length.map(|length| trip.lengths.cost(length))
    }
}

/// Whether a plain task has eight moves on a map where no diagonal one is legal, such as a maze of
/// one-cell corridors. The four-move kernels are several times quicker there.
#[inline]
pub(crate) fn has_no_diagonal(task: &Task, features: Features) -> bool {
    features - Features::ODD_DIAGONAL - Features::MANY_ENDS == Features::EIGHT
        && task.index.is_none()
        && task.grid.census().squares == 0
}

/// Whether the map is open ground strewn with walls. A maze has as many corners, but few
/// junctions, and there a jump at least never turns out to be a waste.
fn is_cluttered(census: Census) -> bool {
    census.corners > census.floor / 5 && census.junctions > census.floor / 3
}
