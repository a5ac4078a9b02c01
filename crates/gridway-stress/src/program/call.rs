//! Hands a function's arguments to its driver.
//!
//! Drivers read numbers alone, each followed by a space: a list or a string is its length, then
//! its items. So none of them needs a JSON parser.

use gridway_judge::{ArgumentKind, Function};
use serde_json::Value;
use std::fmt::Write;

/// What the drivers call each of the function's argument types.
pub(super) fn kinds(function: &Function) -> impl Iterator<Item = &'static str> {
    function
        .arguments
        .iter()
        .map(|argument| match argument.kind {
            ArgumentKind::Strings | ArgumentKind::Characters => "Strings",
            ArgumentKind::Matrix => "Matrix",
            ArgumentKind::List => "List",
            ArgumentKind::Integer => "Integer",
        })
}

/// Turns an input that the problem wrote into what the drivers read.
pub(super) fn arguments(function: &Function, input: &str) -> String {
    let mut lines = input.lines();
    let mut numbers = String::new();
    for (index, argument) in function.arguments.iter().enumerate() {
        let value = match argument.kind {
            ArgumentKind::Strings if index + 1 == function.arguments.len() => {
                lines.by_ref().collect()
            }
            _ => lines
                .next()
                .and_then(|line| line.parse().ok())
                .unwrap_or_default(),
        };
        flatten(&value, &mut numbers);
    }
    numbers
}

fn flatten(value: &Value, numbers: &mut String) {
    let mut push = |number: &dyn std::fmt::Display| {
        write!(numbers, "{number} ").expect("a string takes any text");
    };
    match value {
        Value::String(text) => {
            push(&text.len());
            text.bytes().for_each(|byte| push(&byte));
        }
        Value::Array(items) => {
            push(&items.len());
            items.iter().for_each(|item| flatten(item, numbers));
        }
        number => push(number),
    }
}
