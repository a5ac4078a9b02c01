//! The built-in problems, found by id or alias, and problem files on disk.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use gridway_io::{Error, Result};

use crate::spelling::{nearest, simplified};
use crate::{MAX_FILE_BYTES, Problem};

/// The name and the text of each file in `problems/`, listed by the build script.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/problems.rs"));

/// Every built-in problem, in the order of their ids.
pub fn built_in() -> Vec<Problem> {
    FILES.iter().map(|(_, text)| parse(text)).collect()
}

/// The file of the built-in problem with exactly this id.
pub fn built_in_file(id: &str) -> Option<&'static str> {
    let found = FILES.iter().find(|(name, _)| *name == id);
    found.map(|&(_, text)| text)
}

fn parse(text: &str) -> Problem {
    crate::file::read(text).expect("the tests read every built-in problem")
}

impl Problem {
    /// The problem with this id or alias, or in this `.toml` file.
    pub fn load(name: impl AsRef<Path>) -> Result<Self> {
        let path = name.as_ref();
        let extension = path.extension().unwrap_or_default();
        if extension.eq_ignore_ascii_case("toml") {
            return read_file(path).map_err(|error| error.in_file(path.display()));
        }
        Self::named(&path.to_string_lossy())
    }

    /// The built-in problem with this id or alias. Case, spaces and punctuation do not matter.
    pub fn named(name: &str) -> Result<Self> {
        if let Some(text) = built_in_file(name) {
            return Ok(parse(text));
        }
        let wanted = simplified(name);
        let found = FILES
            .iter()
            .find(|(id, text)| names(id, text).any(|name| simplified(name) == wanted));
        found
            .map(|(_, text)| parse(text))
            .ok_or_else(|| unknown(name))
    }
}

/// A file's id and aliases. Parsing every file would take longer than most answers do, so they are
/// picked from its text, where they are quoted on one line.
fn names<'a>(id: &'a str, text: &'a str) -> impl Iterator<Item = &'a str> {
    let aliases = text.lines().find(|line| line.starts_with("aliases"));
    let aliases = aliases.unwrap_or_default().split('"').skip(1).step_by(2);
    std::iter::once(id).chain(aliases)
}

fn read_file(path: &Path) -> Result<Problem> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::input(format!("cannot read: {error}")))?;
    crate::file::check_length(bytes.len())?;
    Problem::from_toml(&gridway_io::read::decode(&bytes, None))
}

fn unknown(name: &str) -> Error {
    let names = || FILES.iter().flat_map(|(id, text)| names(id, text));
    let is_part = |known: &&str| known.split('-').any(|part| part == name);
    let suggestion = names().find(is_part).or_else(|| nearest(name, names()));
    let hint = suggestion.map_or(String::new(), |known| format!(" Did you mean `{known}`?"));
    Error::input(format!(
        "no problem is called `{}`.{hint} `gridway problems` lists them; \
         a problem file's name ends in .toml",
        name.escape_debug()
    ))
}
