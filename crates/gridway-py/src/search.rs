//! A question made ready for the engine.

use std::borrow::Cow;

use gridway::{Grid, Place, Prepared, Result, Route, Rules};
use gridway_io::Map;
use gridway_io::query::{Options, Query, Spot};

use crate::worker::Worker;

/// A grid, rules and ends.
pub struct Search<'a> {
    pub grid: Cow<'a, Grid>,
    pub rules: Rules,
    pub from: Place,
    pub to: Place,
    closest: bool,
    prepared: Option<&'a Prepared>,
}

impl<'a> Search<'a> {
    pub fn new(grid: &'a Grid, map: Option<&Map>, options: &Options) -> gridway_io::Result<Self> {
        let ends = plain_end(&options.from).zip(plain_end(&options.to));
        let is_plain = map.and_then(Map::margin).is_none();
        let (grid, rules, (from, to)) = match ends.filter(|_| is_plain) {
            // A whole query takes longer to build than a small search does to run.
            Some(ends) => {
                let rules = options.rules(map, grid.rows(), grid.cols())?;
                (Cow::Borrowed(grid), rules, ends)
            }
            None => {
                let query = Query::with_grid(Cow::Borrowed(grid), map, options)?;
                (query.grid, query.rules, (query.from, query.to))
            }
        };
        Ok(Self {
            grid,
            rules,
            from,
            to,
            closest: options.closest,
            prepared: None,
        })
    }

    /// Uses the grid's index, unless the question has changed the grid.
    pub fn use_index(&mut self, prepared: &'a Prepared) {
        self.prepared = matches!(self.grid, Cow::Borrowed(_)).then_some(prepared);
    }

    /// Whether its routes are the solver's own: from no index, and none short of its goal.
    pub fn is_plain(&self) -> bool {
        self.prepared.is_none() && !self.closest
    }

    /// The best route under these rules.
    pub fn run(&self, worker: &mut Worker, from: &Place, to: &Place) -> Result<Option<Route>> {
        let Some(prepared) = self.prepared.filter(|_| !self.closest) else {
            return self.run_on(&self.grid, worker, from, to);
        };
        let Worker { solver, draft, .. } = worker;
        let found = prepared.route_into(solver, &self.rules, from, to, draft)?;
        Ok(found.then(|| draft.clone()))
    }

    /// The same on another grid of this size.
    pub fn run_on(
        &self,
        grid: &Grid,
        worker: &mut Worker,
        from: &Place,
        to: &Place,
    ) -> Result<Option<Route>> {
        let Worker { solver, draft, .. } = worker;
        if self.closest {
            return solver.closest(grid, &self.rules, from, to);
        }
        let found = solver.route_into(grid, &self.rules, from, to, draft)?;
        // The copy is allocated once, and has no room to spare.
        Ok(found.then(|| draft.clone()))
    }
}

/// An end that is one cell, or anywhere.
fn plain_end(spots: &[Spot]) -> Option<Place> {
    match spots {
        [Spot::Cells(cells)] if cells.len() == 1 => Some(cells[0].into()),
        [Spot::Text(text)] if text == "anywhere" => Some(Place::anywhere()),
        _ => None,
    }
}
