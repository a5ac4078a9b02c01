//! Eight moves at unit cost between two cells, with any rule for corners.

mod a_star;
mod jps;

use self::a_star::AStar;
use crate::parts::{
    BitReader, BucketRing, Effort, Elbow, LabelStore, Labels, Lengths, Outcome, Point, UNREACHED,
};
use crate::path::Path;
use crate::task::Task;
use crate::{Corners, Place};

/// Estimates that agree above these bits share a bucket, which is about a third of a move wide.
const BUCKET_BITS: u32 = 25;

#[derive(Default)]
pub(crate) struct Eight {
    labels: LabelStore,
    queue: BucketRing<Point>,
    a_star: AStar,
}

#[derive(Clone, Copy)]
struct Query<'a> {
    floor: BitReader<'a>,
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

impl<'a> Query<'a> {
    /// `None` if the length of a diagonal needs more bits than [`Lengths`] has.
    #[inline]
    fn new(task: &Task<'a>, goals: &Place) -> Option<Self> {
        let [start, goal] = task.single_ends(goals)?.map(Point::from);
        Some(Self {
            floor: BitReader::new(task.grid.floor()),
            corners: task.rules.corners,
            lengths: Lengths::in_ratio(task.ticks.straight, task.ticks.diagonal)?,
            start,
            goal,
        })
    }

    /// The bucket for a route that has come `length` to `at`.
    #[inline(always)]
    fn level(&self, at: Point, length: u64) -> u64 {
        (length + self.lengths.between(at, self.goal)) >> BUCKET_BITS
    }
}

/// Takes the [`Elbow`] between the ends, if it is clear.
#[inline]
pub(crate) fn direct(
    task: &Task,
    goals: &Place,
    effort: &mut Effort,
    path: Option<&mut Path>,
) -> Outcome {
    effort.spend(1);
    let Some(query) = Query::new(task, goals) else {
        return Outcome::GaveUp;
    };
    let elbow = Elbow::new(query.start, query.goal, true);
    match elbow.is_clear(task.grid) {
        true => Outcome::Found(elbow.follow(query.lengths, path)),
        false => Outcome::GaveUp,
    }
}

impl Eight {
    pub fn jps(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Outcome {
        search(
            &mut self.labels,
            task,
            goals,
            effort,
            path,
            |query, labels| {
                jps::search(
                    query,
                    task.grid.transposed(),
                    labels.reborrow(),
                    &mut self.queue,
                )
            },
        )
    }

    pub fn a_star(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Outcome {
        search(
            &mut self.labels,
            task,
            goals,
            effort,
            path,
            |query, labels| self.a_star.search(query, labels),
        )
    }
}

#[inline]
fn search(
    store: &mut LabelStore,
    task: &Task,
    goals: &Place,
    effort: &mut Effort,
    path: Option<&mut Path>,
    run: impl FnOnce(&Query, &mut Labels) -> Tally,
) -> Outcome {
    // The queues take far less than a byte a cell.
    let bytes = LabelStore::bytes(task.grid.floor()).saturating_add(task.grid.cell_count());
    let (Some(query), Ok(())) = (Query::new(task, goals), effort.allow(bytes)) else {
        return Outcome::GaveUp;
    };
    let mut labels = store.begin(task.grid.floor());
    let tally = run(&query, &mut labels);
    effort.spend(tally.work);
    let length = Some(labels.get(query.goal).0).filter(|&length| length < UNREACHED);
    if let (Some(_), Some(path)) = (length, path) {
        labels.trace(query.goal, query.lengths, path);
    }
    store.finish(tally.ceiling);
    length.map(|length| query.lengths.cost(length)).into()
}
