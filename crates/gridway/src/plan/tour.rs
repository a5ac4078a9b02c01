//! Cells to collect, by their pairwise distances and then the best order.
//!
//! The order comes from the search of a [`Network`]. Where that is slow, as when ways differ by
//! direction, it comes from a table over subsets (Held and Karp): `best[set][last]` is the least cost
//! of visiting exactly `set` and stopping on its cell `last`. With n cells that takes n² 2ⁿ additions
//! and 8 n 2ⁿ bytes, whatever the map.

use super::order::{Network, Waypoint};
use super::{Planner, legs};
use crate::grid::ones;
use crate::index::Index;
use crate::parts::{Effort, Outcome, UNLIMITED};
use crate::path::Path;
use crate::report::DeadEnd;
use crate::task::{Features, Task};
use crate::{Cell, Error, Field, Objective, Place, Result, Route, Sources};

/// Up to here, the table is quicker than setting up the network's search.
const FEW_CELLS: usize = 10;
/// One state of the network's search takes about as long as this many sets of the table.
const SETS_A_STATE: u64 = 128;
/// A field fills about this many cells in the time of one unit of a route's work.
const FIELD_CELLS_A_UNIT: u64 = 16;

/// The first objective's value, and the cost if that breaks ties.
type Distance = (f64, f64);
const OUT_OF_REACH: Distance = (f64::INFINITY, 0.0);

struct Tour<'a> {
    planner: &'a mut Planner,
    task: &'a Task<'a>,
    index: Option<&'a Index>,
    effort: &'a mut Effort,
}

pub(super) fn solve(
    planner: &mut Planner,
    task: &Task,
    goals: &Place,
    index: Option<&Index>,
    effort: &mut Effort,
    path: Option<&mut Path>,
) -> Result<Option<f64>> {
    let cells: Vec<Cell> = task.union(&task.rules.collect).cells().take(64).collect();
    if cells.len() == 64 {
        return Err(Error::TooManyStates);
    }
    let Some(costs) = (Tour {
        planner,
        task,
        index,
        effort,
    })
    .costs(&cells, goals)?
    else {
        return Ok(None);
    };
    let Some(order) = best_order(costs, effort)? else {
        let cause = "no one route visits all the cells to collect and then the goal";
        effort.report.dead_end = Some(DeadEnd::Because(cause));
        return Ok(None);
    };
    let stops: Vec<Place> = order.into_iter().map(|at| cells[at].into()).collect();
    legs::through(planner, task, &stops, goals, index, effort, path)
}

impl Tour<'_> {
    /// The costs of a [`Network`], or `None` if they show that there is no route.
    fn costs(&mut self, cells: &[Cell], goals: &Place) -> Result<Option<Vec<Vec<f64>>>> {
        let (task, work_before) = (self.task, self.effort.report.work());
        let (mut ways_in, mut ways_out) = (Vec::new(), Vec::new());
        for &cell in cells {
            let can_be_entered = !task.grid.is_wall(cell) || task.has(Features::LANDING);
            let way_in = can_be_entered.then(|| self.search(task.starts, &cell.into()));
            let Some(way_in) = way_in.transpose()?.filter(|way| way.0.is_finite()) else {
                self.effort.report.dead_end = Some(DeadEnd::Uncollected(cell));
                return Ok(None);
            };
            ways_in.push(way_in);
        }
        // The ways in took about as long as those from each cell will.
        let work = self.effort.report.work() - work_before;
        let mut by_fields = cells.len() > 4
            && self.index.is_none()
            && work * FIELD_CELLS_A_UNIT > task.grid.cell_count() as u64;
        for &cell in cells {
            ways_out.push(self.search(&cell.into(), goals)?);
        }
        if ways_out.iter().all(|way| way.0.is_infinite()) {
            let cause = "the goal cannot be reached from any cell to collect";
            self.effort.report.dead_end = Some(DeadEnd::Because(cause));
            return Ok(None);
        }

        let (mut rows, mut field) = (Vec::new(), Field::default());
        by_fields &= task.first == Objective::Cost || task.has(Features::TIE_BREAK);
        for (&from, way_out) in cells.iter().zip(ways_out) {
            let start = Place::from(from);
            if by_fields {
                match self.planner.fill(
                    &task.leg(&start),
                    &Sources::new(from),
                    self.effort,
                    &mut field,
                ) {
                    // The cell that is too dear may lie off the tour.
                    Err(Error::Overflow) => by_fields = false,
                    filled => filled?,
                }
            }
            let distance = |&to: &Cell| match (by_fields, task.first) {
                (false, _) => self.search(&start, &to.into()),
                (true, Objective::Cost) => {
                    Ok(field.cost(to).map_or(OUT_OF_REACH, |cost| (cost, 0.0)))
                }
                (true, _) => Ok(field
                    .route_to(to)?
                    .map_or(OUT_OF_REACH, |route| (route.steps() as f64, route.cost()))),
            };
            let mut row = cells.iter().map(distance).collect::<Result<Vec<_>>>()?;
            row.extend([OUT_OF_REACH, way_out]);
            rows.push(row);
        }
        ways_in.extend([OUT_OF_REACH; 2]);
        rows.extend([ways_in, vec![OUT_OF_REACH; cells.len() + 2]]);
        // The costs that break ties must add up to less than one step.
        let dearest = rows
            .iter()
            .flatten()
            .map(|way| way.1)
            .fold(f64::MIN_POSITIVE, f64::max);
        let joined = |row: Vec<Distance>| {
            row.into_iter()
                .map(|way| way.0 + way.1 / dearest / 128.0)
                .collect()
        };
        Ok(Some(rows.into_iter().map(joined).collect()))
    }

    fn search(&mut self, from: &Place, to: &Place) -> Result<Distance> {
        let (leg, mut route) = (self.task.leg(from), Route::default());
        let path = leg.has(Features::TIE_BREAK).then_some(&mut route.shape);
        let Some(value) = self
            .planner
            .solve(&leg, to, self.index, self.effort, path)?
        else {
            return Ok(OUT_OF_REACH);
        };
        if leg.has(Features::TIE_BREAK) {
            leg.finish(&mut route, None)?;
        }
        Ok((value, route.cost))
    }
}

fn best_order(costs: Vec<Vec<f64>>, effort: &mut Effort) -> Result<Option<Vec<usize>>> {
    let count = costs.len() - 2;
    let table_bytes = usize::try_from(((count * size_of::<f64>()) as u128) << count);
    let fits = table_bytes.is_ok_and(|bytes| effort.allow(bytes).is_ok());
    if count > FEW_CELLS || !fits {
        let points = (0..count)
            .map(|bit| Waypoint {
                gives: 1 << bit,
                needs: None,
            })
            .collect();
        let network = Network {
            points,
            costs: costs.clone(),
            wanted: (1 << count) - 1,
        };
        let outer = std::mem::replace(
            &mut effort.budget,
            if fits {
                (1 << count) / SETS_A_STATE
            } else {
                UNLIMITED
            },
        );
        let outcome = network.best_order(effort);
        effort.budget = outer;
        match outcome? {
            Outcome::Found(order) => return Ok(Some(order)),
            Outcome::NoRoute => return Ok(None),
            Outcome::GaveUp => {}
        }
    }
    effort.spend(1 << count);
    let ways_to = |to: usize| costs[..count].iter().map(|row| row[to]).collect::<Vec<_>>();
    let between: Vec<_> = (0..count).map(ways_to).collect();
    by_table(&costs[count], &between, &ways_to(count + 1), effort)
}

/// `between[to][from]` is the cost from one cell to another.
fn by_table(
    ways_in: &[f64],
    between: &[Vec<f64>],
    ways_out: &[f64],
    effort: &Effort,
) -> Result<Option<Vec<usize>>> {
    let count = between.len();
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
