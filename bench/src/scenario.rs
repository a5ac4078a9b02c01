//! Game maps with their trips, and the `pathfinding` crate's A* to race on them.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use fastrand::Rng;
use gridway::{Cell, Grid, Moves};
use gridway_io::read;
use gridway_maps::{Ends, Family};

use crate::{Answer, Options, shared};

/// A rival is too slow for a whole scenario, so both sides run this many of its trips.
const SAMPLE_TRIPS: usize = 100;
/// The clock is read once for this many trips, and each such lap counts at its fastest.
const TRIPS_A_LAP: usize = 10;
/// Before each of its runs, gridway makes other trips for up to this long, so that the caches hold
/// what they would in steady use, and not the sample's own cells.
const WARM_UP: Duration = Duration::from_millis(20);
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
type Costs = Vec<Option<f64>>;

/// A map and the trips to make on it.
pub struct Scenario {
    /// The map's name.
    pub name: String,
    /// The map.
    pub grid: Grid,
    /// Evenly spaced among all the trips. Both sides of a race make these.
    pub sample: Vec<Trip>,
    /// The other trips, shuffled.
    pub rest: Vec<Trip>,
    runs: usize,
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
            .map(|map| Self::read(&map, options))
            .collect()
    }

    fn read(path: &Path, options: &Options) -> Self {
        let map = read::from_path(path, &Default::default()).expect("the map is well formed");
        let text = std::fs::read(path.with_extension("map.scen")).expect("a map has a scenario");
        let trips = read::scenario::parse(text).expect("the scenario is well formed");
        let trips = trips.iter().map(|trip| (trip.start, trip.goal)).collect();
        let grid = map
            .grid(None, false)
            .expect("the format says what is a wall");
        Self::new(stem(path), grid, trips, options)
    }

    fn generate(family: Family, options: &Options) -> Self {
        let side = options.size_or(512);
        let grid = family.generate(side, side, Ends::Random, 1).grid();
        let (floor, mut rng) = (grid.floor().cells().collect::<Vec<_>>(), Rng::with_seed(1));
        let mut cell = || floor[rng.usize(..floor.len())];
        let trips = (0..GENERATED_TRIPS).map(|_| (cell(), cell())).collect();
        Self::new(family.name().into(), grid, trips, options)
    }

    fn new(name: String, grid: Grid, trips: Vec<Trip>, options: &Options) -> Self {
        let (count, wanted) = (trips.len(), SAMPLE_TRIPS);
        let (mut sample, mut rest) = (Vec::new(), Vec::new());
        for (at, trip) in trips.into_iter().enumerate() {
            let is_due = 2 * at * wanted >= (2 * sample.len() + 1) * count;
            if is_due { &mut sample } else { &mut rest }.push(trip);
        }
        Rng::with_seed(1).shuffle(&mut rest);
        Self {
            name,
            grid,
            sample,
            rest,
            runs: options.runs,
        }
    }

    /// The mean times of `ours` and of the crate's A* on the sample, which they run in turns.
    ///
    /// # Panics
    /// If a cost differs.
    pub fn race(&self, moves: Moves, mut ours: impl FnMut(Trip) -> Option<f64>) -> [Duration; 2] {
        let rival = Rival::new(&self.grid);
        let mut laps = [(); 2].map(|()| self.unrun_laps());
        for _ in 0..self.runs {
            let our_costs = self.run_warm(&mut laps[0], &mut ours);
            let costs = match moves {
                Moves::Eight => self.run(&mut laps[1], |trip| rival.eight_moves(trip)),
                _ => self.run(&mut laps[1], |trip| rival.four_moves(trip)),
            };
            assert!(our_costs.agrees(&costs), "{}: the costs differ", self.name);
        }
        laps.map(|laps| self.mean(&laps))
    }

    /// The mean time of `solve` on the sample, taken as in a race.
    pub fn time(&self, mut solve: impl FnMut(Trip) -> Option<f64>) -> Duration {
        let mut laps = self.unrun_laps();
        for _ in 0..self.runs {
            self.run_warm(&mut laps, &mut solve);
        }
        self.mean(&laps)
    }

    fn unrun_laps(&self) -> Vec<Duration> {
        vec![Duration::MAX; self.sample.len().div_ceil(TRIPS_A_LAP)]
    }

    fn mean(&self, laps: &[Duration]) -> Duration {
        laps.iter().sum::<Duration>() / self.sample.len() as u32
    }

    fn run_warm(&self, laps: &mut [Duration], mut solve: impl FnMut(Trip) -> Option<f64>) -> Costs {
        let started = Instant::now();
        for &trip in self.rest.iter().take_while(|_| started.elapsed() < WARM_UP) {
            solve(trip);
        }
        self.run(laps, solve)
    }

    /// Runs the sample once, and keeps the fastest time of each lap.
    fn run(&self, laps: &mut [Duration], mut solve: impl FnMut(Trip) -> Option<f64>) -> Costs {
        let mut costs = Vec::with_capacity(self.sample.len());
        for (trips, fastest) in self.sample.chunks(TRIPS_A_LAP).zip(laps) {
            let started = Instant::now();
            costs.extend(trips.iter().map(|&trip| solve(trip)));
            *fastest = started.elapsed().min(*fastest);
        }
        costs
    }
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
