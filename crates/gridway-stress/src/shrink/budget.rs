//! Tries candidates in order, within a budget that does not depend on the machine.

use super::{Example, Shrinker};
use crate::child::interrupt;
use crate::search::cells;
use crate::trial::{Failure, Outcome, Verdict};
use crate::{Progress, Result, Size, ordered};
use gridway_judge::Case;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

/// Shrinking stops after this long by the clock, whatever is left of its budget.
pub const MAX_SHRINK_TIME: Duration = Duration::from_secs(30);
/// The estimated cost of making a candidate and checking that it is legal.
const CHECK_COST: Duration = Duration::from_micros(200);
const CHECK_COST_PER_CELL: Duration = Duration::from_nanos(15);
/// The estimated time in which a run passes its limit of memory or output.
const OVERFLOW_COST: Duration = Duration::from_secs(1);

impl Shrinker<'_> {
    /// Adopts the first legal and untried candidate that fails too, and says whether one did.
    ///
    /// `reserve` of the budget is left unspent. Candidates drawn beyond the one that fails leave no
    /// trace, since their number depends on the threads.
    pub(super) fn adopt(
        &mut self,
        reserve: Duration,
        candidates: impl Iterator<Item = Vec<Case>> + Send,
    ) -> Result<bool> {
        let mut left = self.budget;
        let mut drawn = HashSet::new();
        // For each candidate that is run: its fingerprint, and the budget left after it.
        let mut ledger = Vec::new();
        let mut oracle = self.search.generator.oracle();
        let runs = candidates.map_while(|cases| {
            left = left.saturating_sub(CHECK_COST + CHECK_COST_PER_CELL * cells(&cases) as u32);
            if left <= reserve || self.is_overdue() || interrupt::requested() {
                return None;
            }
            let print = fingerprint(&cases);
            let is_new = !self.tried.contains(&print) && drawn.insert(print);
            if !is_new || !oracle.can_answer(&cases) {
                return Some(None);
            }
            left = left.saturating_sub(self.run_cost(&cases));
            ledger.push((print, left));
            Some(Some(cases))
        });
        let found = ordered::first(
            runs.flatten(),
            self.search.settings.threads,
            |cases, beaten| {
                let failure = self.failure_on(&cases, beaten).transpose()?;
                Some(failure.map(|failure| Example { cases, failure }))
            },
        );
        if let Some((index, _)) = found {
            ledger.truncate(index + 1);
            left = ledger[index].1;
        }
        self.budget = left;
        self.tried.extend(ledger.iter().map(|(print, _)| print));
        match found {
            Some((_, example)) => Ok(self.consider(example?)),
            None => Ok(false),
        }
    }

    pub(super) fn is_overdue(&self) -> bool {
        self.started.elapsed() > MAX_SHRINK_TIME
    }

    /// Keeps a failure that is of the kind being shrunk. A wrong answer is never traded for a
    /// time-out, which says less and is slow to repeat.
    fn consider(&mut self, example: Example) -> bool {
        let cost = match example.failure.verdict {
            Verdict::TimeLimit => self.allowance(&example.cases),
            Verdict::MemoryLimit | Verdict::OutputLimit => OVERFLOW_COST,
            Verdict::WrongAnswer | Verdict::Crash => Duration::ZERO,
        };
        self.budget = self.budget.saturating_sub(cost);
        if example.failure.verdict.is_limit() && !self.best.failure.verdict.is_limit() {
            return false;
        }
        self.best = example;
        let size = Size::of(&self.best.cases[0]);
        (self.search.progress)(Progress::Shrinking { size });
        true
    }

    fn failure_on(&self, cases: &[Case], beaten: &dyn Fn() -> bool) -> Result<Option<Failure>> {
        let generator = &self.search.generator;
        let mut oracle = generator.oracle();
        let test = oracle.test(generator.problem.write(cases))?;
        Ok(
            match self
                .search
                .program
                .try_once(&test, self.allowance(cases), &mut oracle, beaten)?
            {
                Outcome::Failed(failure) => Some(*failure),
                Outcome::Passed | Outcome::Cancelled => None,
            },
        )
    }

    fn allowance(&self, cases: &[Case]) -> Duration {
        let program = &self.search.program;
        match self.best.failure.verdict.is_limit() {
            true => program.limits.time,
            false => program.first_allowance(cells(cases)),
        }
    }

    /// Near a limit, even a run that passes is likely to be slow.
    fn run_cost(&self, cases: &[Case]) -> Duration {
        let program = &self.search.program;
        let typical = program.pace.run(cells(cases));
        match self.best.failure.verdict.is_limit() {
            true => typical.max(program.first_allowance(cells(cases)).min(OVERFLOW_COST) / 2),
            false => typical,
        }
    }
}

pub(super) fn fingerprint(cases: &[Case]) -> u64 {
    let mut hasher = DefaultHasher::new();
    cases.hash(&mut hasher);
    hasher.finish()
}
