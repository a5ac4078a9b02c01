//! What a search may spend, what it has spent, and how it ended.

use crate::report::{DeadEnd, Report};
use crate::task::Task;
use crate::{Error, Result};

/// A work budget that is never used up, and is small enough to add to as an `i64`.
pub(crate) const UNLIMITED: u64 = 1 << 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Outcome<T = f64> {
    /// For a route, the least value of the first objective. For a field, `()`.
    Found(T),
    /// Proved.
    NoRoute,
    /// The work budget, the memory or the width of its numbers did not suffice.
    GaveUp,
}

impl<T> From<Option<T>> for Outcome<T> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::NoRoute, Self::Found)
    }
}

impl Outcome<()> {
    /// That of a kernel for fields.
    pub fn filled(is_filled: bool) -> Self {
        if is_filled {
            Self::Found(())
        } else {
            Self::GaveUp
        }
    }
}

#[derive(Debug)]
pub(crate) struct Effort {
    pub memory_limit: usize,
    /// The kernel that a test insists on.
    pub forced: Option<&'static str>,
    /// The work budget of the attempt under way, in that kernel's own units. A kernel that earns
    /// more as it does well takes this as what it starts with.
    pub budget: u64,
    /// What the attempt under way has done.
    pub work: u64,
    pub report: Report,
}

impl Effort {
    pub fn new(memory_limit: usize) -> Self {
        Self {
            memory_limit,
            forced: None,
            budget: UNLIMITED,
            work: 0,
            report: Report::default(),
        }
    }

    /// Fails if scratch memory of `bytes` in all is past the limit. Ask before allocating, and
    /// ask even if the memory is there already, so that a warm solver answers as a cold one does.
    #[inline]
    pub fn allow(&self, bytes: usize) -> Result<()> {
        if bytes > self.memory_limit {
            return Err(self.out_of_memory());
        }
        Ok(())
    }

    pub fn out_of_memory(&self) -> Error {
        Error::MemoryLimit {
            limit: self.memory_limit,
        }
    }

    #[inline]
    pub fn spend(&mut self, work: u64) {
        self.work += work;
    }

    /// Records that leg `index` of the task, counted from 0, has no route.
    pub fn fail_leg(&mut self, task: &Task, index: usize) {
        let stops = task.rules.stops.len();
        self.report.dead_end = Some(DeadEnd::Leg { index, stops });
    }
}
