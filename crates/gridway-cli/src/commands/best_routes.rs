//! `gridway solve --best-routes`: how many best routes there are, and the cells that lie on them.

use gridway::BestRoutes;
use gridway_io::draw::{Array, Scene, table};
use gridway_io::query::Query;

use super::field::{ENDINGS, array_file, check_flat};
use super::solve::Args;
use crate::context::Context;
use crate::input::Case;
use crate::status::{Failure, Result, Status};
use crate::{files, terminal};

pub fn run(args: Args, context: &Context) -> Result {
    let output = args.output.as_deref();
    output
        .map(|path| files::ending(path, &ENDINGS))
        .transpose()?;
    if args.query.0.closest {
        return Err(Failure::bad_input(
            "--closest is for one route; --best-routes needs to reach its goal",
        ));
    }
    let (mut solver, mut status) = (context.solver(), Status::Done);
    for case in args.input.read(&args.query.0, output, &mut solver)? {
        let mut best = None;
        if case.ruled_out.is_none() {
            let query = Query::new(&case.map, &case.options)?;
            check_flat(&query, "--best-routes")?;
            case.explain(&query, &args.query.0);
            best = solver.best_routes(&query.grid, &query.rules, &query.from, &query.to)?;
            context.report(&solver);
            best.iter()
                .try_for_each(|best| draw(&args, &case, &query, best))?;
        }
        if best.is_none() {
            status = Status::Negative;
        }
        let line = match (best, args.json) {
            (None, false) => "no route".to_owned(),
            (None, true) => r#"{"found": false, "count": 0}"#.to_owned(),
            (Some(best), false) => table::best_summary(&best),
            (Some(best), true) => {
                let (cost, count, cells) = (
                    best.cost(),
                    best.count(),
                    Array::of_mask(best.cells()).json(),
                );
                format!(r#"{{"found": true, "cost": {cost}, "count": {count}, "cells": {cells}}}"#)
            }
        };
        terminal::print(line + "\n")?;
    }
    Ok(status)
}

fn draw(args: &Args, case: &Case, query: &Query, best: &BestRoutes) -> Result<()> {
    let scene = || Scene::of_best_routes(Some(&case.map), query, best);
    if let Some(path) = &case.output {
        let file = match files::ending(path, &ENDINGS)? {
            "svg" => scene()?.svg().into_bytes(),
            "png" => scene()?.png(),
            ending => array_file(&Array::of_mask(best.cells()), ending, case)?,
        };
        files::write(path, &file, &args.query.files())?;
    }
    if args.show {
        let scene = scene()?;
        terminal::show(args.json, |screen| scene.text(screen))?;
    }
    Ok(())
}
