//! The search for an input that a program fails.

use crate::child::interrupt::{self, Deferral};
use crate::generate::{Family, Generator, Recipe, Schedule, Seen, Size, fingerprint};
use crate::program::Program;
use crate::referee::{self, Example, Search, cells};
use crate::trial::{Failure, Outcome};
use crate::{Error, Limits, Overrides, Result, Subject, ordered};
use gridway_judge::{Case, Problem};
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// How to search.
#[derive(Clone, Debug)]
pub struct Settings {
    pub seed: u64,
    /// No new input is tried after this long. Compiling and shrinking come on top.
    pub duration: Duration,
    /// No more inputs than this are tried.
    pub inputs: usize,
    /// How many runs go at once. The result does not depend on it.
    pub threads: usize,
    pub overrides: Overrides,
    /// The memory limit of the solver that gives the right answers.
    pub memory_limit: Option<usize>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            seed: 1,
            duration: Duration::from_secs(10),
            inputs: usize::MAX,
            threads: std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
            overrides: Overrides::default(),
            memory_limit: None,
        }
    }
}

/// What a search is doing now.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    Compiling,
    Searching { elapsed: Duration, passed: usize },
    Shrinking { size: Size },
}

/// What a search found.
#[derive(Debug)]
pub struct Report {
    /// The inputs that passed, before the one that failed if any did.
    pub passed: Vec<Tried>,
    /// For each input that was left out, the limit that kept the solver from answering it.
    pub unsolved: Vec<Error>,
    /// The limits that the program ran under.
    pub limits: Limits,
    pub counterexample: Option<Counterexample>,
}

/// One input of the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tried {
    pub family: Family,
    /// That of its largest case.
    pub size: Size,
}

/// The smallest failure that was found.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub failure: Failure,
    /// The size of each of its cases.
    pub sizes: Vec<Size>,
    /// The input that failed first.
    pub origin: Tried,
    /// Shrinking was stopped by the clock, so another run may get further.
    pub cut_short: bool,
}

/// Builds `subject`, runs it on legal inputs of `problem`, and shrinks the first that it fails.
///
/// A signal to stop, such as Ctrl-C, takes effect once every child is dead and every temporary
/// file is gone. If the process survives it, the result is [`Error::Interrupted`].
pub fn stress(
    problem: &Problem,
    subject: &Subject,
    settings: &Settings,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Report> {
    // Declared first, so that it is dropped last.
    let _deferral = Deferral::begin();
    progress(Progress::Compiling);
    let program = Program::build(problem, subject, settings.overrides)?;
    let search = Search {
        generator: Generator::new(problem, settings.memory_limit),
        program,
        settings,
        progress,
    };
    let (mut report, first) = search.find()?;
    if let Some((origin, example)) = first {
        let (example, cut_short) = referee::shrink(&search, origin.family, example)?;
        report.counterexample = Some(Counterexample {
            sizes: example.cases.iter().map(Size::of).collect(),
            failure: example.failure,
            origin,
            cut_short,
        });
    }
    match interrupt::requested() {
        true => Err(Error::Interrupted),
        false => Ok(report),
    }
}

/// What came of the inputs that did not fail, each with its place in the schedule.
#[derive(Default)]
struct Log {
    passed: Vec<(usize, Tried)>,
    /// Inputs that the solver could not answer within its limits.
    unsolved: Vec<(usize, Error)>,
}

impl Search<'_> {
    /// Tries inputs until one fails. The report has no counterexample yet.
    fn find(&self) -> Result<(Report, Option<(Tried, Example)>)> {
        let started = Instant::now();
        let log = Mutex::new(Log::default());
        let seen = Mutex::new(Seen::default());
        let schedule = Schedule::new(&self.generator, self.program.pace, self.settings.seed);
        // However short the time, a search that says "nothing found" has tried something.
        let has_time = |index| index == 0 || started.elapsed() < self.settings.duration;
        let recipes = schedule.take(self.settings.inputs).enumerate();
        let recipes = recipes.take_while(|&(index, _)| has_time(index) && !interrupt::requested());
        let found = ordered::first(recipes, self.settings.threads, |(index, recipe), beaten| {
            let attempt = self.attempt(recipe, beaten, |cases| {
                let print = fingerprint(cases);
                seen.lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .is_new(index, print)
            });
            let mut log = log.lock().unwrap_or_else(PoisonError::into_inner);
            match attempt {
                Ok((tried, cases, Outcome::Failed(failure))) => {
                    let failure = *failure;
                    return Some(Ok((tried, Example { cases, failure })));
                }
                Ok((tried, _, Outcome::Passed)) => log.passed.push((index, tried)),
                Ok((_, _, Outcome::Cancelled)) => {}
                Err(error) if error.is_limit() && index > 0 => log.unsolved.push((index, error)),
                Err(error) => return Some(Err(error)),
            }
            let (elapsed, passed) = (started.elapsed(), log.passed.len());
            (self.progress)(Progress::Searching { elapsed, passed });
            None
        });
        let log = log.into_inner().unwrap_or_else(PoisonError::into_inner);
        let end = found.as_ref().map_or(usize::MAX, |(index, _)| *index);
        let report = Report {
            passed: before(end, log.passed).collect(),
            unsolved: before(end, log.unsolved).collect(),
            limits: self.program.limits,
            counterexample: None,
        };
        Ok((report, found.map(|(_, found)| found).transpose()?))
    }

    fn attempt(
        &self,
        recipe: Recipe,
        beaten: &dyn Fn() -> bool,
        is_new: impl Fn(&[Case]) -> bool,
    ) -> Result<(Tried, Vec<Case>, Outcome)> {
        let mut oracle = self.generator.oracle();
        let (family, cases) = self.generator.cook_or_substitute(recipe, &mut oracle)?;
        let test = oracle.test(self.generator.problem.write(&cases))?;
        let outcome = match is_new(&cases) {
            true => self
                .program
                .try_confirmed(&test, cells(&cases), &mut oracle, beaten)?,
            false => Outcome::Cancelled,
        };
        let largest = cases.iter().map(Size::of).max_by_key(|size| size.cells());
        let size = largest.unwrap_or(recipe.size);
        Ok((Tried { family, size }, cases, outcome))
    }
}

/// The entries before `end`, in order.
fn before<T>(end: usize, mut entries: Vec<(usize, T)>) -> impl Iterator<Item = T> {
    entries.retain(|(index, _)| *index < end);
    entries.sort_by_key(|(index, _)| *index);
    entries.into_iter().map(|(_, entry)| entry)
}
