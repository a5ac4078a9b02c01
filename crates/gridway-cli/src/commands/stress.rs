//! `gridway stress`: finds and shrinks an input that a program fails.

mod report;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridway_judge::Problem;
use gridway_stress::{Error, Lang, Overrides, Progress, Report, Settings, Setup, Subject};

use crate::context::{Context, parse_size};
use crate::status::{Failure, Result, Status};
use crate::{files, terminal};

const EXAMPLES: &str = "\
Examples:
  gridway stress boj-2151 my.cpp
  gridway stress pg-159993 solution.py --seconds 60
  gridway stress boj-2178 -- ./a.out
  gridway stress my-problem.toml my.py --against right.cpp

The program runs with your rights. This is no sandbox: test only code that you trust.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A problem's id or alias, or a .toml problem file
    problem: PathBuf,

    /// A .c, .cpp, .py, .java, .kt, .js or .rs file, as the judge would take it
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,

    /// Or any command that reads the input and prints the answer
    #[arg(last = true)]
    command: Vec<OsString>,

    /// Take the right answers from this second source, not from the problem's rules
    #[arg(long, value_name = "SOURCE")]
    against: Option<PathBuf>,

    /// The same seed tries the same inputs
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u64,

    /// How long to search; compiling and shrinking come on top [default: 10]
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    seconds: Option<Duration>,

    /// Stop after this many inputs, if that comes first
    #[arg(long, value_name = "N")]
    inputs: Option<NonZeroUsize>,

    /// How many runs go at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// The seconds that one run may take [default: the problem's, more for a slow language]
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    program_time: Option<Duration>,

    /// The memory that one run may take, such as 128M [default: likewise]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    program_memory: Option<usize>,

    /// The most that one run may print [default: 32M]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    program_output: Option<usize>,

    /// Where to save the failing input [default: a new file, PROBLEM-counterexample.txt]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The language of the report [default: that of the system's locale]
    #[arg(long, value_parser = PossibleValuesParser::new(["en", "ko"]).map(|code| Lang::of_locale(&code)))]
    lang: Option<Lang>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::new(error.is_limit(), error)
    }
}

fn parse_seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let time = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("expected a number of seconds above zero")
}

pub fn run(args: Args, context: &Context) -> Result {
    let problem = Problem::load(&args.problem)?;
    if let Some(output) = &args.output {
        files::refuse_overwrite(output, &args.own_files())?;
    }
    let lang = (args.lang)
        .unwrap_or_else(|| Lang::of_locale(&sys_locale::get_locale().unwrap_or_default()));
    let report = match search(&problem, &args, context) {
        Err(Error::ReferenceFails(failure)) => {
            let mut message = failure.as_the_references(lang);
            if let Ok(path) = save(&problem, &args, &failure.input) {
                message += &format!("\n\n{}", lang.saved_in(&path.to_string_lossy()));
            }
            return Err(
                Failure::bad_input(message).at(files::name(&args.against.unwrap_or_default()))
            );
        }
        report => report?,
    };
    let found = report.counterexample.as_ref();
    // The finding is worth showing even where it cannot be saved.
    let saved = found
        .map(|found| save(&problem, &args, &found.failure.input))
        .transpose();
    let shown = report::Shown {
        problem: &problem,
        report: &report,
        lang,
        saved: saved.as_ref().ok().and_then(Option::as_deref),
        repeat: args.repeat(),
    };
    match args.json {
        true => terminal::print(format!("{}\n", shown.json()))?,
        false => terminal::print(shown.text(context))?,
    }
    for caveat in &report.caveats {
        terminal::warn(caveat.sentence(lang));
    }
    match saved {
        Err(failure) if args.output.is_some() => return Err(failure),
        Err(_) => terminal::warn("cannot save the input in this folder; name a file with -o"),
        Ok(_) => {}
    }
    Ok(if found.is_some() {
        Status::Negative
    } else {
        Status::Done
    })
}

fn search(problem: &Problem, args: &Args, context: &Context) -> gridway_stress::Result<Report> {
    let usual = Settings::default();
    let settings = Settings {
        seed: args.seed,
        duration: args.seconds.unwrap_or(usual.duration),
        inputs: args.inputs.map_or(usual.inputs, NonZeroUsize::get),
        threads: args.threads.map_or(usual.threads, usize::from),
        memory_limit: context.memory_limit,
    };
    let setup = Setup {
        subject: args.subject(),
        against: args.against.clone().map(Subject::Source),
        overrides: Overrides {
            time: args.program_time,
            memory: args.program_memory.map(|bytes| bytes as u64),
            output: args.program_output.map(|bytes| bytes as u64),
        },
    };
    let bar = terminal::progress("Compiling", settings.duration.as_millis() as u64);
    let show = |progress| match progress {
        Progress::Compiling => bar.tick(),
        Progress::Searching { elapsed, passed } => {
            bar.set_prefix("Searching");
            bar.set_position(elapsed.as_millis() as u64);
            bar.set_message(format!("{passed} inputs passed"));
        }
        Progress::Shrinking { size } => {
            bar.set_prefix("Shrinking");
            bar.set_message(format!("fails at {size}"));
        }
    };
    gridway_stress::stress(problem, &setup, &settings, &show)
}

/// Without `-o`, no file is written over: the name is numbered until it is new, or holds `input`.
fn save(problem: &Problem, args: &Args, input: &str) -> Result<PathBuf> {
    let stem = problem
        .id
        .replace(|letter: char| !letter.is_alphanumeric(), "-");
    let numbered = |number: u32| match number {
        1 => PathBuf::from(format!("{stem}-counterexample.txt")),
        _ => PathBuf::from(format!("{stem}-counterexample-{number}.txt")),
    };
    let is_free = |path: &PathBuf| {
        let holds_input = || std::fs::read(path).is_ok_and(|old| old == input.as_bytes());
        path.symlink_metadata().is_err() || (path.is_file() && holds_input())
    };
    let path = args
        .output
        .clone()
        .or_else(|| (1..).map(numbered).find(is_free));
    let path = path.unwrap_or_default();
    files::write(&path, input.as_bytes(), &args.own_files())?;
    Ok(path)
}

impl Args {
    fn subject(&self) -> Subject {
        match self.command.split_first() {
            Some((program, arguments)) => Subject::Command(program.into(), arguments.to_vec()),
            None => Subject::Source(self.source.clone().unwrap_or_default()),
        }
    }

    /// The files that the run reads, as far as its words tell.
    fn own_files(&self) -> Vec<&Path> {
        let named = [&self.problem]
            .into_iter()
            .chain(&self.source)
            .chain(&self.against)
            .map(PathBuf::as_path);
        named.chain(self.command.iter().map(Path::new)).collect()
    }

    /// The command that gives the same result again.
    fn repeat(&self) -> String {
        let seconds = |time: Duration| time.as_secs_f64().to_string();
        let options = [
            (
                "--against",
                self.against
                    .as_ref()
                    .map(|path| report::quote(path.as_os_str())),
            ),
            ("--seed", Some(self.seed.to_string())),
            ("--seconds", self.seconds.map(seconds)),
            ("--inputs", self.inputs.map(|count| count.to_string())),
            ("--program-time", self.program_time.map(seconds)),
            (
                "--program-memory",
                self.program_memory.map(|bytes| bytes.to_string()),
            ),
            (
                "--program-output",
                self.program_output.map(|bytes| bytes.to_string()),
            ),
        ];
        let mut words = vec!["gridway".to_owned(), "stress".to_owned()];
        let paths = [&self.problem].into_iter().chain(&self.source);
        words.extend(paths.map(|path| report::quote(path.as_os_str())));
        let given = options
            .into_iter()
            .filter_map(|(name, value)| Some(format!("{name} {}", value?)));
        words.extend(given);
        if !self.command.is_empty() {
            words.push("--".to_owned());
            words.extend(self.command.iter().map(|word| report::quote(word)));
        }
        words.join(" ")
    }
}
