//! Hazards.

use crate::kernel::{Effort, Kernel, Outcome};
use crate::path::Path;
use crate::task::{Features, Task};
use crate::{Place, Result};

#[derive(Default)]
pub(crate) struct Outrun {}

impl Kernel for Outrun {
    fn names(&self) -> &'static [&'static str] {
        &[]
    }

    fn handles(&self, _features: Features) -> bool {
        false
    }

    fn solve(
        &mut self,
        _task: &Task,
        _goals: &Place,
        _effort: &mut Effort,
        _path: Option<&mut Path>,
    ) -> Result<Outcome> {
        Ok(Outcome::Declined)
    }
}
