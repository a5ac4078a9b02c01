//! Fields from the general search: run it dry, and keep each cell's best finished route.

use super::score::Score;
use super::table::{NONE, Node};
use super::{General, Job, Search};
use crate::field::{Field, Link, Sources, Tree};
use crate::kernel::Effort;
use crate::task::Task;
use crate::{Objective, Result};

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
        let job = Job::new(task, None, head_starts.max().unwrap_or(0))?;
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
        let output_bytes = cells.saturating_mul(size_of::<(f64, u32, Link)>());
        self.start(job, starts, output_bytes, effort)?;

        let limit = task.ticks.at_most((sources.max_cost - base).max(0.0));
        let mut ends = vec![NONE; cells];
        self.run(job, effort, |id, _, node: &Node<S>| {
            if task.first == Objective::Cost && node.score.first(job.scoring.shift) > limit {
                return true;
            }
            let end = &mut ends[node.cell as usize];
            if *end == NONE && job.model.unfinished(node.state).is_none() {
                *end = id;
            }
            false
        })?;

        let (links, totals) = self.keep_routes(job, &mut ends);
        let costs = ends.iter().map(|&end| match totals.get(end as usize) {
            Some(&total) if total <= limit => Ok(base + task.ticks.to_cost(total)?),
            _ => Ok(f64::INFINITY),
        });
        let costs = costs.collect::<Result<_>>()?;
        Ok(Field::from_tree(task, costs, Some(Tree { ends, links })))
    }

    /// The nodes on the way to `ends`, which are renumbered to match, and the ticks of each.
    fn keep_routes(&self, job: &Job, ends: &mut [u32]) -> (Vec<Link>, Vec<u128>) {
        let nodes = &self.table.nodes;
        let mut numbers = vec![NONE; nodes.len()];
        for mut id in ends.iter().copied() {
            while numbers.get(id as usize) == Some(&NONE) {
                numbers[id as usize] = 0;
                id = nodes[id as usize].parent;
            }
        }
        let (mut links, mut totals) = (Vec::new(), Vec::<u128>::new());
        for (id, node) in nodes.iter().enumerate() {
            if numbers[id] == NONE {
                continue;
            }
            numbers[id] = links.len() as u32;
            let parent = *numbers.get(node.parent as usize).unwrap_or(&numbers[id]);
            totals.push(match nodes.get(node.parent as usize) {
                _ if job.task.first == Objective::Cost => node.score.first(job.scoring.shift),
                None => 0,
                Some(before) => {
                    let (from, to) = (job.cell_of(before), job.cell_of(node));
                    let step = job.model.follow(from, before.state, node.time, to);
                    let ticks = step.expect("the search made this move").0.ticks;
                    totals[parent as usize].saturating_add(ticks)
                }
            });
            let cell = node.cell;
            links.push(Link { cell, parent });
        }
        for end in ends.iter_mut().filter(|end| **end != NONE) {
            *end = numbers[*end as usize];
        }
        (links, totals)
    }
}
