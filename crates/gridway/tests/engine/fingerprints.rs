//! Prints a checksum of many routes, which `scripts/release-check cpus` compares across CPUs.

use fastrand::Rng;
use gridway::{Cell, Grid, Moves, Objective, Prepared, Route, Rules, Solver, Sources};
use gridway_maps::{Ends, Family};

const SIDE: usize = 150;

/// Every kind of query that a vector kernel answers, on one map.
fn routes(family: Family, solver: &mut impl FnMut(&dyn Fn(&mut Solver) -> Option<Route>)) {
    let map = family.generate(SIDE, SIDE + 21, Ends::Random, 7);
    let (start, goal) = (map.start, map.goal);
    let priced = |cost: fn(&mut Rng) -> f64| {
        let (mut grid, mut rng) = (map.grid(), Rng::with_seed(1));
        for cell in map.grid().floor().cells() {
            grid.set_cost(cell, cost(&mut rng)).unwrap();
        }
        grid
    };
    let grids: [Grid; 3] = [
        map.grid(),
        priced(|rng| rng.u8(1..=9).into()),
        priced(|rng| 0.5 + rng.f64()),
    ];
    for moves in [Moves::Four, Moves::Eight] {
        let rules = Rules::new().moves(moves);
        for grid in &grids {
            solver(&|solver| solver.route(grid, &rules, start, goal).unwrap());
            solver(&|solver| {
                let field = solver.field(grid, &rules, &Sources::new(start)).unwrap();
                field.route_to(goal).unwrap()
            });
        }
        let prepared = Prepared::new(map.grid(), moves).unwrap();
        solver(&|solver| prepared.route(solver, &rules, start, goal).unwrap());
    }
    for rules in [
        Rules::new().minimize(Objective::Turns),
        Rules::new().wall_passes(3),
        Rules::new().jumps(2),
    ] {
        solver(&|solver| solver.route(&grids[0], &rules, start, goal).unwrap());
    }
}

#[test]
fn a_warm_solver_and_a_fresh_one_give_the_same_routes() {
    let mut warm = Solver::new();
    for family in Family::ALL {
        let mut checksum = crc32fast::Hasher::new();
        routes(family, &mut |query| {
            let route = query(&mut warm);
            assert_eq!(route, query(&mut Solver::new()), "{family:?}");
            let corners: Vec<Cell> = route.iter().flat_map(Route::corners).collect();
            let cost = route.map(|route| route.cost());
            checksum.update(format!("{corners:?} {cost:?}").as_bytes());
        });
        println!("fingerprint {family:?} {:08x}", checksum.finalize());
    }
}
