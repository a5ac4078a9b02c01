//! The section `[legend]`.

use std::ops::RangeInclusive;

use gridway_io::printable;
use toml::{Spanned, Value};

use super::fault::{self, Fault, Result, require};
use super::schema::{self, Table};
use crate::legend::{number_range, spell_range};
use crate::{
    Count, Entry, GridForm, Layout, Legend, MAX_SYMBOLS, Role, Series, SeriesLength, Slot, Symbol,
};

/// Every symbol is floor until the rules have been read.
pub fn legend(table: &Spanned<Table>, layout: &Layout) -> Result<Legend> {
    require(
        !table.get_ref().is_empty(),
        table,
        "the legend has no symbols",
    )?;
    let mut legend = Legend::default();
    let mut series_keys = Vec::new();
    for (key, value) in schema::in_order(table.get_ref()) {
        let entry = entry(value)?;
        let count = count(&entry, value)?;
        let mut symbols = Vec::new();
        let wide = wide_range(key, &entry, layout.grid)?;
        let texts = match wide {
            Some(_) => vec![key.get_ref().clone()],
            None => texts(key, layout.grid)?,
        };
        let up_to = entry
            .up_to
            .as_ref()
            .map(|most| fault::amount(most, layout, value));
        let up_to = up_to.transpose()?;
        for text in texts {
            let number: Option<i64> = text.parse().ok();
            let numbers = wide.clone().or(number.map(|number| number..=number));
            let overlaps = |other: &Entry| match (&numbers, &other.numbers) {
                (Some(ours), Some(theirs)) if !layout.grid.is_text() => {
                    ours.start() <= theirs.end() && theirs.start() <= ours.end()
                }
                _ => other.text == text,
            };
            require(
                !legend.entries.iter().any(overlaps),
                key,
                &format!("`{text}` is in the legend twice"),
            )?;
            if legend.entries.len() == MAX_SYMBOLS {
                return Err(Fault::at(
                    key,
                    format!("a legend has at most {MAX_SYMBOLS} symbols"),
                ));
            }
            symbols.push(legend.entries.len() as Symbol);
            legend.entries.push(Entry {
                text,
                means: printable(&entry.means).into(),
                role: Role::Floor,
                count,
                numbers,
                up_to: up_to.clone(),
                distinct: entry.distinct,
                at: entry.at.clone(),
            });
        }
        if let Some(first) = &entry.first {
            series_keys.push(key.get_ref());
            legend.series.push(Series {
                length: series_length(first, symbols.len(), layout, value)?,
                symbols,
                partners: Vec::new(),
            });
        } else if let Some(other) = &entry.paired_with {
            let index = series_keys.iter().position(|key| *key == other);
            let series = index.map(|index| &mut legend.series[index]);
            let series = series
                .filter(|series| {
                    series.partners.is_empty() && series.symbols.len() == symbols.len()
                })
                .ok_or_else(|| {
                    let wanted = "an earlier key that has `first`, as many symbols and no partner";
                    Fault::at(value, format!("`paired-with` must name {wanted}"))
                })?;
            series.partners = symbols;
        }
    }
    Ok(legend)
}

fn entry(value: &Spanned<Value>) -> Result<schema::Entry> {
    match value.get_ref() {
        Value::String(means) => Ok(schema::Entry {
            means: means.clone(),
            ..Default::default()
        }),
        Value::Table(_) => fault::table(value),
        _ => Err(Fault::at(
            value,
            r#"expected a meaning, such as "wall" or { means = "start", count = 1 }"#,
        )),
    }
}

fn count(entry: &schema::Entry, place: &Spanned<Value>) -> Result<Count> {
    let is_range = entry.at_least.or(entry.at_most).is_some();
    let in_series = [entry.first.is_some(), entry.paired_with.is_some()];
    let ways = [entry.count.is_some(), is_range, in_series[0], in_series[1]];
    require(
        ways.into_iter().filter(|&given| given).count() <= 1,
        place,
        "give only one of `count`, `at-least` with `at-most`, `first` and `paired-with`",
    )?;
    if in_series.contains(&true) {
        return Ok(Count::InSeries);
    }
    let min = entry.count.or(entry.at_least).unwrap_or(0);
    let max = entry.count.or(entry.at_most).unwrap_or(usize::MAX);
    require(min <= max, place, "`at-least` is more than `at-most`")?;
    require(
        max > 0,
        place,
        "no cell may hold this symbol, so leave it out",
    )?;
    Ok(Count::Between { min, max })
}

/// The symbols that a key names: one, or a range such as `a..f`.
fn texts(key: &Spanned<String>, grid: GridForm) -> Result<Vec<String>> {
    let text = key.get_ref();
    let (texts, expected) = match grid {
        _ if grid.is_text() => (
            spell_range(text, true).or_else(|| spell_range(&format!("{text}..{text}"), true)),
            r#"one visible ASCII character, or a range such as "a..f""#,
        ),
        _ => (
            spell_range(text, false).or_else(|| spell_range(&format!("{text}..{text}"), false)),
            r#"one whole number, or a range such as "0..9""#,
        ),
    };
    texts
        .filter(|texts| !texts.is_empty())
        .ok_or_else(|| Fault::at(key, format!("`{text}` is no symbol: expected {expected}")))
}

/// The numbers of a key that counts as one symbol: one with too many for a symbol each, or whose
/// entry speaks of its numbers.
fn wide_range(
    key: &Spanned<String>,
    entry: &schema::Entry,
    grid: GridForm,
) -> Result<Option<RangeInclusive<i64>>> {
    /// Larger numbers would not add up exactly.
    const LARGEST: i64 = 1 << 40;
    let range =
        number_range(key.get_ref()).filter(|range| !grid.is_text() && range.start() < range.end());
    let is_asked = entry.distinct || entry.up_to.is_some();
    require(
        range.is_some() || !is_asked,
        key,
        "`up-to` and `distinct` need a range of numbers",
    )?;
    let range = range
        .filter(|range| is_asked || range.end().abs_diff(*range.start()) >= MAX_SYMBOLS as u64);
    if let Some(range) = &range {
        require(
            -LARGEST <= *range.start() && *range.end() <= LARGEST,
            key,
            &format!("a cell's number is at most {LARGEST}"),
        )?;
        let is_series = entry.first.is_some() || entry.paired_with.is_some();
        require(
            !is_series,
            key,
            &format!("a legend has at most {MAX_SYMBOLS} symbols"),
        )?;
    }
    Ok(range)
}

fn series_length(
    first: &Value,
    symbols: usize,
    layout: &Layout,
    place: &Spanned<Value>,
) -> Result<SeriesLength> {
    let header = layout.header.iter().flatten();
    let named = header
        .copied()
        .find(|&slot| Some(layout.name(slot)) == first.as_str());
    if let Some(Slot::Number(index)) = named {
        return Ok(SeriesLength::Number(index));
    }
    let range = fault::range(first);
    let range = range.filter(|range| *range.start() >= 0 && *range.end() <= symbols as i64);
    let range = range.ok_or_else(|| {
        let expected = format!("a number of the header, or [LEAST, MOST] from 0 to {symbols}");
        Fault::at(place, format!("`first` must be {expected}"))
    })?;
    Ok(SeriesLength::Between(
        *range.start() as usize..=*range.end() as usize,
    ))
}
