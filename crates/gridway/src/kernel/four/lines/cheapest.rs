//! The cheapest of the routes with the fewest turns.
//!
//! Only the lines of such routes are walked. From every cell where the two sides met, one pass goes
//! out to the far side's ends. A second comes back by the same turns, adding up costs, and goes on
//! to the near side's ends.

use super::{AXES, LineSearch, TURN_CELLS, closed};
use crate::grid::ones;
use crate::kernel::four::Query;
use crate::path::Path;
use crate::task::{Features, Task};
use crate::{Cell, Objective};

/// Steps and cost, in the order in which they are minimized.
type Price = [u128; 2];
const NEVER: Price = [1 << 127, 0];

fn sum(one: Price, other: Price) -> Price {
    [one[0] + other[0], one[1] + other[1]]
}

/// A cell from which routes go on along an axis.
#[derive(Clone, Copy)]
struct Turn {
    axis: usize,
    cell: Cell,
    cost: Price,
    /// The turn before it, or itself at an end.
    parent: usize,
}

impl Turn {
    /// Sorts the turns of a line together, from one end of it to the other.
    fn order(&self) -> (usize, usize, usize) {
        order(self.axis, self.cell)
    }
}

fn order(axis: usize, Cell { row, col }: Cell) -> (usize, usize, usize) {
    [(0, row, col), (1, col, row)][axis]
}

/// Turns in layers, each of which is one line away from the last.
struct Layers<'a> {
    task: &'a Task<'a>,
    turns: Vec<Turn>,
    /// Where each layer starts.
    starts: Vec<usize>,
    /// For each cell of one line: its own cost, and the best way to it.
    line: Vec<(Cell, Price, (Price, usize))>,
}

impl<'a> Layers<'a> {
    fn new(task: &'a Task<'a>, mut turns: Vec<Turn>) -> Self {
        turns.sort_unstable_by_key(Turn::order);
        turns.dedup_by_key(|turn| turn.order());
        (0..)
            .zip(&mut turns)
            .for_each(|(at, turn)| turn.parent = at);
        Self {
            task,
            turns,
            starts: vec![0],
            line: Vec::new(),
        }
    }

    fn last(&self) -> &[Turn] {
        &self.turns[self.starts[self.starts.len() - 1]..]
    }

    fn cost(&self, cell: Cell) -> Price {
        let task = self.task;
        // So dear a cell overflows any total, and a map full of them still adds up.
        let ticks = match task.has(Features::COSTS) {
            true => task.ticks.of(task.grid.cost_at(cell)).min(1 << 96),
            false => 0,
        };
        if task.second == Some(Objective::Steps) {
            [1, ticks]
        } else {
            [ticks, 1]
        }
    }

    /// Adds a layer of the cells on the last one's lines where routes may leave that axis.
    fn advance(&mut self, leaves: impl Fn(Cell, usize) -> bool) {
        let (floor, end) = (self.task.grid.floor(), self.turns.len());
        let mut next = end - self.last().len();
        while next < end {
            let Turn { axis, mut cell, .. } = self.turns[next];
            let [forward, backward] = AXES[axis];
            while floor.get(backward.from(cell)) {
                cell = backward.from(cell);
            }
            self.line.clear();
            let mut best = (NEVER, next);
            while floor.get(cell) {
                let (cost, mut own) = (self.cost(cell), (NEVER, next));
                if next < end && self.turns[next].order() == order(axis, cell) {
                    (own, next) = ((self.turns[next].cost, next), next + 1);
                }
                best = own.min((sum(best.0, cost), best.1));
                self.line.push((cell, cost, best));
                cell = forward.from(cell);
            }
            best.0 = NEVER;
            for &(cell, cost, from_behind) in self.line.iter().rev() {
                best = from_behind.min((sum(best.0, cost), best.1));
                if leaves(cell, axis) {
                    self.turns.push(Turn {
                        axis: 1 - axis,
                        cell,
                        cost: best.0,
                        parent: best.1,
                    });
                }
            }
        }
        self.turns[end..].sort_unstable_by_key(Turn::order);
        self.starts.push(end);
    }
}

impl LineSearch {
    /// As [`LineSearch::trace`], for the route that is best by the second objective.
    pub(super) fn trace_cheapest(&self, task: &Task, query: Query, path: &mut Path) {
        let (near, far) = (self.last_side, 1 - self.last_side);
        let mut out = Layers::new(task, self.meetings(query));
        for level in (0..=self.levels[far]).rev() {
            out.advance(|cell, axis| self.lit_from(query, far, cell, axis, level));
        }
        // A route pays for its goal and not for its start, whichever way it is walked.
        let toll = |side: usize, cell: Cell| if side == 1 { out.cost(cell) } else { [0; 2] };
        let turned = |turn: &Turn| Turn {
            axis: 1 - turn.axis,
            cost: toll(far, turn.cell),
            ..*turn
        };
        let mut back = Layers::new(task, out.last().iter().map(turned).collect());
        for layer in out.starts.windows(2).rev() {
            let turns = &out.turns[layer[0]..layer[1]];
            back.advance(|cell, axis| {
                turns
                    .binary_search_by_key(&order(axis, cell), Turn::order)
                    .is_ok()
            });
        }
        for level in (0..self.levels[near]).rev() {
            back.advance(|cell, axis| self.lit_from(query, near, cell, axis, level));
        }
        let total = |turn: &&Turn| [0, 1].map(|part| turn.cost[part] - toll(far, turn.cell)[part]);
        let mut turn = *back.last().iter().min_by_key(total).expect("the sides met");
        path.begin(turn.cell);
        for _ in 1..back.starts.len() {
            turn = back.turns[turn.parent];
            path.line_to(turn.cell);
        }
        if near == 1 {
            path.reverse();
        }
    }

    /// Each cell where the last side comes onto a line of the other, with that line's axis.
    fn meetings(&self, query: Query) -> Vec<Turn> {
        let (side, mut turns) = (self.last_side, Vec::new());
        for axis in 0..2 {
            let mut meet = |at: usize, cells: u64| {
                // Walls are closed too, but none is among `cells`.
                for bit in ones(cells & self.tiles[at][closed(1 - side, axis)]) {
                    turns.push(Turn {
                        axis,
                        cell: self.tiling.cell(at, 1 << bit),
                        cost: [0; 2],
                        parent: 0,
                    });
                }
            };
            if self.levels[side] == 0 {
                let ends = query.ends[side].cells().map(|end| self.tiling.locate(end));
                ends.for_each(|(at, bit)| meet(at, bit));
                continue;
            }
            for visit in self.fronts[side][1 - axis].items() {
                let at = visit.tile as usize;
                meet(at, visit.cells & self.tiles[at][TURN_CELLS]);
            }
        }
        turns
    }
}
