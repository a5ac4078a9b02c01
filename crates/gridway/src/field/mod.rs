//! Distance fields: the cost of every cell, and the way back from it.

mod arrivals;
mod diagonals;
mod marks;
pub(crate) mod quadrant;
mod sources;
mod store;
mod tree;

use std::fmt;
use std::ops::Range;

pub(crate) use arrivals::Arrivals;
pub(crate) use diagonals::Diagonals;
pub use sources::Sources;
pub(crate) use tree::{Link, Tree};

use self::store::Store;
use crate::parts::Window;
use crate::{Cell, Error, Heading, Result, Role, Route};

/// The cost of a best route from some [`Sources`] to each cell of a grid, and those routes.
///
/// A field is a snapshot: it borrows nothing, and later edits to the grid do not change it. Pass an
/// old one, or `Field::default()`, to [`Solver::field_into`](crate::Solver::field_into) to reuse its
/// memory.
///
/// ```
/// use gridway::{Cell, Grid, Rules, Solver, Sources};
///
/// let grid = Grid::from_text(".#.\n...", "#")?;
/// let field = Solver::new().field(&grid, &Rules::new(), &Sources::new((0, 0)))?;
/// assert_eq!(field.costs(), [0.0, f64::INFINITY, 4.0, 1.0, 2.0, 3.0]);
/// assert_eq!(field.next_step((0, 2))?, Some(Cell::new(1, 2)));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Field {
    rows: usize,
    cols: usize,
    /// No cell outside this was reached.
    window: Window,
    store: Store,
    heading: Option<Heading>,
}

impl Field {
    /// The number of rows of the grid.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns of the grid.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The cost of `cell`, its source's starting value included. `None` if the cell was not reached
    /// or is off the map.
    #[inline]
    pub fn cost(&self, cell: impl Into<Cell>) -> Option<f64> {
        let cell = Some(cell.into()).filter(|&cell| self.window.contains(cell))?;
        Some(self.store.cost(self.window, cell)).filter(|cost| cost.is_finite())
    }

    /// Every cell's cost, row after row, infinite where unreached.
    pub fn costs(&self) -> Vec<f64> {
        let mut costs = vec![0.0; self.rows * self.cols];
        self.write_costs(0..self.rows, 0..self.cols, &mut costs);
        costs
    }

    /// Writes the costs of a rectangle of cells over `costs`, row after row, infinite where
    /// unreached or off the map.
    ///
    /// # Panics
    /// Unless `costs` has one place for each cell of the rectangle.
    pub fn write_costs(&self, rows: Range<usize>, cols: Range<usize>, costs: &mut [f64]) {
        let cells = rows.len().checked_mul(cols.len());
        assert_eq!(cells, Some(costs.len()), "there must be one cost a cell");
        let shared = |asked: &Range<usize>, known: Range<usize>| {
            asked.start.max(known.start)..asked.end.min(known.end)
        };
        let known = self.window.spans();
        let known = (shared(&rows, known.0), shared(&cols, known.1));
        if known.0.len() * known.1.len() < costs.len() {
            costs.fill(f64::INFINITY);
        }
        if !known.0.is_empty() && !known.1.is_empty() {
            let first = (known.0.start - rows.start) * cols.len() + known.1.start - cols.start;
            self.store
                .write_costs(self.window, &known, cols.len(), &mut costs[first..]);
        }
    }

    /// The reached cells and their costs, in reading order.
    pub fn reached(&self) -> impl Iterator<Item = (Cell, f64)> + '_ {
        let cells = self.store.candidates(self.window);
        cells.filter_map(|cell| Some((cell, self.cost(cell)?)))
    }

    /// The next cell on the way from `cell` to its source; `None` at a source or where unreached.
    /// A source that another source reaches at less than its own starting value has a next cell.
    ///
    /// # Errors
    /// The cell is off the map, or the field has no routes: a crumbling floor with a stop gives none.
    #[inline]
    pub fn next_step(&self, cell: impl Into<Cell>) -> Result<Option<Cell>> {
        let cell = cell.into();
        let cost = self.cost_of_route(cell)?;
        Ok(cost.and_then(|_| self.store.way_back(self.window, cell).next()))
    }

    /// The best route from a source to `cell`, or `None` if the cell was not reached. Its cost is
    /// the field's, so it includes the source's starting value. Fails as [`Field::next_step`] does.
    pub fn route_to(&self, cell: impl Into<Cell>) -> Result<Option<Route>> {
        Ok(self.route_from(cell)?.map(|mut route| {
            route.shape.reverse();
            route.heading = self.heading;
            route
        }))
    }

    /// [`Field::route_to`] walked backwards, from `cell` to its source. Its cost is still the
    /// field's, which counts the cost of `cell` and not that of the source.
    pub fn route_from(&self, cell: impl Into<Cell>) -> Result<Option<Route>> {
        let cell = cell.into();
        Ok(self.cost_of_route(cell)?.map(|cost| {
            let mut route = Route {
                cost,
                found: true,
                ..Route::default()
            };
            route.shape.begin(cell);
            for before in self.store.way_back(self.window, cell) {
                route.shape.move_to(before);
            }
            route
        }))
    }

    /// Rows and columns that hold all the reached cells, unless those are few among them.
    pub(crate) fn dense_spans(&self) -> Option<(Range<usize>, Range<usize>)> {
        let is_sparse = matches!(&self.store, Store::Arrivals(list) if list.is_sparse);
        (!is_sparse).then(|| self.window.spans())
    }

    /// The cost of a cell whose route is asked for.
    #[inline]
    fn cost_of_route(&self, cell: Cell) -> Result<Option<f64>> {
        let (rows, cols, role) = (self.rows, self.cols, Role::Other);
        if cell.row >= rows || cell.col >= cols {
            return Err(Error::OffMap {
                role,
                cell,
                rows,
                cols,
            });
        }
        if matches!(self.store, Store::Tree(_, None)) {
            return Err(Error::unsupported(
                "with a stop on a crumbling floor each cell has a route of its own, which a \
                 field does not keep: ask the solver for it"
                    .into(),
            ));
        }
        Ok(self.cost(cell))
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Field({}x{})", self.rows, self.cols)
    }
}
