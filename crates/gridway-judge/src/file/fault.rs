//! A mistake in a problem file, and small readers of values that several sections share.

use std::ops::RangeInclusive;

use gridway_io::Error;
use toml::{Spanned, Value};

use crate::input::Position;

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

    /// An option's own complaint, without the dashes that only the command line has.
    pub fn option<T>(place: &Spanned<T>, error: &Error) -> Self {
        Self::at(place, error.message().trim_start_matches('-'))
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

/// Says that `key` is none of `known`, and names the nearest.
pub fn unknown_key(key: &Spanned<String>, known: &[&str]) -> Fault {
    let name = key.get_ref();
    let hint = match crate::catalog::nearest(name, known.iter().copied()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("expected one of `{}`", known.join("`, `")),
    };
    Fault::at(key, format!("unknown key `{name}`; {hint}"))
}
