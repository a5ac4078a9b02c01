//! Game maps with nothing prepared, against the `pathfinding` crate's A*. Routes are built.
//!
//! The words `eight` and `four` choose a table. Each of `--runs` adds ten trips to the sample.

use gridway::{Moves, Route, Rules, Solver};
use gridway_bench::scenario::Scenario;
use gridway_bench::{Options, Race};

/// The solver is warmed up on about this many trips that are not in the sample.
const WARM_UP_TRIPS: usize = 40;

fn main() {
    let options = Options::from_args();
    for (title, moves) in [("Eight moves", Moves::Eight), ("Four moves", Moves::Four)] {
        let mut race = Race::new(&options, title, &["gridway", "pathfinding"]);
        let rules = Rules::new().moves(moves);
        for scenario in Scenario::all(&options, |name| race.wants(name)) {
            let (mut solver, mut route) = (Solver::new(), Route::default());
            let mut solve = |(start, goal)| {
                let found = solver.route_into(&scenario.grid, &rules, start, goal, &mut route);
                found.expect("the trip is legal").then(|| route.cost())
            };
            let spacing = 1 + scenario.rest.len() / WARM_UP_TRIPS;
            for &trip in scenario.rest.iter().step_by(spacing) {
                solve(trip);
            }
            race.record(&scenario.name, scenario.race(moves, solve).into());
        }
        race.print();
    }
}
