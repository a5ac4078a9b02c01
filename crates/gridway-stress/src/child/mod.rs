//! Runs one child process in its own group, watches what it uses, and leaves none of it alive.
//!
//! The child's streams are files, as on a judge. So no pipe can fill up, and no grandchild can
//! keep a run open. The watcher polls; nothing limits the address space, since Java and Node
//! reserve far more of it than they use.

pub(crate) mod interrupt;
#[cfg(unix)]
mod unix;
mod usage;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
use unix::Group;
use usage::Sample;
#[cfg(windows)]
use windows::Group;

use crate::{End, Limits, Usage};
use std::fs::File;
use std::io;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

/// Standard error is emptied when it passes this size, so that debug prints cannot fill the disk.
const MAX_STDERR_FILE_BYTES: u64 = 8 << 20;
const SHORTEST_NAP: Duration = Duration::from_micros(150);
/// A young child is sampled more often, so that the memory of a short run is seen.
const SHORTEST_SAMPLE_INTERVAL: Duration = Duration::from_millis(2);
const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);
/// A longer gap between two samples means that the watcher was suspended, as by Ctrl-Z.
const LONGEST_GAP: Duration = Duration::from_millis(100);

/// The files that a child writes. `stderr` is open for appending.
pub(crate) struct Streams<'a> {
    pub stdout: &'a File,
    pub stderr: &'a File,
}

/// Runs `command` until it ends, passes a limit, or is `cancelled` or interrupted.
pub(crate) fn run(
    command: Command,
    streams: &Streams,
    limits: &Limits,
    cancelled: &dyn Fn() -> bool,
) -> io::Result<(End, Usage)> {
    let mut group = Group::spawn(command, limits)?;
    let started = Instant::now();
    let mut sampled = started;
    let (mut asleep, mut most) = (Duration::ZERO, Usage::default());
    loop {
        if cancelled() || interrupt::requested() {
            return Ok((End::Cancelled, most));
        }
        let (finished, gap) = (group.try_finish()?, sampled.elapsed());
        let interval = (started.elapsed() / 4).clamp(SHORTEST_SAMPLE_INTERVAL, SAMPLE_INTERVAL);
        if finished.is_some() || gap >= interval {
            sampled += gap;
            let sample = match finished {
                Some((_, usage)) => Sample::last(usage),
                None => usage::sample(group.id()),
            };
            if !sample.awake {
                asleep += gap.min(LONGEST_GAP);
            }
            most = most.max(Usage {
                time: sample.usage.time + asleep,
                ..sample.usage
            });
            let end = excess(most, streams, limits)?;
            if let Some(end) = end.or(finished.map(|(status, _)| ending(status))) {
                return Ok((end, most));
            }
            if streams.stderr.metadata()?.len() > MAX_STDERR_FILE_BYTES {
                // Windows refuses this on a file open for appending; the time limit still holds.
                let _ = streams.stderr.set_len(0);
            }
        }
        std::thread::sleep((started.elapsed() / 16).clamp(SHORTEST_NAP, SAMPLE_INTERVAL));
    }
}

fn excess(usage: Usage, streams: &Streams, limits: &Limits) -> io::Result<Option<End>> {
    Ok(if streams.stdout.metadata()?.len() > limits.output {
        Some(End::TooMuchOutput)
    } else if usage.memory > limits.memory {
        Some(End::OutOfMemory)
    } else if usage.time > limits.time {
        Some(End::OutOfTime)
    } else {
        None
    })
}

fn ending(status: ExitStatus) -> End {
    (status.code()).map_or_else(|| End::Killed(status.to_string()), End::Exited)
}
