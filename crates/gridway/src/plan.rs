//! Chooses who answers a task: the first kernel that is exact for it, else the general search.

use crate::field::{Field, Sources};
use crate::kernel::crumble::Crumble;
use crate::kernel::eight::{self, Eight};
use crate::kernel::four::Four;
use crate::kernel::jumps::Jumps;
use crate::kernel::runs::Runs;
use crate::kernel::spread::Spread;
use crate::kernel::weighted::Weighted;
use crate::kernel::{Effort, Kernel, Outcome, crumble, legs, tour};
use crate::path::Path;
use crate::prepared::Lookup;
use crate::search::{self, General};
use crate::task::{Features, Task};
use crate::{Place, Result};

/// Every kernel's scratch memory. None is allocated before its first use.
#[derive(Default)]
pub(crate) struct Planner {
    lookup: Lookup,
    four: Four,
    eight: Eight,
    weighted: Weighted,
    jumps: Jumps,
    runs: Runs,
    crumble: Crumble,
    spread: Spread,
    general: General,
    /// For kernels that build a route out of legs.
    pub spare_path: Path,
}

impl Planner {
    /// In order of preference.
    fn kernels(&mut self) -> [&mut dyn Kernel; 7] {
        [
            &mut self.lookup,
            &mut self.four,
            &mut self.eight,
            &mut self.weighted,
            &mut self.jumps,
            &mut self.runs,
            &mut self.crumble,
        ]
    }

    /// Every name that can be forced.
    pub fn names(&mut self) -> Vec<&'static str> {
        let lists = self.kernels().map(|kernel| kernel.names());
        let others = [Spread::NAMES, &[search::NAME]];
        lists.into_iter().chain(others).flatten().copied().collect()
    }

    /// The least value of the first objective, with its route written over `path`.
    pub fn solve(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        mut path: Option<&mut Path>,
    ) -> Result<Option<f64>> {
        let mut features = task.features;
        features.set(Features::MANY_STARTS, task.starts.single().is_none());
        features.set(Features::MANY_GOALS, goals.single().is_none());
        if eight::has_no_diagonal(task, features) && effort.forced.is_none() {
            let features = task.features - Features::DIAGONALS;
            return self.solve(&Task { features, ..*task }, goals, effort, path);
        }
        // A prepared index answers single legs faster than any kernel answers them all.
        let split_first = task.index.is_some() && legs::handles(features);
        for kernel in self.kernels() {
            let allowed = effort
                .forced
                .is_none_or(|name| kernel.names().contains(&name));
            // No other search knows the crumbling floor, so forcing cannot pass over that one.
            let needed = features.contains(Features::CRUMBLE);
            if split_first || !(allowed || needed) || !kernel.handles(features) {
                continue;
            }
            match kernel.solve(task, goals, effort, path.as_deref_mut())? {
                Outcome::Found(value) => return Ok(Some(value)),
                Outcome::NoRoute => return Ok(None),
                Outcome::Declined => {}
            }
        }
        let may_split = effort.forced != Some(search::NAME);
        if may_split && legs::handles(features) {
            legs::solve(self, task, goals, effort, path)
        } else if may_split && tour::handles(features) {
            tour::solve(self, task, goals, effort, path)
        } else {
            self.general.route(task, goals, effort, path)
        }
    }

    /// Writes the field of `sources` over `field`. The task comes from [`Task::for_field`].
    pub fn fill(
        &mut self,
        task: &Task,
        sources: &Sources,
        effort: &mut Effort,
        field: &mut Field,
    ) -> Result<()> {
        if task.has(Features::CRUMBLE) {
            return crumble::fill(task, sources, effort, field);
        }
        let allowed = effort.forced != Some(search::NAME);
        if allowed && self.spread.fill(task, sources, effort, field)? {
            return Ok(());
        }
        self.general.field(task, sources, effort, field)
    }
}
