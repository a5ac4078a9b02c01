//! Reads the `.scen` files of the Moving AI Lab's benchmarks.

use std::path::{Path, PathBuf};

use gridway::Cell;

use super::decode::text_of;
use super::lines::{self, Line, filled};
use crate::{Error, Result};

/// One query of a scenario.
#[derive(Clone, Debug, PartialEq)]
pub struct Trip {
    /// Its line in the file, counted from 1.
    pub line: usize,
    /// The map's path, as written.
    pub map: String,
    /// The map's height, as written. A voxel scenario gives no size, so it is 0 there.
    pub rows: usize,
    /// The map's width, as written.
    pub cols: usize,
    /// The first cell.
    pub start: Cell,
    /// The last cell.
    pub goal: Cell,
    /// In a voxel scenario, the layers of the start and the goal.
    pub layers: Option<[usize; 2]>,
    /// The length of the best route, as written: rounded, and at times wrong.
    pub length: f64,
}

const FIELDS: &str = "bucket, map, width, height, start x, start y, goal x, goal y, length";

/// The queries of a scenario file, in order.
pub fn parse(bytes: impl Into<Vec<u8>>) -> Result<Vec<Trip>> {
    let text = text_of(bytes.into(), None)?;
    let lines = lines::split(&text)?;
    let mut lines = filled(lines::unfenced(&lines)?).peekable();
    let first = lines
        .peek()
        .ok_or_else(|| Error::input("the scenario is empty"))?;
    if let Some(number) = version(first) {
        if number.parse() != Ok(1.0) {
            return Err(first.error("only version 1 of the scenario format is known"));
        }
        lines.next();
    }
    // A voxel scenario names its map once, on a line of its own.
    let mut ahead = lines.clone();
    match (ahead.next(), ahead.clone().next()) {
        (Some(name), Some(first)) if trip(name).is_err() && voxel_trip(first, "").is_ok() => ahead
            .map(|line| voxel_trip(line, name.text.trim()))
            .collect(),
        _ => lines.map(trip).collect(),
    }
}

/// The map that a scenario names. The folder in the name is often wrong, so this looks beside
/// the scenario first, and then for the name as written, from there and from the folders above.
pub fn find_map(scenario: &Path, name: &str) -> Result<PathBuf> {
    let folder = scenario.parent().unwrap_or(Path::new(""));
    let name = name.replace('\\', "/");
    let file_name = name.rsplit('/').next().unwrap_or(&name);
    let as_written = folder.ancestors().map(|above| above.join(&name));
    let mut places = std::iter::once(folder.join(file_name)).chain(as_written);
    places.find(|path| path.is_file()).ok_or_else(|| {
        Error::input(format!(
            "cannot find the map {name:?} beside the scenario; give --map"
        ))
    })
}

pub(super) fn detect(lines: &[Line]) -> bool {
    let mut lines = filled(lines);
    let is_trip = |line: &Line| trip(line).is_ok() || voxel_trip(line, "").is_ok();
    lines.next().and_then(version).is_some() && lines.take(2).any(is_trip)
}

fn version<'a>(line: &Line<'a>) -> Option<&'a str> {
    let (word, number) = line.text.trim().split_once([' ', '\t'])?;
    word.eq_ignore_ascii_case("version").then(|| number.trim())
}

fn trip(line: &Line) -> Result<Trip> {
    let fields: Vec<&str> = line.text.split_whitespace().collect();
    // A map's name may hold spaces, so the numbers are counted from the end.
    let [
        _,
        _,
        ..,
        width,
        height,
        start_x,
        start_y,
        goal_x,
        goal_y,
        length,
    ] = fields[..]
    else {
        let found = fields.len();
        return Err(line.error(format!("expected 9 fields ({FIELDS}), but found {found}")));
    };
    let whole = |name: &str, text: &str| whole(line, name, text);
    whole("bucket", fields[0])?;
    Ok(Trip {
        line: line.number,
        map: fields[1..fields.len() - 7].join(" "),
        rows: whole("height", height)?,
        cols: whole("width", width)?,
        start: Cell::new(whole("start y", start_y)?, whole("start x", start_x)?),
        goal: Cell::new(whole("goal y", goal_y)?, whole("goal x", goal_x)?),
        layers: None,
        length: self::length(line, length)?,
    })
}

fn voxel_trip(line: &Line, map: &str) -> Result<Trip> {
    let fields: Vec<&str> = line.text.split_whitespace().collect();
    let [x, y, z, goal_x, goal_y, goal_z, length, _ratio] = fields[..] else {
        let found = fields.len();
        return Err(line.error(format!(
            "expected 8 fields (two voxels, a length and a ratio), but found {found}"
        )));
    };
    let whole = |name: &str, text: &str| whole(line, name, text);
    Ok(Trip {
        line: line.number,
        map: map.to_owned(),
        rows: 0,
        cols: 0,
        start: Cell::new(whole("start y", y)?, whole("start x", x)?),
        goal: Cell::new(whole("goal y", goal_y)?, whole("goal x", goal_x)?),
        layers: Some([whole("start z", z)?, whole("goal z", goal_z)?]),
        length: self::length(line, length)?,
    })
}

fn whole(line: &Line, name: &str, text: &str) -> Result<usize> {
    let fault = |_| line.error(format!("the {name} is {text:?}, not a whole number"));
    text.parse().map_err(fault)
}

fn length(line: &Line, text: &str) -> Result<f64> {
    let number = text.parse().ok().filter(|n: &f64| n.is_finite());
    number.ok_or_else(|| line.error(format!("the length {text:?} is no number")))
}
