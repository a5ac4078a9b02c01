//! `gridway check`: whether an input is legal, and an output accepted.

use std::path::PathBuf;

use gridway_judge::{Problem, Standard, Verdict};

use crate::context::Context;
use crate::status::{Failure, Result, Status};
use crate::{files, terminal};

const EXAMPLES: &str = "\
Examples:
  gridway check boj-2151 input.txt
  ./mine < input.txt | gridway check cses-1193 input.txt -

The status is 0 if the input is legal and the output accepted, and 1 if not.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A built-in problem's id or alias, or a .toml problem file
    problem: PathBuf,

    /// An input, to be held to the judge's limits and promises; - is standard input
    input: PathBuf,

    /// A program's output for that input; - is standard input
    output: Option<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> Result {
    if files::is_stdin(&args.input) && args.output.as_deref().is_some_and(files::is_stdin) {
        let message = "the input and the output cannot both be standard input";
        return Err(Failure::bad_input(message));
    }
    let problem = Problem::load(&args.problem)?;
    let input = files::read(&args.input)?;
    let output = args.output.as_deref().map(files::read).transpose()?;
    let solver = &mut context.solver();
    let in_input = |error: gridway_judge::Error| error.in_file(files::name(&args.input));

    let verdict = problem.check_input(solver, &input, Standard::Stated);
    if let Verdict::Rejected(why) = verdict.map_err(in_input)? {
        return conclude(Status::Negative, &format!("illegal input: {why}"));
    }
    let Some(output) = output else {
        return conclude(Status::Done, "legal input");
    };
    let verdict = problem.check_output(solver, &input, &output);
    context.report(solver);
    match verdict.map_err(in_input)? {
        Verdict::Accepted => conclude(Status::Done, "legal input, accepted output"),
        Verdict::Rejected(why) => conclude(Status::Negative, &format!("wrong output: {why}")),
    }
}

fn conclude(status: Status, verdict: &str) -> Result {
    match terminal::print(format!("{verdict}\n")) {
        // A closed pipe would end with status 0, which here would mean "legal".
        Err(failure) if status == Status::Done => Err(failure),
        _ => Ok(status),
    }
}
