//! The list of families, and the placing of a trip's ends.

use fastrand::Rng;

use crate::{Map, below, mazes, regions, rooms, scatter, winding};

/// Where a map's start and goal go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ends {
    /// The top-left and bottom-right cells. A corridor joins each to the largest region, unless
    /// the family is meant to have no route.
    Corners,
    /// Two random cells of the largest region, so there is always a route.
    Random,
}

impl Ends {
    /// Both choices.
    pub const ALL: [Self; 2] = [Self::Corners, Self::Random];

    /// The name that tables use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Corners => "corners",
            Self::Random => "inside",
        }
    }
}

/// A kind of map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// No walls.
    Open,
    /// Open, with the bottom-right cell walled in.
    Sealed,
    /// Open, with one wall right across.
    Split,
    /// 10% random walls.
    Random10,
    /// 30% random walls.
    Random30,
    /// 38% random walls, which is barely connected.
    Random38,
    /// Rooms of 31×31, smaller on a small map, with a door in each wall.
    Rooms,
    /// A depth-first maze, one cell wide.
    Maze,
    /// One corridor that winds along the rows.
    SnakeRows,
    /// One corridor that winds along the columns.
    SnakeCols,
    /// Random walls, smoothed into caverns.
    Caves,
    /// Rectangular rooms on a lattice of up to 10×10, joined by one-cell corridors.
    Dungeon,
    /// A maze with a tenth of its inner walls knocked through.
    Loops,
    /// A maze whose corridors are four cells wide.
    WideMaze,
    /// One corridor that spirals in to the centre and another that spirals out again.
    Spiral,
    /// One corridor that winds along the diagonals, so that it turns at every cell.
    Stairs,
    /// One corridor, six cells across, that winds back and forth along the diagonals.
    Bands,
    /// The same, four cells across, climbing three rows for each column.
    SteepBands,
    /// The same, ten cells across, climbing two rows for each five columns.
    ShallowBands,
    /// The same, thirty cells across.
    WideBands,
    /// The same, twelve cells across, with 3% of its floor turned to walls.
    RoughBands,
    /// Squares of open ground, maze and 30% random walls, up to twelve to a side.
    Patches,
    /// Open ground above, and a maze below.
    HalfMaze,
    /// A maze whose corridors and walls are both two cells wide.
    ThickMaze,
    /// The spiral, with corridors and walls three cells wide.
    ThickSpiral,
}

impl Family {
    /// The ten families on which the headline figures are measured.
    pub const TEN: [Self; 10] = *Self::ALL.first_chunk().unwrap();

    /// The families that tests and generated inputs draw from: the ten, then caves and the dungeon,
    /// then four hard ones.
    pub const ALL: [Self; 16] = [
        Self::Open,
        Self::Sealed,
        Self::Split,
        Self::Random10,
        Self::Random30,
        Self::Random38,
        Self::Rooms,
        Self::Maze,
        Self::SnakeRows,
        Self::SnakeCols,
        Self::Caves,
        Self::Dungeon,
        Self::Loops,
        Self::WideMaze,
        Self::Spiral,
        Self::Stairs,
    ];

    /// More families, drawn to make a kernel slow or the planner choose badly.
    pub const HOSTILE: [Self; 9] = [
        Self::Bands,
        Self::SteepBands,
        Self::ShallowBands,
        Self::WideBands,
        Self::RoughBands,
        Self::Patches,
        Self::HalfMaze,
        Self::ThickMaze,
        Self::ThickSpiral,
    ];

    /// [`Family::ALL`], and then [`Family::HOSTILE`].
    pub fn with_hostile() -> Vec<Self> {
        [&Self::ALL[..], &Self::HOSTILE].concat()
    }

    /// The name that options and tables use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Sealed => "sealed",
            Self::Split => "split",
            Self::Random10 => "random10",
            Self::Random30 => "random30",
            Self::Random38 => "random38",
            Self::Rooms => "rooms",
            Self::Maze => "maze",
            Self::SnakeRows => "snake-rows",
            Self::SnakeCols => "snake-cols",
            Self::Caves => "caves",
            Self::Dungeon => "dungeon",
            Self::Loops => "loops",
            Self::WideMaze => "wide-maze",
            Self::Spiral => "spiral",
            Self::Stairs => "stairs",
            Self::Bands => "bands",
            Self::SteepBands => "steep-bands",
            Self::ShallowBands => "shallow-bands",
            Self::WideBands => "wide-bands",
            Self::RoughBands => "rough-bands",
            Self::Patches => "patches",
            Self::HalfMaze => "half-maze",
            Self::ThickMaze => "thick-maze",
            Self::ThickSpiral => "thick-spiral",
        }
    }

    /// The family of this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|family| family.name() == name)
    }

    /// Whether the family keeps its corners apart on purpose, where the size leaves room for that.
    pub fn parts_the_corners(self) -> bool {
        matches!(self, Self::Sealed | Self::Split)
    }

    /// Generates a map, in time and memory linear in its cells.
    ///
    /// # Panics
    /// If `rows` or `cols` is zero.
    pub fn generate(self, rows: usize, cols: usize, ends: Ends, seed: u64) -> Map {
        assert!(rows > 0 && cols > 0, "a map needs at least one cell");
        let mut rng = Rng::with_seed(seed);
        let mut map = self.draw(rows, cols, &mut rng);
        match ends {
            Ends::Corners if self.parts_the_corners() => {
                map.carve(map.start, map.start);
                map.carve(map.goal, map.goal);
            }
            Ends::Corners => regions::join_ends(&mut map),
            Ends::Random => regions::scatter_ends(&mut map, &mut rng),
        }
        map
    }

    fn enlarged(self, rows: usize, cols: usize, scale: usize, rng: &mut Rng) -> Map {
        let small = self.draw(rows.div_ceil(scale), cols.div_ceil(scale), rng);
        Map::from_fn(rows, cols, |row, col| {
            small.is_wall(row / scale, col / scale)
        })
    }

    fn draw(self, rows: usize, cols: usize, rng: &mut Rng) -> Map {
        match self {
            Self::Open => Map::from_fn(rows, cols, |_, _| false),
            Self::Sealed => rooms::sealed(rows, cols),
            Self::Split => rooms::split(rows, cols),
            Self::Random10 => scatter::random(rows, cols, 10, rng),
            Self::Random30 => scatter::random(rows, cols, 30, rng),
            Self::Random38 => scatter::random(rows, cols, 38, rng),
            Self::Rooms => rooms::rooms(rows, cols, rng),
            Self::Maze => mazes::maze(rows, cols, 1, rng),
            Self::SnakeRows => Map::from_fn(rows, cols, |row, col| winding::snake(row, col, cols)),
            Self::SnakeCols => Map::from_fn(rows, cols, |row, col| winding::snake(col, row, rows)),
            Self::Caves => scatter::caves(rows, cols, rng),
            Self::Dungeon => rooms::dungeon(rows, cols, rng),
            Self::Loops => mazes::loops(rows, cols, rng),
            Self::WideMaze => mazes::maze(rows, cols, 4, rng),
            Self::Spiral => winding::spiral(rows, cols),
            Self::Stairs => winding::stairs(rows, cols),
            Self::Bands => winding::bands(rows, cols, (1, 1), 6),
            Self::SteepBands => winding::bands(rows, cols, (3, 1), 4),
            Self::ShallowBands => winding::bands(rows, cols, (2, 5), 10),
            Self::WideBands => winding::bands(rows, cols, (1, 1), 30),
            Self::RoughBands => {
                let bands = winding::bands(rows, cols, (1, 1), 12);
                let rubble = scatter::random(rows, cols, 3, rng);
                Map::from_fn(rows, cols, |row, col| {
                    bands.is_wall(row, col) || rubble.is_wall(row, col)
                })
            }
            Self::Patches => {
                let kinds =
                    [Self::Open, Self::Maze, Self::Random30].map(|kind| kind.draw(rows, cols, rng));
                let side = rows.max(cols).div_ceil(12).max(8);
                let picks: Vec<usize> = (0..12 * 12).map(|_| below(rng, kinds.len())).collect();
                Map::from_fn(rows, cols, |row, col| {
                    kinds[picks[row / side * 12 + col / side]].is_wall(row, col)
                })
            }
            Self::HalfMaze => {
                let maze = Self::Maze.draw(rows - rows / 2, cols, rng);
                Map::from_fn(rows, cols, |row, col| {
                    row >= rows / 2 && maze.is_wall(row - rows / 2, col)
                })
            }
            Self::ThickMaze => Self::Maze.enlarged(rows, cols, 2, rng),
            Self::ThickSpiral => Self::Spiral.enlarged(rows, cols, 3, rng),
        }
    }
}
