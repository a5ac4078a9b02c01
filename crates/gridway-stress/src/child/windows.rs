//! A child and its job object on Windows.

use super::{Limits, Usage};
use process_wrap::std::{ChildWrapper, CommandWrap, JobObject, KillOnDrop};
use std::io;
use std::process::{Command, ExitStatus};

/// A running child. Dropping it kills it and its descendants.
pub(super) struct Group(Box<dyn ChildWrapper>);

impl Group {
    pub fn spawn(command: Command, _limits: &Limits) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        command.wrap(JobObject).wrap(KillOnDrop).spawn().map(Self)
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// The child's status, if it has ended. What it left running does not keep the run open.
    pub fn try_finish(&mut self) -> io::Result<Option<(ExitStatus, Usage)>> {
        let status = self.0.inner_mut().try_wait()?;
        Ok(status.map(|status| (status, Usage::default())))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // This waits too, so that the run's folder can then be removed.
        let _ = self.0.kill();
    }
}
