//! Which neighbours of a cell are worth trying, given how it was entered and what lies around it.
//!
//! A move is dropped if the cell before has another way to the same neighbour that is cheaper, or
//! as cheap with a last move of lower rank (earlier in `DIRECTIONS`). Among the best ways into any cell, the one whose last
//! move has the lowest rank is never dropped, so every cell still gets its least total.

use std::sync::OnceLock;

use crate::parts::{BEGINS, DIRECTIONS, STRAIGHT};
use crate::ticks::Ticks;
use crate::{Corners, Moves, Rules};

/// A set of directions for each arrival and each neighbourhood. A neighbourhood has a bit for each
/// of the eight cells around, in reading order, that is floor. After `BEGINS` come all legal moves.
pub(crate) type Successors = [[u8; 256]; BEGINS + 1];

/// The table for these rules. `uniform` says that all floor has one cost, above zero.
pub(crate) fn successors(rules: &Rules, ticks: Ticks, uniform: bool) -> &'static Successors {
    let corners = (rules.moves == Moves::Eight).then_some(rules.corners);
    // Only the order of short sums matters, so 2, 3 or 4 to a straight move's 2 stands for all.
    let diagonal = 2
        + usize::from(ticks.diagonal > ticks.straight)
        + usize::from(ticks.diagonal == 2 * ticks.straight);
    table(corners, uniform.then_some(diagonal))
}

/// The table of jump point search, which makes its diagonal moves first whatever they cost.
#[inline]
pub(crate) fn jump_successors(corners: Corners) -> &'static Successors {
    table(Some(corners), Some(3))
}

#[inline]
fn table(corners: Option<Corners>, diagonal: Option<usize>) -> &'static Successors {
    static TABLES: [[OnceLock<Successors>; 4]; 4] = [const { [const { OnceLock::new() }; 4] }; 4];
    let by_moves = &TABLES[corners.map_or(0, |corners| corners as usize + 1)];
    by_moves[diagonal.map_or(0, |diagonal| diagonal - 1)].get_or_init(|| {
        let mut table = [[0; 256]; BEGINS + 1];
        for quarter in 0..4 {
            let around = Around { quarter, corners };
            around.fill(diagonal, &mut table);
        }
        table
    })
}

type Offset = (i32, i32);

/// Answers questions about 64 neighbourhoods at once, with a bit for each.
struct Around {
    quarter: usize,
    /// `None` for four moves.
    corners: Option<Corners>,
}

impl Around {
    fn fill(&self, diagonal: Option<usize>, table: &mut Successors) {
        for (arrival, sets) in table.iter_mut().enumerate() {
            for onward in 0..DIRECTIONS.len() {
                let mut kept = self.allows((0, 0), onward);
                if arrival != BEGINS && kept != 0 {
                    kept &= !self.bypasses(arrival, onward, diagonal);
                }
                for bit in crate::grid::ones(kept) {
                    sets[self.quarter * 64 + bit as usize] |= 1 << onward;
                }
            }
        }
    }

    /// Where the cell before does not need the middle one to reach the neighbour `onward`.
    /// Over mixed costs, `diagonal` is `None` and only a direct move can be compared.
    fn bypasses(&self, arrival: usize, onward: usize, diagonal: Option<usize>) -> u64 {
        let (before, target) = (DIRECTIONS[arrival ^ 1], DIRECTIONS[onward]);
        let length = |way: usize| {
            if way < STRAIGHT {
                2
            } else {
                diagonal.unwrap_or(3)
            }
        };
        let through = (length(arrival) + length(onward), onward);
        let mut bypassed = if before == target { u64::MAX } else { 0 };
        for (last, &(down, right)) in DIRECTIONS.iter().enumerate() {
            let from = (target.0 - down, target.1 - right);
            let first = (from.0 - before.0, from.1 - before.1);
            let first = DIRECTIONS.iter().position(|&way| way == first);
            bypassed |= match (diagonal, first) {
                (None, _) if from == before && length(last) <= length(onward) => u64::MAX,
                (Some(_), _) if from == before && (length(last), last) < through => u64::MAX,
                (Some(_), Some(first)) if (length(first) + length(last), last) < through => {
                    self.allows(before, first)
                }
                _ => continue,
            } & self.allows(from, last);
        }
        bypassed
    }

    /// Where the move is legal.
    fn allows(&self, from: Offset, way: usize) -> u64 {
        let to = (from.0 + DIRECTIONS[way].0, from.1 + DIRECTIONS[way].1);
        let sides = || (self.floor((from.0, to.1)), self.floor((to.0, from.1)));
        self.floor(to)
            & match self.corners {
                _ if way < STRAIGHT => u64::MAX,
                None => 0,
                Some(Corners::Never) => sides().0 & sides().1,
                Some(Corners::One) => sides().0 | sides().1,
                Some(Corners::Always) => u64::MAX,
            }
    }

    /// Where the cell is known to be floor.
    fn floor(&self, (down, right): Offset) -> u64 {
        if down.abs().max(right.abs()) > 1 {
            return 0;
        }
        let bit = match (down + 1) * 3 + right + 1 {
            4 => return u64::MAX,
            place => place - i32::from(place > 4),
        };
        match bit {
            // Runs of zeros and ones, each 2 to the power `bit` long.
            0..6 => !(u64::MAX / ((1 << (1 << bit)) + 1)),
            _ if self.quarter >> (bit - 6) & 1 == 1 => u64::MAX,
            _ => 0,
        }
    }
}
