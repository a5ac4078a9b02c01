//! The `gridway` binary.

#[cfg(target_os = "linux")]
mod heap;

use std::process::ExitCode;

#[cfg(target_os = "linux")]
#[global_allocator]
static HEAP: heap::Heap = heap::Heap::new();

fn main() -> ExitCode {
    ExitCode::from(gridway_cli::run(std::env::args_os()))
}
