//! `gridway field`: the cost of reaching every cell.

use std::path::PathBuf;

use gridway::Field;
use gridway_io::draw::{Scene, table};
use gridway_io::field_geotiff;
use gridway_io::query::Query;

use crate::context::Context;
use crate::input::{Case, Input};
use crate::options::{PLACES_HELP, QueryArgs};
use crate::status::{Result, Status};
use crate::{files, terminal};

const EXAMPLES: &str = "\
Examples:
  gridway field maze.txt
  gridway field dungeon.txt --from 3,4 --max-cost 8 --json
  gridway field terrain.csv --weighted --moves 8 --from edge -o costs.npy
  gridway field maze.txt --from E --toward
  gridway field maze.png -o heat.png";

const ENDINGS: [&str; 6] = ["npy", "csv", "tif", "tiff", "png", "svg"];

#[derive(clap::Args)]
#[command(after_help = format!("{PLACES_HELP}\n\n{EXAMPLES}"))]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// Leave out the cells that cost more than N
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_limit)]
    max_cost: Option<f64>,

    /// Give the cost from each cell to the --from cells, which are then goals
    #[arg(long)]
    toward: bool,

    /// Print the costs as JSON, with null where a cell is not reached
    #[arg(long)]
    json: bool,

    /// Draw a heat map in the terminal
    #[arg(long)]
    show: bool,

    /// Save the costs as .npy, .csv or a GeoTIFF (.tif), or a heat map as .png or .svg
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    query: QueryArgs<false>,
}

pub fn run(args: Args, context: &Context) -> Result {
    let output = args.output.as_deref();
    output
        .map(|path| files::ending(path, &ENDINGS))
        .transpose()?;
    let mut solver = context.solver();
    let mut options = args.query.0.clone();
    options.to = vec!["anywhere".into()];
    for case in args.input.read(&options, output, &mut solver)? {
        let query = Query::new(&case.map, &case.options)?;
        case.explain(&query, &args.query.0);
        let field = match args.toward {
            true => query.field_toward(&mut solver, args.max_cost)?,
            false => query.field(&mut solver, args.max_cost)?,
        };
        context.report(&solver);
        present(&args, &case, &query, &field)?;
    }
    Ok(Status::Done)
}

fn present(args: &Args, case: &Case, query: &Query, field: &Field) -> Result<()> {
    let scene = || Scene::of_field(Some(&case.map), query, field);
    if let Some(path) = &case.output {
        let file = match files::ending(path, &ENDINGS)? {
            "npy" => table::npy(field, query.axes),
            "csv" => table::csv(field, query.axes),
            "tif" | "tiff" => field_geotiff(field, Some(&case.map))?,
            "svg" => scene()?.svg().into_bytes(),
            _ => scene()?.png(),
        };
        files::write(path, &file, &args.query.files())?;
    }
    if args.show {
        let scene = scene()?;
        terminal::show(args.json, |screen| scene.text(screen))?;
    }
    if args.json {
        terminal::print_with(|out| table::write_json(field, query.axes, out))
    } else if args.show || args.output.is_some() {
        terminal::print(table::summary(field) + "\n")
    } else {
        terminal::print_with(|out| table::write_columns(&query.grid, field, query.axes, out))
    }
}

fn parse_limit(text: &str) -> std::result::Result<f64, &'static str> {
    let limit = text.parse().ok().filter(|&limit| limit >= 0.0);
    limit.ok_or("expected a number, 0 or more")
}
