//! The kernels for knight's jumps and for straight runs.

use fastrand::Rng;
use gridway::{Grid, Heading, Rules, Solver};

use crate::harness::{SEAMS, for_seeds, pick, scattered};
use crate::reference::Puzzle;

/// Small, or thin across a word seam; sometimes with several starts and goals.
fn puzzle(rng: &mut Rng) -> Puzzle {
    let (rows, cols) = match rng.u8(..4) {
        0 => (rng.usize(1..5), pick(rng, &SEAMS)),
        _ => (rng.usize(1..13), rng.usize(1..13)),
    };
    let mut puzzle = scattered(rng, rows, cols);
    for _ in 0..pick(rng, &[0, 0, 1, 4]) {
        let (row, col) = (rng.usize(..rows), rng.usize(..cols));
        puzzle.walls[row][col] = false;
        let ends = if rng.bool() {
            &mut puzzle.starts
        } else {
            &mut puzzle.goals
        };
        ends.push((row, col));
    }
    puzzle
}

#[test]
fn jumps_agree_with_the_reference() {
    let solver = &mut Solver::new();
    for_seeds(400, |rng| {
        let mut puzzle = puzzle(rng);
        puzzle.jumps = pick(rng, &[1, 1, 2, 3, 6]);
        puzzle.assert_solved(solver);
        assert_eq!(solver.report().kernel(), "jumps");
    });
}

#[test]
fn a_budget_that_never_binds_enters_each_cell_once() {
    let (grid, solver) = (Grid::new(100, 100).unwrap(), &mut Solver::new());
    let cost = solver.cost(&grid, &Rules::new().jumps(u32::MAX), (0, 0), (99, 99));
    assert_eq!(cost, Ok(Some(66.0)));
    assert!(solver.report().work() <= 100 * 100);
}

#[test]
fn runs_agree_with_the_reference() {
    let solver = &mut Solver::new();
    for_seeds(500, |rng| {
        let mut puzzle = puzzle(rng);
        let shortest = rng.u32(1..4);
        puzzle.straight = Some((shortest, shortest + pick(rng, &[0, 1, 2, 6, 60])));
        puzzle.turn_cost = pick(rng, &[0.0, 1.0, 20.0]);
        puzzle.heading = pick(rng, &[None, Some(Heading::Up), Some(Heading::Right)]);
        if rng.bool() {
            let costs = puzzle.costs.iter_mut().flatten();
            costs.for_each(|cost| *cost = rng.u8(1..10).into());
        }
        puzzle.assert_solved(solver);
        assert_eq!(solver.report().kernel(), "runs");
    });
}

#[test]
fn both_keep_the_memory_limit() {
    let grid = Grid::new(300, 300).unwrap();
    for rules in [Rules::new().jumps(30), Rules::new().straight(4, 10)] {
        let solver = &mut Solver::new().with_memory_limit(1 << 20);
        let route = solver.route(&grid, &rules, (0, 0), (299, 299));
        assert!(route.unwrap_err().is_limit());
    }
}
