//! The budget of a preparation.

use std::ops::ControlFlow;

use super::Prepared;
use crate::index::Index;
use crate::index::meter::Meter;
use crate::{Error, Grid, Moves, Result};

/// The default budget of work: this much for each floor cell, up to [`MOST_WORK`].
const WORK_A_CELL: u64 = 20_000;
const MOST_WORK: u64 = 20_000_000_000;
/// The default budget of bytes, for each million cells up to ten.
const MEMORY: usize = 128_000_000;
/// Small maps are budgeted as if they had this many floor cells.
const FEWEST_CELLS: u64 = 1_000;

/// How to prepare a grid: its moves, and a budget.
///
/// Running out of budget is no error. The map then gets a cheaper [`Method`](crate::Method),
/// which is as exact. Work is counted and never timed, so the result is the same on every run.
/// The default budget grows with the map: some seconds and 128 MB at 512×512.
///
/// ```
/// use gridway::{Grid, Method, Moves, Preparation};
///
/// let grid = Grid::from_text("...\n.#.\n...", "#")?;
/// let hasty = Preparation::new(Moves::Eight).with_work_limit(0).run(grid)?;
/// assert_eq!(hasty.method(), Method::Regions);
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Preparation {
    moves: Moves,
    work_limit: Option<u64>,
    memory_limit: Option<usize>,
}

impl Preparation {
    /// For [`Moves::Four`] or [`Moves::Eight`], with the default budget.
    pub fn new(moves: Moves) -> Self {
        Self {
            moves,
            work_limit: None,
            memory_limit: None,
        }
    }

    /// Sets the work that it may do. A unit takes about a nanosecond on a desktop.
    pub fn with_work_limit(mut self, work: u64) -> Self {
        self.work_limit = Some(work);
        self
    }

    /// Sets the bytes that it may hold, both while it runs and in the finished map. The grid and
    /// its regions are kept whatever the limit.
    pub fn with_memory_limit(mut self, bytes: usize) -> Self {
        self.memory_limit = Some(bytes);
        self
    }

    /// Prepares `grid`.
    ///
    /// # Errors
    /// The moves are neither four nor eight, or a cell of the grid does not cost 1.
    pub fn run(&self, grid: Grid) -> Result<Prepared> {
        self.run_with_progress(grid, |_| ControlFlow::Continue(()))
    }

    /// As [`Preparation::run`], and calls `progress` every few milliseconds with an estimate of
    /// the share done, which rises from 0 to 1. If that breaks, the budget counts as spent.
    pub fn run_with_progress(
        &self,
        grid: Grid,
        mut progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Prepared> {
        if !matches!(self.moves, Moves::Four | Moves::Eight) {
            return Err(Error::unsupported(
                "a map can be prepared only for 4 or 8 moves".into(),
            ));
        }
        let plain = Grid::from_floor(grid.floor().clone());
        if plain != grid {
            return Err(Error::unsupported(
                "a map can be prepared only if every cell costs 1".into(),
            ));
        }
        drop(grid);
        let mut meter = Meter::new(
            self.work_limit.unwrap_or_else(|| default_work(&plain)),
            self.memory_limit.unwrap_or_else(|| default_memory(&plain)),
            Some(&mut progress),
        );
        Ok(Prepared {
            index: Index::build(&plain, self.moves == Moves::Eight, &mut meter),
            grid: plain,
            rebuilt: false,
        })
    }
}

fn default_work(grid: &Grid) -> u64 {
    let cells = u64::from(grid.census().floor).max(FEWEST_CELLS);
    (cells * WORK_A_CELL).min(MOST_WORK)
}

pub(super) fn default_memory(grid: &Grid) -> usize {
    MEMORY * (grid.cell_count() >> 20).clamp(1, 10)
}
