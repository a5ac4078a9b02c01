//! Ordered stops of one cell each, as one plain search for each leg.
//!
//! Exact only while nothing (a heading, keys, a budget) carries from one leg into the next.
//! Worst case: that of the kernel behind it, once a leg.

use super::Planner;
use crate::index::Index;
use crate::parts::Effort;
use crate::path::Path;
use crate::task::Task;
use crate::ticks::exact;
use crate::{Place, Result};

pub(super) fn solve(
    planner: &mut Planner,
    task: &Task,
    goals: &Place,
    index: Option<&Index>,
    effort: &mut Effort,
    path: Option<&mut Path>,
) -> Result<Option<f64>> {
    through(planner, task, &task.rules.stops, goals, index, effort, path)
}

/// The best route from the task's starts through single `stops` to `goals`.
pub(super) fn through(
    planner: &mut Planner,
    task: &Task,
    stops: &[Place],
    goals: &Place,
    index: Option<&Index>,
    effort: &mut Effort,
    path: Option<&mut Path>,
) -> Result<Option<f64>> {
    join(
        planner,
        task,
        stops,
        goals,
        effort,
        path,
        |planner, from, to, effort, path| planner.solve(&task.leg(from), to, index, effort, path),
    )
}

/// The same, with each leg found by `search`.
pub(super) fn join(
    planner: &mut Planner,
    task: &Task,
    stops: &[Place],
    goals: &Place,
    effort: &mut Effort,
    mut path: Option<&mut Path>,
    mut search: impl FnMut(
        &mut Planner,
        &Place,
        &Place,
        &mut Effort,
        Option<&mut Path>,
    ) -> Result<Option<f64>>,
) -> Result<Option<f64>> {
    let mut leg_path = std::mem::take(&mut planner.spare_path);
    let (mut from, mut total) = (task.starts, 0.0);
    for (leg, to) in stops.iter().chain([goals]).enumerate() {
        let wanted = path.is_some().then_some(&mut leg_path);
        let Some(value) = search(planner, from, to, effort, wanted)? else {
            effort.fail_leg(task, leg);
            planner.spare_path = leg_path;
            return Ok(None);
        };
        if let Some(path) = path.as_deref_mut() {
            if leg == 0 {
                path.begin(leg_path.start());
            }
            path.append(&leg_path);
        }
        (from, total) = (to, total + value);
    }
    planner.spare_path = leg_path;
    exact(total).map(Some)
}
