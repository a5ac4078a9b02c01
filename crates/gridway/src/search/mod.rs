//! The general search: A* over cells and the rules' state. It answers what no kernel does.
//!
//! The loop names no rule; see [`rule`]. Its estimate is the rows and columns left to a single
//! goal at the cheapest rate, which no move beats, so a node is final when it is taken. Worst
//! case: every cell in every state, at which point the memory limit ends it.

mod field;
mod model;
mod moves;
pub(crate) mod queue;
mod rule;
mod score;
mod state;
mod table;

pub(crate) use model::Model;
use queue::Queue;
use score::{Score, Scoring, Wide};
use table::{NONE, Node, Table};

use crate::kernel::Effort;
use crate::path::Path;
use crate::task::Task;
use crate::{Cell, Place, Result};

pub(crate) const NAME: &str = "general";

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
        let job = Job::new(task, goals.single(), 0)?;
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
    aim: Option<Cell>,
}

impl<'a> Job<'a> {
    fn new(task: &'a Task<'a>, aim: Option<Cell>, head_start: u128) -> Result<Self> {
        let model = Model::new(task)?;
        let scoring = Scoring::new(task, &model, head_start);
        Ok(Self {
            task,
            model,
            scoring,
            aim,
        })
    }

    #[inline]
    fn estimate<S: Score>(&self, cell: Cell) -> S {
        let left = self.aim.map_or(0, |aim| aim.manhattan(cell)) as u128;
        S::new(
            self.scoring.rate.saturating_mul(left),
            0,
            self.scoring.shift,
        )
    }

    #[inline]
    fn cell_of<S>(&self, node: &Node<S>) -> Cell {
        let cols = self.task.grid.cols() as u32;
        Cell::new((node.cell / cols) as usize, (node.cell % cols) as usize)
    }
}

#[derive(Default)]
struct Search<S: Score> {
    table: Table<S>,
    queue: S::Queue,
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
        let is_goal = |_, cell, node: &Node<S>| {
            goals.contains(cell) && job.model.unfinished(node.state).is_none()
        };
        let end = self.run(job, effort, is_goal)?;
        let nodes = &self.table.nodes;
        let Some(end) = end else {
            effort.report.dead_end = job.model.dead_end(nodes.iter().map(|node| node.state));
            return Ok(None);
        };
        if let Some(path) = path {
            path.begin(job.cell_of(&end));
            let parent = |node: &&Node<S>| nodes.get(node.parent as usize);
            for node in std::iter::successors(Some(&end), parent).skip(1) {
                path.move_to(job.cell_of(node));
            }
            path.reverse();
        }
        job.scoring.value(job.task, end.score).map(Some)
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
        self.table
            .reset(cells, &job.model.layout, reserved, effort)?;
        self.queue.clear();
        for (cell, ticks) in starts {
            if let Ok(state) = job.model.begin(cell) {
                let score = S::new(ticks, 0, job.scoring.shift);
                self.offer(job, cell, (score, state), (NONE, 0), effort)?;
            }
        }
        Ok(())
    }

    /// Takes nodes in order of score until `stop` accepts one, and returns that.
    fn run(
        &mut self,
        job: &Job,
        effort: &mut Effort,
        mut stop: impl FnMut(u32, Cell, &Node<S>) -> bool,
    ) -> Result<Option<Node<S>>> {
        let end = loop {
            let Some((_, id)) = self.queue.pop() else {
                break None;
            };
            let node = self.table.nodes[id as usize];
            if node.is_beaten() {
                continue;
            }
            let (cell, time) = (job.cell_of(&node), node.time + 1);
            if stop(id, cell, &node) {
                break Some(node);
            }
            for &direction in &job.model.mover.directions {
                if let Ok((step, state)) = job.model.attempt(cell, node.state, time, direction) {
                    let score = node.score.plus(job.scoring.of(&step));
                    self.offer(job, step.to, (score, state), (id, time), effort)?;
                }
            }
        };
        effort.note(NAME, self.table.nodes.len() as u64);
        Ok(end)
    }

    #[inline(always)]
    fn offer(
        &mut self,
        job: &Job,
        cell: Cell,
        (score, state): (S, state::State),
        (parent, time): (u32, u32),
        effort: &Effort,
    ) -> Result<()> {
        let node = Node {
            score,
            state,
            cell: (cell.row * job.task.grid.cols() + cell.col) as u32,
            parent,
            time,
            rival: NONE,
        };
        if let Some(id) = self.table.offer(node, &job.model.layout, effort)? {
            self.queue.push(score.plus(job.estimate(cell)), id);
        }
        Ok(())
    }
}
