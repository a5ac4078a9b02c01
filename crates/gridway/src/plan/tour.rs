//! Cells to collect, by their pairwise distances and a table over subsets (Held and Karp).
//!
//! `best[set][last]` is the least cost of visiting exactly `set` and stopping on its cell `last`.
//! With n cells that takes n fields, n² 2ⁿ additions and 8 n 2ⁿ bytes, whatever the map.

use super::{Planner, legs};
use crate::grid::ones;
use crate::index::Index;
use crate::parts::Effort;
use crate::path::Path;
use crate::report::DeadEnd;
use crate::task::Task;
use crate::{Cell, Error, Field, Objective, Place, Result, Sources};

/// Up to here, a search for each pair is less work than a field for each cell.
const FEW_CELLS: usize = 4;

pub(super) fn solve(
    planner: &mut Planner,
    task: &Task,
    goals: &Place,
    index: Option<&Index>,
    effort: &mut Effort,
    path: Option<&mut Path>,
) -> Result<Option<f64>> {
    let mask = task.mask_of(&task.rules.collect);
    let count = mask.count();
    if count >= u64::BITS as usize {
        return Err(Error::TooManyStates);
    }
    let cells: Vec<Cell> = mask.cells().collect();
    let mut search = |from: &Place, to: &Place, effort: &mut Effort| -> Result<f64> {
        let value = planner.solve(&task.leg(from), to, index, effort, None)?;
        Ok(value.unwrap_or(f64::INFINITY))
    };
    let (mut ways_in, mut ways_out) = (Vec::new(), Vec::new());
    for &cell in &cells {
        let mut way_in = f64::INFINITY;
        if !task.grid.is_wall(cell) {
            way_in = search(task.starts, &cell.into(), effort)?;
        }
        if way_in.is_infinite() {
            effort.report.dead_end = Some(DeadEnd::Uncollected(cell));
            return Ok(None);
        }
        ways_in.push(way_in);
        ways_out.push(search(&cell.into(), goals, effort)?);
    }
    if ways_out.iter().all(|cost| cost.is_infinite()) {
        let cause = "the goal cannot be reached from any cell to collect";
        effort.report.dead_end = Some(DeadEnd::Because(cause));
        return Ok(None);
    }
    let table_bytes = ((count * size_of::<f64>()) as u128) << count;
    effort.allow(table_bytes.try_into().map_err(|_| effort.out_of_memory())?)?;

    let between = distances(planner, task, &cells, index, effort)?;
    let Some(order) = best_order(&ways_in, &between, &ways_out, effort)? else {
        let cause = "no one route visits all the cells to collect and then the goal";
        effort.report.dead_end = Some(DeadEnd::Because(cause));
        return Ok(None);
    };
    let stops: Vec<Place> = order.into_iter().map(|at| cells[at].into()).collect();
    let value = legs::through(planner, task, &stops, goals, index, effort, path)?;
    effort.spend(1 << count);
    Ok(value)
}

/// The cost from cell `from` to cell `to`, at `[to][from]`.
fn distances(
    planner: &mut Planner,
    task: &Task,
    cells: &[Cell],
    index: Option<&Index>,
    effort: &mut Effort,
) -> Result<Vec<Vec<f64>>> {
    let mut by_fields = cells.len() > FEW_CELLS && index.is_none() && task.first == Objective::Cost;
    let mut between = vec![Vec::new(); cells.len()];
    let mut field = Field::default();
    for &from in cells {
        let start = Place::from(from);
        let leg = task.leg(&start);
        if by_fields {
            match planner.fill(&leg, &Sources::new(from), effort, &mut field) {
                // The cell that is too dear may lie off the tour.
                Err(Error::Overflow) => by_fields = false,
                filled => filled?,
            }
        }
        for (costs, &to) in between.iter_mut().zip(cells) {
            let cost = if by_fields {
                field.cost(to)
            } else {
                planner.solve(&leg, &to.into(), index, effort, None)?
            };
            costs.push(cost.unwrap_or(f64::INFINITY));
        }
    }
    Ok(between)
}

fn best_order(
    ways_in: &[f64],
    between: &[Vec<f64>],
    ways_out: &[f64],
    effort: &Effort,
) -> Result<Option<Vec<usize>>> {
    let count = ways_in.len();
    let mut best = Vec::new();
    best.try_reserve_exact(count << count)
        .map_err(|_| effort.out_of_memory())?;
    best.resize(count << count, f64::INFINITY);
    for set in 1..1usize << count {
        for last in ones(set as u64).map(|bit| bit as usize) {
            best[set * count + last] = match set ^ 1 << last {
                0 => ways_in[last],
                before => least_sum(&best[before * count..][..count], &between[last]),
            };
        }
    }
    let (mut set, mut onward) = ((1usize << count) - 1, ways_out);
    let mut order = Vec::with_capacity(count);
    while set != 0 {
        let row = &best[set * count..][..count];
        let least = least_sum(row, onward);
        let is_best = |&last: &usize| least.is_finite() && row[last] + onward[last] == least;
        let Some(last) = (0..count).find(is_best) else {
            return Ok(None);
        };
        order.push(last);
        (set, onward) = (set ^ 1 << last, &between[last]);
    }
    order.reverse();
    Ok(Some(order))
}

#[inline]
fn least_sum(firsts: &[f64], seconds: &[f64]) -> f64 {
    // Costs are never negative, so their bits order as they do, and integer minima pipeline.
    let sums = firsts.iter().zip(seconds).map(|(a, b)| (a + b).to_bits());
    sums.min().map_or(f64::INFINITY, f64::from_bits)
}
