//! The letters of PNG pictures: printable ASCII in Noto Sans Mono, at any size.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

const WIDTH: usize = get_raster_width(FontWeight::Regular, RasterHeight::Size32);
const HEIGHT: usize = RasterHeight::Size32.val();

/// A character's height as a multiple of its width.
pub const ASPECT: f32 = HEIGHT as f32 / WIDTH as f32;

/// How much ink, from 0 to 1, `text` has at a point. `x` counts characters and `y` lines.
pub fn ink(text: &[u8], x: f32, y: f32) -> f32 {
    let sample = || {
        let &letter = text.get(x as usize).filter(|_| x >= 0.0 && y >= 0.0)?;
        let glyph = get_raster(letter.into(), FontWeight::Regular, RasterHeight::Size32)?;
        glyph.pixel(
            (x.fract() * WIDTH as f32) as usize,
            (y * HEIGHT as f32) as usize,
        )
    };
    sample().map_or(0.0, |level| f32::from(level) / 255.0)
}
