//! Many keys and many cells to collect.

use gridway::{Grid, Moves, Objective, Place, Rules, Solver};

use crate::harness::{for_seeds, pick, scattered};
use crate::rules::{add_costs, add_ends, some};

#[test]
fn waypoints_and_the_flood_match_the_reference() {
    let mut answered = [0; 2];
    for_seeds(500, |rng| {
        let (rows, cols) = (rng.usize(1..7), rng.usize(3..9));
        let mut puzzle = scattered(rng, rows, cols);
        let all: Vec<_> = puzzle.spots().collect();
        puzzle.keys = (0..5)
            .map(|_| (some(rng, &all, 2), some(rng, &all, 3)))
            .collect();
        puzzle.moves = pick(
            rng,
            &[Moves::Four, Moves::Four, Moves::Eight, Moves::Knight],
        );
        if rng.bool() {
            puzzle.collect = some(rng, &puzzle.floor(), 3);
        }
        if rng.bool() {
            add_costs(rng, &mut puzzle);
            add_ends(rng, &mut puzzle);
        }
        for (name, count) in ["waypoints", "key-flood"].into_iter().zip(&mut answered) {
            let mut solver = Solver::new();
            solver.force_kernel(Some(name));
            puzzle.assert_solved(&mut solver);
            *count += usize::from(solver.report().kernel() == name);
        }
    });
    assert!(answered[0] > 150 && answered[1] > 50, "{answered:?}");
}

#[test]
fn the_search_for_an_order_matches_the_table() {
    let mut by_table = 0;
    for_seeds(40, |rng| {
        let mut puzzle = scattered(rng, 12, 12);
        puzzle.collect = (0..14).map(|_| pick(rng, &puzzle.floor())).collect();
        puzzle.moves = pick(rng, &[Moves::Four, Moves::Eight]);
        if rng.bool() {
            add_costs(rng, &mut puzzle);
        }
        let (grid, rules) = (puzzle.grid(), puzzle.rules());
        let mut general = Solver::new();
        general.force_kernel(Some("general"));
        puzzle.collect.truncate(8);
        let cost = |solver: &mut Solver, rules| {
            solver.cost(&grid, rules, puzzle.starts[0], puzzle.goals[0])
        };
        let (mut cramped, mut hurried) =
            (Solver::new().with_memory_limit(1_800_000), Solver::new());
        // The table does not fit that limit, so the search has no budget. With more memory it has
        // a small one, and the table answers the hard cases.
        if let Ok(searched) = cost(&mut cramped, &rules) {
            assert_eq!(Ok(searched), cost(&mut hurried, &rules));
            by_table += usize::from(hurried.report().attempts().last().unwrap().work() >= 1 << 11);
        }
        let fewer = puzzle.rules();
        assert_eq!(cost(&mut Solver::new(), &fewer), cost(&mut general, &fewer));
    });
    assert!(by_table > 5, "the table checked only {by_table}");
}

#[test]
fn a_corridor_of_cells_to_collect_is_no_limit() {
    let (grid, cells) = (
        Grid::new(1, 50).unwrap(),
        (1..49).map(|col| (0, col)).collect::<Place>(),
    );
    let rules = Rules::new().collect(cells);
    assert_eq!(
        Solver::new().cost(&grid, &rules, (0, 10), (0, 49)),
        Ok(Some(57.0))
    );
}

#[test]
fn many_keys_with_no_route_take_little_work() {
    let mut grid = Grid::new(100, 100).unwrap();
    (0..100).for_each(|row| grid.set_wall((row, 90), true).unwrap());
    let rules = (0..16).fold(Rules::new(), |rules, key| {
        rules.key((5 * key, 7), (5 * key, 50))
    });
    for rules in [
        rules.clone(),
        rules.clone().turn_cost(1.0),
        rules.minimize(Objective::Turns),
    ] {
        let mut solver = Solver::new();
        assert_eq!(solver.cost(&grid, &rules, (0, 0), (99, 99)), Ok(None));
        assert!(solver.report().work() < 50_000);
    }
}
