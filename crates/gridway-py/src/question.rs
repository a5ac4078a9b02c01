//! Keyword arguments as the command line's options.

use gridway::DEFAULT_MEMORY_LIMIT;
use gridway_io::query::{Options, Spot};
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
        let Some(&(_, set)) = KEYWORDS.iter().find(|(keyword, _)| *keyword == name) else {
            let names = KEYWORDS.map(|(keyword, _)| keyword).join(", ");
            return Err(Error::kind(format!(
                "unexpected keyword argument '{name}'; the rules are {names}"
            )));
        };
        if value.is_none() {
            return Ok(());
        }
        set(self, name, value)
    }

    /// Has the command line's own parser check a value.
    fn parse(&mut self, name: &str, text: &str) -> Result<()> {
        Ok(self.options.set(&name.replace('_', "-"), text)?)
    }
}

/// Goes anywhere: the end of a question whose trips bring their own.
pub fn anywhere() -> Vec<Spot> {
    vec!["anywhere".into()]
}

type Setter = fn(&mut Question, &str, &Bound<PyAny>) -> Result<()>;

const KEYWORDS: [(&str, Setter); 20] = [
    ("moves", word_or_count),
    ("corners", word),
    ("diagonal_cost", amount),
    ("jumps", count),
    ("turn_cost", amount),
    ("turn_at", |q, name, value| {
        put(&mut q.options.turn_at, q.places.union(name, value))
    }),
    ("heading", word),
    ("straight", straight),
    ("minimize", minimize),
    ("via", |q, name, value| {
        put(&mut q.options.via, q.places.sequence(name, value))
    }),
    ("collect", |q, name, value| {
        put(&mut q.options.collect, q.places.union(name, value))
    }),
    ("keys", keys),
    ("wall_passes", count),
    ("cost", costs),
    ("hazard", |q, name, value| {
        put(&mut q.options.hazard, q.places.union(name, value))
    }),
    ("crumble", |q, name, value| {
        put(&mut q.options.crumble, switch(name, value))
    }),
    ("radius", amount),
    ("closest", |q, name, value| {
        put(&mut q.options.closest, switch(name, value))
    }),
    ("world", |_, _, _| Ok(())),
    ("memory_limit", |q, name, value| {
        put(&mut q.memory_limit, size(name, value))
    }),
];

fn put<T>(slot: &mut T, value: Result<T>) -> Result<()> {
    *slot = value?;
    Ok(())
}

fn word(question: &mut Question, name: &str, value: &Bound<PyAny>) -> Result<()> {
    let text = value
        .extract()
        .map_err(|_| Error::expected(name, "a string", value))?;
    question.parse(name, text)
}

fn count(question: &mut Question, name: &str, value: &Bound<PyAny>) -> Result<()> {
    let count = whole(value).ok_or_else(|| Error::expected(name, "a whole number", value))?;
    question.parse(name, &count.to_string())
}

fn word_or_count(question: &mut Question, name: &str, value: &Bound<PyAny>) -> Result<()> {
    match value.is_instance_of::<PyString>() {
        true => word(question, name, value),
        false => count(question, name, value),
    }
}

fn amount(question: &mut Question, name: &str, value: &Bound<PyAny>) -> Result<()> {
    question.parse(name, &number(name, value)?.to_string())
}

fn straight(question: &mut Question, name: &str, value: &Bound<PyAny>) -> Result<()> {
    if value.is_instance_of::<PyString>() {
        return word(question, name, value);
    }
    let lengths = pair(value).and_then(|[min, max]| whole(&min).zip(whole(&max)));
    let (min, max) = lengths.ok_or_else(|| Error::expected(name, "(min, max)", value))?;
    question.parse(name, &format!("{min}-{max}"))
}

fn minimize(question: &mut Question, name: &str, value: &Bound<PyAny>) -> Result<()> {
    match value.extract::<Vec<String>>() {
        Ok(objectives) => question.parse(name, &objectives.join(",")),
        Err(_) => word(question, name, value),
    }
}

fn keys(question: &mut Question, name: &str, value: &Bound<PyAny>) -> Result<()> {
    for [keys, doors] in pairs(name, "a list of (keys, doors) pairs", value)? {
        let places = &question.places;
        let lock = (places.place(name, &keys)?, places.place(name, &doors)?);
        question.options.key.push(lock);
    }
    Ok(())
}

fn costs(question: &mut Question, name: &str, value: &Bound<PyAny>) -> Result<()> {
    for [place, cost] in pairs(name, "a list of (place, cost) pairs", value)? {
        let cost = cell_cost(name, &cost)?;
        let spots = question.places.union(name, &place)?;
        question
            .options
            .cost
            .extend(spots.into_iter().map(|spot| (spot, cost)));
    }
    Ok(())
}

/// The items of a mapping, or a list of pairs.
fn pairs<'py>(
    name: &str,
    what: &str,
    value: &Bound<'py, PyAny>,
) -> Result<Vec<[Bound<'py, PyAny>; 2]>> {
    if let Ok(mapping) = value.cast::<PyMapping>() {
        return pairs(name, what, mapping.items()?.as_any());
    }
    let wrong = || Error::expected(name, what, value);
    let items = value.try_iter().map_err(|_| wrong())?;
    items.map(|item| pair(&item?).ok_or_else(wrong)).collect()
}

fn pair<'py>(value: &Bound<'py, PyAny>) -> Option<[Bound<'py, PyAny>; 2]> {
    let is_list = value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyList>();
    value.extract().ok().filter(|_| is_list)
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
