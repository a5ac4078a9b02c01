//! The front door for queries: checks them, hands them to the planner, and measures the result.

mod any_angle;

use std::fmt;

use crate::any_angle::AnyAngle;
use crate::closest::nearest_reached;
use crate::field::{Field, Sources};
use crate::index::Index;
use crate::parts::Effort;
use crate::path::Path;
use crate::plan::Planner;
use crate::report::DeadEnd;
use crate::task::{Clearance, Features, Setting, Task};
use crate::{Error, Grid, Objective, Place, Report, Result, Role, Route, Rules};

/// The scratch memory that one query may use, in bytes, unless
/// [`Solver::with_memory_limit`] says otherwise.
pub const DEFAULT_MEMORY_LIMIT: usize = 1 << 30;

/// Answers queries, and keeps its scratch memory for the next. Use one for each thread; it may
/// move from grid to grid.
///
/// Answers are optimal, and the same call gives the same route on every run and CPU. `Ok(None)`
/// means that there is proved to be no route, and [`Solver::report`] then says which leg fails.
///
/// # Errors
/// A query fails if a cell is off the map; a start, goal or stop is empty or on a wall that no
/// rule opens; a number is out of range; the rules do not combine; or a limit is hit.
///
/// ```
/// use gridway::{Grid, Rules, Solver};
///
/// // Pull the lever at the top right, then leave by the bottom left.
/// let grid = Grid::from_text("....\n.XX.\n....", "X")?;
/// let rules = Rules::new().via((0, 3));
/// let route = Solver::new().route(&grid, &rules, (0, 0), (2, 0))?;
/// assert_eq!(route.map(|route| route.steps()), Some(8));
/// # Ok::<(), gridway::Error>(())
/// ```
pub struct Solver {
    planner: Planner,
    any_angle: AnyAngle,
    pub(crate) effort: Effort,
    pub(crate) threads: usize,
    clearance: Clearance,
}

/// One question about one route.
pub(crate) struct Request<'a> {
    pub grid: &'a Grid,
    /// What preparation knows of `grid`.
    pub index: Option<&'a Index>,
    pub rules: &'a Rules,
    pub from: Place,
    pub to: Place,
}

impl<'a> Request<'a> {
    #[inline]
    pub fn new(
        grid: &'a Grid,
        rules: &'a Rules,
        from: impl Into<Place>,
        to: impl Into<Place>,
    ) -> Self {
        Self {
            grid,
            index: None,
            rules,
            from: from.into(),
            to: to.into(),
        }
    }
}

impl Solver {
    /// A solver that has allocated nothing yet.
    pub fn new() -> Self {
        Self {
            planner: Planner::default(),
            any_angle: AnyAngle::default(),
            effort: Effort::new(DEFAULT_MEMORY_LIMIT),
            threads: 0,
            clearance: Clearance::default(),
        }
    }

    /// Sets the scratch memory that one query may use. Past it, the query fails with
    /// [`Error::MemoryLimit`].
    #[must_use]
    pub fn with_memory_limit(mut self, bytes: usize) -> Self {
        self.effort.memory_limit = bytes;
        self
    }

    /// Sets the threads that a batch runs on. The default, 0, is one for each core.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// A best route from any cell of `from` to any cell of `to`.
    pub fn route(
        &mut self,
        grid: &Grid,
        rules: &Rules,
        from: impl Into<Place>,
        to: impl Into<Place>,
    ) -> Result<Option<Route>> {
        let mut route = Route::default();
        let found = self.route_into(grid, rules, from, to, &mut route)?;
        Ok(found.then_some(route))
    }

    /// As [`Solver::route`], but reuses the memory of `route`, so that a warm solver allocates
    /// nothing under plain rules. Returns whether there is a route; if not, `route` is blank.
    pub fn route_into(
        &mut self,
        grid: &Grid,
        rules: &Rules,
        from: impl Into<Place>,
        to: impl Into<Place>,
        route: &mut Route,
    ) -> Result<bool> {
        let value = self.answer(Request::new(grid, rules, from, to), Some(route))?;
        Ok(value.is_some())
    }

    /// The cost of a best route. The route is built only if the cost cannot be had without it.
    pub fn cost(
        &mut self,
        grid: &Grid,
        rules: &Rules,
        from: impl Into<Place>,
        to: impl Into<Place>,
    ) -> Result<Option<f64>> {
        self.answer_cost(Request::new(grid, rules, from, to))
    }

    /// The least cost, steps or turns, whichever `rules` minimize first.
    pub fn minimum(
        &mut self,
        grid: &Grid,
        rules: &Rules,
        from: impl Into<Place>,
        to: impl Into<Place>,
    ) -> Result<Option<f64>> {
        self.answer(Request::new(grid, rules, from, to), None)
    }

    /// As [`Solver::route`], but with no route it gives the best one to the reachable cell that
    /// is nearest a goal in a straight line, and [`Route::found`] is false. Goals and stops may
    /// be walls.
    ///
    /// `None` means that no route keeps the rules, wherever it ends: a stop is out of reach, say.
    ///
    /// ```
    /// use gridway::{Cell, Grid, Rules, Solver};
    ///
    /// let grid = Grid::from_text("...#.", "#")?;
    /// let route = Solver::new().closest(&grid, &Rules::new(), (0, 0), (0, 4))?.unwrap();
    /// assert_eq!((route.found(), route.end()), (false, Cell::new(0, 2)));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn closest(
        &mut self,
        grid: &Grid,
        rules: &Rules,
        from: impl Into<Place>,
        to: impl Into<Place>,
    ) -> Result<Option<Route>> {
        self.effort.report.clear();
        let setting = Setting::with_any_stops(grid, rules, &mut self.clearance)?;
        let from = setting.starts(from.into())?;
        let (aims, goals) = setting.aims(to.into(), Role::Goal)?;
        let Some(rules) = &setting.with_usable_stops(rules)? else {
            let cause = "a stop is not a cell that a route can be in";
            self.effort.report.dead_end = Some(DeadEnd::Because(cause));
            return Ok(None);
        };
        let mut dead_end = Some(DeadEnd::Because(
            "the goal is not a cell that a route can be in",
        ));
        if !goals.is_empty() {
            if let Some(route) = self.route(grid, rules, &from, goals)? {
                return Ok(Some(route));
            }
            dead_end = self.effort.report.dead_end;
        }
        let sources = Sources::new(&from);
        let field = match self.field(grid, rules, &sources) {
            // Only what is reached matters, however dear.
            Err(Error::Overflow) => {
                self.field(&Grid::from_floor(grid.floor().clone()), rules, &sources)?
            }
            field => field?,
        };
        let nearest = nearest_reached(&field, &aims);
        let mut route = None;
        if !nearest.is_empty() {
            route = self.route(grid, rules, from, nearest)?;
        }
        self.effort.report.dead_end = dead_end;
        Ok(route.map(|route| Route {
            found: false,
            ..route
        }))
    }

    /// For each cell, the cost of a best route to it from `sources`.
    ///
    /// Where the objectives leave that cost open, as fewest turns alone does, it is the least.
    pub fn field(&mut self, grid: &Grid, rules: &Rules, sources: &Sources) -> Result<Field> {
        let mut field = Field::default();
        self.field_into(grid, rules, sources, &mut field)?;
        Ok(field)
    }

    /// As [`Solver::field`], but reuses the memory of `field`.
    pub fn field_into(
        &mut self,
        grid: &Grid,
        rules: &Rules,
        sources: &Sources,
        field: &mut Field,
    ) -> Result<()> {
        self.effort.report.clear();
        let setting = Setting::new(grid, rules, &mut self.clearance)?;
        let sources = sources.checked(&setting)?;
        let values = || sources.groups().map(|(_, value)| value);
        let whole = values().all(|value| value.fract() == 0.0);
        let task = Task::new(&setting, sources.first_place())?.for_field(whole);
        let counts_moves =
            task.first != Objective::Cost || task.has(Features::HAZARD | Features::CRUMBLE);
        if counts_moves && values().any(|value| value != sources.least_value()) {
            return Err(Error::unsupported(
                "sources may have different starting values only if cost is minimized first, \
                 with no hazard and no stop on a crumbling floor"
                    .into(),
            ));
        }
        self.planner.fill(&task, &sources, &mut self.effort, field)
    }

    /// How the last query went.
    pub fn report(&self) -> &Report {
        &self.effort.report
    }

    /// For the project's tests: insists on one kernel wherever it applies.
    #[doc(hidden)]
    pub fn force_kernel(&mut self, name: Option<&'static str>) {
        assert!(name.is_none_or(|name| Planner::knows(name)));
        self.effort.forced = name;
    }

    /// The least value of the first objective, with the route written over `route`.
    pub(crate) fn answer(
        &mut self,
        request: Request,
        route: Option<&mut Route>,
    ) -> Result<Option<f64>> {
        self.effort.report.clear();
        let setting = Setting::new(request.grid, request.rules, &mut self.clearance)?;
        let (starts, goals) = (setting.starts(request.from)?, setting.goals(request.to)?);
        let task = Task::new(&setting, &starts)?;
        let index = request.index.filter(|_| request.rules.radius == 0.0);

        let mut spare = task.sums_rounded_legs().then(Route::default);
        let mut route = route.or(spare.as_mut());
        let path: Option<&mut Path> = route.as_mut().map(|route| &mut route.shape);
        let mut value = self
            .planner
            .solve(&task, &goals, index, &mut self.effort, path)?;
        match route {
            Some(route) if value.is_some() => {
                task.finish(route, value)?;
                if task.sums_rounded_legs() {
                    value = Some(route.cost);
                }
            }
            Some(route) => route.blank(),
            None => {}
        }
        if value.is_some() {
            self.effort.report.dead_end = None;
        } else if self.effort.report.dead_end.is_none() {
            self.effort.fail_leg(&task, 0);
        }
        Ok(value)
    }

    pub(crate) fn answer_cost(&mut self, request: Request) -> Result<Option<f64>> {
        if request.rules.first == Objective::Cost {
            return self.answer(request, None);
        }
        let mut route = Route::default();
        Ok(self.answer(request, Some(&mut route))?.map(|_| route.cost))
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("memory_limit", &self.effort.memory_limit)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
