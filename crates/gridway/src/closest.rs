//! Which reached cells lie nearest a goal, in a straight line.

use crate::grid::distance::squared_distances;
use crate::{Cell, Field, Mask, Place};

/// All the reached cells that tie for nearest to a cell of `aims`.
pub(crate) fn nearest_reached(field: &Field, aims: &Place) -> Place {
    let (mut least, mut nearest) = (u64::MAX, Vec::new());
    let mut consider = |cell: Cell, square: u64| {
        if square <= least && field.cost(cell).is_some() {
            if square < least {
                least = square;
                nearest.clear();
            }
            nearest.push(cell);
        }
    };
    if let Some(aim) = aims.single() {
        for (cell, _) in field.reached() {
            let (down, right) = cell.offset_to(aim);
            consider(
                cell,
                (i64::from(down).pow(2) + i64::from(right).pow(2)) as u64,
            );
        }
    } else {
        let mut targets = Mask::blank(field.rows(), field.cols());
        aims.add_to(&mut targets);
        squared_distances(&targets, |row, squares| {
            for (col, &square) in squares.iter().enumerate() {
                consider(Cell { row, col }, square);
            }
        });
    }
    nearest.into()
}
