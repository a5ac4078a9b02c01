//! Counts what a preparation spends, and tells its caller how far it has come.

use std::ops::ControlFlow;

/// The budget ran out, or the caller asked to stop.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spent;

pub(crate) type Progress<'a> = &'a mut dyn FnMut(f64) -> ControlFlow<()>;

/// Some milliseconds' worth.
const WORK_BETWEEN_REPORTS: u64 = 1 << 22;

pub(crate) struct Meter<'a> {
    work_limit: u64,
    memory_limit: usize,
    work: u64,
    /// The bytes of the parts that are finished.
    pub held: usize,
    share_done: f64,
    next_report: u64,
    progress: Option<Progress<'a>>,
    stopped: bool,
}

impl<'a> Meter<'a> {
    pub fn new(work_limit: u64, memory_limit: usize, progress: Option<Progress<'a>>) -> Self {
        Self {
            work_limit,
            memory_limit,
            work: 0,
            held: 0,
            share_done: 0.0,
            next_report: 0,
            progress,
            stopped: false,
        }
    }

    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<(), Spent> {
        self.work += work;
        if self.work >= self.next_report {
            self.next_report = self.work + WORK_BETWEEN_REPORTS;
            self.report(self.work as f64 / self.work_limit.max(1) as f64);
        }
        (self.work <= self.work_limit && !self.stopped)
            .then_some(())
            .ok_or(Spent)
    }

    /// Fails unless so much more work fits.
    pub fn foresee(&self, work: u64) -> Result<(), Spent> {
        (self.work.saturating_add(work) <= self.work_limit)
            .then_some(())
            .ok_or(Spent)
    }

    /// Fails unless `bytes` more than the finished parts fit.
    pub fn allow(&self, bytes: usize) -> Result<(), Spent> {
        (self.held.saturating_add(bytes) <= self.memory_limit)
            .then_some(())
            .ok_or(Spent)
    }

    /// Reports a share of the whole. What the caller sees never falls.
    pub fn report(&mut self, share: f64) {
        self.share_done = self.share_done.max(share.min(1.0));
        if let Some(progress) = self.progress.as_mut().filter(|_| !self.stopped) {
            self.stopped = progress(self.share_done).is_break();
        }
    }
}
