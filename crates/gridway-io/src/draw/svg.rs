//! Writes a figure as SVG.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use base64::Engine;

use super::image::Image;
use super::palette::{self, Rgb};
use super::shape::{Figure, Point, Shape};

/// An image of more runs of one colour than this is embedded as a PNG, which is far smaller.
const MAX_RUNS: usize = 6000;
const FONTS: &str = "ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace";

/// Displays as an SVG document.
pub struct Svg<'a>(pub &'a Figure);

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Figure { width, height, .. } = self.0;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="{FONTS}" stroke-linecap="round" stroke-linejoin="round">"#
        )?;
        writeln!(f, "<title>{}</title>", escape(&self.0.title))?;
        let paper = Hex(palette::PAPER);
        writeln!(
            f,
            r#"<rect width="{width}" height="{height}" fill="{paper}"/>"#
        )?;
        self.0.shapes.iter().try_for_each(|s| write_shape(f, s))?;
        writeln!(f, "</svg>")
    }
}

fn write_shape(f: &mut Formatter<'_>, shape: &Shape) -> fmt::Result {
    match shape {
        Shape::Image {
            corner: (x, y),
            zoom,
            image,
        } => {
            let transform = format!("translate({x} {y}) scale({zoom})");
            writeln!(
                f,
                r#"<g transform="{transform}" shape-rendering="crispEdges">"#
            )?;
            write_image(f, image)?;
            writeln!(f, "</g>")
        }
        Shape::Line(points, width, colour) => {
            let (path, width, colour) = (Path(points), short(*width), Hex(*colour));
            writeln!(
                f,
                r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>"#
            )
        }
        Shape::Disc((x, y), radius, colour) => {
            let ([x, y, radius], colour) = ([*x, *y, *radius].map(short), Hex(*colour));
            writeln!(
                f,
                r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>"#
            )
        }
        Shape::Polygon(points, colour) => {
            writeln!(
                f,
                r#"<path d="{}z" fill="{}"/>"#,
                Path(points),
                Hex(*colour)
            )
        }
        Shape::Text((x, middle), size, colour, text) => {
            let [x, y, size] = [*x, middle + size * 0.35, *size].map(short);
            let (colour, text) = (Hex(*colour), escape(text));
            writeln!(
                f,
                r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}">{text}</text>"#
            )
        }
    }
}

fn write_image(f: &mut Formatter<'_>, image: &Image) -> fmt::Result {
    let runs = image.rows().flat_map(|row| row.chunk_by(PartialEq::eq));
    if runs.count() > MAX_RUNS {
        let Image { width, height, .. } = image;
        let data = base64::engine::general_purpose::STANDARD.encode(image.png());
        return writeln!(
            f,
            r#"<image width="{width}" height="{height}" image-rendering="optimizeSpeed" style="image-rendering:pixelated" href="data:image/png;base64,{data}"/>"#
        );
    }
    let mut paths = BTreeMap::<Rgb, String>::new();
    for (y, row) in image.rows().enumerate() {
        let mut x = 0;
        for run in row.chunk_by(PartialEq::eq) {
            let length = run.len();
            *paths.entry(run[0]).or_default() += &format!("M{x} {y}h{length}v1h-{length}z");
            x += length;
        }
    }
    let mut paths = paths.into_iter();
    paths.try_for_each(|(colour, path)| writeln!(f, r#"<path d="{path}" fill="{}"/>"#, Hex(colour)))
}

/// Path data. Each point is given from the one before, which takes few bytes.
struct Path<'a>(&'a [Point]);

impl Display for Path<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut last: Option<Point> = None;
        for (x, y) in self.0.iter().map(|&(x, y)| (short(x), short(y))) {
            match last.map(|(from_x, from_y)| (short(x - from_x), short(y - from_y))) {
                None => write!(f, "M{x} {y}")?,
                Some((dx, 0.0)) => write!(f, "h{dx}")?,
                Some((0.0, dy)) => write!(f, "v{dy}")?,
                Some((dx, dy)) => write!(f, "l{dx} {dy}")?,
            }
            last = Some((x, y));
        }
        Ok(())
    }
}

struct Hex(Rgb);

impl Display for Hex {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// To two decimals.
fn short(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

fn escape(text: &str) -> String {
    let text = crate::printable(text).replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}
