//! Reads a problem file. Every mistake is reported with its line.

mod fault;
mod function;
mod layout;
mod legend;
mod limits;
mod lists;
mod output;
mod places;
mod promises;
mod rules;
mod schema;
mod trial;

use gridway_io::{Error, Result, printable};
use toml::Spanned;

use self::fault::{Fault, require};
use crate::place::Names;
use crate::{GridForm, Legend, Problem, Role, Rules, Sample, Slot};

/// The newest version of the format. Each earlier one is read too.
const VERSION: i64 = 2;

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
        1..=VERSION => Ok(()),
        other => Err(Fault::at(
            version,
            format!(
                "this gridway reads versions 1 to {VERSION} of problem files, not version {other}"
            ),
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
    let (version, layout) = (*file.version.get_ref(), layout::layout(file)?);
    let is_old = file.lists.is_empty() && file.places.is_empty() && file.rules.is_some();
    let message = "[lists], [places] and a file with no [rules] need version 2";
    require(version > 1 || is_old, &file.version, message)?;
    let mut legend = match (&file.legend, layout.grid) {
        (None, GridForm::None) => Legend::default(),
        (Some(table), GridForm::None) => {
            return Err(Fault::at(table, "with no grid there are no symbols"));
        }
        (Some(table), _) => legend::legend(table, &layout)?,
        (None, _) => return Err(Fault::at(&file.input, "a grid needs a [legend]")),
    };
    let names = Names {
        version,
        layout: &layout,
        legend: &legend,
        places: &[],
    };
    let places = places::places(&file.places, names)?;
    let names = Names {
        places: &places,
        ..names
    };
    let (mut rules, roles) = match &file.rules {
        Some(table) => rules::rules(table, names)?,
        None => {
            let role = |entry: &crate::Entry| {
                if entry.means == "wall" {
                    Role::Wall
                } else {
                    Role::Floor
                }
            };
            (Rules::default(), legend.entries.iter().map(role).collect())
        }
    };
    legend.assign(roles);
    let names = Names {
        version,
        layout: &layout,
        legend: &legend,
        places: &places,
    };
    for (table, place) in legend
        .entries
        .iter()
        .filter_map(|entry| file.legend.as_ref().zip(entry.at.as_ref()))
    {
        promises::check_place(place, table, names)?;
    }
    let outside = file.input.get_ref().outside.as_ref().map(|given| {
        let symbol = fault::literal(given.get_ref()).and_then(|text| legend.find(&text));
        let symbol = symbol.filter(|_| !layout.has(Slot::Layers));
        symbol.ok_or_else(|| Fault::at(given, "expected one symbol of the legend, on a flat grid"))
    });
    let output = output::output(file, names, &mut rules)?;
    let text = |text: &str| printable(text.trim()).into_owned();
    Ok(Problem {
        version,
        id: id.clone(),
        title: text(file.title.as_ref().unwrap_or(id)),
        aliases: file.aliases.iter().map(|alias| text(alias)).collect(),
        source: text(&file.source),
        description: text(&file.description),
        korean: text(&file.korean),
        named_twists: file.twists.iter().map(|twist| text(twist)).collect(),
        outside: outside.transpose()?,
        limits: limits::limits(file, &layout, &legend)?,
        promises: promises::promises(&file.promises, names, &rules)?,
        assumptions: promises::promises(&file.assumptions, names, &rules)?,
        function: function::function(file, &layout, &output)?,
        sample: file.sample.as_ref().map(|sample| Sample {
            input: sample.input.get_ref().clone(),
            output: sample.output.get_ref().clone(),
        }),
        output,
        places,
        layout,
        legend,
        rules,
    })
}
