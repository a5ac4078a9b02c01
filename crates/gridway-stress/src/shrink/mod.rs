//! Makes a failing input smaller and plainer, while it stays legal and still fails.
//!
//! Cutting out rows and columns gets far quickly, and then sticks. So the shrinker goes on to look
//! for other failures that are smaller still: among fresh inputs, and among cut-down copies with a
//! few cells changed. Last it clears the cells that do not matter.

mod budget;
mod crop;

pub use budget::MAX_SHRINK_TIME;

use crate::dice::Dice;
use crate::generate::{Effort, Family, Generator, Size};
use crate::search::{Search, cells};
use crate::trial::{Failure, Outcome, Verdict};
use crate::{Progress, Result};
use gridway_judge::Case;
use std::collections::HashSet;
use std::time::{Duration, Instant};

/// The estimated time of all runs together, and the part of it kept for the final clearing.
const BUDGET: Duration = Duration::from_secs(7);
const CLEARING_BUDGET: Duration = Duration::from_secs(1);
/// The same for a run that was stopped at a limit; such runs take long and do not overlap well.
const LIMIT_BUDGET: Duration = Duration::from_millis(3500);
/// How many candidates one look for a smaller failure draws.
const LOOKS: usize = 1200;
/// Larger grids than this are only cut, not searched around.
const LOOK_CELLS: usize = 2500;

/// A failure, with its input in a form that can be edited.
#[derive(Clone)]
pub(crate) struct Example {
    pub cases: Vec<Case>,
    pub failure: Failure,
}

pub(crate) struct Shrinker<'a> {
    search: &'a Search<'a>,
    /// The family of the first failure.
    family: Family,
    best: Example,
    /// Fingerprints of the inputs that have been run.
    tried: HashSet<u64>,
    budget: Duration,
    started: Instant,
    dice: Dice,
}

impl<'a> Shrinker<'a> {
    pub fn new(search: &'a Search, family: Family, first: Example) -> Self {
        Self {
            search,
            family,
            tried: HashSet::from([budget::fingerprint(&first.cases)]),
            budget: if first.failure.verdict.is_limit() {
                LIMIT_BUDGET
            } else {
                BUDGET
            },
            best: first,
            started: Instant::now(),
            dice: Dice::new(search.settings.seed, 1),
        }
    }

    /// The smallest failure found, and whether the clock cut the work short.
    pub fn run(mut self) -> Result<(Example, bool)> {
        let size = Size::of(&self.best.cases[0]);
        (self.search.progress)(Progress::Shrinking { size });
        if self.best.failure.verdict.is_limit() {
            self.shrink_at_limit()?;
        }
        if !self.best.failure.verdict.is_limit() {
            self.drop_cases(CLEARING_BUDGET)?;
            self.cut(CLEARING_BUDGET)?;
            while self.look_for_smaller()? {
                self.cut(CLEARING_BUDGET)?;
            }
            self.clear()?;
        }
        let cut_short = self.is_overdue();
        Ok((self.best, cut_short))
    }

    /// A few coarse steps, as far as the budget has room for a whole run. An input that only just
    /// passed the limit would pass it on one run and not on the next.
    fn shrink_at_limit(&mut self) -> Result<()> {
        let first = self.best.clone();
        let program = &self.search.program;
        let reserve = match first.failure.verdict {
            Verdict::TimeLimit => program.limits.time,
            _ => Duration::ZERO,
        };
        self.drop_cases(reserve)?;
        for index in 0..self.best.cases.len() {
            for part in [2, 4] {
                let width = |case: &Case| case.rows.max(case.cols).div_ceil(part);
                while self.cut_once(index, width(&self.best.cases[index]), reserve)? {}
            }
        }
        if self.best.failure.verdict == Verdict::TimeLimit && self.best.cases != first.cases {
            let mut oracle = self.search.generator.oracle();
            let test = oracle.test(self.best.failure.input.clone())?;
            let time = program.first_allowance(cells(&self.best.cases));
            if let Outcome::Passed = program.try_once(&test, time, &mut oracle, &|| false)? {
                self.best = first;
            }
        }
        Ok(())
    }

    /// Tries each case alone, then the input without each run of cases.
    fn drop_cases(&mut self, reserve: Duration) -> Result<()> {
        let cases = self.best.cases.clone();
        if cases.len() == 1 || self.adopt(reserve, cases.into_iter().map(|case| vec![case]))? {
            return Ok(());
        }
        for width in halves(self.best.cases.len() / 2) {
            loop {
                let cases = self.best.cases.clone();
                let starts = (0..cases.len().saturating_sub(width - 1)).step_by(width);
                let without = starts.map(|at| [&cases[..at], &cases[at + width..]].concat());
                if !self.adopt(reserve, without.filter(|cases| !cases.is_empty()))? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Cuts out ever narrower bands, until none can go.
    fn cut(&mut self, reserve: Duration) -> Result<()> {
        for index in 0..self.best.cases.len() {
            let case = &self.best.cases[index];
            // Even widths keep the walls of a maze or a corridor in step.
            let widest = (case.rows.max(case.cols) / 2 + 1).next_power_of_two() / 2;
            for width in halves(widest) {
                while self.cut_once(index, width, reserve)? {}
            }
        }
        Ok(())
    }

    fn cut_once(&mut self, index: usize, width: usize, reserve: Duration) -> Result<bool> {
        let (generator, cases, mut dice) = self.materials();
        let cuts = crop::cuts(generator, &cases[index], width, &mut dice);
        let cropped = cuts
            .iter()
            .map(|cut| crop::crop(generator, &cases[index], cut, &mut dice));
        self.adopt(reserve, cropped.map(|case| replaced(&cases, index, case)))
    }

    /// Looks for a failure with fewer cells that no plain cut leads to.
    fn look_for_smaller(&mut self) -> Result<bool> {
        let (generator, cases, mut dice) = self.materials();
        if cells(&cases) > LOOK_CELLS {
            return Ok(false);
        }
        let families = [self.family, Family::Tiny, Family::Tricky];
        let smaller: Vec<Vec<Size>> = cases
            .iter()
            .map(|case| smaller_sizes(generator, case))
            .collect();
        let mut oracle = generator.oracle();
        let candidates = (0..LOOKS).filter_map(|_| {
            let index = dice.below(cases.len());
            let case = if dice.percent(50) {
                let size = *smaller[index].get(dice.skewed(smaller[index].len() as u64) as usize)?;
                generator
                    .case(
                        dice.pick(&families),
                        size,
                        Effort::Quick,
                        &mut oracle,
                        &mut dice,
                    )
                    .ok()??
            } else {
                let cut = crop::cuts(generator, &cases[index], 1, &mut dice).pop()?;
                let mut case = crop::crop(generator, &cases[index], &cut, &mut dice);
                for _ in 0..dice.within(1..=3) {
                    generator.edit(&mut case, None, &mut dice);
                }
                case
            };
            Some(replaced(&cases, index, case))
        });
        self.adopt(CLEARING_BUDGET, candidates)
    }

    /// Lowers the numbers, and paints ever shorter runs of cells plain.
    fn clear(&mut self) -> Result<()> {
        self.budget = self.budget.min(2 * CLEARING_BUDGET);
        for index in 0..self.best.cases.len() {
            for number in 0..self.best.cases[index].numbers.len() {
                while self.lower(index, number)? {}
            }
            for length in halves(self.best.cases[index].cells.len()) {
                let mut from = 0;
                while let Some(next) = self.clear_once(index, from, length)? {
                    from = next;
                }
            }
        }
        Ok(())
    }

    fn lower(&mut self, index: usize, number: usize) -> Result<bool> {
        let (generator, cases, mut dice) = self.materials();
        let least = *generator.problem.limits.numbers[number].start();
        let value = cases[index].numbers[number];
        let lowered = halves(value.abs_diff(least) as usize).map(|step| {
            let mut case = cases[index].clone();
            case.numbers[number] = value.saturating_sub_unsigned(step as u64);
            generator.mend(&mut case, &mut dice);
            replaced(&cases, index, case)
        });
        self.adopt(Duration::ZERO, lowered)
    }

    /// Clears the first run of `length` cells after `from` that can go, and says where it ends.
    fn clear_once(&mut self, index: usize, from: usize, length: usize) -> Result<Option<usize>> {
        let (generator, cases, mut dice) = self.materials();
        let old = &cases[index];
        let clutter = |case: &Case| {
            case.cells
                .iter()
                .filter(|&&cell| cell != generator.palette.plain())
                .count()
        };
        let before = clutter(old);
        let cleared = (from..old.cells.len()).step_by(length).map(|start| {
            let mut case = old.clone();
            let run = case.cells[start..].iter_mut().take(length);
            run.filter(|cell| length == 1 || !generator.is_required(**cell))
                .for_each(|cell| *cell = generator.palette.plain());
            generator.mend(&mut case, &mut dice);
            // The old case has been tried, so it is passed over at the price of a check.
            replaced(
                &cases,
                index,
                if clutter(&case) < before {
                    case
                } else {
                    old.clone()
                },
            )
        });
        let adopted = self.adopt(Duration::ZERO, cleared)?;
        let mut pairs = old
            .cells
            .iter()
            .zip(&self.best.cases[index].cells)
            .skip(from);
        let changed = pairs.position(|(old, new)| old != new).filter(|_| adopted);
        Ok(changed.map(|offset| from + (offset / length + 1) * length))
    }

    /// What a pass makes its candidates from. Its dice are its own, since it draws ahead.
    fn materials(&mut self) -> (&'a Generator<'a>, Vec<Case>, Dice) {
        (
            &self.search.generator,
            self.best.cases.clone(),
            Dice::new(self.dice.seed(), 0),
        )
    }
}

/// `first`, its half, and so on down to 1.
fn halves(first: usize) -> impl Iterator<Item = usize> + Send {
    std::iter::successors(Some(first), |width| Some(width / 2)).take_while(|&width| width > 0)
}

fn replaced(cases: &[Case], index: usize, case: Case) -> Vec<Case> {
    [&cases[..index], &[case], &cases[index + 1..]].concat()
}

/// The legal sizes with fewer cells than `case` and no longer side, the nearest first.
fn smaller_sizes(generator: &Generator, case: &Case) -> Vec<Size> {
    let [rows, cols] = generator.sides();
    let longest = case.rows.max(case.cols);
    let sides = |side: &std::ops::RangeInclusive<usize>| *side.start()..=longest.min(*side.end());
    let sizes = sides(&rows).flat_map(|rows| {
        let sizes = sides(&cols).map(move |cols| Size { rows, cols });
        sizes.take_while(|size| size.cells() < case.cells.len())
    });
    let mut sizes: Vec<Size> = sizes.filter(|&size| generator.fit(size) == size).collect();
    sizes.sort_by_key(|size| std::cmp::Reverse(size.cells()));
    sizes
}
