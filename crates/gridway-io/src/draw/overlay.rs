//! What can be shown of a field beside its costs.

use gridway::{BestMoves, Cell};

use super::layout::Layout;
use super::palette;
use super::shape::Shape;
use super::table;

/// Arrows stand at least this many pixels apart.
const ARROW_PITCH: f32 = 16.0;

/// Something for each cell of a field, row after row.
pub enum Overlay {
    /// The number of its source.
    Nearest(Vec<Option<u32>>),
    /// The `(down, right)` to its next step.
    Flow(Vec<(i32, i32)>),
    BestMoves(BestMoves),
}

impl Overlay {
    /// The source of a cell, on a map of `cols` columns, if that is what is shown.
    pub(super) fn source(&self, cell: Cell, cols: usize) -> Option<u32> {
        match self {
            Self::Nearest(sources) => sources[cell.row * cols + cell.col],
            _ => None,
        }
    }

    fn moves(&self, cell: Cell, cols: usize) -> Vec<(i32, i32)> {
        match self {
            Self::Nearest(_) => Vec::new(),
            Self::Flow(steps) => Vec::from_iter(
                Some(steps[cell.row * cols + cell.col]).filter(|&step| step != (0, 0)),
            ),
            Self::BestMoves(best) => best.at(cell).collect(),
        }
    }

    /// One character for a cell, if there is anything to say of it.
    pub(super) fn glyph(&self, cell: Cell, cols: usize) -> Option<char> {
        if let Some(source) = self.source(cell, cols) {
            return char::from_digit(source % 36, 36);
        }
        let way = |&(down, right): &(i32, i32)| (down.signum() * 3 + right.signum() + 4) as usize;
        let ways = self
            .moves(cell, cols)
            .iter()
            .fold(0u16, |bits, step| bits | 1 << way(step));
        if ways.count_ones() <= 1 {
            return "↖↑↗←·→↙↓↘".chars().nth(ways.trailing_zeros() as usize);
        }
        // Up, left, right and down, as the arms of a character for drawing boxes.
        let arms = (0..4).fold(0, |arms, arm| arms | (ways >> (2 * arm + 1) & 1) << arm);
        let is_square = arms.count_ones() == ways.count_ones();
        "***┘*└─┴*│┐┤┌├┬┼"
            .chars()
            .nth(usize::from(arms) * usize::from(is_square))
    }

    /// What its characters are, and what they mean.
    pub(super) fn legend(&self) -> (&'static str, &'static str) {
        match self {
            Self::Nearest(_) => ("0-9a-z", "nearest source"),
            Self::Flow(_) => ("→", "next step"),
            Self::BestMoves(_) => ("→┘*", "best moves: one, one for each arm, or several"),
        }
    }

    /// An arrow for each move. Where cells are small, only some have theirs drawn.
    pub(super) fn arrows(&self, layout: &Layout, rows: usize, cols: usize) -> Vec<Shape> {
        let every = (ARROW_PITCH / layout.cell_side()).ceil() as usize;
        let size = layout.cell_side() * every as f32 * 0.42;
        let chosen = table::cells((rows / every).max(1), (cols / every).max(1));
        let mut shapes = Vec::new();
        for Cell { row, col } in chosen {
            let cell = Cell::new(
                (row * every + every / 2).min(rows - 1),
                (col * every + every / 2).min(cols - 1),
            );
            let (moves, (x, y)) = (self.moves(cell, cols), layout.centre(cell));
            // One arrow runs through the centre, and several fan out from it.
            let tail = if moves.len() == 1 { -0.8 } else { 0.0 };
            for step in moves.into_iter().filter(|&step| step != (0, 0)) {
                let far = layout.beyond(cell, (step.0 * every as i32, step.1 * every as i32));
                let scale = size / (far.0 - x).hypot(far.1 - y);
                let (dx, dy) = ((far.0 - x) * scale, (far.1 - y) * scale);
                let turned =
                    |(on, aside): (f32, f32)| (x + on * dx + aside * dy, y + on * dy - aside * dx);
                let arrow = [
                    (tail, 0.0),
                    (0.95, 0.0),
                    (0.6, -0.3),
                    (0.95, 0.0),
                    (0.6, 0.3),
                ]
                .map(turned);
                shapes.push(Shape::Line(
                    arrow.into(),
                    (size / 8.0).max(1.0),
                    palette::INK,
                ));
            }
        }
        shapes
    }
}
