//! Distance fields under plain rules.

use crate::Result;
use crate::field::{Field, Sources};
use crate::kernel::Effort;
use crate::task::Task;

#[derive(Default)]
pub(crate) struct Spread {}

impl Spread {
    /// The names that it reports, and that tests can force.
    pub const NAMES: &[&str] = &[];

    /// Writes the field over `field`, or returns false if another search must.
    pub fn fill(
        &mut self,
        _task: &Task,
        _sources: &Sources,
        _effort: &mut Effort,
        _field: &mut Field,
    ) -> Result<bool> {
        Ok(false)
    }
}
