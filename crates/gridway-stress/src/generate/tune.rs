//! Makes a case more telling, with the solver as a guide.
//!
//! A run of the program costs as much as hundreds of solves, so it pays to spend solves on making
//! each input count. A long, crooked best route is one that every rule has had a say in.

use super::Generator;
use super::mend::any_cell;
use crate::Result;
use crate::dice::Dice;
use crate::oracle::{Oracle, Study};
use gridway::Route;
use gridway_judge::{Case, SeriesLength, Symbol};
use std::collections::HashSet;

/// The most edits of a climb, and the most cells that it solves in all. A hunt for a sacrifice,
/// which is rare, may solve twice as many cells.
const CLIMB_EDITS: usize = 160;
const CLIMB_CELLS: usize = 40_000;
const QUICK_EDITS: usize = 40;
/// A number is tuned only on grids up to this size, since each try is a solve.
const THRESHOLD_CELLS: usize = 10_000;

/// How long a climb may take.
#[derive(Clone, Copy)]
pub(crate) enum Effort {
    /// For an input's later cases, and for the shrinker, which draws more than it runs.
    Quick,
    Full,
}

/// What a climb makes more of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    Answer,
    Steps,
    Turns,
    Detour,
    Revisits,
    /// Wanders among routes that are crooked enough, until one reaches a cell the dearer way. A
    /// program that keeps one cost or one mark for each cell goes wrong just there.
    Sacrifice,
}

impl Aim {
    const PLAIN: [Self; 5] = [
        Self::Answer,
        Self::Steps,
        Self::Turns,
        Self::Detour,
        Self::Revisits,
    ];

    fn score(self, study: &Study, case: &Case) -> usize {
        let route = &study.route;
        let (start, end) = (route.start(), route.end());
        let direct = start.row.abs_diff(end.row) + start.col.abs_diff(end.col);
        match self {
            Self::Answer => study.value.unwrap_or(route.steps()),
            Self::Steps => route.steps(),
            Self::Turns => route.turns(),
            Self::Detour => (2 * route.steps()).saturating_sub(direct),
            Self::Revisits => {
                4 * route.path().len() - 3 * route.path().collect::<HashSet<_>>().len()
            }
            Self::Sacrifice => {
                route.turns().min((case.rows + case.cols) / 3) + route.steps().min(direct + 2)
            }
        }
    }
}

impl Generator<'_> {
    /// Keeps the random edits that leave a legal case with a route no less crooked.
    pub(super) fn climb(
        &self,
        mut case: Case,
        effort: Effort,
        oracle: &mut Oracle,
        dice: &mut Dice,
    ) -> Result<Case> {
        let cells = case.rows * case.cols * case.layers();
        let hunts = self.carries_state() && (cells >= 100 || dice.percent(50));
        let aim = if hunts {
            Aim::Sacrifice
        } else {
            dice.pick(&Aim::PLAIN)
        };
        let most = match effort {
            Effort::Quick => QUICK_EDITS,
            Effort::Full if hunts => usize::MAX,
            Effort::Full => dice
                .within(CLIMB_EDITS / 4..=CLIMB_EDITS)
                .min(CLIMB_CELLS / cells),
        };
        let edits = most.min(4 * cells).min(2 * CLIMB_CELLS / cells);
        if edits == 0 {
            return Ok(case);
        }
        let mut best: Option<(usize, Route)> = None;
        for round in 0..=edits {
            let mut edited = case.clone();
            if round > 0 {
                self.edit(&mut edited, best.as_ref().map(|(_, route)| route), dice);
            }
            let Some(study) = oracle.study(&edited)? else {
                continue;
            };
            if aim == Aim::Sacrifice && oracle.has_sacrifice(&study) {
                return Ok(edited);
            }
            let score = aim.score(&study, &edited);
            if best.as_ref().is_none_or(|&(best, _)| score >= best) {
                (case, best) = (edited, Some((score, study.route)));
            }
        }
        Ok(case)
    }

    /// Whether the best way on from a cell depends on how the route got there.
    pub(super) fn carries_state(&self) -> bool {
        let has = |rules: &[&str]| {
            rules
                .iter()
                .any(|rule| self.problem.rules.get(rule).is_some())
        };
        has(&[
            "turn-cost",
            "straight",
            "wall-passes",
            "jumps",
            "key",
            "first-mode",
            "fuel",
        ]) && !has(&["via", "collect"])
    }

    /// Makes one small random change, often in the way of `route`.
    pub(crate) fn edit(&self, case: &mut Case, route: Option<&Route>, dice: &mut Dice) {
        let (count, lists) = (case.cells.len(), &self.problem.layout.lists);
        let on_route = route.filter(|_| dice.percent(50));
        let on_route = on_route.and_then(|route| route.path().nth(dice.below(route.steps() + 1)));
        let on_route = on_route.filter(|cell| cell.row < case.rows && cell.col < case.cols);
        let at = on_route.map_or(dice.below(count.max(1)), |cell| {
            cell.row * case.cols + cell.col
        });
        let palette = &self.palette;
        match dice.below(10) {
            0 | 1 if !palette.features.is_empty() => case.cells[at] = dice.pick(&palette.features),
            2 if !case.numbers.is_empty() => {
                let number = dice.below(case.numbers.len());
                case.numbers[number] = self.number(number, dice);
            }
            3 if case.from.is_some() || case.to.is_some() => {
                let cell = Some(any_cell(case, dice));
                let end = if dice.percent(50) {
                    &mut case.from
                } else {
                    &mut case.to
                };
                *end = end.and(cell);
            }
            roll if !lists.is_empty() && (roll == 6 || count == 0) => {
                let (list, cell) = (
                    dice.below(lists.len()),
                    on_route.unwrap_or(any_cell(case, dice)),
                );
                let record = self.record(
                    &lists[list],
                    case,
                    |dice| {
                        if dice.percent(70) {
                            cell
                        } else {
                            any_cell(case, dice)
                        }
                    },
                    dice,
                );
                let records = &mut case.lists[list];
                if records.len() >= *lists[list].count.end() || dice.percent(40) {
                    records.extend(records.is_empty().then_some(record));
                    records.remove(dice.below(records.len()));
                }
                records.insert(dice.below(records.len() + 1), record);
            }
            _ if count == 0 => {}
            4 | 5 => {
                let other = dice.below(count);
                case.cells.swap(at, other);
                if !case.values.is_empty() {
                    case.values.swap(at, other);
                }
            }
            _ => {
                case.cells[at] = self.other_terrain(case.cells[at], dice);
                Self::edit_value(case, at, dice);
            }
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

    /// Sets one number to an extreme, or to where the answer changes: a deadline that is just met
    /// or just missed, a budget that is just enough or one short.
    pub(super) fn tune_number(
        &self,
        case: &mut Case,
        oracle: &mut Oracle,
        dice: &mut Dice,
    ) -> Result<()> {
        if case.numbers.is_empty() || case.rows * case.cols > THRESHOLD_CELLS {
            return Ok(());
        }
        let number = dice.below(case.numbers.len());
        let mut series = self.problem.legend.series.iter();
        if series.any(|series| matches!(series.length, SeriesLength::Number(n) if n == number)) {
            return Ok(());
        }
        let (least, most) = self.problem.limits.numbers[number].clone().into_inner();
        if dice.percent(20) {
            case.numbers[number] = dice.pick(&[least, most]);
            return Ok(());
        }
        let mut answer_at = |value| -> Result<_> {
            case.numbers[number] = value;
            Ok(oracle.solve(case)?.map(|solution| solution.answer))
        };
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
