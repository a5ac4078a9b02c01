//! Pickled routes, alone or in a batch.

use gridway::{Cell, Heading, MAX_CELLS, MAX_SIDE, Route};
use gridway_io::Frame;
use pyo3::prelude::*;

use super::damaged;
use crate::backdrop::Backdrop;
use crate::error::Result;

const HEADINGS: [Option<Heading>; 5] = [
    None,
    Some(Heading::Up),
    Some(Heading::Down),
    Some(Heading::Left),
    Some(Heading::Right),
];

/// The map's rows and columns; a ROS map's resolution, x, y and yaw; and the routes.
///
/// Each route is its number of cells in 32 bits, which is 0 for no route. Unless so, there follow
/// its cost as a double, a byte for `found`, its first heading as a byte that indexes
/// [`HEADINGS`], and each cell's place in reading order in 32 bits.
#[derive(FromPyObject, IntoPyObject)]
pub struct RoutesState(usize, usize, Option<[f64; 4]>, Vec<u8>);

impl RoutesState {
    pub fn of<'r>(
        routes: impl IntoIterator<Item = Option<&'r Route>>,
        backdrop: &Backdrop,
    ) -> Self {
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

    pub fn routes(self) -> Result<(Vec<Option<Route>>, Backdrop)> {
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
        let frame = frame.map(|parts| Frame::from_parts(rows, cols, parts));
        Ok((
            routes,
            Backdrop::Blank {
                shape: (rows, cols),
                frame,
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
