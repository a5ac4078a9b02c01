//! The ground of a picture: one colour for each cell, or for each block of a huge map.

use gridway::Cell;

use super::centre;
use super::image::Image;
use super::legend::Entry;
use super::palette::{self, Rgb};
use super::scene::{Scene, Span};
use crate::Map;

/// How strongly a region's tint shows over the ground.
const TINT: f32 = 0.5;

/// Picks the colour of each cell.
pub struct Terrain<'a> {
    scene: &'a Scene<'a>,
    wall: Rgb,
    /// How much a source picture is paled.
    fade: f32,
}

impl<'a> Terrain<'a> {
    /// With `is_fine`, cells are only a pixel or two wide.
    pub fn new(scene: &'a Scene<'a>, is_fine: bool) -> Self {
        let wall = match is_fine && scene.field.is_none() {
            true => palette::FINE_WALL,
            false => palette::WALL,
        };
        // A large maze whose corridors are one pixel wide is too busy to find a line in.
        let is_large = scene.grid.rows().max(scene.grid.cols()) > 100;
        let is_busy = |route| is_large && !centre::has_room(scene.grid, route);
        let fade = if scene.route.is_some_and(is_busy) {
            0.6
        } else {
            0.0
        };
        Self { scene, wall, fade }
    }

    /// One pixel for each square of `block` cells a side, in their mean colour.
    pub fn image(&self, block: usize) -> Image {
        let (rows, cols) = (self.scene.grid.rows(), self.scene.grid.cols());
        let mut image = Image::filled(cols.div_ceil(block), rows.div_ceil(block), palette::FLOOR);
        let span = |nth: usize, limit: usize| nth * block..limit.min((nth + 1) * block);
        for (y, pixels) in image.pixels.chunks_mut(image.width).enumerate() {
            for (x, pixel) in pixels.iter_mut().enumerate() {
                let cells = span(y, rows).flat_map(|row| span(x, cols).map(move |col| (row, col)));
                *pixel = match block {
                    1 => self.colour(Cell::new(y, x)),
                    _ => mean(cells.map(|cell| self.colour(cell.into()))),
                };
            }
        }
        image
    }

    /// What the colours mean.
    pub fn legend(&self) -> Vec<Entry> {
        let scene = self.scene;
        let mut entries = Vec::new();
        let has_walls = scene.grid.floor().count() < scene.grid.rows() * scene.grid.cols();
        if has_walls && !self.shows_picture() {
            entries.push(Entry::Swatch(self.wall, "wall"));
        }
        if scene.clear.is_some() {
            entries.push(Entry::Swatch(palette::NEAR_WALL, "too near a wall"));
        }
        if scene.reached.is_some() {
            let colour = palette::mix(palette::FLOOR, palette::SKY, TINT);
            entries.push(Entry::Swatch(colour, "reached"));
        }
        if let Some((field, span)) = scene.field {
            if scene
                .grid
                .floor()
                .cells()
                .any(|cell| field.cost(cell).is_none())
            {
                entries.push(Entry::Swatch(palette::FLOOR, "not reached"));
            }
            entries.push(Entry::Ramp(&palette::HEAT, "cost", span));
        }
        if let Some(span) = scene.costs.filter(|_| !self.shows_picture()) {
            entries.push(Entry::Ramp(&palette::COSTS, "cell cost", span));
        }
        entries
    }

    /// Whether the ground is the picture that the map was read from.
    pub fn shows_picture(&self) -> bool {
        self.scene.field.is_none() && self.scene.map.and_then(Map::picture).is_some()
    }

    fn colour(&self, cell: Cell) -> Rgb {
        let scene = self.scene;
        let shade = |stops, span: Span, cost| palette::ramp(stops, span.share(cost));
        if let Some((cost, span)) = scene
            .field
            .and_then(|(field, span)| Some((field.cost(cell)?, span)))
        {
            return shade(&palette::HEAT, span, cost);
        }
        let is_wall = scene.is_wall(cell);
        let picture = scene
            .map
            .and_then(Map::picture)
            .filter(|_| scene.field.is_none());
        let ground = match (picture, scene.costs) {
            _ if !scene.grid.is_wall(cell)
                && scene.clear.as_ref().is_some_and(|clear| !clear.get(cell)) =>
            {
                palette::NEAR_WALL
            }
            (Some(picture), _) => palette::mix(picture.rgb(cell), palette::PAPER, self.fade),
            _ if is_wall => self.wall,
            (_, Some(span)) => shade(&palette::COSTS, span, scene.grid.cost(cell).unwrap_or(1.0)),
            _ => palette::FLOOR,
        };
        match &scene.reached {
            Some(reached) if reached.get(cell) => palette::mix(ground, palette::SKY, TINT),
            _ => ground,
        }
    }
}

fn mean(colours: impl Iterator<Item = Rgb>) -> Rgb {
    let add = |(sums, count): ([usize; 3], usize), colour: Rgb| {
        (
            std::array::from_fn(|i| sums[i] + usize::from(colour[i])),
            count + 1,
        )
    };
    let (sums, count) = colours.fold(([0; 3], 0), add);
    sums.map(|sum| (sum / count) as u8)
}
