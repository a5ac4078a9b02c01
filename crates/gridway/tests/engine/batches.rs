//! Trips that share an end, which one field may answer.

use gridway::{Cell, Grid, Moves, Rules, Solver};
use gridway_maps::{Ends, Family, random_costs};

#[test]
fn trips_with_one_end_cost_what_they_do_alone() {
    let all_rules = [
        Rules::new(),
        Rules::new().moves(Moves::Eight),
        Rules::new().moves(Moves::Slide),
        Rules::new().moves(Moves::HexOddR),
        Rules::new().turn_cost(2.0),
        Rules::new().wall_passes(1),
    ];
    for (seed, rules) in (0..).zip(all_rules.iter().cycle().take(24)) {
        let map = Family::Random30.generate(20, 30, Ends::Random, seed);
        let mut grid = map.grid();
        let floor: Vec<Cell> = grid.floor().cells().collect();
        for (&cell, cost) in floor.iter().zip(random_costs(
            floor.len(),
            1..=1 + 8 * (seed >= 12) as u8,
            seed,
        )) {
            grid.set_cost(cell, cost.into()).unwrap();
        }
        let trip = |&cell: &Cell| match seed / 6 % 2 {
            0 => (map.start.into(), cell),
            _ => (cell, map.start.into()),
        };
        let trips: Vec<(Cell, Cell)> = floor.iter().step_by(3).map(trip).collect();
        let run = |threads| {
            Solver::new()
                .with_threads(threads)
                .routes(&grid, rules, &trips)
                .unwrap()
        };
        let routes = run(1);
        assert_eq!(routes, run(3));
        for (&(from, to), route) in trips.iter().zip(routes) {
            let alone = Solver::new().route(&grid, rules, from, to).unwrap();
            let replayed = route.as_ref().map(|route| {
                let path: Vec<Cell> = route.path().collect();
                gridway::check(&grid, rules, from, to, &path)
                    .unwrap()
                    .cost()
            });
            let costs = [route, alone].map(|route| route.map(|route| route.cost()));
            assert_eq!(costs, [replayed; 2], "seed {seed}, {from} to {to}");
        }
    }
}

#[test]
fn a_goal_on_a_wall_is_an_error_among_many() {
    let grid = Grid::from_text(&".....#\n".repeat(9), "#").unwrap();
    let trips: Vec<_> = (0..54).map(|at| ((0, 0), (at / 6, at % 6))).collect();
    let error = Solver::new().routes(&grid, &Rules::new().moves(Moves::Knight), &trips);
    assert!(error.unwrap_err().to_string().contains("(0, 5)"));
}
