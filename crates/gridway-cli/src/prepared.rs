//! Making and loading prepared maps, for `prepare`, `scen` and `solve`.

use std::ops::ControlFlow;
use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridway::{Grid, Method, Moves, Preparation, Prepared};

use crate::context::Context;
use crate::status::{Failure, Result};
use crate::{files, terminal};

const PROGRESS_STEPS: u64 = 100;

/// Reads a `--moves` that can be prepared for.
pub fn moves_parser() -> impl TypedValueParser<Value = Moves> {
    PossibleValuesParser::new(["4", "8"]).map(|count| match count.as_str() {
        "4" => Moves::Four,
        _ => Moves::Eight,
    })
}

/// What `--moves` calls the moves of a prepared map.
pub fn move_count(moves: Moves) -> u8 {
    if moves == Moves::Eight { 8 } else { 4 }
}

/// Prepares `grid` within `--memory-limit`, with a progress bar. Warns if the budget ran out.
pub fn make(grid: Grid, mut preparation: Preparation, context: &Context) -> Result<Prepared> {
    if let Some(bytes) = context.memory_limit {
        preparation = preparation.with_memory_limit(bytes);
    }
    let bar = terminal::progress("preparing", PROGRESS_STEPS);
    let map = preparation.run_with_progress(grid, |share| {
        bar.set_position((share * PROGRESS_STEPS as f64) as u64);
        ControlFlow::Continue(())
    })?;
    drop(bar);
    let method = map.method();
    if method != Method::Hubs {
        terminal::warn(format_args!(
            "the quickest method is past the budget for this map, so it falls back to {method}: \
             routes are still exact, but take longer; `prepare` takes --work-limit and --memory-limit"
        ));
    }
    Ok(map)
}

/// Loads the file at `path`, which must have been made from a map with the walls of `grid`.
pub fn load(path: &Path, grid: &Grid) -> Result<Prepared> {
    let name = files::name(path);
    let map = Prepared::from_bytes(&files::read(path)?);
    let map = map.map_err(|error| Failure::from(error).at(&name))?;
    if let Some(difference) = difference(map.grid(), grid) {
        let fault = format!("it was prepared from another map: {difference}; prepare this one");
        return Err(Failure::bad_input(fault).at(name));
    }
    if map.was_rebuilt() {
        terminal::warn(format_args!(
            "{name} has the index of another release, which had to be rebuilt; \
             prepare the map again to load it quickly"
        ));
    }
    Ok(map)
}

/// Warns if the map that was loaded from `path` is of no help to these `moves`.
pub fn check_moves(path: &Path, map: &Prepared, moves: Option<Moves>) {
    if Some(map.moves()) != moves {
        terminal::warn(format_args!(
            "{} was prepared for --moves {}, so these moves get the ordinary search",
            files::name(path),
            move_count(map.moves())
        ));
    }
}

fn difference(saved: &Grid, given: &Grid) -> Option<String> {
    let size = |grid: &Grid| format!("{} rows x {} columns", grid.rows(), grid.cols());
    if size(saved) != size(given) {
        return Some(format!(
            "that had {}, and this has {}",
            size(saved),
            size(given)
        ));
    }
    if saved.floor() == given.floor() {
        return None;
    }
    let lost = |from: &Grid, to: &Grid| from.floor().cells().find(|&cell| to.is_wall(cell));
    let cell = lost(saved, given).or_else(|| lost(given, saved))?;
    Some(format!("the cell {cell} is a wall in only one of the two"))
}
