//! Both objectives as one value that adds and compares.

use super::model::Model;
use super::moves::DIRECTIONS;
use crate::parts::RadixKey;
use crate::task::{Features, Task};
use crate::{Objective, Result};

pub(super) trait Score: RadixKey {
    fn new(first: u128, second: u128, shift: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn first(self, shift: u32) -> u128;
}

/// The first objective above `shift` bits of the second, for totals that are known to fit.
impl Score for u64 {
    #[inline]
    fn new(first: u128, second: u128, shift: u32) -> Self {
        (first as u64) << shift | second as u64
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline]
    fn minus(self, other: Self) -> Self {
        self - other
    }

    #[inline]
    fn first(self, shift: u32) -> u128 {
        (self >> shift).into()
    }
}

pub(super) type Wide = (u128, u128);

impl Score for Wide {
    #[inline]
    fn new(first: u128, second: u128, _shift: u32) -> Self {
        (first, second)
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        (
            self.0.saturating_add(other.0),
            self.1.saturating_add(other.1),
        )
    }

    /// What has saturated stays so.
    #[inline]
    fn minus(self, other: Self) -> Self {
        match self.0 {
            u128::MAX => self,
            first => (first - other.0, self.1 - other.1),
        }
    }

    #[inline]
    fn first(self, _shift: u32) -> u128 {
        self.0
    }
}

/// How one task scores its moves.
pub(super) struct Scoring {
    first: Objective,
    second: Option<Objective>,
    pub shift: u32,
    /// Whether every total fits a `u64` score.
    pub is_narrow: bool,
    /// The least that the first objective grows for each row or column of progress.
    pub rate: u128,
    /// The ticks of every move, if all moves score alike and all starts are level.
    even_ticks: Option<u128>,
}

impl Scoring {
    /// `head_start` is the most ticks that a route may begin with.
    pub fn new(task: &Task, model: &Model, head_start: u128) -> Self {
        // A best route is in no state twice, and its estimate adds at most two sides of moves.
        let states = (task.grid.cell_count() as u128) << model.layout.all_bits();
        let side = task.grid.rows().max(task.grid.cols()) as u128;
        let moves = states.min(u32::MAX.into()) + 2 * side + 1;
        let bits = |objective| {
            let most = dearest_move(task, objective, side).saturating_mul(moves);
            u128::BITS - most.saturating_add(head_start).leading_zeros()
        };
        let uneven = Features::COSTS | Features::SLIDE | Features::TURN_COST;
        let even_cost = !task.has(uneven) && task.ticks.straight == task.ticks.diagonal;
        let is_even = head_start == 0
            && !task.minimizes(Objective::Turns)
            && (even_cost || !task.minimizes(Objective::Cost));
        let shift = task.second.map_or(0, bits);
        Self {
            first: task.first,
            second: task.second,
            shift,
            is_narrow: bits(task.first).max(1) + shift <= u64::BITS,
            rate: least_rate(task, model),
            even_ticks: is_even.then(|| task.ticks.flat(1.0)),
        }
    }

    /// The score of one move.
    #[inline]
    pub fn of<S: Score>(&self, ticks: u128, turns: u32) -> S {
        let amount = |objective| match objective {
            Objective::Cost | Objective::Worst => ticks,
            Objective::Steps => 1,
            Objective::Turns => turns.into(),
        };
        S::new(
            amount(self.first),
            self.second.map_or(0, amount),
            self.shift,
        )
    }

    /// The score of every move, if all score alike and all starts are level.
    pub fn even_move<S: Score>(&self) -> Option<S> {
        self.even_ticks.map(|ticks| self.of(ticks, 0))
    }

    /// The first objective's value in the user's units.
    pub fn value(&self, task: &Task, score: impl Score) -> Result<f64> {
        let total = score.first(self.shift);
        match self.first {
            Objective::Cost => task.ticks.to_cost(total),
            _ => Ok(total as f64),
        }
    }
}

fn dearest_move(task: &Task, objective: Objective, side: u128) -> u128 {
    match objective {
        Objective::Steps => 1,
        Objective::Turns => 2,
        Objective::Cost | Objective::Worst => {
            let cells = if task.has(Features::SLIDE) { side } else { 1 };
            let length = cells * u128::from(task.ticks.diagonal);
            let turns = task.ticks.flat(task.rules.turn_cost).saturating_mul(2);
            let cost = task.ticks.of(task.costs.most.ceil());
            cost.saturating_mul(length).saturating_add(turns)
        }
    }
}

fn least_rate(task: &Task, model: &Model) -> u128 {
    let cell = match task.first {
        Objective::Cost => task.ticks.of(task.costs.least),
        Objective::Steps if !task.has(Features::SLIDE) => 1,
        _ => 0,
    };
    let rates = model.mover.directions.iter().map(|&direction| {
        let (down, right) = DIRECTIONS[direction];
        let length = match task.first {
            Objective::Cost if down.abs() == right.abs() => task.ticks.diagonal,
            Objective::Cost => task.ticks.straight,
            _ => 1,
        };
        cell.saturating_mul(length.into()) / (down.abs() + right.abs()) as u128
    });
    rates.min().unwrap_or(0)
}
