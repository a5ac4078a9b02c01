//! Many keys, without a search over every set of them in every cell.
//!
//! A flood that opens each door as it meets its key settles "no route". Where doors bear only on
//! the moves that enter them, the distances between keys and doors make a small [`Network`].

use super::order::{Network, Waypoint};
use super::{Planner, legs};
use crate::cell::Cell;
use crate::error::Result;
use crate::field::{Field, Sources};
use crate::graph::{Board, Kind, Kinds};
use crate::grid::Grid;
use crate::parts::{Effort, Outcome};
use crate::path::Path;
use crate::place::Place;
use crate::report::DeadEnd;
use crate::rules::Objective;
use crate::task::{Features, Task};

/// Each waypoint takes a field, and the network's set-up grows with their cube.
const MOST_WAYPOINTS: usize = 200;

/// Proves that there is no route, or gives up.
pub(super) fn flood(
    planner: &mut Planner,
    task: &Task,
    goals: &Place,
    effort: &mut Effort,
) -> Result<Outcome> {
    let mut grid = Grid::from_floor(task.grid.floor().clone());
    let mut shut: Vec<_> = task.rules.locks.iter().collect();
    shut.iter()
        .try_for_each(|lock| set_walls(&mut grid, &lock.doors, true))?;
    set_walls(&mut grid, task.starts, false)?;
    let features = task.features & (Features::STATELESS | Features::WALL_PASSES | Features::JUMPS);
    let mut field = Field::default();
    let is_reached =
        |field: &Field, place: &Place| place.cells().any(|cell| field.cost(cell).is_some());
    loop {
        let relaxed = Task {
            grid: &grid,
            features,
            ..*task
        }
        .unpriced();
        planner.fill(&relaxed, &Sources::new(task.starts), effort, &mut field)?;
        let opened: Vec<_> = shut
            .extract_if(.., |lock| is_reached(&field, &lock.keys))
            .collect();
        if opened.is_empty() {
            break;
        }
        opened
            .iter()
            .try_for_each(|lock| set_walls(&mut grid, &lock.doors, false))?;
    }
    let mut ends = task.rules.stops.iter().chain([goals]);
    let to_collect = task.union(&task.rules.collect);
    if let Some(cell) = to_collect.cells().find(|&cell| field.cost(cell).is_none()) {
        effort.report.dead_end = Some(DeadEnd::Uncollected(cell));
    } else if let Some(leg) = ends.position(|end| !is_reached(&field, end)) {
        effort.fail_leg(task, leg);
    } else {
        return Ok(Outcome::GaveUp);
    }
    Ok(Outcome::NoRoute)
}

/// Gives up if the waypoints are too many, or if a door bears on a move that passes it.
pub(super) fn route(
    planner: &mut Planner,
    task: &Task,
    goals: &Place,
    effort: &mut Effort,
    path: Option<&mut Path>,
) -> Result<Outcome> {
    let doors = task.union(task.rules.locks.iter().map(|lock| &lock.doors));
    let Some((cells, points, wanted)) = waypoints(task).filter(|_| task.first == Objective::Cost)
    else {
        return Ok(Outcome::GaveUp);
    };
    let mut grid = task.grid.clone();
    set_walls(&mut grid, &doors, false)?;
    let starts_on_door = doors.cells().any(|door| task.starts.contains(door));
    if starts_on_door || is_beside_a_move(task, &grid, &doors) {
        return Ok(Outcome::GaveUp);
    }
    set_walls(&mut grid, &doors, true)?;

    let (mut costs, mut field) = (Vec::new(), Field::default());
    for from in cells
        .iter()
        .copied()
        .map(Place::from)
        .chain([task.starts.clone()])
    {
        let own: Place = doors.cells().filter(|&door| from.contains(door)).collect();
        let others: Place = doors.cells().filter(|&door| !from.contains(door)).collect();
        set_walls(&mut grid, &own, false)?;
        let mut leg = Task {
            grid: &grid,
            occupied: Some(&others),
            ..task.leg(&from)
        };
        leg.features |= Features::OCCUPIED;
        planner.fill(&leg, &Sources::new(&from), effort, &mut field)?;
        let cost = |cell| field.cost(cell).unwrap_or(f64::INFINITY);
        let ways_out = goals
            .cells()
            .filter(|&goal| !others.contains(goal))
            .map(cost);
        let ends = [f64::INFINITY, ways_out.fold(f64::INFINITY, f64::min)];
        costs.push(cells.iter().copied().map(cost).chain(ends).collect());
        set_walls(&mut grid, &own, true)?;
    }
    costs.push(vec![f64::INFINITY; cells.len() + 2]);
    let order = match (Network {
        points,
        costs,
        wanted,
    })
    .best_order(effort)?
    {
        Outcome::Found(order) => order,
        Outcome::NoRoute => return Ok(Outcome::NoRoute),
        Outcome::GaveUp => return Ok(Outcome::GaveUp),
    };

    // Each leg goes round all the doors but those at its ends.
    let stops: Vec<Place> = order.into_iter().map(|point| cells[point].into()).collect();
    let total = legs::join(
        planner,
        task,
        &stops,
        goals,
        effort,
        path,
        |planner, from, to, effort, path| {
            let is_end =
                |door| from.contains(door) || (!std::ptr::eq(to, goals) && to.contains(door));
            let ends: Place = doors.cells().filter(|&door| is_end(door)).collect();
            set_walls(&mut grid, &ends, false)?;
            let to: Place = to.cells().filter(|&cell| !grid.is_wall(cell)).collect();
            let value = planner.solve(
                &Task {
                    grid: &grid,
                    ..task.leg(from)
                },
                &to,
                None,
                effort,
                path,
            );
            set_walls(&mut grid, &ends, true)?;
            value
        },
    );
    Ok(total?.into())
}

/// Every key, door and cell to collect, and the bits of the cells to collect; unless they are so
/// many beside the sets of things that the general search would be quicker.
fn waypoints(task: &Task) -> Option<(Vec<Cell>, Vec<Waypoint>, u64)> {
    let (locks, to_collect) = (&task.rules.locks, task.union(&task.rules.collect));
    let places = locks
        .iter()
        .flat_map(|lock| [&lock.keys, &lock.doors])
        .chain([&to_collect]);
    let cells: Vec<Cell> = task
        .union(places)
        .cells()
        .take(MOST_WAYPOINTS + 1)
        .collect();
    let mut things: Vec<Place> = locks.iter().map(|lock| lock.keys.clone()).collect();
    things.extend(to_collect.cells().take(64).map(Place::from));
    if cells.len() > MOST_WAYPOINTS || things.len() > 64 || cells.len() as u128 > 1 << things.len()
    {
        return None;
    }
    let bits = |places: &mut dyn Iterator<Item = &Place>, cell| {
        (0..)
            .zip(places)
            .map(|(bit, place)| u64::from(place.contains(cell)) << bit)
            .sum::<u64>()
    };
    let point = |&cell: &Cell| Waypoint {
        gives: bits(&mut things.iter(), cell),
        needs: Some(bits(&mut locks.iter().map(|lock| &lock.doors), cell))
            .filter(|&keys| keys != 0),
    };
    let points = cells.iter().map(point).collect();
    Some((
        cells,
        points,
        (locks.len()..things.len()).map(|bit| 1 << bit).sum(),
    ))
}

/// Whether some move on the `open` grid passes over a door, or needs one to be clear.
fn is_beside_a_move(task: &Task, open: &Grid, doors: &Place) -> bool {
    let board = Board::new(task);
    let is_floor = |cell: Option<Cell>| cell.is_some_and(|cell| !open.is_wall(cell));
    let is_legal = |kind: &Kind, from: Cell| {
        let shut = kind
            .clear
            .iter()
            .filter(|&&by| !is_floor(board.shift(from, by)));
        is_floor(Some(from))
            && is_floor(board.shift(from, kind.by))
            && shut.count() <= kind.may_be_shut
    };
    Kinds::new(task, &board).all.iter().any(|kind| {
        let starts = |door| {
            kind.clear
                .iter()
                .filter_map(move |by| board.shift(door, (-by.0, -by.1)))
        };
        kind.reach > 1
            || kind.slides
            || doors
                .cells()
                .flat_map(starts)
                .any(|from| is_legal(kind, from))
    })
}

fn set_walls(grid: &mut Grid, cells: &Place, is_wall: bool) -> Result<()> {
    cells
        .cells()
        .try_for_each(|cell| grid.set_wall(cell, is_wall))
}
