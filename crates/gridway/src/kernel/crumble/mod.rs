//! One stop on a crumbling floor: the way out may not reuse the way in.
//!
//! Seen from the stop, the route is two paths that share no cell, one to a start and one to a
//! goal. That is a cheapest flow of two units, found by two searches (see [`flow`]). A stop of
//! several cells tries them in the order of a lower bound, until the bound says to quit.
//! Worst case: two searches of the whole map for each cell of the stop.

mod flow;

use flow::{Network, Prices};

use crate::field::{Field, Sources};
use crate::parts::{Effort, Outcome};
use crate::path::Path;
use crate::report::DeadEnd;
use crate::task::Task;
use crate::ticks::exact;
use crate::{Cell, Objective, Place, Result};

#[derive(Default)]
pub(crate) struct Crumble;

impl Crumble {
    pub fn route(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Result<Outcome> {
        let mut network = Network::new(task, task.starts, effort)?;
        let mut best: Option<(u128, Path)> = None;
        let mut reached_stop = false;
        for (bound, stop) in candidates(&mut network, task, goals) {
            if best.as_ref().is_some_and(|(total, _)| *total <= bound) {
                break;
            }
            let Some(way_in) = network.way_in(stop) else {
                continue;
            };
            reached_stop = true;
            let found = network.way_out(way_in, goals);
            best = best
                .into_iter()
                .chain(found)
                .min_by_key(|(total, _)| *total);
        }
        effort.spend(network.work());
        let Some((total, shape)) = best else {
            effort.fail_leg(task, 0);
            if reached_stop {
                effort.report.dead_end = Some(DeadEnd::Because(
                    "leg 2 of 2 fails: the goal cannot be reached from stop 1 \
                     without using a cell twice",
                ));
            }
            return Ok(Outcome::NoRoute);
        };
        if let Some(path) = path {
            *path = shape;
        }
        Ok(Outcome::Found(network.prices.value(total, task.first)?))
    }
}

/// The stop's cells, each with what its route would cost on a firm floor, cheapest first.
fn candidates(network: &mut Network, task: &Task, goals: &Place) -> Vec<(u128, Cell)> {
    let stop = &task.rules.stops[0];
    if let Some(cell) = stop.single() {
        return vec![(0, cell)];
    }
    let mut bounds = network.firm_totals(stop, goals);
    bounds.sort_unstable();
    // One cell that leads to no goal is enough to tell which leg fails.
    bounds.truncate(
        bounds
            .partition_point(|&(bound, _)| bound < u128::MAX)
            .max(1),
    );
    bounds
}

/// The second search reaches every cell at once, so a field costs no more than a route.
pub(crate) fn fill(
    task: &Task,
    sources: &Sources,
    effort: &mut Effort,
    field: &mut Field,
) -> Result<()> {
    let places: Vec<Place> = sources.groups().map(|(place, _)| place.clone()).collect();
    let starts = Place::from(task.mask_of(&places));
    let mut network = Network::new(task, &starts, effort)?;
    let mut totals = vec![u128::MAX; task.grid.cell_count()];
    for stop in task.rules.stops[0].cells() {
        if let Some(way_in) = network.way_in(stop) {
            network.ways_out(&way_in, &mut totals);
        }
    }
    effort.spend(network.work());
    let prices: &Prices = &network.prices;
    let costs = totals.into_iter().map(|total| {
        if total == u128::MAX {
            return Ok(f64::INFINITY);
        }
        let cost = sources.least_value() + prices.value(total, Objective::Cost)?;
        match cost <= sources.max_cost {
            true => exact(cost),
            false => Ok(f64::INFINITY),
        }
    });
    *field = Field::from_tree(
        task,
        crate::parts::Window::whole(task.grid),
        costs.collect::<Result<_>>()?,
        None,
    );
    Ok(())
}
