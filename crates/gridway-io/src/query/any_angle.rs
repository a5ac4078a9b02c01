//! The question that `--moves any` asks: the shortest line between two points.

use std::borrow::Cow;

use gridway::{Cell, Grid, Point, Rules};

use super::spot::{Finder, number, pair};
use super::{CellSet, Ends, Movement, Options, Query, Spot, Stage};
use crate::{Error, Map, Result};

impl Query<'static> {
    /// Like [`Query::new`], but `moves` may be `any`. Such a query can be solved and drawn.
    pub fn of_trip(map: &Map, options: &Options) -> Result<Self> {
        match options.moves {
            Some(Movement::AnyAngle) => Self::any_angle(
                Cow::Owned(super::grid_of(map, options)?),
                Some(map),
                options,
            ),
            _ => Self::new(map, options),
        }
    }
}

impl<'g> Query<'g> {
    /// The query for an any-angle route. Its `options` name the cells that the two ends lie in.
    pub fn any_angle(grid: Cow<'g, Grid>, map: Option<&Map>, options: &Options) -> Result<Self> {
        let finder = Finder::new(map, grid.rows(), grid.cols(), options.world)?;
        if map.is_some_and(|map| map.layers().is_some() || map.moves().is_some()) {
            return Err(Error::input(
                "an any-angle route needs one layer of square cells",
            ));
        }
        let mut plain = options.without_any_angle()?;
        let typed = [&mut plain.from, &mut plain.to].map(|spots| {
            let point = typed_point(&finder, spots)?;
            *spots = vec![cell_under(&grid, point).into()];
            Some(point)
        });
        let mut query = Self::with_grid(grid, map, &plain)?;
        let ends = Ends::find(&finder, &plain)?;
        let end = |typed: Option<Point>, option, sets: &[CellSet], given: &[Spot]| {
            let cells = sets
                .iter()
                .flat_map(|set| set.cells(finder.rows, finder.cols));
            let cells = cells.take(if given.is_empty() { usize::MAX } else { 2 });
            typed.map_or_else(
                || centre(option, &Vec::from_iter(cells), given.is_empty()),
                Ok,
            )
        };
        query.points = Some([
            end(typed[0], "from", &ends.from, &plain.from)?,
            end(typed[1], "to", &ends.to, &plain.to)?,
        ]);
        Ok(query)
    }

    /// Whether it asks for an any-angle route.
    pub fn is_any_angle(&self) -> bool {
        self.points.is_some()
    }
}

impl Options {
    /// The rules for any-angle routes whose ends are given apart, as in a batch.
    pub fn any_angle_rules(&self, map: Option<&Map>, grid: &Grid) -> Result<Rules> {
        self.without_any_angle()?
            .rules(map, grid.rows(), grid.cols())
    }

    /// A reader knows only whole cells, and would take a point such as `0.5,1` for symbols.
    pub(super) fn with_whole_points(&self, mut marks: Vec<String>) -> Vec<String> {
        for mark in marks
            .iter_mut()
            .filter(|_| self.moves == Some(Movement::AnyAngle))
        {
            if let Some((row, col)) = pair(mark, number) {
                *mark = format!("{},{}", row.round() as usize, col.round() as usize);
            }
        }
        marks
    }

    /// The other options, if an any-angle route can keep them.
    fn without_any_angle(&self) -> Result<Self> {
        let mut plain = self.clone();
        plain.moves.take_if(|moves| *moves == Movement::AnyAngle);
        for spec in plain.given() {
            let reason = match (spec.name, spec.stage) {
                ("weighted" | "cost" | "inflate", _) => {
                    "the cheapest line would bend wherever the cost changes, and no exact method \
                     finds it"
                }
                ("via", _) => "ask for each leg by itself",
                ("radius" | "world", _) | (_, Stage::File | Stage::Legend | Stage::End) => continue,
                _ => "that speaks of moves from cell to cell, and a line makes none",
            };
            let name = spec.name;
            return Err(Error::input(format!(
                "an any-angle route does not take --{name}: {reason}"
            )));
        }
        Ok(plain)
    }
}

/// A floor cell whose square holds `point`, or else the nearest cell.
pub(crate) fn cell_under(grid: &Grid, point: Point) -> Cell {
    let sides = |value: f64, count: usize| {
        [(value + 0.5).floor(), (value - 0.5).ceil()].map(|index| (index as usize).min(count - 1))
    };
    let (rows, cols) = (sides(point.row, grid.rows()), sides(point.col, grid.cols()));
    let mut cells = rows
        .into_iter()
        .flat_map(|row| cols.map(|col| Cell::new(row, col)));
    cells
        .find(|&cell| !grid.is_wall(cell))
        .unwrap_or(Cell::new(rows[0], cols[0]))
}

/// The point, if `spots` are one pair of numbers.
fn typed_point(finder: &Finder, spots: &[Spot]) -> Option<Point> {
    let [Spot::Text(text)] = spots else {
        return None;
    };
    let (first, second) = pair(text, number)?;
    match finder.frame {
        // A point off the map is left to be reported in metres.
        Some(frame) => frame.point(first, second).ok(),
        None => Some(Point::new(first, second)),
    }
}

/// The centre of a place of one cell. An opening or a dot that was detected may be several cells
/// wide, and stands for its middle one.
fn centre(option: &str, cells: &[Cell], is_detected: bool) -> Result<Point> {
    let span = |part: fn(&Cell) -> usize| {
        let least = cells.iter().map(part).min().unwrap_or_default();
        (least, cells.iter().map(part).max().unwrap_or_default())
    };
    let ((top, bottom), (left, right)) = (span(|cell| cell.row), span(|cell| cell.col));
    let is_one_patch = (bottom - top + 1) * (right - left + 1) < 2 * cells.len();
    let offset = |cell: &&Cell| {
        (2 * cell.row).abs_diff(top + bottom) + (2 * cell.col).abs_diff(left + right)
    };
    match cells.iter().min_by_key(offset) {
        Some(&middle) if cells.len() == 1 || (is_detected && is_one_patch) => Ok(middle.into()),
        _ => Err(Error::input(format!(
            "an any-angle route joins two points, so --{option} must be one cell or one point"
        ))),
    }
}
