//! Finds the files that races need.

use std::path::{Path, PathBuf};

/// The root of the checkout.
pub fn repository() -> &'static Path {
    let bench = Path::new(env!("CARGO_MANIFEST_DIR"));
    bench.parent().unwrap_or(bench)
}

/// The path of `name` in the `shared` folder beside the checkout. Says so if it is missing.
pub fn shared(name: &str) -> Option<PathBuf> {
    let found = repository().join("../shared").join(name).canonicalize();
    if found.is_err() {
        eprintln!("skipped: ../shared/{name} is missing");
    }
    found.ok()
}

/// The `gridway` command: `$GRIDWAY` if that is set, else the one built beside this race.
///
/// # Panics
/// If there is no such file.
pub fn gridway_binary() -> PathBuf {
    let beside = || {
        let race = std::env::current_exe().expect("a race knows its own path");
        race.with_file_name(format!("gridway{}", std::env::consts::EXE_SUFFIX))
    };
    let path = std::env::var_os("GRIDWAY").map_or_else(beside, PathBuf::from);
    assert!(
        path.is_file(),
        "{} is missing: run scripts/bench, or set GRIDWAY",
        path.display()
    );
    path
}
