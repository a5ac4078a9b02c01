//! Replays a route that somebody else found.

use crate::cell::Cell;
use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::grid::{Grid, Mask};
use crate::path::Path;
use crate::place::Place;
use crate::route::Route;
use crate::rules::{Objective, Rules};
use crate::task::{DerivedGrids, Setting, Task, Wanted};

/// Replays `path` (the start, then the cell where each move ends) under the rules, and returns
/// it as a route with its totals. It does not ask whether the route is a best one. Where
/// several moves lead to one cell, it takes those that make the best route.
///
/// # Errors
/// [`Error::IllegalRoute`] names the first move that breaks a rule. Other errors are those of
/// [`Solver::route`](crate::Solver::route).
///
/// ```
/// use gridway::{Cell, Grid, Rules, check};
///
/// let grid = Grid::from_text(".#.", "#")?;
/// let path = [Cell::new(0, 0), Cell::new(0, 1), Cell::new(0, 2)];
/// assert!(check(&grid, &Rules::new(), (0, 0), (0, 2), &path).is_err());
/// let route = check(&grid, &Rules::new().wall_passes(1), (0, 0), (0, 2), &path)?;
/// assert_eq!(route.cost(), 2.0);
/// # Ok::<(), gridway::Error>(())
/// ```
pub fn check(
    grid: &Grid,
    rules: &Rules,
    from: impl Into<Place>,
    to: impl Into<Place>,
    path: &[Cell],
) -> Result<Route> {
    let (from, to, mut derived) = (from.into(), to.into(), DerivedGrids::default());
    let setting = Setting::new(grid, rules, &[&from, &to], &mut derived)?;
    let (starts, goals) = (setting.starts(from)?, setting.goals(to)?);
    let task = Task::new(&setting, &starts, Wanted::Route)?;
    let shape = replay(&task, Graph::new(&task)?, &goals, path);
    let mut route = Route {
        shape: shape.map_err(|message| Error::IllegalRoute { message })?,
        ..Route::default()
    };
    task.finish(&mut route, None)?;
    Ok(route)
}

fn replay(task: &Task, mut graph: Graph, goals: &Place, cells: &[Cell]) -> Result<Path, String> {
    if let Some(start) = cells.first().filter(|&&start| !task.starts.contains(start)) {
        return Err(format!("it begins at {start}, which is not a start"));
    }
    let objectives = task.objectives();
    let (mut path, first) = graph.replay(task.grid, cells, &objectives)?;
    if task.first == Objective::Worst {
        graph.ceiling = first;
        (path, _) = graph.replay(task.grid, cells, &objectives[1..])?;
    }
    if task.rules.crumble {
        let mut used = Mask::blank(task.grid.rows(), task.grid.cols());
        for (pair, number) in cells.windows(2).zip(1..) {
            let (from, to) = (pair[0], pair[1]);
            used.set_bit(used.index(from), true);
            if used.get(to) {
                return Err(format!(
                    "move {number}, from {from} to {to}, enters a cell that has crumbled"
                ));
            }
        }
    }
    match goals.contains(path.end()) {
        true => Ok(path),
        false => Err(format!("it ends at {}, which is not a goal", path.end())),
    }
}
