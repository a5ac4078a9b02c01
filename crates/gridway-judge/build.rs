//! Lists the files of `problems/`, so that adding a built-in problem takes no Rust.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=problems");
    let mut ids = Vec::new();
    for entry in fs::read_dir("problems")? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        ids.extend(name.strip_suffix(".toml").map(str::to_owned));
    }
    ids.sort_by_cached_key(|id| natural_order(id));
    let entries = ids.iter().map(|id| {
        let path = format!("/problems/{id}.toml");
        format!("({id:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),\n")
    });
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let list = format!("&[\n{}]", entries.collect::<String>());
    fs::write(folder.join("problems.rs"), list)
}

/// Puts 505 before 1091.
fn natural_order(id: &str) -> Vec<(Option<u64>, String)> {
    let parts = id.split('-');
    parts
        .map(|part| (part.parse().ok(), part.to_owned()))
        .collect()
}
