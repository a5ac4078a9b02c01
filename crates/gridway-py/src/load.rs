//! Grids from files and text.

use std::ffi::CString;
use std::path::PathBuf;
use std::sync::Arc;

use gridway_io::query::{Options, Query, Spot};
use gridway_io::{Map, read};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::board::Board;
use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::places::Places;

/// Reads any map file that `gridway solve` reads: text, a table, a NumPy array, a Moving AI map,
/// a picture or a ROS map.
///
/// - `wall`: these places are walls and all else is floor. Without it the walls are detected.
/// - `weighted`: the map's numbers are its costs.
/// - `format`: read the file as this, whatever it looks like.
/// - `invert`: swap a picture's walls and floor.
///
/// Doubts about the file are given as warnings. A file that cannot be opened raises OSError.
#[pyfunction]
#[pyo3(signature = (path, *, wall=None, weighted=false, format=None, invert=false))]
pub fn load(
    py: Python,
    path: PathBuf,
    wall: Option<&Bound<PyAny>>,
    weighted: bool,
    format: Option<&str>,
    invert: bool,
) -> Result<Grid> {
    let options = reading(wall, weighted, format, invert)?;
    let hints = options.hints();
    let map = py
        .detach(|| read::from_path(&path, &hints))
        .or_else(|error| {
            // If the file itself is the trouble, Python has the exception that its users expect.
            if path.is_file() || path.is_dir() || !path.exists() {
                let file = py
                    .import("io")?
                    .call_method1("open", (path.as_os_str(), "rb"))?;
                file.call_method0("close")?;
            }
            Err(Error::from(error))
        })?;
    finish(py, map, options, wall)
}

/// As `load`, for a map's text or its file's bytes.
///
/// >>> gridway.loads("S.#\n#.E").route().steps
/// 3
#[pyfunction]
#[pyo3(signature = (data, *, wall=None, weighted=false, format=None, invert=false))]
pub fn loads(
    data: &Bound<PyAny>,
    wall: Option<&Bound<PyAny>>,
    weighted: bool,
    format: Option<&str>,
    invert: bool,
) -> Result<Grid> {
    let (py, bytes) = (data.py(), text_or_bytes("data", data)?.to_vec());
    let options = reading(wall, weighted, format, invert)?;
    let hints = options.hints();
    let map = py.detach(|| read::from_bytes(bytes, &hints))?;
    finish(py, map, options, wall)
}

/// The bytes of a `bytes` or, in UTF-8, of a `str`.
pub fn text_or_bytes<'a>(name: &str, value: &'a Bound<PyAny>) -> Result<&'a [u8]> {
    match (value.cast::<PyString>(), value.cast::<PyBytes>()) {
        (Ok(text), _) => Ok(text.to_str()?.as_bytes()),
        (_, Ok(bytes)) => Ok(bytes.as_bytes()),
        _ => Err(Error::expected(name, "a string or bytes", value)),
    }
}

/// The options that the reader needs. Of `wall` it can use only the strings.
fn reading(
    wall: Option<&Bound<PyAny>>,
    weighted: bool,
    format: Option<&str>,
    invert: bool,
) -> Result<Options> {
    let mut options = Options {
        weighted,
        invert,
        ..Options::default()
    };
    if let Some(format) = format {
        options.set("format", format)?;
    }
    if let Some(wall) = wall {
        let listed = wall.extract::<Vec<Bound<PyAny>>>();
        let places = listed.unwrap_or_else(|_| vec![wall.clone()]);
        let texts = places
            .iter()
            .filter_map(|place| place.extract::<&str>().ok());
        options.wall = texts.map(Spot::from).collect();
    }
    Ok(options)
}

fn finish(py: Python, map: Map, mut options: Options, wall: Option<&Bound<PyAny>>) -> Result<Grid> {
    if let Some(wall) = wall {
        let (rows, cols, frame) = (map.rows(), map.cols(), None);
        options.wall = Places { rows, cols, frame }.union("wall", wall)?;
    }
    let query = py.detach(|| Query::without_ends(&map, &options))?;
    let misses = options.wall.iter().filter(|spot| query.misses(&map, spot));
    let misses = misses
        .filter_map(Spot::text)
        .map(|text| format!("wall {text:?} matches no cell"));
    for warning in map.warnings().iter().cloned().chain(misses) {
        let message = crate::error::with_keywords(warning).replace('\0', "");
        let message = CString::new(message).expect("its zero bytes are gone");
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 1)?;
    }
    Ok(Board::new(query.grid.into_owned(), Some(Arc::new(map))).into())
}
