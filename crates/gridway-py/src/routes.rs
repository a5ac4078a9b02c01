//! The class `Routes`.

use gridway::{Grid, Mask};
use numpy::{Element, PyArrayDyn};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PySlice, PyType};

use crate::backdrop::Backdrop;
use crate::error::{Error, Result};
use crate::output::{self, Lazy};
use crate::pickle;
use crate::places::whole;
use crate::route::Route;

/// The results of a batch: a sequence of `Route` or None, and read-only arrays of them all.
///
/// >>> routes = gridway.Grid(walls=[[0, 0, 1, 0]]).routes((0, 0), [(0, 1), (0, 3)])
/// >>> routes.costs.tolist(), routes.found.tolist()
/// ([1.0, inf], [True, False])
/// >>> list(routes)
/// [<gridway.Route (0, 0) to (0, 1): cost 1, 1 step, 0 turns>, None]
#[pyclass(frozen, sequence, module = "gridway")]
pub struct Routes {
    routes: Vec<Option<gridway::Route>>,
    backdrop: Backdrop,
    /// For the pictures of a stack, the floor of each map. Else empty.
    floors: Vec<Mask>,
    arrays: Arrays,
}

#[derive(Default)]
struct Arrays {
    costs: Lazy,
    found: Lazy,
    steps: Lazy,
    turns: Lazy,
    paths: Lazy,
    offsets: Lazy,
}

impl Routes {
    pub fn new(routes: Vec<Option<gridway::Route>>, backdrop: Backdrop, floors: Vec<Mask>) -> Self {
        Self {
            routes,
            backdrop,
            floors,
            arrays: Arrays::default(),
        }
    }

    fn get(&self, index: usize) -> Option<Route> {
        let route = self.routes[index].clone()?;
        let backdrop = match self.floors.get(index) {
            Some(floor) => self.backdrop.on(Grid::from_floor(floor.clone())),
            None => self.backdrop.clone(),
        };
        Some(Route::new(route, backdrop))
    }

    /// An array of one value for each route, and `missing` where there is none.
    fn column<T: Element + Copy + Sync>(
        &self,
        py: Python,
        array: &Lazy,
        missing: T,
        value: fn(&gridway::Route) -> T,
    ) -> PyResult<Py<PyAny>> {
        let values = self
            .routes
            .iter()
            .map(|route| route.as_ref().map_or(missing, value));
        array.get(py, || output::column(py, values))
    }

    fn lengths(&self) -> impl ExactSizeIterator<Item = usize> + Send {
        self.routes
            .iter()
            .map(|route| route.as_ref().map_or(0, |route| route.steps() + 1))
    }
}

#[pymethods]
impl Routes {
    /// Each route's cost, `inf` where there is none.
    #[getter]
    fn costs(&self, py: Python) -> PyResult<Py<PyAny>> {
        self.column(py, &self.arrays.costs, f64::INFINITY, gridway::Route::cost)
    }

    /// Whether each trip reaches its goal.
    #[getter]
    fn found(&self, py: Python) -> PyResult<Py<PyAny>> {
        self.column(py, &self.arrays.found, false, gridway::Route::found)
    }

    /// Each route's number of moves, -1 where there is none.
    #[getter]
    fn steps(&self, py: Python) -> PyResult<Py<PyAny>> {
        self.column(py, &self.arrays.steps, -1, |route| route.steps() as i64)
    }

    /// Each route's number of turns, -1 where there is none.
    #[getter]
    fn turns(&self, py: Python) -> PyResult<Py<PyAny>> {
        self.column(py, &self.arrays.turns, -1, |route| route.turns() as i64)
    }

    /// Every path, one after another, as an M x 2 array of (row, col).
    ///
    /// Path `i` is `paths[offsets[i]:offsets[i + 1]]`, which is empty where there is no route.
    #[getter]
    fn paths(&self, py: Python) -> PyResult<Py<PyAny>> {
        let write = |values: &mut [i32]| {
            let routes = self.routes.iter().flatten();
            routes.fold(values.as_chunks_mut().0, |rest, route| {
                route.write_path(rest)
            });
        };
        let shape = || (self.lengths().sum::<usize>(), 2);
        self.arrays.paths.get(py, || {
            output::counted(output::array(py, shape(), write)?, self.backdrop.axes())
        })
    }

    /// Where each path begins in `paths`, and last where they all end.
    #[getter]
    fn offsets(&self, py: Python) -> PyResult<Py<PyAny>> {
        self.arrays
            .offsets
            .get(py, || output::offsets(py, self.lengths()))
    }

    /// A new boolean array of shape (N, rows, cols) that is true on each route's path.
    fn masks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<bool>>> {
        let (rows, cols) = self.backdrop.shape();
        let masks = output::array(py, (self.routes.len(), rows, cols), |masks| {
            for (mask, route) in masks.chunks_exact_mut(rows * cols).zip(&self.routes) {
                let cells = route.iter().flat_map(gridway::Route::path);
                cells.for_each(|cell| mask[cell.row * cols + cell.col] = true);
            }
        });
        output::layered(masks?, self.backdrop.axes())
    }

    fn __len__(&self) -> usize {
        self.routes.len()
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> Result<Bound<'py, PyAny>> {
        let (py, count) = (index.py(), self.routes.len());
        if let Ok(slice) = index.cast::<PySlice>() {
            let span = slice.indices(count as isize)?;
            let item = |at| self.get((span.start + at as isize * span.step) as usize);
            return Ok(PyList::new(py, (0..span.slicelength).map(item))?.into_any());
        }
        let wrong = || Error::expected("an index", "a whole number or a slice", index);
        let at = whole(index).ok_or_else(wrong)?;
        let at = if at < 0 { at + count as i64 } else { at };
        if !(0..count as i64).contains(&at) {
            let message = format!("there is no route {index} among {count}");
            return Err(PyIndexError::new_err(message).into());
        }
        Ok(self.get(at as usize).into_pyobject(py)?)
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyIterator>> {
        let builtins = this.py().import("builtins")?;
        let indices = builtins.call_method1("range", (this.get().routes.len(),))?;
        builtins
            .call_method1("map", (this.getattr("__getitem__")?, indices))?
            .try_iter()
    }

    fn __repr__(&self) -> String {
        let found = self.routes.iter().flatten().filter(|route| route.found());
        format!(
            "<gridway.Routes: {} of {} found>",
            found.count(),
            self.routes.len()
        )
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<pickle::Reduced<'py>> {
        let Self {
            routes, backdrop, ..
        } = this.get();
        let state = || pickle::RoutesState::of(routes.iter().map(Option::as_ref), backdrop);
        this.py().detach(state).reduce(this)
    }

    #[classmethod]
    fn _restore(_class: &Bound<PyType>, version: u32, state: &Bound<PyAny>) -> Result<Self> {
        let (routes, backdrop) = pickle::RoutesState::read(version, state)?.routes()?;
        Ok(Self::new(routes, backdrop, Vec::new()))
    }
}
