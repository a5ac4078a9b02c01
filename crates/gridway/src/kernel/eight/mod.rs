//! Eight moves at unit cost between two cells, with any rule for corners.

mod a_star;
mod enclosure;
mod jps;

use self::a_star::AStar;
use self::enclosure::Enclosure;
use self::jps::Jps;
use crate::parts::{
    BitReader, Effort, Elbow, LabelStore, Labels, Lengths, Outcome, Point, UNREACHED,
};
use crate::path::Path;
use crate::task::Task;
use crate::{Corners, Place};

/// Estimates that agree above these bits share a bucket, which is about a third of a move wide.
const BUCKET_BITS: u32 = 25;

#[derive(Default)]
pub(crate) struct Eight {
    labels: LabelStore,
    enclosure: Enclosure,
    jps: Option<Box<Jps>>,
    a_star: AStar,
}

#[derive(Clone, Copy)]
struct Query<'a> {
    task: &'a Task<'a>,
    floor: BitReader<'a>,
    corners: Corners,
    lengths: Lengths,
    start: Point,
    goal: Point,
}

/// What a search did.
struct Tally {
    /// Of a best route, or [`UNREACHED`] or more.
    length: u64,
    work: u64,
    /// More than the length in any label.
    ceiling: u64,
}

impl<'a> Query<'a> {
    /// `None` if the length of a diagonal needs more bits than [`Lengths`] has.
    #[inline]
    fn new(task: &'a Task<'a>, goals: &Place) -> Option<Self> {
        let [start, goal] = task.single_ends(goals)?.map(Point::from);
        Some(Self {
            task,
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
        search(&mut self.labels, task, goals, effort, |query, labels| {
            self.jps
                .get_or_insert_with(Jps::new)
                .search(query, labels, &mut self.enclosure, path)
        })
    }

    pub fn a_star(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Outcome {
        search(&mut self.labels, task, goals, effort, |query, labels| {
            self.a_star.search(query, labels, &mut self.enclosure, path)
        })
    }
}

#[inline]
fn search(
    store: &mut LabelStore,
    task: &Task,
    goals: &Place,
    effort: &mut Effort,
    run: impl FnOnce(&Query, Labels) -> Tally,
) -> Outcome {
    // The queues take far less than a byte a cell.
    let bytes = LabelStore::bytes(task.grid.floor()).saturating_add(task.grid.cell_count());
    let (Some(query), Ok(())) = (Query::new(task, goals), effort.allow(bytes)) else {
        return Outcome::GaveUp;
    };
    let tally = run(&query, store.begin(task.grid.floor()));
    effort.spend(tally.work);
    store.finish(tally.ceiling);
    (tally.length < UNREACHED)
        .then(|| query.lengths.cost(tally.length))
        .into()
}
