//! Makes a case more telling, with the solver as a guide.
//!
//! A run of the program costs as much as hundreds of solves, so it pays to spend solves on making
//! each input count. A long, crooked best route is one that every rule has had a say in.

use super::Generator;
use crate::Result;
use crate::dice::Dice;
use crate::oracle::{Oracle, Solution};
use gridway::{Cell, Route};
use gridway_judge::{Case, SeriesLength, Symbol};
use std::collections::HashSet;

/// The most edits that one climb tries, and the most cells that it may have solved in all.
const CLIMB_EDITS: usize = 160;
const CLIMB_CELLS: usize = 40_000;
/// A number is tuned only on grids up to this size, since each try is a solve.
const THRESHOLD_CELLS: usize = 10_000;

/// What a climb makes more of.
#[derive(Clone, Copy)]
enum Aim {
    Answer,
    Steps,
    Turns,
    Detour,
    Revisits,
}

impl Aim {
    const ALL: [Self; 5] = [
        Self::Answer,
        Self::Steps,
        Self::Turns,
        Self::Detour,
        Self::Revisits,
    ];

    fn score(self, solution: &Solution, route: &Route) -> usize {
        let (start, end) = (route.start(), route.end());
        let direct = start.row.abs_diff(end.row) + start.col.abs_diff(end.col);
        match self {
            Self::Answer => solution.value().unwrap_or(route.steps()),
            Self::Steps => route.steps(),
            Self::Turns => route.turns(),
            Self::Detour => (2 * route.steps()).saturating_sub(direct),
            Self::Revisits => {
                4 * route.path().len() - 3 * route.path().collect::<HashSet<_>>().len()
            }
        }
    }
}

impl Generator<'_> {
    /// Keeps the random edits that leave a legal case with a route no less crooked.
    pub(super) fn climb(
        &self,
        mut case: Case,
        oracle: &mut Oracle,
        dice: &mut Dice,
    ) -> Result<Case> {
        let aim = dice.pick(&Aim::ALL);
        let mut rate = |case: &Case| -> Result<_> {
            let Some(solution) = oracle.solve(case)?.filter(|solution| solution.has_route) else {
                return Ok(None);
            };
            Ok(oracle
                .route(case)?
                .map(|route| (aim.score(&solution, &route), route)))
        };
        let mut best = rate(&case)?;
        let most = (CLIMB_CELLS / case.cells.len())
            .min(CLIMB_EDITS)
            .min(4 * case.cells.len());
        for _ in 0..dice.within(most / 4..=most) {
            let mut edited = case.clone();
            self.edit(&mut edited, best.as_ref().map(|(_, route)| route), dice);
            if edited != case
                && let Some((score, route)) = rate(&edited)?
                && best.as_ref().is_none_or(|&(best, _)| score >= best)
            {
                (case, best) = (edited, Some((score, route)));
            }
        }
        Ok(case)
    }

    /// Makes one small random change, often in the way of `route`.
    pub(crate) fn edit(&self, case: &mut Case, route: Option<&Route>, dice: &mut Dice) {
        let anywhere = dice.below(case.cells.len());
        let on_route = route.filter(|_| dice.percent(50));
        let on_route = on_route.and_then(|route| route.path().nth(dice.below(route.steps() + 1)));
        let at = on_route.map_or(anywhere, |cell| cell.row * case.cols + cell.col);
        let palette = &self.palette;
        match dice.below(10) {
            0 | 1 if !palette.features.is_empty() => case.cells[at] = dice.pick(&palette.features),
            2 if !case.numbers.is_empty() => {
                let number = dice.below(case.numbers.len());
                case.numbers[number] = self.number(number, dice);
            }
            3 if case.from.is_some() || case.to.is_some() => {
                let end = if dice.percent(50) {
                    &mut case.from
                } else {
                    &mut case.to
                };
                *end = end.and(Some(Cell::from((
                    anywhere / case.cols,
                    anywhere % case.cols,
                ))));
            }
            4 | 5 => {
                let other = dice.below(case.cells.len());
                case.cells.swap(at, other);
            }
            _ => case.cells[at] = self.other_terrain(case.cells[at], dice),
        }
        self.mend(case, dice);
    }

    fn other_terrain(&self, old: Symbol, dice: &mut Dice) -> Symbol {
        let (grounds, walls) = (&self.palette.grounds, &self.palette.walls);
        let stays_open = grounds.len() > 1 && dice.percent(50);
        match walls.is_empty() || walls.contains(&old) || stays_open {
            true => dice.pick(grounds),
            false => dice.pick(walls),
        }
    }

    /// Sets one number to where the answer changes: a deadline that is just met or just missed, a
    /// budget that is just enough or one short.
    pub(super) fn seek_threshold(
        &self,
        case: &mut Case,
        oracle: &mut Oracle,
        dice: &mut Dice,
    ) -> Result<()> {
        if case.numbers.is_empty() || case.cells.len() > THRESHOLD_CELLS {
            return Ok(());
        }
        let number = dice.below(case.numbers.len());
        let mut series = self.problem.legend.series.iter();
        if series.any(|series| matches!(series.length, SeriesLength::Number(n) if n == number)) {
            return Ok(());
        }
        let mut answer_at = |value| -> Result<_> {
            case.numbers[number] = value;
            Ok(oracle.solve(case)?.map(|solution| solution.answer))
        };
        let (least, most) = self.problem.limits.numbers[number].clone().into_inner();
        let (mut low, mut high) = (least, most);
        let at_most = answer_at(most)?;
        while low < high {
            let middle = low.saturating_add_unsigned(high.abs_diff(low) / 2);
            match answer_at(middle)? == at_most {
                true => high = middle,
                false => low = middle + 1,
            }
        }
        let missed = low > least && dice.percent(40) && answer_at(low - 1)?.is_some();
        case.numbers[number] = low - i64::from(missed);
        Ok(())
    }
}
