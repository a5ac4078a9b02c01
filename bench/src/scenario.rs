//! Game maps with their trips, and the searches to race on them.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use fastrand::Rng;
use gridway::{Cell, Grid, Moves};
use gridway_io::read;
use gridway_maps::{Ends, Family};

use crate::{Answer, Options, PlainAStar, shared};

/// How many evenly spaced trips make up a [`Scenario::sample`], and a race.
const SAMPLE_TRIPS: usize = 100;
const RACE_TRIPS: usize = 300;
const GENERATED_TRIPS: usize = 1000;
const GENERATED: [Family; 6] = [
    Family::Caves,
    Family::Dungeon,
    Family::Rooms,
    Family::WideMaze,
    Family::Maze,
    Family::Random10,
];

/// A start and a goal.
pub type Trip = (Cell, Cell);

/// A map and the trips to make on it.
pub struct Scenario {
    /// The map's name.
    pub name: String,
    /// The map.
    pub grid: Grid,
    /// Evenly spaced among all the trips. For the slowest rivals.
    pub sample: Vec<Trip>,
    /// All of them.
    pub trips: Vec<Trip>,
}

impl Scenario {
    /// The regular Moving AI maps of `../shared` whose names `wants` takes, or else generated ones.
    pub fn all(options: &Options, wants: impl Fn(&str) -> bool) -> Vec<Self> {
        let Some(folder) = shared("maps/moving-ai") else {
            let families = GENERATED.into_iter().filter(|family| wants(family.name()));
            return families
                .map(|family| Self::generate(family, options))
                .collect();
        };
        let sets = listing(&folder)
            .into_iter()
            .filter(|set| !set.ends_with("odd"));
        let maps = sets.flat_map(|set| listing(&set));
        let maps = maps.filter(|path| path.extension().is_some_and(|ending| ending == "map"));
        maps.filter(|map| wants(&stem(map)))
            .map(|map| Self::read(&map))
            .collect()
    }

    fn read(path: &Path) -> Self {
        let map = read::from_path(path, &Default::default()).expect("the map is well formed");
        let text = std::fs::read(path.with_extension("map.scen")).expect("a map has a scenario");
        let trips = read::scenario::parse(text).expect("the scenario is well formed");
        let trips = trips.iter().map(|trip| (trip.start, trip.goal)).collect();
        let grid = map
            .grid(None, false)
            .expect("the format says what is a wall");
        Self::new(stem(path), grid, trips)
    }

    fn generate(family: Family, options: &Options) -> Self {
        let side = options.size_or(512);
        let grid = family.generate(side, side, Ends::Random, 1).grid();
        let (floor, mut rng) = (grid.floor().cells().collect::<Vec<_>>(), Rng::with_seed(1));
        let mut cell = || floor[rng.usize(..floor.len())];
        let trips = (0..GENERATED_TRIPS).map(|_| (cell(), cell())).collect();
        Self::new(family.name().into(), grid, trips)
    }

    fn new(name: String, grid: Grid, trips: Vec<Trip>) -> Self {
        let sample = spaced(&trips, SAMPLE_TRIPS).collect();
        Self {
            name,
            grid,
            sample,
            trips,
        }
    }

    /// The mean time of a race's trips. Each is made once, and nothing is warmed up.
    pub fn time(&self, solve: impl FnMut(Trip) -> Option<f64>) -> Timed {
        let started = Instant::now();
        let costs: Vec<_> = spaced(&self.trips, RACE_TRIPS).map(solve).collect();
        let mean = started.elapsed() / costs.len() as u32;
        Timed { mean, costs }
    }

    /// The time of A* on flat arrays, which builds no route.
    pub fn time_a_star(&self, moves: Moves) -> Timed {
        let mut search = PlainAStar::new(&self.grid);
        self.time(|(start, goal)| match moves {
            Moves::Eight => search.eight_moves(start, goal),
            _ => search.four_moves(start, goal).map(f64::from),
        })
    }

    /// The time of the `pathfinding` crate's A*.
    pub fn time_crate(&self, moves: Moves) -> Timed {
        let rival = Rival::new(&self.grid);
        self.time(|trip| match moves {
            Moves::Eight => rival.eight_moves(trip),
            _ => rival.four_moves(trip),
        })
    }

    /// The contestants' mean times.
    ///
    /// # Panics
    /// If a cost differs.
    pub fn compare(&self, results: &[Timed]) -> Vec<Duration> {
        let agree = results
            .iter()
            .all(|result| result.costs.agrees(&results[0].costs));
        assert!(agree, "{}: the costs differ", self.name);
        results.iter().map(|result| result.mean).collect()
    }
}

/// One contestant's pass over a scenario.
pub struct Timed {
    /// The time of one trip.
    pub mean: Duration,
    costs: Vec<Option<f64>>,
}

fn spaced(trips: &[Trip], most: usize) -> impl Iterator<Item = Trip> {
    let count = most.min(trips.len());
    (0..count).map(move |at| trips[(2 * at + 1) * trips.len() / (2 * count)])
}

fn listing(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

/// The crate at its best: flat indices into a bordered array, integer costs, and successors that
/// allocate nothing.
pub struct Rival {
    floor: Vec<bool>,
    width: i32,
}

impl Rival {
    const STRAIGHT: u64 = 93_222_358;
    const DIAGONAL: u64 = 131_836_323;

    /// Copies the floor of `grid`.
    pub fn new(grid: &Grid) -> Self {
        let width = grid.cols() + 2;
        let mut floor = vec![false; (grid.rows() + 2) * width];
        for cell in grid.floor().cells() {
            floor[(cell.row + 1) * width + cell.col + 1] = true;
        }
        Self {
            floor,
            width: width as i32,
        }
    }

    fn index(&self, cell: Cell) -> i32 {
        (cell.row as i32 + 1) * self.width + cell.col as i32 + 1
    }

    fn is_floor(&self, index: i32) -> bool {
        self.floor[index as usize]
    }

    fn gaps(&self, index: i32, goal: Cell) -> (u32, u32) {
        let (row, col) = (index / self.width - 1, index % self.width - 1);
        (row.abs_diff(goal.row as i32), col.abs_diff(goal.col as i32))
    }

    fn four_moves(&self, (start, goal): Trip) -> Option<f64> {
        let successors = |&at: &i32| {
            let next = [at - self.width, at - 1, at + 1, at + self.width].into_iter();
            next.filter(|&next| self.is_floor(next))
                .map(|next| (next, 1))
        };
        let estimate = |&at: &i32| {
            let (rows, cols) = self.gaps(at, goal);
            rows + cols
        };
        let (start, end) = (self.index(start), self.index(goal));
        let (_, steps) =
            pathfinding::prelude::astar(&start, successors, estimate, |&at| at == end)?;
        Some(steps.into())
    }

    /// The length of the best route that cuts no corner.
    pub fn eight_moves(&self, (start, goal): Trip) -> Option<f64> {
        let (up, down) = (-self.width, self.width);
        let straight = [(up, 0), (0, -1), (0, 1), (down, 0)].map(|step| (step, Self::STRAIGHT));
        let diagonal =
            [(up, -1), (up, 1), (down, -1), (down, 1)].map(|step| (step, Self::DIAGONAL));
        let moves = [straight, diagonal];
        let successors = |&at: &i32| {
            moves
                .as_flattened()
                .iter()
                .filter_map(move |&((rise, run), length)| {
                    let cells = [at + rise + run, at + rise, at + run];
                    cells
                        .iter()
                        .all(|&cell| self.is_floor(cell))
                        .then_some((cells[0], length))
                })
        };
        let estimate = |&at: &i32| {
            let (rows, cols) = self.gaps(at, goal);
            u64::from(rows.abs_diff(cols)) * Self::STRAIGHT
                + u64::from(rows.min(cols)) * Self::DIAGONAL
        };
        let (start, end) = (self.index(start), self.index(goal));
        let (_, length) =
            pathfinding::prelude::astar(&start, successors, estimate, |&at| at == end)?;
        Some(length as f64 / Self::STRAIGHT as f64)
    }
}
