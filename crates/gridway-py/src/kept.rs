//! A field that Python objects share, and whose memory the next field reuses.

#![allow(unsafe_code)]

use std::cell::Cell;
use std::ops::Deref;
use std::sync::Arc;

use numpy::PyArray2;
use numpy::ndarray::ArrayView2;
use pyo3::prelude::*;

use crate::output;

pub struct Kept {
    pub field: gridway::Field,
    max_cost: f64,
}

thread_local! {
    /// The field that was dropped last, and its `max_cost`. Fresh memory costs more than a search.
    static SPARE: Cell<Option<(gridway::Field, f64)>> = const { Cell::new(None) };
}

impl Kept {
    /// A field to write over. Only one of the same reach is reused, so none holds memory in vain.
    pub fn spare(shape: (usize, usize), max_cost: f64) -> Self {
        let field = match SPARE.take() {
            Some((field, reach)) if (field.rows(), field.cols()) == shape && reach == max_cost => {
                field
            }
            _ => gridway::Field::default(),
        };
        Self { field, max_cost }
    }

    /// Every cell's cost, with no copy where the field holds just that. The caller must make the
    /// array read-only.
    pub fn costs<'py>(self: &Arc<Self>, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let (rows, cols) = (self.rows(), self.cols());
        let Some(costs) = self.stored_costs() else {
            let write = |costs: &mut [f64]| self.write_costs(0..rows, 0..cols, costs);
            return output::overwritten(py, (rows, cols), write);
        };
        let costs = ArrayView2::from_shape((rows, cols), costs).expect("there is one cost a cell");
        let owner = Bound::new(
            py,
            Owner {
                _kept: self.clone(),
            },
        )?;
        // SAFETY: the array keeps `owner` alive, and so the field, which nothing can change or move
        // while it is shared.
        Ok(unsafe { PyArray2::borrow_from_array(&costs, owner.into_any()) })
    }
}

/// The base of an array that looks into a field.
#[pyclass(frozen, module = "gridway")]
struct Owner {
    _kept: Arc<Kept>,
}

impl Deref for Kept {
    type Target = gridway::Field;

    fn deref(&self) -> &gridway::Field {
        &self.field
    }
}

impl Drop for Kept {
    fn drop(&mut self) {
        let spare = (std::mem::take(&mut self.field), self.max_cost);
        // This fails only on a thread that is ending, which has no use for a spare.
        let _ = SPARE.try_with(|slot| slot.set(Some(spare)));
    }
}
