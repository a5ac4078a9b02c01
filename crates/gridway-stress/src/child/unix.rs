//! A child and its process group on Unix.
//!
//! Only `wait4` tells what a child used, so it is reaped here and not by a library.
#![allow(unsafe_code)]

use super::{Limits, Usage};
use rustix::process::{self, Pid, Resource, Signal, WaitId, WaitIdOptions};
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

/// Judges let the stack grow to the memory limit. Threads reserve as much each, hence a cap.
const MAX_STACK_BYTES: u64 = 1 << 30;
const MIN_STACK_BYTES: u64 = 8 << 20;
const MAX_RSS_UNIT: u64 = if cfg!(target_vendor = "apple") {
    1
} else {
    1024
};

/// A running child. Dropping it kills its whole group.
pub(super) struct Group {
    leader: Pid,
    reaped: bool,
}

impl Group {
    pub fn spawn(mut command: Command, limits: &Limits) -> io::Result<Self> {
        let stack = limits.memory.clamp(MIN_STACK_BYTES, MAX_STACK_BYTES);
        // SAFETY: `prepare_child` only makes system calls; it takes no lock and allocates nothing.
        unsafe {
            command.pre_exec(move || {
                prepare_child(stack);
                Ok(())
            });
        }
        let child = command.process_group(0).spawn()?;
        Ok(Self {
            leader: Pid::from_child(&child),
            reaped: false,
        })
    }

    pub fn id(&self) -> u32 {
        self.leader.as_raw_pid().unsigned_abs()
    }

    /// If the child has ended, kills what it left running and gives its status.
    pub fn try_finish(&mut self) -> io::Result<Option<(ExitStatus, Usage)>> {
        // The leader is not reaped yet, so its id cannot pass to a stranger before the kill.
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        match process::waitid(WaitId::Pid(self.leader), peek)? {
            Some(_) => self.kill_and_reap().map(Some),
            None => Ok(None),
        }
    }

    fn kill_and_reap(&mut self) -> io::Result<(ExitStatus, Usage)> {
        // Either fails only if nothing is left to kill. The leader may have left its group.
        let _ = process::kill_process_group(self.leader, Signal::KILL);
        let _ = process::kill_process(self.leader, Signal::KILL);
        self.reaped = true;
        let mut status = 0;
        let mut used = empty_rusage();
        // SAFETY: both pointers are to live locals of the right types.
        while unsafe { libc::wait4(self.leader.as_raw_pid(), &mut status, 0, &mut used) } < 0 {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        // A child's peak starts at its parent's size, so only a higher one is surely its own.
        let own_peak = used.ru_maxrss > own_max_rss();
        let usage = Usage {
            time: duration(used.ru_utime) + duration(used.ru_stime),
            memory: u64::from(own_peak) * used.ru_maxrss as u64 * MAX_RSS_UNIT,
        };
        Ok((ExitStatus::from_raw(status), usage))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        if !self.reaped {
            let _ = self.kill_and_reap();
        }
    }
}

/// Runs between `fork` and `exec`. The child can run without any of these, so errors are dropped.
fn prepare_child(stack: u64) {
    for (resource, wanted) in [(Resource::Stack, stack), (Resource::Core, 0)] {
        let mut limit = process::getrlimit(resource);
        limit.current = Some(wanted.min(limit.maximum.unwrap_or(u64::MAX)));
        let _ = process::setrlimit(resource, limit);
    }
    #[cfg(target_os = "linux")]
    let _ = process::set_parent_process_death_signal(Some(Signal::KILL));
}

fn own_max_rss() -> libc::c_long {
    let mut used = empty_rusage();
    // SAFETY: the pointer is to a live local of the right type.
    unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut used) };
    used.ru_maxrss
}

fn empty_rusage() -> libc::rusage {
    // SAFETY: the struct holds only integers.
    unsafe { std::mem::zeroed() }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}
