use crate::search::Model;
use crate::task::{Clearance, Setting, Task};
use crate::{Cell, Error, Grid, Mask, Place, Result, Role, Route, Rules};

/// Replays `path` (the start, then the cell where each move ends) under the rules, and returns
/// it as a route with its totals. It does not ask whether the route is a best one.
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
    let mut clearance = Clearance::default();
    let setting = Setting::new(grid, rules, &mut clearance)?;
    let (starts, goals) = (setting.starts(from.into())?, setting.goals(to.into())?);
    let task = Task::new(&setting, &starts)?;
    let model = Model::new(&task)?;
    let mut route = Route::default();
    replay(&task, &model, &goals, path, &mut route)
        .map_err(|message| Error::IllegalRoute { message })?;
    task.finish(&mut route, None)?;
    Ok(route)
}

fn replay(
    task: &Task,
    model: &Model,
    goals: &Place,
    path: &[Cell],
    route: &mut Route,
) -> Result<(), String> {
    let &[start, ..] = path else {
        return Err("it has no cells".into());
    };
    if !task.starts.contains(start) {
        return Err(format!("it begins at {start}, which is not a start"));
    }
    let mut state = model
        .begin(start)
        .map_err(|fault| format!("its start {start} {fault}"))?;
    route.shape.begin(start);
    let mut used = Mask::blank(task.grid.rows(), task.grid.cols());
    for (pair, number) in path.windows(2).zip(1..) {
        let (from, to) = (pair[0], pair[1]);
        let at_fault = |fault| format!("move {number}, from {from} to {to}, {fault}");
        used.check_cell(to, Role::Other)
            .map_err(|_| at_fault("leaves the map"))?;
        used.set_bit(used.index(from), true);
        if task.rules.crumble && used.get(to) {
            return Err(at_fault("enters a cell that has crumbled"));
        }
        state = model.follow(from, state, number, to).map_err(at_fault)?.1;
        route.shape.move_to(to);
    }
    if !goals.contains(route.end()) {
        return Err(format!("it ends at {}, which is not a goal", route.end()));
    }
    model
        .unfinished(state)
        .map_or(Ok(()), |fault| Err(format!("it {fault}")))
}
