//! The plain reference search: slow, short, and sharing no code with the engine.

mod board;
mod search;
mod ties;
mod walk;

use gridway::{Corners, Heading, Moves, Objective, Wrap};

pub use walk::Made;

pub type Spot = (usize, usize);
pub type Delta = (isize, isize);

/// One row of a table of moves.
#[derive(Clone, Debug, Default)]
pub struct Row {
    pub by: Vec<Delta>,
    pub length: f64,
    pub fee: f64,
    pub reach: u32,
    pub uses: Option<u32>,
    pub leaving: Option<Vec<Spot>>,
    pub landing: Option<Vec<Spot>>,
    pub clear: Vec<Delta>,
    pub mode: Option<&'static str>,
    pub then: Option<&'static str>,
}

/// A whole question as plain data.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub walls: Vec<Vec<bool>>,
    pub costs: Vec<Vec<f64>>,
    pub starts: Vec<Spot>,
    pub goals: Vec<Spot>,
    pub moves: Moves,
    pub corners: Corners,
    pub diagonal_cost: f64,
    pub stops: Vec<Vec<Spot>>,
    pub collect: Vec<Spot>,
    /// Keys, then their doors.
    pub keys: Vec<(Vec<Spot>, Vec<Spot>)>,
    pub wall_passes: u32,
    pub jumps: u32,
    pub turn_cost: f64,
    pub turn_at: Option<Vec<Spot>>,
    pub heading: Option<Heading>,
    pub straight: Option<(u32, u32)>,
    pub hazard: Vec<Spot>,
    pub crumble: bool,
    pub minimize: (Objective, Option<Objective>),
    pub radius: f64,
    pub fuel: Option<u32>,
    pub refuel: Vec<Spot>,
    pub table: Option<Vec<Row>>,
    pub first_mode: Option<&'static str>,
    pub last_mode: Option<&'static str>,
    pub wrap: Option<Wrap>,
    pub one_way: Vec<(Spot, Heading)>,
    /// Entrances, exits and cost.
    pub portals: Vec<(Vec<Spot>, Vec<Spot>, f64)>,
    pub blocked: Vec<Spot>,
    pub footprint: (usize, usize),
    pub charges_mean: bool,
    pub heights: Option<Vec<Vec<f64>>>,
    /// The most for one move, and the cost of each unit.
    pub climb: (f64, f64),
    pub drop: (f64, f64),
}

impl Puzzle {
    /// Four moves at unit cost between two cells.
    pub fn new(walls: Vec<Vec<bool>>, start: Spot, goal: Spot) -> Self {
        Self {
            costs: vec![vec![1.0; walls[0].len()]; walls.len()],
            walls,
            starts: vec![start],
            goals: vec![goal],
            moves: Moves::Four,
            corners: Corners::Never,
            diagonal_cost: 2f64.sqrt(),
            stops: Vec::new(),
            collect: Vec::new(),
            keys: Vec::new(),
            wall_passes: 0,
            jumps: 0,
            turn_cost: 0.0,
            turn_at: None,
            heading: None,
            straight: None,
            hazard: Vec::new(),
            crumble: false,
            minimize: (Objective::Cost, None),
            radius: 0.0,
            fuel: None,
            refuel: Vec::new(),
            table: None,
            first_mode: None,
            last_mode: None,
            wrap: None,
            one_way: Vec::new(),
            portals: Vec::new(),
            blocked: Vec::new(),
            footprint: (1, 1),
            charges_mean: false,
            heights: None,
            climb: (f64::INFINITY, 0.0),
            drop: (f64::INFINITY, 0.0),
        }
    }

    pub fn rows(&self) -> usize {
        self.walls.len()
    }

    pub fn cols(&self) -> usize {
        self.walls[0].len()
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let cols = self.cols();
        (0..self.rows()).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    pub fn floor(&self) -> Vec<Spot> {
        let spots = self.spots();
        spots.filter(|&(row, col)| !self.walls[row][col]).collect()
    }
}
