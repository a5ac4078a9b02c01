//! A height for each cell.

use std::fmt;
use std::sync::Arc;

use crate::cell::Cell;
use crate::error::{Error, Result};
use crate::grid::{Mask, check_length};

/// A height for each cell of a grid, for [`Rules::heights`](super::Rules::heights). Cheap to clone.
///
/// Each floor cell needs a finite one. A move to or from a wall that has none is level.
///
/// ```
/// use gridway::{Grid, Heights, Rules, Solver};
///
/// let rules = Rules::new().heights(Heights::new(1, 3, vec![0.0, 2.0, 1.0])?).climb_cost(10.0);
/// assert_eq!(Solver::new().cost(&Grid::new(1, 3)?, &rules, (0, 0), (0, 2))?, Some(22.0));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Heights {
    values: Arc<Vec<f64>>,
    size: (usize, usize),
    /// The cells with no finite height, if there are any.
    unknown: Option<Arc<Mask>>,
    pub(crate) whole: bool,
    /// From the lowest to the highest.
    pub(crate) span: f64,
}

impl Heights {
    /// These heights, row after row.
    ///
    /// # Errors
    /// As [`Mask::new`], or there is not one height for each cell.
    pub fn new(rows: usize, cols: usize, values: Vec<f64>) -> Result<Self> {
        check_length(rows, cols, values.len())?;
        let (mut lowest, mut highest, mut whole, mut known) = (f64::MAX, f64::MIN, true, 0);
        for &height in values.iter().filter(|height| height.is_finite()) {
            (lowest, highest) = (lowest.min(height), highest.max(height));
            whole &= height == height as i64 as f64;
            known += 1;
        }
        let is_unknown = |cell: Cell| !values[cell.row * cols + cell.col].is_finite();
        let unknown = (known < values.len()).then(|| Mask::from_fn(rows, cols, is_unknown));
        Ok(Self {
            unknown: unknown.transpose()?.map(Arc::new),
            values: Arc::new(values),
            size: (rows, cols),
            whole,
            span: (highest - lowest).clamp(0.0, f64::MAX),
        })
    }

    /// The height of `cell`, if it is on the map and has a finite one.
    pub fn get(&self, cell: impl Into<Cell>) -> Option<f64> {
        let (Cell { row, col }, (rows, cols)) = (cell.into(), self.size);
        let height = (row < rows && col < cols).then(|| self.values[row * cols + col]);
        height.filter(|height| height.is_finite())
    }

    #[inline]
    pub(crate) fn values(&self) -> &[f64] {
        &self.values
    }

    /// Fails unless each cell of `floor` has a height.
    pub(crate) fn check_covers(&self, floor: &Mask) -> Result<()> {
        let ((rows, cols), map_rows, map_cols) = (self.size, floor.rows(), floor.cols());
        if self.size != (map_rows, map_cols) {
            return Err(Error::invalid(format!(
                "heights of {rows} rows and {cols} columns do not fit a map of \
                 {map_rows} rows and {map_cols} columns"
            )));
        }
        let unknown = self.unknown.as_ref();
        match unknown.and_then(|unknown| unknown.first_where(floor, |ours, floor| ours & floor)) {
            Some(cell) => Err(Error::invalid(format!(
                "the floor cell {cell} has no finite height"
            ))),
            None => Ok(()),
        }
    }
}

impl fmt::Debug for Heights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Heights({}x{})", self.size.0, self.size.1)
    }
}
