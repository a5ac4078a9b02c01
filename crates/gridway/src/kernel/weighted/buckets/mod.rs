//! The bucket search: four or eight moves over any costs, under any charge, from any starts.
//!
//! **Idea.** Dijkstra's search, or A* if there are goals, on a ring of buckets no wider than the
//! cheapest move, so that the cells of a bucket need no order. Each cell tries only the successors
//! that a table gives for its arrival and its neighbourhood, and corridors bypass the queue.
//!
//! **Invariant.** A cell whose best total, plus its estimate, lies under the open bucket has it.
//!
//! **Worst case.** Costs of wildly different sizes go through the queue's heaps: O(n log n).

mod expand;
mod labels;
mod layout;
mod queue;
mod search;
mod sizing;
mod total;

use self::labels::Labels;
use self::search::{Ending, Search};
use self::total::Total;
use super::aim::Aim;
use super::reach::Reach;
use super::terrain::Terrain;
use crate::field::Field;
use crate::parts::{Effort, Outcome};
use crate::path::Path;
use crate::task::Task;
use crate::ticks::EXACT_LIMIT;
use crate::{Error, Place, Result};

/// Scratch memory for each width of total, made on first use.
#[derive(Default)]
pub(crate) struct Buckets {
    narrow: Option<Box<Search<u64>>>,
    wide: Option<Box<Search<u128>>>,
}

impl Buckets {
    pub fn route(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        mut path: Option<&mut Path>,
    ) -> Result<Outcome> {
        let terrain = Terrain::new(task);
        let mut ending = route(
            &mut self.narrow,
            &terrain,
            goals,
            effort,
            path.as_deref_mut(),
        );
        if matches!(ending, Ending::Overflow) {
            ending = route(&mut self.wide, &terrain, goals, effort, path);
        }
        Ok(match ending {
            Ending::Goal(_, total) => Outcome::Found(task.ticks.to_cost(total)?),
            Ending::Exhausted => Outcome::NoRoute,
            Ending::GaveUp | Ending::Overflow => Outcome::GaveUp,
        })
    }

    /// Writes the field over `field`, or returns false if it gave up.
    pub fn fill(&mut self, reach: &Reach, effort: &mut Effort, field: &mut Field) -> Result<bool> {
        let mut ending = fill(&mut self.narrow, reach, effort, field)?;
        if matches!(ending, Ending::Overflow) {
            ending = fill(&mut self.wide, reach, effort, field)?;
        }
        Ok(matches!(ending, Ending::Exhausted))
    }
}

/// The search of this width, if its numbers hold the terrain and its memory is allowed.
fn ready<'a, T: Total>(
    search: &'a mut Option<Box<Search<T>>>,
    terrain: &Terrain,
    other_bytes: usize,
    effort: &Effort,
) -> Option<&'a mut Search<T>> {
    let bytes = Labels::<T>::bytes(terrain.layout().len).saturating_add(other_bytes);
    let fits = terrain.fits::<T>() && effort.allow(bytes).is_ok();
    fits.then(|| &mut **search.get_or_insert_default())
}

fn route<T: Total>(
    search: &mut Option<Box<Search<T>>>,
    terrain: &Terrain,
    goals: &Place,
    effort: &mut Effort,
    path: Option<&mut Path>,
) -> Ending {
    let Some(search) = ready(search, terrain, 0, effort) else {
        return Ending::Overflow;
    };
    let aim = Aim::new(terrain, goals);
    let starts = terrain.task.starts.cells().map(|cell| (cell, 0));
    let ending = search.run(terrain, starts, Some(&aim), effort.budget);
    effort.spend(search.work);
    if let (&Ending::Goal(goal, _), Some(path)) = (&ending, path) {
        search.trace(terrain, goal, path);
    }
    ending
}

fn fill<T: Total>(
    search: &mut Option<Box<Search<T>>>,
    reach: &Reach,
    effort: &mut Effort,
    field: &mut Field,
) -> Result<Ending> {
    let terrain = &reach.terrain;
    let (window, ticks, base) = (terrain.window, reach.task.ticks, terrain.base);
    let output_bytes = window.len().saturating_mul(size_of::<f64>() + 1);
    let Some(search) = ready(search, terrain, output_bytes, effort) else {
        return Ok(Ending::Overflow);
    };
    let ending = search.run(terrain, reach.seeds(), None, effort.budget);
    effort.spend(search.work);
    if !matches!(ending, Ending::Exhausted) {
        return Ok(ending);
    }
    let overflows = std::cell::Cell::new(false);
    let cost = |total| {
        let cost = ticks.to_cost(total).map_or(f64::MAX, |cost| base + cost);
        overflows.set(overflows.get() | (cost >= EXACT_LIMIT));
        cost
    };
    search.unload(terrain, cost, field.begin_arrivals(terrain.task, window));
    if overflows.get() {
        *field = Field::default();
        return Err(Error::Overflow);
    }
    Ok(ending)
}
