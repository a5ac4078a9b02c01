//! One front of Hadlock's search, on tiles of 8×8 cells.
//!
//! **Idea.** A move toward the target is free, and a move away costs one *level*. A route's
//! length is then the Manhattan distance plus twice its level. Free moves fill a tile in a few
//! shifts, and tiles are read from the map only when the front comes to them.
//!
//! **Invariant.** Levels are filled in order, so each cell is closed at its least level.
//!
//! **Worst case.** In one-cell corridors that lead away, a visit closes a single cell. The
//! work budget then runs out, as [`Front::gain`] falls.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::take;

use fearless_simd::{Level, dispatch};

use super::visit_gain;
use crate::kernel::four::tiles::{Compass, LAST_CELL, Visit, Way, offer, spread, toward};
use crate::parts::Outcome;
use crate::parts::{List, reserve_zeroed};
use crate::path::Path;
use crate::{Cell, Mask};

/// Walls and cells already reached. Zero until the tile is read from the map.
const CLOSED: usize = 0;
/// Cells that the current level has come to, and has yet to spread from.
const WAITING: usize = 1;
/// How many cells a BFS reaches in the time that it takes to begin a level.
const LEVEL_COST: i64 = 2;

#[derive(Default)]
pub(super) struct Front {
    compass: Compass,
    tiles: Vec<[u64; 2]>,
    /// Closed cells whose level is odd, if a route is wanted. Other bits are stale.
    odd: Vec<u64>,
    tracing: bool,
    /// The tiles that have been read, to be zeroed before the next search.
    read: Vec<u32>,
    /// The tiles with waiting cells: those where the level starts, and those that it spread to.
    seeds: List<u32>,
    work: List<u32>,
    /// The visits of the current level.
    visits: List<Visit>,
    /// The sources that have yet to join, by Manhattan distance from the target.
    sources: BinaryHeap<Reverse<(u32, u32)>>,
    /// The length of a route that ends at the current level.
    length: usize,
    /// What the visits have earned, less what they have cost. See [`visit_gain`].
    pub gain: i64,
    pub visited: usize,
}

impl Front {
    /// The most scratch memory that a search of this map takes.
    pub fn bytes(floor: &Mask) -> usize {
        Compass::new(floor, Cell::default()).tiling.count * 64
    }

    /// Starts a search. The `sources` all have the same colour on a chessboard.
    pub fn begin(
        &mut self,
        floor: &Mask,
        sources: impl Iterator<Item = Cell>,
        target: Cell,
        tracing: bool,
    ) {
        for list in [&self.read, self.seeds.items(), self.work.items()] {
            for &tile in list {
                self.tiles[tile as usize] = [0; 2];
            }
        }
        self.read.clear();
        self.seeds.clear();
        self.work.clear();
        self.visits.clear();
        self.compass = Compass::new(floor, target);
        reserve_zeroed(&mut self.tiles, self.compass.tiling.count);
        if tracing {
            reserve_zeroed(&mut self.odd, self.compass.tiling.count);
        }
        let ranked = |cell: Cell| Reverse((cell.manhattan(target) as u32, floor.index(cell)));
        self.sources.clear();
        self.sources.extend(sources.map(ranked));
        (self.tracing, self.gain, self.visited) = (tracing, 0, 0);
        self.admit_sources(floor);
    }

    /// No route is shorter than this.
    pub fn length(&self) -> usize {
        self.length
    }

    /// Goes on for about `visits` more visits, or until routes would be `longest` or longer.
    pub fn advance(
        &mut self,
        floor: &Mask,
        visits: usize,
        longest: usize,
        visit_cost: i64,
    ) -> Outcome<usize> {
        let until = self.visited + visits;
        dispatch!(Level::new(), _ => self.fill_levels(floor, until, longest, visit_cost))
    }

    #[inline(always)]
    fn fill_levels(
        &mut self,
        floor: &Mask,
        until: usize,
        longest: usize,
        visit_cost: i64,
    ) -> Outcome<usize> {
        while self.seeds.len() + self.work.len() > 0 && self.length < longest {
            if self.visited >= until {
                return Outcome::GaveUp;
            }
            let before = self.visits.len();
            let arrived = self.fill(floor, before + until - self.visited);
            self.visited += self.visits.len() - before;
            if !arrived && self.work.len() > 0 {
                return Outcome::GaveUp;
            }
            if self.tracing {
                self.record_parity();
            }
            if arrived {
                return Outcome::Found(self.length);
            }
            self.move_away(visit_cost);
            self.length += 2;
            if !self.sources.is_empty() {
                self.admit_sources(floor);
            }
        }
        Outcome::NoRoute
    }

    /// Adds the sources of the current level. With no other work, skips to the nearest source.
    fn admit_sources(&mut self, floor: &Mask) {
        while let Some(&Reverse((distance, index))) = self.sources.peek() {
            if self.seeds.len() == 0 {
                self.length = distance as usize;
            } else if distance as usize > self.length {
                break;
            }
            self.sources.pop();
            let (tile, bit) = self.compass.tiling.locate(floor.cell(index));
            let [closed, waiting] = &mut self.tiles[tile];
            offer(waiting, bit & !*closed, tile, &mut self.seeds);
        }
    }

    /// Makes free moves until the level is full or has `most` visits, and returns whether the
    /// target was reached. The seeds all go first, since their visits can overlap in the CPU.
    /// After them the newest tile goes first, so that an open map ends early.
    #[inline(always)]
    fn fill(&mut self, floor: &Mask, most: usize) -> bool {
        let (compass, tiles) = (self.compass, &mut self.tiles[..]);
        // As locals, the lists' lengths stay in registers.
        let (mut work, mut visits) = (take(&mut self.work), take(&mut self.visits));
        let (mut seeds, mut arrived) = (self.seeds.items().iter().copied(), false);
        let mut next = |work: &mut List<u32>, visits: usize| match seeds.next() {
            None if visits < most => work.pop(),
            seed => seed,
        };
        while !arrived && let Some(tile) = next(&mut work, visits.len()) {
            let at = tile as usize;
            if tiles[at][CLOSED] == 0 {
                tiles[at][CLOSED] = !compass.tiling.read(floor, at);
                self.read.push(tile);
            }
            let (open, kind) = (!tiles[at][CLOSED], compass.quadrant(at));
            let waiting = take(&mut tiles[at][WAITING]) & open;
            toward!(kind, |across, along| {
                let cells = spread(waiting, open, across, along);
                tiles[at][CLOSED] |= cells;
                arrived = at == compass.target_tile && cells & LAST_CELL != 0;
                let visit = Visit { cells, tile, kind };
                visits.push_if(visit, cells != 0);
                compass.move_on(visit, [across, along], reach(tiles, &mut work));
            });
        }
        (self.work, self.visits) = (work, visits);
        if !arrived {
            self.seeds.clear();
        }
        arrived
    }

    /// Seeds the next level.
    #[inline(always)]
    fn move_away(&mut self, visit_cost: i64) {
        let (compass, tiles) = (self.compass, &mut self.tiles[..]);
        let (mut seeds, mut gain) = (take(&mut self.seeds), self.gain - LEVEL_COST);
        for &visit in self.visits.items() {
            gain += visit_gain(visit.cells, visit_cost);
            toward!(visit.kind, |across, along| {
                compass.move_away(visit, [across, along], reach(tiles, &mut seeds));
            });
        }
        (self.seeds, self.gain) = (seeds, gain);
        self.visits.clear();
    }

    #[inline(always)]
    fn record_parity(&mut self) {
        let parity = if is_odd(self.length) { u64::MAX } else { 0 };
        for visit in self.visits.items() {
            let odd = &mut self.odd[visit.tile as usize];
            *odd = *odd & !visit.cells | parity & visit.cells;
        }
    }

    /// Writes the route that was found, from the target back to its source.
    ///
    /// Neighbours' distances differ by exactly one, so the parity of a level tells the nearer
    /// neighbours from the farther.
    pub fn trace(&self, floor: &Mask, path: &mut Path) {
        let mut length = self.length;
        let mut steps_left = self.length;
        path.begin(self.compass.target);
        while steps_left > 0 {
            let before = steps_left;
            for way in [Way::Right, Way::Down, Way::Left, Way::Up] {
                let (mut cell, mut run) = (path.end(), 0);
                while run < steps_left && self.is_nearer(floor, cell, way, length) {
                    length -= 2 * usize::from(!self.compass.leads_away(cell, way));
                    (cell, run) = (way.from(cell), run + 1);
                }
                if run > 0 {
                    path.push(way.offset().0, way.offset().1, run as u32);
                    steps_left -= run;
                }
            }
            assert!(steps_left < before, "a closed cell has a nearer neighbour");
        }
    }

    /// Whether the move `way` leads toward the source from `cell`, which was closed at `length`.
    #[inline(always)]
    fn is_nearer(&self, floor: &Mask, cell: Cell, way: Way, length: usize) -> bool {
        let next = way.from(cell);
        let (tile, bit) = self.compass.tiling.locate(next);
        let parity = (self.odd[tile] & bit != 0) == is_odd(length);
        (self.tiles[tile][CLOSED] & bit != 0) & (parity == self.compass.leads_away(cell, way))
            && floor.get(next)
    }
}

/// Lengths go up by two a level, so their second bit is the level's parity.
#[inline(always)]
fn is_odd(length: usize) -> bool {
    length & 2 != 0
}

#[inline(always)]
fn reach<'a>(tiles: &'a mut [[u64; 2]], work: &'a mut List<u32>) -> impl FnMut(usize, u64) + 'a {
    #[inline(always)]
    move |tile, cells| {
        let [closed, waiting] = &mut tiles[tile];
        offer(waiting, cells & !*closed, tile, work);
    }
}
