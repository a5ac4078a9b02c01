//! A BFS over lines, for the fewest turns in a maze, one line at a time.
//!
//! **Idea.** A queue holds the cells where a route turns. Each lights its whole line by scanning
//! words, in the floor or its transpose, and queues the cells of it that have a side opening. In a
//! maze those are nearly always two or fewer, and two are queued with no branch.
//!
//! **Invariant.** The queue's turns ascend. Both lines through a cell are lit once a route has
//! turned there, so only the first turn on a cell counts.
//!
//! **Worst case.** Where corridors form loops, a line is lit again from each of its openings. The
//! search gives up when it has queued as many bends as it is allowed.

use std::hint::select_unpredictable;
use std::mem::take;

use fearless_simd::{Level, dispatch};

use super::{conclude, turn_cells};
use crate::parts::{BitReader, Point, SPAN};
use crate::parts::{Effort, Outcome};
use crate::parts::{List, reserve_zeroed};
use crate::path::Path;
use crate::task::{Features, Task};
use crate::{Cell, Grid, Mask, Place};

/// With no route to trace, taken bends are dropped once there are at least this many.
const LEAST_DROPPED: usize = 1024;
/// Added to [`Bend::state`] for each turn.
const TURN: u32 = 2;

/// A turn onto a line, which is a row of the floor or, if it is upright, of the transpose.
#[derive(Clone, Copy, Default)]
struct Bend {
    /// In the plane of its line.
    at: Point,
    /// The turns so far, above one bit that says whether the line is upright.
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
pub(crate) struct LineBfs {
    queue: List<Bend>,
    head: usize,
    /// The bend onto the goal's line.
    last: Bend,
    /// A bit for each cell of the floor on which a route has turned. Zero between searches.
    turned: Vec<u64>,
    visited: usize,
}

/// What to search for.
#[derive(Clone, Copy)]
struct Query<'a> {
    pub grid: &'a Grid,
    /// Where the heading may change.
    pub turn_cells: &'a Mask,
    pub ends: [Cell; 2],
    pub tracing: bool,
    /// Whether to give up unless just one route has the fewest turns.
    breaks_ties: bool,
    /// The most bends to queue.
    pub budget: usize,
}

impl LineBfs {
    pub fn route(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Outcome {
        let (floor, turn_cells) = (task.grid.floor(), turn_cells(task));
        let spare = effort.memory_limit.checked_sub(size_of_val(floor.words()));
        let (Some(ends), Some(spare)) = (task.single_ends(goals), spare) else {
            return Outcome::GaveUp;
        };
        let outcome = self.search(Query {
            grid: task.grid,
            turn_cells: turn_cells.as_deref().unwrap_or(floor),
            ends,
            tracing: path.is_some(),
            breaks_ties: task.has(Features::TIE_BREAK) && path.is_some(),
            budget: effort.budget.min((spare / Self::BYTES_A_BEND) as u64) as usize,
        });
        effort.spend(self.visited as u64);
        conclude(outcome, path, |path| self.trace(ends[1], path))
    }

    /// With room for the queue to grow.
    const BYTES_A_BEND: usize = 2 * size_of::<Bend>();

    fn search(&mut self, query: Query) -> Outcome<usize> {
        let (floor, start) = (query.grid.floor(), Point::from(query.ends[0]));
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
        let outcome = dispatch!(Level::new(), _ => self.light(query));
        if self.visited > self.head {
            self.turned[..floor.words().len()].fill(0);
        } else {
            for bend in &self.queue.items()[..self.head] {
                self.turned[floor.index(bend.point().cell()) as usize / 64] = 0;
            }
        }
        outcome
    }

    #[inline(always)]
    fn light(&mut self, query: Query) -> Outcome<usize> {
        let goal = Point::from(query.ends[1]);
        let planes = [query.grid.floor(), query.grid.transposed()].map(BitReader::new);
        let goals = [planes[0].index(goal), planes[1].index(goal.transposed())];
        let turn_cells = query.turn_cells.words();
        let turned = &mut self.turned[..turn_cells.len()];
        // To zero every word of `turned` must cost less than the search has.
        let most_taken = match query.tracing {
            true => usize::MAX,
            false => LEAST_DROPPED.max(turned.len() / 8),
        };
        let (mut queue, mut head, mut dropped) = (take(&mut self.queue), 0, 0);
        let mut found = None;
        let outcome = loop {
            if head >= most_taken.max(queue.len() / 2) {
                queue.drop_first(head);
                dropped += take(&mut head);
            }
            let in_time = |bend: &&Bend| found.is_none_or(|turns| bend.state / TURN == turns);
            let Some(&bend) = queue.items().get(head).filter(in_time) else {
                break found.map(|turns| turns as usize).into();
            };
            if dropped + queue.len() > query.budget {
                break Outcome::GaveUp;
            }
            head += 1;
            let cell = planes[0].index(bend.point());
            let (word, bit) = (cell / 64, 1 << (cell % 64));
            if turn_cells[word] & !turned[word] & bit == 0 && bend.state >= TURN {
                if query.breaks_ties && turned[word] & bit != 0 {
                    break Outcome::GaveUp;
                }
                continue;
            }
            turned[word] |= bit;

            let plane = planes[bend.axis()];
            let index = plane.index(bend.at);
            let [back, ahead] = [false, true].map(|way| plane.run(index, way, u32::MAX));
            let (first, length) = (index - back as usize, back + 1 + ahead);
            if goals[bend.axis()].wrapping_sub(first) < length as usize {
                self.last = bend;
                match found.replace(bend.state / TURN) {
                    None if query.breaks_ties => continue,
                    None => break Outcome::Found((bend.state / TURN) as usize),
                    Some(_) => break Outcome::GaveUp,
                }
            }
            let mut done = 0;
            while done < length {
                let from = first + done as usize;
                let [above, _, below] = plane.stack(from / 8);
                let own = 1u64.unbounded_shl(back.wrapping_sub(done));
                let lit = !(u64::MAX << SPAN.min(length - done)) & !own;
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
                done += SPAN;
            }
        };
        (self.queue, self.head, self.visited) = (queue, head, dropped + head);
        outcome
    }

    /// Writes the route that was found.
    fn trace(&self, goal: Cell, path: &mut Path) {
        let bends = self.queue.items();
        let mut bend = self.last;
        path.begin(goal);
        path.line_to(bend.point().cell());
        while bend.state >= TURN {
            bend = bends[bend.parent as usize];
            path.line_to(bend.point().cell());
        }
        path.reverse();
    }
}
