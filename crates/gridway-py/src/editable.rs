//! The class `Grid`: a board that threads share and edit. Its methods are in `grid.rs`.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;

use crate::board::Board;

/// A map of floor and wall cells, each with a cost of entry.
///
/// Give exactly one array of two axes. Its values are copied, and it is never changed.
///
/// - `walls`: cells that are not zero are walls.
/// - `walkable`: cells that are not zero are floor.
/// - `costs`: the cost of entering each cell, zero or more.
///
/// In each, a NaN or masked cell is a wall, and so is an infinite cost.
///
/// `cell_size`, `origin` (the bottom left corner) and `yaw` give it a place in the world, as a ROS
/// map has. So does a raster's `transform`. Calls that take points then accept `world=True`.
///
/// Threads may share a grid, and edit it too: a search sees it as it was when the call began.
///
/// >>> grid = gridway.Grid(walls=[[0, 1, 0], [0, 0, 0]])
/// >>> grid.route((0, 0), (0, 2)).path.tolist()
/// [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
#[pyclass(frozen, weakref, module = "gridway")]
pub struct Grid {
    /// Whoever holds this lock runs no Python and waits for nothing, so it cannot deadlock.
    board: Mutex<Arc<Board>>,
}

impl<B: Into<Arc<Board>>> From<B> for Grid {
    fn from(board: B) -> Self {
        let board = Mutex::new(board.into());
        Self { board }
    }
}

impl Grid {
    pub fn lock(&self) -> MutexGuard<'_, Arc<Board>> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn board(&self) -> Arc<Board> {
        self.lock().clone()
    }
}
