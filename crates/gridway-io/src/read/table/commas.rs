//! Reads numbers with a comma in them, where the comma does not separate the fields.

use std::borrow::Cow;

use crate::{Error, Result};

/// What the numbers seen so far say about their commas and points.
#[derive(Default)]
pub(super) struct Commas {
    /// Whether some number, such as `1,5`, can only have a decimal comma.
    pub is_decimal: bool,
    /// Whether some number, such as `1.5`, can only have a decimal point.
    has_decimal_point: bool,
    /// The first number like `1,250`, and its line. It was read with a decimal comma.
    doubtful_comma: Option<(usize, String)>,
    /// The first number like `1.250`, and its line. It was read with a decimal point.
    doubtful_point: Option<(usize, String)>,
}

impl Commas {
    /// The field with a decimal point and no grouping, if it is a number; else as it is.
    pub fn respell<'a>(&mut self, field: &'a str, line: usize) -> Cow<'a, str> {
        let Some(last) = field.rfind([',', '.']) else {
            return field.into();
        };
        let (whole, fraction) = (&field[..last], &field[last + 1..]);
        let (mark, other) = match field.as_bytes()[last] {
            b',' => (',', '.'),
            _ => ('.', ','),
        };
        if whole.contains(mark) && is_grouped(field, mark) {
            return field.replace(mark, "").into();
        }
        let plain: Cow<str> = match whole.contains(other) {
            true if !is_grouped(whole, other) => return field.into(),
            false if mark == '.' => field.into(),
            _ => format!("{}.{fraction}", whole.replace(other, "")).into(),
        };
        if plain.parse::<f64>().is_err() {
            return field.into();
        }
        let (certain, doubtful) = match mark {
            ',' => (&mut self.is_decimal, &mut self.doubtful_comma),
            _ => (&mut self.has_decimal_point, &mut self.doubtful_point),
        };
        match is_grouped(field, mark) {
            true => _ = doubtful.get_or_insert_with(|| (line, field.to_owned())),
            false => *certain = true,
        }
        plain
    }

    /// Refuses a number that could be a thousand times what it was read as. Semicolons between
    /// fields are themselves a sign of decimal commas.
    pub fn check(self, has_semicolons: bool) -> Result<()> {
        let is_decimal = self.is_decimal || (has_semicolons && !self.has_decimal_point);
        let has_commas = self.is_decimal || self.doubtful_comma.is_some();
        let comma = self.doubtful_comma.filter(|_| !is_decimal);
        let point = self
            .doubtful_point
            .filter(|_| has_commas && !self.has_decimal_point);
        match comma.or(point) {
            Some((line, number)) => Err(Error::input(format!(
                "{number} could be a fraction or have its thousands marked; save the table \
                 without thousands separators, and with decimal points"
            ))
            .on_line(line)),
            None => Ok(()),
        }
    }
}

/// Whether this is a whole number with `mark` between its groups of three digits.
fn is_grouped(number: &str, mark: char) -> bool {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let Some((first, rest)) = number.trim_start_matches('-').split_once(mark) else {
        return false;
    };
    let leads = (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0');
    leads
        && rest
            .split(mark)
            .all(|group| group.len() == 3 && is_digits(group))
}
