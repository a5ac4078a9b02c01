//! The program under test: building it, and running it on one input.

mod build;
mod call;
mod java;
mod language;
mod workshop;

pub(crate) use language::Pace;

use crate::child::End;
use crate::{Error, Limits, Result};
use gridway_judge::{Function, Problem};
use language::Language;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;
use workshop::Workshop;

/// The largest source file.
pub const MAX_SOURCE_BYTES: u64 = 16 << 20;

/// What to test.
#[derive(Clone, Debug)]
pub enum Subject {
    /// A source file, whose extension gives its language.
    Source(PathBuf),
    /// A program and its arguments.
    Command(PathBuf, Vec<OsString>),
}

/// Limits that the user sets in place of the problem's. They are not scaled.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub output: Option<u64>,
}

/// A program that is ready to run.
pub(crate) struct Program<'a> {
    pub pace: Pace,
    pub limits: Limits,
    language: Language,
    workshop: Workshop,
    command: Vec<OsString>,
    /// Set if a driver calls this function in the program.
    function: Option<&'a Function>,
}

/// What one run did.
pub(crate) struct Run {
    pub end: End,
    /// Standard output, or what the function returned.
    pub output: String,
    pub stderr: String,
}

impl<'a> Program<'a> {
    pub fn build(problem: &'a Problem, subject: &Subject, overrides: Overrides) -> Result<Self> {
        let (path, language) = match subject {
            Subject::Source(path) => {
                let language = Language::of_source(path);
                (path, language.ok_or_else(|| Error::Language(path.clone()))?)
            }
            Subject::Command(program, _) => (program, Language::of_command(program)),
        };
        let scaled = language.limits(&problem.limits);
        let limits = Limits {
            time: overrides.time.unwrap_or(scaled.time),
            memory: overrides.memory.unwrap_or(scaled.memory),
            output: overrides.output.unwrap_or(scaled.output),
        };
        let mut workshop = Workshop::new(path)?;
        let mut function = None;
        let command = match subject {
            Subject::Command(program, arguments) => {
                // `java Main` looks for its class in the folder where the user typed it.
                if language == Language::Java && std::env::var_os("CLASSPATH").is_none() {
                    workshop.set_variable("CLASSPATH", std::env::current_dir().ok());
                }
                anchor(program, arguments)
            }
            Subject::Source(_) => {
                let source = read_source(path)?;
                function = problem.function.as_ref();
                function = function.filter(|function| is_function(&source, language, function));
                let job = build::Job {
                    workshop: &mut workshop,
                    source,
                    is_module: path.extension() == Some("mjs".as_ref()),
                    function,
                    memory: limits.memory,
                };
                job.build(language)?
            }
        };
        Ok(Self {
            pace: language.pace(matches!(subject, Subject::Command(..))),
            limits,
            language,
            workshop,
            command,
            function,
        })
    }

    /// Runs the program on `input`, in a fresh folder, for at most `time`.
    pub fn run(&self, input: &str, time: Duration, cancelled: &dyn Fn() -> bool) -> Result<Run> {
        let booth = self.workshop.booth()?;
        let (input_path, answer_path) = (booth.path(".input"), booth.path(".answer"));
        let mut command = booth.command(self.command[0].as_ref(), &self.command[1..])?;
        if let Some(function) = self.function {
            fs::write(&input_path, call::arguments(function, input))?;
            // The answer has a file of its own, so debug prints cannot spoil it.
            command.args([&input_path, &answer_path]);
            command.stdin(Stdio::null()).stdout(Stdio::null());
        } else {
            fs::write(&input_path, input)?;
            command.stdin(File::open(&input_path)?);
        }
        let limits = Limits {
            time,
            memory: self
                .limits
                .memory
                .saturating_add(self.language.runtime_bytes()),
            output: self.limits.output,
        };
        let end = booth.run(command, &limits, cancelled);
        let end = end.map_err(|cause| Error::Start {
            program: self.command[0].to_string_lossy().into_owned(),
            cause,
        })?;
        let output = match (self.function, end) {
            (Some(_), _) => match File::open(answer_path) {
                Ok(answer) => workshop::excerpt(&answer, SeekFrom::Start(0))?,
                Err(_) => String::new(),
            },
            (None, End::Exited(_)) => booth.stdout()?,
            (None, _) => booth.stdout_head()?,
        };
        let stderr = self.workshop.tidy(&booth.stderr_tail()?);
        Ok(Run {
            end,
            output,
            stderr,
        })
    }
}

/// Comments saved in another encoding than UTF-8 would upset Python and Java, and are only
/// comments; pasting the source into a judge's page converts them too.
fn read_source(path: &Path) -> Result<String> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?
            .take(MAX_SOURCE_BYTES + 1)
            .read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_SOURCE_BYTES {
            return Err(io::Error::other(format!(
                "it is over {} MB",
                MAX_SOURCE_BYTES >> 20
            )));
        }
        Ok(gridway_io::read::decode(&bytes, None).into_owned())
    };
    read().map_err(|cause| Error::Read {
        path: path.to_owned(),
        cause,
    })
}

/// A whole program may stand in for a function. It reads its input, and never names the function.
fn is_function(source: &str, language: Language, function: &Function) -> bool {
    let mentions = |word: &str| {
        let mut words = source.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        words.any(|found| found == word)
    };
    let reads_input = || {
        ["main", "input", "stdin", "open", "readFileSync"]
            .into_iter()
            .any(mentions)
    };
    !matches!(language, Language::C | Language::Rust)
        && (mentions(&function.name) || !reads_input())
}

/// The command runs in another folder, so the words that name files here get their full paths.
fn anchor(program: &Path, arguments: &[OsString]) -> Vec<OsString> {
    let full = |word: &OsStr| match std::path::absolute(word) {
        Ok(path) if path.exists() => path.into(),
        _ => word.to_owned(),
    };
    // A bare name is looked up in PATH, as a shell would.
    let program = match program.components().count() {
        1 => program.into(),
        _ => full(program.as_ref()),
    };
    let arguments = arguments.iter().map(|word| full(word));
    std::iter::once(program).chain(arguments).collect()
}
