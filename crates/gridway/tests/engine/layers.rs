//! The engine's modules form layers, so no circle of imports can arise.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

/// From the ground up. A module may name only those of earlier layers.
const LAYERS: [&str; 14] = [
    "cell",
    "error step polyline pool",
    "grid report",
    "place ticks",
    "rules",
    "task path",
    "route best_routes parts",
    "graph",
    "field check restore",
    "search kernel index any_angle export",
    "plan",
    "solver",
    "prepared volume",
    "lib",
];

fn layer(module: &str) -> usize {
    let found = LAYERS
        .iter()
        .position(|layer| layer.split(' ').any(|name| name == module));
    found.unwrap_or_else(|| panic!("`{module}` is in no layer"))
}

fn files(path: PathBuf) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries
            .flat_map(|entry| files(entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path],
    }
}

/// The file without its comments and its tests.
fn code(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().take_while(|&line| line != "#[cfg(test)]");
    lines
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect()
}

/// The first name of the path that `text` begins with, or of each path in its braces.
fn heads(text: &str) -> Vec<&str> {
    let paths = text.strip_prefix('{').map_or(vec![text], |list| {
        list.split([';']).next().unwrap().split(',').collect()
    });
    let names = paths.into_iter().filter_map(|path| {
        path.trim()
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .next()
    });
    names.filter(|name| !name.is_empty()).collect()
}

#[test]
fn each_module_imports_only_from_the_layers_below() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = code(&source.join("lib.rs"));
    let exports = root
        .split("pub use ")
        .skip(1)
        .filter_map(|export| export.split_once("::"));
    let homes: HashMap<&str, &str> = exports
        .flat_map(|(module, names)| heads(names).into_iter().map(move |name| (name, module)))
        .collect();
    let mut faults = Vec::new();
    for file in files(source.clone()) {
        let top = file.strip_prefix(&source).unwrap().iter().next().unwrap();
        let module = top.to_str().unwrap().trim_end_matches(".rs");
        for name in code(&file).split("crate::").skip(1).flat_map(heads) {
            let home = homes.get(name).unwrap_or(&name);
            if *home != module && layer(home) >= layer(module) {
                faults.push(format!("{} imports {name} from {home}", file.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
