//! The queue of tiles.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::prelude::*;
use fearless_simd::{f64x8, u8x16};

use super::plane::SIDE;
use super::prices::Tariff;
use super::tile::{Lines, Sweeper, Tile};
use super::wide::{LANES, Total, Wide};
use crate::Cell;
use crate::field::Arrivals;
use crate::grid::ones;
use crate::kernel::weighted::aim::Aim;
use crate::kernel::weighted::terrain::Terrain;
use crate::parts::{DIRECTIONS, Effort, Window};

/// Neighbouring tiles share a line of cells, so that every move lies within one tile.
const PITCH: usize = SIDE - 1;
/// Priorities are rounded. This is far more than their error.
const SLACK: f64 = 1.0 + 1e-14;

/// A route needs the arrivals of few tiles, so it retires none of its first ones, which take 25 MB.
const KEPT_FOR_ROUTES: usize = 4096;

const UNOPENED: u32 = u32::MAX;
const RETIRED: u32 = u32::MAX - 1;

#[derive(Default)]
pub(super) struct Scratch {
    /// For each tile, row after row, its place in `live`.
    places: Vec<u32>,
    live: Vec<Tile>,
    /// The places of `live` that have been used, and those that are free again.
    used: usize,
    free: Vec<u32>,
    /// The bits of a priority, and a tile.
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    sweeper: Box<Sweeper>,
}

pub(super) struct Search<'a> {
    scratch: &'a mut Scratch,
    terrain: &'a Terrain<'a>,
    pub tariff: Tariff,
    aim: Option<&'a Aim<'a>>,
    /// The least scaled cost.
    cheapest: f64,
    effort: &'a mut Effort,
    /// The work that each floor cell adds to the budget, in quarters.
    pub earning: u64,
    earned: u64,
    /// How many tiles have been opened.
    opened: usize,
    /// Tiles in a column, and in a row.
    down: usize,
    across: usize,
    /// For each cell of the window. There are costs only if there is no aim.
    result: &'a mut Arrivals,
    /// The least total of a goal.
    pub best: Option<(u128, Cell)>,
    /// Whether the arrivals may run in circles.
    pub has_free_moves: bool,
    is_inexact: bool,
}

impl<'a> Search<'a> {
    pub fn new(
        scratch: &'a mut Scratch,
        terrain: &'a Terrain<'a>,
        aim: Option<&'a Aim<'a>>,
        effort: &'a mut Effort,
        result: &'a mut Arrivals,
    ) -> Option<Self> {
        let window = terrain.window;
        let [down, across] =
            [window.rows, window.cols].map(|side| (side - 1).div_ceil(PITCH).max(1));
        let search = Self {
            tariff: Tariff::new(terrain.task)?,
            scratch,
            terrain,
            aim,
            cheapest: terrain.cheapest as f64,
            effort,
            earning: 0,
            earned: 0,
            opened: 0,
            down,
            across,
            result,
            best: None,
            has_free_moves: false,
            is_inexact: false,
        };
        search.scratch.used = 0;
        if !search.fits() {
            return None;
        }
        search.result.make_dense(window.len(), aim.is_none());
        let Scratch {
            places,
            free,
            queue,
            ..
        } = &mut *search.scratch;
        places.clear();
        places.resize(down * across, UNOPENED);
        free.clear();
        queue.clear();
        Some(search)
    }

    /// Spreads from `seeds`, each with the ticks that it begins with. Returns false if it gave up.
    #[inline(always)]
    pub fn run<S: Simd, const TWO: bool>(
        &mut self,
        simd: S,
        seeds: &mut dyn Iterator<Item = (Cell, u128)>,
    ) -> bool {
        let most = self.tariff.most_cost * self.tariff.unit();
        for (cell, ticks) in seeds {
            for (index, at) in self.tiles_of(cell) {
                self.offer(simd, index, &[(at, Total::<TWO>::new(ticks))]);
            }
            if !self.fits() {
                return false;
            }
        }
        let mut limit = self.terrain.limit as f64 * SLACK;
        while let Some(Reverse((bits, index))) = self.scratch.queue.pop() {
            let (priority, index) = (f64::from_bits(bits), index as usize);
            let place = self.scratch.places[index] as usize;
            let tile = self.scratch.live.get_mut(place);
            let Some(tile) = tile.filter(|tile| tile.priority == priority) else {
                continue;
            };
            if priority > limit {
                break;
            }
            if tile.dirty == [0; 2] {
                self.retire::<S, TWO>(simd, index);
                continue;
            }
            let (sweeper, work) = (&mut self.scratch.sweeper, &mut self.effort.work);
            let changed = sweeper.settle::<S, TWO>(simd, tile, &self.tariff, work);
            tile.priority = f64::INFINITY;
            if self.aim.is_none() || self.opened > KEPT_FOR_ROUTES {
                let farthest = self.aim.map_or(0, |aim| aim.farthest(tile.area)) as f64;
                // Once the queue has passed this, no total of the tile can fall.
                let highest = tile.highest::<S, TWO>(simd) + farthest * self.cheapest;
                tile.priority = (highest * SLACK).next_up();
            }
            if tile.priority < f64::INFINITY {
                let event = (tile.priority.to_bits(), index as u32);
                self.scratch.queue.push(Reverse(event));
            }
            self.look_for_goals::<TWO>(place);
            limit = self.best.map_or(limit, |(ticks, _)| ticks as f64 * SLACK);
            self.share::<S, TWO>(simd, index, changed);
            if self.is_losing() || priority > most || !self.fits() {
                return false;
            }
        }
        if self.aim.is_none() || self.tariff.has_free_cells {
            for index in 0..self.scratch.places.len() {
                if self.scratch.places[index] == UNOPENED && self.aim.is_none() {
                    self.write_unreached(index);
                }
                self.retire::<S, TWO>(simd, index);
            }
        } else {
            // Only the tiles on the way back from the goal matter.
            let mut next = self.best.map(|(_, goal)| goal);
            while let Some(cell) = next {
                for (index, _) in self.tiles_of(cell) {
                    self.retire::<S, TWO>(simd, index);
                }
                next = self.result.before(self.terrain.window, cell);
            }
        }
        !self.is_inexact && self.best.is_none_or(|(ticks, _)| (ticks as f64) < most)
    }

    /// Whether the tiles that are left would take more work, at the rate so far, than a queue of
    /// cells would for the whole window.
    fn is_losing(&self) -> bool {
        let left = 1.0 - 0.9 * self.opened as f64 / self.scratch.places.len() as f64;
        self.effort.work as f64 * left > (self.effort.budget + self.earned) as f64
    }

    fn fits(&self) -> bool {
        let each = if self.aim.is_some() {
            1
        } else {
            1 + size_of::<f64>()
        };
        let result = self.terrain.window.len().saturating_mul(each);
        let tiles = self.scratch.used.saturating_mul(size_of::<Tile>());
        self.effort.allow(result.saturating_add(tiles)).is_ok()
    }

    /// The tiles that hold a cell, and where it lies in each. On a shared line there are two or four.
    fn tiles_of(&self, cell: Cell) -> impl Iterator<Item = (usize, (usize, usize))> + use<> {
        let (window, across) = (self.terrain.window, self.across);
        let (row, col) = (cell.row - window.top, cell.col - window.left);
        let span =
            |at: usize, count: usize| at.saturating_sub(1) / PITCH..count.min(at / PITCH + 1);
        let tiles = Window::spanning(span(row, self.down), span(col, across)).cells();
        tiles.map(move |tile| {
            (
                tile.row * across + tile.col,
                (row - tile.row * PITCH, col - tile.col * PITCH),
            )
        })
    }

    fn area(&self, index: usize) -> Window {
        let window = self.terrain.window;
        let (row, col) = (index / self.across * PITCH, index % self.across * PITCH);
        Window {
            top: window.top + row,
            left: window.left + col,
            rows: SIDE.min(window.rows - row),
            cols: SIDE.min(window.cols - col),
        }
    }

    /// Offers the cells of a tile that may have changed to the tiles that share them.
    fn share<S: Simd, const TWO: bool>(&mut self, simd: S, index: usize, changed: Lines) {
        let at = Cell::new(index / self.across, index % self.across);
        for (down, right) in DIRECTIONS {
            let shared = |step: i32| [1, u16::MAX, 1 << PITCH][(step + 1) as usize];
            let (rows, cols) = (changed[0] & shared(down), changed[1] & shared(right));
            let next = at.shifted(down, right);
            if rows == 0 || cols == 0 || next.row >= self.down || next.col >= self.across {
                continue;
            }
            let totals = &self.scratch.live[self.scratch.places[index] as usize].totals;
            let (mut offers, mut count) = ([((0, 0), Total::<TWO>::default()); SIDE], 0);
            for row in ones(rows.into()).map(|row| row as usize) {
                for col in ones(cols.into()).map(|col| col as usize) {
                    let there =
                        Cell::new(row, col).shifted(-down * PITCH as i32, -right * PITCH as i32);
                    offers[count % SIDE] = (there.into(), totals.get(row, col));
                    count += 1;
                }
            }
            self.offer(simd, next.row * self.across + next.col, &offers[..count]);
        }
    }

    /// Lowers some totals of a tile, and queues it if any fell.
    #[inline(never)]
    fn offer<S: Simd, const TWO: bool>(
        &mut self,
        simd: S,
        index: usize,
        offers: &[((usize, usize), Total<TWO>)],
    ) {
        if self.scratch.places[index] == UNOPENED {
            let (area, scratch) = (self.area(index), &mut *self.scratch);
            let place = scratch.free.pop().unwrap_or_else(|| {
                scratch.used += 1;
                let count = scratch.used.max(scratch.live.len());
                scratch.live.resize_with(count, Tile::default);
                scratch.used as u32 - 1
            });
            scratch.places[index] = place;
            let (grid, costs) = (self.terrain.task.grid, self.terrain.costs);
            let tile = &mut scratch.live[place as usize];
            let floor = simd.vectorize(
                #[inline(always)]
                || tile.open::<S, TWO>(simd, grid, costs, area),
            );
            self.earned += u64::from(floor) * self.earning / 4;
            self.opened += 1;
        }
        let place = self.scratch.places[index] as usize;
        let Some(tile) = self.scratch.live.get_mut(place) else {
            return;
        };
        let due = match tile.dirty {
            [0, 0] => f64::INFINITY,
            _ => tile.priority,
        };
        let mut least = due;
        for &((row, col), total) in offers {
            if total.is_under(tile.totals.get(row, col)) {
                tile.totals.set(row, col, total.carried());
                tile.dirty = [tile.dirty[0] | 1 << row, tile.dirty[1] | 1 << col];
                let cell = Cell::new(tile.area.top + row, tile.area.left + col);
                let distance = self.aim.map_or(0, |aim| aim.distance(cell) as i64);
                let priority = total.high + total.low + distance as f64 * self.cheapest;
                least = if priority < least { priority } else { least };
            }
        }
        if least < due {
            tile.priority = least;
            let event = (least.to_bits(), index as u32);
            self.scratch.queue.push(Reverse(event));
        }
    }

    fn look_for_goals<const TWO: bool>(&mut self, place: usize) {
        let (Some(aim), tile) = (self.aim, &self.scratch.live[place]) else {
            return;
        };
        for cell in aim.around.within(tile.area).cells() {
            let (row, col) = (cell.row - tile.area.top, cell.col - tile.area.left);
            if aim.is_goal(cell)
                && let Some(ticks) = tile.totals.get::<TWO>(row, col).ticks()
            {
                self.best = self.best.into_iter().chain([(ticks, cell)]).min();
            }
        }
    }

    /// Writes a live tile's part of the result, and frees its place.
    #[inline(never)]
    fn retire<S: Simd, const TWO: bool>(&mut self, simd: S, index: usize) {
        if self.scratch.places[index] >= RETIRED {
            return;
        }
        simd.vectorize(
            #[inline(always)]
            || self.write_out::<S, TWO>(simd, index),
        );
    }

    #[inline(always)]
    fn write_out<S: Simd, const TWO: bool>(&mut self, simd: S, index: usize) {
        let Scratch {
            places,
            live,
            free,
            sweeper,
            ..
        } = &mut *self.scratch;
        let place = std::mem::replace(&mut places[index], RETIRED);
        free.push(place);
        let (tile, tariff, window) = (&live[place as usize], &self.tariff, self.terrain.window);
        let first = window.position(Cell::new(tile.area.top, tile.area.left));
        let (rows, cols) = (tile.area.rows, tile.area.cols);
        let arrivals = sweeper.arrivals::<S, TWO>(simd, tile, tariff);
        if tariff.has_free_cells && !self.has_free_moves {
            self.has_free_moves = sweeper.prices[0].has_free_neighbours::<TWO>();
        }
        for (row, ways) in arrivals.iter().enumerate().take(rows) {
            let line = &mut self.result.arrivals[first + row * window.cols..][..cols];
            if let Some(line) = line.first_chunk_mut() {
                (u8x16::load_array_ref(simd, line) | u8x16::load_array_ref(simd, ways))
                    .store_array(line);
            } else {
                line.iter_mut()
                    .zip(ways)
                    .for_each(|(all, ways)| *all |= ways);
            }
        }
        if self.aim.is_some() {
            return;
        }
        let (limit, base) = (
            Wide::splat(simd, Total::<TWO>::new(self.terrain.limit)),
            self.terrain.base,
        );
        let mut highest = f64x8::splat(simd, 0.0);
        for row in 0..rows {
            let line = &mut self.result.costs[first + row * window.cols..][..cols];
            for (costs, part) in tile
                .costs(tariff, row, limit)
                .into_iter()
                .zip(line.chunks_mut(LANES))
            {
                highest = costs
                    .simd_lt(f64::INFINITY)
                    .select(highest.max(costs), highest);
                match part.first_chunk_mut() {
                    Some(part) => (costs + base).store_array(part),
                    None => copy_start(&(costs + base).to_array(), part),
                }
            }
        }
        self.is_inexact |= highest.reduce_max() >= tariff.most_cost;
    }

    fn write_unreached(&mut self, index: usize) {
        let (area, window) = (self.area(index), self.terrain.window);
        for row in area.spans().0 {
            let first = window.position(Cell::new(row, area.left));
            self.result.costs[first..][..area.cols].fill(f64::INFINITY);
        }
    }
}

/// Stands apart, so that the usual store does not become a call too.
#[cold]
#[inline(never)]
fn copy_start(costs: &[f64], part: &mut [f64]) {
    part.copy_from_slice(&costs[..part.len()]);
}
