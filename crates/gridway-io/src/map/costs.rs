//! Builds a map's grid, with its numbers as costs if asked.

use gridway::{Cell, Grid, Mask};

use super::{Cells, Format, Map, is_end_symbol, parse_number};
use crate::{Error, Result};

/// How spreadsheets, R, JSON and Python write a missing value, in lower case.
const NO_DATA: [&str; 7] = ["", "na", "n/a", "#n/a", "null", "none", "∞"];

pub(super) fn grid(map: &Map, walls: Option<Mask>, weighted: bool) -> Result<Grid> {
    let (rows, cols) = (map.rows(), map.cols());
    let walls = match (walls, &map.cells) {
        (Some(walls), _) => walls,
        (None, Cells::Grid(grid)) => return Ok(grid.clone()),
        (None, _) => map.walls()?,
    };
    let cell = |index: usize| Cell::from((index / cols, index % cols));
    match &map.cells {
        Cells::Grid(grid) => {
            let mut grid = grid.clone();
            for cell in (0..rows * cols).map(cell) {
                grid.set_wall(cell, walls.get(cell))?;
            }
            Ok(grid)
        }
        _ if !weighted => Ok(Grid::from_walls(walls)),
        Cells::Codes { codes, symbols } => {
            let costs: Vec<_> = symbols.iter().map(|symbol| symbol_cost(symbol)).collect();
            weighted_grid(map, &walls, |index| costs[usize::from(codes[index])])
        }
        Cells::Table(table) => weighted_grid(map, &walls, |index| match table.word(index) {
            Some(word) => symbol_cost(word),
            None => Cost::from(table.numbers[index]),
        }),
        Cells::Layers { .. } => {
            weighted_grid(map, &walls, |index| symbol_cost(&map.symbol(cell(index))))
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Cost {
    Number(f64),
    NoData,
    Negative,
    Word,
}

impl From<f64> for Cost {
    fn from(number: f64) -> Self {
        match number {
            _ if number < 0.0 => Self::Negative,
            _ if number.is_finite() => Self::Number(number.abs()),
            _ => Self::NoData,
        }
    }
}

/// A lone character that is no digit, such as `S` or `.`, is plain floor.
fn symbol_cost(symbol: &str) -> Cost {
    match parse_number(symbol) {
        Some(number) => number.into(),
        None if is_no_data(symbol) => Cost::NoData,
        None if symbol.chars().any(char::is_numeric) => Cost::Word,
        None if Format::Text.split(symbol).len() == 1 || is_end_symbol(symbol) => Cost::Number(1.0),
        None => Cost::Word,
    }
}

/// Whether a table's word stands for a missing value.
pub(crate) fn is_no_data(word: &str) -> bool {
    NO_DATA.iter().any(|name| word.eq_ignore_ascii_case(name))
}

fn weighted_grid(map: &Map, walls: &Mask, cost: impl Fn(usize) -> Cost) -> Result<Grid> {
    let (rows, cols) = (map.rows(), map.cols());
    let mut fits_bytes = true;
    let mut fault = None;
    let no_data = Mask::from_fn(rows, cols, |cell| match cost(cell.row * cols + cell.col) {
        Cost::Number(number) => {
            fits_bytes &= f64::from(number as u8) == number;
            false
        }
        Cost::NoData => true,
        bad @ (Cost::Negative | Cost::Word) => {
            if !walls.get(cell) {
                fault.get_or_insert((cell, bad));
            }
            false
        }
    })?;
    if let Some((cell, cost)) = fault {
        return Err(not_a_cost(map, cell, cost));
    }
    let numbers = (0..rows * cols).map(|index| match cost(index) {
        Cost::Number(number) => number,
        _ => 1.0,
    });
    let mut grid = if fits_bytes {
        Grid::from_byte_costs(rows, cols, numbers.map(|number| number as u8).collect())?
    } else {
        Grid::from_costs(rows, cols, numbers.collect())?
    };
    for cell in walls.cells().chain(no_data.cells()) {
        grid.set_wall(cell, true)?;
    }
    Ok(grid)
}

fn not_a_cost(map: &Map, cell: Cell, cost: Cost) -> Error {
    let value = map.symbol(cell);
    let value = value.escape_debug();
    let fault = match cost {
        Cost::Negative => "a cost cannot be negative",
        _ => "that is not a number",
    };
    Error::input(format!(
        "cell {},{} holds {value}, and {fault}; if it marks a wall, give --wall='{value}'",
        cell.row, cell.col
    ))
}
