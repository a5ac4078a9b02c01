//! Inflation, and leaving the margin of a radius.

use gridway::{Cell, Error, Grid, Moves, Place, Rules, Solver, Sources, check};

use crate::harness::{for_seeds, pick};

fn cells(grid: &Grid) -> impl Iterator<Item = Cell> + use<> {
    let cols = grid.cols();
    (0..grid.rows() * cols).map(move |at| Cell::new(at / cols, at % cols))
}

/// The grid with nav2's costs written into it, from each cell's distance to every wall.
fn inflated(grid: &Grid, [radius, inflate, falloff, cost]: [f64; 4]) -> Grid {
    let walls: Vec<Cell> = cells(grid).filter(|&cell| grid.is_wall(cell)).collect();
    let mut plain = grid.clone();
    for cell in cells(grid) {
        let square =
            |wall: &Cell| wall.row.abs_diff(cell.row).pow(2) + wall.col.abs_diff(cell.col).pow(2);
        let gap = walls
            .iter()
            .map(square)
            .min()
            .map_or(f64::MAX, |s| (s as f64).sqrt());
        if gap <= radius {
            plain.set_wall(cell, true).unwrap();
        } else if gap <= inflate {
            let level = (252.0 * (-falloff * (gap - radius)).exp()) as u8;
            let raised = grid.cost(cell).unwrap() + cost * f64::from(level) / 252.0;
            plain.set_cost(cell, raised).unwrap();
        }
    }
    plain
}

#[test]
fn inflation_follows_edits_and_copies_with_the_costs_of_nav2() {
    let mut solver = Solver::new();
    for_seeds(40, |rng| {
        let (rows, cols) = (pick(rng, &[1, 7, 60]), pick(rng, &[9, 65, 130]));
        let mut grid = Grid::new(rows, cols).unwrap();
        let numbers = [
            [0.0, 1.0, 1.5],
            [0.5, 2.0, 4.2],
            [0.0, 0.3, 2.0],
            [0.5, 1.0, 252.0],
        ];
        let numbers @ [radius, inflate, falloff, cost] = numbers.map(|some| pick(rng, &some));
        let eight = Rules::new().moves(Moves::Eight);
        let rules = eight.clone().radius(radius).inflate(inflate);
        let rules = rules.inflate_falloff(falloff).inflate_cost(cost);
        let mut edited: Vec<Cell> = Vec::new();
        for _ in 0..6 {
            // The old grid lives on, and is edited apart from its successor.
            let mut old = rng.bool().then(|| {
                let next = grid.successor();
                std::mem::replace(&mut grid, next)
            });
            for _ in 0..rng.usize(1..4) {
                let cell = Cell::new(rng.usize(..rows), rng.usize(..cols));
                edited.push(cell);
                match rng.u8(..4) {
                    0 => grid.set_wall(pick(rng, &edited), false).unwrap(),
                    1 => grid.set_cost(cell, 2.5).unwrap(),
                    _ => grid.set_wall(cell, true).unwrap(),
                }
            }
            old.iter_mut()
                .for_each(|old| old.set_wall((0, 0), true).unwrap());
            for grid in old.iter().filter(|_| rng.bool()).chain([&grid]) {
                let plain = inflated(grid, numbers);
                let Some(source) = plain.floor().cells().next() else {
                    continue;
                };
                let costs = |solver: &mut Solver, grid, rules| {
                    let field = solver.field(grid, rules, &Sources::new(source)).unwrap();
                    cells(grid).map(|cell| field.cost(cell)).collect::<Vec<_>>()
                };
                let expected = costs(&mut Solver::new(), &plain, &eight);
                assert_eq!(costs(&mut solver, grid, &rules), expected, "{numbers:?}");
            }
        }
    });
}

#[test]
fn a_start_in_the_margin_leaves_it_by_moving_away_from_the_walls() {
    let grid = Grid::from_text(
        &[
            "############",
            "#...........",
            "#...........",
            "#...........",
            "#...........",
        ]
        .join("\n"),
        "#",
    )
    .unwrap();
    let mut solver = Solver::new();
    for (moves, start, cost) in [
        (Moves::Four, (1, 1), 12.0),
        (Moves::Four, (1, 5), 8.0),
        (Moves::Four, (3, 5), 6.0),
        (Moves::Eight, (1, 1), 8.0 + 2.0 * 2f64.sqrt()),
    ] {
        let rules = Rules::new().moves(moves).radius(2.0).leave_margin(true);
        let route = solver
            .route(&grid, &rules, start, (3, 11))
            .unwrap()
            .unwrap();
        assert!((route.cost() - cost).abs() < 1e-9, "{start:?}: {route:?}");
        let path: Vec<Cell> = route.path().collect();
        assert!(check(&grid, &rules, start, (3, 11), &path).is_ok());
        let field = solver.field(&grid, &rules, &Sources::new(start)).unwrap();
        assert!((field.cost((3, 11)).unwrap() - cost).abs() < 1e-9);
        // It cannot slide along the wall.
        assert_eq!([field.cost((1, 10)), field.cost((2, 10))], [None, None]);
    }
    let rules = Rules::new().radius(2.0).leave_margin(true);
    let to_margin = solver.route(&grid, &rules, (1, 1), (1, 11));
    assert!(matches!(to_margin, Err(Error::NearWall { .. })));
    let from_wall = solver.route(&grid, &rules, (0, 5), Place::anywhere());
    assert!(matches!(from_wall, Err(Error::OnWall { .. })));
}

#[test]
fn inflation_is_refused_where_it_has_no_meaning() {
    let grid = Grid::new(2, 2).unwrap();
    for (rules, words) in [
        (Rules::new().inflate(-1.0), "inflation"),
        (Rules::new().inflate_cost(2.0), "inflation"),
        (
            Rules::new().inflate(2.0).inflate_falloff(f64::NAN),
            "falloff",
        ),
        (Rules::new().inflate(2.0).moves(Moves::HexOddR), "hexagons"),
    ] {
        let error = Solver::new()
            .route(&grid, &rules, (0, 0), (1, 1))
            .unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}
