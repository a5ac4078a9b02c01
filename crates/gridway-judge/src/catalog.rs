//! The built-in problems, found by id or alias, and problem files on disk.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use gridway_io::{Error, Result};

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
        let is_wanted = |problem: &Self| problem.names().any(|name| simplified(name) == wanted);
        // Parsing every file would take longer than most answers do, so look at their text first.
        let quoted = format!("\"{name}\"");
        let likely = FILES.iter().filter(|(_, text)| text.contains(&quoted));
        if let Some(problem) = likely.map(|(_, text)| parse(text)).find(is_wanted) {
            return Ok(problem);
        }
        let mut problems = built_in();
        match problems.iter().position(is_wanted) {
            Some(index) => Ok(problems.swap_remove(index)),
            None => Err(unknown(name, &problems)),
        }
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.id)
            .chain(&self.aliases)
            .map(String::as_str)
    }
}

fn read_file(path: &Path) -> Result<Problem> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::input(format!("cannot read: {error}")))?;
    crate::file::check_length(bytes.len())?;
    Problem::from_toml(&gridway_io::read::decode(&bytes, None))
}

fn unknown(name: &str, problems: &[Problem]) -> Error {
    let names = || problems.iter().flat_map(Problem::names);
    let is_part = |known: &&str| known.split('-').any(|part| part == name);
    let suggestion = names().find(is_part).or_else(|| nearest(name, names()));
    let hint = suggestion.map_or(String::new(), |known| format!(" Did you mean `{known}`?"));
    Error::input(format!(
        "no problem is called `{}`.{hint} `gridway problems` lists them; \
         a problem file's name ends in .toml",
        name.escape_debug()
    ))
}

/// The one of `known` that `name` is most likely a slip for, if any is close.
pub(crate) fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    const LEAST_LIKENESS: f64 = 0.6;
    let name = simplified(name);
    let likeness = |known| strsim::normalized_damerau_levenshtein(&name, &simplified(known));
    let scored = known.map(|known| (likeness(known), known));
    let best = scored.min_by(|a, b| b.0.total_cmp(&a.0))?;
    (best.0 >= LEAST_LIKENESS).then_some(best.1)
}

fn simplified(name: &str) -> String {
    let kept = name.chars().filter(|letter| letter.is_alphanumeric());
    kept.flat_map(char::to_lowercase).collect()
}
