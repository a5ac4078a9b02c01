//! Each limit gives its verdict, and a stopped program leaves nothing behind.

use crate::{caught, problem, settings, setup};
use gridway_stress::{End, Error, Failure, Overrides, Report, Result, Subject, Verdict, stress};
use gridway_testkit::installed;
use std::path::Path;
use std::time::{Duration, Instant};

/// The one input of this problem is a 1x1 grid, whose answer is 0.
fn run(command: &[&str], overrides: Overrides) -> Result<Report> {
    let mut problem = problem("boj-1261");
    (problem.limits.rows, problem.limits.cols) = (1..=1, 1..=1);
    problem.sample = None;
    let arguments = command[1..].iter().map(Into::into).collect();
    let mut setup = setup(Subject::Command(command[0].into(), arguments));
    setup.overrides = overrides;
    stress(&problem, &setup, &settings(1), &|_| {})
}

fn failure(script: &str, argument: &Path, overrides: Overrides) -> Failure {
    caught(run(
        &["sh", "-c", script, argument.to_str().unwrap()],
        overrides,
    ))
    .failure
}

fn time(millis: u64) -> Overrides {
    Overrides {
        time: Some(Duration::from_millis(millis)),
        ..Overrides::default()
    }
}

/// A killed process takes a moment to go, and may stay as a zombie where nothing reaps orphans.
fn assert_dies(id: &str) {
    let started = Instant::now();
    while std::fs::read_to_string(format!("/proc/{id}/stat"))
        .is_ok_and(|stat| !stat.contains(") Z"))
    {
        assert!(started.elapsed().as_secs() < 60, "process {id} lives");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn a_time_out_is_run_twice_and_its_descendants_and_folders_go() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let script = r#"sleep 600 & echo "$! $PWD" >> "$0"; wait"#;
    assert_eq!(
        failure(script, log.path(), time(300)).verdict,
        Verdict::TimeLimit
    );
    let log = std::fs::read_to_string(log).unwrap();
    assert_eq!(log.lines().count(), 2);
    for (id, folder) in log.lines().flat_map(|line| line.split_once(' ')) {
        assert_dies(id);
        assert!(!Path::new(folder).parent().unwrap().exists());
    }
}

#[test]
fn a_descendants_processor_time_counts() {
    let script = "(while :; do :; done) & wait";
    assert_eq!(
        failure(script, Path::new(""), time(100)).verdict,
        Verdict::TimeLimit
    );
}

#[test]
fn one_slow_run_is_no_failure() {
    let folder = tempfile::tempdir().unwrap();
    let marker = folder.path().join("ran");
    let script = r#"mkdir "$0" && sleep 600; echo 0"#;
    let report = run(&["sh", "-c", script, marker.to_str().unwrap()], time(1000)).unwrap();
    assert!(report.counterexample.is_none() && report.passed.len() == 1);
}

#[test]
fn what_a_finished_program_left_running_is_killed() {
    let failure = failure(
        "sleep 600 & echo $! >&2; exit 3",
        Path::new(""),
        time(60_000),
    );
    assert_eq!(
        (failure.verdict, failure.end),
        (Verdict::Crash, End::Exited(3))
    );
    assert_dies(failure.stderr.trim());
}

#[test]
fn endless_output_is_stopped() {
    let overrides = Overrides {
        output: Some(1000),
        ..time(60_000)
    };
    let failure = caught(run(&["yes"], overrides)).failure;
    assert_eq!(failure.verdict, Verdict::OutputLimit);
    assert!(failure.got.starts_with("y\ny\n") && failure.got.len() <= 8 << 10);
}

#[test]
fn too_much_memory_is_stopped() {
    if installed("python3") {
        let overrides = Overrides {
            memory: Some(40 << 20),
            ..time(60_000)
        };
        let script = "import time; held = b'x' * 80_000_000; time.sleep(600)";
        let failure = caught(run(&["python3", "-c", script], overrides)).failure;
        assert_eq!(failure.verdict, Verdict::MemoryLimit);
    }
}

#[test]
fn a_missing_program_is_an_error_and_no_verdict() {
    let error = run(&["gridway-no-such-program"], time(1000)).unwrap_err();
    assert!(matches!(error, Error::Start { .. }), "{error}");
}

#[test]
fn a_pass_tells_the_time_and_the_memory() {
    if installed("python3") {
        let script = "import time; held = b'x' * 50_000_000; time.sleep(0.2); print(0)";
        let usage = run(&["python3", "-c", script], time(60_000))
            .unwrap()
            .usage();
        assert!(
            usage.time.as_millis() >= 100 && usage.memory >= 50_000_000,
            "{usage:?}"
        );
    }
}
