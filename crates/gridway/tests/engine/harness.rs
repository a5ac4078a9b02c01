//! Draws random puzzles, puts them to the engine, and compares with the reference.

use fastrand::Rng;
use gridway::{Cell, Field, Grid, Mask, Objective, Route, Rules, Solver};

use crate::reference::{Puzzle, Spot};

/// Widths on both sides of each word boundary.
pub const SEAMS: [usize; 9] = [1, 2, 3, 62, 63, 64, 65, 128, 129];

/// Runs `test` on `count` seeds, or on `GRIDWAY_SEEDS` times as many, and names one that fails.
pub fn for_seeds(count: u64, mut test: impl FnMut(&mut Rng)) {
    struct NameOnPanic(u64);
    impl Drop for NameOnPanic {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("with seed {}", self.0);
            }
        }
    }
    let factor = std::env::var("GRIDWAY_SEEDS").map_or(1, |text| text.parse().unwrap());
    for seed in 0..count * factor {
        let _guard = NameOnPanic(seed);
        test(&mut Rng::with_seed(seed));
    }
}

pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.u32(..choices.len() as u32) as usize].clone()
}

/// A plain puzzle with scattered walls of a random density, and random ends.
pub fn scattered(rng: &mut Rng, rows: usize, cols: usize) -> Puzzle {
    let density = pick(rng, &[0.0, 0.03, 0.1, 0.2, 0.3, 0.4]);
    let mut row = |_| (0..cols).map(|_| rng.f64() < density).collect();
    let mut walls: Vec<Vec<bool>> = (0..rows).map(&mut row).collect();
    let [start, goal] = [(); 2].map(|()| (rng.usize(..rows), rng.usize(..cols)));
    walls[start.0][start.1] = false;
    walls[goal.0][goal.1] = false;
    Puzzle::new(walls, start, goal)
}

pub fn assert_close(got: f64, expected: f64, what: &str) {
    let close = (got - expected).abs() <= 1e-9 * expected.abs().max(1.0);
    assert!(close, "{what} is {got}, not {expected}");
}

impl Puzzle {
    pub fn grid(&self) -> Grid {
        let is_wall = |cell: Cell| self.walls[cell.row][cell.col];
        let mut grid = Grid::from_walls(Mask::from_fn(self.rows(), self.cols(), is_wall).unwrap());
        for (row, col) in self.spots() {
            grid.set_cost((row, col), self.costs[row][col]).unwrap();
        }
        grid
    }

    pub fn rules(&self) -> Rules {
        let mut rules = Rules::new()
            .moves(self.moves)
            .corners(self.corners)
            .diagonal_cost(self.diagonal_cost)
            .collect(&self.collect[..])
            .wall_passes(self.wall_passes)
            .jumps(self.jumps)
            .turn_cost(self.turn_cost)
            .hazard(&self.hazard[..])
            .crumble(self.crumble)
            .minimize(self.minimize.0);
        rules = self.stops.iter().cloned().fold(rules, Rules::via);
        for (keys, doors) in self.keys.clone() {
            rules = rules.key(keys, doors);
        }
        rules = self.turn_at.iter().cloned().fold(rules, Rules::turn_at);
        rules = self.heading.into_iter().fold(rules, Rules::heading);
        rules = self
            .minimize
            .1
            .into_iter()
            .fold(rules, Rules::then_minimize);
        match self.straight {
            Some((min, max)) => rules.straight(min, max),
            None => rules,
        }
    }

    /// Asserts that the solver's route and its route-free answer are both right.
    pub fn assert_solved(&self, solver: &mut Solver) -> Option<Route> {
        self.assert_solved_on(&self.grid(), solver)
    }

    /// As `assert_solved`, on a grid that has come to equal this puzzle's by edits.
    pub fn assert_solved_on(&self, grid: &Grid, solver: &mut Solver) -> Option<Route> {
        let (rules, from, to) = (self.rules(), &self.starts[..], &self.goals[..]);
        let minimum = solver.minimum(grid, &rules, from, to).unwrap();
        let route = solver.route(grid, &rules, from, to).unwrap();
        self.assert_best(route.as_ref());
        assert_eq!(minimum.is_some(), route.is_some(), "{self:?}");
        assert_eq!(solver.report().reason().is_none(), route.is_some());
        let route = route?;
        let value = match self.minimize.0 {
            Objective::Cost => route.cost(),
            Objective::Steps => route.steps() as f64,
            _ => route.turns() as f64,
        };
        assert_close(minimum?, value, "the minimum");
        let path: Vec<Cell> = route.path().collect();
        assert_eq!(
            gridway::check(grid, &rules, from, to, &path).as_ref(),
            Ok(&route)
        );
        Some(route)
    }

    /// Asserts that `route` is legal, has the totals that it claims, and is as good as any.
    pub fn assert_best(&self, route: Option<&Route>) {
        let got = route.map(|route| {
            assert!(route.found() && self.goals.contains(&route.end().into()));
            self.assert_legal(route)
        });
        let best = self.best().map(|totals| self.rank(&totals));
        assert_eq!(got, best, "{route:?} for {self:?}");
    }

    /// Asserts that `route` keeps the rules and has the totals that it claims; returns its rank.
    pub fn assert_legal(&self, route: &Route) -> (u128, u128) {
        let path: Vec<Spot> = route.path().map(Into::into).collect();
        let Some(totals) = self.replay(&path) else {
            panic!("{path:?} is not legal in {self:?}");
        };
        assert_close(route.cost(), totals.cost(), "the route's cost");
        assert_eq!((route.steps(), route.turns()), (totals.steps, totals.turns));
        self.rank(&totals)
    }

    /// Asserts that `field` has each cell's cost from this puzzle's starts, up to `max_cost`.
    pub fn assert_field(&self, field: &Field, max_cost: f64) {
        let mut by_cost = self.clone();
        if self.minimize.0 != Objective::Cost {
            by_cost.minimize.1.get_or_insert(Objective::Cost);
        }
        let best = by_cost.best_to_each();
        for spot in self.spots() {
            let cost = best.get(&spot).map(|totals| totals.value(Objective::Cost));
            match (
                field.cost(spot),
                cost.filter(|&cost| cost <= max_cost + 1e-9),
            ) {
                (Some(got), Some(cost)) => assert_close(got, cost, &format!("{spot:?}")),
                (got, cost) => assert_eq!(got, cost, "at {spot:?} of {self:?}"),
            }
        }
    }
}
