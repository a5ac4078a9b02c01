//! Open floor that straight walls divide.

use std::ops::Range;

use fastrand::Rng;

use crate::map::Cell;
use crate::mazes::spanning_tree;
use crate::{Map, below};

const ROOM_SIDE: usize = 31;
const DUNGEON_LATTICE: usize = 10;
/// The least side of the plot of land on which a dungeon's room stands.
const DUNGEON_PLOT: usize = 6;

pub(crate) fn sealed(rows: usize, cols: usize) -> Map {
    Map::from_fn(rows, cols, |row, col| {
        rows.max(cols) > 2 && (rows - row).max(cols - col) == 2
    })
}

pub(crate) fn split(rows: usize, cols: usize) -> Map {
    Map::from_fn(rows, cols, |row, col| match rows {
        3.. => row == rows / 2,
        _ => cols >= 3 && col == cols / 2,
    })
}

pub(crate) fn rooms(rows: usize, cols: usize, rng: &mut Rng) -> Map {
    let side = (rows.max(cols) / 3).clamp(2, ROOM_SIDE);
    let pitch = side + 1;
    let mut map = Map::from_fn(rows, cols, |row, col| {
        row % pitch == side || col % pitch == side
    });
    for top in (0..rows).step_by(pitch) {
        for left in (0..cols).step_by(pitch) {
            let east = (top + below(rng, side.min(rows - top)), left + side);
            let south = (top + side, left + below(rng, side.min(cols - left)));
            for door in [east, south] {
                if door.0 < rows && door.1 < cols {
                    map.carve(door, door);
                }
            }
        }
    }
    map
}

/// A room on each plot. Corridors join them in a tree, and a third of all neighbours besides.
pub(crate) fn dungeon(rows: usize, cols: usize, rng: &mut Rng) -> Map {
    let plots = |size: usize| (size / DUNGEON_PLOT).clamp(1, DUNGEON_LATTICE);
    let (down, across) = (plots(rows), plots(cols));
    let mut map = Map::from_fn(rows, cols, |_, _| true);
    let mut hubs = Vec::with_capacity(down * across);
    for plot in 0..down * across {
        let tall = room_span(plot / across, down, rows, rng);
        let wide = room_span(plot % across, across, cols, rng);
        map.carve((tall.start, wide.start), (tall.end - 1, wide.end - 1));
        hubs.push((
            tall.start + below(rng, tall.len()),
            wide.start + below(rng, wide.len()),
        ));
    }
    let hub = |(row, col): Cell| hubs[row * across + col];
    let mut join = |one: Cell, other: Cell| map.dig(hub(one.min(other)), hub(one.max(other)));
    spanning_tree(down, across, rng, &mut join);
    for (row, col) in (0..down * across).map(|plot| (plot / across, plot % across)) {
        for next in [(row + 1, col), (row, col + 1)] {
            if next.0 < down && next.1 < across && rng.u32(..3) == 0 {
                join((row, col), next);
            }
        }
    }
    map
}

/// The rows, or columns, of the room on one of `plots` plots: half its plot or more, within a rim.
fn room_span(plot: usize, plots: usize, size: usize, rng: &mut Rng) -> Range<usize> {
    let (first, end) = (plot * size / plots, (plot + 1) * size / plots);
    let rim = usize::from(end - first > 2);
    let space = end - first - 2 * rim;
    let length = space - below(rng, space.div_ceil(2));
    let start = first + rim + below(rng, space - length + 1);
    start..start + length
}
