//! A field under four moves and whole costs above zero, from sources of one value. The totals alone
//! show the way back, so a cell takes four bytes.

use fearless_simd::{Level, dispatch};

use crate::Cell;
use crate::parts::{DIRECTIONS, STRAIGHT, Window};

#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    /// For each cell of the spaced window, one more than its total, or 0 if it is unreached.
    pub marks: Vec<u32>,
    /// The sources' starting value.
    pub base: f64,
}

impl Marks {
    #[inline]
    pub fn cost(&self, mark: u32) -> f64 {
        // Marks fit 31 bits, and more CPUs convert signed vectors than unsigned ones.
        let cost = self.base + f64::from(mark as i32 - 1);
        if mark == 0 { f64::INFINITY } else { cost }
    }

    /// Writes the costs of the positions from `first` on.
    pub fn write_costs(&self, first: usize, line: &mut [f64]) {
        dispatch!(Level::new(), _ => {
            for (cost, &mark) in line.iter_mut().zip(&self.marks[first..]) {
                *cost = self.cost(mark);
            }
        });
    }

    /// The cell before a reached cell.
    #[inline]
    pub fn before(&self, window: Window, cell: Cell) -> Option<Cell> {
        cheapest_neighbour(cell, |cell| match window.contains(cell) {
            true => self.marks[window.spaced().position(cell)].wrapping_sub(1),
            false => u32::MAX,
        })
    }
}

/// The first of the four neighbours with the least total, unless the cell's own total is 0.
/// Every move into a cell costs the same, so a best route comes from that neighbour.
#[inline]
pub(super) fn cheapest_neighbour(cell: Cell, total: impl Fn(Cell) -> u32) -> Option<Cell> {
    let neighbours = DIRECTIONS[..STRAIGHT]
        .iter()
        .map(|&(down, right)| cell.shifted(down, right));
    neighbours
        .min_by_key(|&neighbour| total(neighbour))
        .filter(|_| total(cell) > 0)
}
