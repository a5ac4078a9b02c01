//! `gridway problems`: lists the built-in problems, or describes one.

use std::collections::BTreeSet;
use std::path::PathBuf;

use gridway_judge::{Problem, TWISTS, built_in, built_in_file};

use crate::context::Context;
use crate::status::{Failure, Result, Status};
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  gridway problems
  gridway problems --search 토마토
  gridway problems --judge leetcode --twist bottleneck
  gridway problems boj-2206
  gridway problems boj-2206 --toml > mine.toml";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A built-in problem's id or alias, or a .toml problem file [default: list them all]
    problem: Option<PathBuf>,

    /// Print a built-in problem's file, to start your own from
    #[arg(long, requires = "problem")]
    toml: bool,

    /// List those with all these words in their names or descriptions
    #[arg(long, value_name = "WORDS", conflicts_with = "problem")]
    search: Option<String>,

    /// List those of this judge, by its name or the start of its ids, such as baekjoon or boj
    #[arg(long, value_name = "NAME", conflicts_with = "problem")]
    judge: Option<String>,

    /// List those with this twist; repeat it for those that have several
    #[arg(long, value_name = "TWIST", conflicts_with = "problem", value_parser = TWISTS, ignore_case = true)]
    twist: Vec<String>,
}

pub fn run(args: Args, _context: &Context) -> Result {
    let text = match &args.problem {
        None => match list(&chosen(&args)?) {
            lines if lines.is_empty() => {
                terminal::note("no problem matches");
                return Ok(Status::Negative);
            }
            lines => lines,
        },
        Some(name) if args.toml => {
            let id = Problem::named(&name.to_string_lossy())?.id;
            built_in_file(&id).unwrap_or_default().to_owned()
        }
        Some(name) => Problem::load(name)?.to_string(),
    };
    terminal::print(text)?;
    Ok(Status::Done)
}

/// The built-in problems that pass the filters.
fn chosen(args: &Args) -> Result<Vec<Problem>> {
    let mut problems = built_in();
    if let Some(judge) = &args.judge {
        let judges = BTreeSet::from_iter(problems.iter().map(|problem| problem.judge().to_owned()));
        problems.retain(|problem| problem.is_from(judge));
        if problems.is_empty() {
            let judges = Vec::from_iter(judges).join(", ");
            return Err(Failure::bad_input(format_args!(
                "no judge is called `{judge}`; there are {judges}"
            )));
        }
    }
    problems.retain(|problem| {
        let has_twist = |twist: &String| problem.twists().contains(&&*twist.to_lowercase());
        args.twist.iter().all(has_twist)
            && args
                .search
                .as_ref()
                .is_none_or(|words| problem.mentions(words))
    });
    Ok(problems)
}

/// The aliases come last, because their letters may be wide.
fn list(problems: &[Problem]) -> String {
    let columns = |problem: &Problem| {
        [
            problem.id.clone(),
            problem.title.clone(),
            problem.twists().join(", "),
        ]
    };
    let widest = |column: usize| {
        problems
            .iter()
            .map(|problem| columns(problem)[column].chars().count())
            .max()
    };
    let [ids, titles, twists] = [0, 1, 2].map(|column| widest(column).unwrap_or(0));
    let lines = problems.iter().map(|problem| {
        let ([id, title, twist], aliases) = (columns(problem), problem.aliases.join(", "));
        let line = format!("{id:ids$}  {title:titles$}  {twist:twists$}  {aliases}");
        format!("{}\n", line.trim_end())
    });
    lines.collect()
}
