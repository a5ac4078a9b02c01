//! `gridway solve`: the best route on a map.

use std::path::PathBuf;

use gridway::{Route, Solver};
use gridway_io::Format;
use gridway_io::draw::{self, Scene};
use gridway_io::query::{Answer, Query};

use crate::context::Context;
use crate::input::{Case, Input};
use crate::options::{PLACES_HELP, QueryArgs};
use crate::status::{Result, Status};
use crate::{files, terminal};

const EXAMPLES: &str = "\
Examples:
  gridway solve maze.txt --show
  gridway solve maze.png -o route.png
  gridway solve dungeon.txt --key a=A --key b=B --collect '$' --show
  gridway solve terrain.csv --weighted --moves 8 --from top-left --to bottom-right --json
  gridway solve office.yaml --world --radius 0.2 --from=-3,-2 --to 3.5,2 -o route.svg
  gridway solve --problem boj-2151 input.txt --show";

const ENDINGS: [&str; 2] = ["svg", "png"];
/// The plain output lists at most this many of a route's corners.
const LISTED_CORNERS: usize = 12;

#[derive(clap::Args)]
#[command(after_help = format!("{PLACES_HELP}\n\n{EXAMPLES}"))]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// Print the answer as JSON, with every cell of the route
    #[arg(long)]
    json: bool,

    /// Draw the route in the terminal
    #[arg(long)]
    show: bool,

    /// Save a picture, as .svg or .png
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    query: QueryArgs<true>,
}

pub fn run(args: Args, context: &Context) -> Result {
    let cases = args.input.read(&args.query.0, args.output.is_some())?;
    if let Some(path) = &args.output {
        files::ending(path, &ENDINGS)?;
        files::refuse_overwrite(path, &args.input.sources(&cases[0]))?;
    }
    let mut solver = context.solver();
    let mut status = Status::Done;
    for case in &cases {
        let query = Query::new(&case.map, &case.options)?;
        args.input.explain(case, &query);
        let mut answer = query.solve(&mut solver)?;
        context.report(&solver);
        let format = case.map.format();
        if format == Format::Picture || (format == Format::Ros && args.output.is_some()) {
            draw::keep_off_walls(Some(&case.map), &query, &mut answer, &mut solver)?;
        }
        present(&args, case, &query, &answer, &mut solver)?;
        if !answer.found() {
            status = Status::Negative;
        }
    }
    Ok(status)
}

fn present(
    args: &Args,
    case: &Case,
    query: &Query,
    answer: &Answer,
    solver: &mut Solver,
) -> Result<()> {
    let output = args.output.as_ref().filter(|_| case.is_first);
    if args.show || output.is_some() {
        let scene = Scene::new(Some(&case.map), query, answer, solver)?;
        if let Some(path) = output {
            let picture = match files::ending(path, &ENDINGS)? {
                "svg" => scene.svg().into_bytes(),
                _ => scene.png(),
            };
            files::write(path, &picture, &args.input.sources(case))?;
        }
        if args.show {
            terminal::show(args.json, |screen| scene.text(screen))?;
        }
    }
    if args.json {
        return terminal::print_with(|out| answer.write_json(out));
    }
    let corners = answer.route.as_ref().filter(|_| !args.show).map(corners);
    terminal::print(format!("{}{answer}\n", corners.unwrap_or_default()))
}

/// A line of the cells where the route starts, turns and ends. A long list loses its middle.
fn corners(route: &Route) -> String {
    let count = route.corners().count();
    let skipped = LISTED_CORNERS / 2..count.saturating_sub(LISTED_CORNERS / 2);
    let items =
        route
            .corners()
            .enumerate()
            .filter_map(|(nth, cell)| match skipped.contains(&nth) {
                true => (nth == skipped.start).then(|| "...".to_owned()),
                false => Some(format!("{},{}", cell.row, cell.col)),
            });
    items.collect::<Vec<_>>().join(" > ") + "\n"
}
