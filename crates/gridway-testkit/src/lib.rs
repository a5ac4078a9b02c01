//! Internal to gridway: lets a test skip, aloud, when data or a toolchain is missing.
//!
//! A skip is a line on standard error that starts with `SKIPPED`. With `CI` set it is a failure.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The path of `name` in the `shared` folder beside the checkout, or a skip.
pub fn shared(name: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../../shared")
        .join(name);
    let found = path.canonicalize().ok();
    if found.is_none() {
        skip(&format!("../shared/{name}"));
    }
    found
}

/// Whether `program --version` runs. If not, this is a skip.
pub fn installed(program: &str) -> bool {
    let runs = Command::new(program)
        .arg("--version")
        .output()
        .is_ok_and(|output| output.status.success());
    if !runs {
        skip(program);
    }
    runs
}

fn skip(missing: &str) {
    let thread = std::thread::current();
    let test = thread.name().unwrap_or("a test");
    assert!(
        std::env::var_os("CI").is_none(),
        "{test} needs {missing}, and CI allows no skip"
    );
    // The test harness hides `eprintln!` from passing tests, but not a direct write.
    let line = format!("\nSKIPPED {test}: needs {missing}\n");
    let _ = std::io::stderr().write_all(line.as_bytes());
}
