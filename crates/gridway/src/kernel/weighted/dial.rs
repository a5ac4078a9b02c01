//! Dial's search: four moves over whole costs up to 255, zero included, from starts of one value.
//!
//! **Idea.** Every move into a cell costs the same, so the first neighbour to be taken from the
//! queue gives the cell its least total. No totals are stored or compared, then: a cell's two bytes
//! hold its cost until it is reached and its arrival afterwards, and its bucket tells its total.
//!
//! **Invariant.** Each cell is queued once, in the bucket of its least total.
//!
//! **Worst case.** Linear in the window, all of which it lays out before it starts.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask16x32, u8x32, u16x32};

use super::floor::Floor;
use crate::field::{BEGINS, STRAIGHT, Window, step_back};
use crate::grid::Costs;
use crate::path::Path;
use crate::task::{Features, Task};
use crate::{Cell, Grid};

/// Cells from this on cannot be entered. A reached one holds this plus its arrival.
const CLOSED: u16 = 0x100;
const WALL: u16 = u16::MAX;
/// How many cells are expanded before their neighbours are queued.
const BATCH: usize = 32;
/// With at most this many cells waiting, they are taken one by one.
const NARROW: usize = 4;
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
    pub const NAME: &str = "dial";

    /// Whether it is exact for a task under plain rules.
    pub fn handles(task: &Task) -> bool {
        let has_bytes = matches!(task.grid.costs(), Costs::Bytes(_));
        has_bytes && task.has(Features::COSTS) && !task.has(Features::EIGHT)
    }

    /// The memory for a window, with room for the queue.
    pub fn bytes(window: Window) -> usize {
        window.len().saturating_mul(2 * size_of::<u16>())
    }

    /// Calls `take` with each cell's position and total, in order of total, until that returns a
    /// result. Positions are those of `window.spaced()`.
    #[inline]
    pub fn run<R>(
        &mut self,
        grid: &Grid,
        window: Window,
        starts: impl Iterator<Item = Cell>,
        mut take: impl FnMut(usize, u64) -> Option<R>,
    ) -> Option<R> {
        self.start(grid, window, starts);
        let stride = window.cols + 1;
        let (cells, ring) = (&mut self.cells[..], &mut self.ring);
        let around = |at: usize| (CLOSED..).zip([at - stride, at + stride, at - 1, at + 1]);
        let (mut entered, mut work) = ([(0, 0); BATCH * STRAIGHT], 0);
        let result = 'search: loop {
            let is_narrow = ring.waiting <= NARROW;
            let Some((total, bucket)) = ring.first() else {
                break None;
            };
            // With few cells waiting there is no other work to overlap, so guessing beats waiting.
            if is_narrow && let Some(at) = bucket.pop() {
                (ring.waiting, work) = (ring.waiting - 1, work + 1);
                if let Some(result) = take(at as usize - stride, total) {
                    break Some(result);
                }
                for (arrival, next) in around(at as usize) {
                    if cells[next] < CLOSED {
                        ring.push(std::mem::replace(&mut cells[next], arrival), next as u32);
                    }
                }
                continue;
            }
            let (taken, mut count) = (bucket.len().min(BATCH), 0);
            for at in bucket[bucket.len() - taken..].iter().map(|&at| at as usize) {
                if let Some(result) = take(at - stride, total) {
                    break 'search Some(result);
                }
                for (arrival, next) in around(at) {
                    let cost = cells[next];
                    cells[next] = select_unpredictable(cost < CLOSED, arrival, cost);
                    entered[count % entered.len()] = (next as u32, cost);
                    count += usize::from(cost < CLOSED);
                }
            }
            bucket.truncate(bucket.len() - taken);
            (ring.waiting, work) = (ring.waiting - taken, work + taken);
            for &(at, cost) in &entered[..count] {
                ring.push(cost, at);
            }
        };
        self.work = work as u64;
        result
    }

    fn start(&mut self, grid: &Grid, window: Window, starts: impl Iterator<Item = Cell>) {
        (self.window, self.work) = (window, 0);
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
        let (window, floor) = (self.window, Floor::new(grid.floor()));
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

/// A bucket for each total that can be waiting, reused in a circle.
#[derive(Default)]
struct Ring {
    buckets: Vec<Vec<u32>>,
    /// One less than the number in use, which is a power of two. Few stay in the cache.
    wrap: usize,
    /// A bit for each of the next 256 totals, by its low byte, whose bucket may hold cells.
    filled: [u64; 4],
    total: u64,
    waiting: usize,
}

impl Ring {
    fn reset(&mut self, dearest: usize) {
        let count = (dearest + 1).next_power_of_two();
        self.buckets
            .resize(self.buckets.len().max(count), Vec::new());
        self.buckets.iter_mut().for_each(Vec::clear);
        (self.wrap, self.filled, self.total) = (count - 1, [0; 4], 0);
        self.waiting = 0;
    }

    /// Queues a cell at `cost` more than the least total.
    #[inline(always)]
    fn push(&mut self, cost: u16, at: u32) {
        let slot = usize::from((self.total + u64::from(cost)) as u8);
        self.buckets[slot & self.wrap].push(at);
        self.filled[slot / 64] |= 1 << (slot % 64);
        self.waiting += 1;
    }

    /// The least total that waits, and its bucket.
    #[inline(always)]
    fn first(&mut self) -> Option<(u64, &mut Vec<u32>)> {
        let slot = usize::from(self.total as u8);
        let is_spent = self.buckets[slot & self.wrap].is_empty();
        self.filled[slot / 64] &= !(u64::from(is_spent) << (slot % 64));
        let mut ahead = self.filled[slot / 64] >> (slot % 64);
        while ahead == 0 {
            if self.filled == [0; 4] {
                return None;
            }
            self.total = (self.total | 63) + 1;
            ahead = self.filled[usize::from(self.total as u8) / 64];
        }
        self.total += u64::from(ahead.trailing_zeros());
        Some((
            self.total,
            &mut self.buckets[self.total as usize & self.wrap],
        ))
    }
}
