//! Reads tables: values with commas, semicolons, tabs or spaces between them.

mod commas;
mod labels;
mod margins;
mod sheet;

use std::collections::BTreeSet;

use commas::Commas;
pub(super) use sheet::{Record, Sheet};

use super::Hints;
use super::lines::{Line, filled, sample};
use super::prose::has_word;
use super::size_line::SizeLine;
use crate::map::{count_symbols, is_no_data, parse_number};
use crate::{Error, Format, Map, Result};

/// How much of a line is looked at to find its separator.
const LOOKED_AT: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    Semicolon,
    Comma,
    Tab,
    Spaces,
}

impl Separator {
    /// Commas may be decimal, so semicolons are tried first.
    const ALL: [Self; 4] = [Self::Semicolon, Self::Comma, Self::Tab, Self::Spaces];

    fn byte(self) -> u8 {
        match self {
            Self::Semicolon => b';',
            Self::Comma => b',',
            Self::Tab => b'\t',
            Self::Spaces => b' ',
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Semicolon => "semicolons",
            Self::Comma => "commas",
            Self::Tab => "tabs",
            Self::Spaces => "spaces",
        }
    }

    fn fields(self, line: &str) -> Vec<&str> {
        let head = &line[..line.floor_char_boundary(LOOKED_AT)];
        let fields = head
            .split(char::from(self.byte()))
            .map(|field| field.trim().trim_matches('"'));
        fields
            .filter(|field| self != Self::Spaces || !field.is_empty())
            .collect()
    }

    /// Whether this separator cuts the lines into likely values.
    fn suits(self, lines: &[&str]) -> bool {
        let rows: Vec<Vec<&str>> = lines.iter().map(|line| self.fields(line)).collect();
        let most = |test: &dyn Fn(&[&str]) -> bool| {
            rows.iter().filter(|row| test(row)).count() * 2 > rows.len()
        };
        if self != Self::Spaces {
            return most(&|row| self.suits_row(row));
        }
        // Spaces are floor in many text maps, so only numbers make them separators.
        let is_values = |row: &[&str]| row.len() >= 2 && share_of_values(row) >= 0.9;
        let has_long_number = rows
            .iter()
            .flatten()
            .any(|field| field.len() > 1 && is_number(field));
        let is_even = rows
            .iter()
            .all(|row| is_values(row) && row.len() == rows[0].len());
        let is_walled = rows
            .last()
            .is_some_and(|row| row.len() == 1 && !is_number(row[0]));
        is_even && has_long_number
            || !is_walled && most(&|row| is_values(row) && row.iter().any(|field| is_number(field)))
    }

    fn suits_row(self, fields: &[&str]) -> bool {
        let filled = || fields.iter().filter(|field| !field.is_empty());
        let has_two_numbers = |field: &&str| {
            field
                .split_whitespace()
                .filter(|part| is_number(part))
                .count()
                > 1
        };
        match self {
            // A row of a text map may end in one.
            _ if matches!(fields, [row, ""] if count_symbols(row) > 1 && !is_number(row)) => false,
            // Tabs also indent text maps.
            Self::Tab if filled().count() == 1 => {
                fields.len() > 2 && filled().all(|field| count_symbols(field) == 1)
            }
            // The commas of `1,5 2,5` are decimal.
            Self::Comma if fields.iter().any(has_two_numbers) => false,
            _ => fields.len() >= 2 && share_of_values(fields) >= 0.5,
        }
    }
}

fn is_number(field: &str) -> bool {
    parse_number(&field.replace([',', '.'], "")).is_some()
}

/// The share of the fields that are empty, a number, one symbol or a word.
fn share_of_values(fields: &[&str]) -> f64 {
    let is_word = |field: &str| field.chars().all(char::is_alphabetic) && has_word(field);
    let is_value = |field: &&&str| {
        count_symbols(field) <= 1 || is_number(field) || is_word(field) || is_no_data(field)
    };
    fields.iter().filter(is_value).count() as f64 / fields.len() as f64
}

/// The separator, if the lines are a table.
pub(super) fn detect(lines: &[Line], hints: &Hints) -> Option<Separator> {
    if hints.format.is_some_and(|format| format != Format::Table) {
        return None;
    }
    let rows = likely_rows(lines);
    let is_possible = |separator: &Separator| {
        let is_wall = hints
            .walls
            .iter()
            .any(|wall| wall.as_bytes() == [separator.byte()]);
        let is_floor = || *separator == Separator::Spaces && are_walls_of_digits(&rows, hints);
        let is_used = |row: &&str| row.as_bytes().contains(&separator.byte());
        !is_wall && rows.iter().any(is_used) && !is_floor()
    };
    let mut possible = Separator::ALL.into_iter().filter(is_possible);
    let suitable = possible.clone().find(|separator| separator.suits(&rows));
    suitable.or_else(|| match hints.format {
        Some(_) => possible.next().or(Some(Separator::Spaces)),
        None => (hints.weighted && is_column_of_fractions(&rows)).then_some(Separator::Spaces),
    })
}

/// A sample of the lines, without those that may be a title, a header or a size line.
fn likely_rows<'a>(lines: &[Line<'a>]) -> Vec<&'a str> {
    let all: Vec<&Line> = sample(lines).filter(|line| !line.is_blank()).collect();
    let is_row = |line: &&Line| {
        let separators = line
            .text
            .bytes()
            .take(LOOKED_AT)
            .filter(|b| b",;\t".contains(b));
        !has_word(line.text) || separators.count() >= 2
    };
    let mut rows: Vec<&Line> = all.iter().copied().filter(is_row).collect();
    if rows.is_empty() {
        rows = all;
    }
    if rows.len() > 1 && SizeLine::parse(rows[0]).is_some() {
        rows.remove(0);
    }
    rows.iter().map(|line| line.text).collect()
}

/// Whether the spaces are floor between walls of digits: the runs of digits or the gaps vary in
/// length, and either all walls are one digit, or the lines are equally long but would not have
/// equally many values.
fn are_walls_of_digits(rows: &[&str], hints: &Hints) -> bool {
    let heads = || {
        rows.iter()
            .map(|row| &row[..row.floor_char_boundary(LOOKED_AT)])
    };
    let is_mark = |c: char| hints.marks.iter().any(|mark| mark.chars().eq([c]));
    let is_cell = |c: char| c == ' ' || c.is_alphanumeric();
    if hints.weighted || hints.format.is_some() || !heads().flat_map(str::chars).all(is_cell) {
        return false;
    }
    let fields = || heads().flat_map(str::split_whitespace);
    let is_value = |wall: &String| wall.len() > 1 && fields().all(|field| field == wall);
    let is_varied = fields().any(|f| f.len() > 1) || heads().any(|row| row.trim().contains("   "));
    let digits = heads().flat_map(str::chars);
    let digits: BTreeSet<char> = digits.filter(|&c| c.is_numeric() && !is_mark(c)).collect();
    let counts: BTreeSet<usize> = heads().map(|row| row.split_whitespace().count()).collect();
    let widths: BTreeSet<usize> = rows.iter().map(|row| row.len()).collect();
    let is_drawn = widths.len() == 1 && counts.len() > 1 && !digits.contains(&'0');
    is_varied && !hints.walls.iter().any(is_value) && (digits.len() == 1 || is_drawn)
}

/// Rows of digits alone are a text map, but `1.5` over `2` is a column of costs.
fn is_column_of_fractions(rows: &[&str]) -> bool {
    let is_fraction = |row: &&str| row.trim().trim_matches('.').contains(['.', '-']);
    let is_even = rows
        .iter()
        .all(|row| row.trim().len() == rows[0].trim().len());
    rows.iter().all(|row| parse_number(row.trim()).is_some())
        && rows.iter().any(is_fraction)
        && (!is_even || rows.iter().all(is_fraction))
}

pub(super) fn read(lines: &[Line], separator: Separator, hints: &Hints) -> Result<Map> {
    let mut sheet = Sheet::new();
    let mut commas = Commas::default();
    let mut splitter = Splitter::new(separator);
    for line in filled_or_tabbed(lines, separator) {
        let mut values = Vec::new();
        let pushed = splitter.split(line.text, |field| {
            values.push(sheet.value(&commas.respell(field, line.number))?);
            Ok(())
        });
        pushed.map_err(|error| error.on_line(line.number))?;
        let line = line.number;
        sheet.records.push(Record { line, values });
    }
    sheet.notes.push(separator.name().to_owned());
    if commas.is_decimal {
        sheet.notes.push("decimal commas".to_owned());
    }
    commas.check(separator == Separator::Semicolon)?;
    labels::refuse_wall_flags(&sheet, hints)?;
    margins::trim(&mut sheet, separator, hints)?;
    sheet.into_map(hints)
}

/// A line of tabs alone is a row of empty cells.
fn filled_or_tabbed<'s, 'a>(lines: &'s [Line<'a>], separator: Separator) -> Vec<&'s Line<'a>> {
    let is_row = |line: &&Line| !line.is_blank() || line.text.contains('\t');
    match separator {
        Separator::Tab => lines.iter().filter(is_row).collect(),
        _ => filled(lines).collect(),
    }
}

/// Cuts lines into fields. No map has a line end inside a cell, so a stray quote in a title
/// cannot swallow the rows below it.
struct Splitter {
    separator: Separator,
    parser: csv_core::Reader,
    field: Vec<u8>,
}

impl Splitter {
    fn new(separator: Separator) -> Self {
        Self {
            separator,
            parser: csv_core::ReaderBuilder::new()
                .delimiter(separator.byte())
                .build(),
            field: Vec::new(),
        }
    }

    fn split(&mut self, line: &str, mut each: impl FnMut(&str) -> Result<()>) -> Result<()> {
        if self.separator == Separator::Spaces {
            return line
                .split_whitespace()
                .try_for_each(|field| each(unquoted(field)));
        }
        self.parser.reset();
        self.field.resize(line.len() + 1, 0);
        let (mut rest, mut filled) = (line.as_bytes(), 0);
        loop {
            let (result, read, written) = self.parser.read_field(rest, &mut self.field[filled..]);
            (rest, filled) = (&rest[read..], filled + written);
            match result {
                csv_core::ReadFieldResult::Field { record_end } => {
                    let field = str::from_utf8(&self.field[..std::mem::take(&mut filled)]);
                    each(unquoted(
                        field.map_err(|e| Error::input(e.to_string()))?.trim(),
                    ))?;
                    if record_end {
                        return Ok(());
                    }
                }
                csv_core::ReadFieldResult::InputEmpty => {}
                _ => return Ok(()),
            }
        }
    }
}

/// A field without the quotes that a space before them hid from the parser.
fn unquoted(field: &str) -> &str {
    let inside = |quote| field.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(field)
}
