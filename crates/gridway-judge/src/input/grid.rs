//! Reads the rows of one grid, from lines or from a JSON array, and words their faults.

use gridway_io::{Error, Result, counted};
use serde_json::value::RawValue;

use super::board::{Board, BoardBuilder, Fault};
use super::codes::Codes;
use super::numbers::{Size, within_limit};
use super::source::{Position, Source, Span, quote};
use crate::{Cases, GridForm, Problem};

pub struct GridReader<'a> {
    problem: &'a Problem,
    codes: &'a Codes,
    numbers: &'a [i64],
    size: Size,
    keep_cells: bool,
    /// Made when the first row has shown that the width is real.
    builder: Option<BoardBuilder<'a>>,
    /// The codes of a row of numbers.
    scratch: Vec<u8>,
    values: Vec<i64>,
    /// The line of the last row, and the column after it.
    end: Position,
}

impl<'a> GridReader<'a> {
    pub fn new(
        problem: &'a Problem,
        codes: &'a Codes,
        numbers: &'a [i64],
        size: Size,
        keep_cells: bool,
    ) -> Self {
        Self {
            problem,
            codes,
            numbers,
            size,
            keep_cells,
            builder: None,
            scratch: Vec::new(),
            values: Vec::new(),
            end: Position::START,
        }
    }

    /// The cells, and their numbers if the legend has a wide range.
    pub fn read(mut self, source: &mut Source) -> Result<(Board, Vec<i64>)> {
        let opens_array = source.peek()? == Some(b'[');
        self.end = source.position();
        match self.problem.layout.grid {
            GridForm::Text if opens_array && self.codes.symbol(b'[').is_none() => {
                self.read_array(source)?;
            }
            GridForm::Matrix | GridForm::Characters => self.read_array(source)?,
            _ => self.read_lines(source)?,
        }
        let values = std::mem::take(&mut self.values);
        Ok((self.finish()?, values))
    }

    fn rows_read(&self) -> usize {
        self.builder.as_ref().map_or(0, |builder| builder.rows)
    }

    fn read_lines(&mut self, source: &mut Source) -> Result<()> {
        // With no number of rows, a function's next argument is the first line that is no row.
        let ends_at_footer = self.size.rows.is_none() && !self.problem.layout.footer.is_empty();
        while Some(self.rows_read()) != self.size.rows {
            if ends_at_footer && source.peek()?.and_then(|b| self.codes.symbol(b)).is_none() {
                break;
            }
            let Some(line) = source.line()? else { break };
            if let Err(error) = self.push(line) {
                let width = self.width(line);
                return Err(self.suspect_swap(error, width, source));
            }
        }
        Ok(())
    }

    /// Reads a JSON array whose items are the rows: strings, or arrays of numbers.
    fn read_array(&mut self, source: &mut Source) -> Result<()> {
        let is_text = self.problem.layout.grid == GridForm::Text;
        let example = if is_text {
            r#"["…","…"]"#
        } else {
            "[[…],[…]]"
        };
        let expected = format!("expected the rows as a JSON array, {example}");
        let rest = source.rest()?;
        let mut values = serde_json::Deserializer::from_slice(rest.text).into_iter();
        let rows: Vec<&RawValue> = match values.next() {
            Some(rows) => rows.map_err(|error| json_error(&error, rest, &expected))?,
            None => Vec::new(),
        };
        let (mut offset, mut start) = (0, rest.start);
        for row in rows {
            let text = row.get().as_bytes();
            start = start.after(&rest.text[offset..rest.offset_of(text)]);
            offset = rest.offset_of(text);
            if Some(self.rows_read()) == self.size.rows {
                let rows = counted(self.rows_read(), "row");
                return Err(start.error(format!("expected {rows}, but there are more")));
            }
            let unescaped: String;
            let text = match (is_text, text) {
                (false, _) if self.problem.layout.grid == GridForm::Characters => {
                    let letters: Vec<char> = serde_json::from_slice(text).map_err(|_| {
                        let found = quote(text);
                        start.error(format!(
                            "expected one-character strings, but a row is {found}"
                        ))
                    })?;
                    unescaped = letters.into_iter().collect();
                    unescaped.as_bytes()
                }
                (true, [b'"', ..]) if text.contains(&b'\\') => {
                    unescaped = serde_json::from_slice(text)
                        .map_err(|error| start.error(format!("{expected}: {error}")))?;
                    unescaped.as_bytes()
                }
                (true, [b'"', inside @ .., _]) | (false, [b'[', inside @ .., _]) => inside,
                _ => return Err(start.error(format!("{expected}, but a row is {}", quote(text)))),
            };
            let start = start.after(b"[");
            self.push(Span { text, start })?;
        }
        let length = values.byte_offset();
        source.advance(length);
        Ok(())
    }

    /// How many cells a row has.
    fn width(&self, row: Span) -> usize {
        match self.problem.layout.grid {
            form if form.is_text() => row.text.len(),
            form => row.words(form == GridForm::Matrix).count(),
        }
    }

    fn push(&mut self, row: Span) -> Result<()> {
        let codes = match self.problem.layout.grid {
            form if form.is_text() => row.text,
            form => {
                let json = form == GridForm::Matrix;
                self.codes
                    .read_numbers(row, json, &mut self.scratch, &mut self.values);
                &self.scratch
            }
        };
        if codes.is_empty() {
            return Err(row
                .start
                .error(format!("row {} is empty", self.rows_read() + 1)));
        }
        let cols = *self.size.cols.get_or_insert(codes.len());
        if codes.len() != cols {
            let unknown = |&code: &u8| self.codes.symbol(code).is_none();
            return Err(match codes.iter().position(unknown) {
                Some(col) => self.describe(Fault::Unknown { col }, row),
                None => self.cell(row, cols).0.error(format!(
                    "expected {} in row {}, but it has {}",
                    counted(cols, "cell"),
                    self.rows_read() + 1,
                    codes.len()
                )),
            });
        }
        within_limit(self.rows_read() + 1, cols, row.start)?;
        let builder = self.builder.get_or_insert_with(|| {
            BoardBuilder::new(
                self.problem,
                self.codes,
                self.numbers,
                cols,
                self.keep_cells,
            )
        });
        builder
            .push(codes)
            .map_err(|fault| self.describe(fault, row))?;
        self.end = match self.problem.layout.grid {
            GridForm::Matrix => row.end(),
            // An accepted line is ASCII, so its characters need no counting.
            _ => Position {
                column: row.start.column + row.text.len(),
                ..row.start
            },
        };
        Ok(())
    }

    fn finish(self) -> Result<Board> {
        let found = self.rows_read();
        let square = self.size.cols.filter(|_| self.problem.layout.square);
        let builder = match (self.builder, self.size.rows) {
            (_, Some(rows)) if rows != found => {
                let rows = counted(rows, "row");
                let message = format!("expected {rows}, but the grid ends after {found}");
                return Err(self.end.error(message));
            }
            (None, _) => return Err(self.end.error("expected a grid, but there are no rows")),
            (Some(builder), _) => builder,
        };
        if let Some(cols) = square.filter(|&cols| cols * self.size.layers != found) {
            return Err(self.end.error(format!(
                "expected a square grid, but it is {cols} wide and {found} high"
            )));
        }
        match builder.shortage() {
            Some(message) => Err(self.end.error(message)),
            None => builder.finish(),
        }
    }

    /// Where a row's cell stands, and its text. Past the last cell, this is the row's end.
    fn cell<'r>(&self, row: Span<'r>, col: usize) -> (Position, &'r [u8]) {
        let text = match self.problem.layout.grid {
            form if form.is_text() => row
                .text
                .get(col..)
                .filter(|rest| !rest.is_empty())
                .map(first_character),
            form => row.words(form == GridForm::Matrix).nth(col),
        };
        match text {
            Some(text) => (row.position(row.offset_of(text)), text),
            None => (row.end(), &[]),
        }
    }

    fn describe(&self, fault: Fault, row: Span) -> Error {
        let legend = &self.problem.legend;
        match fault {
            Fault::Unknown { col } => {
                let (position, text) = self.cell(row, col);
                let (found, known) = (quote(text), legend.alphabet());
                position.error(format!("unknown symbol {found}: expected one of {known}"))
            }
            Fault::Surplus { col, symbol, most } => {
                let name = legend.name(symbol);
                self.cell(row, col).0.error(match most {
                    0 => format!("expected no {name}: it is past the number in the header"),
                    1 => format!("expected only 1 {name}, but this is a second"),
                    _ => format!("expected only {most} {name}, but this is one more"),
                })
            }
        }
    }

    /// Improves `error`, which a row of `width` cells caused, if the header's sides are swapped.
    fn suspect_swap(&self, error: Error, width: usize, source: &mut Source) -> Error {
        let (Some(rows), Some(cols)) = (self.size.rows, self.size.cols) else {
            return error;
        };
        if self.rows_read() > 0 || width != rows || rows == cols {
            return error;
        }
        let mut alike = 1;
        while matches!(source.line(), Ok(Some(line)) if self.width(line) == width) {
            alike += 1;
            // The next case's header may look like a row.
            if alike == cols && self.problem.layout.cases != Cases::One {
                break;
            }
        }
        match (error.line(), error.column()) {
            (Some(line), Some(column)) if alike == cols => {
                let (message, sides) = (error.message(), self.problem.layout.sides());
                Position { line, column }.error(format!(
                    "{message}; the grid would fit with the two sizes swapped: \
                     this problem gives {sides}"
                ))
            }
            _ => error,
        }
    }
}

fn first_character(text: &[u8]) -> &[u8] {
    let more = text[1..].iter().take_while(|&&byte| byte & 0xC0 == 0x80);
    &text[..=more.count()]
}

fn json_error(error: &serde_json::Error, array: Span, expected: &str) -> Error {
    if error.is_eof() {
        return array
            .start
            .error(format!("{expected}, but it is never closed"));
    }
    let mut lines = array.text.split(|&byte| byte == b'\n');
    let line = lines
        .nth(error.line().saturating_sub(1))
        .unwrap_or(array.text);
    let found = &line[error.column().min(line.len()).saturating_sub(1)..];
    let position = array.position(array.offset_of(found));
    position.error(format!(
        "{expected}, but found {}",
        quote(found.trim_ascii_end())
    ))
}
