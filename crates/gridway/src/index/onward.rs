//! Which arrivals at a subgoal can lead on to another.
//!
//! A tight route keeps to its octant at a subgoal, or turns toward the wall there. Most subgoals
//! on a jagged wall have no edge that way, so a query need not read their labels.

use super::graph::Graph;
use super::subgoals::{QUADRANTS, Subgoals};
use crate::Mask;
use crate::parts::{BitReader, Point};

/// For each subgoal, one bit for each octant of travel, clockwise from up.
pub(crate) fn octants(subgoals: &Subgoals, graph: &Graph, floor: &Mask) -> Vec<u8> {
    let floor = BitReader::new(floor);
    let of_subgoal = |(subgoal, &at): (u32, &Point)| {
        let ends = graph
            .edges(subgoal)
            .map(|(next, _)| subgoals.points[next as usize]);
        let exits = ends.fold(0, |exits, end| exits | bearing(at, end));
        let walls = QUADRANTS.map(|toward| !floor.holds(at.ahead(toward, 1)));
        (0..8).fold(0, |octants, octant| {
            octants | u8::from(exits & onward_bearings(octant, walls) != 0) << octant
        })
    };
    (0..).zip(&subgoals.points).map(of_subgoal).collect()
}

/// One of sixteen bits, clockwise from up: the eight directions, and the octants between them.
fn bearing(from: Point, to: Point) -> u16 {
    let (rows, cols) = from.gaps(to);
    let from_upright = match (rows, cols) {
        (_, 0) => 0,
        (0, _) => 4,
        _ => 2 + cols.cmp(&rows) as i32,
    };
    let from_up = if to.row > from.row {
        8 - from_upright
    } else {
        from_upright
    };
    1 << (if to.col < from.col {
        16 - from_up
    } else {
        from_up
    })
}

/// The bearings on which a route that travels in `octant` may leave, given the diagonal walls.
fn onward_bearings(octant: u32, walls: [bool; 4]) -> u16 {
    let quadrant = octant / 2;
    let wall = |turns: u32| u16::from(walls[((quadrant + turns) % 4) as usize]);
    // From up to 90 degrees before the quadrant, to 90 degrees after it.
    let (first, last) = (4 + octant % 2 * 2, 6 + octant % 2 * 2);
    let span = |first: u32, last: u32| (2u16 << last) - (1 << first);
    let bearings = span(first, last) | (wall(3) * span(0, last)) | (wall(1) * span(first, 12));
    bearings.rotate_left(4 * quadrant + 12)
}
