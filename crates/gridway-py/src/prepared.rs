//! The class `Prepared`.

use std::ffi::CStr;
use std::ops::ControlFlow;
use std::sync::Arc;

use gridway::{Method, Moves, Preparation};
use gridway_io::Map;
use gridway_io::query::Movement;
use pyo3::exceptions::PyRuntimeWarning;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use crate::batch::{Signals, Threads};
use crate::board::{Board, Terrain};
use crate::editable::Grid;
use crate::error::{Error, Result};
use crate::pickle;
use crate::question::Question;
use crate::route::Route;
use crate::routes::Routes;
use crate::trips;
use crate::values::size;

/// A grid that no longer changes, with an index that answers routes in microseconds.
///
/// `Grid.prepare` makes one. Its routes cost the same as the grid's own, though a tie may go to
/// another route. Every rule works; those that the index cannot answer get the ordinary search.
#[pyclass(frozen, weakref, module = "gridway")]
pub struct Prepared {
    prepared: Arc<gridway::Prepared>,
    board: Arc<Board>,
}

impl Prepared {
    pub fn new(
        py: Python,
        board: &Board,
        moves: Option<&Bound<PyAny>>,
        work_limit: Option<&Bound<PyAny>>,
        memory_limit: Option<&Bound<PyAny>>,
    ) -> Result<Self> {
        let rules = PyDict::new(py);
        rules.set_item("moves", moves)?;
        let moves = Question::new(board, Some(&rules))?.options.move_kind();
        let moves = moves.ok_or_else(|| Error::value("a map is prepared only for 4 or 8 moves"))?;
        let mut preparation = Preparation::new(moves);
        if let Some(work) = work_limit {
            preparation = preparation.with_work_limit(size("work_limit", work)? as u64);
        }
        if let Some(bytes) = memory_limit {
            preparation = preparation.with_memory_limit(size("memory_limit", bytes)?);
        }
        let mut signals = Signals::new();
        let prepared = py.detach(|| {
            let watch = |_| match signals.arrived() {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            };
            preparation.run_with_progress(board.grid().clone(), watch)
        });
        signals.finish()?;
        let prepared = prepared?;
        if prepared.method() != Method::Hubs {
            let advice = c"the quickest method is past the budget for this map: \
                routes are still exact, but take longer; raise work_limit or memory_limit";
            warn(py, advice)?;
        }
        Ok(Self::with_map(prepared, board.map.clone()))
    }

    fn with_map(prepared: gridway::Prepared, map: Option<Arc<Map>>) -> Self {
        let prepared = Arc::new(prepared);
        let terrain = Terrain::Prepared(prepared.clone());
        let board = Arc::new(Board { terrain, map });
        Self { prepared, board }
    }

    fn question(&self, rules: Option<&Bound<PyDict>>) -> Result<Question> {
        let mut question = Question::new(&self.board, rules)?;
        let own = Movement::Named(self.prepared.moves());
        question.options.moves.get_or_insert(own);
        Ok(question)
    }
}

#[pymethods]
impl Prepared {
    /// `(rows, cols)`.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        self.board.shape()
    }

    /// The moves that it was prepared for, 4 or 8, which its routes use unless told otherwise.
    #[getter]
    fn moves(&self) -> u8 {
        if self.prepared.moves() == Moves::Eight {
            8
        } else {
            4
        }
    }

    /// How it answers: "hubs", or past the budget the slower "regions".
    #[getter]
    fn method(&self) -> String {
        self.prepared.method().to_string()
    }

    /// A new `Grid` of the same map, to edit or to make fields on.
    fn grid(&self) -> Grid {
        Board::new(self.board.grid().clone(), self.board.map.clone()).into()
    }

    /// As `Grid.route`.
    #[pyo3(signature = (start=None, goal=None, **rules))]
    fn route(
        &self,
        py: Python,
        start: Option<&Bound<PyAny>>,
        goal: Option<&Bound<PyAny>>,
        rules: Option<&Bound<PyDict>>,
    ) -> Result<Option<Route>> {
        let mut question = self.question(rules)?;
        question.set_ends(start, goal)?;
        trips::route(self.board.clone(), py, question)
    }

    /// As `Grid.routes`.
    #[pyo3(signature = (starts, goals, *, threads=Threads(1), **rules))]
    #[pyo3(text_signature = "($self, starts, goals, *, threads=1, **rules)")]
    fn routes(
        &self,
        starts: &Bound<PyAny>,
        goals: &Bound<PyAny>,
        threads: Threads,
        rules: Option<&Bound<PyDict>>,
    ) -> Result<Routes> {
        trips::routes(
            self.board.clone(),
            starts,
            goals,
            threads,
            self.question(rules)?,
        )
    }

    /// The bytes of the file that `gridway prepare` would write.
    fn to_bytes(&self, py: Python) -> Vec<u8> {
        py.detach(|| self.prepared.to_bytes())
    }

    /// The prepared map in the bytes of such a file.
    #[staticmethod]
    fn from_bytes(py: Python, data: &[u8]) -> Result<Self> {
        let prepared = py.detach(|| gridway::Prepared::from_bytes(data))?;
        if prepared.was_rebuilt() {
            let advice = c"the index is of another release, and had to be rebuilt; \
                save the map again to load it quickly";
            warn(py, advice)?;
        }
        Ok(Self::with_map(prepared, None))
    }

    fn __repr__(&self) -> String {
        let (rows, cols) = self.shape();
        format!("<gridway.Prepared {rows}x{cols}, {} moves>", self.moves())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<pickle::Reduced<'py>> {
        let Self { prepared, board } = this.get();
        pickle::reduce(
            this,
            this.py()
                .detach(|| pickle::PreparedState::of(prepared, board)),
            board.map(),
        )
    }

    #[classmethod]
    fn _restore(class: &Bound<PyType>, version: u32, state: &Bound<PyAny>) -> Result<Self> {
        let state = pickle::state::<pickle::PreparedState>(version, state)?;
        let (prepared, map) = class.py().detach(|| state.prepared())?;
        Ok(Self::with_map(prepared, map))
    }
}

fn warn(py: Python, message: &CStr) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), message, 1)
}
