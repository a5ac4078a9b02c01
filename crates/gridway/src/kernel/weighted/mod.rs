//! Routes over cell costs, and the two searches that fields share with them.

pub(super) mod buckets;
mod floor;
pub(super) mod successors;
pub(super) mod sweeps;

use self::buckets::{Buckets, Trip};
use self::sweeps::{Sweeps, Until};
use crate::field::cheapest_neighbour;
use crate::kernel::{Effort, Kernel, Outcome};
use crate::path::Path;
use crate::task::{Features, Task};
use crate::{Cell, Place, Result};

/// Between nearer cells, the sweeps' first band costs more than the bucket search.
const NEAR: usize = 24;

#[derive(Default)]
pub(crate) struct Weighted {
    buckets: Buckets,
    sweeps: Sweeps,
}

impl Kernel for Weighted {
    fn names(&self) -> &'static [&'static str] {
        &[Buckets::NAME, Sweeps::NAME]
    }

    fn handles(&self, features: Features) -> bool {
        (Features::COSTS | Features::DIAGONALS | Features::MANY_ENDS).contains(features)
    }

    fn solve(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        mut path: Option<&mut Path>,
    ) -> Result<Outcome> {
        let mut trip = Trip {
            task,
            goals,
            stamina: u64::MAX,
        };
        if let Some((start, goal)) = ends_to_sweep(task, goals, effort) {
            // Where most cells are the cheapest, the estimate leads A* straight to the goal.
            let distance = start.manhattan(goal) as u64;
            if effort.forced.is_none() {
                trip.stamina = 4 * distance;
                match self.buckets.route(&trip, effort, path.as_deref_mut())? {
                    Outcome::Declined => trip.stamina = u64::MAX,
                    outcome => return Ok(outcome),
                }
            }
            if self.sweeps.run(task.grid, start, Until::Goal(goal), effort) {
                return Ok(self.swept_route(task, goal, path).into());
            }
        }
        self.buckets.route(&trip, effort, path)
    }
}

impl Weighted {
    fn swept_route(&self, task: &Task, goal: Cell, path: Option<&mut Path>) -> Option<f64> {
        let total = self.sweeps.total(goal)?;
        if let Some(path) = path {
            let total_of = |cell| {
                let total = task
                    .grid
                    .floor()
                    .covers(cell)
                    .then(|| self.sweeps.total(cell));
                total.flatten().map_or(u32::MAX, u32::from)
            };
            path.begin(goal);
            while let Some(before) = cheapest_neighbour(path.end(), total_of) {
                path.move_to(before);
            }
            path.reverse();
        }
        Some(total.into())
    }
}

/// The start and the goal, if the sweeps should be tried.
fn ends_to_sweep(task: &Task, goals: &Place, effort: &Effort) -> Option<(Cell, Cell)> {
    let (start, goal) = (task.starts.single()?, goals.single()?);
    let worthwhile = || start.manhattan(goal) >= NEAR && Sweeps::suits(task.grid);
    (Sweeps::handles(task) && effort.chooses(Sweeps::NAME, worthwhile)).then_some((start, goal))
}

impl Effort {
    /// Whether to try the kernel `name`: if it is forced, or none is and it is `worthwhile`.
    #[inline]
    pub(super) fn chooses(&self, name: &str, worthwhile: impl FnOnce() -> bool) -> bool {
        self.forced.map_or_else(worthwhile, |forced| forced == name)
    }
}
