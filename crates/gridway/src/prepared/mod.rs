//! Prepared maps: a second's work once, and then exact routes in microseconds.

mod file;
mod preparation;
mod table;

use std::fmt;

pub use preparation::Preparation;

use crate::index::Index;
use crate::solver::Request;
use crate::{Cell, Grid, Method, Moves, Place, Result, Route, Rules, Solver};

/// A grid that no longer changes, with an index that answers queries on it in microseconds.
///
/// It owns its grid and lends it only for reading, so it cannot go stale. Threads may share it,
/// each with a [`Solver`] of its own.
///
/// Queries take any [`Rules`], and cost the same as the solver's own on [`Prepared::grid`], though
/// a tie may go to another route. The index answers [`Prepared::rules`] between single cells, and
/// the legs of stops and of cells to collect. Other rules get the ordinary search.
///
/// ```
/// use gridway::{Grid, Moves, Prepared, Solver};
///
/// let map = Prepared::new(Grid::from_text("....\n.##.\n....", "#")?, Moves::Eight)?;
/// let mut solver = Solver::new();
/// assert_eq!(map.cost(&mut solver, &map.rules(), (1, 0), (1, 3))?, Some(5.0));
///
/// let saved = map.to_bytes();
/// let map = Prepared::from_bytes(&saved)?;
/// let route = map.route(&mut solver, &map.rules().via((2, 1)), (1, 0), (1, 3))?;
/// assert_eq!(route.map(|route| route.steps()), Some(5));
/// # Ok::<(), gridway::Error>(())
/// ```
pub struct Prepared {
    grid: Grid,
    index: Index,
    rebuilt: bool,
}

impl Prepared {
    /// Prepares `grid` for four or eight moves within the default budget; see [`Preparation`].
    ///
    /// # Errors
    /// The moves are neither four nor eight, or a cell of the grid does not cost 1.
    pub fn new(grid: Grid, moves: Moves) -> Result<Self> {
        Preparation::new(moves).run(grid)
    }

    /// The grid. To edit the map, clone this and prepare it again.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The moves that it was prepared for.
    pub fn moves(&self) -> Moves {
        if self.index.diagonals {
            Moves::Eight
        } else {
            Moves::Four
        }
    }

    /// The rules that it was prepared for: its moves, and nothing else.
    pub fn rules(&self) -> Rules {
        Rules::new().moves(self.moves())
    }

    /// The best method that the budget allowed.
    pub fn method(&self) -> Method {
        self.index.method()
    }

    /// The bytes that it holds in memory.
    pub fn memory(&self) -> usize {
        let masks = [self.grid.floor(), self.grid.transposed()];
        self.index.bytes()
            + masks
                .iter()
                .map(|mask| size_of_val(mask.words()))
                .sum::<usize>()
    }

    /// Whether [`Prepared::from_bytes`] met another release's index, and prepared the grid anew.
    /// Saving it again makes the next load quick.
    pub fn was_rebuilt(&self) -> bool {
        self.rebuilt
    }

    /// As [`Solver::route`].
    pub fn route(
        &self,
        solver: &mut Solver,
        rules: &Rules,
        from: impl Into<Place>,
        to: impl Into<Place>,
    ) -> Result<Option<Route>> {
        let mut route = Route::default();
        Ok(self
            .route_into(solver, rules, from, to, &mut route)?
            .then_some(route))
    }

    /// As [`Solver::route_into`].
    pub fn route_into(
        &self,
        solver: &mut Solver,
        rules: &Rules,
        from: impl Into<Place>,
        to: impl Into<Place>,
        route: &mut Route,
    ) -> Result<bool> {
        Ok(solver
            .answer(self.request(rules, from.into(), to.into()), Some(route))?
            .is_some())
    }

    /// As [`Solver::cost`].
    pub fn cost(
        &self,
        solver: &mut Solver,
        rules: &Rules,
        from: impl Into<Place>,
        to: impl Into<Place>,
    ) -> Result<Option<f64>> {
        solver.answer_cost(self.request(rules, from.into(), to.into()))
    }

    /// As [`Solver::routes`], on the solver's threads.
    pub fn routes<C: Into<Cell> + Copy + Sync>(
        &self,
        solver: &mut Solver,
        rules: &Rules,
        trips: &[(C, C)],
    ) -> Result<Vec<Option<Route>>> {
        solver.batch(trips, |solver, &(from, to)| {
            self.route(solver, rules, from.into(), to.into())
        })
    }

    #[inline]
    fn request<'a>(&'a self, rules: &'a Rules, from: Place, to: Place) -> Request<'a> {
        Request {
            index: Some(&self.index),
            ..Request::new(&self.grid, rules, from, to)
        }
    }
}

impl fmt::Debug for Prepared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prepared")
            .field("grid", &self.grid)
            .field("moves", &self.moves())
            .field("method", &self.method())
            .finish_non_exhaustive()
    }
}
