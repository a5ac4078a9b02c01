//! The flood with wall passes.
//!
//! **Idea.** As in the plain flood, only moves away from the target cost a level. Each level is
//! filled in *layers*, one for each number of walls entered, fewest first. A cell keeps the most
//! passes that were left there, as a binary number spread over one word for each digit.
//!
//! **Invariant.** A cell is reached again only at a higher level with more passes left. So the
//! first layer to reach the target has the least level.
//!
//! **Worst case.** In a maze each cell is reached once for each number of passes, nearly one at
//! a time. The search then runs out of credit, and the queue takes over.

use fearless_simd::{Level, dispatch};

use super::list::{List, reserve_zeroed};
use super::tiles::{Compass, LAST_CELL, Visit, Way, offer, spread, toward};
use super::{Progress, credit_for};
use crate::kernel::Effort;
use crate::path::Path;
use crate::{Cell, Mask, Result};

/// The words of a tile: its cells on the map (zero until read), its floor, the cells that wait,
/// and then the digits of each cell's *rank*: 0 until reached, then one more than the passes left.
const ON_MAP: usize = 0;
const FLOOR: usize = 1;
const WAITING: usize = 2;
const DIGITS: usize = 3;

#[derive(Default)]
pub(super) struct Passes {
    compass: Compass,
    words: Vec<u64>,
    tile_words: usize,
    read: Vec<u32>,
    work: List<u32>,
    /// Every visit, or with no route wanted those of the last two levels.
    visits: List<Visit>,
    layers: Vec<Layer>,
    credit: isize,
    pub visited: usize,
}

/// The visits of one level with one rank.
#[derive(Clone, Copy)]
struct Layer {
    length: usize,
    rank: usize,
    first: usize,
    end: usize,
}

/// One search's terms.
#[derive(Clone, Copy)]
pub(super) struct Trip<'a> {
    pub floor: &'a Mask,
    pub source: Cell,
    pub target: Cell,
    /// How many walls the route may hold, its ends included.
    pub passes: usize,
    pub tracing: bool,
}

impl Passes {
    /// Searches until its losses pass `credit` cells.
    pub fn search(&mut self, trip: Trip, credit: isize, effort: &Effort) -> Result<Progress> {
        for tile in self.read.drain(..) {
            self.words[tile as usize * self.tile_words..][..self.tile_words].fill(0);
        }
        self.compass = Compass::new(trip.floor, trip.target);
        self.tile_words = DIGITS + 1 + (trip.passes + 1).ilog2() as usize;
        (self.credit, self.visited) = (credit, 0);
        self.work.clear();
        self.visits.clear();
        self.layers.clear();
        effort.allow(self.bytes())?;
        reserve_zeroed(&mut self.words, self.compass.tiling.count * self.tile_words);
        dispatch!(Level::new(), _ => self.fill_levels(trip, effort))
    }

    fn bytes(&self) -> usize {
        let lists = self.visits.len() * size_of::<Visit>() + size_of_val(&self.layers[..]);
        self.compass.tiling.count * 8 * (self.tile_words + 1) + 2 * lists
    }

    #[inline(always)]
    fn fill_levels(&mut self, trip: Trip, effort: &Effort) -> Result<Progress> {
        let (floor, mut length) = (trip.floor, trip.source.manhattan(trip.target));
        let mut rank = trip.passes + usize::from(floor.get(trip.source));
        let (tile, bit) = self.compass.tiling.locate(trip.source);
        self.reach(floor, tile, bit, ON_MAP);
        // The layers of the level before, from the first that may still seed this one.
        let mut before = 0..0;
        loop {
            while rank > 0 {
                for at in before.clone().take(2) {
                    self.seed_away(floor, self.layers[at], rank);
                }
                let first = self.visits.len();
                let arrived = self.fill(floor, rank);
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
                effort.allow(self.bytes())?;
                if arrived {
                    return Ok(Progress::Found(length));
                }
                if rank > 1 {
                    self.seed_walls(floor, first..end);
                }
                before.start +=
                    self.layers[before.clone()].partition_point(|layer| layer.rank > rank);
                rank -= 1;
                if self.work.len() == 0 {
                    let next = self.layers[before.clone()].first();
                    rank = rank.min(next.map_or(0, |layer| layer.rank));
                }
            }
            before = before.end..self.layers.len();
            if before.is_empty() {
                return Ok(Progress::NoRoute);
            }
            if self.credit < 0 {
                return Ok(Progress::Unfinished);
            }
            if !trip.tracing {
                before = self.forget_layers(before.start);
            }
            (length, rank) = (length + 2, self.layers[before.start].rank);
        }
    }

    /// Drops the layers before `kept`, and gives the range of those that remain.
    fn forget_layers(&mut self, kept: usize) -> std::ops::Range<usize> {
        let dropped = self.layers[kept].first;
        self.visits.drop_first(dropped);
        self.layers.drain(..kept);
        for layer in &mut self.layers {
            (layer.first, layer.end) = (layer.first - dropped, layer.end - dropped);
        }
        0..self.layers.len()
    }

    /// Lets those of `cells` wait that the tile's word `kind` holds.
    #[inline(always)]
    fn reach(&mut self, floor: &Mask, tile: usize, cells: u64, kind: usize) {
        let at = tile * self.tile_words;
        if self.words[at + ON_MAP] == 0 && cells != 0 {
            self.read_tile(floor, tile);
        }
        let cells = cells & self.words[at + kind];
        offer(&mut self.words[at + WAITING], cells, tile, &mut self.work);
    }

    fn read_tile(&mut self, floor: &Mask, tile: usize) {
        let (tiling, at) = (self.compass.tiling, tile * self.tile_words);
        self.words[at + ON_MAP] = tiling.on_map(floor, tile);
        if self.words[at + ON_MAP] != 0 {
            self.words[at + FLOOR] = tiling.read(floor, tile);
            self.read.push(tile as u32);
        }
    }

    /// Makes the moves away from a layer of the level before that end with `rank`.
    #[inline(always)]
    fn seed_away(&mut self, floor: &Mask, layer: Layer, rank: usize) {
        // To pay for a floor cell does no harm: the layer above has been there with more left.
        let onto = match layer.rank.wrapping_sub(rank) {
            0 => FLOOR,
            1 => ON_MAP,
            _ => return,
        };
        let compass = self.compass;
        for at in layer.first..layer.end {
            let visit = self.visits.items()[at];
            toward!(visit.kind, |across, along| {
                compass.move_away(
                    visit,
                    [across, along],
                    #[inline(always)]
                    |tile, cells| {
                        self.reach(floor, tile, cells, onto);
                    },
                );
            });
        }
    }

    /// Makes the moves toward the target that take these visits into a wall.
    #[inline(always)]
    fn seed_walls(&mut self, floor: &Mask, visits: std::ops::Range<usize>) {
        let compass = self.compass;
        for at in visits {
            let visit = self.visits.items()[at];
            toward!(visit.kind, |across, along| {
                let within = across.step(visit.cells) | along.step(visit.cells);
                self.reach(floor, visit.tile as usize, within & !visit.cells, ON_MAP);
                compass.move_on(
                    visit,
                    [across, along],
                    #[inline(always)]
                    |tile, cells| {
                        self.reach(floor, tile, cells, ON_MAP);
                    },
                );
            });
        }
    }

    /// Makes every free move of one layer. Returns whether the target was reached.
    #[inline(always)]
    fn fill(&mut self, floor: &Mask, rank: usize) -> bool {
        let compass = self.compass;
        while let Some(tile) = self.work.pop() {
            let (at, kind) = (tile as usize, compass.quadrant(tile as usize));
            let words = &mut self.words[at * self.tile_words..][..self.tile_words];
            let worse = ranked_below(&words[DIGITS..], rank);
            let seeds = std::mem::take(&mut words[WAITING]) & worse;
            if seeds == 0 {
                continue;
            }
            let cells = toward!(kind, |across, along| {
                let cells = spread(seeds, words[FLOOR] & worse, across, along);
                set_rank(&mut words[DIGITS..], cells, rank);
                let visit = Visit { cells, tile, kind };
                self.visits.push_if(visit, true);
                compass.move_on(
                    visit,
                    [across, along],
                    #[inline(always)]
                    |tile, cells| {
                        self.reach(floor, tile, cells, FLOOR);
                    },
                );
                cells
            });
            self.credit += credit_for(cells) - EXTRA_COST;
            if at == compass.target_tile && cells & LAST_CELL != 0 {
                return true;
            }
        }
        false
    }

    /// Writes the route that was found, from the target back to the source. Each cell's
    /// predecessor is in the same visit or an earlier one, so the visits are read once, backward.
    pub fn trace(&self, trip: Trip, path: &mut Path) {
        let (mut layers, mut at) = (&self.layers[..], self.visits.len() - 1);
        path.begin(trip.target);
        while path.end() != trip.source {
            let (cell, from) = (path.end(), layers[layers.len() - 1]);
            let rank = from.rank + usize::from(!trip.floor.get(cell));
            let neighbours = Way::ALL.map(|way| {
                let detour = 2 * usize::from(!self.compass.leads_away(cell, way));
                let (tile, bit) = self.compass.tiling.locate(way.from(cell));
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

/// How much more a visit costs here than in the plain flood, in cells of a queue search.
const EXTRA_COST: isize = 2;

/// The cells whose rank is less than `rank`.
#[inline(always)]
fn ranked_below(digits: &[u64], rank: usize) -> u64 {
    let places = digits.iter().enumerate();
    places.fold(0, |below, (place, &digit)| {
        let wanted = all_if(rank >> place & 1);
        !digit & wanted | !(digit ^ wanted) & below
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
