//! Distance fields: the cost of every cell, and the way back from it.

mod sources;

pub use sources::Sources;

use crate::task::Task;
use crate::{Cell, Error, Heading, Result, Role, Route};

/// The cost of a best route from some sources to each cell of a grid.
#[derive(Clone, Debug, Default)]
pub struct Field {
    rows: usize,
    cols: usize,
    costs: Vec<f64>,
    tree: Option<Tree>,
    heading: Option<Heading>,
}

/// Routes under rules with state, where the way on from a cell depends on how it was reached.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    /// For each cell, row after row, the link at which its best route ends.
    pub ends: Vec<u32>,
    pub links: Vec<Link>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    /// Counted row after row.
    pub cell: u32,
    /// The link before; at a source, this link itself.
    pub parent: u32,
}

impl Field {
    /// `costs` go row after row, infinite where unreached. With no tree the field has no routes.
    pub(crate) fn from_tree(task: &Task, costs: Vec<f64>, tree: Option<Tree>) -> Self {
        Self {
            rows: task.grid.rows(),
            cols: task.grid.cols(),
            costs,
            tree,
            heading: task.rules.heading,
        }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The cost of `cell`, or `None` if it was not reached or is off the map.
    pub fn cost(&self, cell: impl Into<Cell>) -> Option<f64> {
        let cost = self.costs[self.position(cell.into()).ok()?];
        cost.is_finite().then_some(cost)
    }

    /// Every cell's cost, row after row, infinite where unreached.
    pub fn costs(&self) -> Vec<f64> {
        self.costs.clone()
    }

    /// The reached cells and their costs, in reading order.
    pub fn reached(&self) -> impl Iterator<Item = (Cell, f64)> + '_ {
        let costs = self.costs.iter().enumerate();
        costs
            .filter(|(_, cost)| cost.is_finite())
            .map(|(at, &cost)| (Cell::new(at / self.cols, at % self.cols), cost))
    }

    /// The next cell on the way from `cell` to its source; `None` at a source or where unreached.
    pub fn next_step(&self, cell: impl Into<Cell>) -> Result<Option<Cell>> {
        Ok(self.way_back(cell.into())?.nth(1))
    }

    /// The route from `cell` to its source, or `None` if the cell was not reached.
    pub fn route_from(&self, cell: impl Into<Cell>) -> Result<Option<Route>> {
        let cell = cell.into();
        let way_back = self.way_back(cell)?;
        let Some(cost) = self.cost(cell) else {
            return Ok(None);
        };
        let mut route = Route {
            cost,
            found: true,
            ..Route::default()
        };
        route.shape.begin(cell);
        way_back.skip(1).for_each(|cell| route.shape.move_to(cell));
        Ok(Some(route))
    }

    /// The best route from a source to `cell`, or `None` if the cell was not reached.
    pub fn route_to(&self, cell: impl Into<Cell>) -> Result<Option<Route>> {
        Ok(self.route_from(cell)?.map(|mut route| {
            route.shape.reverse();
            route.heading = self.heading;
            route
        }))
    }

    fn way_back(&self, cell: Cell) -> Result<impl Iterator<Item = Cell> + '_> {
        let at = self.position(cell)?;
        let tree = self.tree.as_ref().ok_or_else(|| {
            Error::Unsupported(
                "with a stop on a crumbling floor each cell has a route of its own, which a \
                 field does not keep: ask the solver for it"
                    .into(),
            )
        })?;
        let end = self.costs[at].is_finite().then(|| tree.ends[at]);
        let links = std::iter::successors(end, |&link| {
            Some(tree.links[link as usize].parent).filter(|&parent| parent != link)
        });
        Ok(links.map(|link| {
            let at = tree.links[link as usize].cell as usize;
            Cell::new(at / self.cols, at % self.cols)
        }))
    }

    fn position(&self, cell: Cell) -> Result<usize> {
        let (rows, cols, role) = (self.rows, self.cols, Role::Other);
        if cell.row >= rows || cell.col >= cols {
            return Err(Error::OffMap {
                role,
                cell,
                rows,
                cols,
            });
        }
        Ok(cell.row * cols + cell.col)
    }
}
