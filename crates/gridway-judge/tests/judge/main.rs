//! The judge crate's tests, in one binary.

mod built_in;
mod check;
mod files;
mod inputs;
mod models;
mod random;

use gridway::Solver;
use gridway_judge::{Problem, Result};

/// Tests write `/` for a line end.
fn lines(text: &str) -> String {
    text.replace('/', "\n")
}

fn answer(id: &str, input: &str) -> Result<String> {
    Problem::named(id)?.answer(&mut Solver::new(), lines(input).as_bytes())
}
