//! Python's values as those of options. Types are checked here, and the rest by each option.

use gridway::Heights;
use gridway_io::query::{ROW_FIELDS, Shape, Value, row_title};
use numpy::{PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyInt, PyList, PyMapping, PyString, PyTuple, PyType};

use crate::error::{Error, Result};
use crate::input::helpers;
use crate::places::{Places, tuple, whole};

/// One value of the argument `name`.
pub fn converted(name: &str, shape: Shape, value: &Bound<PyAny>, places: &Places) -> Result<Value> {
    let wrong = |what: &str| Error::expected(name, what, value);
    let text = || Some(Value::Text(value.cast::<PyString>().ok()?.to_string()));
    let count = || whole(value).map(Value::Whole);
    let counts = || {
        let counts = items(value, 2)?.into_iter();
        let counts = counts.map(|item| whole(&item).map(Value::Whole));
        counts.collect::<Option<_>>().map(Value::List)
    };
    let words = || {
        let words = value.extract::<Vec<String>>().ok()?.into_iter();
        Some(Value::List(words.map(Value::Text).collect()))
    };
    match shape {
        Shape::Switch => switch(name, value).map(Value::Truth),
        Shape::Count => count().ok_or_else(|| wrong("a whole number")),
        Shape::Amount => number(name, value).map(Value::Number),
        Shape::Name | Shape::Word(_) => text().ok_or_else(|| wrong("a string")),
        Shape::Words => text().or_else(words).ok_or_else(|| wrong("a string")),
        Shape::Range => text().or_else(counts).ok_or_else(|| wrong("(min, max)")),
        Shape::Place => places.place(name, value).map(Value::Place),
        Shape::Tuple(parts) => {
            let items = items(value, parts.len()).ok_or_else(|| wrong(&spelled(parts)))?;
            let convert = |(item, &(_, shape))| converted(name, shape, item, places);
            let values: Result<_> = items.iter().zip(parts).map(convert).collect();
            values.map(Value::List)
        }
        Shape::Size => {
            (count().or_else(counts)).ok_or_else(|| wrong("(rows, cols), or one number"))
        }
        Shape::Moves => match text().or_else(count) {
            Some(kind) => Ok(kind),
            None => row(name, value, places),
        },
        Shape::Offsets => offsets(value, 2).ok_or_else(|| wrong("a word or (down, right) offsets")),
        Shape::Heights => text().map_or_else(|| heights(name, value, places), Ok),
    }
}

/// The values of `moves`: one kind, or the rows of a table.
pub fn rows(name: &str, value: &Bound<PyAny>, places: &Places) -> Result<Vec<Value>> {
    let is_kind = value.is_instance_of::<PyString>() || value.is_instance_of::<PyInt>();
    let Some(rows) = (!is_kind).then(|| value.try_iter().ok()).flatten() else {
        return Ok(vec![converted(name, Shape::Moves, value, places)?]);
    };
    let convert = |(index, row): (usize, PyResult<Bound<PyAny>>)| {
        converted(
            &format!("{name} {}", row_title(index)),
            Shape::Moves,
            &row?,
            places,
        )
    };
    let rows: Vec<Value> = rows.enumerate().map(convert).collect::<Result<_>>()?;
    if rows.is_empty() {
        return Err(Error::value(format!("{name} is a table with no row")));
    }
    Ok(rows)
}

/// The fields of a `gridway.Move`.
fn row(name: &str, value: &Bound<PyAny>, places: &Places) -> Result<Value> {
    static MOVE: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    if !value.is_instance(MOVE.import(value.py(), "gridway._moves", "Move")?)? {
        let expected = "a whole number, a string or a gridway.Move";
        return Err(Error::expected(name, expected, value));
    }
    let mut fields = Vec::new();
    for (field, shape) in ROW_FIELDS {
        let value = value.getattr(field)?;
        if !value.is_none() {
            let value = converted(&format!("{name}: `{field}`"), shape, &value, places)?;
            fields.push((field.to_owned(), value));
        }
    }
    Ok(Value::Record(fields))
}

/// A word or a whole number, or lists of them up to `depth` deep.
fn offsets(value: &Bound<PyAny>, depth: u8) -> Option<Value> {
    if let Ok(word) = value.cast::<PyString>() {
        return Some(Value::Text(word.to_string()));
    }
    let Ok(items) = value.try_iter() else {
        return whole(value).map(Value::Whole);
    };
    let items = items.map(|item| offsets(&item.ok()?, depth.checked_sub(1)?));
    items.collect::<Option<_>>().map(Value::List)
}

fn heights(name: &str, value: &Bound<PyAny>, places: &Places) -> Result<Value> {
    let array = helpers(value.py())?.call_method1("reals", (value, name))?;
    let array: PyReadonlyArrayDyn<f64> = array.extract()?;
    if array.shape() != places.shape() {
        let (got, wanted) = (tuple(array.shape()), tuple(&places.shape()));
        return Err(Error::value(format!(
            "{name} must have the shape {wanted}, that of the grid, not {got}"
        )));
    }
    let values = array.as_slice().map_err(PyErr::from)?.to_vec();
    Ok(Value::Heights(Heights::new(
        places.rows,
        places.cols,
        values,
    )?))
}

pub type Parts = &'static [(&'static str, Shape)];

/// A list of tuples, or the items of a mapping.
pub fn tuples(
    name: &str,
    parts: Parts,
    value: &Bound<PyAny>,
    places: &Places,
) -> Result<Vec<Value>> {
    if let Ok(mapping) = value.cast::<PyMapping>() {
        return tuples(name, parts, mapping.items()?.as_any(), places);
    }
    let noun = if parts.len() == 2 { "pairs" } else { "tuples" };
    let wrong = || Error::expected(name, &format!("a list of {} {noun}", spelled(parts)), value);
    let convert = |tuple: PyResult<Bound<PyAny>>| match tuple? {
        tuple if items(&tuple, parts.len()).is_none() => Err(wrong()),
        tuple => converted(name, Shape::Tuple(parts), &tuple, places),
    };
    value
        .try_iter()
        .map_err(|_| wrong())?
        .map(convert)
        .collect()
}

/// Such as `(keys, doors)`.
fn spelled(parts: Parts) -> String {
    let names: Vec<&str> = parts.iter().map(|(name, _)| *name).collect();
    format!("({})", names.join(", "))
}

/// The items of a tuple or a list that has `count` of them.
fn items<'py>(value: &Bound<'py, PyAny>, count: usize) -> Option<Vec<Bound<'py, PyAny>>> {
    let is_list = value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyList>();
    let items = is_list.then(|| value.extract::<Vec<_>>().ok())??;
    (items.len() == count).then_some(items)
}

/// A number of any type but `bool`.
pub fn number(name: &str, value: &Bound<PyAny>) -> Result<f64> {
    let number = value
        .extract()
        .ok()
        .filter(|_| !value.is_instance_of::<PyBool>());
    number.ok_or_else(|| Error::expected(name, "a number", value))
}

/// The cost of entering a cell. An infinite or NaN one makes a wall.
pub fn cell_cost(name: &str, value: &Bound<PyAny>) -> Result<f64> {
    match number(name, value)? {
        cost if cost < 0.0 => Err(Error::value(format!(
            "{name}: the cost {cost} is negative; costs are zero or more"
        ))),
        cost => Ok(cost),
    }
}

/// A whole number, 0 or more.
pub fn size(name: &str, value: &Bound<PyAny>) -> Result<usize> {
    match whole(value).ok_or_else(|| Error::expected(name, "a whole number", value))? {
        ..0 => Err(Error::value(format!(
            "{name} cannot be negative, and is {value}"
        ))),
        size => Ok(size.try_into().unwrap_or(usize::MAX)),
    }
}

pub fn switch(name: &str, value: &Bound<PyAny>) -> Result<bool> {
    let on: PyResult<Option<bool>> = value.extract();
    let on = on.map_err(|_| Error::expected(name, "True or False", value))?;
    Ok(on.unwrap_or(false))
}
