//! Internal to gridway: generates a problem's legal inputs, and finds and shrinks one that breaks
//! a program.
//!
//! [`stress`] builds the program (`program`), draws inputs (`generate`), runs the program on each
//! (`child`), judges the run (`trial`) and shrinks the first failure (`shrink`). Runs go in
//! parallel, but their results are taken in order (`ordered`), so a seed decides the outcome.

mod child;
mod dice;
mod error;
mod generate;
mod oracle;
mod ordered;
mod program;
mod referee;
mod search;
mod shrink;
mod trial;

pub use child::Limits;
pub use child::interrupt::Deferral;
pub use error::{Error, Result};
pub use generate::{Family, Generator, MAX_GENERATED_CASES, MAX_GENERATED_CELLS, Size};
pub use oracle::Test;
pub use program::{MAX_SOURCE_BYTES, Overrides, Subject};
pub use referee::MAX_SHRINK_TIME;
pub use search::{Counterexample, Progress, Report, Settings, Tried, stress};
pub use trial::{Failure, Verdict};
