//! Depth-first mazes.

use fastrand::Rng;

use crate::map::Cell;
use crate::{Map, below};

/// A maze with corridors `width` cells wide between walls one cell thick.
pub(crate) fn maze(rows: usize, cols: usize, width: usize, rng: &mut Rng) -> Map {
    let pitch = width + 1;
    let (down, across) = (rows.div_ceil(pitch), cols.div_ceil(pitch));
    let mut map = Map::from_fn(rows, cols, |_, _| true);
    let mut join = |one: Cell, other: Cell| {
        let (first, last) = (one.min(other), one.max(other));
        let far = |node: usize, size: usize| (node * pitch + width).min(size) - 1;
        map.carve(
            (first.0 * pitch, first.1 * pitch),
            (far(last.0, rows), far(last.1, cols)),
        );
    };
    join((0, 0), (0, 0));
    spanning_tree(down, across, rng, join);
    map
}

/// A one-cell maze in which a tenth of the walls between two corridors are gone.
pub(crate) fn loops(rows: usize, cols: usize, rng: &mut Rng) -> Map {
    let maze = maze(rows, cols, 1, rng);
    Map::from_fn(rows, cols, |row, col| {
        let between_corridors = (row + col) % 2 == 1;
        maze.is_wall(row, col) && !(between_corridors && rng.u32(..10) == 0)
    })
}

/// Calls `join` on each edge of a random depth-first tree over a lattice.
pub(crate) fn spanning_tree(
    down: usize,
    across: usize,
    rng: &mut Rng,
    mut join: impl FnMut(Cell, Cell),
) {
    let mut seen = vec![false; down * across];
    seen[0] = true;
    let mut trail: Vec<Cell> = vec![(0, 0)];
    let mut choices = Vec::with_capacity(4);
    while let Some(&(row, col)) = trail.last() {
        let (above, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
        choices.clear();
        choices.extend(
            [(above, col), (row + 1, col), (row, left), (row, col + 1)]
                .into_iter()
                .filter(|&(row, col)| row < down && col < across && !seen[row * across + col]),
        );
        if choices.is_empty() {
            trail.pop();
            continue;
        }
        let next = choices[below(rng, choices.len())];
        seen[next.0 * across + next.1] = true;
        join((row, col), next);
        trail.push(next);
    }
}
