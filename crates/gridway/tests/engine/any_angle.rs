//! Any-angle routes, against a visibility graph that is built in whole numbers.

use fastrand::Rng;
use gridway::{Error, Grid, Mask, Moves, Point, Polyline, Rules, Solver};
use gridway_maps::{Ends, Family};

use crate::harness::{SEAMS, assert_close, for_seeds, pick};

/// The reference counts in these parts of a cell, from the top left corner of the map.
const PARTS: i128 = 1 << 40;

type Spot = [i128; 2];

fn spot(point: Point) -> Spot {
    [point.row, point.col].map(|value| (value * PARTS as f64).round() as i128 + PARTS / 2)
}

fn point(spot: Spot) -> Point {
    let [row, col] = spot.map(|parts| parts as f64 / PARTS as f64 - 0.5);
    Point::new(row, col)
}

fn is_floor(grid: &Grid, row: i128, col: i128) -> bool {
    row >= 0 && col >= 0 && !grid.is_wall((row as usize, col as usize))
}

/// Whether each of the four cells around a corner is floor, in reading order.
fn around(grid: &Grid, row: i128, col: i128) -> [bool; 4] {
    [(1, 1), (1, 0), (0, 1), (0, 0)].map(|(up, left)| is_floor(grid, row - up, col - left))
}

/// Cuts the segment wherever it crosses a line of the grid. Each piece must lie in a floor square,
/// and no cut may be where two walls touch at their corners.
fn sees(grid: &Grid, from: Spot, to: Spot) -> bool {
    let delta = [0, 1].map(|axis| to[axis] - from[axis]);
    let lengths = delta.map(|delta| delta.abs().max(1));
    // A cut is at this share of the way, out of the product of the two lengths.
    let mut cuts = Vec::new();
    for axis in 0..2 {
        let (low, high) = (from[axis].min(to[axis]), from[axis].max(to[axis]));
        for line in low / PARTS + 1..=(high - 1).div_euclid(PARTS) {
            cuts.push(((line * PARTS - from[axis]).abs() * lengths[1 - axis], axis));
        }
    }
    cuts.sort();
    let on_line = [0, 1].map(|axis| delta[axis] == 0 && from[axis] % PARTS == 0);
    let mut cell = [0, 1].map(|axis| (from[axis] - i128::from(delta[axis] < 0)).div_euclid(PARTS));
    let holds = |[row, col]: [i128; 2]| {
        let [up, left] = on_line.map(i128::from);
        (row - up..=row).any(|row| (col - left..=col).any(|col| is_floor(grid, row, col)))
    };
    for cut in cuts.chunk_by(|one, other| one.0 == other.0) {
        let corner = [0, 1].map(|axis| cell[axis] + i128::from(delta[axis] > 0));
        let [a, b, c, d] = around(grid, corner[0], corner[1]);
        let at_corner = cut.len() == 2 || on_line.contains(&true);
        if !holds(cell) || (at_corner && a == d && b == c && a != b) {
            return false;
        }
        for &(_, axis) in cut {
            cell[axis] += delta[axis].signum();
        }
    }
    holds(cell)
}

fn distance(from: Spot, to: Spot) -> f64 {
    ((to[0] - from[0]) as f64).hypot((to[1] - from[1]) as f64) / PARTS as f64
}

/// The corners that have exactly one wall.
fn convex_corners(grid: &Grid) -> Vec<Spot> {
    let corners = (0..grid.rows() as i128)
        .flat_map(|row| (0..grid.cols() as i128).map(move |col| [row, col]));
    let is_convex = |&[row, col]: &Spot| {
        around(grid, row, col)
            .iter()
            .filter(|&&floor| floor)
            .count()
            == 3
    };
    corners
        .filter(is_convex)
        .map(|corner| corner.map(|line| line * PARTS))
        .collect()
}

/// Dijkstra's search over the ends and every convex corner.
fn shortest(grid: &Grid, from: Spot, to: Spot) -> Option<f64> {
    let others = convex_corners(grid).into_iter().chain([to]);
    let mut open: Vec<_> = others.map(|spot| (spot, f64::INFINITY)).collect();
    let (mut at, mut length) = (from, 0.0);
    while at != to {
        for (next, best) in &mut open {
            if length + distance(at, *next) < *best && sees(grid, at, *next) {
                *best = length + distance(at, *next);
            }
        }
        let nearest = (0..open.len()).min_by(|&a, &b| open[a].1.total_cmp(&open[b].1))?;
        (at, length) = open.swap_remove(nearest);
        if length.is_infinite() {
            return None;
        }
    }
    Some(length)
}

/// A centre, a corner, or a point on an edge, a hair from one, or anywhere in a floor square.
fn any_end(rng: &mut Rng, grid: &Grid) -> Point {
    let cell = pick(rng, &grid.floor().cells().collect::<Vec<_>>());
    let (anywhere, quarter) = (rng.i64(0..1 << 40).into(), PARTS / 4);
    let offsets = match rng.u8(..4) {
        0 => vec![2 * quarter],
        1 => vec![0, PARTS],
        _ => vec![0, 1, quarter, 2 * quarter, anywhere, PARTS - 1, PARTS],
    };
    point([cell.row, cell.col].map(|line| line as i128 * PARTS + pick(rng, &offsets)))
}

fn assert_shortest(grid: &Grid, from: Point, to: Point, line: Option<Polyline>) {
    let best = shortest(grid, spot(from), spot(to));
    assert_eq!(line.is_some(), best.is_some(), "from {from} to {to}");
    let (Some(line), Some(best)) = (line, best) else {
        return;
    };
    assert_close(line.length(), best, &format!("the length of {line:?}"));
    let points = line.waypoints();
    assert_eq!((points[0], points[points.len() - 1]), (from, to));
    let (spots, corners) = (
        Vec::from_iter(points.iter().copied().map(spot)),
        convex_corners(grid),
    );
    assert!(
        spots.windows(2).all(|leg| sees(grid, leg[0], leg[1])),
        "{line:?}"
    );
    for bend in spots.windows(3) {
        let [a, b] = [0, 1].map(|leg| [0, 1].map(|axis| bend[leg + 1][axis] - bend[leg][axis]));
        assert!(
            corners.contains(&bend[1]) && a[0] * b[1] != a[1] * b[0],
            "{line:?}"
        );
    }
}

fn assert_trips(rng: &mut Rng, grid: &Grid, solver: &mut Solver) {
    for _ in 0..4 {
        let (from, to) = (any_end(rng, grid), any_end(rng, grid));
        let line = solver.any_angle(grid, &Rules::new(), from, to).unwrap();
        assert_eq!(solver.report().reason().is_none(), line.is_some());
        assert_shortest(grid, from, to, line);
    }
}

fn scattered(rng: &mut Rng, rows: usize, cols: usize, densities: &[f64]) -> Grid {
    let density = pick(rng, densities);
    let mut grid = Grid::from_walls(Mask::from_fn(rows, cols, |_| rng.f64() < density).unwrap());
    grid.set_wall((rng.usize(..rows), rng.usize(..cols)), false)
        .unwrap();
    grid
}

#[test]
fn small_maps_match_the_visibility_graph() {
    let mut solver = Solver::new();
    for_seeds(1500, |rng| {
        let (rows, cols) = (rng.usize(1..12), rng.usize(1..12));
        let grid = scattered(rng, rows, cols, &[0.0, 0.05, 0.1, 0.2, 0.3, 0.45]);
        assert_trips(rng, &grid, &mut solver);
    });
}

#[test]
fn word_seams_match_the_visibility_graph_both_ways_round() {
    let mut solver = Solver::new();
    for_seeds(100, |rng| {
        let mut sides = [rng.usize(1..6), pick(rng, &SEAMS)];
        rng.shuffle(&mut sides);
        let grid = scattered(rng, sides[0], sides[1], &[0.0, 0.005, 0.02, 0.08]);
        assert_trips(rng, &grid, &mut solver);
    });
}

#[test]
fn map_families_and_long_sights_match_the_visibility_graph() {
    let mut solver = Solver::new();
    for_seeds(30, |rng| {
        let family = pick(rng, &Family::ALL);
        let map = family.generate(
            rng.usize(8..26),
            rng.usize(8..26),
            Ends::Random,
            rng.u64(..),
        );
        assert_trips(rng, &map.grid(), &mut solver);

        // Long walls, far apart, make cones that are suspended and nooks that are deep.
        let mut grid = Grid::new(150, 150).unwrap();
        for _ in 0..14 {
            let (row, col, across) = (rng.usize(..150), rng.usize(..150), rng.bool());
            for along in (col..150).take(rng.usize(1..90)) {
                let cell = if across { (row, along) } else { (along, row) };
                grid.set_wall(cell, true).unwrap();
            }
        }
        assert_trips(rng, &grid, &mut solver);
    });
}

#[test]
fn a_line_may_end_where_two_walls_touch_but_not_pass() {
    let grid = Grid::from_text(".#\n#.", "#").unwrap();
    assert_eq!(grid.any_angle((0, 0), (1, 1)), Ok(None));
    for cell in [(0, 0), (1, 1)] {
        let line = grid.any_angle((0.5, 0.5), cell).unwrap().unwrap();
        assert_eq!(line.length(), 0.5_f64.sqrt());
    }
}

#[test]
fn the_longest_side_does_not_overflow() {
    let mut grid = Grid::new(2, gridway::MAX_SIDE).unwrap();
    grid.set_wall((0, 999_998), true).unwrap();
    let (from, to) = ((0.5 - 1e-12, -0.5), (-0.5, 999_999.5));
    let line = grid.any_angle(from, to).unwrap().unwrap();
    assert_close(line.length(), 999_999.0 + 2.0_f64.sqrt(), "the length");
}

#[test]
fn a_radius_widens_the_walls_and_batches_keep_their_order() {
    let grid = Grid::from_text(".....\n.....\n..#..\n.....\n.....", "#").unwrap();
    let widened = Grid::from_text(".....\n..#..\n.###.\n..#..\n.....", "#").unwrap();
    let trips = [((2, 0), (2, 4)), ((0, 0), (4, 4)), ((1, 1), (1, 1))];
    let (mut solver, rules) = (Solver::new().with_threads(2), Rules::new().radius(1.0));
    let lines = solver.any_angle_routes(&grid, &rules, &trips).unwrap();
    assert_eq!(lines.len(), trips.len());
    for ((from, to), line) in trips.into_iter().zip(lines) {
        assert_shortest(&widened, from.into(), to.into(), line);
    }
    let near = solver.any_angle(&grid, &rules, (1, 2), (0, 0));
    assert!(matches!(near, Err(Error::NearWall { .. })));
}

#[test]
fn bad_questions_are_refused_with_the_reason() {
    let mut grid = Grid::from_text("..#\n...", "#").unwrap();
    let refusal = |grid: &Grid, rules: Rules, to: (f64, f64)| {
        let answer = Solver::new().any_angle(grid, &rules, (0, 0), to);
        answer.unwrap_err().to_string()
    };
    for (to, words) in [
        ((0.2, 2.0), "the goal (0, 2) is on a wall"),
        ((-0.5, 2.5), "the goal (0, 2) is on a wall"),
        (
            (2.0, 0.0),
            "the goal (2, 0) is off the map, which has 2 rows",
        ),
        ((-0.6, 0.0), "spans from (-0.5, -0.5) to (1.5, 2.5)"),
        ((f64::NAN, 0.0), "is off the map"),
    ] {
        assert!(refusal(&grid, Rules::new(), to).contains(words), "{words}");
    }
    for rules in [Rules::new().moves(Moves::Eight), Rules::new().via((1, 1))] {
        assert!(refusal(&grid, rules, (1.0, 1.0)).contains("no rule but a radius"));
    }
    let starved =
        Solver::new()
            .with_memory_limit(10)
            .any_angle(&grid, &Rules::new(), (0, 0), (1, 2));
    assert!(matches!(starved, Err(Error::MemoryLimit { .. })));
    grid.set_cost((1, 0), 2.0).unwrap();
    assert!(refusal(&grid, Rules::new(), (1.0, 1.0)).contains("no cell costs"));
}
