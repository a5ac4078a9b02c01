//! Finds the column and row labels that spreadsheets, pandas and R write around a table.

use super::margins::{is_binary, is_bit_or_word};
use super::sheet::{EMPTY, Record, Sheet, Value};
use crate::read::Hints;
use crate::{Error, Result};

/// A count shorter than this is often just data.
const TELLING_COUNT: usize = 4;
/// Beside a grid of 0 and 1, a count this long is labels. Up to 3 or 4 it could be markers.
const CERTAIN_COUNT: usize = 5;
/// What people write above a column of row numbers.
const INDEX_NAMES: [&str; 9] = [
    "",
    "row",
    "index",
    "id",
    "y",
    "i",
    "no",
    "y\\x",
    "unnamed: 0",
];

/// Removes the labels. `text_above` is the line of words over the first row, if there was one.
pub(super) fn strip(sheet: &mut Sheet, text_above: Option<Record>, hints: &Hints) -> Result<()> {
    if hints.format.is_some() || sheet.records.len() < 2 {
        return Ok(());
    }
    let header = if has_header(sheet, hints)? {
        sheet.notes.push("skipped a header row".to_owned());
        Some(sheet.records.remove(0))
    } else {
        let is_wide = |record: &Record| {
            record.values.iter().filter(|&&v| v != EMPTY).count() + 1 >= sheet.width()
        };
        text_above.filter(is_wide)
    };
    if has_index(sheet, header.as_ref(), hints) {
        sheet
            .notes
            .push("skipped a column of row labels".to_owned());
        for record in sheet
            .records
            .iter_mut()
            .filter(|record| !record.values.is_empty())
        {
            record.values.remove(0);
        }
    }
    Ok(())
}

/// Whether the first row counts the columns: `0,1,2`, `1,2,3` or `A,B,C`.
fn has_header(sheet: &mut Sheet, hints: &Hints) -> Result<bool> {
    let (first, rest) = (&sheet.records[0], &sheet.records[1..]);
    let [corner, labels @ ..] = &first.values[..] else {
        return Ok(false);
    };
    let is_rest_counted = count_start(&first_column(rest)).is_some();
    let is_label = |labels: &[Value]| count_start(labels).is_some() || is_lettered(sheet, labels);
    if is_index_name(sheet, *corner)
        && is_label(labels)
        && (is_rest_counted || are_names(sheet, rest))
    {
        return Ok(labels.len() + rest.len() >= TELLING_COUNT);
    }
    if is_lettered(sheet, &first.values) {
        let is_used = |value| rest.iter().any(|record| record.values.contains(value));
        let is_named = |&value| {
            hints
                .marks
                .iter()
                .any(|m| Some(m.as_str()) == sheet.word(value))
        };
        let is_new = !first
            .values
            .iter()
            .take(2)
            .any(|value| is_used(value) || is_named(value));
        return Ok(is_new && first.values.len() > 2);
    }
    let Some(start) = count_start(&first.values) else {
        return Ok(false);
    };
    let width = first.values.len();
    let is_one_short = rest.iter().all(|record| record.values.len() == width + 1);
    if (is_one_short && is_rest_counted)
        || (!hints.weighted && width >= CERTAIN_COUNT && is_binary(rest))
    {
        return Ok(true);
    }
    // A table that counts on through its second row is somebody's test data.
    if start == 0 && width >= TELLING_COUNT && !counts_up(&rest[0].values) {
        return Err(Error::input(
            "this row could be column numbers or cells; delete it, or give --format table to \
             keep it",
        )
        .on_line(first.line));
    }
    if width + 1 >= TELLING_COUNT + start && !counts_up(&rest[0].values) {
        sheet.warnings.push(counting("row", "columns"));
    }
    Ok(false)
}

fn has_index(sheet: &mut Sheet, header: Option<&Record>, hints: &Hints) -> bool {
    let column = first_column(&sheet.records);
    let width = sheet.width();
    if width < 2 || are_names(sheet, &sheet.records) {
        return width >= 2;
    }
    if count_start(&column).is_none() {
        return false;
    }
    let is_announced = header.is_some_and(|header| {
        header.values.len() + 1 == width || is_index_name(sheet, header.values[0])
    });
    let mut others = sheet
        .records
        .iter()
        .flat_map(|record| record.values.iter().skip(1));
    if is_announced
        || (!hints.weighted && column.len() >= CERTAIN_COUNT && others.all(is_bit_or_word))
    {
        return true;
    }
    if column.len() >= TELLING_COUNT {
        sheet.warnings.push(counting("column", "rows"));
    }
    false
}

fn counting(first: &str, counted: &str) -> String {
    format!(
        "the first {first} counts up, but is read as cells; delete it if it only numbers the {counted}"
    )
}

fn first_column(records: &[Record]) -> Vec<Value> {
    records
        .iter()
        .filter_map(|record| record.values.first().copied())
        .collect()
}

fn is_index_name(sheet: &Sheet, value: Value) -> bool {
    let is_known = |word: &str| {
        INDEX_NAMES
            .iter()
            .any(|name| word.eq_ignore_ascii_case(name))
    };
    sheet.word(value).is_some_and(is_known)
}

/// Whether each row starts with a word of its own, such as `r1`, `r2`.
fn are_names(sheet: &Sheet, records: &[Record]) -> bool {
    let column = first_column(records);
    let name = |&value: &Value| {
        let is_name = |word: &&str| word.chars().count() > 1 && !crate::map::is_no_data(word);
        sheet
            .word(value)
            .filter(is_name)
            .filter(|word| !crate::map::is_end_symbol(word))
    };
    let names: Option<std::collections::HashSet<&str>> = column.iter().map(name).collect();
    column.len() >= 2 && names.is_some_and(|names| names.len() == column.len())
}

/// The first of these values, if they count up from 0 or from 1.
fn count_start(values: &[Value]) -> Option<usize> {
    let starts_at = |&start: &usize| values.first() == Some(&Value::Number(start as f64));
    (0..=1).find(starts_at).filter(|_| counts_up(values))
}

fn counts_up(values: &[Value]) -> bool {
    let steps =
        |pair: &[Value]| matches!(*pair, [Value::Number(a), Value::Number(b)] if b == a + 1.0);
    values.windows(2).all(steps)
}

/// Whether the values begin `A`, `B`, `C`, as a spreadsheet's columns do.
fn is_lettered(sheet: &Sheet, values: &[Value]) -> bool {
    let is_letter = |(&value, letter): (&Value, u8)| {
        sheet
            .word(value)
            .is_some_and(|word| word.as_bytes().eq_ignore_ascii_case(&[letter]))
    };
    values.len() >= 2 && values.iter().zip(b'A'..=b'Z').all(is_letter)
}
