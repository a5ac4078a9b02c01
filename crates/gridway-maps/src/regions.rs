//! Puts a trip's ends in the largest region that four moves connect.

use fastrand::Rng;

use crate::map::Cell;
use crate::{Map, below};

/// Digs from each end to the nearest cell of the largest region.
pub(crate) fn join_ends(map: &mut Map) {
    let region = largest_region(map);
    for end in [map.start, map.goal] {
        let distance = |cell: &&Cell| cell.0.abs_diff(end.0) + cell.1.abs_diff(end.1);
        let nearest = region.iter().min_by_key(distance);
        map.dig(end, nearest.copied().unwrap_or(map.start));
    }
}

/// Moves the ends to two random cells of the largest region.
pub(crate) fn scatter_ends(map: &mut Map, rng: &mut Rng) {
    let mut region = largest_region(map);
    if region.len() < 2 {
        return join_ends(map);
    }
    map.start = region.swap_remove(below(rng, region.len()));
    map.goal = region[below(rng, region.len())];
}

fn largest_region(map: &Map) -> Vec<Cell> {
    let (rows, cols) = (map.rows(), map.cols());
    let mut closed = map.walls().to_vec();
    let (mut largest, mut region) = (Vec::new(), Vec::new());
    for first in 0..closed.len() {
        if std::mem::replace(&mut closed[first], true) {
            continue;
        }
        region.clear();
        region.push((first / cols, first % cols));
        let mut next = 0;
        while let Some(&(row, col)) = region.get(next) {
            next += 1;
            let (above, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
            for (row, col) in [(above, col), (row + 1, col), (row, left), (row, col + 1)] {
                if row < rows && col < cols && !closed[row * cols + col] {
                    closed[row * cols + col] = true;
                    region.push((row, col));
                }
            }
        }
        if region.len() > largest.len() {
            std::mem::swap(&mut region, &mut largest);
        }
    }
    largest
}
