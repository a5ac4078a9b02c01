//! What a pickled grid keeps of its file: the symbols, the markers and where it lies in metres.

use std::sync::Arc;

use gridway::{Cell, Grid, Moves};
use gridway_io::{Format, Frame, Map, Parts, Projection, Symbols};
use pyo3::prelude::*;

use super::{bits, damaged, mask_of, numbers_of};
use crate::error::Result;

pub(super) const HEXAGONS: [Moves; 4] = [
    Moves::HexOddR,
    Moves::HexEvenR,
    Moves::HexOddQ,
    Moves::HexEvenQ,
];

#[derive(FromPyObject, IntoPyObject)]
pub enum MapState {
    #[pyo3(transparent)]
    Version1(Basics),
    /// With an index into [`HEXAGONS`], and GeoTIFF's three tags for a reference system. It may
    /// have any format, a frame of six parts, and no words and no cells in place of symbols.
    Version2(Basics, Option<usize>, Option<(Vec<u16>, Vec<f64>, String)>),
}

/// The oldest version that holds all of `map`.
pub(super) fn version(map: &Map) -> u32 {
    use Format::{MovingAi, Npy, Picture, Ros, Table, Text, ThinWall};
    let is_old = matches!(
        map.format(),
        MovingAi | Npy | Picture | Ros | Table | Text | ThinWall
    );
    if is_old && map.has_symbols() { 1 } else { 2 }
}

/// Whether version 1, which knew only the frames of ROS maps, holds these parts.
pub(super) fn is_old_frame(parts: Option<&[f64]>) -> bool {
    parts.is_none_or(|parts| parts.len() == 4)
}

/// The format's name, the symbols, the cells of the start and of the goal, a picture's margin as
/// [`bits`], and the parts of its frame.
#[derive(FromPyObject, IntoPyObject)]
pub struct Basics(
    String,
    SymbolsState,
    Vec<(usize, usize)>,
    Vec<(usize, usize)>,
    Option<Vec<u8>>,
    Option<Vec<f64>>,
);

/// Words, an index of them for each cell, and a double for each cell or `None`.
///
/// With no doubles, an index is a byte. With them it has 16 bits and counts from 1, and where it
/// is 0 or missing the cell holds its double.
#[derive(FromPyObject, IntoPyObject)]
struct SymbolsState(Vec<String>, Vec<u8>, Option<Vec<u8>>);

impl MapState {
    pub fn of(map: Option<&Map>) -> Option<Self> {
        let parts = map?.parts()?;
        let symbols = match parts.symbols {
            Symbols::None => SymbolsState(Vec::new(), Vec::new(), None),
            Symbols::Codes { codes, words } => SymbolsState(words, codes, None),
            Symbols::Numbers {
                numbers,
                word_ids,
                words,
            } => SymbolsState(
                words,
                word_ids.into_iter().flat_map(u16::to_le_bytes).collect(),
                Some(numbers.into_iter().flat_map(f64::to_le_bytes).collect()),
            ),
        };
        let pairs = |cells: Vec<Cell>| cells.into_iter().map(Into::into).collect();
        let basics = Basics(
            parts.format.name().to_owned(),
            symbols,
            pairs(parts.start),
            pairs(parts.goal),
            parts.margin.as_ref().map(bits),
            parts.frame.map(|frame| frame.parts()),
        );
        let hexagons = HEXAGONS.iter().position(|&kind| Some(kind) == parts.moves);
        let projection = parts
            .projection
            .map(|own| (own.keys, own.doubles, own.text));
        Some(match version(map?) {
            1 => Self::Version1(basics),
            _ => Self::Version2(basics, hexagons, projection),
        })
    }

    /// The map behind `grid`.
    pub fn map(self, grid: &Grid) -> Result<Arc<Map>> {
        let (basics, hexagons, projection) = match self {
            Self::Version1(basics) => (basics, None, None),
            Self::Version2(basics, hexagons, projection) => (basics, hexagons, projection),
        };
        let Basics(format, symbols, start, goal, margin, frame) = basics;
        let moves = hexagons.map(|index| HEXAGONS.get(index).copied().ok_or_else(damaged));
        let (rows, cols) = (grid.rows(), grid.cols());
        let symbols = match symbols {
            SymbolsState(words, codes, None) if words.is_empty() && codes.is_empty() => {
                Symbols::None
            }
            SymbolsState(words, codes, None) => Symbols::Codes { codes, words },
            SymbolsState(words, word_ids, Some(numbers)) => Symbols::Numbers {
                numbers: numbers_of(&numbers, f64::from_le_bytes)?,
                word_ids: numbers_of(&word_ids, u16::from_le_bytes)?,
                words,
            },
        };
        let cells = |pairs: Vec<(usize, usize)>| pairs.into_iter().map(Cell::from).collect();
        let parts = Parts {
            format: format.parse()?,
            symbols,
            start: cells(start),
            goal: cells(goal),
            margin: margin.map(|bits| mask_of(rows, cols, &bits)).transpose()?,
            frame: (frame.map(|parts| Frame::from_parts(rows, cols, &parts))).transpose()?,
            projection: projection.map(|(keys, doubles, text)| Projection {
                keys,
                doubles,
                text,
            }),
            moves: moves.transpose()?,
        };
        Map::from_parts(rows, cols, parts)
            .map(Arc::new)
            .ok_or_else(damaged)
    }
}
