//! Fast special cases. Each says which features it handles, and the planner tries them in turn.

pub(crate) mod crumble;
pub(crate) mod eight;
pub(crate) mod four;
pub(crate) mod jumps;
pub(crate) mod legs;
pub(crate) mod runs;
pub(crate) mod spread;
pub(crate) mod tour;
pub(crate) mod weighted;

use crate::path::Path;
use crate::report::DeadEnd;
use crate::task::{Features, Task};
use crate::{Error, Place, Report, Result};

/// A family of kernels for routes, with the scratch memory that it reuses between queries.
///
/// The route must depend on the task alone, never on what the scratch memory held.
pub(crate) trait Kernel {
    /// The names that it reports, and that tests can force.
    fn names(&self) -> &'static [&'static str];

    /// Whether it is exact for a task with these features. List what is handled, never what is
    /// not, so that a new rule falls through to the general search.
    fn handles(&self, features: Features) -> bool;

    /// Finds a best route to `goals`, and writes it over `path` if there is one.
    fn solve(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Result<Outcome>;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Outcome {
    /// The least value of the first objective.
    Found(f64),
    NoRoute,
    /// Another kernel must answer.
    Declined,
}

impl From<Option<f64>> for Outcome {
    fn from(value: Option<f64>) -> Self {
        value.map_or(Self::NoRoute, Self::Found)
    }
}

/// What a query may spend, and what it has spent.
#[derive(Debug)]
pub(crate) struct Effort {
    pub memory_limit: usize,
    /// The kernel that a test insists on.
    pub forced: Option<&'static str>,
    pub report: Report,
}

impl Effort {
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

    /// Whether to try the kernel `name`: if it is forced, or none is and it is `worthwhile`.
    #[inline]
    pub fn chooses(&self, name: &str, worthwhile: impl FnOnce() -> bool) -> bool {
        self.forced.map_or_else(worthwhile, |forced| forced == name)
    }

    /// Records that `kernel` ran and did `work`.
    #[inline]
    pub fn note(&mut self, kernel: &'static str, work: u64) {
        self.report.kernel = kernel;
        self.report.work += work;
    }

    /// Records that leg `index` of the task, counted from 0, has no route.
    pub fn fail_leg(&mut self, task: &Task, index: usize) {
        let stops = task.rules.stops.len();
        self.report.dead_end = Some(DeadEnd::Leg { index, stops });
    }
}
