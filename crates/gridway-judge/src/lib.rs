//! Internal to gridway: judge problems as data.
//!
//! A [`Problem`] comes from a TOML file. It reads the judge's input, puts each case to the engine
//! and prints the judge's output. It also says whether an input is legal and an output right.
//!
//! ```
//! let problem = gridway_judge::Problem::named("ghost-ship")?;
//! let output = problem.answer(&mut gridway::Solver::new(), &b"3 2\nSXE\nOOO\n"[..])?;
//! assert_eq!(output, "4\n");
//! # Ok::<(), gridway_judge::Error>(())
//! ```

mod case;
mod catalog;
mod check;
mod describe;
mod file;
mod input;
mod layout;
mod legend;
mod output;
mod problem;
mod rules;
mod solve;

pub use gridway_io::{Error, Result};

pub use crate::case::Case;
pub use crate::catalog::{built_in, built_in_file};
pub use crate::check::{Standard, Verdict};
pub use crate::file::MAX_FILE_BYTES;
pub use crate::input::MAX_LINE_BYTES;
pub use crate::layout::{Cases, GridForm, Layout, Slot};
pub use crate::legend::{Count, Entry, Legend, MAX_SYMBOLS, Role, Series, SeriesLength, Symbol};
pub use crate::output::{Accept, Bound, Output, OutputKind, Quantity};
pub use crate::problem::{Argument, ArgumentKind, Function, Limits, Problem, Promises, Sample};
pub use crate::rules::Rules;
pub use crate::solve::Trip;
