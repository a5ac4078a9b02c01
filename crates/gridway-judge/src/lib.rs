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

mod amount;
mod board;
mod case;
mod catalog;
mod check;
mod describe;
mod file;
mod input;
mod layout;
mod legend;
mod list;
mod output;
mod place;
mod problem;
mod question;
mod rules;
mod shapes;
mod solve;
mod spelling;
mod trip;
mod twists;
mod write;

pub use gridway_io::{Error, Result};

pub use crate::amount::Amount;
pub use crate::case::{Case, Record, Symbol};
pub use crate::catalog::{built_in, built_in_file};
pub use crate::check::{Standard, Verdict};
pub use crate::file::MAX_FILE_BYTES;
pub use crate::input::{MAX_LINE_BYTES, MAX_RECORDS};
pub use crate::layout::{Cases, GridForm, Layout, Slot};
pub use crate::legend::{Count, Entry, Legend, MAX_SYMBOLS, Role, Series, SeriesLength};
pub use crate::list::{Field, List, ListKind};
pub use crate::output::{Accept, Output, OutputKind, Quantity};
pub use crate::place::{Definition, Source};
pub use crate::problem::{
    Argument, ArgumentKind, Function, Limits, PlaceCount, Problem, Promises, Returns, Sample,
};
pub use crate::rules::Rules;
pub use crate::trip::{Trip, View};
pub use crate::twists::TWISTS;
