//! Bad input, limits, and the reasons for "no route".

use gridway::{Cell, Error, Grid, Mask, Moves, Objective, Place, Rules, Solver, Sources, check};

fn grid() -> Grid {
    Grid::from_text("..#.\n..#.", "#").unwrap()
}

fn complaint(rules: Rules, from: impl Into<Place>, to: impl Into<Place>) -> String {
    let error = Solver::new().route(&grid(), &rules, from, to).unwrap_err();
    assert!(!error.is_limit());
    error.to_string()
}

#[test]
fn bad_places_are_named() {
    let (plain, nowhere) = (Rules::new, Vec::<Cell>::new);
    let cases = [
        (
            complaint(plain(), (2, 0), (0, 0)),
            "the start (2, 0) is off the map",
        ),
        (
            complaint(plain(), (0, 0), (0, usize::MAX)),
            "is off the map",
        ),
        (
            complaint(plain().collect((0, 4)), (0, 0), (0, 1)),
            "(0, 4) is off the map",
        ),
        (
            complaint(plain().wall_passes(1), (0, 2), (0, 0)),
            "the start (0, 2) is on a wall",
        ),
        (
            complaint(plain(), (0, 0), [(0, 1), (1, 2)]),
            "the goal (1, 2) is on a wall",
        ),
        (
            complaint(plain().via((0, 1)).via((0, 2)), (0, 0), (0, 1)),
            "stop 2 (0, 2) is on a wall",
        ),
        (
            complaint(plain(), nowhere(), (0, 0)),
            "the start matches no cell",
        ),
        (
            complaint(plain().via(nowhere()), (0, 0), (0, 0)),
            "stop 1 matches no cell",
        ),
        (
            complaint(plain(), (0, 0), Mask::new(4, 2).unwrap()),
            "does not fit",
        ),
        (
            complaint(plain().radius(1.0), (0, 0), (0, 1)),
            "(0, 1) is within the radius",
        ),
    ];
    for (got, expected) in cases {
        assert!(got.contains(expected), "{got:?} lacks {expected:?}");
    }
}

#[test]
fn bad_numbers_and_mixes_are_explained() {
    let crumbling = || Rules::new().crumble(true);
    let cases = [
        (Rules::new().diagonal_cost(2.5), "from 1 to 2"),
        (Rules::new().diagonal_cost(f64::NAN), "from 1 to 2"),
        (Rules::new().turn_cost(-1.0), "turn cost"),
        (Rules::new().radius(f64::INFINITY), "radius"),
        (Rules::new().straight(3, 2), "straight runs"),
        (crumbling().moves(Moves::Eight), "crumbling"),
        (crumbling().via((0, 0)).via((0, 1)), "crumbling"),
        (crumbling().then_minimize(Objective::Turns), "crumbling"),
        (Rules::new().hazard((1, 1)).turn_cost(1.0), "hazard"),
        (
            Rules::new().jumps(1).minimize(Objective::Turns),
            "no heading",
        ),
        (Rules::new().moves(Moves::Slide).wall_passes(1), "slides"),
    ];
    for (rules, expected) in cases {
        let got = complaint(rules, (0, 0), (0, 1));
        assert!(got.contains(expected), "{got:?} lacks {expected:?}");
    }
}

#[test]
fn no_route_says_which_leg_fails() {
    let cases = [
        (Rules::new(), "the goal cannot be reached from the start"),
        (
            Rules::new().via((1, 3)),
            "leg 1 of 2 fails: stop 1 cannot be reached from the start",
        ),
        (
            Rules::new().via((1, 1)),
            "leg 2 of 2 fails: the goal cannot be reached from stop 1",
        ),
        (
            Rules::new().via((1, 1)).via((1, 3)),
            "leg 2 of 3 fails: stop 2",
        ),
        (
            Rules::new().collect([(1, 1), (1, 3)]),
            "to collect at (1, 3)",
        ),
    ];
    for (rules, expected) in cases {
        for kernel in [None, Some("general")] {
            let mut solver = Solver::new();
            solver.force_kernel(kernel);
            assert_eq!(solver.route(&grid(), &rules, (0, 0), (0, 3)), Ok(None));
            let reason = solver.report().reason().unwrap();
            assert!(reason.contains(expected), "{reason:?} lacks {expected:?}");
        }
    }
}

#[test]
fn a_limit_is_an_error_and_never_no_route() {
    let grid = Grid::new(40, 40).unwrap();
    let cells = |count: usize| {
        (0..count)
            .map(|at| (at / 20, at % 20 * 2))
            .collect::<Place>()
    };
    let mut solver = Solver::new().with_memory_limit(1 << 20);
    let mut error = |rules| solver.route(&grid, &rules, (39, 0), (39, 39)).unwrap_err();
    let too_many = error(Rules::new().collect(cells(300)));
    assert!(matches!(too_many, Error::TooManyStates { .. }));
    let error = error(Rules::new().collect(cells(30)).turn_cost(1.0));
    assert!(
        error.is_limit() && error.to_string().contains("1 MiB"),
        "{error}"
    );
    assert!(Grid::new(1_000_001, 1).unwrap_err().is_limit());
    assert!(Grid::new(usize::MAX, usize::MAX).unwrap_err().is_limit());
}

#[test]
fn whole_totals_are_exact_or_overflow() {
    let half = (1u64 << 52) as f64;
    let cost = |costs: [f64; 4]| {
        let grid = Grid::from_costs(1, 4, costs.to_vec())?;
        let route = grid.route((0, 0), (0, 2))?;
        assert_eq!(
            Solver::new().cost(&grid, &Rules::new(), (0, 0), (0, 2))?,
            route.as_ref().map(|route| route.cost())
        );
        Ok(route.map(|route| route.cost()))
    };
    assert_eq!(
        cost([1.0, half, half - 1.0, 1e300]),
        Ok(Some(2.0 * half - 1.0))
    );
    for costs in [[1.0, half, half + 1.0, 1.0], [1.0, 1e300, 0.5, 1.0]] {
        assert!(matches!(cost(costs), Err(Error::Overflow { .. })));
    }
}

#[test]
fn check_names_the_move_that_breaks_a_rule() {
    type Path = &'static [(usize, usize)];
    let cases: [(Rules, Path, &str); 9] = [
        (Rules::new(), &[], "no cells"),
        (Rules::new(), &[(1, 1)], "not a start"),
        (Rules::new(), &[(0, 0), (1, 0)], "not a goal"),
        (
            Rules::new(),
            &[(0, 0), (1, 1)],
            "move 1, from (0, 0) to (1, 1), is not a move",
        ),
        (Rules::new(), &[(0, 0), (0, 1), (0, 2)], "enters a wall"),
        (Rules::new(), &[(0, 0), (1 << 32, 1)], "leaves the map"),
        (Rules::new().via((1, 0)), &[(0, 0), (0, 1)], "misses a stop"),
        (
            Rules::new().key((1, 1), (0, 1)),
            &[(0, 0), (0, 1)],
            "shut door",
        ),
        (
            Rules::new().crumble(true),
            &[(0, 0), (1, 0), (0, 0), (0, 1)],
            "crumbled",
        ),
    ];
    for (rules, path, expected) in cases {
        let path: Vec<Cell> = path.iter().map(|&cell| cell.into()).collect();
        let got = check(&grid(), &rules, (0, 0), (0, 1), &path)
            .unwrap_err()
            .to_string();
        assert!(got.contains(expected), "{got:?} lacks {expected:?}");
    }
}

#[test]
fn a_cost_alone_is_the_routes_cost_to_the_last_digit() {
    let grid = Grid::from_costs(1, 3, vec![1.0, 0.1, 0.2]).unwrap();
    for rules in [Rules::new().via((0, 1)), Rules::new().collect((0, 1))] {
        let cost = Solver::new().cost(&grid, &rules, (0, 0), (0, 2));
        assert_eq!(cost, Ok(Some(0.3)));
    }
}

#[test]
fn a_huge_cost_off_the_route_is_no_overflow() {
    let mut solver = Solver::new();
    let grid = Grid::from_costs(1, 7, vec![1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1e18]).unwrap();
    let rules = Rules::new().collect((1..6).map(|col| (0, col)).collect::<Place>());
    assert_eq!(solver.cost(&grid, &rules, (0, 0), (0, 5)), Ok(Some(5.0)));

    let crumbling = Rules::new().crumble(true).via((0, 2));
    let steep = Grid::from_costs(1, 5, vec![0.5, 0.5, 0.5, 0.5, 1e300]).unwrap();
    assert_eq!(
        solver.cost(&steep, &crumbling, (0, 0), (0, 3)),
        Ok(Some(1.5))
    );
    let too_dear = solver.cost(&steep, &crumbling, (0, 0), (0, 4));
    assert!(matches!(too_dear, Err(Error::Overflow { .. })));

    let grid = Grid::from_costs(1, 5, vec![1e18, 1.0, 2.0, f64::INFINITY, 1.0]).unwrap();
    let near = solver.closest(&grid, &Rules::new(), (0, 1), (0, 4));
    assert_eq!(near.unwrap().map(|route| route.cost()), Some(2.0));
}

#[test]
fn a_starting_value_counts_toward_an_overflow() {
    let sources = Sources::valued((0, 0), (1u64 << 53) as f64 - 2.0);
    let crumbling = Rules::new().crumble(true).via((0, 1));
    for rules in [Rules::new(), Rules::new().turn_cost(1.0), crumbling] {
        let field = Solver::new().field(&Grid::new(1, 4).unwrap(), &rules, &sources);
        assert!(matches!(field, Err(Error::Overflow { .. })), "{rules:?}");
    }
}

#[test]
fn closest_lets_a_stop_be_on_a_wall() {
    let mut solver = Solver::new();
    let mut end = |stop: Place| {
        let near = solver.closest(&grid(), &Rules::new().via(stop), (0, 0), (0, 3));
        near.unwrap().map(|route| (route.end(), route.steps()))
    };
    assert_eq!(end([(0, 2), (1, 0)].into()), Some((Cell::new(0, 1), 3)));
    assert_eq!(end((0, 2).into()), None);
    assert!(solver.report().reason().unwrap().contains("a stop"));
}

#[test]
fn a_hazards_table_counts_toward_the_memory_limit() {
    let grid = Grid::new(1000, 1000).unwrap();
    let rules = Rules::new().via((0, 1)).hazard((999, 999));
    let mut solver = Solver::new().with_memory_limit(3_000_000);
    let cost = solver.cost(&grid, &rules, (0, 0), (0, 2));
    assert!(matches!(cost, Err(Error::MemoryLimit { .. })));
}
