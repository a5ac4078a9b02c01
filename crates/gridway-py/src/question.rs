//! Keyword arguments as options.

use gridway::DEFAULT_MEMORY_LIMIT;
use gridway_io::query::{OPTIONS, Options, Role, Shape, Spec, Value};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyList, PyMapping, PyString, PyTuple};

use crate::board::Board;
use crate::error::{Error, Result};
use crate::places::{Places, whole};

/// The rules of one call.
pub struct Question {
    pub options: Options,
    /// Reads the call's other places, in metres if its rules say so.
    pub places: Places,
    pub memory_limit: usize,
}

impl Question {
    /// Reads `rules`, in which `None` stands for the default.
    pub fn new(board: &Board, rules: Option<&Bound<PyDict>>) -> Result<Self> {
        let mut question = Self {
            options: Options::default(),
            places: board.places(),
            memory_limit: DEFAULT_MEMORY_LIMIT,
        };
        let Some(rules) = rules else {
            return Ok(question);
        };
        // This one decides how the others' points are read.
        if let Some(world) = rules.get_item(pyo3::intern!(rules.py(), "world"))? {
            question.options.world = switch("world", &world)?;
        }
        if question.options.world {
            let no_frame = || Error::value("world=True needs a ROS map, loaded from its YAML file");
            question.places.frame = Some(board.frame().ok_or_else(no_frame)?);
        }
        for (name, value) in rules {
            let name = name.cast_into::<PyString>().map_err(PyErr::from)?;
            question.set(name.to_str()?, &value)?;
        }
        Ok(question)
    }

    /// Sets the starts and the goals. One that is not given is the map's own marker.
    pub fn set_ends(
        &mut self,
        start: Option<&Bound<PyAny>>,
        goal: Option<&Bound<PyAny>>,
    ) -> Result<()> {
        if let Some(start) = start {
            self.options.from = self.places.union("start", start)?;
        }
        if let Some(goal) = goal {
            self.options.to = self.places.union("goal", goal)?;
        }
        Ok(())
    }

    fn set(&mut self, name: &str, value: &Bound<PyAny>) -> Result<()> {
        let keywords = || OPTIONS.iter().filter(|spec| spec.is_keyword());
        match keywords().find(|spec| spec.keyword == name) {
            None if name != "memory_limit" => {
                let names: Vec<&str> = keywords().map(|spec| spec.keyword).collect();
                return Err(Error::kind(format!(
                    "unexpected keyword argument '{name}'; the rules are {}, memory_limit",
                    names.join(", ")
                )));
            }
            _ if value.is_none() => {}
            None => self.memory_limit = size(name, value)?,
            Some(spec) => self.add(spec, value)?,
        }
        Ok(())
    }

    /// Gives an option its value, or each value of a list.
    fn add(&mut self, spec: &Spec, value: &Bound<PyAny>) -> Result<()> {
        let (name, places) = (spec.keyword, &self.places);
        let mut add = |value: Value| Ok(self.options.add(spec, &value)?);
        match spec.shape {
            Shape::Place if spec.repeats => {
                let spots = match spec.role(0) {
                    Role::Stop => places.sequence(name, value)?,
                    _ => places.union(name, value)?,
                };
                spots.into_iter().map(Value::Place).try_for_each(add)
            }
            Shape::Tuple(parts) if spec.repeats => {
                let tuples = tuples(name, parts, value, places)?;
                tuples.into_iter().try_for_each(add)
            }
            shape => add(converted(name, shape, value, places)?),
        }
    }
}

/// One value of the argument `name`. Its type is checked here, and the rest by its option.
fn converted(name: &str, shape: Shape, value: &Bound<PyAny>, places: &Places) -> Result<Value> {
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
        Shape::Moves => (text().or_else(count)).ok_or_else(|| wrong("a whole number")),
    }
}

type Parts = &'static [(&'static str, Shape)];

/// A list of tuples, or the items of a mapping.
fn tuples(name: &str, parts: Parts, value: &Bound<PyAny>, places: &Places) -> Result<Vec<Value>> {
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

fn switch(name: &str, value: &Bound<PyAny>) -> Result<bool> {
    let on: PyResult<Option<bool>> = value.extract();
    let on = on.map_err(|_| Error::expected(name, "True or False", value))?;
    Ok(on.unwrap_or(false))
}
