//! The few shapes that pictures are made of. Lengths are in pixels, from the top left.

use super::image::Image;
use super::palette::{self, Rgb};
use super::part::Part;

/// `(x, y)`.
pub type Point = (f32, f32);

/// The width of a character, as a share of the text's size.
pub const CHAR_WIDTH: f32 = 0.6;

/// A picture. Later shapes cover earlier ones.
pub struct Figure {
    pub width: usize,
    pub height: usize,
    /// What it shows, for those who cannot see it.
    pub title: String,
    pub shapes: Vec<Shape>,
}

pub enum Shape {
    /// An image whose pixels become squares of `zoom` pixels a side.
    Image {
        corner: (usize, usize),
        zoom: usize,
        image: Image,
    },
    /// A line of some width, with round ends and joints.
    Line(Vec<Point>, f32, Rgb),
    /// A centre and a radius.
    Disc(Point, f32, Rgb),
    /// A filled outline.
    Polygon(Vec<Point>, Rgb),
    /// One line of ASCII. The point is the middle of its left end.
    Text(Point, f32, Rgb, String),
}

impl Shape {
    /// The line around a rectangle.
    pub fn border((left, top): Point, (right, bottom): Point, width: f32, colour: Rgb) -> Self {
        let corners = [
            (left, top),
            (right, top),
            (right, bottom),
            (left, bottom),
            (left, top),
        ];
        Self::Line(corners.into(), width, colour)
    }

    pub fn rectangle((x, y): Point, (width, height): Point, colour: Rgb) -> Self {
        let (right, bottom) = (x + width, y + height);
        Self::Polygon(
            vec![(x, y), (right, y), (right, bottom), (x, bottom)],
            colour,
        )
    }
}

/// The colour that stands for a part.
pub fn colour(part: Part) -> Rgb {
    match part {
        Part::Start | Part::Named(_) => palette::GREEN,
        Part::Goal | Part::Hazard => palette::VERMILION,
        Part::Stop(_) | Part::Entrance | Part::Exit => palette::PURPLE,
        Part::Collect => palette::YELLOW,
        Part::Key | Part::Door => palette::ORANGE,
        Part::PassedWall => palette::SKY,
        Part::TurnSpot => palette::FINE_WALL,
        Part::Mirror(_) | Part::OneWay(..) => palette::INK,
        Part::Blocked => palette::FAINT_INK,
        Part::Wait => palette::BLUE,
    }
}

const SQUARE: [Point; 4] = [(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)];
const DIAMOND: [Point; 4] = [(0.0, -1.2), (1.2, 0.0), (0.0, 1.2), (-1.2, 0.0)];
const TRIANGLE: [Point; 3] = [(0.0, -1.1), (1.1, 0.8), (-1.1, 0.8)];
const HEXAGON: [Point; 6] = [
    (-0.55, -0.95),
    (0.55, -0.95),
    (1.1, 0.0),
    (0.55, 0.95),
    (-0.55, 0.95),
    (-1.1, 0.0),
];

/// The badge of a part. Each has a shape of its own, so colour is never the only clue.
pub fn badge(part: Part, centre: Point, radius: f32, label: &str) -> Vec<Shape> {
    use palette::{FAINT_INK, INK, PAPER};
    let at =
        |(x, y): Point, scale: f32| (centre.0 + x * scale * radius, centre.1 + y * scale * radius);
    let disc = |scale: f32, colour| Shape::Disc(centre, radius * scale, colour);
    let stroke = |from, to, width: f32, colour| {
        Shape::Line(vec![at(from, 1.0), at(to, 1.0)], width * radius, colour)
    };
    let rimmed = |outline: &[Point]| {
        let scaled = |scale| outline.iter().map(|&point| at(point, scale)).collect();
        let layers = [(1.16, PAPER), (1.0, colour(part))];
        Vec::from(layers.map(|(scale, colour)| Shape::Polygon(scaled(scale), colour)))
    };
    let mut shapes = match part {
        Part::Start | Part::Goal => vec![disc(1.16, PAPER), disc(1.0, colour(part))],
        Part::Stop(_) => rimmed(&HEXAGON),
        Part::Key => rimmed(&DIAMOND),
        Part::Door | Part::PassedWall => rimmed(&SQUARE),
        Part::Hazard => rimmed(&TRIANGLE),
        Part::Collect => vec![disc(0.72, INK), disc(0.58, colour(part))],
        Part::TurnSpot => vec![disc(0.42, FAINT_INK), disc(0.28, PAPER)],
        Part::Entrance => vec![disc(1.05, colour(part)), disc(0.74, PAPER)],
        Part::Exit => vec![disc(0.62, PAPER), disc(0.5, colour(part))],
        Part::Blocked => vec![
            disc(1.0, colour(part)),
            stroke((-0.5, 0.0), (0.5, 0.0), 0.3, PAPER),
        ],
        Part::Wait => {
            let hands = [(0.0, -0.5), (0.4, 0.0)].map(|tip| stroke((0.0, 0.0), tip, 0.18, PAPER));
            [disc(0.95, PAPER), disc(0.8, colour(part))]
                .into_iter()
                .chain(hands)
                .collect()
        }
        Part::OneWay(down, right) => {
            let (x, y) = (f32::from(right), f32::from(down));
            let turned = |(on, aside): Point| at((on * x + aside * y, on * y + aside * x), 1.0);
            let arrow = [
                (-0.5, 0.0),
                (0.8, 0.0),
                (0.35, -0.4),
                (0.8, 0.0),
                (0.35, 0.4),
            ]
            .map(turned);
            let layers = [(0.4, PAPER), (0.2, INK)];
            Vec::from(layers.map(|(width, ink)| Shape::Line(arrow.into(), width * radius, ink)))
        }
        Part::Named(_) => {
            let bars = [(0.6, 0.0), (0.0, 0.6)];
            Vec::from(bars.map(|(x, y)| stroke((-x, -y), (x, y), 0.44, colour(part))))
        }
        Part::Mirror(rises) => {
            let lift = if rises { 0.75 } else { -0.75 };
            let layers = [(0.66, PAPER), (0.36, INK)];
            Vec::from(
                layers.map(|(width, colour)| stroke((-0.75, lift), (0.75, -lift), width, colour)),
            )
        }
    };
    if part == Part::PassedWall {
        shapes.extend([0.45, -0.45].map(|y| stroke((-0.45, y), (0.45, -y), 0.22, INK)));
    }
    if !label.is_empty() {
        let is_end = matches!(part, Part::Start | Part::Goal);
        let length = label.len() as f32;
        let size = radius * (2.3 / length).min(1.45);
        let left = (centre.0 - size * CHAR_WIDTH * length / 2.0, centre.1);
        let ink = if is_end { PAPER } else { INK };
        shapes.push(Shape::Text(left, size, ink, label.to_owned()));
    }
    shapes
}
