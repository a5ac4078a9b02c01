//! A hunt on this machine, where programs are child processes.

use crate::child::interrupt::{self, Deferral};
use crate::program::Program;
use crate::{Caveat, Error, Host, Overrides, Progress, Report, Result, Runner, Settings, Subject};
use gridway_judge::Problem;
use std::time::{Duration, Instant};

/// The programs to run.
#[derive(Clone, Debug)]
pub struct Setup {
    pub subject: Subject,
    /// The program that gives the right answers, in place of the problem's rules.
    pub against: Option<Subject>,
    pub overrides: Overrides,
}

struct Machine<'a> {
    started: Instant,
    progress: &'a (dyn Fn(Progress) + Sync),
}

impl Host for Machine<'_> {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn is_stopped(&self) -> bool {
        interrupt::requested()
    }

    fn show(&self, progress: Progress) {
        (self.progress)(progress);
    }
}

/// Builds the programs, and then [hunts](crate::hunt()).
///
/// A signal to stop, such as Ctrl-C, takes effect once every child is dead and every temporary
/// file is gone. If the process survives it, the result is [`Error::Interrupted`].
pub fn stress(
    problem: &Problem,
    setup: &Setup,
    settings: &Settings,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Report> {
    // Declared first, so that it is dropped last.
    let _deferral = Deferral::begin();
    progress(Progress::Compiling);
    let build = |subject| Program::build(problem, subject, setup.overrides);
    let program = build(&setup.subject)?;
    let reference = setup.against.as_ref().map(build).transpose();
    let reference = reference.map_err(Error::of_reference)?;
    let machine = Machine {
        started: Instant::now(),
        progress,
    };
    let reference = reference.as_ref().map(|program| program as &dyn Runner);
    let mut report = crate::hunt(problem, &program, reference, settings, &machine)?;
    if !crate::site::takes_answers(problem) && program.needs_input_file()? {
        report.caveats.push(Caveat::InputFile);
    }
    (report.caveats).extend(
        program
            .needs_visual_studio()
            .then_some(Caveat::VisualStudio),
    );
    match interrupt::requested() {
        true => Err(Error::Interrupted),
        false => Ok(report),
    }
}
