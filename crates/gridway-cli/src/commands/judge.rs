//! `gridway judge`: prints a problem's answer for an input.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use gridway_judge::Problem;

use crate::context::Context;
use crate::status::{Result, Status};
use crate::{files, terminal};

const EXAMPLES: &str = "\
Examples:
  gridway judge ghost-ship < input.txt
  gridway judge mirrors input.txt
  gridway judge my-problem.toml input.txt

The status is 0 whatever the answer, even -1. Sizes past the judge's own limits are solved too.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A built-in problem's id or alias, or a .toml problem file
    problem: PathBuf,

    /// The judge's input; - is standard input
    #[arg(default_value = "-")]
    input: PathBuf,
}

pub fn run(args: Args, context: &Context) -> Result {
    let problem = Problem::load(&args.problem)?;
    if files::is_stdin(&args.input) && io::stdin().is_terminal() {
        let key = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        terminal::note(format_args!(
            "paste the input, then press {key} on an empty line"
        ));
    }
    let mut solver = context.solver();
    let output = problem
        .answer(&mut solver, files::open(&args.input)?)
        .map_err(|error| error.in_file(files::name(&args.input)))?;
    context.report(&solver);
    terminal::print(output)?;
    Ok(Status::Done)
}
