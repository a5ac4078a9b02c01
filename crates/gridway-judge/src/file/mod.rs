//! Reads a problem file. Every mistake is reported with its line.

mod fault;
mod layout;
mod legend;
mod limits;
mod output;
mod rules;
mod schema;
mod trial;

use gridway_io::{Error, Result};
use toml::Spanned;

use self::fault::{Fault, require};
use crate::{Problem, Sample};

/// The version of the format that this release reads.
const VERSION: i64 = 1;

/// The most bytes in a problem file.
pub const MAX_FILE_BYTES: usize = 1 << 20;

impl Problem {
    /// Reads a problem file, then tries its rules and its sample on the engine.
    pub fn from_toml(text: &str) -> Result<Self> {
        check_length(text.len())?;
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let tried = parse(text).and_then(|file| {
            let problem = problem(&file)?;
            trial::run(&problem, &file)?;
            Ok(problem)
        });
        tried.map_err(|fault| fault.locate(text))
    }
}

/// Reads a file with no trial: for the built-in ones, whose trial is a test.
pub(crate) fn read(text: &str) -> Result<Problem> {
    let problem = parse(text).and_then(|file| problem(&file));
    problem.map_err(|fault| fault.locate(text))
}

pub(crate) fn check_length(bytes: usize) -> Result<()> {
    if bytes <= MAX_FILE_BYTES {
        return Ok(());
    }
    let megabytes = MAX_FILE_BYTES >> 20;
    Err(Error::limit(format!(
        "a problem file may take at most {megabytes} MB"
    )))
}

fn parse(text: &str) -> fault::Result<schema::File> {
    let file = toml::from_str::<schema::File>(text);
    match &file {
        Ok(file) => check_version(&file.version)?,
        Err(_) => check_version(&toml::from_str::<schema::Versioned>(text)?.version)?,
    }
    Ok(file?)
}

fn check_version(version: &Spanned<i64>) -> fault::Result<()> {
    match *version.get_ref() {
        VERSION => Ok(()),
        other => Err(Fault::at(
            version,
            format!("this gridway reads version {VERSION} of problem files, not version {other}"),
        )),
    }
}

fn problem(file: &schema::File) -> fault::Result<Problem> {
    let id = file.id.get_ref();
    // An id becomes part of file names.
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
    let is_name = id.starts_with(char::is_alphanumeric) && id.chars().all(is_plain);
    require(
        is_name,
        &file.id,
        "an id is letters and digits, with `-` or `_` between them",
    )?;
    let layout = layout::layout(file)?;
    let mut legend = legend::legend(&file.legend, &layout)?;
    let mut rules = rules::rules(&file.rules, &layout, &mut legend)?;
    Ok(Problem {
        id: id.clone(),
        title: file.title.as_ref().unwrap_or(id).clone(),
        aliases: file.aliases.clone(),
        source: file.source.clone(),
        description: file.description.trim().to_owned(),
        output: output::output(&file.output, &layout, &legend, &mut rules)?,
        limits: limits::limits(file, &layout, &legend)?,
        promises: limits::promises(&file.promises, &legend, &rules)?,
        assumptions: limits::promises(&file.assumptions, &legend, &rules)?,
        function: layout::function(file, &layout)?,
        sample: file.sample.as_ref().map(|sample| Sample {
            input: sample.input.get_ref().clone(),
            output: sample.output.get_ref().clone(),
        }),
        layout,
        legend,
        rules,
    })
}
