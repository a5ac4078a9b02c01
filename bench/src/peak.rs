//! Peak memory, as GNU `time` reports it: a child of a large process would start larger.

use std::process::{Command, Stdio};
use std::time::Instant;

use crate::gridway_binary;

/// One run of the `gridway` command.
pub struct Peak {
    /// The most memory that it held.
    pub megabytes: f64,
    /// By the clock.
    pub seconds: f64,
    /// What it wrote to standard error.
    pub notes: String,
}

impl Peak {
    /// Runs `gridway ARGS`. Says so if GNU `time` is missing.
    ///
    /// # Panics
    /// If the command fails.
    pub fn of(args: &[&str], input: impl Into<Stdio>) -> Option<Self> {
        let mut timed = Command::new("time");
        timed.args(["-f", "\n%M"]).arg(gridway_binary()).args(args);
        let started = Instant::now();
        let Ok(output) = timed.stdin(input).stdout(Stdio::null()).output() else {
            eprintln!("skipped: peak memory needs GNU time");
            return None;
        };
        let seconds = started.elapsed().as_secs_f64();
        let report = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{args:?}: {report}");
        let (notes, kilobytes) = report.trim_end().rsplit_once('\n')?;
        Some(Self {
            megabytes: kilobytes.parse::<f64>().ok()? * 1.024e-3,
            seconds,
            notes: notes.to_owned(),
        })
    }
}
