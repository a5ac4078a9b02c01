//! How the cells lie: squares or hexagons, flat or wrapped, in one layer or several.

use crate::cell::Cell;
use crate::rules::{Moves, Offset, Wrap};
use crate::task::Task;

/// Rows, columns and layers, in units that make each kind of move the same everywhere. Along a
/// staggered line of hexagons the unit is half a cell.
pub(crate) type Position = [i32; 3];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Board {
    pub rows: usize,
    pub cols: usize,
    wraps: [bool; 2],
    hex: Option<Stagger>,
    layer_rows: Option<usize>,
}

/// Which lines of hexagons stand half a cell further on.
#[derive(Clone, Copy, Debug)]
struct Stagger {
    in_rows: bool,
    odd: bool,
}

impl Board {
    pub fn new(task: &Task) -> Self {
        let stagger = |in_rows, odd| Some(Stagger { in_rows, odd });
        let wraps = |own| task.rules.wrap.is_some_and(|w| w == own || w == Wrap::Both);
        Self {
            rows: task.grid.rows(),
            cols: task.grid.cols(),
            wraps: [Wrap::Rows, Wrap::Cols].map(wraps),
            hex: match task.rules.moves {
                Moves::HexOddR => stagger(true, true),
                Moves::HexEvenR => stagger(true, false),
                Moves::HexOddQ => stagger(false, true),
                Moves::HexEvenQ => stagger(false, false),
                _ => None,
            },
            layer_rows: task.rules.stack.map(|stack| stack.height),
        }
    }

    /// Cells are numbered row after row.
    #[inline(always)]
    pub fn number(&self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    #[inline(always)]
    pub fn cell(&self, number: u32) -> Cell {
        let cols = self.cols as u32;
        Cell::new((number / cols) as usize, (number % cols) as usize)
    }

    /// Where an offset leads, unless that is off the map.
    #[inline(always)]
    pub fn shift(&self, cell: Cell, (down, right): Offset) -> Option<Cell> {
        let to = cell.shifted(down, right);
        if to.row < self.rows && to.col < self.cols {
            return Some(to);
        }
        self.wrapped(to)
    }

    #[cold]
    fn wrapped(&self, cell: Cell) -> Option<Cell> {
        let wrap = |at: usize, size: usize, wraps: bool| {
            (wraps || at < size).then(|| (at as isize).rem_euclid(size as isize) as usize)
        };
        Some(Cell {
            row: wrap(cell.row, self.rows, self.wraps[0])?,
            col: wrap(cell.col, self.cols, self.wraps[1])?,
        })
    }

    /// Whether the cell is a hexagon in one of the lines that stand further on.
    #[inline(always)]
    pub fn is_staggered(&self, cell: Cell) -> bool {
        self.hex.is_some_and(|hex| {
            let line = if hex.in_rows { cell.row } else { cell.col };
            (line % 2 == 1) == hex.odd
        })
    }

    /// Whether an offset leads from a staggered line of hexagons to a plain one, or back.
    pub fn changes_stagger(&self, (down, right): Offset) -> bool {
        self.hex
            .is_some_and(|hex| (if hex.in_rows { down } else { right }) % 2 != 0)
    }

    /// The offsets of the cells that share a side with a cell.
    pub fn sides(&self, is_staggered: bool) -> Vec<Offset> {
        let Some(hex) = self.hex else {
            return vec![(-1, 0), (1, 0), (0, -1), (0, 1)];
        };
        let (back, on) = if is_staggered { (0, 1) } else { (-1, 0) };
        let sides = [(-1, back), (1, on), (-1, on), (1, back), (0, -1), (0, 1)];
        let turned = |(across, along)| {
            if hex.in_rows {
                (across, along)
            } else {
                (along, across)
            }
        };
        sides.map(turned).into()
    }

    #[inline(always)]
    pub fn position(&self, cell: Cell) -> Position {
        let (row, col) = (cell.row as i32, cell.col as i32);
        let half = i32::from(self.is_staggered(cell));
        match (self.hex, self.layer_rows) {
            (Some(hex), _) if hex.in_rows => [row, 2 * col + half, 0],
            (Some(_), _) => [2 * row + half, col, 0],
            (None, Some(rows)) => [row % rows as i32, col, row / rows as i32],
            (None, None) => [row, col, 0],
        }
    }

    /// How an offset within a layer changes the position.
    pub fn displacement(&self, (down, right): Offset, is_staggered: bool) -> Position {
        let half = |lines: i32| lines.abs() % 2 * if is_staggered { -1 } else { 1 };
        match self.hex {
            Some(hex) if hex.in_rows => [down, 2 * right + half(down), 0],
            Some(_) => [2 * down + half(right), right, 0],
            None => [down, right, 0],
        }
    }

    /// Whether going some rows down from a cell stays within the rows of a layer.
    #[inline(always)]
    pub fn stays_in_layer(&self, cell: Cell, down: i32) -> bool {
        let stays = |rows: usize| {
            ((cell.row as u32 % rows as u32).wrapping_add_signed(down) as usize) < rows
        };
        self.layer_rows.is_none_or(stays)
    }

    /// For each axis of a position, the distance after which it comes round again, if it does.
    #[inline]
    pub fn periods(&self) -> [Option<i32>; 3] {
        let doubled = |in_rows| self.hex.is_some_and(|hex| hex.in_rows == in_rows);
        [
            self.wraps[0].then_some((self.rows as i32) << u32::from(doubled(false))),
            self.wraps[1].then_some((self.cols as i32) << u32::from(doubled(true))),
            None,
        ]
    }

    /// A whole number that grows as the straight-line distance between two cells does.
    #[inline]
    pub fn squared_distance(&self, one: Cell, other: Cell) -> u64 {
        let (one, other, periods) = (self.position(one), self.position(other), self.periods());
        // Lines of hexagons lie √3 half cells apart.
        let weights = match self.hex {
            Some(hex) if hex.in_rows => [3, 1, 1],
            Some(_) => [1, 3, 1],
            None => [1, 1, 1],
        };
        let square = |axis: usize| {
            let gap = (one[axis] - other[axis]).abs();
            let gap = periods[axis].map_or(gap, |period| gap.min(period - gap));
            weights[axis] * (gap as u64).pow(2)
        };
        (0..3).map(square).sum()
    }
}
