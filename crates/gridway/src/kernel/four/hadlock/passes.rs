//! Hadlock's search with wall passes.
//!
//! **Idea.** As in the plain search, only moves away from the target cost a level. Each level is
//! filled in *layers*, one for each number of walls entered, fewest first. A cell keeps the most
//! passes that were left there, as a binary number spread over one word for each digit.
//!
//! **Invariant.** A cell is reached again only at a higher level with more passes left. So the
//! first layer to reach the target has the least level.
//!
//! **Worst case.** In a maze each cell is reached once for each number of passes, nearly one at
//! a time. The search then runs out of budget, and a BFS takes over.

use std::mem::take;
use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::visit_gain;
use crate::kernel::four::tiles::{Compass, LAST_CELL, Visit, Way, offer, spread, toward};
use crate::kernel::four::{conclude, useful_passes};
use crate::parts::{Effort, Elbow, Lengths, Outcome};
use crate::parts::{List, reserve_zeroed};
use crate::path::Path;
use crate::task::Task;
use crate::{Cell, Mask, Place, Result};

/// The words of a tile: its cells on the map (zero until read), its floor, the cells that wait,
/// and then the digits of each cell's *rank*: 0 until reached, then one more than the passes left.
const ON_MAP: usize = 0;
const FLOOR: usize = 1;
const WAITING: usize = 2;
const DIGITS: usize = 3;

/// Words in a tile for the usual few passes, and for as many as can be of use on any map.
const SHORT_TILE: usize = DIGITS + 4;
const LONG_TILE: usize = DIGITS + 21;

/// What a visit is charged, in entries of a BFS. It takes longer than that, but a BFS
/// has no sense of direction and takes many more.
const VISIT_COST: i64 = 4;

#[derive(Default)]
pub(crate) struct Passes {
    /// The tiles. All zero between searches.
    words: Vec<u64>,
    read: Vec<u32>,
    work: List<u32>,
    /// Every visit, or with no route wanted those of the last two levels.
    visits: List<Visit>,
    layers: Vec<Layer>,
    visited: usize,
}

/// The visits of one level with one rank.
#[derive(Clone, Copy)]
struct Layer {
    length: usize,
    rank: usize,
    first: usize,
    end: usize,
}

/// What to search for.
#[derive(Clone, Copy)]
struct Query<'a> {
    pub floor: &'a Mask,
    pub source: Cell,
    pub target: Cell,
    /// How many walls the route may hold, its ends included.
    pub passes: usize,
    pub tracing: bool,
}

/// The tiles during one search.
struct Board<'a, const WORDS: usize> {
    floor: &'a Mask,
    compass: Compass,
    tiles: &'a mut [[u64; WORDS]],
    read: Vec<u32>,
    work: List<u32>,
    budget: i64,
}

impl Passes {
    pub fn route(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Result<Outcome> {
        let Some([start, goal]) = task.single_ends(goals) else {
            return Ok(Outcome::GaveUp);
        };
        let query = Query {
            floor: task.grid.floor(),
            source: goal,
            target: start,
            passes: useful_passes(task),
            tracing: path.is_some(),
        };
        if query.passes >= start.manhattan(goal) {
            let elbow = Elbow::new(start.into(), goal.into(), false);
            return Ok(Outcome::Found(elbow.follow(Lengths::MANHATTAN, path)));
        }
        let outcome = self.search(query, effort.budget as i64, effort)?;
        effort.spend(self.visited as u64);
        Ok(conclude(outcome, path, |path| self.trace(query, path)))
    }

    /// Searches until its losses pass `budget` cells.
    fn search(&mut self, query: Query, budget: i64, effort: &Effort) -> Result<Outcome<usize>> {
        if query.passes + 1 < 1 << (SHORT_TILE - DIGITS) {
            self.search_with::<SHORT_TILE>(query, budget, effort)
        } else {
            self.search_with::<LONG_TILE>(query, budget, effort)
        }
    }

    fn search_with<const WORDS: usize>(
        &mut self,
        query: Query,
        budget: i64,
        effort: &Effort,
    ) -> Result<Outcome<usize>> {
        let compass = Compass::new(query.floor, query.target);
        effort.allow(compass.tiling.count * 8 * WORDS)?;
        let mut words = take(&mut self.words);
        reserve_zeroed(&mut words, compass.tiling.count * WORDS);
        let mut board = Board::<WORDS> {
            floor: query.floor,
            compass,
            tiles: &mut words.as_chunks_mut().0[..compass.tiling.count],
            read: take(&mut self.read),
            work: take(&mut self.work),
            budget,
        };
        let outcome = dispatch!(Level::new(), _ => self.fill_levels(&mut board, query, effort));
        for tile in board.read.drain(..) {
            board.tiles[tile as usize] = [0; WORDS];
        }
        board.work.clear();
        (self.read, self.work) = (board.read, board.work);
        self.words = words;
        outcome
    }

    #[inline(always)]
    fn fill_levels<const WORDS: usize>(
        &mut self,
        board: &mut Board<WORDS>,
        query: Query,
        effort: &Effort,
    ) -> Result<Outcome<usize>> {
        self.visits.clear();
        self.layers.clear();
        self.visited = 0;
        let mut length = query.source.manhattan(query.target);
        let mut rank = query.passes + usize::from(query.floor.get(query.source));
        let (tile, bit) = board.compass.tiling.locate(query.source);
        board.reach(tile, bit, ON_MAP);
        // The layers of the level before, from the first that may still seed this one.
        let mut before = 0..0;
        loop {
            while rank > 0 {
                for layer in self.layers[before.clone()].iter().take(2) {
                    board.seed_away(
                        &self.visits.items()[layer.first..layer.end],
                        layer.rank,
                        rank,
                    );
                }
                let arrived = self.fill_layer(board, length, rank);
                let lists = size_of_val(self.visits.items()) + size_of_val(&self.layers[..]);
                effort.allow(size_of_val(board.tiles) + 2 * lists)?;
                if arrived {
                    return Ok(Outcome::Found(length));
                }
                before.start +=
                    self.layers[before.clone()].partition_point(|layer| layer.rank > rank);
                rank -= 1;
                if board.work.len() == 0 {
                    let next = self.layers[before.clone()].first();
                    rank = rank.min(next.map_or(0, |layer| layer.rank));
                }
            }
            before = before.end..self.layers.len();
            if before.is_empty() {
                return Ok(Outcome::NoRoute);
            }
            if board.budget < 0 {
                return Ok(Outcome::GaveUp);
            }
            if !query.tracing {
                before = self.forget_layers(before.start);
            }
            (length, rank) = (length + 2, self.layers[before.start].rank);
        }
    }

    /// Fills one layer and seeds the next. Returns whether the target was reached.
    #[inline(always)]
    fn fill_layer<const WORDS: usize>(
        &mut self,
        board: &mut Board<WORDS>,
        length: usize,
        rank: usize,
    ) -> bool {
        let first = self.visits.len();
        let arrived = board.fill(rank, &mut self.visits);
        let end = self.visits.len();
        if end > first {
            self.layers.push(Layer {
                length,
                rank,
                first,
                end,
            });
        }
        self.visited += end - first;
        if rank > 1 && !arrived {
            board.seed_walls(&self.visits.items()[first..]);
        }
        arrived
    }

    /// Drops the layers before `kept`, and gives the range of those that remain.
    fn forget_layers(&mut self, kept: usize) -> Range<usize> {
        let dropped = self.layers[kept].first;
        self.visits.drop_first(dropped);
        self.layers.drain(..kept);
        for layer in &mut self.layers {
            (layer.first, layer.end) = (layer.first - dropped, layer.end - dropped);
        }
        0..self.layers.len()
    }

    /// Writes the route that was found, from the target back to the source. Each cell's
    /// predecessor is in the same visit or an earlier one, so the visits are read once, backward.
    fn trace(&self, query: Query, path: &mut Path) {
        let (mut layers, mut at) = (&self.layers[..], self.visits.len() - 1);
        let compass = Compass::new(query.floor, query.target);
        path.begin(query.target);
        while path.end() != query.source {
            let (cell, from) = (path.end(), layers[layers.len() - 1]);
            let rank = from.rank + usize::from(!query.floor.get(cell));
            let neighbours = Way::ALL.map(|way| {
                let detour = 2 * usize::from(!compass.leads_away(cell, way));
                let (tile, bit) = compass.tiling.locate(way.from(cell));
                (way, tile as u32, bit, from.length.wrapping_sub(detour))
            });
            let way = loop {
                let (layer, visit) = (layers[layers.len() - 1], self.visits.items()[at]);
                let found = neighbours.iter().find(|&&(_, tile, bit, length)| {
                    tile == visit.tile && visit.cells & bit != 0 && length == layer.length
                });
                match found {
                    Some(&(way, ..)) if layer.rank >= rank => break way,
                    _ if at == layer.first => layers = &layers[..layers.len() - 1],
                    _ => {}
                }
                at -= 1;
            };
            path.move_to(way.from(cell));
        }
    }
}

impl<const WORDS: usize> Board<'_, WORDS> {
    /// Lets those of `cells` wait that the tile's word `onto` holds.
    #[inline(always)]
    fn reach(&mut self, at: usize, cells: u64, onto: usize) {
        let tile = &mut self.tiles[at];
        if tile[ON_MAP] == 0 {
            [tile[ON_MAP], tile[FLOOR]] = read_tile(&self.compass, self.floor, at);
            self.read.extend((tile[ON_MAP] != 0).then_some(at as u32));
        }
        let cells = cells & tile[onto];
        offer(&mut tile[WAITING], cells, at, &mut self.work);
    }

    /// Makes the moves away from the target that take `visits` from the rank `from` to `rank`.
    #[inline(always)]
    fn seed_away(&mut self, visits: &[Visit], from: usize, rank: usize) {
        // To pay for a floor cell does no harm: the layer above has been there with more left.
        let onto = match from.wrapping_sub(rank) {
            0 => FLOOR,
            1 => ON_MAP,
            _ => return,
        };
        let compass = self.compass;
        for &visit in visits {
            toward!(visit.kind, |across, along| {
                compass.move_away(visit, [across, along], self.reacher(onto));
            });
        }
    }

    /// Makes the moves toward the target that take `visits` into a wall.
    #[inline(always)]
    fn seed_walls(&mut self, visits: &[Visit]) {
        let compass = self.compass;
        for &visit in visits {
            toward!(visit.kind, |across, along| {
                let within = across.step(visit.cells) | along.step(visit.cells);
                self.reach(visit.tile as usize, within & !visit.cells, ON_MAP);
                compass.move_on(visit, [across, along], self.reacher(ON_MAP));
            });
        }
    }

    #[inline(always)]
    fn reacher(&mut self, onto: usize) -> impl FnMut(usize, u64) {
        #[inline(always)]
        move |at, cells| self.reach(at, cells, onto)
    }

    /// Makes every free move of one layer. Returns whether the target was reached.
    #[inline(always)]
    fn fill(&mut self, rank: usize, visits: &mut List<Visit>) -> bool {
        let compass = self.compass;
        while let Some(tile) = self.work.pop() {
            let (at, words) = (tile as usize, &mut self.tiles[tile as usize]);
            let worse = ranked_below(&words[DIGITS..], rank);
            let seeds = take(&mut words[WAITING]) & worse;
            if seeds == 0 {
                continue;
            }
            let kind = compass.quadrant(at);
            let cells = toward!(kind, |across, along| {
                let cells = spread(seeds, words[FLOOR] & worse, across, along);
                set_rank(&mut words[DIGITS..], cells, rank);
                let visit = Visit { cells, tile, kind };
                visits.push_if(visit, true);
                compass.move_on(visit, [across, along], self.reacher(FLOOR));
                cells
            });
            self.budget += visit_gain(cells, VISIT_COST);
            if at == compass.target_tile && cells & LAST_CELL != 0 {
                return true;
            }
        }
        false
    }
}

#[inline(never)]
fn read_tile(compass: &Compass, floor: &Mask, at: usize) -> [u64; 2] {
    [
        compass.tiling.on_map(floor, at),
        compass.tiling.read(floor, at),
    ]
}

/// The cells whose rank is less than `rank`.
#[inline(always)]
fn ranked_below(digits: &[u64], rank: usize) -> u64 {
    let places = digits.iter().enumerate();
    places.fold(0, |below, (place, &digit)| {
        let wanted = all_if(rank >> place & 1);
        !digit & (wanted | below) | wanted & below
    })
}

#[inline(always)]
fn set_rank(digits: &mut [u64], cells: u64, rank: usize) {
    for (place, digit) in digits.iter_mut().enumerate() {
        *digit = *digit & !cells | cells & all_if(rank >> place & 1);
    }
}

#[inline(always)]
fn all_if(bit: usize) -> u64 {
    (bit as u64).wrapping_neg()
}
