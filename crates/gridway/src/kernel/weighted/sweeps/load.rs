//! Turns the costs in the map's rows into those of a quadrant's diagonals, a band at a time.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x32};

use super::relax::{Relaxer, WALL};
use crate::field::quadrant::{LANES, Quadrant, transposed};
use crate::grid::Costs;
use crate::parts::BitReader;
use crate::{Cell, Grid};

impl Relaxer {
    /// Adds the next band of diagonals, with the map's costs and every cell unreached.
    #[inline(always)]
    pub fn load_band<S: Simd>(&mut self, simd: S, quadrant: &mut Quadrant, grid: &Grid) {
        let band = quadrant.bases.len() / LANES;
        quadrant.add_band();
        self.costs.resize(quadrant.blocks.len(), [WALL; LANES]);
        self.dirty.resize(quadrant.bases.len() * self.words, 0);
        for block in quadrant.blocks_of(band) {
            let mut square = [u8x32::splat(simd, WALL); LANES];
            for (lane, costs) in (block * LANES..quadrant.rows.len).zip(&mut square) {
                *costs = row_costs(
                    simd,
                    grid,
                    quadrant.crossing(band, lane),
                    quadrant.cols.span(),
                );
            }
            for (at, costs) in transposed(square).iter().enumerate() {
                costs.store_array(
                    &mut self.costs[quadrant.bases[quadrant.diagonal(band, at)] + block],
                );
            }
        }
    }
}

/// The costs of `LANES` cells of a row from `col` on. Those outside `span` are walls.
#[inline(always)]
fn row_costs<S: Simd>(
    simd: S,
    grid: &Grid,
    (row, col): (usize, isize),
    span: Range<isize>,
) -> u8x32<S> {
    let below = |end: isize| (1u64 << (end - col).clamp(0, LANES as isize)) - 1;
    let index = (grid.floor().index(Cell::new(row, 0)) as isize + col) as usize;
    let open = BitReader::new(grid.floor()).bits_from(index) & below(span.end) & !below(span.start);
    let costs = match grid.costs() {
        Costs::Bytes(bytes) => {
            let first = (row * grid.cols()).wrapping_add_signed(col);
            match bytes.get(first..first.wrapping_add(LANES)) {
                Some(bytes) => u8x32::from_slice(simd, bytes),
                None => u8x32::load_array(simd, clipped(bytes, first)),
            }
        }
        _ => u8x32::splat(simd, 1),
    };
    mask8x32::from_bitmask(simd, open).select(costs, u8x32::splat(simd, WALL))
}

/// The bytes from `first` on, where those run off either end of the slice.
#[cold]
fn clipped(bytes: &[u8], first: usize) -> [u8; LANES] {
    std::array::from_fn(|at| bytes.get(first.wrapping_add(at)).copied().unwrap_or(WALL))
}
