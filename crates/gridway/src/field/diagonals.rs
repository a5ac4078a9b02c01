//! A field as the vector sweeps leave it: 16-bit totals from one source, in four quadrants around it.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::marks::cheapest_neighbour;
use super::quadrant::{Axis, NEVER, Quadrant};
use crate::{Cell, Grid};

#[derive(Clone, Debug, Default)]
pub(crate) struct Diagonals {
    /// Indexed by 2 if above the source, plus 1 if left of it.
    pub quadrants: [Quadrant; 4],
    /// The source's starting value.
    pub base: f64,
    /// Totals past this count as unreached. It is less than `NEVER`.
    pub limit: u16,
}

impl Diagonals {
    /// Starts afresh around `source`, with no bands, keeping the memory.
    pub fn reset(&mut self, grid: &Grid, source: Cell) {
        let axis = |origin: usize, backward: bool, size: usize| {
            let len = if backward { origin } else { size - origin };
            Axis {
                origin,
                backward,
                len,
            }
        };
        for (index, quadrant) in self.quadrants.iter_mut().enumerate() {
            quadrant.rows = axis(source.row, index & 2 != 0, grid.rows());
            quadrant.cols = axis(source.col, index & 1 != 0, grid.cols());
            quadrant.blocks.clear();
            quadrant.bases.clear();
        }
    }

    /// The quadrant that would hold a cell, and the cell's lane and distance along it.
    #[inline]
    pub fn locate(&self, cell: Cell) -> (&Quadrant, usize, usize) {
        let (row, col) = (self.quadrants[0].rows.origin, self.quadrants[0].cols.origin);
        let (upward, leftward) = (usize::from(cell.row < row), usize::from(cell.col < col));
        (
            &self.quadrants[upward * 2 + leftward],
            cell.row.abs_diff(row) - upward,
            cell.col.abs_diff(col) - leftward,
        )
    }

    /// The least total found for a cell, which may be off the map.
    #[inline]
    pub fn total(&self, cell: Cell) -> u16 {
        let (quadrant, lane, along) = self.locate(cell);
        let is_inside = lane < quadrant.rows.len && along < quadrant.cols.len;
        if is_inside {
            quadrant.total(lane, along)
        } else {
            NEVER
        }
    }

    /// The cell before a reached cell.
    #[inline]
    pub fn before(&self, cell: Cell) -> Option<Cell> {
        cheapest_neighbour(cell, |cell| self.total(cell).into())
    }

    #[inline]
    pub(super) fn cost(&self, total: u16) -> f64 {
        let cost = self.base + f64::from(total);
        if total <= self.limit {
            cost
        } else {
            f64::INFINITY
        }
    }

    /// Writes the costs of a rectangle of the map to rows that lie `stride` apart.
    pub(super) fn write_costs(
        &self,
        spans: &(Range<usize>, Range<usize>),
        stride: usize,
        costs: &mut [f64],
    ) {
        for quadrant in &self.quadrants {
            dispatch!(Level::new(), simd => quadrant.read(
                simd,
                spans,
                #[inline(always)]
                |cell, totals| {
                    let first = (cell.row - spans.0.start) * stride + cell.col - spans.1.start;
                    for (cost, &total) in costs[first..][..totals.len()].iter_mut().zip(totals) {
                        *cost = self.cost(total);
                    }
                }
            ));
        }
    }
}
