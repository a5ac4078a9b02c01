//! Mixes of rules, against a textbook Dijkstra; small queries on large maps; and many keys.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::f64::consts::SQRT_2;

use gridway::Objective::{Cost, Steps, Turns, Worst};
use gridway::{Cell, Grid, Moves, Place, Rules, Solver, Sources};
use gridway_bench::{Options, Race, bordered};
use gridway_maps::{Ends, Family, Map};

const FAMILIES: [Family; 6] = [
    Family::Open,
    Family::Random10,
    Family::Random30,
    Family::Rooms,
    Family::Caves,
    Family::Maze,
];

fn main() {
    let options = Options::from_args();
    turning(
        &options,
        "A turn cost of 3",
        &[("", 3.0, Rules::new().turn_cost(3.0))],
    );
    let both = |first, second| Rules::new().minimize(first).then_minimize(second);
    // The textbook search ranks by one number, in which a turn weighs very much or very little.
    let ranked = [
        ("turns,cost, ", 1e7, both(Turns, Cost)),
        ("cost,turns, ", 1e-7, both(Cost, Turns)),
    ];
    turning(&options, "Two objectives", &ranked);
    other_rules(&options);
    worst_move(&options);
    locality(&options);
    many_keys(&options);
}

/// Dijkstra's search as a book has it: a binary heap, and an array of distances for all the nodes.
fn textbook(
    nodes: usize,
    starts: impl Iterator<Item = usize>,
    is_goal: impl Fn(usize) -> bool,
    edges: impl Fn(usize, &mut Vec<(usize, f64)>),
) -> Option<f64> {
    let (mut best, mut heap, mut out) = (vec![f64::INFINITY; nodes], BinaryHeap::new(), Vec::new());
    for start in starts {
        best[start] = 0.0;
        heap.push((Reverse(0), start as u32));
    }
    while let Some((Reverse(bits), node)) = heap.pop() {
        let (total, node) = (f64::from_bits(bits), node as usize);
        if is_goal(node) {
            return Some(total);
        }
        if total == best[node] {
            edges(node, &mut out);
        }
        for (next, cost) in out.drain(..) {
            if total + cost < best[next] {
                best[next] = total + cost;
                heap.push((Reverse(best[next].to_bits()), next as u32));
            }
        }
    }
    None
}

/// A map with a border of walls, as flat arrays.
struct Flat {
    is_floor: Vec<bool>,
    width: isize,
    start: usize,
    goal: usize,
}

impl Flat {
    fn new(map: &Map) -> Self {
        let width = map.cols() + 2;
        let at = |cell: Cell| (cell.row + 1) * width + cell.col + 1;
        Self {
            is_floor: bordered(map, false, |_| true),
            width: width as isize,
            start: at(map.start),
            goal: at(map.goal),
        }
    }

    fn step(&self, at: usize, (down, right): (isize, isize)) -> Option<usize> {
        Some(at.wrapping_add_signed(down * self.width + right)).filter(|&to| self.is_floor[to])
    }
}

/// Opposite ways differ in the lowest bit.
const WAYS: [(isize, isize); 8] = [
    (-1, 0),
    (1, 0),
    (0, -1),
    (0, 1),
    (-1, -1),
    (1, 1),
    (-1, 1),
    (1, -1),
];

fn with_headings<const COUNT: usize>(flat: &Flat, turn_cost: f64) -> Option<f64> {
    let starts = (0..COUNT).map(|way| flat.start * COUNT + way);
    textbook(
        flat.is_floor.len() * COUNT,
        starts,
        |node| node / COUNT == flat.goal,
        |node, out| {
            let (at, facing) = (node / COUNT, node % COUNT);
            for (way, &by) in WAYS[..COUNT].iter().enumerate() {
                let is_clear = || {
                    way < 4
                        || (flat.step(at, (by.0, 0)).is_some()
                            && flat.step(at, (0, by.1)).is_some())
                };
                if let Some(to) = flat.step(at, by).filter(|_| is_clear()) {
                    let turns = u8::from(way != facing) + u8::from(way ^ facing == 1);
                    out.push((
                        to * COUNT + way,
                        if way < 4 { 1.0 } else { SQRT_2 } + turn_cost * f64::from(turns),
                    ));
                }
            }
        },
    )
}

fn turning(options: &Options, title: &str, cases: &[(&str, f64, Rules)]) {
    let mut race = Race::new(options, title, &["gridway", "Textbook Dijkstra"]);
    let side = options.size_or(601);
    for (label, weight, rules) in cases {
        for (moves, count) in [(Moves::Four, 4), (Moves::Eight, 8)] {
            for family in FAMILIES {
                let case = format!("{label}{count} moves, {}", family.name());
                if !race.wants(&case) {
                    continue;
                }
                let map = family.generate(side, side, Ends::Corners, 1);
                let (grid, flat, mut solver) = (map.grid(), Flat::new(&map), Solver::new());
                let rules = rules.clone().moves(moves);
                let mut ours = || {
                    let route = solver
                        .route(&grid, &rules, map.start, map.goal)
                        .expect("a legal query")?;
                    Some(
                        route.cost()
                            + if label.is_empty() {
                                0.0
                            } else {
                                weight * route.turns() as f64
                            },
                    )
                };
                let search = if count == 4 {
                    with_headings::<4>
                } else {
                    with_headings::<8>
                };
                race.run(&case, &mut [&mut ours, &mut || search(&flat, *weight)]);
            }
        }
    }
    race.print();
}

fn other_rules(options: &Options) {
    const KEYS: usize = 3;
    const FUEL: usize = 40;
    let mut race = Race::new(options, "Other rules", &["gridway", "Textbook Dijkstra"]);
    let side = options.size_or(601);
    for family in [Family::Random10, Family::Random30, Family::Caves] {
        let map = family.generate(side, side, Ends::Corners, 1);
        let (grid, flat, mut rng) = (map.grid(), Flat::new(&map), fastrand::Rng::with_seed(1));
        let (cells, at) = (flat.is_floor.len(), |cell: Cell| {
            (cell.row + 1) * (side + 2) + cell.col + 1
        });
        let floor: Vec<Cell> = grid.floor().cells().collect();
        let mut run = |name: &str, rules: Rules, rival: &dyn Fn() -> Option<f64>| {
            let (case, mut solver) = (format!("{name}, {}", family.name()), Solver::new());
            let mut ours = || {
                Some(
                    solver
                        .route(&grid, &rules, map.start, map.goal)
                        .expect("a legal query")?
                        .cost(),
                )
            };
            if race.wants(&case) {
                race.run(&case, &mut [&mut ours, &mut || rival()]);
            }
        };

        // Each door is a row across the map, and its keys lie scattered above it.
        let (mut rules, mut gives, mut needs) = (Rules::new(), vec![0; cells], vec![0; cells]);
        for key in 0..KEYS {
            let row = (key + 1) * side / (KEYS + 1);
            let doors: Vec<Cell> = floor
                .iter()
                .copied()
                .filter(|cell| cell.row == row)
                .collect();
            let keys = rng.choose_multiple(floor.iter().copied().filter(|cell| cell.row < row), 3);
            doors.iter().for_each(|&door| needs[at(door)] = 1 << key);
            keys.iter().for_each(|&cell| gives[at(cell)] |= 1 << key);
            rules = rules.key(keys, doors);
        }
        run("3 keys", rules, &|| {
            textbook(
                cells << KEYS,
                [flat.start << KEYS].into_iter(),
                |node| node >> KEYS == flat.goal,
                |node, out| {
                    let (around, held) = (
                        WAYS[..4]
                            .iter()
                            .filter_map(|&by| flat.step(node >> KEYS, by)),
                        node % (1 << KEYS),
                    );
                    out.extend(
                        around
                            .filter(|&to| needs[to] & !held == 0)
                            .map(|to| (to << KEYS | held | gives[to], 1.0)),
                    );
                },
            )
        });

        run("slides", Rules::new().moves(Moves::Slide), &|| {
            textbook(
                cells,
                [flat.start].into_iter(),
                |at| at == flat.goal,
                |from, out| {
                    let slide = |&by| {
                        (0..)
                            .zip(std::iter::successors(Some(from), |&at| flat.step(at, by)))
                            .last()
                    };
                    out.extend(
                        WAYS[..4]
                            .iter()
                            .filter_map(slide)
                            .map(|(cells, to)| (to, f64::from(cells))),
                    );
                },
            )
        });

        let (pumps, mut is_pump) = (
            rng.choose_multiple(floor.iter().copied(), floor.len() / 200),
            vec![false; cells],
        );
        pumps.iter().for_each(|&pump| is_pump[at(pump)] = true);
        run(
            "40 fuel",
            Rules::new().fuel(FUEL as u32).refuel(pumps),
            &|| {
                let levels = FUEL + 1;
                textbook(
                    cells * levels,
                    [flat.start * levels + FUEL].into_iter(),
                    |node| node / levels == flat.goal,
                    |node, out| {
                        let around = WAYS[..4]
                            .iter()
                            .filter_map(|&by| flat.step(node / levels, by))
                            .filter(|_| node % levels > 0);
                        out.extend(around.map(|to| {
                            (
                                to * levels + if is_pump[to] { FUEL } else { node % levels - 1 },
                                1.0,
                            )
                        }));
                    },
                )
            },
        );
    }
    race.print();
}

fn worst_move(options: &Options) {
    let mut race = Race::new(
        options,
        "The worst move",
        &["Least worst move", "Least cost"],
    );
    let side = options.size_or(1000);
    type Cost = fn(&mut fastrand::Rng, f64, f64) -> f64;
    let terrains: [(&str, Cost); 3] = [
        ("costs 1-9", |rng, _, _| rng.u8(1..=9).into()),
        ("fractions", |rng, _, _| 1.0 + 99.0 * rng.f64()),
        ("hills", |_, row, col| {
            11.0 + 5.0 * (row / 23.0).sin() * (col / 31.0).sin()
                + 5.0 * ((row + 2.0 * col) / 71.0).sin()
        }),
    ];
    for ((name, cost), moves) in terrains
        .into_iter()
        .flat_map(|terrain| [(terrain, Moves::Four), (terrain, Moves::Eight)])
    {
        let (case, mut rng) = (
            format!("{name}, {moves:?}").to_lowercase(),
            fastrand::Rng::with_seed(1),
        );
        if !race.wants(&case) {
            continue;
        }
        let costs =
            (0..side * side).map(|at| cost(&mut rng, (at / side) as f64, (at % side) as f64));
        let grid = Grid::from_costs(side, side, costs.collect()).expect("a legal size");
        let search = |objective| {
            let (grid, rules, mut solver) = (
                &grid,
                Rules::new().moves(moves).minimize(objective),
                Solver::new(),
            );
            let ends = [(side / 10, side / 10), (side * 9 / 10, side * 9 / 10)];
            move || {
                solver
                    .route(grid, &rules, ends[0], ends[1])
                    .expect("a legal query")
                    .map(|route| route.end().row as f64)
            }
        };
        race.run(&case, &mut [&mut search(Worst), &mut search(Cost)]);
    }
    race.print();
}

fn locality(options: &Options) {
    let mut race = Race::new(options, "Small queries", &["300×300", "3000×3000"]);
    type Query = fn(&mut Solver, &mut Grid) -> gridway::Result<Option<f64>>;
    fn range(solver: &mut Solver, grid: &Grid, rules: Rules) -> gridway::Result<Option<f64>> {
        let field = solver.field(grid, &rules, &Sources::new((100, 100)).max_cost(8.0))?;
        Ok(Some(field.reached().count() as f64))
    }
    let cases: [(&str, Query); 10] = [
        ("closest to a wall", |solver, grid| {
            Ok(solver
                .closest(grid, &Rules::new(), (100, 100), (120, 120))?
                .map(|route| route.cost()))
        }),
        ("a goal shut in a room", |solver, grid| {
            solver.cost(
                grid,
                &Rules::new().moves(Moves::Eight),
                (100, 100),
                (122, 122),
            )
        }),
        ("range, turn cost", |solver, grid| {
            range(solver, grid, Rules::new().turn_cost(1.0))
        }),
        ("range, knight", |solver, grid| {
            range(solver, grid, Rules::new().moves(Moves::Knight))
        }),
        ("range, passes", |solver, grid| {
            range(solver, grid, Rules::new().wall_passes(2))
        }),
        ("range, fewest steps", |solver, grid| {
            range(
                solver,
                grid,
                Rules::new().moves(Moves::Eight).minimize(Steps),
            )
        }),
        ("an edit, then a radius", |solver, grid| {
            grid.set_wall((90, 90), !grid.is_wall((90, 90)))?;
            solver.cost(grid, &Rules::new().radius(2.0), (100, 100), (110, 105))
        }),
        ("six cells to collect", |solver, grid| {
            let cells: Place = (0..6).map(|at| (95 + 2 * at, 96 + at * 7 % 10)).collect();
            solver.cost(grid, &Rules::new().collect(cells), (100, 100), (110, 105))
        }),
        ("another cost for one cell", |solver, grid| {
            solver.cost(
                grid,
                &Rules::new().cost((100, 101), 2.5),
                (100, 100),
                (100, 105),
            )
        }),
        ("blocked cells", |solver, grid| {
            solver.cost(
                grid,
                &Rules::new().blocked([(100, 101), (100, 105)]),
                (100, 100),
                (100, 105),
            )
        }),
    ];
    for (case, query) in cases
        .into_iter()
        .filter(|case| options.keeps(&format!("Small queries {}", case.0)))
    {
        let on = |side| {
            let (mut grid, mut solver) =
                (Grid::new(side, side).expect("a legal size"), Solver::new());
            for (row, col) in (120..125).flat_map(|at| [(at, 120), (at, 124), (120, at), (124, at)])
            {
                grid.set_wall((row, col), true).expect("it is on the map");
            }
            move || {
                (0..100)
                    .map(|_| query(&mut solver, &mut grid).expect("a legal query"))
                    .last()
                    .flatten()
            }
        };
        race.run(
            &format!("{case}, 100 times"),
            &mut [&mut on(300), &mut on(3000)],
        );
    }
    race.print();
}

/// The floor cells that the start reaches without entering one of `shut`, nearest first.
fn reached(grid: &Grid, start: Cell, shut: &[Cell]) -> Vec<Cell> {
    let (mut open, mut queue, mut all) =
        (grid.floor().clone(), VecDeque::from([start]), Vec::new());
    shut.iter()
        .chain([&start])
        .for_each(|&cell| open.set(cell, false).expect("it is on the map"));
    while let Some(cell) = queue.pop_front() {
        all.push(cell);
        for (down, right) in &WAYS[..4] {
            let next = Cell::new(
                cell.row.wrapping_add_signed(*down),
                cell.col.wrapping_add_signed(*right),
            );
            if open.get(next) && open.set(next, false).is_ok() {
                queue.push_back(next);
            }
        }
    }
    all
}

fn many_keys(options: &Options) {
    let mut race = Race::new(options, "Many keys", &["gridway"]);
    let mut run = |case: &str, grid: &Grid, rules: &Rules, from: Cell, to: Place| {
        if race.wants(case) {
            race.run(
                case,
                &mut [&mut || {
                    Solver::new()
                        .route(grid, rules, from, &to)
                        .expect("a legal query")
                        .map(|route| route.cost())
                }],
            );
        }
    };
    let (mut rng, mut open) = (
        fastrand::Rng::with_seed(1),
        Grid::new(100, 100).expect("a legal size"),
    );
    [(98, 99), (99, 98)]
        .into_iter()
        .for_each(|cell| open.set_wall(cell, true).expect("it is on the map"));
    let mut cell = || (rng.usize(1..98), rng.usize(1..98));
    let rules = (0..16).fold(Rules::new(), |rules, _| rules.key(cell(), cell()));
    run(
        "16 keys, no route",
        &open,
        &rules,
        Cell::new(0, 0),
        (99, 99).into(),
    );
    run(
        "16 keys, no route, a turn cost",
        &open,
        &rules.turn_cost(1.0),
        Cell::new(0, 0),
        (99, 99).into(),
    );

    for (family, seed) in [Family::Maze, Family::Loops]
        .into_iter()
        .flat_map(|family| (1..4).map(move |seed| (family, seed)))
    {
        let map = family.generate(81, 81, Ends::Random, seed);
        let (grid, mut rng) = (map.grid(), fastrand::Rng::with_seed(seed));
        let mut doors =
            rng.choose_multiple(reached(&grid, map.start, &[]).into_iter().skip(200), 26);
        let (mut rules, mut keys) = (Rules::new(), Vec::new());
        // Each key lies where the doors that are still shut let a route go.
        while let Some(door) = doors.last().copied() {
            keys.extend(rng.choice(reached(&grid, map.start, &doors)));
            rules = rules.key(keys[keys.len() - 1], door);
            doors.pop();
        }
        let name = |aim| format!("26 keys, {} {seed}, {aim}", family.name());
        run(
            &name("to a goal"),
            &grid,
            &rules,
            map.start,
            map.goal.into(),
        );
        run(
            &name("all to collect"),
            &grid,
            &rules.collect(keys),
            map.start,
            Place::anywhere(),
        );
    }
    race.print();
}
