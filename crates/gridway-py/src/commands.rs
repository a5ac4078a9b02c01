//! The judge, and the command line.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use gridway::DEFAULT_MEMORY_LIMIT;
use gridway_judge::Problem;
use pyo3::prelude::*;

use crate::error::Result;
use crate::load::text_or_bytes;
use crate::values::size;
use crate::worker::with_worker;

/// Exactly what the judge of `problem` expects for the input `text`, final newline included.
///
/// `problem` is an id, an alias or the path of a `.toml` file.
///
/// >>> gridway.judge("ghost-ship", "3 2\nSXE\nOOO\n")
/// '4\n'
#[pyfunction]
#[pyo3(signature = (problem, text, *, memory_limit=None))]
pub fn judge(
    problem: PathBuf,
    text: &Bound<PyAny>,
    memory_limit: Option<&Bound<PyAny>>,
) -> Result<String> {
    let input = text_or_bytes("text", text)?;
    let memory_limit = memory_limit.map_or(Ok(DEFAULT_MEMORY_LIMIT), |limit| {
        size("memory_limit", limit)
    })?;
    text.py().detach(|| {
        let problem = Problem::load(problem)?;
        Ok(with_worker(memory_limit, |worker| {
            problem.answer(&mut worker.solver, input)
        })?)
    })
}

/// Runs a command line, whose first item is the program's name, and returns its exit status.
#[pyfunction]
pub fn run_command(py: Python, args: Vec<OsString>) -> u8 {
    py.detach(|| {
        let status = gridway_cli::run(args);
        // A Rust program does this as it exits, and ignores a failure too.
        let _ = std::io::stdout().flush();
        status
    })
}
