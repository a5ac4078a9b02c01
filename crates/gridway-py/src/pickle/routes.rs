//! Pickled routes, alone or in a batch.

use gridway::{Cell, Heading, MAX_CELLS, MAX_SIDE, Moves, Route, Step};
use gridway_io::Frame;
use gridway_io::query::Axes;
use pyo3::PyClass;
use pyo3::prelude::*;

use super::map::{HEXAGONS, is_old_frame};
use super::{Reduced, damaged, layers_of, reduce_as, state};
use crate::backdrop::Backdrop;
use crate::error::Result;

const HEADINGS: [Option<Heading>; 5] = [
    None,
    Some(Heading::Up),
    Some(Heading::Down),
    Some(Heading::Left),
    Some(Heading::Right),
];

/// Version 2: the paths; for hexagons, an index into [`HEXAGONS`]; for a volume, the rows of each
/// layer; and the details of the routes that have any.
#[derive(FromPyObject, IntoPyObject)]
pub struct RoutesState(Paths, Option<usize>, Option<usize>, Vec<Details>);

/// A route's index, its turns, its worst move, and what each of its moves used.
type Details = (usize, usize, Option<f64>, Vec<Used>);
/// A move's offset, row and portal, and its modes before and after.
type Used = (
    (i32, i32),
    Option<usize>,
    Option<usize>,
    [Option<String>; 2],
);

/// Version 1: the map's rows and columns; the parts of its frame; and the routes.
///
/// Each route is its number of cells in 32 bits, which is 0 for no route. Unless so, there follow
/// its cost as a double, a byte for `found`, its first heading as a byte that indexes
/// [`HEADINGS`], and each cell's place in reading order in 32 bits.
#[derive(FromPyObject, IntoPyObject)]
struct Paths(usize, usize, Option<Vec<f64>>, Vec<u8>);

impl RoutesState {
    pub fn of<'r>(
        routes: impl IntoIterator<Item = Option<&'r Route>> + Clone,
        backdrop: &Backdrop,
    ) -> Self {
        let used = |step: Step| {
            let modes = [step.mode(), step.then()].map(|mode| mode.map(str::to_owned));
            (step.offset(), step.row(), step.portal(), modes)
        };
        let details = |(index, route): (usize, Option<&Route>)| {
            let route = route.filter(|route| route.has_details())?;
            let moves = backdrop.steps(route).map(used).collect();
            Some((index, route.turns(), route.worst(), moves))
        };
        Self(
            Paths::of(routes.clone(), backdrop),
            HEXAGONS.iter().position(|&kind| kind == backdrop.moves()),
            backdrop.axes().height,
            routes.into_iter().enumerate().filter_map(details).collect(),
        )
    }

    pub fn reduce<'py, C: PyClass>(self, object: &Bound<'py, C>) -> PyResult<Reduced<'py>> {
        match self {
            Self(paths, None, None, details)
                if details.is_empty() && is_old_frame(paths.2.as_deref()) =>
            {
                reduce_as(1, object, paths)
            }
            _ => reduce_as(2, object, self),
        }
    }

    pub fn read(version: u32, held: &Bound<PyAny>) -> Result<Self> {
        match version {
            1 => Ok(Self(state(version, held)?, None, None, Vec::new())),
            _ => state(version, held),
        }
    }

    pub fn routes(self) -> Result<(Vec<Option<Route>>, Backdrop)> {
        let Self(paths, hexagons, height, details) = self;
        let moves = hexagons.map_or(Some(&Moves::Four), |index| HEXAGONS.get(index));
        let axes = layers_of(paths.0, height)?;
        let (mut routes, backdrop) = paths.routes(*moves.ok_or_else(damaged)?, axes)?;
        for (index, turns, worst, used) in details {
            let route = routes
                .get_mut(index)
                .and_then(Option::take)
                .ok_or_else(damaged)?;
            let step = |((from, to), (offset, row, portal, modes)): (_, Used)| {
                let modes = modes.each_ref().map(Option::as_deref);
                Step::from_parts([from, to], offset, row, portal, modes)
            };
            let moves = route
                .path()
                .zip(route.path().skip(1))
                .zip(used)
                .map(step)
                .collect();
            routes[index] = Some(
                route
                    .with_details(moves, turns, worst)
                    .ok_or_else(damaged)?,
            );
        }
        Ok((routes, backdrop))
    }
}

impl Paths {
    fn of<'r>(routes: impl IntoIterator<Item = Option<&'r Route>>, backdrop: &Backdrop) -> Self {
        let (rows, cols) = backdrop.shape();
        let mut bytes = Vec::new();
        for route in routes {
            let length = route.map_or(0, |route| route.steps() + 1);
            bytes.extend((length as u32).to_le_bytes());
            let Some(route) = route else { continue };
            let heading = HEADINGS.iter().position(|&way| way == route.heading());
            bytes.extend(route.cost().to_le_bytes());
            bytes.extend([
                route.found().into(),
                heading.expect("every heading is listed") as u8,
            ]);
            for Cell { row, col } in route.path() {
                bytes.extend(((row * cols + col) as u32).to_le_bytes());
            }
        }
        Self(
            rows,
            cols,
            backdrop.frame().map(|frame| frame.parts()),
            bytes,
        )
    }

    fn routes(self, moves: Moves, axes: Axes) -> Result<(Vec<Option<Route>>, Backdrop)> {
        let Self(rows, cols, frame, bytes) = self;
        if rows.max(cols) > MAX_SIDE || !(1..=MAX_CELLS).contains(&rows.saturating_mul(cols)) {
            return Err(damaged());
        }
        let (mut routes, mut rest) = (Vec::new(), &bytes[..]);
        while !rest.is_empty() {
            routes.push(match u32::from_le_bytes(take(&mut rest)?) {
                0 => None,
                length => Some(take_route(&mut rest, length, rows, cols)?),
            });
        }
        let frame = (frame.map(|parts| Frame::from_parts(rows, cols, &parts))).transpose()?;
        Ok((
            routes,
            Backdrop::Blank {
                shape: (rows, cols),
                frame,
                moves,
                axes,
            },
        ))
    }
}

fn take_route(bytes: &mut &[u8], length: u32, rows: usize, cols: usize) -> Result<Route> {
    let cost = f64::from_le_bytes(take(bytes)?);
    let [found, heading] = take(bytes)?;
    let heading = *HEADINGS.get(usize::from(heading)).ok_or_else(damaged)?;
    let cell = |_| match u32::from_le_bytes(take(bytes)?) as usize {
        at if at < rows * cols => Ok(Cell::new(at / cols, at % cols)),
        _ => Err(damaged()),
    };
    let cells = (0..length).map(cell).collect::<Result<Vec<_>>>()?;
    Route::from_parts(&cells, cost, heading, found != 0).ok_or_else(damaged)
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N]> {
    let (first, rest) = bytes.split_first_chunk().ok_or_else(damaged)?;
    *bytes = rest;
    Ok(*first)
}
