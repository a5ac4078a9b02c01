//! The section `[rules]`. Its keys are options of `solve`, and their values mean the same.

use gridway_io::query;
use toml::{Spanned, Value};

use super::fault::{self, Fault, Result};
use super::schema::{self, Table};
use crate::place::Names;
use crate::rules::{in_words, offered, replaced};
use crate::{Role, Rules};

/// The four ways, clockwise.
pub const WAYS: [&str; 4] = ["up", "right", "down", "left"];

/// Reads the rules, with the role of each symbol of the legend.
pub fn rules(table: &Spanned<Table>, names: Names) -> Result<(Rules, Vec<Role>)> {
    let (mut written, mut places) = (Vec::new(), Vec::new());
    for (key, value) in schema::in_order(table.get_ref()) {
        let Some(spec) = offered().find(|spec| spec.name == key.get_ref()) else {
            let known: Vec<&str> = offered().map(|spec| spec.name).collect();
            return Err(fault::unknown_key(key, &known));
        };
        let values = match converted(value.get_ref()) {
            query::Value::List(values) if spec.repeats => values,
            value => vec![value],
        };
        for given in values {
            let ways = if in_words(&given).contains("{way}") {
                WAYS.len()
            } else {
                1
            };
            for way in 0..ways {
                let turned = blanks(way).into_iter();
                let turned = turned.fold(given.clone(), |value, (old, new)| {
                    replaced(&value, old, new)
                });
                written.push((spec.name.to_owned(), turned));
                places.push(value);
            }
        }
    }
    Rules::new(written, names).map_err(|(index, message)| match index {
        Some(index) => Fault::at(places[index], message),
        None => Fault::at(table, message),
    })
}

/// What each blank stands for, in the copy of a rule or a place for one of the [`WAYS`].
pub fn blanks(way: usize) -> [(&'static str, &'static str); 3] {
    [("{way}", 0), ("{next}", 1), ("{back}", 2)]
        .map(|(blank, turns)| (blank, WAYS[(way + turns) % 4]))
}

pub fn converted(value: &Value) -> query::Value {
    match value {
        Value::String(text) => query::Value::Text(text.clone()),
        Value::Integer(number) => query::Value::Whole(*number),
        Value::Float(number) => query::Value::Text(number.to_string()),
        Value::Boolean(truth) => query::Value::Truth(*truth),
        Value::Datetime(date) => query::Value::Text(date.to_string()),
        Value::Array(values) => query::Value::List(values.iter().map(converted).collect()),
        Value::Table(table) => {
            let fields = table.iter().map(|(name, v)| (name.clone(), converted(v)));
            query::Value::Record(fields.collect())
        }
    }
}
