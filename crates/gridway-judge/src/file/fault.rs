//! A mistake in a problem file, and small readers of values that several sections share.

use std::ops::RangeInclusive;

use gridway_io::Error;
use serde::de::DeserializeOwned;
use toml::{Spanned, Value};

use crate::input::Position;
use crate::{Amount, Layout};

pub type Result<T> = std::result::Result<T, Fault>;

/// A message, and the byte of the file that it is about.
pub struct Fault {
    pub offset: usize,
    pub message: String,
}

impl Fault {
    pub fn at<T>(place: &Spanned<T>, message: impl Into<String>) -> Self {
        Self {
            offset: place.span().start,
            message: message.into(),
        }
    }

    pub fn locate(self, file: &str) -> Error {
        let before = &file.as_bytes()[..self.offset.min(file.len())];
        Position::START.after(before).error(self.message)
    }
}

impl From<toml::de::Error> for Fault {
    fn from(error: toml::de::Error) -> Self {
        let message = error.message().trim_end();
        Self {
            offset: error.span().map_or(0, |span| span.start),
            // Serde says "field" and "variant" where TOML's users say "key" and "value".
            message: message
                .replacen("unknown field", "unknown key", 1)
                .replacen("missing field", "missing key", 1)
                .replacen("unknown variant", "unknown value", 1),
        }
    }
}

/// Fails with `message` at `place` unless `holds`.
pub fn require<T>(holds: bool, place: &Spanned<T>, message: &str) -> Result<()> {
    if holds {
        return Ok(());
    }
    Err(Fault::at(place, message))
}

/// A string, a number or a truth value, as the command line would spell it.
pub fn literal(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Integer(number) => Some(number.to_string()),
        Value::Float(number) => Some(number.to_string()),
        Value::Boolean(truth) => Some(truth.to_string()),
        _ => None,
    }
}

/// `[LEAST, MOST]`, in that order.
pub fn range(value: &Value) -> Option<RangeInclusive<i64>> {
    match value.as_array()?[..] {
        [Value::Integer(least), Value::Integer(most)] if least <= most => Some(least..=most),
        _ => None,
    }
}

/// An inline table, whose mistakes are all blamed on its line.
pub fn table<T: DeserializeOwned>(value: &Spanned<Value>) -> Result<T> {
    let read = value.get_ref().clone().try_into();
    read.map_err(|error| Fault::at(value, Fault::from(error).message))
}

/// A place: one string or number, or a list of them that stands for all their cells.
pub fn place<T>(value: &Value, at: &Spanned<T>) -> Result<String> {
    let words = value
        .as_array()
        .map_or(std::slice::from_ref(value), |words| words);
    let words: Option<Vec<String>> = words.iter().map(literal).collect();
    words
        .map(|words| words.join(" "))
        .ok_or_else(|| Fault::at(at, "expected a place, or a list of them"))
}

pub fn amount<T>(value: &Value, layout: &Layout, at: &Spanned<T>) -> Result<Amount> {
    let amount = literal(value).and_then(|text| Amount::parse(&text, &layout.numbers));
    amount.ok_or_else(|| {
        Fault::at(
            at,
            "expected a whole number, the name of one in [input], or a sum such as \"K - 1\"",
        )
    })
}

pub fn line<T>(text: &str, at: &Spanned<T>) -> Result<String> {
    let is_a_line = !text.trim().is_empty() && !text.contains(char::is_control);
    require(is_a_line, at, "expected one line of text")?;
    Ok(text.to_owned())
}

/// Fails unless this can name a list or a place. Capitals keep such names apart from every key, and
/// a second letter from a symbol.
pub fn check_name<T>(name: &str, at: &Spanned<T>) -> Result<()> {
    let is_name = name.starts_with(|first: char| first.is_ascii_uppercase())
        && name.len() > 1
        && is_identifier(&name.replace('-', "_"));
    require(
        is_name,
        at,
        "a name is a capital, then one or more letters, digits, `-` or `_`",
    )
}

pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

/// Says that `key` is none of `known`, and names the nearest.
pub fn unknown_key(key: &Spanned<String>, known: &[&str]) -> Fault {
    let name = key.get_ref();
    let hint = match crate::spelling::nearest(name, known.iter().copied()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("expected one of `{}`", known.join("`, `")),
    };
    Fault::at(key, format!("unknown key `{name}`; {hint}"))
}
