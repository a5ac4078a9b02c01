//! Reads pictures. Each pixel is a cell, and its grey level is its symbol.

mod openings;
mod outline;
mod pixels;

use gridway::{Mask, MaskBuilder};

use openings::Openings;
use outline::{Rect, SIDES, Side};
pub(super) use pixels::Pixels;

use super::Hints;
use crate::map::Legend;
use crate::{Error, Format, Map, Picture, Result};

/// The grey that ROS's map saver gives to unmapped cells.
pub(super) const UNMAPPED_GREY: u8 = 205;
/// A pixel whose red, green and blue differ by this much is coloured.
const VIVID: u8 = 64;
/// A picture with a shorter side has too few pixels to tell lines from rooms.
const SMALLEST_LINE_ART: usize = 32;

pub(super) fn detect(bytes: &[u8]) -> bool {
    pixels::format(bytes).is_some()
}

pub(super) fn read(bytes: &[u8], hints: &Hints) -> Result<Map> {
    let pixels = Pixels::decode(bytes)?;
    let (rows, cols) = (pixels.rows, pixels.cols);
    let picture = pixels.over_white();
    let greys: Vec<u8> = match picture.channels {
        1 => picture.samples.clone(),
        _ => picture
            .samples
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(pixels::luma)
            .collect(),
    };
    let mut counts = [0; 256];
    greys
        .iter()
        .for_each(|&grey| counts[usize::from(grey)] += 1);
    let legend = match hints.weighted {
        true => Legend::default(),
        false => Reading::choose(&picture, &greys, threshold(&counts), hints)?.into_legend(hints),
    };
    let symbols = (0..=255).map(|grey: u8| grey.to_string()).collect();
    let mut map = Map::from_codes(Format::Picture, rows, cols, greys, symbols);
    (map.legend, map.picture) = (legend, Some(picture));
    if hints.weighted {
        map.notes
            .push("grey levels from 0 to 255 as costs".to_owned());
    }
    let of_ros: u64 = [0, UNMAPPED_GREY, 254]
        .map(|grey| counts[usize::from(grey)])
        .iter()
        .sum();
    if counts[usize::from(UNMAPPED_GREY)] > 0 && of_ros == (rows * cols) as u64 {
        let advice = "this looks like the picture of a ROS map; give its YAML file instead, so \
                      that unmapped grey is a wall";
        map.warnings.push(advice.to_owned());
    }
    Ok(map)
}

/// The lightest grey that counts as dark, by Otsu's method: the split that leaves the two classes
/// furthest apart. Where several levels split alike, it is the middle one.
fn threshold(counts: &[u64; 256]) -> u8 {
    let weights = || {
        counts
            .iter()
            .zip(0..=255_u8)
            .map(|(&n, grey)| (n as f64, f64::from(grey)))
    };
    let (total, total_sum) = weights().fold((0.0, 0.0), |(t, s), (n, grey)| (t + n, s + n * grey));
    let (mut dark, mut dark_sum) = (0.0, 0.0);
    let (mut best, mut levels) = (0.0, (127.0, 127.0));
    for (count, grey) in weights() {
        (dark, dark_sum) = (dark + count, dark_sum + count * grey);
        let light = total - dark;
        let apart = dark_sum / dark - (total_sum - dark_sum) / light;
        // With an empty class this is NaN, which is never the best.
        let spread = dark * light * apart * apart;
        if spread > best {
            (best, levels) = (spread, (grey, grey));
        } else if spread == best && count == 0.0 {
            levels.1 = grey;
        }
    }
    f64::midpoint(levels.0, levels.1) as u8
}

/// One way to take a picture: which pixels are walls, and the openings that this leaves.
struct Reading {
    walls: Mask,
    summary: String,
    openings: Result<Openings, usize>,
}

impl Reading {
    fn new(walls: Mask, summary: String) -> Result<Self> {
        let openings = openings::find(&walls)?;
        Ok(Self {
            walls,
            summary,
            openings,
        })
    }

    /// Dark pixels are walls, unless `--invert` says otherwise, or they make no maze and another
    /// reading plainly does.
    fn choose(picture: &Picture, greys: &[u8], threshold: u8, hints: &Hints) -> Result<Self> {
        let light = lighter_than(threshold, greys, picture.cols)?;
        let as_light = |light| Self::new(light, format!("light pixels (grey over {threshold})"));
        if hints.invert {
            return as_light(light);
        }
        let mut dark = light.clone();
        dark.invert();
        let advice = if dark.count() > 2 * light.count() {
            "; --invert swaps them"
        } else {
            ""
        };
        let as_dark = Self::new(
            dark,
            format!("dark pixels (grey up to {threshold}{advice})"),
        )?;
        if as_dark.openings.is_ok() {
            return Ok(as_dark);
        }
        let mut marks = hints.marks.iter().filter_map(|mark| coordinates(mark));
        if !marks.any(|cell| light.get(cell)) && is_line_art(&light) {
            return as_light(light);
        }
        let Some(walls) = without_coloured_marks(picture, &as_dark.walls)? else {
            return Ok(as_dark);
        };
        let unmarked = Self::new(
            walls,
            format!("dark pixels (grey up to {threshold}, but not coloured marks)"),
        )?;
        Ok(if unmarked.openings.is_ok() {
            unmarked
        } else {
            as_dark
        })
    }

    fn into_legend(self, hints: &Hints) -> Legend {
        let mut legend = Legend::with_mask(self.walls, self.summary);
        match self.openings {
            Ok(found) => {
                (legend.start, legend.goal) = (Ok(found.start), Ok(found.goal));
                legend.margin = Some(found.margin);
            }
            Err(openings) => {
                let error = Error::input(format!(
                    "the picture shows no outer wall with two openings (found {openings}); give --from and \
                     --to as ROW,COL in pixels{}",
                    if hints.invert {
                        ""
                    } else {
                        ", and --invert if the walls are light"
                    },
                ));
                (legend.start, legend.goal) = (Err(error.clone()), Err(error));
            }
        }
        legend
    }
}

fn lighter_than(threshold: u8, greys: &[u8], cols: usize) -> Result<Mask> {
    let mut light = MaskBuilder::new(cols);
    for row in greys.chunks(cols) {
        for (word, chunk) in light.push_row().iter_mut().zip(row.chunks(64)) {
            *word = chunk
                .iter()
                .rfold(0, |bits, &grey| bits << 1 | u64::from(grey > threshold));
        }
    }
    Ok(light.finish()?)
}

/// The walls less their vivid pixels, if those are few: dots on the openings, or a drawn route.
fn without_coloured_marks(picture: &Picture, walls: &Mask) -> Result<Option<Mask>> {
    let mut grey_walls = walls.clone();
    for cell in walls.cells().take_while(|_| picture.channels > 1) {
        let [red, green, blue] = picture.rgb(cell);
        if red.max(green).max(blue) - red.min(green).min(blue) >= VIVID {
            grey_walls.set(cell, false)?;
        }
    }
    let are_few = (walls.count() / 2..walls.count()).contains(&grey_walls.count());
    Ok(are_few.then_some(grey_walls))
}

fn coordinates(place: &str) -> Option<(usize, usize)> {
    let (row, col) = place.split_once(',')?;
    Some((row.trim().parse().ok()?, col.trim().parse().ok()?))
}

/// Whether these pixels are thin lines: a frame that is solid on three sides or more, with a
/// sparse drawing inside.
fn is_line_art(pixels: &Mask) -> bool {
    let is_sparse = pixels.count() * 3 < pixels.rows() * pixels.cols();
    let Some(frame) = is_sparse.then(|| Rect::of_outer_wall(pixels)).flatten() else {
        return false;
    };
    let (height, width) = (frame.bottom - frame.top + 1, frame.right - frame.left + 1);
    let is_solid = |side: &Side| {
        let cells = frame.side(*side);
        cells.iter().filter(|&&cell| pixels.get(cell)).count() * 4 >= cells.len() * 3
    };
    let middle = Rect {
        top: frame.top + height / 4,
        left: frame.left + width / 4,
        bottom: frame.bottom - height / 4,
        right: frame.right - width / 4,
    };
    height.min(width) >= SMALLEST_LINE_ART
        && pixels.count() * 3 < height * width
        && SIDES.into_iter().filter(is_solid).count() >= 3
        && pixels.cells().any(|cell| middle.holds(cell))
}
