//! Samples a running child and its descendants. Only Linux tells, through `/proc`.

use super::Usage;

/// Whether [`sample`] sees anything on this system.
pub(super) const SAMPLES: bool = cfg!(target_os = "linux");

#[derive(Default)]
pub(super) struct Sample {
    pub usage: Usage,
    /// Some thread is running, or waits for a core or the disk.
    pub awake: bool,
}

#[cfg(not(target_os = "linux"))]
pub(super) fn sample(_leader: u32) -> Sample {
    Sample::default()
}

#[cfg(target_os = "linux")]
pub(super) use linux::sample;

#[cfg(target_os = "linux")]
mod linux {
    use super::Sample;
    use std::fs;
    use std::path::Path;
    use std::time::Duration;

    /// Fields of `stat`, counted from the one after the process's name: see proc_pid_stat(5).
    const STATE: usize = 0;
    const TIMES: std::ops::Range<usize> = 11..15;
    const RESIDENT_PAGES: usize = 21;

    pub fn sample(leader: u32) -> Sample {
        let mut sample = Sample::default();
        let mut pending = vec![leader.to_string()];
        while let Some(id) = pending.pop() {
            let process = Path::new("/proc").join(id);
            add_usage(&stat(&process), &mut sample);
            let threads = fs::read_dir(process.join("task")).into_iter().flatten();
            for thread in threads.flatten().map(|entry| entry.path()) {
                let fields = stat(&thread);
                sample.awake |= fields.get(STATE).is_some_and(|s| s == "R" || s == "D");
                let children = fs::read_to_string(thread.join("children")).unwrap_or_default();
                pending.extend(children.split_whitespace().map(String::from));
            }
        }
        sample
    }

    fn add_usage(fields: &[String], sample: &mut Sample) {
        let number = |at: usize| fields.get(at).and_then(|f| f.parse().ok()).unwrap_or(0u64);
        let ticks: u64 = TIMES.map(number).sum();
        sample.usage.processor +=
            Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
        sample.usage.memory += number(RESIDENT_PAGES) * rustix::param::page_size() as u64;
    }

    /// No fields if the process is gone. Its name may hold spaces, brackets and broken UTF-8.
    fn stat(folder: &Path) -> Vec<String> {
        let bytes = fs::read(folder.join("stat")).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let fields = text.rsplit_once(')').map_or("", |(_, fields)| fields);
        fields.split_whitespace().map(String::from).collect()
    }
}
