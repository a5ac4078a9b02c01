//! Dijkstra's search over junctions, for maps of long one-cell corridors.
//!
//! **Idea.** A straight stretch is crossed by scanning words for its first wall or side opening,
//! in the floor or in its transpose. Only junctions enter the heap.
//!
//! **Invariant.** Junctions leave the heap in order of distance, and each is settled once.
//!
//! **Worst case.** Where corridors are short, a scan or a junction gains only a cell or two.
//! The search gives up as soon as they no longer pay.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::{BuildHasherDefault, DefaultHasher};

use hashbrown::HashMap;

use super::conclude;
use super::tiles::Way;
use crate::grid::PAD_ROWS;
use crate::parts::{Effort, Outcome};
use crate::path::Path;
use crate::task::Task;
use crate::{Cell, Grid, Mask, Place};

/// What a scan and a junction cost, in cells of a BFS.
const SCAN_COST: i64 = 8;
const JUNCTION_COST: i64 = 48;
/// Upright stretches shorter than this are walked, so that few maps need their transpose.
const SHORT_STRETCH: usize = 24;

#[derive(Default)]
pub(crate) struct Corridors {
    /// Distance, index and the way back.
    heap: BinaryHeap<Reverse<(u32, u32, u8)>>,
    /// The way back from each settled junction.
    settled: HashMap<u32, u8, BuildHasherDefault<DefaultHasher>>,
    scans: usize,
}

/// The far end of a corridor.
struct Arrival {
    cell: Cell,
    way: Way,
    length: usize,
}

impl Corridors {
    pub fn route(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Outcome {
        // It gives up before its junctions take two bytes a cell.
        let fits = effort.allow(2 * task.grid.cell_count()).is_ok();
        let Some([start, goal]) = task.single_ends(goals).filter(|_| fits) else {
            return Outcome::GaveUp;
        };
        let outcome = self.search(task.grid, [goal, start], effort.budget as i64);
        effort.spend(self.scans as u64);
        conclude(outcome, path, |path| {
            self.trace(task.grid, [goal, start], path)
        })
    }

    /// Searches between two floor cells, until its losses pass `budget` cells.
    fn search(&mut self, grid: &Grid, ends: [Cell; 2], mut budget: i64) -> Outcome<usize> {
        let floor = grid.floor();
        self.heap.clear();
        self.settled.clear();
        self.scans = 0;
        // Enough to get clear of the first end.
        budget += 3 * JUNCTION_COST;
        self.heap.push(Reverse((0, floor.index(ends[0]), u8::MAX)));
        while let Some(Reverse((distance, index, back))) = self.heap.pop() {
            if self.settled.try_insert(index, back).is_err() {
                continue;
            }
            let cell = floor.cell(index);
            if cell == ends[1] {
                return Outcome::Found(distance as usize);
            }
            budget -= JUNCTION_COST;
            for way in exits(floor, cell).filter(|&way| way as u8 != back) {
                let arrival = follow(grid, cell, way, ends, |_, length| {
                    self.scans += 1;
                    budget += (length as i64).min(8 * SCAN_COST) - SCAN_COST;
                    budget >= 0
                });
                if budget < 0 {
                    return Outcome::GaveUp;
                }
                self.heap
                    .extend(arrival.map(|Arrival { cell, way, length }| {
                        Reverse((
                            distance + length as u32,
                            floor.index(cell),
                            way.back() as u8,
                        ))
                    }));
            }
        }
        Outcome::NoRoute
    }

    /// Writes the route that was found, from the second end back to the first.
    fn trace(&self, grid: &Grid, ends: [Cell; 2], path: &mut Path) {
        path.begin(ends[1]);
        while path.end() != ends[0] {
            let back = self.settled[&grid.floor().index(path.end())];
            follow(
                grid,
                path.end(),
                Way::ALL[usize::from(back)],
                ends,
                |way, length| {
                    path.push(way.offset().0, way.offset().1, length as u32);
                    true
                },
            );
        }
    }
}

fn exits(floor: &Mask, cell: Cell) -> impl Iterator<Item = Way> + '_ {
    Way::ALL
        .into_iter()
        .filter(move |way| floor.get(way.from(cell)))
}

/// Follows a corridor to a junction or one of the `ends`, telling `go_on` of each stretch.
/// Gives `None` at a dead end, or if `go_on` says no.
fn follow(
    grid: &Grid,
    mut cell: Cell,
    mut way: Way,
    ends: [Cell; 2],
    mut go_on: impl FnMut(Way, usize) -> bool,
) -> Option<Arrival> {
    let mut length = 0;
    loop {
        let ahead = ends.into_iter().filter_map(|end| moves_to(cell, way, end));
        let moves = ahead.fold(stretch(grid, cell, way), usize::min);
        let (down, right) = way.offset();
        cell = cell.shifted(down * moves as i32, right * moves as i32);
        length += moves;
        if !go_on(way, moves) {
            return None;
        }
        let mut onward = exits(grid.floor(), cell).filter(|&exit| exit != way.back());
        let (first, second) = (onward.next(), onward.next());
        if second.is_some() || ends.contains(&cell) {
            return Some(Arrival { cell, way, length });
        }
        way = first?;
    }
}

/// How far `end` lies straight ahead, if it does.
fn moves_to(cell: Cell, way: Way, end: Cell) -> Option<usize> {
    let (down, right) = cell.offset_to(end);
    ((down.signum(), right.signum()) == way.offset()).then(|| cell.manhattan(end))
}

/// The moves from `cell` to the first cell with a side opening or a wall ahead.
fn stretch(grid: &Grid, cell: Cell, way: Way) -> usize {
    let floor = grid.floor();
    if matches!(way, Way::Right | Way::Left) {
        return scan_row(floor, cell, way == Way::Right);
    }
    let (mut index, pitch) = (floor.index(cell) as usize, floor.row_bits() as usize);
    let is_floor = |index: usize| floor.bit(index as u32);
    for moves in 1..SHORT_STRETCH {
        index = way.next(index, pitch);
        if is_floor(index - 1) | is_floor(index + 1) | !is_floor(way.next(index, pitch)) {
            return moves;
        }
    }
    scan_row(
        grid.transposed(),
        Cell::new(cell.col, cell.row),
        way == Way::Down,
    )
}

fn scan_row(floor: &Mask, cell: Cell, rightward: bool) -> usize {
    let (words, stride) = (floor.words(), floor.stride());
    let start = (cell.row + PAD_ROWS) * stride * 64 + cell.col;
    let stops = |at: usize| !words[at] | words[at - stride] | words[at + stride];
    let stop = if rightward {
        let mut at = (start + 1) / 64;
        let mut found = stops(at) & u64::MAX << ((start + 1) % 64);
        while found == 0 {
            at += 1;
            found = stops(at);
        }
        at * 64 + found.trailing_zeros() as usize
    } else {
        let mut at = (start - 1) / 64;
        let mut found = stops(at) & u64::MAX >> (63 - (start - 1) % 64);
        while found == 0 {
            at -= 1;
            found = stops(at);
        }
        at * 64 + found.ilog2() as usize
    };
    stop.abs_diff(start) - usize::from(!floor.bit(stop as u32))
}
