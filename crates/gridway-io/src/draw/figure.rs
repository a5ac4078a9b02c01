//! Lays a scene out as a picture: the caption, the map with its route and marks, and the legend.

use gridway::{Cell, Route};

use super::image::Image;
use super::legend::{Entry, Flow};
use super::part::Part;
use super::scene::{Mark, Scene};
use super::shape::{self, Figure, Point, Shape};
use super::terrain::Terrain;
use super::{palette, raster, svg, trace};

/// A map with a longer side than this is drawn with several cells to a pixel.
pub const MAX_PICTURE_SIDE: usize = 4096;
/// Smaller maps are enlarged to about this many pixels.
const USUAL_SIDE: usize = 1000;
const MAX_ZOOM: usize = 36;
/// Cells of this many pixels have room for a badge.
const ROOMY: usize = 12;
/// On smaller cells, a mark of more cells than this colours them in place of giving each a badge.
const MAX_BADGES: usize = 100;

impl Scene<'_> {
    /// The picture as an SVG document.
    pub fn svg(&self) -> String {
        svg::Svg(&Layout::new(self).figure()).to_string()
    }

    /// The picture as a PNG file.
    pub fn png(&self) -> Vec<u8> {
        raster::paint(&Layout::new(self).figure()).png()
    }
}

struct Layout<'a> {
    scene: &'a Scene<'a>,
    /// Cells to a pixel, and pixels to a cell. One of the two is 1.
    block: usize,
    zoom: usize,
    /// The map's width and height in pixels.
    size: (usize, usize),
    /// The map's top left.
    corner: (usize, usize),
    /// The size of the text, which grows with the picture.
    em: f32,
}

impl<'a> Layout<'a> {
    fn new(scene: &'a Scene<'a>) -> Self {
        let (rows, cols) = (scene.grid.rows(), scene.grid.cols());
        let side = rows.max(cols);
        let block = side.div_ceil(MAX_PICTURE_SIDE);
        let zoom = ((USUAL_SIDE + side / 2) / side).clamp(1, MAX_ZOOM);
        let size = (cols.div_ceil(block) * zoom, rows.div_ceil(block) * zoom);
        Self {
            scene,
            block,
            zoom,
            size,
            corner: (0, 0),
            em: (size.0.max(size.1) / 60).max(15) as f32,
        }
    }

    fn figure(mut self) -> Figure {
        let (scene, em) = (self.scene, self.em);
        let inner_width = self.size.0.max(28 * em as usize);
        let mut shapes = Vec::new();
        let flow = Flow::new(&mut shapes, (em, em / 2.0), inner_width as f32, em);
        let top = flow.caption(&scene.caption) + em / 2.0;
        self.corner = (em as usize + (inner_width - self.size.0) / 2, top as usize);

        let terrain = Terrain::new(scene, self.zoom <= 2);
        self.add_map(&terrain, &mut shapes);

        let below = (self.corner.1 + self.size.1) as f32 + (em * 0.7).round();
        let flow = Flow::new(&mut shapes, (em, below), inner_width as f32, em);
        let bottom = flow.legend(&self.legend(&terrain)) + em / 2.0;
        Figure {
            width: inner_width + 2 * em as usize,
            height: bottom as usize,
            title: scene.caption.clone(),
            shapes,
        }
    }

    fn add_map(&self, terrain: &Terrain, shapes: &mut Vec<Shape>) {
        let scene = self.scene;
        let mut image = terrain.image(self.block);
        let is_crowd =
            |mark: &&Mark| self.zoom < ROOMY && scene.cells(&mark.cells).nth(MAX_BADGES).is_some();
        let (crowds, few): (Vec<&Mark>, Vec<&Mark>) = scene.marks.iter().partition(is_crowd);
        crowds
            .iter()
            .for_each(|mark| self.colour_cells(mark, &mut image));

        let (left, top) = (self.corner.0 as f32, self.corner.1 as f32);
        let rim = (self.size.0 as f32 + 2.0, self.size.1 as f32 + 2.0);
        shapes.push(Shape::rectangle(
            (left - 1.0, top - 1.0),
            rim,
            palette::FINE_WALL,
        ));
        shapes.push(Shape::Image {
            corner: self.corner,
            zoom: self.zoom,
            image,
        });
        if self.zoom >= ROOMY && !terrain.shows_picture() && scene.field.is_none() {
            shapes.extend(self.floor_dots());
        }
        let (under, over): (Vec<&Mark>, Vec<&Mark>) =
            few.iter().partition(|mark| mark.part == Part::TurnSpot);
        shapes.extend(under.into_iter().flat_map(|mark| self.badges(mark)));
        shapes.extend(scene.route.into_iter().flat_map(|route| self.line(route)));
        shapes.extend(over.into_iter().flat_map(|mark| self.badges(mark)));
    }

    /// A dot on each plain floor cell, so that cells can be counted.
    fn floor_dots(&self) -> impl Iterator<Item = Shape> {
        let floor = self.scene.grid.floor().cells();
        let Scene { costs, reached, .. } = self.scene;
        let is_tinted = |cell| reached.as_ref().is_some_and(|reached| reached.get(cell));
        let plain = floor.filter(move |&cell| costs.is_none() && !is_tinted(cell));
        let radius = self.zoom as f32 / 16.0;
        plain.map(move |cell| Shape::Disc(self.centre(cell), radius, palette::DOT))
    }

    fn colour_cells(&self, mark: &Mark, image: &mut Image) {
        for Cell { row, col } in self.scene.cells(&mark.cells) {
            image.pixels[row / self.block * image.width + col / self.block] =
                shape::colour(mark.part);
        }
    }

    fn line(&self, route: &Route) -> Vec<Shape> {
        let mut points: Vec<Point> = route.corners().map(|cell| self.centre(cell)).collect();
        let cell = self.zoom as f32;
        // A bold line is easy to find, but a long one must leave the map in sight.
        let cells = self.scene.grid.rows() * self.scene.grid.cols();
        let spacing = cells as f32 / (route.steps() + 1) as f32 * cell / self.block as f32;
        let bold = (self.em / 4.0).min(spacing / 12.0).max(cell.min(2.0));
        let mut width = bold.max(cell * 0.26);
        if self.zoom >= ROOMY && trace::doubles_back(route) {
            points = trace::keep_right(&points, cell * 0.16);
            width = cell * 0.18;
        }
        let mut shapes = Vec::new();
        if self.scene.costs.is_some() && width >= 3.0 {
            // A pale rim sets the line off from dear ground, which is dark.
            shapes.push(Shape::Line(points.clone(), width + 2.5, palette::PAPER));
        }
        shapes.push(Shape::Line(points, width, palette::BLUE));
        if self.zoom >= ROOMY {
            shapes.extend(self.landings(route, width));
        }
        shapes
    }

    /// A dot where each jump or slide ends.
    fn landings(&self, route: &Route, width: f32) -> impl Iterator<Item = Shape> {
        let moves = route.path().zip(route.path().skip(1));
        let long = moves.filter(|(a, b)| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) > 1);
        let ends = long.flat_map(|(from, to)| [from, to]);
        ends.map(move |cell| Shape::Disc(self.centre(cell), width * 0.95, palette::BLUE))
    }

    fn badges(&self, mark: &Mark) -> impl Iterator<Item = Shape> {
        let is_waypoint = matches!(mark.part, Part::Start | Part::Goal | Part::Stop(_));
        let least = self.em * if is_waypoint { 0.62 } else { 0.36 };
        let radius = (self.zoom as f32 * 0.39).max(least);
        self.scene.cells(&mark.cells).flat_map(move |cell| {
            shape::badge(
                mark.part,
                self.centre(cell),
                radius,
                &self.label(mark, cell),
            )
        })
    }

    /// Keys and doors carry their own letters, which show what opens what.
    fn label(&self, mark: &Mark, cell: Cell) -> String {
        match (mark.part, self.scene.map) {
            (Part::Start, _) => "S".to_owned(),
            (Part::Goal, _) => "E".to_owned(),
            (Part::Stop(number), _) => number.to_string(),
            (Part::Key | Part::Door, Some(map)) if mark.by_symbol && self.zoom >= ROOMY => {
                let symbol = map.symbol(cell);
                let is_plain = symbol.len() <= 2 && symbol.bytes().all(|b| b.is_ascii_graphic());
                if is_plain {
                    symbol.into_owned()
                } else {
                    String::new()
                }
            }
            _ => String::new(),
        }
    }

    fn legend(&self, terrain: &Terrain) -> Vec<Entry> {
        let mut entries = Vec::from_iter(self.scene.route.map(|_| Entry::Route));
        let mut named = Vec::new();
        for mark in self.scene.marks.iter().rev() {
            if !named.contains(&mark.part.name()) {
                named.push(mark.part.name());
                let label = match mark.part {
                    Part::Start | Part::Goal => self.label(mark, Cell::default()),
                    _ => String::new(),
                };
                entries.push(Entry::Badge(mark.part, label));
            }
        }
        entries.extend(terrain.legend());
        entries
    }

    fn centre(&self, cell: Cell) -> Point {
        let along = |index: usize, start: usize| {
            (start + index / self.block * self.zoom) as f32 + self.zoom as f32 / 2.0
        };
        (
            along(cell.col, self.corner.0),
            along(cell.row, self.corner.1),
        )
    }
}
