//! Finds the coloured marks on a maze: dots at its ends, or a route that someone has drawn.
//!
//! A mark is a vivid pixel whose hue is neither the walls' nor the floor's.

use gridway::{Cell, Mask};

use crate::{Marker, Picture, Result};

/// A pixel whose red, green and blue differ by this much is coloured.
const VIVID: u8 = 64;
/// The colour of walls or floor has a hue if they differ by this much.
const TINTED: u8 = 24;
/// More coloured patches than this, if they make up much of the walls, are walls themselves.
const MOST_ROUTES: usize = 4;
/// No more patches are looked for than this, which only a photo has.
const MOST_PATCHES: usize = 10_000;

type Rgb = [u8; 3];

pub(super) struct Marks {
    /// The walls without the marks.
    pub walls: Mask,
    /// The start and the goal, if just two marks are dots.
    pub ends: Option<[Marker; 2]>,
}

/// The marks on a picture whose brightness alone gives these `walls`, if it has any.
pub(super) fn find(picture: &Picture, walls: &Mask) -> Result<Option<Marks>> {
    let pixels = picture.samples.as_chunks().0;
    if picture.channels == 1 || pixels.iter().all(|&pixel| chroma(pixel) < VIVID) {
        return Ok(None);
    }
    let mut floor = walls.clone();
    floor.invert();
    let [ink, paper] = [walls, &floor].map(|cells| usual_colour(picture, cells));
    let is_own = |pixel, own| chroma(own) >= TINTED && have_one_hue(pixel, own);
    let marked = Mask::from_fn(walls.rows(), walls.cols(), |cell| {
        let pixel = picture.rgb(cell);
        chroma(pixel) >= VIVID && !is_own(pixel, ink) && !is_own(pixel, paper)
    })?;
    let mut unmarked = walls.clone();
    (marked.cells()).try_for_each(|cell| unmarked.set(cell, false))?;
    let patches = patches(picture, marked)?;
    let is_much = unmarked.count() * 3 < walls.count() * 2;
    if patches.is_empty() || is_much && (chroma(ink) >= VIVID || patches.len() > MOST_ROUTES) {
        return Ok(None);
    }
    Ok(Some(Marks {
        walls: unmarked,
        ends: ends(patches),
    }))
}

fn chroma([red, green, blue]: Rgb) -> u8 {
    red.max(green).max(blue) - red.min(green).min(blue)
}

/// Whether two colours lie within about 30 degrees on the colour wheel.
fn have_one_hue(first: Rgb, second: Rgb) -> bool {
    let tint = |rgb: Rgb| {
        let [red, green, blue] = rgb.map(i64::from);
        [red - green, green - blue, blue - red]
    };
    let dot = |a: Rgb, b: Rgb| tint(a).iter().zip(tint(b)).map(|(a, b)| a * b).sum::<i64>();
    let both = dot(first, second);
    both > 0 && 4 * both * both >= 3 * dot(first, first) * dot(second, second)
}

/// The commonest colour of some cells. A thick route may outweigh thin walls, so black, white and
/// grey count three times.
fn usual_colour(picture: &Picture, cells: &Mask) -> Rgb {
    let mut shades = vec![(0, [0; 3]); 1 << 12];
    for pixel in cells.cells().map(|cell| picture.rgb(cell)) {
        let shade = (pixel.iter()).fold(0, |bits, &level| bits << 4 | usize::from(level >> 4));
        let weight = if chroma(pixel) < VIVID { 3 } else { 1 };
        shades[shade] = (shades[shade].0 + weight, pixel);
    }
    shades.into_iter().max().unwrap_or_default().1
}

/// Touching pixels of one hue.
struct Patch {
    area: usize,
    /// Its pixel nearest to the middle of the box around it.
    centre: Cell,
    colour: Rgb,
    /// Whether it is about as high as wide, and fills a good part of that box.
    is_dot: bool,
}

fn patches(picture: &Picture, marked: Mask) -> Result<Vec<Patch>> {
    let (mut left, mut patches) = (marked.clone(), Vec::new());
    for seed in marked.cells() {
        if !left.get(seed) || patches.len() == MOST_PATCHES {
            continue;
        }
        left.set(seed, false)?;
        let (mut cells, mut done) = (vec![seed], 0);
        while let Some(&cell) = cells.get(done) {
            done += 1;
            let around = |at: usize| at.saturating_sub(1)..=at + 1;
            for row in around(cell.row) {
                for next in around(cell.col).map(|col| Cell::new(row, col)) {
                    if left.get(next) && have_one_hue(picture.rgb(cell), picture.rgb(next)) {
                        left.set(next, false)?;
                        cells.push(next);
                    }
                }
            }
        }
        let span = |axis: fn(&Cell) -> usize| {
            let (first, last) = (cells.iter().map(axis))
                .fold((usize::MAX, 0), |(first, last), at| {
                    (first.min(at), last.max(at))
                });
            (first.midpoint(last), last + 1 - first)
        };
        let ((row, height), (col, width)) = (span(|cell| cell.row), span(|cell| cell.col));
        let off_centre = |cell: &Cell| cell.row.abs_diff(row) + cell.col.abs_diff(col);
        let centre = cells.iter().copied().min_by_key(off_centre).unwrap_or(seed);
        patches.push(Patch {
            area: cells.len(),
            centre,
            colour: picture.rgb(centre),
            is_dot: height.max(width) <= 4 * height.min(width) && cells.len() * 3 >= height * width,
        });
    }
    Ok(patches)
}

/// The two dots, leaving out specks. A green one is the start and a red one the goal; else the
/// upper one is the start.
fn ends(mut patches: Vec<Patch>) -> Option<[Marker; 2]> {
    patches.retain(|patch| patch.is_dot);
    let largest = patches.iter().map(|dot| dot.area).max()?;
    patches.retain(|dot| dot.area * 16 >= largest);
    let mut dots: [Patch; 2] = patches.try_into().ok()?;
    let is = |dot: &Patch, colour| have_one_hue(dot.colour, colour);
    dots.sort_by_key(|dot| (!is(dot, [0, 255, 0]), is(dot, [255, 0, 0])));
    Some(dots.map(|Patch { centre, .. }| Marker {
        name: format!("the mark at {},{}", centre.row, centre.col),
        cells: vec![centre],
    }))
}
