//! Lays a map's cells out on a sheet of squares, which may have gaps between them.

use gridway::Cell;

use super::hexagons::Hexagons;

/// The blank rows above each layer, and the blank columns between two.
pub const GAP: usize = 2;

#[derive(Clone, Copy)]
pub struct Sheet {
    pub rows: usize,
    pub cols: usize,
    /// The map's own rows and columns.
    map: (usize, usize),
    order: Order,
}

#[derive(Clone, Copy)]
enum Order {
    Plain,
    /// Layers of so many rows, of which so many stand side by side.
    Layers {
        height: usize,
        abreast: usize,
    },
    /// For characters: each hexagon takes two, so that half a cell is a whole square.
    Staggered(Hexagons),
}

impl Sheet {
    pub fn plain(rows: usize, cols: usize) -> Self {
        Self {
            rows,
            cols,
            map: (rows, cols),
            order: Order::Plain,
        }
    }

    /// The map is layers of `height` rows, one below another. The sheet is at most `width` wide,
    /// or else about twice as wide as it is tall.
    pub fn layers(rows: usize, cols: usize, height: usize, width: Option<usize>) -> Self {
        let (count, across, down) = (rows / height, cols + GAP, height + GAP);
        let landscape = || (2 * count * down).div_ceil(across).isqrt() + 1;
        let abreast = width.map_or_else(landscape, |width| (width + GAP) / across);
        let bands = count.div_ceil(abreast.clamp(1, count));
        let abreast = count.div_ceil(bands);
        Self {
            rows: bands * down,
            cols: abreast * across - GAP,
            map: (rows, cols),
            order: Order::Layers { height, abreast },
        }
    }

    pub fn staggered(rows: usize, cols: usize, hexagons: Hexagons) -> Self {
        Self {
            rows: if hexagons.in_rows { rows } else { 2 * rows },
            cols: 2 * cols - usize::from(!hexagons.in_rows),
            map: (rows, cols),
            order: Order::Staggered(hexagons),
        }
    }

    pub fn is_staggered(&self) -> bool {
        matches!(self.order, Order::Staggered(_))
    }

    /// The top left square of each layer.
    pub fn layer_corners(&self) -> impl Iterator<Item = Cell> + '_ {
        let tops = match self.order {
            Order::Layers { height, .. } => (0..self.map.0).step_by(height),
            _ => (0..0).step_by(1),
        };
        tops.map(|row| self.square(Cell::new(row, 0)))
    }

    /// Where a cell of the map stands.
    pub fn square(&self, Cell { row, col }: Cell) -> Cell {
        match self.order {
            Order::Plain => Cell::new(row, col),
            Order::Layers { height, abreast } => {
                let (band, nth) = (row / height / abreast, row / height % abreast);
                let top = band * (height + GAP) + GAP;
                Cell::new(top + row % height, nth * (self.map.1 + GAP) + col)
            }
            Order::Staggered(hexagons) => {
                let shift = |line: usize| usize::from(hexagons.is_shifted(line as isize));
                match hexagons.in_rows {
                    true => Cell::new(row, 2 * col + shift(row)),
                    false => Cell::new(2 * row + shift(col), 2 * col),
                }
            }
        }
    }

    /// The cell that stands on a square, if one does.
    pub fn cell(&self, square: Cell) -> Option<Cell> {
        let Cell { row, col } = square;
        let cell = match self.order {
            Order::Plain => return Some(square),
            Order::Layers { height, abreast } => {
                let (down, across) = (height + GAP, self.map.1 + GAP);
                let layer = row / down * abreast + col / across;
                Cell::new(
                    layer * height + (row % down).checked_sub(GAP)?,
                    col % across,
                )
            }
            Order::Staggered(hexagons) if hexagons.in_rows => Cell::new(row, col / 2),
            Order::Staggered(_) => Cell::new(row / 2, col / 2),
        };
        let is_on_map = cell.row < self.map.0 && cell.col < self.map.1;
        (is_on_map && self.square(cell) == square).then_some(cell)
    }
}
