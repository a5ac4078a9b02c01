//! Samples a running child and its descendants. Only Linux tells, through `/proc`.

use super::Usage;

#[derive(Default)]
pub(super) struct Sample {
    /// Its time is that on a processor.
    pub usage: Usage,
    /// Some thread is running, or waits for a core or the disk.
    pub awake: bool,
}

impl Sample {
    /// That of a child that has ended. Where a running one cannot be sampled, all its time counts
    /// as sleep.
    pub fn last(mut usage: Usage) -> Self {
        let awake = cfg!(target_os = "linux");
        usage.time *= u32::from(awake);
        Self { usage, awake }
    }
}

#[cfg(not(target_os = "linux"))]
pub(super) fn sample(_leader: u32) -> Sample {
    Sample::default()
}

/// A process that ends while it is being read is left out.
#[cfg(target_os = "linux")]
pub(super) fn sample(leader: u32) -> Sample {
    use procfs::process::Process;
    use std::time::Duration;

    let mut sample = Sample::default();
    let mut pending = vec![leader];
    while let Some(id) = pending.pop() {
        let Ok(process) = Process::new(id as i32) else {
            continue;
        };
        if let Ok(stat) = process.stat() {
            let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
            let millis = ticks * 1000 / procfs::ticks_per_second();
            sample.usage.time += Duration::from_millis(millis);
            sample.usage.memory += stat.rss * procfs::page_size();
        }
        for thread in process.tasks().into_iter().flatten().flatten() {
            sample.awake |= thread.stat().is_ok_and(|stat| "RD".contains(stat.state));
            pending.extend(thread.children().unwrap_or_default());
        }
    }
    sample
}
