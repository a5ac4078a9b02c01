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
#[cfg(windows)]
use windows::Group;

use std::fs::File;
use std::io;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

/// Standard error is emptied when it passes this size, so that debug prints cannot fill the disk.
const MAX_STDERR_FILE_BYTES: u64 = 8 << 20;
const SHORTEST_NAP: Duration = Duration::from_micros(150);
const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);
/// A longer gap between two samples means that the watcher was suspended, as by Ctrl-Z.
const LONGEST_GAP: Duration = Duration::from_millis(100);

/// What one run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Processor time plus time asleep. On Linux, waiting for a free core does not count.
    pub time: Duration,
    /// Resident memory, in bytes.
    pub memory: u64,
    /// Standard output, in bytes.
    pub output: u64,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Exited(ExitStatus),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
    Cancelled,
}

/// The files that a child writes. `stderr` is open for appending.
pub(crate) struct Streams<'a> {
    pub stdout: &'a File,
    pub stderr: &'a File,
}

/// What a child has used so far.
#[derive(Clone, Copy, Default)]
struct Usage {
    processor: Duration,
    memory: u64,
}

/// Runs `command` until it ends, passes a limit, or is `cancelled` or interrupted.
pub(crate) fn run(
    command: Command,
    streams: &Streams,
    limits: &Limits,
    cancelled: &dyn Fn() -> bool,
) -> io::Result<End> {
    let mut group = Group::spawn(command, limits)?;
    let started = Instant::now();
    let mut sampled = started;
    let mut asleep = Duration::ZERO;
    loop {
        if cancelled() || interrupt::requested() {
            return Ok(End::Cancelled);
        }
        if let Some((status, usage)) = group.try_finish()? {
            let excess = excess(usage, asleep, streams, limits)?;
            return Ok(excess.unwrap_or(End::Exited(status)));
        }
        let gap = sampled.elapsed();
        if gap >= SAMPLE_INTERVAL {
            sampled += gap;
            let sample = usage::sample(group.id());
            if !sample.awake {
                asleep += gap.min(LONGEST_GAP);
            }
            if let Some(end) = excess(sample.usage, asleep, streams, limits)? {
                return Ok(end);
            }
            if streams.stderr.metadata()?.len() > MAX_STDERR_FILE_BYTES {
                // Windows refuses this on a file open for appending; the time limit still holds.
                let _ = streams.stderr.set_len(0);
            }
        }
        std::thread::sleep((started.elapsed() / 16).clamp(SHORTEST_NAP, SAMPLE_INTERVAL));
    }
}

fn excess(
    usage: Usage,
    asleep: Duration,
    streams: &Streams,
    limits: &Limits,
) -> io::Result<Option<End>> {
    // Where a running child cannot be sampled, all its time has been counted as sleep already.
    let time = match usage::SAMPLES {
        true => usage.processor + asleep,
        false => asleep,
    };
    Ok(if streams.stdout.metadata()?.len() > limits.output {
        Some(End::TooMuchOutput)
    } else if usage.memory > limits.memory {
        Some(End::OutOfMemory)
    } else if time > limits.time {
        Some(End::OutOfTime)
    } else {
        None
    })
}
