//! Fields from the general search: run it dry, and keep each cell's best finished route.

use super::astar::{AStar, Scratch, Stop};
use super::pages::Pages;
use super::score::Score;
use super::{General, Problem, widening};
use crate::error::{Error, Result};
use crate::field::{Field, Sources, Tree};
use crate::parts::{Effort, Outcome, Window};
use crate::rules::Objective;
use crate::task::Task;
use crate::ticks::exact;

impl General {
    pub fn field(
        &mut self,
        task: &Task,
        sources: &Sources,
        effort: &mut Effort,
        field: &mut Field,
    ) -> Result<Outcome<()>> {
        let mut problem = Problem::new(task, effort)?;
        problem.limit = task.ticks.at_most(sources.room());
        let arrived = &mut self.arrived;
        let filled = widening!(self, |scratch| fill(
            &problem, sources, scratch, arrived, effort
        ))?;
        Ok(Outcome::filled(
            filled.map(|filled| *field = filled).is_some(),
        ))
    }
}

/// `None` if the scores are too narrow, and `Some(None)` if the work budget is used up.
fn fill<S: Score>(
    problem: &Problem,
    sources: &Sources,
    scratch: &mut Scratch<S>,
    arrived: &mut Pages<bool>,
    effort: &mut Effort,
) -> Result<Option<Option<Field>>> {
    let Some(scoring) = problem.scoring::<S>() else {
        return Ok(None);
    };
    let (task, graph, base) = (problem.task, &problem.graph, sources.least_value());
    let mut starts = sources.seeds(task.ticks);
    arrived.reset(task.grid.cell_count(), 0, effort.memory_limit);
    let (cost, mut ends) = (scoring.span(Objective::Cost), Vec::new());
    let search = AStar::new(problem, &scoring, scratch, effort);
    let stop = search.run(&mut starts, effort, &mut |cell, score, link| {
        let is_first = !std::mem::replace(arrived.entry(0, graph.board.number(cell)), true);
        // No route starts on a wall, though one may pass over it.
        let can_end = !task.is_backward || !task.grid.is_wall(cell) || graph.is_occupied(cell);
        if is_first && can_end && cost.amount(score) <= problem.limit {
            ends.push((link, score));
        }
        false
    })?;
    match stop {
        Stop::TooNarrow => return Ok(None),
        Stop::OverBudget => return Ok(Some(None)),
        Stop::Accepted(_) | Stop::Exhausted => {}
    }

    let cell = |link: u32| graph.board.cell(scratch.links[link as usize].cell);
    let window = Window::around(ends.iter().map(|end| cell(end.0)));
    effort.allow(
        window
            .len()
            .saturating_mul(size_of::<f64>() + size_of::<u32>()),
    )?;
    let (mut costs, mut links) = (
        vec![f64::INFINITY; window.len()],
        vec![Tree::UNREACHED; window.len()],
    );
    for (link, score) in ends {
        let at = window.position(cell(link));
        (costs[at], links[at]) = (exact(base + task.ticks.to_cost(cost.amount(score))?)?, link);
    }
    let tree = Tree::new(links, &scratch.links);
    Ok(Some(Some(Field::from_tree(
        task,
        window,
        costs,
        Some(tree),
    ))))
}
