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

mod frontier;
mod ring;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask16x32, u8x32, u16x32};

use self::frontier::{Frontier, Marker, Seek, Visitor};
use self::ring::Ring;
use super::reach::{MOST_MARK, Reach};
use crate::field::Field;
use crate::grid::Costs;
use crate::parts::BitReader;
use crate::parts::{BEGINS, Window, step_back};
use crate::parts::{Effort, Outcome};
use crate::path::Path;
use crate::task::{Features, Task};
use crate::{Cell, Grid, Place};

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
}

impl Dial {
    /// Whether it is exact for a task under plain rules.
    pub fn handles(task: &Task) -> bool {
        let has_bytes = matches!(task.grid.costs(), Costs::Bytes(_));
        has_bytes && task.has(Features::COSTS) && !task.has(Features::EIGHT)
    }

    /// The memory for a window, with room for the queue.
    fn bytes(window: Window) -> usize {
        window.len().saturating_mul(2 * size_of::<u16>())
    }

    pub fn route(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Outcome {
        let (grid, window, starts) = (task.grid, Window::whole(task.grid), task.starts.cells());
        if !Self::handles(task) || effort.allow(Self::bytes(window)).is_err() {
            return Outcome::GaveUp;
        }
        let spaced = window.spaced();
        let found = match goals.single().map(|goal| spaced.position(goal)) {
            Some(goal) => self.run(grid, window, starts, Seek(|at| at == goal), effort),
            None => {
                let is_goal = Seek(|at| goals.contains(spaced.cell(at)));
                self.run(grid, window, starts, is_goal, effort)
            }
        };
        if let (Some((goal, _)), Some(path)) = (found, path) {
            let arrival = |cell| usize::from(self.cells[self.index(cell)] - CLOSED);
            path.trace_back(spaced.cell(goal), |cell| step_back(cell, arrival(cell)));
        }
        found.map(|(_, total)| total as f64).into()
    }

    /// Gives up unless all sources have one value, and no cell is free.
    pub fn fill(&mut self, reach: &Reach, effort: &mut Effort, field: &mut Field) -> bool {
        let (task, window, limit) = (reach.task, reach.terrain.window, reach.whole_limit());
        let applies = Self::handles(task) && task.costs.least >= 1.0;
        if !applies || !reach.fits_marks(Self::bytes(window), effort) {
            return false;
        }
        let marks = field.begin_marks(task, window, reach.terrain.base);
        let (sources, marker) = (reach.sources.cells(), Marker { marks, limit });
        let past = self.run(task.grid, window, sources, marker, effort);
        past.is_none() || limit < MOST_MARK - 1
    }

    /// Searches until `visitor` stops it, and returns the position and total at which it did.
    #[inline]
    fn run(
        &mut self,
        grid: &Grid,
        window: Window,
        starts: impl Iterator<Item = Cell>,
        visitor: impl Visitor,
        effort: &mut Effort,
    ) -> Option<(usize, u64)> {
        self.start(grid, window, starts);
        let mut frontier = Frontier {
            cells: &mut self.cells,
            ring: &mut self.ring,
            stride: window.spaced().cols,
            visitor,
            work: 0,
        };
        let stop = frontier.spread();
        effort.spend(frontier.work as u64);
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
}
