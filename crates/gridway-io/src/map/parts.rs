//! A map as plain data, to be stored and put together again with no guessing.

use gridway::{Cell, Mask, Moves};

use super::{Cells, Format, Frame, Map, Marker, Projection, Table};

/// All that gives a place its meaning on a map. The walls and the picture are left out.
#[derive(Clone, Debug)]
pub struct Parts {
    pub format: Format,
    pub symbols: Symbols,
    /// The cells of the detected start, if there is one.
    pub start: Vec<Cell>,
    /// The cells of the detected goal, if there is one.
    pub goal: Vec<Cell>,
    pub margin: Option<Mask>,
    pub frame: Option<Frame>,
    pub projection: Option<Projection>,
    pub moves: Option<Moves>,
}

/// What each cell holds, row after row.
#[derive(Clone, Debug)]
pub enum Symbols {
    None,
    /// A byte a cell, which indexes `words`.
    Codes {
        codes: Vec<u8>,
        words: Vec<String>,
    },
    /// A number a cell. A cell whose `word_ids` is not 0 holds that word instead, counted from 1.
    Numbers {
        numbers: Vec<f64>,
        word_ids: Vec<u16>,
        words: Vec<String>,
    },
}

impl Map {
    /// The parts of a map that was read from a file, or that has only a frame.
    pub fn parts(&self) -> Option<Parts> {
        let symbols = match self.cells.clone() {
            Cells::Codes { codes, symbols } => Symbols::Codes {
                codes,
                words: symbols,
            },
            Cells::Table(table) => Symbols::Numbers {
                numbers: table.numbers,
                word_ids: table.word_ids,
                words: table.words,
            },
            Cells::Layers { .. } if !self.has_symbols() => Symbols::None,
            Cells::Layers { .. } => return None,
        };
        let cells = |marker: &Marker| marker.cells.clone();
        Some(Parts {
            format: self.format,
            symbols,
            start: self.start().map(cells).unwrap_or_default(),
            goal: self.goal().map(cells).unwrap_or_default(),
            margin: self.margin().cloned(),
            frame: self.frame,
            projection: self.projection.clone(),
            moves: self.moves,
        })
    }

    /// The map of `parts`, or `None` if they do not fit each other and this size.
    pub fn from_parts(rows: usize, cols: usize, parts: Parts) -> Option<Self> {
        let cells = parts.symbols.into_cells(rows.checked_mul(cols)?)?;
        let mut ends = parts.start.iter().chain(&parts.goal);
        let size = |mask: &Mask| (mask.rows(), mask.cols());
        if ends.any(|cell| cell.row >= rows || cell.col >= cols)
            || parts
                .margin
                .as_ref()
                .is_some_and(|mask| size(mask) != (rows, cols))
        {
            return None;
        }
        let mut map = Self::new(parts.format, rows, cols, cells);
        let legend = &mut map.legend;
        for (marker, cells) in [
            (&mut legend.start, parts.start),
            (&mut legend.goal, parts.goal),
        ] {
            if let Some(first) = cells.first() {
                let name = first.to_string();
                *marker = Ok(Marker { name, cells });
            }
        }
        (legend.margin, map.frame) = (parts.margin, parts.frame);
        (map.projection, map.moves) = (parts.projection, parts.moves);
        Some(map)
    }
}

impl Symbols {
    fn into_cells(self, count: usize) -> Option<Cells> {
        match self {
            Self::None => Some(Cells::Layers {
                layers: Vec::new(),
                rest: String::new(),
            }),
            Self::Codes { codes, words } => {
                let is_known = |&code: &u8| usize::from(code) < words.len();
                let fits = codes.len() == count && codes.iter().all(is_known);
                let symbols = words;
                fits.then_some(Cells::Codes { codes, symbols })
            }
            Self::Numbers {
                numbers,
                word_ids,
                words,
            } => {
                let is_known = |&id: &u16| usize::from(id) <= words.len();
                let fits = numbers.len() == count && word_ids.iter().all(is_known);
                fits.then_some(Cells::Table(Table {
                    numbers,
                    word_ids,
                    words,
                }))
            }
        }
    }
}
