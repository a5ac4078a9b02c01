//! The class `Field`.

use std::cell::Cell;
use std::sync::Arc;

use gridway_io::draw::Screen;
use pyo3::prelude::*;

use crate::backdrop::Backdrop;
use crate::board::Board;
use crate::error::{Error, Result};
use crate::output::{self, Lazy};
use crate::places::Places;
use crate::question::Question;
use crate::route::Route;
use crate::sources::Spread;
use crate::worker::with_worker;
use crate::world;

/// The cost of the best route from some sources to each cell, and those routes.
///
/// `Grid.field` makes one. Later edits to the grid do not change it.
///
/// >>> field = gridway.Grid(walls=[[0, 1, 0], [0, 0, 0]]).field((0, 0), toward=True)
/// >>> field.costs.tolist()
/// [[0.0, inf, 4.0], [1.0, 2.0, 3.0]]
/// >>> field.next_step((0, 2))
/// (1, 2)
#[pyclass(frozen, module = "gridway")]
pub struct Field {
    field: gridway::Field,
    max_cost: f64,
    backdrop: Backdrop,
    costs: Lazy,
    reached: Lazy,
    reached_costs: Lazy,
}

impl Field {
    pub fn new(py: Python, board: Arc<Board>, question: Question, spread: &Spread) -> Result<Self> {
        let is_marked = board.map().is_some_and(|map| map.start().is_ok());
        if question.options.from.is_empty() && !is_marked {
            return Err(Error::value("the map marks no start; give sources"));
        }
        let mut field = spare(board.shape(), spread.max_cost);
        py.detach(|| -> Result<()> {
            let search = board.search(&question.options)?;
            let sources = spread.sources(&search.from);
            let filled = with_worker(question.memory_limit, |worker| {
                worker
                    .solver
                    .field_into(&search.grid, &search.rules, &sources, &mut field)
            });
            Ok(filled.map_err(|error| board.axes().error(error))?)
        })?;
        Ok(Self {
            field,
            max_cost: spread.max_cost,
            backdrop: Backdrop::new(board, question.options),
            costs: Lazy::default(),
            reached: Lazy::default(),
            reached_costs: Lazy::default(),
        })
    }

    /// Reads places in cells, or with `world` in points.
    fn places(&self, world: bool) -> Result<Places> {
        let frame = world
            .then(|| world::needed(self.backdrop.frame()))
            .transpose()?;
        let flat = Places::flat(self.field.rows(), self.field.cols());
        Ok(Places {
            axes: self.backdrop.axes(),
            frame,
            ..flat
        })
    }

    fn wrap(&self, route: Option<gridway::Route>) -> Option<Route> {
        route.map(|route| Route::new(route, self.backdrop.without_ends()))
    }
}

thread_local! {
    /// The field that was dropped last, and its `max_cost`. Fresh memory costs more than a search.
    static SPARE: Cell<Option<(gridway::Field, f64)>> = const { Cell::new(None) };
}

/// A field to write over. Only one of the same reach is reused, so none holds memory in vain.
fn spare(shape: (usize, usize), max_cost: f64) -> gridway::Field {
    match SPARE.take() {
        Some((field, reach)) if (field.rows(), field.cols()) == shape && reach == max_cost => field,
        _ => gridway::Field::default(),
    }
}

impl Drop for Field {
    fn drop(&mut self) {
        let spare = (std::mem::take(&mut self.field), self.max_cost);
        // This fails only on a thread that is ending, which has no use for a spare.
        let _ = SPARE.try_with(|slot| slot.set(Some(spare)));
    }
}

#[pymethods]
impl Field {
    /// Every cell's cost, `inf` where unreached, as a read-only array of the grid's shape.
    #[getter]
    fn costs(&self, py: Python) -> PyResult<Py<PyAny>> {
        let (rows, cols) = (self.field.rows(), self.field.cols());
        let write = |costs: &mut [f64]| self.field.write_costs(0..rows, 0..cols, costs);
        self.costs.get(py, || {
            output::layered(
                output::overwritten(py, (rows, cols), write)?,
                self.backdrop.axes(),
            )
        })
    }

    /// The reached cells in reading order, as a read-only N x 2 array.
    ///
    /// After a small `max_cost` on a large map, this is far quicker than `costs`.
    #[getter]
    fn reached(&self, py: Python) -> PyResult<Py<PyAny>> {
        self.reached.get(py, || {
            let (cells, _) = self.field.reached_lists();
            let cells = output::joined(py, (cells.len(), 2), [cells.as_flattened()].into_iter());
            output::counted(cells?, self.backdrop.axes())
        })
    }

    /// The cost of each cell of `reached`, as a read-only array.
    #[getter]
    fn reached_costs(&self, py: Python) -> PyResult<Py<PyAny>> {
        self.reached_costs.get(py, || {
            output::column(py, self.field.reached_lists().1.into_iter())
        })
    }

    /// The next cell on the way from `cell` to its source; None at a source or where unreached.
    ///
    /// It is sure to be a legal, best move only in a field that was made with `toward=True`.
    /// With `world=True` it takes a point, and gives the next cell's centre.
    #[pyo3(signature = (cell, *, world=false))]
    fn next_step<'py>(
        &self,
        cell: &Bound<'py, PyAny>,
        world: bool,
    ) -> Result<Option<Bound<'py, PyAny>>> {
        let places = self.places(world)?;
        let next = self.field.next_step(places.cell("cell", cell)?)?;
        Ok(next
            .map(|next| world::one(cell.py(), next, places))
            .transpose()?)
    }

    /// Where each of `cells` is after its next step, as an N x 2 array.
    ///
    /// A cell that has no next step stays where it is.
    #[pyo3(signature = (cells, *, world=false))]
    fn next_steps<'py>(&self, cells: &Bound<'py, PyAny>, world: bool) -> Result<Bound<'py, PyAny>> {
        let (py, places) = (cells.py(), self.places(world)?);
        let mut cells = places.cells("cells", cells)?;
        py.detach(|| -> Result<()> {
            for cell in &mut cells {
                *cell = self.field.next_step(*cell)?.unwrap_or(*cell);
            }
            Ok(())
        })?;
        Ok(world::many(py, cells, places)?)
    }

    /// The best route from a source to `cell`, or None if the cell was not reached.
    #[pyo3(signature = (cell, *, world=false))]
    fn route_to(&self, cell: &Bound<PyAny>, world: bool) -> Result<Option<Route>> {
        Ok(self.wrap(
            self.field
                .route_to(self.places(world)?.cell("cell", cell)?)?,
        ))
    }

    /// The best route from `cell` to a source, in a field that was made with `toward=True`.
    ///
    /// In any other it is `route_to` walked backwards, and its cost is still the field's.
    #[pyo3(signature = (cell, *, world=false))]
    fn route_from(&self, cell: &Bound<PyAny>, world: bool) -> Result<Option<Route>> {
        Ok(self.wrap(
            self.field
                .route_from(self.places(world)?.cell("cell", cell)?)?,
        ))
    }

    /// The field as a heat map in a PNG file's bytes.
    fn png(&self, py: Python) -> Result<Vec<u8>> {
        py.detach(|| self.backdrop.draw_field(&self.field, |scene| scene.png()))
    }

    /// The costs as a GeoTIFF file's bytes, with the grid's place in the world, and no data where
    /// a cell is not reached.
    fn geotiff(&self, py: Python) -> Result<Vec<u8>> {
        Ok(py.detach(|| gridway_io::field_geotiff(&self.field, self.backdrop.map()))?)
    }

    /// The field drawn in characters.
    fn text(&self, py: Python) -> Result<String> {
        py.detach(|| {
            self.backdrop
                .draw_field(&self.field, |scene| scene.text(&Screen::default()))
        })
    }

    fn _repr_png_(&self, py: Python) -> Result<Vec<u8>> {
        self.png(py)
    }

    fn __repr__(&self) -> Result<String> {
        let reached = self.field.reached().count();
        let size = self.places(false)?.size();
        Ok(format!("<gridway.Field {size}, {reached} reached>"))
    }
}
