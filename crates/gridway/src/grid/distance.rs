//! Straight-line distances to the nearest cell of a set, for the radius and for `closest`.
//!
//! Each column gives its own nearest cell; along a row those distances are parabolas, and their
//! lower envelope is the answer (Felzenszwalb and Huttenlocher's transform). Linear in the cells.

use super::Mask;
use crate::Cell;

/// Calls `visit` with each row and its cells' squared distances, which are `u64::MAX` if
/// `targets` is empty.
pub(crate) fn squared_distances(targets: &Mask, mut visit: impl FnMut(usize, &[u64])) {
    let (rows, cols) = (targets.rows(), targets.cols());
    let next_target = |col, from| (from..rows).find(|&row| targets.get(Cell::new(row, col)));
    let mut above = vec![None; cols];
    let mut below: Vec<_> = (0..cols).map(|col| next_target(col, 0)).collect();
    let mut envelope = Vec::new();
    let mut squares = vec![u64::MAX; cols];
    for row in 0..rows {
        envelope.clear();
        for col in 0..cols {
            if below[col] == Some(row) {
                above[col] = Some(row);
                below[col] = next_target(col, row + 1);
            }
            let nearest = [above[col], below[col]].into_iter().flatten();
            if let Some(gap) = nearest.map(|target| target.abs_diff(row)).min() {
                add_parabola(&mut envelope, col as i64, (gap as i64).pow(2));
            }
        }
        let mut end = cols;
        for parabola in envelope.iter().rev() {
            let first = end.min(parabola.lowest_from as usize);
            for (col, square) in (first as i64..).zip(&mut squares[first..end]) {
                *square = parabola.at(col) as u64;
            }
            end = first;
        }
        visit(row, &squares);
    }
}

struct Parabola {
    col: i64,
    height: i64,
    lowest_from: i64,
}

impl Parabola {
    fn at(&self, col: i64) -> i64 {
        (col - self.col).pow(2) + self.height
    }
}

fn add_parabola(envelope: &mut Vec<Parabola>, col: i64, height: i64) {
    let mut new = Parabola {
        col,
        height,
        lowest_from: 0,
    };
    while envelope
        .pop_if(|last| new.at(last.lowest_from) <= last.at(last.lowest_from))
        .is_some()
    {}
    if let Some(last) = envelope.last() {
        new.lowest_from = (new.at(0) - last.at(0)) / (2 * (col - last.col)) + 1;
    }
    envelope.push(new);
}
