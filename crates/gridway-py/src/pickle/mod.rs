//! What pickles hold.
//!
//! A pickle is the call `Class._restore(version, state)`. A state is a tuple of plain values, with
//! little-endian numbers in its byte strings, so it depends on no version of NumPy and no CPU.
//! These layouts are frozen: to change one, raise [`VERSION`] and go on reading the old ones. An
//! object is written in the oldest version that holds all of it.

mod grid;
mod map;
mod routes;

use gridway::{Cell, Mask};
use gridway_io::Map;
use gridway_io::query::Axes;
use pyo3::PyClass;
use pyo3::prelude::*;

pub use self::grid::{GridState, PreparedState};
pub use self::routes::RoutesState;
use crate::error::{Error, Result};

/// The newest version.
const VERSION: u32 = 2;

/// What `__reduce__` returns: a function, and its arguments.
pub type Reduced<'py> = (Bound<'py, PyAny>, (u32, Bound<'py, PyAny>));

/// For an object whose version depends only on its `map`.
pub fn reduce<'py, C: PyClass>(
    object: &Bound<'py, C>,
    state: impl IntoPyObject<'py>,
    map: Option<&Map>,
) -> PyResult<Reduced<'py>> {
    reduce_as(map.map_or(1, map::version), object, state)
}

pub fn reduce_as<'py, C: PyClass>(
    version: u32,
    object: &Bound<'py, C>,
    state: impl IntoPyObject<'py>,
) -> PyResult<Reduced<'py>> {
    let restore = object.as_any().get_type().getattr("_restore")?;
    let state = pyo3::IntoPyObjectExt::into_bound_py_any(state, object.py())?;
    Ok((restore, (version, state)))
}

/// Reads the arguments of `_restore`.
pub fn state<'py, S: FromPyObjectOwned<'py>>(version: u32, state: &Bound<'py, PyAny>) -> Result<S> {
    if !(1..=VERSION).contains(&version) {
        return Err(Error::value(format!(
            "this pickle has version {version}, and this gridway reads versions 1 to {VERSION}; \
             upgrade gridway"
        )));
    }
    state.extract().map_err(|_| damaged())
}

pub fn damaged() -> Error {
    Error::value("this gridway pickle is damaged")
}

/// The axes of a grid with these rows, which is a volume if its layers have a `height`.
pub fn layers_of(rows: usize, height: Option<usize>) -> Result<Axes> {
    let fits = height.is_none_or(|height| height > 0 && rows.is_multiple_of(height));
    fits.then_some(Axes { height }).ok_or_else(damaged)
}

/// A bit for each cell, lowest first. Each row begins a new byte.
fn bits(mask: &Mask) -> Vec<u8> {
    let row_bytes = |row| {
        let bytes = mask
            .row_words(row)
            .iter()
            .flat_map(|word| word.to_le_bytes());
        bytes.take(mask.cols().div_ceil(8))
    };
    (0..mask.rows()).flat_map(row_bytes).collect()
}

fn mask_of(rows: usize, cols: usize, bits: &[u8]) -> Result<Mask> {
    let row_bytes = cols.div_ceil(8);
    if rows.checked_mul(row_bytes) != Some(bits.len()) {
        return Err(damaged());
    }
    let holds = |Cell { row, col }| bits[row * row_bytes + col / 8] >> (col % 8) & 1 != 0;
    Mask::from_fn(rows, cols, holds).map_err(|_| damaged())
}

fn numbers_of<T, const N: usize>(bytes: &[u8], read: fn([u8; N]) -> T) -> Result<Vec<T>> {
    match bytes.as_chunks() {
        (numbers, []) => Ok(numbers.iter().copied().map(read).collect()),
        _ => Err(damaged()),
    }
}
