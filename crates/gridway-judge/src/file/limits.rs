//! The sections `[limits]`, `[promises]` and `[assumptions]`.

use std::ops::RangeInclusive;
use std::time::Duration;

use gridway::MAX_SIDE;
use toml::{Spanned, Value};

use super::fault::{self, Fault, Result, require};
use super::schema;
use crate::{Cases, Count, Layout, Legend, Limits, Promises, Role, Rules, SeriesLength, Slot};

// For a judge that states none.
const DEFAULT_SIDES: RangeInclusive<usize> = 1..=150;
const DEFAULT_CASES: usize = 10;
const DEFAULT_TIME: Duration = Duration::from_secs(1);
const DEFAULT_MEGABYTES: u64 = 256;

/// The most that `cases`, `seconds` and `megabytes` may be.
const LARGEST_AMOUNT: f64 = 1e6;

pub fn limits(file: &schema::File, layout: &Layout, legend: &Legend) -> Result<Limits> {
    let mut limits = Limits {
        rows: DEFAULT_SIDES,
        cols: DEFAULT_SIDES,
        numbers: Vec::new(),
        cases: if layout.cases == Cases::One {
            1
        } else {
            DEFAULT_CASES
        },
        time: DEFAULT_TIME,
        megabytes: DEFAULT_MEGABYTES,
    };
    for (key, value) in schema::in_order(&file.limits) {
        match key.get_ref().as_str() {
            "rows" | "cols" if layout.square => {
                return Err(Fault::at(
                    key,
                    "the grid is square, so give its `size` alone",
                ));
            }
            "rows" => limits.rows = sides(value)?,
            "cols" => limits.cols = sides(value)?,
            "size" => (limits.rows, limits.cols) = (sides(value)?, sides(value)?),
            "cases" => {
                let message = "an input holds one case unless `cases` in [input] says otherwise";
                require(layout.cases != Cases::One, key, message)?;
                limits.cases = whole_amount(value)? as usize;
            }
            "seconds" => limits.time = Duration::from_secs_f64(amount(value)?),
            "megabytes" => limits.megabytes = whole_amount(value)?,
            name if layout.numbers.iter().any(|number| number == name) => {}
            _ => {
                let mut known = vec!["rows", "cols", "size", "cases", "seconds", "megabytes"];
                known.extend(layout.numbers.iter().map(String::as_str));
                return Err(fault::unknown_key(key, &known));
            }
        }
    }
    for index in 0..layout.numbers.len() {
        limits
            .numbers
            .push(number_range(file, layout, legend, index)?);
    }
    check_room(file, legend, &limits)?;
    Ok(limits)
}

fn number_range(
    file: &schema::File,
    layout: &Layout,
    legend: &Legend,
    index: usize,
) -> Result<RangeInclusive<i64>> {
    let name = layout.name(Slot::Number(index));
    let value = file.limits.get(name).ok_or_else(|| {
        let message = format!("`{name}` needs a range in [limits], such as `{name} = [1, 10]`");
        let input = file.input.get_ref();
        let mut lines = input.header.iter().chain(&input.footer);
        match lines.find(|line| line.get_ref().split_whitespace().any(|word| word == name)) {
            Some(line) => Fault::at(line, message),
            None => Fault::at(&file.input, message),
        }
    })?;
    let range = fault::range(value.get_ref())
        .ok_or_else(|| Fault::at(value, "expected [LEAST, MOST]: two whole numbers, in order"))?;
    for series in &legend.series {
        let most = series.symbols.len();
        if matches!(series.length, SeriesLength::Number(number) if number == index) {
            let message = format!("`{name}` counts symbols of the legend, so it is 0 to {most}");
            require(
                *range.start() >= 0 && *range.end() <= most as i64,
                value,
                &message,
            )?;
        }
    }
    Ok(range)
}

fn sides(value: &Spanned<Value>) -> Result<RangeInclusive<usize>> {
    let range = fault::range(value.get_ref());
    let range = range.filter(|range| *range.start() >= 1 && *range.end() <= MAX_SIDE as i64);
    let range = range.ok_or_else(|| {
        let expected = format!("two whole numbers from 1 to {MAX_SIDE}, in order");
        Fault::at(value, format!("expected [LEAST, MOST]: {expected}"))
    })?;
    Ok(*range.start() as usize..=*range.end() as usize)
}

fn amount(value: &Spanned<Value>) -> Result<f64> {
    let whole = value.get_ref().as_integer().map(|number| number as f64);
    let number = whole.or(value.get_ref().as_float());
    number
        .filter(|&number| number > 0.0 && number <= LARGEST_AMOUNT)
        .ok_or_else(|| {
            Fault::at(
                value,
                format!("expected a number above 0, up to {LARGEST_AMOUNT}"),
            )
        })
}

fn whole_amount(value: &Spanned<Value>) -> Result<u64> {
    require(
        value.get_ref().is_integer(),
        value,
        "expected a whole number",
    )?;
    Ok(amount(value)? as u64)
}

/// Fails if the counts of the legend fit no grid of a legal size.
fn check_room(file: &schema::File, legend: &Legend, limits: &Limits) -> Result<()> {
    let (mut needed, mut allowed) = (0_usize, 0_usize);
    for entry in &legend.entries {
        let (min, max) = match entry.count {
            Count::Between { min, max } => (min, max),
            Count::InSeries => (0, 1),
        };
        (needed, allowed) = (needed.saturating_add(min), allowed.saturating_add(max));
    }
    let fewest = limits.rows.start().saturating_mul(*limits.cols.start());
    let most = limits.rows.end().saturating_mul(*limits.cols.end());
    let message = "the legend's counts fit no grid of the sizes in [limits]";
    require(needed <= most && allowed >= fewest, &file.legend, message)
}

pub fn promises(section: &schema::Promises, legend: &Legend, rules: &Rules) -> Result<Promises> {
    let symbol = |value: &Spanned<Value>| {
        let found = fault::literal(value.get_ref()).and_then(|text| legend.find(&text));
        let message = || format!("expected one symbol of the legend, {}", legend.alphabet());
        found.ok_or_else(|| Fault::at(value, message()))
    };
    if let Some(ends) = &section.ends {
        let message = "`ends` needs a start or a goal that is a corner or a given cell";
        require(rules.from.is_fixed() || rules.to.is_fixed(), ends, message)?;
    }
    if let Some(ends) = section.ends.as_ref().filter(|_| rules.from.is_fixed()) {
        let is_floor = legend[symbol(ends)?].role != Role::Wall;
        require(is_floor, ends, "no route can start on a wall")?;
    }
    if let Some(border) = &section.border {
        let is_free = matches!(
            legend[symbol(border)?].count,
            Count::Between {
                max: usize::MAX,
                ..
            }
        );
        require(
            is_free,
            border,
            "a symbol with a `count` or an `at-most` cannot fill the border",
        )?;
    }
    Ok(Promises {
        solvable: section.solvable,
        distinct_ends: section.distinct_ends,
        ends: section.ends.as_ref().map(symbol).transpose()?,
        border: section.border.as_ref().map(symbol).transpose()?,
        not_all: section.not_all.as_ref().map(symbol).transpose()?,
    })
}
