//! `gridway problems`: lists the built-in problems, or describes one.

use std::path::PathBuf;

use gridway_judge::{Problem, built_in, built_in_file};

use crate::context::Context;
use crate::status::{Result, Status};
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  gridway problems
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
}

pub fn run(args: Args, _context: &Context) -> Result {
    let text = match args.problem {
        None => list(&built_in()),
        Some(name) if args.toml => {
            let id = Problem::named(&name.to_string_lossy())?.id;
            built_in_file(&id).unwrap_or_default().to_owned()
        }
        Some(name) => Problem::load(name)?.to_string(),
    };
    terminal::print(text)?;
    Ok(Status::Done)
}

/// The aliases come last, because their letters may be wide.
fn list(problems: &[Problem]) -> String {
    let widest = |text: fn(&Problem) -> usize| problems.iter().map(text).max().unwrap_or(0);
    let ids = widest(|problem| problem.id.len());
    let titles = widest(|problem| problem.title.len());
    let lines = problems.iter().map(
        |Problem {
             id, title, aliases, ..
         }| {
            let line = format!("{id:ids$}  {title:titles$}  {}", aliases.join(", "));
            format!("{}\n", line.trim_end())
        },
    );
    lines.collect()
}
