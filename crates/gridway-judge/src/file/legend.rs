//! The section `[legend]`.

use toml::{Spanned, Value};

use super::fault::{self, Fault, Result, require};
use super::schema::{self, Table};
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
        for text in texts(key, layout.grid)? {
            require(
                legend.find(&text).is_none(),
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
                means: entry.means.clone(),
                role: Role::Floor,
                count,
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
    let at_value = |error| Fault::at(value, Fault::from(error).message);
    match value.get_ref() {
        Value::String(means) => Ok(schema::Entry {
            means: means.clone(),
            ..Default::default()
        }),
        table @ Value::Table(_) => table.clone().try_into().map_err(at_value),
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
        GridForm::Text => (
            characters(text),
            r#"one visible ASCII character, or a range such as "a..f""#,
        ),
        _ => (
            numbers(text),
            r#"one whole number, or a range such as "0..9""#,
        ),
    };
    texts
        .filter(|texts| !texts.is_empty())
        .ok_or_else(|| Fault::at(key, format!("`{text}` is no symbol: expected {expected}")))
}

fn characters(key: &str) -> Option<Vec<String>> {
    let (first, last) = match *key.as_bytes() {
        [only] => (only, only),
        [first, b'.', b'.', last] => (first, last),
        _ => return None,
    };
    let visible = first.is_ascii_graphic() && last.is_ascii_graphic();
    visible.then(|| (first..=last).map(|byte| char::from(byte).into()).collect())
}

fn numbers(key: &str) -> Option<Vec<String>> {
    let (first, last) = key.split_once("..").unwrap_or((key, key));
    let range = first.parse::<i32>().ok()?..=last.parse().ok()?;
    // One too many is enough for the caller to refuse.
    Some(
        range
            .take(MAX_SYMBOLS + 1)
            .map(|number| number.to_string())
            .collect(),
    )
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
