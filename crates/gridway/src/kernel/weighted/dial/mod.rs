//! Dial's search: four moves over whole costs up to 255, zero included, from starts of one value.
//!
//! **Idea.** Every move into a cell costs the same, so the first neighbour to be taken from the
//! queue gives the cell its least total. No totals are stored or compared, then: a cell's two bytes
//! hold its cost until it is reached and its arrival afterwards, and its bucket tells its total.
//! A search for a route runs ahead along corridors, and queues only their far ends.
//!
//! **Invariant.** Each cell is reached once, and by a best route unless it lies in a corridor.
//!
//! **Worst case.** Linear in the window, all of which it lays out before it starts.

mod ring;
mod wave;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask16x32, u8x32, u16x32};

pub(crate) use self::wave::Visitor;

use self::ring::Ring;
use self::wave::Wave;
use crate::grid::Costs;
use crate::parts::BitReader;
use crate::parts::{BEGINS, Window, step_back};
use crate::path::Path;
use crate::task::{Features, Task};
use crate::{Cell, Grid};

/// Cells from this on cannot be entered. A reached one holds this plus its arrival.
const CLOSED: u16 = 0x100;
const WALL: u16 = u16::MAX;
const LANES: usize = 32;

#[derive(Default)]
pub(crate) struct Dial {
    window: Window,
    /// The window's cells, with a wall after each row, and a row of walls above and below.
    cells: Vec<u16>,
    ring: Ring,
    /// Cells taken by the last run.
    pub work: u64,
}

impl Dial {
    /// Whether it is exact for a task under plain rules.
    pub fn handles(task: &Task) -> bool {
        let has_bytes = matches!(task.grid.costs(), Costs::Bytes(_));
        has_bytes && task.has(Features::COSTS) && !task.has(Features::EIGHT)
    }

    /// The memory for a window, with room for the queue.
    pub fn bytes(window: Window) -> usize {
        window.len().saturating_mul(2 * size_of::<u16>())
    }

    /// Searches until `visitor` stops it, and returns the position and total at which it did.
    #[inline]
    pub fn run(
        &mut self,
        grid: &Grid,
        window: Window,
        starts: impl Iterator<Item = Cell>,
        visitor: impl Visitor,
    ) -> Option<(usize, u64)> {
        self.start(grid, window, starts);
        let mut wave = Wave {
            cells: &mut self.cells,
            ring: &mut self.ring,
            stride: window.spaced().cols,
            visitor,
            work: 0,
        };
        let stop = wave.spread();
        self.work = wave.work as u64;
        stop
    }

    fn start(&mut self, grid: &Grid, window: Window, starts: impl Iterator<Item = Cell>) {
        self.window = window;
        dispatch!(Level::new(), simd => self.lay_out(simd, grid));
        self.ring.reset(grid.cost_range().most as usize);
        for start in starts {
            let at = self.index(start);
            if std::mem::replace(&mut self.cells[at], CLOSED + BEGINS as u16) < CLOSED {
                self.ring.push(0, at as u32);
            }
        }
    }

    #[inline(always)]
    fn lay_out<S: Simd>(&mut self, simd: S, grid: &Grid) {
        let Costs::Bytes(bytes) = grid.costs() else {
            unreachable!("`handles` asks for byte costs");
        };
        let (window, floor) = (self.window, BitReader::new(grid.floor()));
        let stride = window.cols + 1;
        self.cells.resize((window.rows + 2) * stride, WALL);
        let (above, rest) = self.cells.split_at_mut(stride);
        let (lines, below) = rest.split_at_mut(window.rows * stride);
        above.fill(WALL);
        below.fill(WALL);
        for (row, line) in window.spans().0.zip(lines.chunks_exact_mut(stride)) {
            let mut index = grid.floor().index(Cell::new(row, window.left)) as usize;
            let (chunks, rest) =
                bytes[row * grid.cols() + window.left..][..window.cols].as_chunks();
            for (costs, cells) in chunks.iter().zip(line.as_chunks_mut::<LANES>().0) {
                let (low, high) = u8x32::load_array_ref(simd, costs).widen();
                let open = mask16x32::from_bitmask(simd, floor.bits_from(index));
                open.select(low.combine(high), u16x32::splat(simd, WALL))
                    .store_array(cells);
                index += LANES;
            }
            let (open, line) = (floor.bits_from(index), &mut line[chunks.len() * LANES..]);
            for (at, (&cost, cell)) in rest.iter().zip(&mut *line).enumerate() {
                *cell = if open >> at & 1 == 1 {
                    cost.into()
                } else {
                    WALL
                };
            }
            line[rest.len()] = WALL;
        }
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        let spaced = self.window.spaced();
        spaced.cols + spaced.position(cell)
    }

    /// Writes the route that the last run found to `goal`.
    pub fn trace(&self, goal: Cell, path: &mut Path) {
        let arrival = |cell| usize::from(self.cells[self.index(cell)] - CLOSED);
        path.trace_back(goal, |cell| step_back(cell, arrival(cell)));
    }
}
