//! Internal to gridway: generates a problem's legal inputs, and finds and shrinks one that breaks
//! a program.
//!
//! A [`hunt()`] draws inputs (`generate`), has each run judged (`trial`), shrinks the first failure
//! (`shrink`, `referee`), looks for its cause (`hint`) and gives a [`Report`], which `words` puts in
//! English or Korean. Runs go in parallel, but
//! their results are taken in order (`ordered`), so a seed decides the outcome.
//!
//! None of that starts a process or reads a clock: it asks a [`Runner`] and a [`Host`]. [`stress`]
//! is a hunt on this machine, which builds the program (`program`) and runs it as a `child`.

#[cfg(any(unix, windows))]
mod child;
mod dice;
mod error;
mod generate;
mod hint;
mod hunt;
#[cfg(any(unix, windows))]
mod local;
mod oracle;
mod ordered;
#[cfg(any(unix, windows))]
mod program;
mod referee;
mod report;
mod runner;
mod shrink;
mod site;
mod trial;
mod words;

pub use error::{Error, Result};
pub use generate::{Family, Generator, MAX_GENERATED_CASES, MAX_GENERATED_CELLS, Size};
pub use hint::Hint;
pub use hunt::{Settings, hunt};
pub use oracle::Test;
pub use referee::MAX_SHRINK_TIME;
pub use report::{Caveat, Counterexample, Failure, Report, Tried, Verdict};
pub use runner::{End, Host, Limits, Pace, Profile, Progress, Run, Runner, Usage};
pub use words::{Lang, Wording};
#[cfg(any(unix, windows))]
pub use {
    child::interrupt::Deferral,
    local::{Setup, stress},
    program::{MAX_SOURCE_BYTES, Overrides, Subject},
};
