//! Results in the form of NumPy's arrays, for the project's Python package. None of it is promised.

use crate::{Cell, Field, Route};

/// A run this short is written whole, so that its length causes no branch.
const SHORT_RUN: usize = 8;

#[inline]
fn pair(cell: Cell) -> [i32; 2] {
    [cell.row as i32, cell.col as i32]
}

impl Route {
    /// Writes [`Route::path`] at the start of `pairs`, and returns the rest, which it may have
    /// scribbled on.
    #[doc(hidden)]
    pub fn write_path<'a>(&self, pairs: &'a mut [[i32; 2]]) -> &'a mut [[i32; 2]] {
        let [mut row, mut col] = pair(self.start());
        pairs[0] = [row, col];
        let mut rest = &mut pairs[1..];
        for run in self.shape.runs() {
            let write = |pairs: &mut [[i32; 2]]| {
                for (moves, pair) in (1..).zip(pairs) {
                    *pair = [row + run.down * moves, col + run.right * moves];
                }
            };
            let count = run.count as usize;
            match rest.first_chunk_mut::<SHORT_RUN>() {
                Some(chunk) if count <= SHORT_RUN => write(chunk),
                _ => write(&mut rest[..count]),
            }
            (row, col) = (
                row + run.down * count as i32,
                col + run.right * count as i32,
            );
            rest = &mut rest[count..];
        }
        rest
    }
}

impl Field {
    /// [`Field::reached`] as two lists.
    #[doc(hidden)]
    pub fn reached_lists(&self) -> (Vec<[i32; 2]>, Vec<f64>) {
        let Some((rows, cols)) = self.dense_spans() else {
            return self
                .reached()
                .map(|(cell, cost)| (pair(cell), cost))
                .unzip();
        };
        let mut costs = vec![0.0; rows.len() * cols.len()];
        self.write_costs(rows.clone(), cols.clone(), &mut costs);
        let (mut cells, mut read, mut kept) = (vec![[0; 2]; costs.len()], 0, 0);
        for row in rows {
            for col in cols.clone() {
                let cost = costs[read];
                (cells[kept], costs[kept]) = (pair(Cell { row, col }), cost);
                (read, kept) = (read + 1, kept + usize::from(cost < f64::INFINITY));
            }
        }
        // The copies are no larger than what was reached.
        (cells[..kept].to_vec(), costs[..kept].to_vec())
    }
}
