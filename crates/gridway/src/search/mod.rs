//! The general search: A* over cells and the rules' state. It answers what no kernel does.
//!
//! The loop names no rule; see [`rule`]. Its estimate is the rows and columns left to a single
//! goal at the cheapest rate, which no move beats, so a route is a best one to its state when it
//! leaves the queue. No table of scores is kept: a state may be queued twice, and the worse entry
//! is dropped. Worst case: every cell in every state, at which point the memory limit ends it.

mod field;
mod model;
pub(crate) mod moves;
mod rule;
mod score;
mod settled;
mod state;

use crate::parts::RadixHeap;
pub(crate) use model::Model;
use score::{Score, Scoring, Wide};
use settled::Settled;
use state::State;

use crate::field::Link;
use crate::parts::Effort;
use crate::path::Path;
use crate::task::Task;
use crate::{Cell, Place, Result};

/// How many states are expanded between looks at the memory in use.
const AUDIT_EVERY: usize = 1 << 10;

/// Scratch memory for each width of score.
#[derive(Default)]
pub(crate) struct General {
    narrow: Search<u64>,
    wide: Search<Wide>,
}

impl General {
    pub fn route(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Result<Option<f64>> {
        let job = Job::new(task, goals.single(), 0, effort)?;
        if job.scoring.is_narrow {
            self.narrow.route(&job, goals, effort, path)
        } else {
            self.wide.route(&job, goals, effort, path)
        }
    }
}

/// What stays the same through one search.
struct Job<'a> {
    task: &'a Task<'a>,
    model: Model<'a>,
    scoring: Scoring,
    /// The cell that estimates aim at.
    aim: Option<Cell>,
}

impl<'a> Job<'a> {
    fn new(
        task: &'a Task<'a>,
        aim: Option<Cell>,
        head_start: u128,
        effort: &Effort,
    ) -> Result<Self> {
        effort.allow(rule::table_bytes(task))?;
        let model = Model::new(task)?;
        let scoring = Scoring::new(task, &model, head_start);
        Ok(Self {
            task,
            model,
            aim: aim.filter(|_| scoring.rate > 0),
            scoring,
        })
    }

    #[inline]
    fn estimate<S: Score>(&self, cell: Cell) -> S {
        self.aim.map_or_else(S::default, |aim| {
            let rest = self
                .scoring
                .rate
                .saturating_mul(aim.manhattan(cell) as u128);
            S::new(rest, 0, self.scoring.shift)
        })
    }

    /// How far past the key in hand a new route's key may be, and yet be known as a best one.
    /// Where all moves score alike this is a breadth-first search, which queues nothing twice.
    fn slack<S: Score>(&self) -> S {
        match self.aim {
            None => self.scoring.even_move().unwrap_or_default(),
            Some(_) => S::default(),
        }
    }

    /// Cells are numbered row after row.
    #[inline]
    fn number(&self, cell: Cell) -> u32 {
        (cell.row * self.task.grid.cols() + cell.col) as u32
    }

    #[inline]
    fn cell(&self, number: u32) -> Cell {
        let cols = self.task.grid.cols() as u32;
        Cell::new((number / cols) as usize, (number % cols) as usize)
    }
}

/// The end of a route that waits in the queue.
#[derive(Clone, Copy)]
struct Tip {
    state: State,
    cell: u32,
    /// The link before it, if it has made a move.
    parent: u32,
    time: u32,
    /// It was known to be a best route when it was queued, and was marked then.
    is_settled: bool,
}

#[derive(Default)]
struct Search<S: Score> {
    queue: RadixHeap<S, Tip>,
    settled: Settled,
    /// The last move of each expanded route. Parents come before their children.
    links: Vec<Link>,
    /// The memory that the query needs for other things.
    reserved: usize,
}

impl<S: Score> Search<S> {
    fn route(
        &mut self,
        job: &Job,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Result<Option<f64>> {
        let starts = job.task.starts.cells().map(|cell| (cell, 0));
        self.start(job, starts, 0, effort)?;
        let end = self.run(job, effort, |cell, state, _, _| {
            goals.contains(cell) && job.model.unfinished(state).is_none()
        })?;
        let Some(score) = end else {
            effort.report.dead_end = job.model.dead_end(self.settled.states());
            return Ok(None);
        };
        if let Some(path) = path {
            let mut at = self.links.len() - 1;
            path.begin(job.cell(self.links[at].cell));
            while self.links[at].parent as usize != at {
                at = self.links[at].parent as usize;
                path.move_to(job.cell(self.links[at].cell));
            }
            path.reverse();
        }
        job.scoring.value(job.task, score).map(Some)
    }

    /// Queues each start with the ticks that it begins with.
    fn start(
        &mut self,
        job: &Job,
        starts: impl Iterator<Item = (Cell, u128)>,
        reserved: usize,
        effort: &Effort,
    ) -> Result<()> {
        let cells = job.task.grid.cell_count();
        self.settled
            .reset(cells, &job.model.layout, effort.memory_limit);
        self.queue.clear();
        self.links.clear();
        self.reserved = reserved.saturating_add(rule::table_bytes(job.task));
        for (count, (cell, ticks)) in starts.enumerate() {
            if count % AUDIT_EVERY == 0 {
                self.audit(effort)?;
            }
            let Ok(state) = job.model.begin(cell) else {
                continue;
            };
            let tip = Tip {
                state,
                cell: job.number(cell),
                parent: 0,
                time: 0,
                is_settled: ticks == 0,
            };
            if !self
                .settled
                .admits(tip.cell, state, &job.model.layout, tip.is_settled)
            {
                continue;
            }
            let score = S::new(ticks, 0, job.scoring.shift);
            self.queue.push(score.plus(job.estimate(cell)), tip);
        }
        Ok(())
    }

    /// Shows `stop` each best route, in order, as its cell, state, score and link. Returns the
    /// score of the first that it accepts, whose link is then the last.
    fn run(
        &mut self,
        job: &Job,
        effort: &mut Effort,
        mut stop: impl FnMut(Cell, State, S, u32) -> bool,
    ) -> Result<Option<S>> {
        let slack = job.slack();
        let end = loop {
            let Some((key, tip)) = self.queue.pop() else {
                break None;
            };
            let layout = &job.model.layout;
            if !tip.is_settled && !self.settled.admits(tip.cell, tip.state, layout, true) {
                continue;
            }
            let link = self.links.len() as u32;
            if (link as usize).is_multiple_of(AUDIT_EVERY) {
                self.audit(effort)?;
            }
            self.links.push(Link {
                cell: tip.cell,
                parent: if tip.time == 0 { link } else { tip.parent },
            });
            let cell = job.cell(tip.cell);
            let score = key.minus(job.estimate(cell));
            if stop(cell, tip.state, score, link) {
                break Some(score);
            }
            let floor = key.plus(slack);
            let time = tip.time + 1;
            for &direction in &job.model.mover.directions {
                let Ok((step, state)) = job.model.attempt(cell, tip.state, time, direction) else {
                    continue;
                };
                let next_score = score.plus(job.scoring.of(step.ticks, step.turns));
                let next_key = next_score.plus(job.estimate(step.to)).max(key);
                let next = Tip {
                    state,
                    cell: job.number(step.to),
                    parent: link,
                    time,
                    is_settled: next_key <= floor,
                };
                if self
                    .settled
                    .admits(next.cell, state, layout, next.is_settled)
                {
                    self.queue.push(next_key, next);
                }
            }
        };
        effort.spend(self.links.len() as u64);
        Ok(end)
    }

    fn audit(&mut self, effort: &Effort) -> Result<()> {
        // A vector may hold twice its length, and the queue's entries pass through several.
        let queue = self.queue.len().saturating_mul(4 * size_of::<(S, Tip)>());
        let links = self.links.len().saturating_mul(2 * size_of::<Link>());
        let parts = [self.reserved, queue, links, self.settled.bytes()];
        effort.allow(parts.into_iter().fold(0, usize::saturating_add))?;
        let is_full = self.links.len() + AUDIT_EVERY > u32::MAX as usize;
        if is_full || self.links.try_reserve(AUDIT_EVERY).is_err() {
            return Err(effort.out_of_memory());
        }
        Ok(())
    }
}
