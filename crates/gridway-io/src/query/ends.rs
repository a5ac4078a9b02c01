//! Where a trip starts and ends: as the options say, or at the map's own markers.

use std::borrow::Cow;

use gridway::{Cell, Field, Grid, Mask, Place, Rules, Solver, Sources};

use super::options::Options;
use super::spot::{CellSet, Finder, Spot, distance};
use crate::{Error, Map, Marker, Result};

/// The starts and the goals. Each list has at least one set.
pub(crate) struct Ends {
    pub from: Vec<CellSet>,
    pub to: Vec<CellSet>,
}

impl Ends {
    pub fn find(finder: &Finder, options: &Options) -> Result<Self> {
        let mut ends = Self {
            from: find_end(finder, "from", &options.from, Map::start)?,
            to: find_end(finder, "to", &options.to, Map::goal)?,
        };
        if let Some([first, second]) = ends.twins(finder, options) {
            ends.from = vec![CellSet::List(vec![first])];
            ends.to = vec![CellSet::List(vec![second])];
        }
        Ok(ends)
    }

    /// The two cells, if both ends name one symbol that exactly two cells hold.
    fn twins(&self, finder: &Finder, options: &Options) -> Option<[Cell; 2]> {
        let format = finder.map?.format();
        let is_one_symbol = |spots: &[Spot]| match spots {
            [spot @ Spot::Text(text)] => spot.is_symbols() && format.split(text).len() == 1,
            _ => false,
        };
        if !(is_one_symbol(&options.from) && is_one_symbol(&options.to) && self.from == self.to) {
            return None;
        }
        let mut cells: Vec<Cell> = self.from[0]
            .cells(finder.rows, finder.cols)
            .take(3)
            .collect();
        cells.sort_unstable();
        cells.try_into().ok()
    }

    /// Walls off the margin of a picture, so that a route stays in the maze. It stays open if
    /// the trip has an end or a stop out there, or if both ends are `anywhere`.
    pub fn close_margin(
        &self,
        grid: &mut Cow<Grid>,
        margin: &Mask,
        radius: f64,
        finder: &Finder,
        options: &Options,
    ) -> Result<()> {
        let keys = options.key.iter().map(|(keys, _)| keys);
        let stops = options.via.iter().chain(&options.collect).chain(keys);
        // A stop that cannot be found is reported with the rules.
        let stops: Vec<_> = stops.flat_map(|spot| finder.find("via", spot)).collect();
        let sets = self.from.iter().chain(&self.to).chain(&stops);
        let sets = sets.filter(|set| **set != CellSet::Anywhere);
        let ends: Vec<Cell> = (sets.flat_map(|set| set.cells(finder.rows, finder.cols))).collect();
        if ends.is_empty() || ends.iter().any(|&cell| margin.get(cell)) {
            return Ok(());
        }
        // A new wall within the radius of an opening would shut it.
        let is_clear = |cell: &Cell| {
            let gap = |end: &Cell| distance(*end, *cell);
            radius == 0.0 || ends.iter().all(|end| gap(end) > radius + 1.0)
        };
        for cell in margin.cells() {
            if !grid.is_wall(cell) && is_clear(&cell) {
                grid.to_mut().set_wall(cell, true)?;
            }
        }
        Ok(())
    }

    /// Cuts each detected opening down to its `clear` cells, if it has any.
    pub fn narrow_openings(&mut self, options: &Options, clear: &Mask) {
        for (sets, given) in [(&mut self.from, &options.from), (&mut self.to, &options.to)] {
            if let ([CellSet::List(cells)], []) = (&mut sets[..], &given[..])
                && cells.iter().any(|&cell| clear.get(cell))
            {
                cells.retain(|&cell| clear.get(cell));
            }
        }
    }
}

fn find_end(
    finder: &Finder,
    option: &str,
    spots: &[Spot],
    marker: fn(&Map) -> Result<&Marker>,
) -> Result<Vec<CellSet>> {
    if !spots.is_empty() {
        return spots.iter().map(|s| finder.find_some(option, s)).collect();
    }
    let no_marker = || Error::input(format!("a bare grid has no markers; give --{option}"));
    let marker = marker(finder.map.ok_or_else(no_marker)?)?;
    Ok(vec![CellSet::List(marker.cells.clone())])
}

/// One place for all of `sets`. Only where `edge` is joined to other cells is `usable` asked
/// which cells a route can be in; the engine knows that of `edge` alone.
pub(super) fn join(
    finder: &Finder,
    mut sets: Vec<CellSet>,
    usable: impl FnOnce() -> Result<Mask>,
) -> Result<Place> {
    if sets.contains(&CellSet::Anywhere) {
        return Ok(Place::anywhere());
    }
    if sets.len() == 1 {
        return Ok(sets.remove(0).into());
    }
    if sets.contains(&CellSet::Edge) {
        let usable = usable()?;
        let edge = CellSet::Edge.cells(finder.rows, finder.cols);
        sets.retain(|set| *set != CellSet::Edge);
        sets.push(CellSet::List(edge.filter(|&c| usable.get(c)).collect()));
    }
    Ok(finder.union(sets)?.into())
}

/// The floor that lies more than `radius` from every wall.
pub(super) fn clear_floor(grid: &Grid, radius: f64) -> Result<Mask> {
    if radius == 0.0 {
        return Ok(grid.floor().clone());
    }
    let everywhere = Sources::new(Place::anywhere()).max_cost(0.0);
    let field = Solver::new().field(grid, &Rules::new().radius(radius), &everywhere)?;
    reached_cells(grid, &field)
}

pub(super) fn reached_cells(grid: &Grid, field: &Field) -> Result<Mask> {
    let is_reached = |cell: Cell| field.cost(cell).is_some();
    Ok(Mask::from_fn(grid.rows(), grid.cols(), is_reached)?)
}
