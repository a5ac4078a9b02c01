//! Judges an input by a problem's limits and promises, and an output by its rules.

mod input;
mod output;

pub use input::Standard;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    /// With the reason.
    Rejected(String),
}

impl Verdict {
    pub fn is_accepted(&self) -> bool {
        *self == Self::Accepted
    }
}

/// Passes, or gives the reason for a rejection.
type Finding = Result<(), String>;

fn ensure(holds: bool, reason: impl FnOnce() -> String) -> Finding {
    if holds { Ok(()) } else { Err(reason()) }
}
