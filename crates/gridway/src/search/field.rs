//! Fields from the general search: run it dry, and keep each cell's best finished route.

use super::score::Score;
use super::state::State;
use super::{General, Job, Search};
use crate::field::{Field, Link, Sources, Tree};
use crate::parts::Effort;
use crate::task::Task;
use crate::ticks::exact;
use crate::{Objective, Result};

const NONE: u32 = u32::MAX;

impl General {
    pub fn field(
        &mut self,
        task: &Task,
        sources: &Sources,
        effort: &mut Effort,
        field: &mut Field,
    ) -> Result<()> {
        let base = sources.least_value();
        let head_starts = sources
            .groups()
            .map(|(_, value)| task.ticks.flat(value - base));
        let job = Job::new(task, None, head_starts.max().unwrap_or(0), effort)?;
        *field = if job.scoring.is_narrow {
            self.narrow.field(&job, sources, effort)?
        } else {
            self.wide.field(&job, sources, effort)?
        };
        Ok(())
    }
}

impl<S: Score> Search<S> {
    fn field(&mut self, job: &Job, sources: &Sources, effort: &mut Effort) -> Result<Field> {
        let (task, base) = (job.task, sources.least_value());
        let cells = task.grid.cell_count();
        let starts = sources.groups().filter(|_| sources.max_cost >= base);
        let starts = starts.flat_map(|(place, value)| {
            let ticks = task.ticks.flat(value - base);
            place.cells().map(move |cell| (cell, ticks))
        });
        let output_bytes = cells.saturating_mul(size_of::<(u32, u128)>());
        self.start(job, starts, output_bytes, effort)?;

        let limit = task.ticks.at_most((sources.max_cost - base).max(0.0));
        let cost_first = task.first == Objective::Cost;
        let (mut ends, mut totals) = (vec![NONE; cells], vec![0; cells]);
        self.run(job, effort, |cell, state, score, link| {
            let (at, total) = (job.number(cell) as usize, score.first(job.scoring.shift));
            if cost_first && total > limit {
                return true;
            }
            if ends[at] == NONE && job.model.unfinished(state).is_none() {
                (ends[at], totals[at]) = (link, total);
            }
            false
        })?;

        let links = keep_routes(&self.links, &mut ends);
        if !cost_first {
            let by_link = replay_ticks(job, &links);
            let ticks = |&end: &u32| by_link.get(end as usize).copied().unwrap_or(0);
            totals = ends.iter().map(ticks).collect();
        }
        let costs = ends.iter().zip(totals).map(|(&end, total)| {
            if end == NONE || total > limit {
                return Ok(f64::INFINITY);
            }
            exact(base + task.ticks.to_cost(total)?)
        });
        let costs = costs.collect::<Result<_>>()?;
        Ok(Field::from_tree(task, costs, Some(Tree { ends, links })))
    }
}

/// The links on the way to `ends`, which are renumbered to match.
fn keep_routes(links: &[Link], ends: &mut [u32]) -> Vec<Link> {
    let mut numbers = vec![NONE; links.len()];
    for mut at in ends.iter().copied() {
        while numbers.get(at as usize) == Some(&NONE) {
            numbers[at as usize] = 0;
            at = links[at as usize].parent;
        }
    }
    let mut kept = Vec::new();
    for (at, link) in links.iter().enumerate() {
        if numbers[at] != NONE {
            numbers[at] = kept.len() as u32;
            let parent = numbers[link.parent as usize];
            kept.push(Link { parent, ..*link });
        }
    }
    for end in ends.iter_mut().filter(|end| **end != NONE) {
        *end = numbers[*end as usize];
    }
    kept
}

/// The cost of the route to each link, for searches whose score does not begin with it.
fn replay_ticks(job: &Job, links: &[Link]) -> Vec<u128> {
    let mut totals: Vec<u128> = Vec::with_capacity(links.len());
    let mut tips: Vec<(State, u32)> = Vec::with_capacity(links.len());
    for link in links {
        let (cell, parent) = (job.cell(link.cell), link.parent as usize);
        let replayed = match tips.get(parent) {
            None => job.model.begin(cell).map(|state| (0, state, 0)),
            Some(&(state, time)) => {
                let from = job.cell(links[parent].cell);
                let next = job.model.follow(from, state, time + 1, cell);
                next.map(|(step, state)| {
                    (totals[parent].saturating_add(step.ticks), state, time + 1)
                })
            }
        };
        let (total, state, time) = replayed.expect("the search went this way");
        totals.push(total);
        tips.push((state, time));
    }
    totals
}
