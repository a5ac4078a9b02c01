//! The search for an input that a program fails.

use crate::child::interrupt::{self, Deferral};
use crate::generate::{Family, Generator, Recipe, Schedule, Size};
use crate::program::Program;
use crate::shrink::{Example, Shrinker};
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
#[derive(Clone, Debug)]
pub struct Report {
    /// The inputs that passed, before the one that failed if any did.
    pub passed: Vec<Tried>,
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
    let (passed, first) = search.find()?;
    let counterexample = first.map(|(origin, example)| -> Result<_> {
        let (example, cut_short) = Shrinker::new(&search, origin.family, example).run()?;
        Ok(Counterexample {
            sizes: example.cases.iter().map(Size::of).collect(),
            failure: example.failure,
            origin,
            cut_short,
        })
    });
    let counterexample = counterexample.transpose()?;
    if interrupt::requested() {
        return Err(Error::Interrupted);
    }
    Ok(Report {
        passed,
        limits: search.program.limits,
        counterexample,
    })
}

pub(crate) struct Search<'a> {
    pub generator: Generator<'a>,
    pub program: Program<'a>,
    pub settings: &'a Settings,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

impl Search<'_> {
    /// The inputs that passed, and the first that did not.
    fn find(&self) -> Result<(Vec<Tried>, Option<(Tried, Example)>)> {
        let started = Instant::now();
        let passed = Mutex::new(Vec::new());
        let lock = || passed.lock().unwrap_or_else(PoisonError::into_inner);
        let schedule = Schedule::new(&self.generator, self.program.language, self.settings.seed);
        // However short the time, a search that says "nothing found" has tried something.
        let has_time = |index: usize| {
            let is_starting = index < STARTING_RECIPES && lock().is_empty();
            (is_starting || started.elapsed() < self.settings.duration) && !interrupt::requested()
        };
        let recipes = schedule.take(self.settings.inputs).enumerate();
        let recipes = recipes.take_while(|(index, _)| has_time(*index));
        let found =
            ordered::first(
                recipes,
                self.settings.threads,
                |(index, recipe), beaten| match self.attempt(&recipe, beaten).transpose()? {
                    Ok((cases, Outcome::Failed(failure))) => {
                        let failure = *failure;
                        Some(Ok((tried(&recipe, &cases), Example { cases, failure })))
                    }
                    Ok((cases, Outcome::Passed)) => {
                        let mut passed = lock();
                        passed.push((index, tried(&recipe, &cases)));
                        let (elapsed, passed) = (started.elapsed(), passed.len());
                        (self.progress)(Progress::Searching { elapsed, passed });
                        None
                    }
                    Ok((_, Outcome::Cancelled)) => None,
                    Err(error) => Some(Err(error)),
                },
            );
        let mut passed = std::mem::take(&mut *lock());
        passed.retain(|(index, _)| found.as_ref().is_none_or(|(first, _)| index < first));
        passed.sort_by_key(|(index, _)| *index);
        if passed.is_empty() && found.is_none() && !interrupt::requested() {
            return Err(self.generator.no_input(None, None));
        }
        let passed = passed.into_iter().map(|(_, tried)| tried).collect();
        Ok((passed, found.map(|(_, found)| found).transpose()?))
    }

    fn attempt(
        &self,
        recipe: &Recipe,
        beaten: &dyn Fn() -> bool,
    ) -> Result<Option<(Vec<Case>, Outcome)>> {
        let mut oracle = self.generator.oracle();
        let Some(cases) = self.generator.cook(recipe, &mut oracle)? else {
            return Ok(None);
        };
        let test = oracle.test(self.generator.problem.write(&cases))?;
        let outcome = self
            .program
            .try_confirmed(&test, cells(&cases), &mut oracle, beaten)?;
        Ok(Some((cases, outcome)))
    }
}

/// Recipes that may come to nothing before a problem is held to have no legal input.
const STARTING_RECIPES: usize = 200;

pub(crate) fn cells(cases: &[Case]) -> usize {
    cases.iter().map(|case| case.cells.len()).sum()
}

fn tried(recipe: &Recipe, cases: &[Case]) -> Tried {
    let largest = cases.iter().map(Size::of).max_by_key(|size| size.cells());
    Tried {
        family: recipe.family,
        size: largest.unwrap_or(recipe.size),
    }
}
