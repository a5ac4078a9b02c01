//! Keyword arguments as options.

use gridway::DEFAULT_MEMORY_LIMIT;
use gridway_io::query::{OPTIONS, Options, Role, Shape, Spec, Value};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::board::Board;
use crate::error::{Error, Result};
use crate::places::Places;
use crate::values::{converted, rows, size, switch, tuples};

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
        question.places = board.places_in(question.options.world)?;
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
            Shape::Moves => rows(name, value, places)?.into_iter().try_for_each(add),
            shape => add(converted(name, shape, value, places)?),
        }
    }
}
