//! One libFuzzer program for all the targets; `scripts/fuzz` builds and runs it.
//!
//! `GRIDWAY_FUZZ_TARGET` names the target, and its seeds are written to `GRIDWAY_FUZZ_CORPUS`.

#![no_main]

use std::path::Path;
use std::sync::LazyLock;

use gridway_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("GRIDWAY_FUZZ_TARGET").expect("a target's name");
    let target = TARGETS.iter().find(|target| target.name == name);
    target.expect("a known target")
});

fn write_seeds() {
    let corpus = std::env::var("GRIDWAY_FUZZ_CORPUS").expect("a folder for the corpus");
    for (number, seed) in (TARGET.seeds)().into_iter().enumerate() {
        let path = Path::new(&corpus).join(format!("seed-{number}"));
        std::fs::write(path, seed).expect("a folder that can be written");
    }
}

libfuzzer_sys::fuzz_target!(init: write_seeds(), |bytes: &[u8]| {
    (TARGET.run)(bytes);
});
