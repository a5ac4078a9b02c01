//! Maps that are one long corridor.

use crate::Map;

/// Whether a cell is a wall, where every other line is a wall with a gap at alternate ends.
pub(crate) fn snake(line: usize, along: usize, length: usize) -> bool {
    match line % 4 {
        1 => along != length - 1,
        3 => along != 0,
        _ => false,
    }
}

/// Two diggers start in opposite corners and take turns to go straight on and turn right.
pub(crate) fn spiral(rows: usize, cols: usize) -> Map {
    let mut map = Map::from_fn(rows, cols, |_, _| true);
    let mut diggers = [(map.start, (0, 1)), (map.goal, (0, -1))];
    for (cell, _) in diggers {
        map.carve(cell, cell);
    }
    let mut digging = true;
    while std::mem::take(&mut digging) {
        for (cell, heading) in &mut diggers {
            for way in [*heading, (heading.1, -heading.0)] {
                if let Some(next) = tunnel(&map, *cell, way) {
                    map.carve(next, next);
                    (*cell, *heading, digging) = (next, way, true);
                    break;
                }
            }
        }
    }
    map.dig(diggers[0].0, diggers[1].0);
    map
}

/// The next cell this way, if it is a wall whose only floor neighbour is `from`.
fn tunnel(map: &Map, from: (usize, usize), way: (isize, isize)) -> Option<(usize, usize)> {
    let step = |(row, col): (usize, usize), (down, right): (isize, isize)| {
        let cell = (
            row.checked_add_signed(down)?,
            col.checked_add_signed(right)?,
        );
        (cell.0 < map.rows() && cell.1 < map.cols()).then_some(cell)
    };
    let next = step(from, way)?;
    let mut around = [(0, 0), way, (way.1, way.0), (-way.1, -way.0)].into_iter();
    around
        .all(|way| step(next, way).is_none_or(|(row, col)| map.is_wall(row, col)))
        .then_some(next)
}

/// Every third anti-diagonal is a wall, with a gap at alternate ends.
pub(crate) fn stairs(rows: usize, cols: usize) -> Map {
    Map::from_fn(rows, cols, |row, col| match (row + col) % 6 {
        2 => row != 0 && col != cols - 1,
        5 => col != 0 && row != rows - 1,
        _ => false,
    })
}

/// Thin walls that climb `rise` rows in `run` columns, with `width` cells of floor between them along
/// the shorter axis, and a gap at alternate ends.
pub(crate) fn bands(rows: usize, cols: usize, (rise, run): (usize, usize), width: usize) -> Map {
    Map::from_fn(rows, cols, |row, col| {
        let line = (row * run + col * rise) / rise.max(run);
        let in_gap = match line / (width + 1) % 2 {
            0 => row < width || col + width >= cols,
            _ => col < width || row + width >= rows,
        };
        line % (width + 1) == width && !in_gap
    })
}
