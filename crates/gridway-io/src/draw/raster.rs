//! Paints a figure's shapes into pixels.

use tiny_skia::{
    Color, ColorU8, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke,
    Transform,
};

use super::font;
use super::image::Image;
use super::palette::{self, Rgb};
use super::shape::{CHAR_WIDTH, Figure, Point, Shape};

/// A line is stroked in pieces of this many points, since the time for one path grows with the
/// product of its edges and its height.
const PIECE: usize = 16;
/// Letters have this many shades, which keeps the colours few and the file small.
const SHADES: f32 = 8.0;

pub fn paint(figure: &Figure) -> Image {
    let Figure { width, height, .. } = *figure;
    let mut pixmap = Pixmap::new(width as u32, height as u32).expect("a figure is never empty");
    pixmap.fill(Color::WHITE);
    for shape in &figure.shapes {
        match shape {
            Shape::Image {
                corner,
                zoom,
                image,
            } => paste(&mut pixmap, image, *corner, *zoom),
            Shape::Line(points, width, colour) => stroke(&mut pixmap, points, *width, *colour),
            Shape::Disc((x, y), radius, colour) => {
                fill(
                    &mut pixmap,
                    PathBuilder::from_circle(*x, *y, *radius),
                    *colour,
                );
            }
            Shape::Polygon(points, colour) => fill(&mut pixmap, path(points), *colour),
            Shape::Text(left, size, colour, text) => {
                write(&mut pixmap, *left, *size, *colour, text)
            }
        }
    }
    let pixels = pixmap
        .pixels()
        .iter()
        .map(|p| [p.red(), p.green(), p.blue()]);
    Image {
        width,
        height,
        pixels: pixels.collect(),
    }
}

fn paste(pixmap: &mut Pixmap, source: &Image, (left, top): (usize, usize), zoom: usize) {
    let rows = source.rows().flat_map(|row| std::iter::repeat_n(row, zoom));
    let width = pixmap.width() as usize;
    for (row, target) in rows.zip(pixmap.pixels_mut().chunks_mut(width).skip(top)) {
        for (square, &[red, green, blue]) in target[left..].chunks_mut(zoom).zip(row) {
            square.fill(ColorU8::from_rgba(red, green, blue, u8::MAX).premultiply());
        }
    }
}

fn stroke(pixmap: &mut Pixmap, points: &[Point], width: f32, colour: Rgb) {
    // No one can tell a round joint from a square one on a line of two pixels, and it is slower.
    let (line_cap, line_join) = match width > 2.0 {
        true => (LineCap::Round, LineJoin::Round),
        false => (LineCap::Square, LineJoin::Bevel),
    };
    let stroke = Stroke {
        width,
        line_cap,
        line_join,
        ..Stroke::default()
    };
    let starts = (0..points.len()).step_by(PIECE - 1);
    for piece in starts.filter_map(|at| path(&points[at..points.len().min(at + PIECE)])) {
        pixmap.stroke_path(&piece, &ink(colour), &stroke, Transform::identity(), None);
    }
}

fn fill(pixmap: &mut Pixmap, path: Option<Path>, colour: Rgb) {
    if let Some(path) = path {
        pixmap.fill_path(
            &path,
            &ink(colour),
            FillRule::Winding,
            Transform::identity(),
            None,
        );
    }
}

fn write(pixmap: &mut Pixmap, (left, middle): Point, size: f32, colour: Rgb, text: &str) {
    const SAMPLES: [f32; 4] = [0.125, 0.375, 0.625, 0.875];
    let (width, stride) = (size * CHAR_WIDTH, pixmap.width() as usize);
    let height = width * font::ASPECT;
    let top = middle - height * 0.48;
    let columns = left as usize..stride.min((left + width * text.len() as f32) as usize + 1);
    let rows = pixmap
        .data_mut()
        .as_chunks_mut()
        .0
        .chunks_mut(stride)
        .enumerate();
    for (y, row) in rows.skip(top as usize).take(height as usize + 2) {
        for x in columns.clone() {
            let (x_at, y_at) = (x as f32 - left, y as f32 - top);
            let ink =
                |dx, dy| font::ink(text.as_bytes(), (x_at + dx) / width, (y_at + dy) / height);
            let samples = SAMPLES.iter().flat_map(|&dy| SAMPLES.map(|dx| ink(dx, dy)));
            // A little more than the mean, since thin strokes look pale.
            let share = ((samples.sum::<f32>() / 13.0).min(1.0) * SHADES).round() / SHADES;
            let [red, green, blue, _] = row[x];
            row[x][..3].copy_from_slice(&palette::mix([red, green, blue], colour, share));
        }
    }
}

fn path(points: &[Point]) -> Option<Path> {
    let (&(x, y), rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    rest.iter().for_each(|&(x, y)| path.line_to(x, y));
    path.finish()
}

fn ink([red, green, blue]: Rgb) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}
