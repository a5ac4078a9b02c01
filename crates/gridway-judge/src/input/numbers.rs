//! Reads the header and footer lines.

use std::num::IntErrorKind;

use gridway::{Cell, MAX_CELLS, MAX_SIDE};
use gridway_io::{Error, Result, counted};

use super::source::{Position, Source, Span, quote};
use crate::{Layout, Slot};

/// The numbers of one case, each with the place where it was read.
#[derive(Default)]
pub struct Numbers(Vec<(Slot, i64, Position)>);

impl Numbers {
    /// Reads one line, which must hold exactly these slots.
    pub fn read_line(
        &mut self,
        source: &mut Source,
        layout: &Layout,
        slots: &[Slot],
    ) -> Result<()> {
        let expected = || {
            let has_square = slots.iter().any(|&slot| square_slots(slot).is_some());
            let unit = if has_square { "word" } else { "whole number" };
            let (count, names) = (counted(slots.len(), unit), layout.line_name(slots));
            format!("expected a line of {count}, `{names}`")
        };
        let Some(line) = source.line()? else {
            return Err(source
                .position()
                .error(format!("{}, but the input ends", expected())));
        };
        let line = if layout.bracketed {
            unbracket(line)
        } else {
            line
        };
        let mut words = line.words(layout.bracketed);
        for &slot in slots {
            let Some(word) = words.next() else {
                let name = layout.name(slot);
                return Err(line
                    .end()
                    .error(format!("{}, but `{name}` is missing", expected())));
            };
            let position = line.position(line.offset_of(word));
            if let Some([row, col]) = square_slots(slot) {
                let (rank, file) = square(word).ok_or_else(|| {
                    position.error(format!(
                        "expected a square such as `b7`, but found {}",
                        quote(word)
                    ))
                })?;
                self.0
                    .push((row, rank.saturating_add(layout.first_index), position));
                self.0.push((col, file + layout.first_index, position));
                continue;
            }
            let value = parse(word).ok_or_else(|| {
                position.error(format!("{}, but found {}", expected(), quote(word)))
            })?;
            self.0.push((slot, value, position));
        }
        words.next().map_or(Ok(()), |word| {
            let message = format!("{}, but {} follows", expected(), quote(word));
            Err(line.position(line.offset_of(word)).error(message))
        })
    }

    pub fn are_all_zero(&self) -> bool {
        self.0.iter().all(|&(_, value, _)| value == 0)
    }

    pub fn get(&self, slot: Slot) -> Option<(i64, Position)> {
        let found = self.0.iter().find(|(read, ..)| *read == slot);
        found.map(|&(_, value, position)| (value, position))
    }

    /// The problem's own numbers, with 0 for those of a footer that is still to come.
    pub fn own(&self, layout: &Layout) -> Vec<i64> {
        let slots = (0..layout.numbers.len()).map(Slot::Number);
        slots
            .map(|slot| self.get(slot).map_or(0, |(value, _)| value))
            .collect()
    }

    /// The size that the header claims, refused at once if no grid can have it.
    pub fn size(&self, layout: &Layout) -> Result<Size> {
        let side = |slot, unit| {
            let Some((value, position)) = self.get(slot) else {
                return Ok(None);
            };
            if value < 1 {
                return Err(position.error(format!("expected 1 or more {unit}, but found {value}")));
            }
            Ok(Some(usize::try_from(value).unwrap_or(usize::MAX)))
        };
        let (both, layers) = (
            side(Slot::Size, "rows")?,
            side(Slot::Layers, "layers")?.unwrap_or(1),
        );
        let rows = side(Slot::Rows, "rows")?.or(both).or(layout.fixed[0]);
        let size = Size {
            rows: rows.map(|rows| rows.saturating_mul(layers)),
            cols: side(Slot::Cols, "columns")?.or(both).or(layout.fixed[1]),
            layers,
        };
        let mut sides = [Slot::Rows, Slot::Cols, Slot::Size, Slot::Layers].into_iter();
        if let Some((_, position)) = sides.find_map(|slot| self.get(slot)) {
            within_limit(size.rows.unwrap_or(1), size.cols.unwrap_or(1), position)?;
        }
        Ok(size)
    }

    /// The cell that two slots give, which must lie on a grid of `rows` by `cols`.
    pub fn cell(
        &self,
        layout: &Layout,
        [row, col]: [Slot; 2],
        [rows, cols]: [usize; 2],
    ) -> Result<Option<Cell>> {
        let read = |slot, count| Some(index(layout, layout.name(slot), self.get(slot)?, count));
        let (row, col) = (read(row, rows).transpose()?, read(col, cols).transpose()?);
        Ok(row.zip(col).map(Cell::from))
    }
}

/// The row or the column, of `count`, that the input calls `value`.
pub fn index(
    layout: &Layout,
    name: &str,
    (value, position): (i64, Position),
    count: usize,
) -> Result<usize> {
    let first = layout.first_index;
    let index = usize::try_from(value.saturating_sub(first)).ok();
    index.filter(|&index| index < count).ok_or_else(|| {
        let last = first + count as i64 - 1;
        position.error(format!(
            "`{name}` is off the grid: expected {first} to {last}, but found {value}"
        ))
    })
}

/// The row and the column that a chess square gives.
fn square_slots(slot: Slot) -> Option<[Slot; 2]> {
    match slot {
        Slot::FromSquare => Some([Slot::FromRow, Slot::FromCol]),
        Slot::ToSquare => Some([Slot::ToRow, Slot::ToCol]),
        _ => None,
    }
}

/// A square's rank and file, both from 0.
fn square(word: &[u8]) -> Option<(i64, i64)> {
    let (letter, rank) = word
        .split_first()
        .filter(|(letter, _)| letter.is_ascii_lowercase())?;
    Some((parse(rank)?.checked_sub(1)?, i64::from(letter - b'a')))
}

/// The sides that the header gives. The grid itself settles the others.
#[derive(Clone, Copy)]
pub struct Size {
    /// Of all the layers together.
    pub rows: Option<usize>,
    pub cols: Option<usize>,
    pub layers: usize,
}

pub fn within_limit(rows: usize, cols: usize, position: Position) -> Result<()> {
    if rows.max(cols) <= MAX_SIDE && rows.saturating_mul(cols) <= MAX_CELLS {
        return Ok(());
    }
    Err(position.blame(Error::limit(format!(
        "this size is past gridway's limit of {MAX_SIDE} cells a side and {MAX_CELLS} in all"
    ))))
}

/// A whole number. One too large to hold becomes the largest, which is past every limit too.
pub fn parse(word: &[u8]) -> Option<i64> {
    let word = str::from_utf8(word).ok()?;
    match word.parse::<i64>() {
        Ok(value) => Some(value),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => word
            .bytes()
            .all(|byte| byte.is_ascii_digit())
            .then_some(i64::MAX),
        Err(_) => None,
    }
}

fn unbracket(line: Span) -> Span {
    match line.text {
        [b'[', text @ .., b']'] => Span {
            text,
            start: line.position(1),
        },
        _ => line,
    }
}
