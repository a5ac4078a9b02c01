//! A child on Windows, and wherever else there are no Unix process groups.

use super::{Limits, Usage};
use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};

/// A running child. Dropping it kills it and, on Windows, its descendants.
pub(super) struct Group(Child);

impl Group {
    pub fn spawn(command: &mut Command, _limits: &Limits) -> io::Result<Self> {
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(
                command,
                CREATE_NEW_PROCESS_GROUP,
            );
        }
        command.spawn().map(Self)
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// The child's status, if it has ended.
    pub fn try_finish(&mut self) -> io::Result<Option<(ExitStatus, Usage)>> {
        Ok(self.0.try_wait()?.map(|status| (status, Usage::default())))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            let _ = Command::new("taskkill")
                .args(["/T", "/F", "/PID", &self.id().to_string()])
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .status();
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }
}
