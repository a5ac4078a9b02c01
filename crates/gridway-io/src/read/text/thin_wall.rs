//! Reads drawings whose walls are lines between the cells, such as `+--+--+`.
//!
//! A drawing of H by W rooms becomes a grid of 2H+1 by 2W+1 cells. Room `(r, c)` is the cell
//! `(2r+1, 2c+1)`, the gaps between rooms are cells too, and every post is a wall.

use std::ops::Range;

use gridway::Mask;

use super::Block;
use super::symbols::Alphabet;
use crate::map::Legend;
use crate::{Error, Format, Map, Result};

const POSTS: &[u8] = b"+oO.*";
const ACROSS: &[u8] = b"-=";
const DOWN: &[u8] = b"|";
/// A drawing of one room that is wider than this is a plain text map with a frame.
const WIDEST_LONE_ROOM: usize = 5;

/// Whether the first row is a line of posts, with upright walls below it.
pub(super) fn detect(block: &Block) -> bool {
    has_posts(block.row(0))
        && block.codes.iter().any(|code| ACROSS.contains(code))
        && block.codes.iter().any(|code| DOWN.contains(code))
}

/// Whether a row is a line of evenly spaced posts.
pub(super) fn has_posts(row: &[u8]) -> bool {
    let is_even = |pitch: usize| {
        let has_posts = row.iter().step_by(pitch).all(|&code| code == row[0]);
        has_posts && (row.len() > pitch + 1 || pitch <= WIDEST_LONE_ROOM)
    };
    row.first().is_some_and(|first| POSTS.contains(first))
        && pitch(row).is_some_and(|pitch| pitch >= 2 && is_even(pitch))
}

/// The distance from the first post of a line to the second.
fn pitch(line: &[u8]) -> Option<usize> {
    Some(1 + line[1..].iter().position(|&code| code == line[0])?)
}

pub(super) fn read(block: &Block, alphabet: Alphabet) -> Result<Map> {
    let post = block.codes[0];
    let left: Vec<u8> = (0..block.rows).map(|row| block.row(row)[0]).collect();
    let rows = bands(&left).ok_or_else(|| uneven(block, block.rows - 1, 0))?;
    let cols = bands(block.row(0)).ok_or_else(|| uneven(block, 0, block.cols - 1))?;
    let mut walls = Mask::new(rows.len(), cols.len())?;
    let mut codes = Vec::with_capacity(rows.len() * cols.len());
    for (row, lines) in rows.iter().enumerate() {
        for (col, columns) in cols.iter().enumerate() {
            let strokes = match (row % 2, col % 2) {
                (0, 0) => &[post][..],
                (0, _) => ACROSS,
                (_, 0) => DOWN,
                _ => &[],
            };
            let code = match (row % 2, col % 2) {
                (0, 0) => check_post(block, lines.start, columns.start)?,
                _ => content(block, lines.clone(), columns.clone(), strokes)?,
            };
            walls.set((row, col), strokes.contains(&code))?;
            codes.push(code);
        }
    }
    let mut map = Map::from_codes(Format::ThinWall, rows.len(), cols.len(), codes, alphabet.0);
    let mut legend = Legend::with_mask(walls, "lines and posts".to_owned());
    legend.guess_ends(&map, &map.cells.alphabet(0))?;
    map.legend = legend;
    Ok(map)
}

/// The characters of each cell along one side: a post, a room, a post, and so on.
fn bands(side: &[u8]) -> Option<Vec<Range<usize>>> {
    let pitch =
        pitch(side).filter(|&pitch| pitch >= 2 && (side.len() - 1).is_multiple_of(pitch))?;
    let rooms = (0..side.len() - 1).step_by(pitch);
    let bands = rooms.flat_map(|post| [post..post + 1, post + 1..post + pitch]);
    Some(
        bands
            .chain(std::iter::once(side.len() - 1..side.len()))
            .collect(),
    )
}

/// A post may be left out, or hidden by the wall that runs through it.
fn check_post(block: &Block, row: usize, col: usize) -> Result<u8> {
    let code = block.row(row)[col];
    match code == b' ' || [POSTS, ACROSS, DOWN].iter().any(|set| set.contains(&code)) {
        true => Ok(block.codes[0]),
        false => Err(uneven(block, row, col)),
    }
}

/// What a room or a gap holds: a whole wall of `strokes`, one marker, or a space.
fn content(block: &Block, rows: Range<usize>, cols: Range<usize>, strokes: &[u8]) -> Result<u8> {
    let first = block.row(rows.start)[cols.start];
    let mut marker = b' ';
    for (row, col) in rows.flat_map(|row| cols.clone().map(move |col| (row, col))) {
        let code = block.row(row)[col];
        let is_stroke = ACROSS.contains(&code) || DOWN.contains(&code) || code == b'+';
        if strokes.contains(&code) != strokes.contains(&first)
            || (is_stroke && !strokes.contains(&code))
        {
            return Err(uneven(block, row, col));
        } else if marker == b' ' {
            marker = code;
        } else if code != b' ' && code != marker && !is_stroke {
            let message = "this room holds two symbols; give --format text to read each character \
                           as a cell";
            return Err(block.error(row, col, message));
        }
    }
    Ok(marker)
}

fn uneven(block: &Block, row: usize, col: usize) -> Error {
    let message = "this does not line up with the posts of a thin-wall drawing; mend it, or give \
                   --format text to read each character as a cell";
    block.error(row, col, message)
}
