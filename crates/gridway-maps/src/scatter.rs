//! Random walls, raw or smoothed.

use fastrand::Rng;

use crate::Map;

pub(crate) fn random(rows: usize, cols: usize, percent: u32, rng: &mut Rng) -> Map {
    Map::from_fn(rows, cols, |_, _| rng.u32(..100) < percent)
}

/// 45% random walls, then four rounds in which a cell is a wall if five of its 3×3 are.
pub(crate) fn caves(rows: usize, cols: usize, rng: &mut Rng) -> Map {
    (0..4).fold(random(rows, cols, 45, rng), |map, _| {
        Map::from_fn(rows, cols, |row, col| floor_around(&map, row, col) < 5)
    })
}

fn floor_around(map: &Map, row: usize, col: usize) -> usize {
    let near = |at: usize, size: usize| at.saturating_sub(1)..(at + 2).min(size);
    near(row, map.rows())
        .map(|row| &map.walls()[row * map.cols()..][near(col, map.cols())])
        .map(|walls| walls.iter().filter(|&&wall| !wall).count())
        .sum()
}
