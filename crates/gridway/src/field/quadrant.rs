//! One quadrant of the map around a source, with its totals stored diagonal by diagonal.
//!
//! A cell lies `lane` rows and `along` columns from the quadrant's corner. It is kept in diagonal
//! `lane + along + 1`, so its four neighbours are in the diagonals just before and after, in the
//! same lane or the next. Diagonal 0 holds no cell. `LANES` lanes of a diagonal make a *block*, and
//! `LANES` diagonals a *band*, so one block of a band is a square that a transpose turns into rows.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

use crate::Cell;

pub(crate) const LANES: usize = 32;
/// The total of an unreached cell.
pub(crate) const NEVER: u16 = u16::MAX;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Block(pub [u16; LANES]);

impl Block {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u16x32<S> {
        u16x32::load_array_ref(simd, &self.0)
    }
}

/// How the rows, or the columns, of a quadrant lie on the map.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Axis {
    /// The source's row or column.
    pub origin: usize,
    /// Whether the quadrant lies before `origin`, or from it on.
    pub backward: bool,
    pub len: usize,
}

impl Axis {
    /// The row or column at a distance from the corner. It may be off the map.
    #[inline]
    pub fn at(self, distance: isize) -> isize {
        self.origin as isize + if self.backward { !distance } else { distance }
    }

    /// The distances from the corner of those rows or columns of `span` that the quadrant has.
    #[inline]
    fn distances(self, span: &Range<usize>) -> Range<usize> {
        let (first, end) = match self.backward {
            true => (
                self.origin.saturating_sub(span.end),
                self.origin.saturating_sub(span.start),
            ),
            false => (
                span.start.saturating_sub(self.origin),
                span.end.saturating_sub(self.origin),
            ),
        };
        first..end.min(self.len)
    }

    /// The rows or columns that the quadrant has.
    #[inline]
    pub fn span(self) -> Range<isize> {
        let first = if self.backward {
            0
        } else {
            self.origin as isize
        };
        first..first + self.len as isize
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Quadrant {
    pub rows: Axis,
    pub cols: Axis,
    /// The bands added so far. An unreached block lies between each diagonal and the next.
    pub blocks: Vec<Block>,
    /// For each diagonal of those bands, where the block of its lanes from 0 is, or would be.
    pub bases: Vec<usize>,
}

impl Quadrant {
    #[inline]
    pub fn last_diagonal(&self) -> usize {
        match self.rows.len.min(self.cols.len) {
            0 => 0,
            _ => self.rows.len + self.cols.len - 1,
        }
    }

    /// The blocks of a band that hold cells.
    #[inline]
    pub fn blocks_of(&self, band: usize) -> Range<usize> {
        let first_lane = (band * LANES).saturating_sub(self.cols.len);
        first_lane / LANES..(band + 1).min(self.rows.len.div_ceil(LANES))
    }

    /// How many blocks the bands up to `diagonal` take.
    pub fn size_up_to(&self, diagonal: usize) -> usize {
        let bands = 0..=diagonal.min(self.last_diagonal() + 1) / LANES;
        bands
            .map(|band| LANES * (self.blocks_of(band).len() + 1) + 4)
            .sum()
    }

    /// Adds a band with every cell unreached.
    #[inline(always)]
    pub fn add_band(&mut self) {
        let blocks = self.blocks_of(self.bases.len() / LANES);
        // A sweep may relax the block beside a diagonal, and then reads up to two beyond that.
        let (first, pitch) = (self.blocks.len() + 2, blocks.len() + 1);
        self.blocks
            .resize(first + LANES * pitch + 2, Block([NEVER; LANES]));
        self.bases
            .extend((0..LANES).map(|at| first + at * pitch - blocks.start));
    }

    /// The least total found for a cell of the quadrant.
    #[inline]
    pub fn total(&self, lane: usize, along: usize) -> u16 {
        let base = self.bases.get(lane + along + 1);
        base.map_or(NEVER, |base| {
            self.blocks[base + lane / LANES].0[lane % LANES]
        })
    }

    /// The first of the `LANES` cells in which a lane crosses a band. Its column may be off the map.
    #[inline]
    pub fn crossing(&self, band: usize, lane: usize) -> (usize, isize) {
        let along = self.diagonal(band, 0) as isize - 1 - lane as isize;
        (self.rows.at(lane as isize) as usize, self.cols.at(along))
    }

    /// The diagonal that holds cell `at` of each crossing of a band.
    #[inline]
    pub fn diagonal(&self, band: usize, at: usize) -> usize {
        band * LANES
            + if self.cols.backward {
                LANES - 1 - at
            } else {
                at
            }
    }

    /// Hands `write` the totals of the quadrant's cells within a rectangle, a piece of a row at a time.
    #[inline(always)]
    pub fn read<S: Simd>(
        &self,
        simd: S,
        (rows, cols): &(Range<usize>, Range<usize>),
        mut write: impl FnMut(Cell, &[u16]),
    ) {
        let (lanes, alongs) = (self.rows.distances(rows), self.cols.distances(cols));
        if lanes.is_empty() || alongs.is_empty() {
            return;
        }
        let span = self.cols.span();
        let span = span.start.max(cols.start as isize)..span.end.min(cols.end as isize);
        for block in lanes.start / LANES..lanes.end.div_ceil(LANES) {
            let lanes = lanes.start.max(block * LANES)..lanes.end.min((block + 1) * LANES);
            let diagonals = (lanes.start + alongs.start + 1, lanes.end + alongs.end - 1);
            for band in diagonals.0 / LANES..=diagonals.1 / LANES {
                let square = self.square(simd, band, block);
                for lane in lanes.clone() {
                    let (row, col) = self.crossing(band, lane);
                    let (first, end) = (col.max(span.start), span.end.min(col + LANES as isize));
                    let totals = square[lane % LANES].as_slice();
                    // The usual case stands apart, so that its length is a constant.
                    if end - first == LANES as isize {
                        write(Cell::new(row, first as usize), totals);
                    } else if first < end {
                        let part = (first - col) as usize..(end - col) as usize;
                        write(Cell::new(row, first as usize), &totals[part]);
                    }
                }
            }
        }
    }

    /// The totals of one block of a band, lane by lane.
    #[inline(always)]
    fn square<S: Simd>(&self, simd: S, band: usize, block: usize) -> [u16x32<S>; LANES] {
        let mut square = [u16x32::splat(simd, NEVER); LANES];
        if band * LANES >= self.bases.len() {
            return square;
        }
        for (at, totals) in square.iter_mut().enumerate() {
            *totals = self.blocks[self.bases[self.diagonal(band, at)] + block].load(simd);
        }
        transposed(square)
    }
}

/// Five perfect shuffles transpose a square: three within groups of eight rows and two within
/// groups of four, so that each group stays in registers.
#[inline(always)]
pub(crate) fn transposed<S: Simd, V: SimdBase<S>>(square: [V; LANES]) -> [V; LANES] {
    shuffled::<S, V, 4>(shuffled::<S, V, 8>(square))
}

/// Applies as many perfect shuffles as `GROUP` has factors of two.
#[inline(always)]
fn shuffled<S: Simd, V: SimdBase<S>, const GROUP: usize>(square: [V; LANES]) -> [V; LANES] {
    let (mut result, groups) = (square, LANES / GROUP);
    for first in 0..groups {
        let mut group = [square[first]; GROUP];
        for (at, row) in group.iter_mut().enumerate() {
            *row = square[first + at * groups];
        }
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
