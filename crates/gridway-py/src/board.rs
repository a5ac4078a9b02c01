//! A map at one moment, and the searches that `Grid` and `Prepared` share.
//!
//! A search holds its board by an `Arc` and takes no lock. An edit copies the board first if
//! anything else holds it, so no search and no route ever sees a change.

use std::borrow::Cow;
use std::sync::Arc;

use gridway::{Grid, Prepared};
use gridway_io::query::{Options, Query};
use gridway_io::{Frame, Map};
use pyo3::prelude::*;

use crate::backdrop::Backdrop;
use crate::batch::{Batch, Threads};
use crate::error::{Error, Result};
use crate::places::Places;
use crate::question::{Question, anywhere};
use crate::route::Route;
use crate::routes::Routes;
use crate::search::Search;
use crate::worker::{Worker, with_worker};

/// A grid, with the map that it was read from.
#[derive(Clone)]
pub struct Board {
    pub terrain: Terrain,
    pub map: Option<Arc<Map>>,
}

#[derive(Clone)]
pub enum Terrain {
    Plain(Box<Grid>),
    Prepared(Arc<Prepared>),
}

impl Board {
    pub fn new(grid: Grid, map: Option<Arc<Map>>) -> Self {
        let terrain = Terrain::Plain(Box::new(grid));
        Self { terrain, map }
    }

    pub fn grid(&self) -> &Grid {
        match &self.terrain {
            Terrain::Plain(grid) => grid,
            Terrain::Prepared(prepared) => prepared.grid(),
        }
    }

    pub fn shape(&self) -> (usize, usize) {
        (self.grid().rows(), self.grid().cols())
    }

    pub fn map(&self) -> Option<&Map> {
        self.map.as_deref()
    }

    pub fn frame(&self) -> Option<Frame> {
        self.map()?.frame().copied()
    }

    /// Reads places in cells.
    pub fn places(&self) -> Places {
        let (rows, cols) = self.shape();
        let frame = None;
        Places { rows, cols, frame }
    }

    pub fn query(&self, options: &Options) -> gridway_io::Result<Query<'_>> {
        Query::with_grid(Cow::Borrowed(self.grid()), self.map(), options)
    }

    /// The best route for a question whose ends are set.
    pub fn route(self: Arc<Self>, py: Python, question: Question) -> Result<Option<Route>> {
        let route = py.detach(|| -> Result<_> {
            let search = self.search(&question.options)?;
            let find = |worker: &mut Worker| search.run(worker, &search.from, &search.to);
            Ok(with_worker(question.memory_limit, find)?)
        })?;
        Ok(route.map(|route| Route::new(route, Backdrop::new(self, question.options))))
    }

    /// The best route for each trip.
    pub fn routes(
        self: Arc<Self>,
        starts: &Bound<PyAny>,
        goals: &Bound<PyAny>,
        threads: Threads,
        mut question: Question,
    ) -> Result<Routes> {
        let py = starts.py();
        let starts = question.places.cells("starts", starts)?;
        let goals = question.places.cells("goals", goals)?;
        let count = match (starts.len(), goals.len()) {
            (count, 1) | (1, count) => count,
            (starts, goals) if starts == goals => starts,
            (starts, goals) => {
                return Err(Error::value(format!(
                    "there are {starts} starts and {goals} goals; give as many of each, or just one"
                )));
            }
        };
        let batch = Batch {
            noun: "trip",
            count,
            threads,
            memory_limit: question.memory_limit,
        };
        (question.options.from, question.options.to) = (anywhere(), anywhere());
        let routes = py.detach(|| {
            let search = self.search(&question.options)?;
            batch.run(|worker, trip| {
                let [from, to] = [&starts, &goals].map(|cells| cells[trip.min(cells.len() - 1)]);
                Ok(search.run(worker, &from.into(), &to.into())?)
            })
        })?;
        Ok(Routes::new(
            routes,
            Backdrop::new(self, question.options),
            Vec::new(),
        ))
    }

    pub fn search(&self, options: &Options) -> gridway_io::Result<Search<'_>> {
        let mut search = Search::new(self.grid(), self.map(), options)?;
        if let Terrain::Prepared(prepared) = &self.terrain {
            search.use_index(prepared);
        }
        Ok(search)
    }
}
