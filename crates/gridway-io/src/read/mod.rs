//! Reads a map from bytes, in whichever format they turn out to be.
#![allow(dead_code)]

pub mod pack;

use std::io::Read;
use std::path::Path;

use crate::map::Legend;
use crate::{Error, Format, Map, Result};

/// The options that settle how a file is read.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// `--format`: read the file as this, whatever it looks like.
    pub format: Option<Format>,
    /// Each `--wall`, as typed.
    pub walls: Vec<String>,
    /// Each place that a route may stand on (`--from`, `--to`, `--via`, `--collect`, ...), as typed.
    pub marks: Vec<String>,
    /// `--weighted`.
    pub weighted: bool,
    /// `--invert`: swap a picture's walls and floor.
    pub invert: bool,
}

/// Reads a map from memory. A ROS map is refused, since its picture is another file.
pub fn from_bytes(bytes: Vec<u8>, hints: &Hints) -> Result<Map> {
    let text = String::from_utf8_lossy(&bytes);
    let rows: Vec<&str> = text.lines().filter(|line| !line.is_empty()).collect();
    let cols = rows.first().map_or(0, |row| row.len());
    if cols == 0 || !text.is_ascii() || rows.iter().any(|row| row.len() != cols) {
        return Err(Error::input("the rows differ in length"));
    }
    let mut map = Map::from_ascii(rows.len(), cols, rows.concat().into_bytes());
    map.legend = Legend::guess(&map, hints)?;
    Ok(map)
}

/// Reads the map in a file, or on standard input for `-`. Errors name the file.
pub fn from_path(path: &Path, hints: &Hints) -> Result<Map> {
    let mut bytes = Vec::new();
    let read = match path == Path::new("-") {
        true => std::io::stdin().read_to_end(&mut bytes),
        false => std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)),
    };
    read.map_err(|error| Error::input(error.to_string()).in_file(path.display()))?;
    from_bytes(bytes, hints)
}
