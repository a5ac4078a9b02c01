//! The section `[limits]`.

use std::ops::RangeInclusive;
use std::time::Duration;

use gridway::{MAX_CELLS, MAX_SIDE};
use toml::{Spanned, Value};

use super::fault::{self, Fault, Result, require};
use super::schema;
use crate::{Case, Cases, Count, Layout, Legend, Limits, SeriesLength, Slot};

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
        layers: if layout.has(Slot::Layers) {
            DEFAULT_SIDES
        } else {
            1..=1
        },
        cells: 1..=usize::MAX,
        odd: false,
        numbers: Vec::new(),
        caps: Vec::new(),
        least_cases: 1,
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
                (limits.least_cases, limits.cases) = match value.get_ref().is_array() {
                    true => sides(value)?.into_inner(),
                    false => (1, whole_amount(value)? as usize),
                };
            }
            "layers" if layout.has(Slot::Layers) => limits.layers = sides(value)?,
            "cells" => limits.cells = counts(value, MAX_CELLS)?,
            "odd" => limits.odd = fault::table(value)?,
            "seconds" => limits.time = Duration::from_secs_f64(amount(value)?),
            "megabytes" => limits.megabytes = whole_amount(value)?,
            name if layout.numbers.iter().any(|number| number == name) => {}
            _ => {
                let mut known = vec![
                    "rows",
                    "cols",
                    "size",
                    "cells",
                    "odd",
                    "cases",
                    "seconds",
                    "megabytes",
                ];
                known.extend(layout.numbers.iter().map(String::as_str));
                return Err(fault::unknown_key(key, &known));
            }
        }
    }
    for index in 0..layout.numbers.len() {
        let range = number_range(file, layout, legend, index, &mut limits)?;
        limits.numbers.push(range);
    }
    if let Some(table) = &file.legend {
        check_room(table, legend, &limits)?;
    }
    Ok(limits)
}

fn number_range(
    file: &schema::File,
    layout: &Layout,
    legend: &Legend,
    index: usize,
    limits: &mut Limits,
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
    let mut pair = value.get_ref().clone();
    if let Some([_, most @ Value::String(_)]) = pair.as_array_mut().map(|pair| &mut pair[..]) {
        let cap = fault::amount(most, layout, value)?;
        let ends = limits.numbers.iter().map(|range| *range.end());
        let largest = Case {
            rows: *limits.rows.end(),
            cols: *limits.cols.end(),
            numbers: ends
                .chain(std::iter::repeat(0))
                .take(layout.numbers.len())
                .collect(),
            ..Case::default()
        };
        *most = cap.of(&largest).into();
        limits.caps.push((index, cap));
    }
    let range = fault::range(&pair)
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
    counts(value, MAX_SIDE)
}

fn counts(value: &Spanned<Value>, most: usize) -> Result<RangeInclusive<usize>> {
    let range = fault::range(value.get_ref());
    let range = range.filter(|range| *range.start() >= 1 && *range.end() <= most as i64);
    let range = range.ok_or_else(|| {
        let expected = format!("two whole numbers from 1 to {most}, in order");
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
fn check_room(table: &Spanned<schema::Table>, legend: &Legend, limits: &Limits) -> Result<()> {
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
    require(needed <= most && allowed >= fewest, table, message)
}
