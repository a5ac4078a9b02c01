//! Outrunning a hazard: two breadth-first searches on tiles of 8×8 cells.
//!
//! **Idea.** The hazard and the walker each spread one move at a time, the hazard first, and
//! the walker loses every cell that the hazard takes. To come later never helps, so the walker
//! enters each cell once.
//!
//! **Invariant.** After `n` rounds each front holds the cells that it first reaches at move `n`.
//!
//! **Worst case.** In one-cell corridors a visit to a tile moves a single cell.

use std::mem::take;

use super::as_mask;
use super::tiles::{Tiling, Visit, Way, offer};
use crate::parts::{Effort, Outcome};
use crate::parts::{List, reserve_zeroed};
use crate::path::Path;
use crate::task::Task;
use crate::{Cell, Mask, Place, Result};

/// The words of a tile. The first two are the cells that each front may still enter.
type Tile = [u64; 7];
const HAZARD: usize = 0;
const WALKER: usize = 1;
const GOALS: usize = 2;
const WAITING: usize = 3;
/// Not zero once the tile has been read from the map.
const READ: usize = 4;
/// Two words that spell, for each cell that the walker has entered, 1 plus its move modulo 3.
const THIRDS: usize = 5;

#[derive(Default)]
pub(crate) struct HazardBfs {
    tiling: Tiling,
    tiles: Vec<Tile>,
    read: Vec<u32>,
    work: List<u32>,
    fronts: [List<Visit>; 2],
    visited: usize,
}

/// What to search for.
#[derive(Clone, Copy)]
struct Query<'a> {
    /// Where the hazard and the walker can go.
    pub floors: [&'a Mask; 2],
    pub hazards: &'a [Place],
    pub starts: &'a Place,
    pub goals: &'a Mask,
}

impl HazardBfs {
    pub fn route(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Result<Outcome> {
        effort.allow(Self::bytes(task.grid.floor()))?;
        let query = Query {
            floors: [task.whole_floor, task.grid.floor()],
            hazards: &task.rules.hazard,
            starts: task.starts,
            goals: &as_mask(task, std::slice::from_ref(goals)),
        };
        let steps = self.search(query, path);
        effort.spend(self.visited as u64);
        Ok(steps.map(|steps| steps as f64).into())
    }

    /// The most scratch memory that a search of this map takes.
    fn bytes(floor: &Mask) -> usize {
        Tiling::new(floor, Cell::default()).count * 128
    }

    /// The fewest steps, with the route written over `path`.
    fn search(&mut self, query: Query, path: Option<&mut Path>) -> Option<usize> {
        for tile in self.read.drain(..) {
            self.tiles[tile as usize] = Tile::default();
        }
        self.tiling = Tiling::new(query.goals, Cell::new(7, 7));
        reserve_zeroed(&mut self.tiles, self.tiling.count);
        self.visited = 0;
        // A hazard may begin in a wall.
        self.seed(
            query,
            HAZARD,
            query.hazards.iter().flat_map(Place::cells),
            u64::MAX,
        );
        self.seed(query, WALKER, query.starts.cells(), 0);
        let mut moves = 0;
        while self.fronts[WALKER].len() > 0 {
            if let Some(goal) = self.record_walker(moves) {
                if let Some(path) = path {
                    self.trace(goal, moves, path);
                }
                return Some(moves);
            }
            self.spread(query, HAZARD);
            self.spread(query, WALKER);
            moves += 1;
        }
        None
    }

    fn seed(&mut self, query: Query, front: usize, cells: impl Iterator<Item = Cell>, also: u64) {
        for cell in cells {
            let (at, bit) = self.tiling.locate(cell);
            offer(&mut self.tiles[at][WAITING], bit, at, &mut self.work);
        }
        self.settle(query, front, also);
    }

    fn spread(&mut self, query: Query, front: usize) {
        let (tiles, mut work) = (&mut self.tiles[..], take(&mut self.work));
        for &Visit { cells, tile, .. } in self.fronts[front].items() {
            let mut within = 0;
            for way in Way::ALL {
                let next = way.next(tile as usize, self.tiling.pitch);
                offer(&mut tiles[next][WAITING], way.cross(cells), next, &mut work);
                within |= way.step(cells);
            }
            let at = tile as usize;
            offer(&mut tiles[at][WAITING], within, at, &mut work);
        }
        self.work = work;
        self.settle(query, front, 0);
    }

    /// Makes a new front of the waiting cells that it may enter, or that `also` holds.
    fn settle(&mut self, query: Query, front: usize, also: u64) {
        let mut visits = take(&mut self.fronts[front]);
        visits.clear();
        for &number in self.work.items() {
            let tile = &mut self.tiles[number as usize];
            if tile[READ] == 0 {
                let masks = [query.floors[HAZARD], query.floors[WALKER], query.goals];
                tile[..WAITING]
                    .copy_from_slice(&masks.map(|mask| self.tiling.read(mask, number as usize)));
                tile[READ] = 1;
                self.read.push(number);
            }
            let cells = take(&mut tile[WAITING]) & (tile[front] | also);
            tile[front] &= !cells;
            tile[WALKER] &= !cells;
            visits.push_if(
                Visit {
                    cells,
                    tile: number,
                    kind: 0,
                },
                cells != 0,
            );
        }
        self.visited += visits.len();
        self.fronts[front] = visits;
        self.work.clear();
    }

    /// Marks the walker's front with its move, and gives a goal that it holds.
    fn record_walker(&mut self, moves: usize) -> Option<Cell> {
        self.fronts[WALKER].items().iter().find_map(|visit| {
            let tile = &mut self.tiles[visit.tile as usize];
            for (word, is_set) in tile[THIRDS..].iter_mut().zip(third(moves)) {
                *word |= if is_set { visit.cells } else { 0 };
            }
            let reached = visit.cells & tile[GOALS];
            (reached != 0).then(|| self.tiling.cell(visit.tile as usize, reached))
        })
    }

    /// The walker enters neighbours at most one move apart, so thirds tell which came first.
    fn trace(&self, goal: Cell, moves: usize, path: &mut Path) {
        path.begin(goal);
        for before in (0..moves).rev() {
            let came_before = |&cell: &Cell| {
                let (at, bit) = self.tiling.locate(cell);
                [THIRDS, THIRDS + 1].map(|word| self.tiles[at][word] & bit != 0) == third(before)
            };
            let mut around = Way::ALL.into_iter().map(|way| way.from(path.end()));
            let next = around.find(came_before);
            path.move_to(next.expect("the walker came from a neighbour"));
        }
        path.reverse();
    }
}

fn third(moves: usize) -> [bool; 2] {
    [moves % 3 != 1, !moves.is_multiple_of(3)]
}
