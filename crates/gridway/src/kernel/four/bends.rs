//! Bends: the fewest turns in a maze, one beam at a time.
//!
//! **Idea.** A queue holds the cells where a route turns. Each lights its whole beam by scanning
//! words, in the floor or its transpose, and queues the cells of it that have a side opening. In a
//! maze those are nearly always two or fewer, and two are queued with no branch.
//!
//! **Invariant.** The queue's turns ascend. Both beams through a cell are lit once a route has
//! turned there, so only the first turn on a cell counts.
//!
//! **Worst case.** Where corridors form loops, a beam is lit again from each of its openings. The
//! search gives up when it has queued as many bends as it is allowed.

use std::hint::select_unpredictable;
use std::mem::take;

use fearless_simd::{Level, dispatch};

use super::Progress;
use super::list::{List, reserve_zeroed};
use crate::kernel::eight::{Plane, Point, WINDOW};
use crate::path::Path;
use crate::{Cell, Grid, Mask};

/// With no route to trace, taken bends are dropped once there are at least this many.
const LEAST_DROPPED: usize = 1024;
/// Added to [`Bend::state`] for each turn.
const TURN: u32 = 2;

/// A turn onto a beam, which is a row of the floor or, if it is upright, of the transpose.
#[derive(Clone, Copy, Default)]
struct Bend {
    /// In the plane of its beam.
    at: Point,
    /// The turns so far, above one bit that says whether the beam is upright.
    state: u32,
    parent: u32,
}

impl Bend {
    #[inline(always)]
    fn axis(self) -> usize {
        (self.state % TURN) as usize
    }

    /// Where it is on the floor.
    #[inline(always)]
    fn point(self) -> Point {
        select_unpredictable(self.axis() == 1, self.at.transposed(), self.at)
    }
}

#[derive(Default)]
pub(super) struct Bends {
    queue: List<Bend>,
    head: usize,
    /// A bit for each cell of the floor on which a route has turned. Zero between searches.
    turned: Vec<u64>,
    pub visited: usize,
}

/// What to search for.
#[derive(Clone, Copy)]
pub(super) struct Maze<'a> {
    pub grid: &'a Grid,
    /// Where the heading may change.
    pub turn_cells: &'a Mask,
    pub ends: [Cell; 2],
    pub tracing: bool,
    /// The most bends to queue.
    pub patience: usize,
}

impl Bends {
    /// With room for the queue to grow.
    pub const BYTES_A_BEND: usize = 2 * size_of::<Bend>();

    pub fn search(&mut self, maze: Maze) -> Progress {
        let (floor, start) = (maze.grid.floor(), Point::from(maze.ends[0]));
        reserve_zeroed(&mut self.turned, floor.words().len());
        self.queue.clear();
        for (at, state) in [(start, 0), (start.transposed(), 1)] {
            self.queue.push_if(
                Bend {
                    at,
                    state,
                    parent: 0,
                },
                true,
            );
        }
        (self.head, self.visited) = (0, 0);
        let progress = dispatch!(Level::new(), _ => self.light(maze));
        if self.visited > self.head {
            self.turned[..floor.words().len()].fill(0);
        } else {
            for bend in &self.queue.items()[..self.head] {
                self.turned[floor.index(bend.point().cell()) as usize / 64] = 0;
            }
        }
        progress
    }

    #[inline(always)]
    fn light(&mut self, maze: Maze) -> Progress {
        let goal = Point::from(maze.ends[1]);
        let planes = [maze.grid.floor(), maze.grid.transposed()].map(Plane::new);
        let goals = [planes[0].index(goal), planes[1].index(goal.transposed())];
        let turn_cells = maze.turn_cells.words();
        let turned = &mut self.turned[..turn_cells.len()];
        // To zero every word of `turned` must cost less than the search has.
        let most_taken = match maze.tracing {
            true => usize::MAX,
            false => LEAST_DROPPED.max(turned.len() / 8),
        };
        let (mut queue, mut head, mut dropped) = (take(&mut self.queue), 0, 0);
        let progress = loop {
            if head >= most_taken.max(queue.len() / 2) {
                queue.drop_first(head);
                dropped += take(&mut head);
            }
            let Some(&bend) = queue.items().get(head) else {
                break Progress::NoRoute;
            };
            if dropped + queue.len() > maze.patience {
                break Progress::Unfinished;
            }
            head += 1;
            let cell = planes[0].index(bend.point());
            let (word, bit) = (cell / 64, 1 << (cell % 64));
            if turn_cells[word] & !turned[word] & bit == 0 && bend.state >= TURN {
                continue;
            }
            turned[word] |= bit;

            let plane = planes[bend.axis()];
            let index = plane.index(bend.at);
            let [back, ahead] = [false, true].map(|way| plane.run(index, way, u32::MAX));
            let (first, length) = (index - back as usize, back + 1 + ahead);
            if goals[bend.axis()].wrapping_sub(first) < length as usize {
                break Progress::Found((bend.state / TURN) as usize);
            }
            let mut done = 0;
            while done < length {
                let from = first + done as usize;
                let [above, _, below] = plane.stack(from / 8);
                let own = 1u64.unbounded_shl(back.wrapping_sub(done));
                let lit = !(u64::MAX << WINDOW.min(length - done)) & !own;
                let mut openings = (above | below) >> (from % 8) & lit;
                let col = bend.at.col + done as i32 - back as i32;
                let mut turn_at_next = |openings: u64| {
                    let next = Bend {
                        at: Point::new(col + openings.trailing_zeros() as i32, bend.at.row),
                        state: (bend.state ^ 1) + TURN,
                        parent: head as u32 - 1,
                    };
                    queue.push_if(next, openings != 0);
                    openings & openings.wrapping_sub(1)
                };
                openings = turn_at_next(openings);
                openings = turn_at_next(openings);
                while openings != 0 {
                    openings = turn_at_next(openings);
                }
                done += WINDOW;
            }
        };
        (self.queue, self.head, self.visited) = (queue, head, dropped + head);
        progress
    }

    /// Writes the route that was found.
    pub fn trace(&self, goal: Cell, path: &mut Path) {
        let bends = self.queue.items();
        let mut bend = bends[self.head - 1];
        path.begin(goal);
        path.line_to(bend.point().cell());
        while bend.state >= TURN {
            bend = bends[bend.parent as usize];
            path.line_to(bend.point().cell());
        }
        path.reverse();
    }
}
