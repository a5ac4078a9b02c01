//! Where each cell of a scene lies in its picture.

use gridway::Cell;

use super::hexagons::Hexagons;
use super::scene::Scene;
use super::shape::Point;
use super::sheet::Sheet;

/// A map with a longer side than this is drawn with several cells to a pixel.
const MAX_PICTURE_SIDE: usize = 4096;
/// Smaller maps are enlarged to about this many pixels.
const USUAL_SIDE: usize = 1000;
const MAX_ZOOM: usize = 36;
/// Cells of this many pixels have room for a badge.
const ROOMY: usize = 12;
/// On smaller cells than this, hexagons look like squares, and are drawn so.
const SMALLEST_HEXAGON: usize = 3;

pub struct Layout {
    pub sheet: Sheet,
    pub hexagons: Option<Hexagons>,
    /// Cells to a pixel, and pixels to a cell. One of the two is 1.
    pub block: usize,
    pub zoom: usize,
    /// The map's width and height in pixels.
    pub size: (usize, usize),
    /// The map's top left.
    pub corner: (usize, usize),
    /// The size of the text, which grows with the picture.
    pub em: f32,
}

impl Layout {
    pub fn new(scene: &Scene) -> Self {
        let (rows, cols) = (scene.grid.rows(), scene.grid.cols());
        let sheet = match scene.layer_height {
            Some(height) => Sheet::layers(rows, cols, height, None),
            None => Sheet::plain(rows, cols),
        };
        let side = sheet.rows.max(sheet.cols);
        let block = side.div_ceil(MAX_PICTURE_SIDE);
        let zoom = ((USUAL_SIDE + side / 2) / side).clamp(1, MAX_ZOOM);
        let hexagons = scene.hexagons.filter(|_| zoom >= SMALLEST_HEXAGON);
        let pixels = |cells: f32| (cells * zoom as f32).ceil() as usize;
        let size = match hexagons.map(|hexagons| hexagons.size(rows, cols)) {
            Some((width, height)) => (pixels(width), pixels(height)),
            None => (
                sheet.cols.div_ceil(block) * zoom,
                sheet.rows.div_ceil(block) * zoom,
            ),
        };
        let em = (size.0.max(size.1) / 60).max(15) as f32;
        Self {
            sheet,
            hexagons,
            block,
            zoom,
            size,
            corner: (0, 0),
            em,
        }
    }

    pub fn is_roomy(&self) -> bool {
        self.zoom >= ROOMY
    }

    /// The side of a cell, in pixels.
    pub fn cell_side(&self) -> f32 {
        self.zoom as f32 / self.block as f32
    }

    pub fn centre(&self, cell: Cell) -> Point {
        self.beyond(cell, (0, 0))
    }

    /// Where any point of a plain map lies.
    pub fn at(&self, point: gridway::Point) -> Point {
        let pixels =
            |corner: usize, cells: f64| corner as f32 + (cells as f32 + 0.5) * self.cell_side();
        (
            pixels(self.corner.0, point.col),
            pixels(self.corner.1, point.row),
        )
    }

    /// The centre of the cell that lies this far down and right of `cell`, on the map or off it.
    pub fn beyond(&self, cell: Cell, (down, right): (i32, i32)) -> Point {
        let square = self.sheet.square(cell);
        let row = square.row as isize + down as isize;
        let col = square.col as isize + right as isize;
        let middle = |index: isize| index.div_euclid(self.block as isize) as f32 + 0.5;
        let (x, y) = match self.hexagons {
            Some(hexagons) => hexagons.centre(row, col),
            None => (middle(col), middle(row)),
        };
        let zoom = self.zoom as f32;
        (
            self.corner.0 as f32 + x * zoom,
            self.corner.1 as f32 + y * zoom,
        )
    }
}
