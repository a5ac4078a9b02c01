//! Turns the map's rows into a quadrant's diagonals and back, a square of lanes at a time.

use fearless_simd::prelude::*;
use fearless_simd::{mask16x32, u8x32, u16x32};

use super::quadrant::{Block, Frame, LANES, NEVER, Quadrant};
use crate::field::Window;
use crate::grid::Costs;
use crate::{Cell, Grid};

type Square<S> = [u16x32<S>; LANES];

impl Frame {
    /// The row of a lane, and the leftmost of the columns in which it crosses a band. That column
    /// may be off the map.
    #[inline]
    fn crossing(&self, band: usize, lane: usize) -> (usize, isize) {
        let Cell { row, col } = self.corner;
        let along = (band * LANES) as isize - 1 - lane as isize;
        let row = if self.upward { row - lane } else { row + lane };
        if self.leftward {
            (row, col as isize - along - (LANES as isize - 1))
        } else {
            (row, col as isize + along)
        }
    }

    /// The columns that the quadrant covers.
    #[inline]
    fn columns(&self) -> (isize, isize) {
        let (col, width) = (self.corner.col as isize, self.width as isize);
        let first = if self.leftward { col + 1 - width } else { col };
        (first, first + width)
    }

    /// The diagonal that holds column `at` of a band's crossings.
    #[inline]
    fn diagonal(&self, band: usize, at: usize) -> usize {
        band * LANES + if self.leftward { LANES - 1 - at } else { at }
    }
}

impl Quadrant {
    /// Appends the next band of diagonals, with the map's costs and every cell unreached.
    #[inline(always)]
    pub fn load_band<S: Simd>(&mut self, simd: S, grid: &Grid) {
        let (frame, band) = (self.frame, self.bases.len() / LANES);
        let blocks = frame.blocks_of(band);
        // A block of walls lies before each diagonal. Relaxing one looks two blocks further.
        let (first, pitch) = (self.blocks.len().max(LANES / 8), blocks.len() + 1);
        self.blocks.resize(first + LANES * pitch + 2, Block::WALLS);
        let bases = (0..LANES).map(|at| first + at * pitch - blocks.start);
        self.bases.extend(bases);
        self.dirty.resize(self.bases.len() * self.words, 0);
        for block in blocks {
            let mut square = [u16x32::splat(simd, NEVER); LANES];
            for (lane, costs) in (block * LANES..frame.height).zip(&mut square) {
                *costs = row_costs(simd, grid, frame.crossing(band, lane), frame.columns());
            }
            for (at, costs) in transposed(square).into_iter().enumerate() {
                let slot = self.bases[frame.diagonal(band, at)] + block;
                costs.store_array(&mut self.blocks[slot].costs);
            }
        }
    }

    /// Writes each of its cells in `window` to `marks`: one more than the total, or 0 past `limit`.
    #[inline(always)]
    pub fn unload<S: Simd>(&self, simd: S, window: Window, limit: u16, marks: &mut [u32]) {
        let frame = self.frame;
        let (first, end) = frame.columns();
        let (left, right) = (window.left as isize, (window.left + window.cols) as isize);
        let columns = (first.max(left) - left, end.min(right) - left);
        let width = (columns.1 - columns.0).max(0) as usize;
        let height = match frame.upward {
            true => frame.corner.row.wrapping_add(1) - window.top,
            false => window.top + window.rows - frame.corner.row,
        };
        for block in 0..height.div_ceil(LANES) * usize::from(width > 0) {
            let lanes = block * LANES..height.min((block + 1) * LANES);
            for band in block..=(lanes.end + width - 1) / LANES {
                let square = self.marks_of(simd, band, block, limit);
                for (lane, values) in lanes.clone().zip(square) {
                    let (row, col) = frame.crossing(band, lane);
                    let line = &mut marks[(row - window.top) * window.cols..];
                    store_row(values, line, col - left, columns);
                }
            }
        }
    }

    /// The marks of one block of a band, lane by lane.
    #[inline(always)]
    fn marks_of<S: Simd>(&self, simd: S, band: usize, block: usize, limit: u16) -> Square<S> {
        let mut square = [u16x32::splat(simd, 0); LANES];
        if band * LANES >= self.bases.len() {
            return square;
        }
        for (at, marks) in square.iter_mut().enumerate() {
            let slot = self.bases[self.frame.diagonal(band, at)] + block;
            let totals = u16x32::load_array_ref(simd, &self.blocks[slot].totals);
            *marks = totals.simd_le(limit).select(totals + 1, *marks);
        }
        transposed(square)
    }
}

/// The costs of `LANES` cells of a row from `col` on, with `NEVER` for walls and outside `columns`.
#[inline(always)]
fn row_costs<S: Simd>(
    simd: S,
    grid: &Grid,
    (row, col): (usize, isize),
    columns: (isize, isize),
) -> u16x32<S> {
    let below = |end: isize| (1u64 << (end - col).clamp(0, LANES as isize)) - 1;
    let inside = below(columns.1) & !below(columns.0);
    let floor = grid.floor();
    let index = (floor.index(Cell::new(row, 0)) as isize + col) as usize;
    let open = floor.bits_from(index) & inside;
    let costs = match grid.costs() {
        Costs::Bytes(bytes) => {
            let first = (row * grid.cols()).wrapping_add_signed(col);
            let bytes = match bytes.get(first..first.wrapping_add(LANES)) {
                Some(bytes) => u8x32::from_slice(simd, bytes),
                None => u8x32::load_array(simd, clipped(bytes, first)),
            };
            let (low, high) = bytes.widen();
            low.combine(high)
        }
        _ => u16x32::splat(simd, 1),
    };
    mask16x32::from_bitmask(simd, open).select(costs, u16x32::splat(simd, NEVER))
}

/// The bytes from `first` on, where those run off either end of the slice.
#[cold]
fn clipped(bytes: &[u8], first: usize) -> [u8; LANES] {
    std::array::from_fn(|at| bytes.get(first.wrapping_add(at)).copied().unwrap_or(0))
}

/// Writes the part of `values` that lies within `columns`, where its first lane is column `col`.
#[inline(always)]
fn store_row<S: Simd>(values: u16x32<S>, line: &mut [u32], col: isize, columns: (isize, isize)) {
    let (low, high) = values.widen();
    let (first, end) = (col.max(columns.0), (col + LANES as isize).min(columns.1));
    if end - first == LANES as isize {
        low.store_slice(&mut line[col as usize..][..LANES / 2]);
        high.store_slice(&mut line[col as usize + LANES / 2..][..LANES / 2]);
    } else if first < end {
        let halves = [low.to_array(), high.to_array()];
        let part = &halves.as_flattened()[(first - col) as usize..(end - col) as usize];
        line[first as usize..end as usize].copy_from_slice(part);
    }
}

/// Five perfect shuffles transpose the square: three within groups of eight rows and two within
/// groups of four, so that each group stays in registers.
#[inline(always)]
fn transposed<S: Simd>(square: Square<S>) -> Square<S> {
    shuffled::<S, 4>(shuffled::<S, 8>(square))
}

/// Applies as many perfect shuffles as `GROUP` has factors of two.
#[inline(always)]
fn shuffled<S: Simd, const GROUP: usize>(square: Square<S>) -> Square<S> {
    let mut result = square;
    let groups = LANES / GROUP;
    for first in 0..groups {
        let mut group: [u16x32<S>; GROUP] = std::array::from_fn(|at| square[first + at * groups]);
        for _ in 0..GROUP.ilog2() {
            let before = group;
            for at in 0..GROUP / 2 {
                (group[2 * at], group[2 * at + 1]) = before[at].interleave(before[at + GROUP / 2]);
            }
        }
        result[first * GROUP..][..GROUP].copy_from_slice(&group);
    }
    result
}
