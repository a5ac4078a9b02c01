//! Paints a figure's shapes into pixels, with smooth edges.
//!
//! A pixel is covered by as much as its centre lies inside the shape, up to half a pixel either
//! way. A line costs its own area, so a route of a million cells is no trouble.

use super::font;
use super::image::Image;
use super::palette::{self, Rgb};
use super::shape::{CHAR_WIDTH, Figure, Point, Shape};

/// Edges have this many shades, which keeps the colours few and the file small.
const SHADES: f32 = 8.0;
/// A line is painted in pieces of this length, so that a slanting one has small boxes.
const PIECE: f32 = 16.0;

pub fn paint(figure: &Figure) -> Image {
    let mut painter = Painter {
        image: Image::filled(figure.width, figure.height, palette::PAPER),
        cover: vec![0; figure.width * figure.height],
        touched: Vec::new(),
    };
    for shape in &figure.shapes {
        match shape {
            Shape::Image {
                corner,
                zoom,
                image,
            } => painter.paste(image, *corner, *zoom),
            Shape::Line(points, width, colour) => painter.line(points, *width).fill(*colour),
            Shape::Disc(centre, radius, colour) => {
                painter.stroke(*centre, *centre, *radius).fill(*colour);
            }
            Shape::Polygon(points, colour) => painter.polygon(points).fill(*colour),
            Shape::Text(left, size, colour, text) => painter.text(*left, *size, text).fill(*colour),
        }
    }
    painter.image
}

struct Painter {
    image: Image,
    /// How much of each pixel the shape in hand covers, in shades.
    cover: Vec<u8>,
    /// The pixels whose cover is not zero.
    touched: Vec<u32>,
}

impl Painter {
    fn paste(&mut self, source: &Image, (left, top): (usize, usize), zoom: usize) {
        let rows = source.rows().flat_map(|row| std::iter::repeat_n(row, zoom));
        let targets = self.image.pixels.chunks_mut(self.image.width).skip(top);
        for (row, target) in rows.zip(targets) {
            for (square, &colour) in target[left..].chunks_mut(zoom).zip(row) {
                square.fill(colour);
            }
        }
    }

    fn line(&mut self, points: &[Point], width: f32) -> &mut Self {
        for run in points.windows(2) {
            let ((x, y), (dx, dy)) = (run[0], between(run[0], run[1]));
            let pieces = (length((dx, dy)) / PIECE).ceil().max(1.0);
            let at = |nth: usize| (x + dx * nth as f32 / pieces, y + dy * nth as f32 / pieces);
            for nth in 0..pieces as usize {
                self.stroke(at(nth), at(nth + 1), width / 2.0);
            }
        }
        self
    }

    /// Covers all within `radius` of the segment.
    fn stroke(&mut self, from: Point, to: Point, radius: f32) -> &mut Self {
        let (dx, dy) = between(from, to);
        let square = (dx * dx + dy * dy).max(f32::MIN_POSITIVE);
        self.cover(&[from, to], radius, |point| {
            let (x, y) = between(from, point);
            let along = ((x * dx + y * dy) / square).clamp(0.0, 1.0);
            radius + 0.5 - length((x - along * dx, y - along * dy))
        })
    }

    fn polygon(&mut self, corners: &[Point]) -> &mut Self {
        self.cover(corners, 0.0, |point| {
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            let depths = sides.map(|(&from, &to)| {
                let (side, (x, y)) = (between(from, to), between(from, point));
                (side.0 * y - side.1 * x) / length(side)
            });
            depths.fold(f32::INFINITY, f32::min) + 0.5
        })
    }

    fn text(&mut self, (left, middle): Point, size: f32, text: &str) -> &mut Self {
        const SAMPLES: [f32; 4] = [-0.375, -0.125, 0.125, 0.375];
        let width = size * CHAR_WIDTH;
        let height = width * font::ASPECT;
        let top = middle - height * 0.48;
        let far_corner = (left + width * text.len() as f32, top + height);
        self.cover(&[(left, top), far_corner], 0.0, |(x, y)| {
            let ink = |dx, dy| {
                font::ink(
                    text.as_bytes(),
                    (x + dx - left) / width,
                    (y + dy - top) / height,
                )
            };
            let samples = SAMPLES.iter().flat_map(|&dy| SAMPLES.map(|dx| ink(dx, dy)));
            // A little more than the mean, since thin strokes look pale.
            samples.sum::<f32>() / 13.0
        })
    }

    /// Raises the cover to `share` of each pixel in the box that is `margin` around `points`.
    fn cover(&mut self, points: &[Point], margin: f32, share: impl Fn(Point) -> f32) -> &mut Self {
        let span = |axis: fn(&Point) -> f32, limit: usize| {
            let least = points.iter().map(axis).fold(f32::INFINITY, f32::min);
            let most = points.iter().map(axis).fold(0.0, f32::max);
            (least - margin - 0.5) as usize..limit.min((most + margin + 1.5) as usize)
        };
        let columns = span(|point| point.0, self.image.width);
        for y in span(|point| point.1, self.image.height) {
            for x in columns.clone() {
                let share = share((x as f32 + 0.5, y as f32 + 0.5)).clamp(0.0, 1.0);
                let (shade, at) = ((share * SHADES + 0.5) as u8, y * self.image.width + x);
                if self.cover[at] == 0 && shade > 0 {
                    self.touched.push(at as u32);
                }
                self.cover[at] = self.cover[at].max(shade);
            }
        }
        self
    }

    /// Colours what has been covered, and starts afresh.
    fn fill(&mut self, colour: Rgb) {
        for at in self.touched.drain(..).map(|at| at as usize) {
            let share = f32::from(std::mem::take(&mut self.cover[at])) / SHADES;
            self.image.pixels[at] = palette::mix(self.image.pixels[at], colour, share);
        }
    }
}

fn between(from: Point, to: Point) -> Point {
    (to.0 - from.0, to.1 - from.1)
}

fn length((x, y): Point) -> f32 {
    (x * x + y * y).sqrt()
}
