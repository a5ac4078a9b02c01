//! Runs the `console` blocks of the README and the docs, and compares what they print.
//!
//! A line that starts with `$ ` is `gridway ...` or `cat FILE`, with quotes and `< FILE` but no
//! pipes. The lines below it are its standard output and standard error together. Among them a
//! line `...` stands for any lines, and `[..]` for any text. Each page has a folder of its own,
//! with a copy of `examples`.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use crate::run::{command, root};

#[test]
fn console_examples_print_what_the_docs_show() {
    let mut pages = files_under(&root().join("docs"));
    pages.extend(
        fs::read_dir(root())
            .unwrap()
            .map(|entry| entry.unwrap().path()),
    );
    pages.retain(|path| path.extension().is_some_and(|ending| ending == "md"));
    let (mut count, mut faults) = (0, String::new());
    for page in pages {
        let folder = folder_with_examples();
        for (line, expected) in examples(&fs::read_to_string(&page).unwrap()) {
            count += 1;
            let printed = run(line, folder.path());
            let lines: Vec<&str> = printed.lines().map(str::trim_end).collect();
            if !lines_match(&expected, &lines) {
                faults += &format!("\n{}\n$ {line}\n{printed}", page.display());
            }
        }
    }
    assert!(count > 10, "only {count} examples were found");
    assert!(faults.is_empty(), "these print something else:{faults}");
}

#[test]
fn wildcards_match_only_what_they_should() {
    assert!(lines_match(
        &["a[..]c", "...", "z"],
        &["abbc", "x", "y", "z"]
    ));
    assert!(!lines_match(&["a[..]c"], &["abcd"]));
    assert!(!lines_match(&["a"], &["a", "b"]));
    assert!(!lines_match(&["...", "z"], &["a"]));
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() {
                files_under(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

pub fn folder_with_examples() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for path in files_under(&root().join("examples")) {
        let copy = folder.path().join(path.strip_prefix(root()).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(&path, copy).unwrap();
    }
    folder
}

/// Each command of a page, with the lines that follow it.
fn examples(page: &str) -> Vec<(&str, Vec<&str>)> {
    let mut examples: Vec<(&str, Vec<&str>)> = Vec::new();
    let mut in_console = false;
    for line in page.lines().map(str::trim_end) {
        match line.strip_prefix("$ ") {
            _ if line.starts_with("```") => in_console = line == "```console",
            _ if !in_console => {}
            Some(command) => examples.push((command, Vec::new())),
            None => examples.last_mut().unwrap().1.push(line),
        }
    }
    examples
}

fn run(line: &str, folder: &Path) -> String {
    let words = shlex::split(line).unwrap();
    let (args, input) = match &words[..] {
        [cat, file] if cat == "cat" => {
            return fs::read_to_string(folder.join(file)).unwrap_or_else(|error| error.to_string());
        }
        [program, ..] if program != "gridway" => panic!("`{line}` belongs in an sh block"),
        [_, args @ .., sign, file] if sign == "<" => {
            (args, fs::File::open(folder.join(file)).unwrap().into())
        }
        words => (&words[1..], Stdio::null()),
    };
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut child = command(args)
        .current_dir(folder)
        .stdin(input)
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    let mut printed = String::new();
    reader.read_to_string(&mut printed).unwrap();
    child.wait().unwrap();
    printed
}

fn lines_match(patterns: &[&str], lines: &[&str]) -> bool {
    match (patterns, lines) {
        (["...", rest @ ..], _) => (0..=lines.len()).any(|skip| lines_match(rest, &lines[skip..])),
        ([pattern, rest @ ..], [line, later @ ..]) => {
            line_matches(pattern, line) && lines_match(rest, later)
        }
        _ => patterns.is_empty() && lines.is_empty(),
    }
}

fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((start, rest)) = pattern.split_once("[..]") else {
        return pattern == line;
    };
    line.strip_prefix(start).is_some_and(|line| {
        (0..=line.len()).any(|skip| line.get(skip..).is_some_and(|end| line_matches(rest, end)))
    })
}
