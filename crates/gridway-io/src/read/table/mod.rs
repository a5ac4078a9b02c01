//! Reads tables: values with commas, semicolons, tabs or spaces between them.

mod commas;
mod labels;
mod margins;
mod sheet;

use commas::Commas;
pub(super) use sheet::{Record, Sheet};

use super::Hints;
use super::lines::{Line, filled, sample};
use super::prose::{SizeLine, has_word};
use crate::map::parse_number;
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

    /// Whether this separator cuts the line into likely values.
    fn suits(self, line: &str) -> bool {
        let head = &line[..line.floor_char_boundary(LOOKED_AT)];
        let fields = head
            .split(char::from(self.byte()))
            .map(|f| f.trim().trim_matches('"'));
        let fields: Vec<&str> = fields.collect();
        let filled = || fields.iter().filter(|field| !field.is_empty());
        let is_number = |field: &str| parse_number(&field.replace([',', '.'], "")).is_some();
        let is_symbol = |field: &str| Format::Text.split(field).len() == 1;
        let is_value = |field: &str| is_number(field) || is_symbol(field);
        let is_word = |field: &str| field.chars().all(char::is_alphabetic) && has_word(field);
        let values = filled().filter(|f| is_value(f) || is_word(f)).count();
        match self {
            // Spaces are floor in many text maps, so only numbers make them separators.
            Self::Spaces => {
                let has_number = filled().any(|field| is_number(field));
                filled().count() >= 2 && has_number && values * 10 >= filled().count() * 9
            }
            // Tabs indent text maps, and `1,5<tab>2,5` has decimal commas.
            Self::Tab if filled().count() == 1 => {
                fields.len() > 2 && filled().all(|f| is_symbol(f))
            }
            Self::Comma if fields.iter().any(|field| field.contains('\t')) => false,
            Self::Comma
                if fields
                    .iter()
                    .any(|f| f.split(' ').filter(|p| is_number(p)).count() > 1) =>
            {
                false
            }
            _ => fields.len() >= 2 && values * 3 >= filled().count() * 2,
        }
    }
}

/// The separator, if the lines are a table.
pub(super) fn detect(lines: &[Line], hints: &Hints) -> Option<Separator> {
    if hints.format.is_some_and(|format| format != Format::Table) {
        return None;
    }
    let rows = likely_rows(lines);
    let separators = [
        Separator::Semicolon,
        Separator::Comma,
        Separator::Tab,
        Separator::Spaces,
    ];
    let present = |s: &Separator| rows.iter().any(|row| row.as_bytes().contains(&s.byte()));
    let most_suit = |s: &Separator| rows.iter().filter(|row| s.suits(row)).count() * 2 > rows.len();
    let mut present = separators.into_iter().filter(present);
    present
        .clone()
        .find(most_suit)
        .or_else(|| match hints.format {
            Some(_) => present.next().or(Some(Separator::Spaces)),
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
    margins::trim(&mut sheet, separator, hints)?;
    sheet.into_map(Format::Table, hints)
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
