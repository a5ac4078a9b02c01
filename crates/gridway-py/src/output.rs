//! Results as NumPy arrays.

use gridway::Cell;
use gridway_io::query::Axes;
use numpy::ndarray::{Dimension, IntoDimension};
use numpy::{
    Element, PyArray, PyArray1, PyArray2, PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods,
};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

/// Smaller arrays are filled sooner than another thread could use the GIL.
const FEWEST_VALUES_TO_DETACH: usize = 1 << 16;

/// A new array, which starts as zeros and is written by `fill`.
pub fn array<'py, T: Element + Send, D: Dimension>(
    py: Python<'py>,
    shape: impl IntoDimension<Dim = D>,
    fill: impl FnOnce(&mut [T]) + Send,
) -> PyResult<Bound<'py, PyArray<T, D>>> {
    let shape = shape.into_dimension();
    // The direct way is quicker, but panics where NumPy's own raises MemoryError.
    let zeros = match shape.size_checked() {
        Some(..FEWEST_VALUES_TO_DETACH) => PyArray::zeros(py, shape, false),
        _ => {
            let arguments = (shape.slice(), T::get_dtype(py));
            py.import("numpy")?
                .call_method1("zeros", arguments)?
                .cast_into()?
        }
    };
    Ok(filled(zeros, fill))
}

/// As [`array`], but it is not cleared first: `fill` writes every value.
pub fn overwritten<'py, D: Dimension>(
    py: Python<'py>,
    shape: impl IntoDimension<Dim = D>,
    fill: impl FnOnce(&mut [f64]) + Send,
) -> PyResult<Bound<'py, PyArray<f64, D>>> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let array = EMPTY
        .import(py, "numpy", "empty")?
        .call1((shape.into_dimension().slice(),))?;
    Ok(filled(array.cast_into()?, fill))
}

fn filled<'py, T: Element + Send, D: Dimension>(
    array: Bound<'py, PyArray<T, D>>,
    fill: impl FnOnce(&mut [T]) + Send,
) -> Bound<'py, PyArray<T, D>> {
    let py = array.py();
    let mut access = array.readwrite();
    let values = access.as_slice_mut().expect("a new array is contiguous");
    match values.len() < FEWEST_VALUES_TO_DETACH {
        true => fill(values),
        false => py.detach(|| fill(values)),
    }
    drop(access);
    array
}

/// One value for each of `items`.
pub fn column<'py, T: Element + Send>(
    py: Python<'py>,
    items: impl ExactSizeIterator<Item = T> + Send,
) -> PyResult<Bound<'py, PyArray1<T>>> {
    array(py, items.len(), |values| {
        for (value, item) in values.iter_mut().zip(items) {
            *value = item;
        }
    })
}

/// `parts`, one after another.
pub fn joined<'py, 'a, T: Element + Copy + Send + 'a, D: Dimension>(
    py: Python<'py>,
    shape: impl IntoDimension<Dim = D>,
    parts: impl Iterator<Item = &'a [T]> + Send,
) -> PyResult<Bound<'py, PyArray<T, D>>> {
    array(py, shape, |mut rest| {
        for part in parts {
            let (place, after) = rest.split_at_mut(part.len());
            place.copy_from_slice(part);
            rest = after;
        }
    })
}

/// Where each part begins if they are joined, and last where they all end.
pub fn offsets<'py>(
    py: Python<'py>,
    lengths: impl ExactSizeIterator<Item = usize> + Send,
) -> PyResult<Bound<'py, PyArray1<i64>>> {
    array(py, lengths.len() + 1, |offsets| {
        for (index, length) in lengths.enumerate() {
            offsets[index + 1] = offsets[index] + length as i64;
        }
    })
}

/// `count` rows of `(row, col)`.
pub fn cells<'py>(
    py: Python<'py>,
    count: usize,
    cells: impl Iterator<Item = Cell> + Send,
) -> PyResult<Bound<'py, PyArray2<i32>>> {
    array(py, (count, 2), |values| {
        let pairs = values.as_chunks_mut().0;
        let write = |(at, cell): (usize, Cell)| pairs[at] = [cell.row as i32, cell.col as i32];
        cells.enumerate().for_each(write);
    })
}

/// Rows of `(row, col)` as users count them, which in a volume is `(layer, row, col)`.
pub fn counted<'py>(
    cells: Bound<'py, PyArray2<i32>>,
    axes: Axes,
) -> PyResult<Bound<'py, PyArray2<i32>>> {
    let Some(height) = axes.height.map(|height| height as i32) else {
        return Ok(cells);
    };
    let access = cells.readonly();
    let pairs = access.as_slice()?.as_chunks().0;
    array(cells.py(), (pairs.len(), 3), |values| {
        for (triple, &[row, col]) in values.as_chunks_mut().0.iter_mut().zip(pairs) {
            *triple = [row / height, row % height, col];
        }
    })
}

/// An array whose last two axes are a grid's, with a volume's layers told apart.
pub fn layered<'py, T: Element, D: Dimension>(
    array: Bound<'py, PyArray<T, D>>,
    axes: Axes,
) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
    match (axes.height, array.shape()) {
        (Some(_), [stack @ .., rows, cols]) => {
            array.reshape([stack, &axes.shape(*rows, *cols)].concat())
        }
        _ => Ok(array.to_dyn().clone()),
    }
}

/// The array, which can no longer be written to.
pub fn read_only<T: Element, D: Dimension>(array: Bound<PyArray<T, D>>) -> Bound<PyAny> {
    array.readwrite().make_nonwriteable();
    array.into_any()
}

/// An array attribute that is made when it is first read. All readers share it, so it is
/// read-only.
pub struct Lazy(PyOnceLock<Py<PyAny>>);

impl Lazy {
    pub fn get<'py, T: Element, D: Dimension>(
        &self,
        py: Python<'py>,
        make: impl FnOnce() -> PyResult<Bound<'py, PyArray<T, D>>>,
    ) -> PyResult<Py<PyAny>> {
        let array = self
            .0
            .get_or_try_init(py, || make().map(|array| read_only(array).unbind()))?;
        Ok(array.clone_ref(py))
    }
}

impl Default for Lazy {
    fn default() -> Self {
        Self(PyOnceLock::new())
    }
}
