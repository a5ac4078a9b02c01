//! The `gridway` binary.

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(gridway_cli::run(std::env::args_os()))
}
