//! Runs the program on one input, and judges the run.

use crate::child::End;
use crate::oracle::{Oracle, Test};
use crate::program::{Program, Run};
use crate::{Error, Result};
use std::process::ExitStatus;
use std::time::Duration;

/// What runtimes print when their heap is full.
const OUT_OF_MEMORY: [&str; 5] = [
    "java.lang.OutOfMemoryError",
    "JavaScript heap out of memory",
    "std::bad_alloc",
    "MemoryError",
    "memory allocation of",
];
/// A run is surely in trouble when it takes this many times as long as is typical.
const SLOWDOWN: u32 = 20;

/// How a program failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    WrongAnswer,
    Crash,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

impl Verdict {
    /// What reports call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong answer",
            Self::Crash => "crash",
            Self::TimeLimit => "time limit",
            Self::MemoryLimit => "memory limit",
            Self::OutputLimit => "output limit",
        }
    }

    /// Whether the run was stopped at a limit, and so is slow to repeat.
    pub fn is_limit(self) -> bool {
        !matches!(self, Self::WrongAnswer | Self::Crash)
    }
}

/// An input that the program failed, and how.
#[derive(Clone, Debug)]
pub struct Failure {
    pub verdict: Verdict,
    /// One line on what went wrong.
    pub reason: String,
    pub input: String,
    pub expected: String,
    /// The program's output, or its function's result. Cut short if it was stopped at a limit.
    pub got: String,
    /// The end of the program's standard error.
    pub stderr: String,
}

/// What came of one run.
pub(crate) enum Outcome {
    Passed,
    Failed(Box<Failure>),
    /// An earlier input has failed, so this run was stopped.
    Cancelled,
}

impl Program<'_> {
    /// The time for a first run. An input that should take a moment gets a quarter of the limit,
    /// so that an endless loop costs the whole limit only once.
    pub fn first_allowance(&self, cells: usize) -> Duration {
        let quarter = self.limits.time / 4;
        match self.pace.run(cells) * SLOWDOWN < quarter {
            true => quarter,
            false => self.limits.time,
        }
    }

    /// Judges the program on `test`. A time-out counts only if a second run passes the limit.
    pub fn try_confirmed(
        &self,
        test: &Test,
        cells: usize,
        oracle: &mut Oracle,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Outcome> {
        match self.try_once(test, self.first_allowance(cells), oracle, cancelled)? {
            Outcome::Failed(failure) if failure.verdict == Verdict::TimeLimit => {
                self.try_once(test, self.limits.time, oracle, cancelled)
            }
            outcome => Ok(outcome),
        }
    }

    /// Judges one run of at most `time`.
    pub fn try_once(
        &self,
        test: &Test,
        time: Duration,
        oracle: &mut Oracle,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Outcome> {
        let Run {
            end,
            output,
            stderr,
        } = self.run(&test.input, time, cancelled)?;
        let megabytes = |bytes: u64| bytes as f64 / f64::from(1 << 20);
        let out_of_memory = || {
            let limit = megabytes(self.limits.memory);
            (
                Verdict::MemoryLimit,
                format!("it needed more than {limit} MB"),
            )
        };
        let (verdict, reason) = match end {
            End::Cancelled if cancelled() => return Ok(Outcome::Cancelled),
            End::Cancelled => return Err(Error::Interrupted),
            End::Exited(status) if status.success() => match oracle.objection(test, &output)? {
                Some(reason) => (Verdict::WrongAnswer, reason),
                None => return Ok(Outcome::Passed),
            },
            End::Exited(_) if OUT_OF_MEMORY.iter().any(|words| stderr.contains(words)) => {
                out_of_memory()
            }
            End::Exited(status) => (Verdict::Crash, ending(status)),
            End::OutOfMemory => out_of_memory(),
            End::OutOfTime => (
                Verdict::TimeLimit,
                format!("it ran for more than {} s", time.as_secs_f64()),
            ),
            End::TooMuchOutput => {
                let limit = self.limits.output;
                (
                    Verdict::OutputLimit,
                    format!("it printed more than {limit} bytes"),
                )
            }
        };
        Ok(Outcome::Failed(Box::new(Failure {
            verdict,
            reason,
            input: test.input.clone(),
            expected: test.output.clone(),
            got: output,
            stderr,
        })))
    }
}

fn ending(status: ExitStatus) -> String {
    match status.code() {
        Some(code) => format!("it ended with status {code}"),
        None => format!("it was killed by {status}"),
    }
}
