//! Ordered stops of one cell each, as one plain search for each leg.
//!
//! Exact only while nothing (a heading, keys, a budget) carries from one leg into the next.
//! Worst case: that of the kernel behind it, once a leg.

use super::Effort;
use crate::path::Path;
use crate::plan::Planner;
use crate::task::{Features, Task};
use crate::ticks::exact;
use crate::{Place, Result};

pub(crate) fn handles(features: Features) -> bool {
    features - Features::STATELESS == Features::VIA
}

pub(crate) fn solve(
    planner: &mut Planner,
    task: &Task,
    goals: &Place,
    effort: &mut Effort,
    path: Option<&mut Path>,
) -> Result<Option<f64>> {
    through(planner, task, &task.rules.stops, goals, effort, path)
}

/// The best route from the task's starts through single `stops` to `goals`.
pub(super) fn through(
    planner: &mut Planner,
    task: &Task,
    stops: &[Place],
    goals: &Place,
    effort: &mut Effort,
    mut path: Option<&mut Path>,
) -> Result<Option<f64>> {
    let mut leg_path = std::mem::take(&mut planner.spare_path);
    let (mut from, mut total) = (task.starts, 0.0);
    for (index, to) in stops.iter().chain([goals]).enumerate() {
        let wanted = path.is_some().then_some(&mut leg_path);
        let Some(value) = planner.solve(&task.leg(from), to, effort, wanted)? else {
            effort.fail_leg(task, index);
            planner.spare_path = leg_path;
            return Ok(None);
        };
        if let Some(path) = path.as_deref_mut() {
            if index == 0 {
                path.begin(leg_path.start());
            }
            path.append(&leg_path);
        }
        (from, total) = (to, total + value);
    }
    planner.spare_path = leg_path;
    exact(total).map(Some)
}
