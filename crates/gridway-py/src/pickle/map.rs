//! What a pickled grid keeps of its file: the symbols, the markers and where it lies in metres.

use std::sync::Arc;

use gridway::{Cell, Grid};
use gridway_io::{Frame, Map, Parts, Symbols};
use pyo3::prelude::*;

use super::{bits, damaged, mask_of, numbers_of};
use crate::error::Result;

/// The format's name, the symbols, the cells of the start and of the goal, a picture's margin as
/// [`bits`], and the parts of its frame.
#[derive(FromPyObject, IntoPyObject)]
pub struct MapState(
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
        Some(Self(
            parts.format.name().to_owned(),
            symbols,
            pairs(parts.start),
            pairs(parts.goal),
            parts.margin.as_ref().map(bits),
            parts.frame.map(|frame| frame.parts()),
        ))
    }

    /// The map behind `grid`.
    pub fn map(self, grid: &Grid) -> Result<Arc<Map>> {
        let Self(format, symbols, start, goal, margin, frame) = self;
        let (rows, cols) = (grid.rows(), grid.cols());
        let symbols = match symbols {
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
        };
        Map::from_parts(rows, cols, parts)
            .map(Arc::new)
            .ok_or_else(damaged)
    }
}
