//! The methods of the class `Grid`.

use std::sync::Arc;

use gridway::Cell;
use numpy::PyArray2;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use crate::batch::Threads;
use crate::board::{Board, Terrain};
pub use crate::editable::Grid;
use crate::error::Result;
use crate::field::Field;
use crate::input::MapArray;
use crate::output;
use crate::pickle;
use crate::prepared::Prepared;
use crate::question::Question;
use crate::ranges::Ranges;
use crate::route::Route;
use crate::routes::Routes;
use crate::trips;
use crate::values::cell_cost;

#[pymethods]
impl Grid {
    #[new]
    #[pyo3(signature = (*, walls=None, walkable=None, costs=None))]
    fn new<'py>(
        py: Python<'py>,
        walls: Option<&Bound<'py, PyAny>>,
        walkable: Option<&Bound<'py, PyAny>>,
        costs: Option<&Bound<'py, PyAny>>,
    ) -> Result<Self> {
        let array = MapArray::one_of([walls, walkable, costs], 2)?;
        let maps = array.maps();
        Ok(Board::new(py.detach(|| maps.grid(0))?, None).into())
    }

    /// `(rows, cols)`.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        self.board().shape()
    }

    /// A read-only boolean array of the walls as they are now. Each reading makes a new one.
    #[getter]
    fn walls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.each_cell(py, |grid, cell| grid.is_wall(cell))
    }

    /// A read-only array of the costs as they are now, `inf` on walls. Each reading makes a new
    /// one.
    #[getter]
    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.each_cell(py, |grid, cell| {
            let cost = grid.cost(cell).filter(|_| !grid.is_wall(cell));
            cost.unwrap_or(f64::INFINITY)
        })
    }

    /// Whether `cell` is a wall.
    fn is_wall(&self, cell: &Bound<PyAny>) -> Result<bool> {
        let board = self.board();
        Ok(board.grid().is_wall(board.places().cell("cell", cell)?))
    }

    /// The cells of `place` in reading order, as an N x 2 array.
    fn cells<'py>(&self, place: &Bound<'py, PyAny>) -> Result<Bound<'py, PyArray2<i32>>> {
        let mut cells = self.find(place)?;
        cells.sort_unstable();
        cells.dedup();
        Ok(output::cells(place.py(), cells.len(), cells.into_iter())?)
    }

    /// Makes every cell of `place` a wall, or with `is_wall=False` floor.
    #[pyo3(signature = (place, is_wall=true))]
    fn set_wall(&self, place: &Bound<PyAny>, is_wall: bool) -> Result<()> {
        self.edit(place, |grid, cell| grid.set_wall(cell, is_wall))
    }

    /// Sets the cost of entering every cell of `place`.
    ///
    /// A wall stays a wall, and an infinite or NaN cost makes one.
    fn set_cost(&self, place: &Bound<PyAny>, cost: &Bound<PyAny>) -> Result<()> {
        let cost = cell_cost("cost", cost)?;
        self.edit(place, |grid, cell| grid.set_cost(cell, cost))
    }

    /// The best route from any cell of `start` to any cell of `goal`, or None if there is none.
    ///
    /// On a loaded map, both default to the map's own markers. `gridway.Rules` lists the rules.
    #[pyo3(signature = (start=None, goal=None, **rules))]
    fn route(
        &self,
        py: Python,
        start: Option<&Bound<PyAny>>,
        goal: Option<&Bound<PyAny>>,
        rules: Option<&Bound<PyDict>>,
    ) -> Result<Option<Route>> {
        let board = self.board();
        let mut question = Question::new(&board, rules)?;
        question.set_ends(start, goal)?;
        trips::route(board, py, question)
    }

    /// The best route from each of `starts` to the cell at the same index of `goals`.
    ///
    /// Either may be one cell, which every trip then shares. `threads=0` uses every core; the
    /// results are the same for any number.
    #[pyo3(signature = (starts, goals, *, threads=Threads(1), **rules))]
    #[pyo3(text_signature = "($self, starts, goals, *, threads=1, **rules)")]
    fn routes(
        &self,
        starts: &Bound<PyAny>,
        goals: &Bound<PyAny>,
        threads: Threads,
        rules: Option<&Bound<PyDict>>,
    ) -> Result<Routes> {
        let board = self.board();
        let question = Question::new(&board, rules)?;
        trips::routes(board, starts, goals, threads, question)
    }

    /// The cost of the best route from any cell of `sources` to each cell of the map.
    ///
    /// With `toward=True` it is the cost from each cell to the sources, which are then goals. Use
    /// that to move agents by `next_step`.
    ///
    /// Cells that would cost more than `max_cost` are left unreached, and are not searched.
    ///
    /// `values` gives each source a starting value, which may be negative: one for each cell
    /// listed in `sources`, or, with no `sources`, an array of the grid's shape whose finite
    /// cells are the sources.
    #[pyo3(signature = (sources=None, *, max_cost=None, values=None, toward=false, **rules))]
    fn field(
        &self,
        py: Python,
        sources: Option<&Bound<PyAny>>,
        max_cost: Option<&Bound<PyAny>>,
        values: Option<&Bound<PyAny>>,
        toward: bool,
        rules: Option<&Bound<PyDict>>,
    ) -> Result<Field> {
        let board = self.board();
        let mut question = Question::new(&board, rules)?;
        let mut spread = crate::sources::Spread::new(&mut question, sources, values, max_cost)?;
        spread.toward = toward;
        Field::new(py, board, question, &spread)
    }

    /// The cells within `max_cost` of each of `sources`: a field for each, in one quick call.
    ///
    /// `threads=0` uses every core; the results are the same for any number.
    #[pyo3(signature = (sources, *, max_cost, threads=Threads(1), **rules))]
    #[pyo3(text_signature = "($self, sources, *, max_cost, threads=1, **rules)")]
    fn ranges(
        &self,
        sources: &Bound<PyAny>,
        max_cost: &Bound<PyAny>,
        threads: Threads,
        rules: Option<&Bound<PyDict>>,
    ) -> Result<Ranges> {
        let board = self.board();
        Ranges::new(
            &board,
            sources,
            max_cost,
            threads,
            Question::new(&board, rules)?,
        )
    }

    /// A copy of this grid that answers routes in microseconds, after a second or so of work.
    ///
    /// `moves` is 4 or 8, and every cell must cost 1. Later edits do not reach the copy.
    /// Past `work_limit` (in about nanoseconds) or `memory_limit` (in bytes), it warns and takes a
    /// slower method. Both grow with the map by default.
    #[pyo3(signature = (*, moves=None, work_limit=None, memory_limit=None))]
    #[pyo3(text_signature = "($self, *, moves=4, work_limit=None, memory_limit=None)")]
    fn prepare(
        &self,
        py: Python,
        moves: Option<&Bound<PyAny>>,
        work_limit: Option<&Bound<PyAny>>,
        memory_limit: Option<&Bound<PyAny>>,
    ) -> Result<Prepared> {
        Prepared::new(py, &self.board(), moves, work_limit, memory_limit)
    }

    fn __repr__(&self) -> String {
        let (rows, cols) = self.shape();
        format!("<gridway.Grid {rows}x{cols}>")
    }

    fn __copy__(&self) -> Self {
        self.board().into()
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<pickle::Reduced<'py>> {
        let board = this.get().board();
        pickle::reduce(this, this.py().detach(|| pickle::GridState::of(&board)))
    }

    #[classmethod]
    fn _restore(_class: &Bound<PyType>, version: u32, state: &Bound<PyAny>) -> Result<Self> {
        Ok(pickle::state::<pickle::GridState>(version, state)?
            .board()?
            .into())
    }
}

impl Grid {
    fn find(&self, place: &Bound<PyAny>) -> Result<Vec<Cell>> {
        let board = self.board();
        let (rows, cols) = board.shape();
        let spot = board.places().place("place", place)?;
        Ok(spot.cells("place", board.map(), rows, cols)?)
    }

    /// Changes all of `place` at once, so that no search sees half of an edit.
    fn edit(
        &self,
        place: &Bound<PyAny>,
        change: impl Fn(&mut gridway::Grid, Cell) -> gridway::Result<()>,
    ) -> Result<()> {
        let cells = self.find(place)?;
        let mut board = self.lock();
        let Terrain::Plain(grid) = &mut Arc::make_mut(&mut board).terrain else {
            unreachable!("only the class Prepared holds a prepared map");
        };
        Ok(cells.into_iter().try_for_each(|cell| change(grid, cell))?)
    }

    fn each_cell<'py, T: numpy::Element + Send>(
        &self,
        py: Python<'py>,
        value_of: impl Fn(&gridway::Grid, Cell) -> T + Sync,
    ) -> PyResult<Bound<'py, PyAny>> {
        let board = self.board();
        let grid = board.grid();
        let array = output::array(py, board.shape(), |values: &mut [T]| {
            for (row, line) in values.chunks_exact_mut(grid.cols()).enumerate() {
                for (col, value) in line.iter_mut().enumerate() {
                    *value = value_of(grid, Cell::new(row, col));
                }
            }
        });
        array.map(output::read_only)
    }
}
