//! The eight-move kernels.

use std::f64::consts::SQRT_2;

use fastrand::Rng;
use gridway::{Corners, Grid, Moves, Objective, Rules, Solver};
use gridway_maps::{Ends, Family};

use crate::harness::{SEAMS, for_seeds, pick, scattered};
use crate::reference::Puzzle;
use crate::weighted::forced;

const KERNELS: [Option<&str>; 3] = [None, Some("jps"), Some("a-star")];
const CORNERS: [Corners; 3] = [Corners::Never, Corners::One, Corners::Always];

/// A plain puzzle on a map of some family.
pub fn of_a_family(rng: &mut Rng, rows: usize, cols: usize) -> Puzzle {
    let map = pick(rng, &Family::ALL).generate(rows, cols, Ends::Random, rng.u64(..));
    let walls = map.walls().chunks(cols).map(<[bool]>::to_vec).collect();
    Puzzle::new(walls, map.start, map.goal)
}

fn with_diagonals(rng: &mut Rng, mut puzzle: Puzzle) -> Puzzle {
    puzzle.moves = Moves::Eight;
    puzzle.corners = pick(rng, &CORNERS);
    puzzle.diagonal_cost = pick(rng, &[SQRT_2, SQRT_2, SQRT_2, 1.0, 1.01, 1.41, 1.5, 2.0]);
    if rng.u8(..8) == 0 {
        puzzle.minimize.0 = Objective::Steps;
    }
    puzzle
}

fn assert_all_solve(puzzle: &Puzzle, solver: &mut Solver) {
    let grid = puzzle.grid();
    for kernel in KERNELS {
        solver.force_kernel(kernel);
        puzzle.assert_solved_on(&grid, solver);
        assert!(kernel.is_none_or(|name| name == solver.report().kernel()));
    }
}

#[test]
fn small_maps_match_the_reference() {
    let mut solver = Solver::new();
    for_seeds(1500, |rng| {
        let (rows, cols) = (rng.usize(1..14), rng.usize(1..14));
        let puzzle = scattered(rng, rows, cols);
        assert_all_solve(&with_diagonals(rng, puzzle), &mut solver);
    });
}

#[test]
fn word_seams_match_the_reference_both_ways_round() {
    let mut solver = Solver::new();
    for_seeds(150, |rng| {
        let mut sides = [rng.usize(1..9), pick(rng, &SEAMS)];
        rng.shuffle(&mut sides);
        let puzzle = scattered(rng, sides[0], sides[1]);
        assert_all_solve(&with_diagonals(rng, puzzle), &mut solver);
    });
}

#[test]
fn every_family_matches_the_reference() {
    let mut solver = Solver::new();
    for_seeds(50, |rng| {
        let (rows, cols) = (rng.usize(20..70), rng.usize(20..70));
        let puzzle = of_a_family(rng, rows, cols);
        assert_all_solve(&with_diagonals(rng, puzzle), &mut solver);
    });
}

#[test]
fn rays_longer_than_one_cast_match_the_reference() {
    let mut solver = Solver::new();
    for_seeds(24, |rng| {
        let mut sides = [rng.usize(1..5), rng.usize(700..900)];
        rng.shuffle(&mut sides);
        let [rows, cols] = sides;
        let mut ends = [(0, 0), (rows - 1, cols - 1)];
        rng.shuffle(&mut ends);
        let mut puzzle = Puzzle::new(vec![vec![false; cols]; rows], ends[0], ends[1]);
        for _ in 0..3 {
            let (row, col) = (rng.usize(..rows), rng.usize(..cols));
            puzzle.walls[row][col] = !ends.contains(&(row, col));
        }
        assert_all_solve(&with_diagonals(rng, puzzle), &mut solver);
    });
}

#[test]
fn the_next_query_sees_an_edit_and_routes_as_a_fresh_solver_would() {
    for_seeds(20, |rng| {
        let mut puzzle = scattered(rng, 9, 66);
        puzzle.moves = Moves::Eight;
        let (mut grid, mut solver) = (puzzle.grid(), Solver::new());
        for _ in 0..12 {
            let spot = (rng.usize(..9), rng.usize(..66));
            let is_wall = rng.bool() && ![puzzle.starts[0], puzzle.goals[0]].contains(&spot);
            puzzle.walls[spot.0][spot.1] = is_wall;
            grid.set_wall(spot, is_wall).unwrap();
            let route = puzzle.assert_solved_on(&grid, &mut solver);
            let fresh = Solver::new().route(
                &puzzle.grid(),
                &puzzle.rules(),
                puzzle.starts[0],
                puzzle.goals[0],
            );
            assert_eq!(route, fresh.unwrap());
        }
    });
}

#[test]
fn a_short_trip_on_a_big_map_does_little_work() {
    let mut grid = Grid::new(3000, 3000).unwrap();
    for row in 1495..1506 {
        grid.set_wall((row, 1502), true).unwrap();
    }
    let (rules, mut solver) = (Rules::new().moves(Moves::Eight), Solver::new());
    for kernel in KERNELS {
        solver.force_kernel(kernel);
        let cost = solver.cost(&grid, &rules, (1500, 1500), (1500, 1504));
        crate::harness::assert_close(cost.unwrap().unwrap(), 12.0 + 2.0 * SQRT_2, "the cost");
        assert!(solver.report().work() < 400, "{:?}", solver.report());
    }
}

#[test]
fn work_stays_in_proportion_to_the_map() {
    let mut solver = Solver::new();
    for (family, corners) in Family::ALL
        .into_iter()
        .flat_map(|family| CORNERS.map(|c| (family, c)))
    {
        let map = family.generate(200, 200, Ends::Corners, 1);
        for (kernel, diagonal) in KERNELS
            .into_iter()
            .flat_map(|k| [1.0, SQRT_2].map(|d| (k, d)))
        {
            let rules = Rules::new()
                .moves(Moves::Eight)
                .corners(corners)
                .diagonal_cost(diagonal);
            solver.force_kernel(kernel);
            solver
                .cost(&map.grid(), &rules, map.start, map.goal)
                .unwrap();
            assert!(
                solver.report().work() < 2 * 200 * 200,
                "{family:?} {:?}",
                solver.report()
            );
        }
    }
}

#[test]
fn a_goal_shut_in_a_room_costs_the_same_on_any_size_of_map() {
    for (kernel, corners) in KERNELS.into_iter().flat_map(|k| CORNERS.map(|c| (k, c))) {
        let work = |side: usize| {
            let (mut grid, mut solver) = (Grid::new(side, side).unwrap(), Solver::new());
            for along in 120..=135 {
                for wall in [(120, along), (135, along), (along, 120), (along, 135)] {
                    grid.set_wall(wall, true).unwrap();
                }
            }
            let rules = Rules::new().moves(Moves::Eight).corners(corners);
            solver.force_kernel(kernel);
            assert_eq!(solver.cost(&grid, &rules, (100, 90), (125, 130)), Ok(None));
            solver.report().work()
        };
        assert!(work(2000) <= 3 * work(200), "{kernel:?} {corners:?}");
    }
}

/// A solver that has worked long on one grid leaves out rays, which a fresh one casts.
#[test]
fn a_solver_that_knows_the_grid_routes_as_a_fresh_one_does() {
    for_seeds(30, |rng| {
        let mut sides = [rng.usize(3..40), pick(rng, &[40, 64, 130, 900])];
        rng.shuffle(&mut sides);
        let mut grid = of_a_family(rng, sides[0], sides[1]).grid();
        let rules = Rules::new()
            .moves(Moves::Eight)
            .corners(pick(rng, &CORNERS));
        let (floor, mut solver) = (grid.floor().cells().collect::<Vec<_>>(), forced("jps"));
        for trip in 0..200 {
            let [from, to, edited] = [(); 3].map(|()| pick(rng, &floor));
            let route = solver.route(&grid, &rules, from, to);
            assert_eq!(route, forced("jps").route(&grid, &rules, from, to));
            if trip % 50 == 49 {
                grid.set_wall(edited, true).unwrap();
            }
        }
    });
}
