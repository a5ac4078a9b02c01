//! Four moves at unit cost: the fewest steps, with wall passes or a hazard too, and the fewest turns.

mod bfs;
mod hadlock;
mod hazard;
mod intervals;
mod lattice;
mod line_bfs;
mod lines;
mod tiles;

use std::borrow::Cow;

pub(crate) use self::bfs::{Bfs, MOST_PASSES};
pub(crate) use self::hadlock::{Hadlock, Passes};
pub(crate) use self::hazard::HazardBfs;
pub(crate) use self::intervals::Intervals;
pub(crate) use self::lattice::LatticeBfs;
pub(crate) use self::line_bfs::LineBfs;
pub(crate) use self::lines::LineSearch;
use self::tiles::{Way, surroundings};
use crate::parts::Outcome;
use crate::path::Path;
use crate::task::{Features, Task};
use crate::{Cell, Mask, Place};

/// What a kernel's search and its trace are given.
#[derive(Clone, Copy)]
struct Query<'a> {
    floor: &'a Mask,
    /// Where the search begins, and where it ends.
    ends: [&'a Place; 2],
    /// How many walls the route may hold, its ends included.
    passes: usize,
    /// Where the heading may change, if not everywhere.
    turn_cells: Option<&'a Mask>,
    tracing: bool,
}

impl<'a> Query<'a> {
    #[inline]
    fn new(task: &Task<'a>, goals: &'a Place, tracing: bool) -> Self {
        Self {
            floor: task.grid.floor(),
            ends: [task.starts, goals],
            passes: useful_passes(task),
            turn_cells: None,
            tracing,
        }
    }
}

/// A route that never moves away from its goal enters fewer walls than the map has rows and columns.
#[inline]
pub(crate) fn useful_passes(task: &Task) -> usize {
    (task.rules.wall_passes as usize).min(task.grid.rows() + task.grid.cols())
}

/// Has `trace` write the route, if one was found and is wanted.
#[inline]
fn conclude(
    outcome: Outcome<usize>,
    path: Option<&mut Path>,
    trace: impl FnOnce(&mut Path),
) -> Outcome {
    match outcome {
        Outcome::Found(least) => {
            path.map(trace);
            Outcome::Found(least as f64)
        }
        Outcome::NoRoute => Outcome::NoRoute,
        Outcome::GaveUp => Outcome::GaveUp,
    }
}

/// Which of the two places has fewer cells; the first if they tie.
pub(crate) fn fewer_cells([starts, goals]: [&Place; 2]) -> usize {
    if starts.single().is_some() || goals.single().is_some() {
        return usize::from(starts.single().is_none());
    }
    let mut goals = goals.cells();
    usize::from(starts.cells().any(|_| goals.next().is_none()))
}

/// Whether hardly any 2×2 block of floor lies near `cell`.
pub(crate) fn is_narrow(floor: &Mask, cell: Cell) -> bool {
    let open = surroundings(floor, cell);
    let pairs = open & Way::Left.step(open);
    (pairs & Way::Up.step(pairs)).count_ones() <= 1
}

fn turn_cells<'a>(task: &Task<'a>) -> Option<Cow<'a, Mask>> {
    task.has(Features::TURN_AT)
        .then(|| as_mask(task, &task.rules.turn_at))
}

/// The union of `places`, with no copy if that is one mask.
fn as_mask<'a>(task: &Task, places: &'a [Place]) -> Cow<'a, Mask> {
    let only = places
        .first()
        .filter(|_| places.len() == 1)
        .and_then(Place::as_mask);
    only.map_or_else(|| Cow::Owned(task.mask_of(places)), Cow::Borrowed)
}
