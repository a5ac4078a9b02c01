//! 200 monsters chase a player through a dungeon whose doors open and shut.
//!
//! One field from the player serves every monster, so a turn costs one search however many there are.
//!
//! ```sh
//! cargo run --release --package gridway --example monsters
//! ```

use std::collections::HashSet;
use std::time::{Duration, Instant};

use fastrand::Rng;
use gridway::{Cell, Field, Grid, Mask, Moves, Result, Rules, Solver, Sources};

const MONSTERS: usize = 200;
const TURNS: usize = 60;
const DOORS_PER_TURN: usize = 4;
/// Rooms down and across.
const ROOMS: (usize, usize) = (5, 8);
/// A room's rows and columns, with one of its walls each way.
const ROOM: (usize, usize) = (6, 12);

fn main() -> Result<()> {
    let mut game = Game::new()?;
    let mut searching = Duration::ZERO;
    for turn in 0..=TURNS {
        game.swing_doors()?;
        game.move_player()?;
        let started = Instant::now();
        game.move_monsters()?;
        searching += started.elapsed();
        if turn % (TURNS / 2) == 0 {
            println!("Turn {turn}\n{}", game.picture());
        }
    }
    let each = searching / (TURNS as u32 + 1);
    println!("A turn's field and {MONSTERS} next steps took {each:.0?} on average.");
    Ok(())
}

struct Game {
    grid: Grid,
    rules: Rules,
    solver: Solver,
    /// The distance of each cell from the player. Its memory is reused every turn.
    chase: Field,
    doors: Vec<Cell>,
    player: Cell,
    monsters: Vec<Cell>,
    /// The cells of the player and the monsters.
    occupied: HashSet<Cell>,
    rng: Rng,
}

impl Game {
    fn new() -> Result<Self> {
        let mut rng = Rng::with_seed(7);
        let (grid, doors) = dungeon(&mut rng)?;
        let mut monsters: Vec<Cell> = grid.floor().cells().collect();
        rng.shuffle(&mut monsters);
        monsters.truncate(MONSTERS + 1);
        Ok(Self {
            grid,
            rules: Rules::new().moves(Moves::Eight),
            solver: Solver::new(),
            chase: Field::default(),
            doors,
            occupied: monsters.iter().copied().collect(),
            player: monsters.swap_remove(0),
            monsters,
            rng,
        })
    }

    /// An edit takes constant time, and the next search sees it.
    fn swing_doors(&mut self) -> Result<()> {
        for _ in 0..DOORS_PER_TURN {
            let door = self.doors[self.rng.usize(..self.doors.len())];
            if !self.occupied.contains(&door) {
                self.grid.set_wall(door, !self.grid.is_wall(door))?;
            }
        }
        Ok(())
    }

    /// The player takes whichever step leads furthest from the nearest monster.
    fn move_player(&mut self) -> Result<()> {
        let (solver, grid, rules) = (&mut self.solver, &self.grid, &self.rules);
        let danger = solver.field(grid, rules, &Sources::new(&self.monsters[..]))?;
        let steps = solver.field(grid, rules, &Sources::new(self.player).max_cost(1.5))?;
        let safety = |&cell: &Cell| danger.cost(cell).unwrap_or(f64::INFINITY);
        let choices = steps.reached().map(|(cell, _)| cell);
        if let Some(best) = choices.max_by(|one, other| safety(one).total_cmp(&safety(other))) {
            try_step(&mut self.player, best, &mut self.occupied);
        }
        Ok(())
    }

    /// A monster that shut doors cut off has no next step, and waits.
    fn move_monsters(&mut self) -> Result<()> {
        let player = Sources::new(self.player).toward(true);
        self.solver
            .field_into(&self.grid, &self.rules, &player, &mut self.chase)?;
        for monster in &mut self.monsters {
            if let Some(next) = self.chase.next_step(*monster)? {
                try_step(monster, next, &mut self.occupied);
            }
        }
        Ok(())
    }

    fn picture(&self) -> String {
        let symbol = |cell: Cell| match (self.grid.is_wall(cell), self.doors.contains(&cell)) {
            _ if cell == self.player => '@',
            _ if self.occupied.contains(&cell) => 'm',
            (true, true) => '+',
            (true, false) => '#',
            (false, _) => ' ',
        };
        let line = |row| (0..self.grid.cols()).map(move |col| symbol(Cell::new(row, col)));
        (0..self.grid.rows())
            .flat_map(|row| line(row).chain(['\n']))
            .collect()
    }
}

fn try_step(walker: &mut Cell, to: Cell, occupied: &mut HashSet<Cell>) {
    if occupied.insert(to) {
        occupied.remove(walker);
        *walker = to;
    }
}

/// A lattice of rooms, with an open door in every inner wall.
fn dungeon(rng: &mut Rng) -> Result<(Grid, Vec<Cell>)> {
    let (rows, cols) = (ROOMS.0 * ROOM.0 + 1, ROOMS.1 * ROOM.1 + 1);
    let is_wall = |cell: Cell| cell.row.is_multiple_of(ROOM.0) || cell.col.is_multiple_of(ROOM.1);
    let mut grid = Grid::from_walls(Mask::from_fn(rows, cols, is_wall)?);
    let mut doors = Vec::new();
    for top in (0..rows - 1).step_by(ROOM.0) {
        for left in (0..cols - 1).step_by(ROOM.1) {
            doors.push(Cell::new(top, left + rng.usize(1..ROOM.1)));
            doors.push(Cell::new(top + rng.usize(1..ROOM.0), left));
        }
    }
    doors.retain(|door| door.row > 0 && door.col > 0);
    for &door in &doors {
        grid.set_wall(door, false)?;
    }
    Ok((grid, doors))
}
