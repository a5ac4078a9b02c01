//! The generators, and searches on real programs.

mod catching;
mod generating;
mod hunting;
mod languages;
#[cfg(target_os = "linux")]
mod limits;

use gridway::Solver;
use gridway_judge::{Problem, Standard};
use gridway_stress::{Counterexample, Overrides, Report, Result, Settings, Setup, Subject, stress};
use std::path::{Path, PathBuf};
use std::time::Duration;

fn problem(id: &str) -> Problem {
    Problem::load(id).unwrap()
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/programs")
        .join(name)
}

/// Counts inputs, so that a busy machine changes nothing.
fn settings(inputs: usize) -> Settings {
    Settings {
        inputs,
        duration: Duration::MAX,
        ..Settings::default()
    }
}

/// Allows long runs, for the same reason.
fn setup(subject: Subject) -> Setup {
    Setup {
        subject,
        against: None,
        overrides: Overrides {
            time: Some(Duration::from_secs(60)),
            ..Overrides::default()
        },
    }
}

fn search(id: &str, source: PathBuf, settings: &Settings) -> Result<Report> {
    stress(
        &problem(id),
        &setup(Subject::Source(source)),
        settings,
        &|_| {},
    )
}

#[track_caller]
fn caught(report: Result<Report>) -> Counterexample {
    report
        .unwrap()
        .counterexample
        .expect("the program is wrong")
}

#[track_caller]
fn assert_legal(problem: &Problem, input: &str) {
    let verdict = problem.check_input(&mut Solver::new(), input.as_bytes(), Standard::Assumed);
    let verdict = verdict.unwrap();
    assert!(
        verdict.is_accepted(),
        "{}: {verdict:?}\n{input}",
        problem.id
    );
}
