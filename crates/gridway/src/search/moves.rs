//! The moves that the ground allows from a cell, before any rule has its say.

use std::ops::Range;

use super::rule::{Doors, Fault};
use super::state::State;
use crate::task::{Features, Task};
use crate::ticks::Ticks;
use crate::{Cell, Corners, Grid};

/// Rows down and columns right: four straight moves, four diagonals and eight knight's moves.
#[rustfmt::skip]
pub(crate) const DIRECTIONS: [(i32, i32); 16] = [
    (-1, 0), (0, -1), (1, 0), (0, 1),
    (-1, -1), (-1, 1), (1, -1), (1, 1),
    (-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1),
];
pub(crate) const FOUR: Range<usize> = 0..4;
const DIAGONAL: Range<usize> = 4..8;
pub(crate) const LEAPS: Range<usize> = 8..16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub from: Cell,
    pub to: Cell,
    /// An index into [`DIRECTIONS`].
    pub direction: usize,
    /// The route's count of moves, this one included.
    pub time: u32,
    pub into_wall: bool,
    pub ticks: u128,
    pub turns: u32,
}

impl Move {
    pub(super) fn is_leap(&self) -> bool {
        LEAPS.contains(&self.direction)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Floor,
    Wall,
    /// A shut door that is no wall, or off the map: no pass helps.
    Barred,
}

pub(super) struct Mover<'a> {
    /// The indices into [`DIRECTIONS`] to try.
    pub directions: Vec<usize>,
    grid: &'a Grid,
    doors: Option<Doors<'a>>,
    features: Features,
    blocked_sides_allowed: usize,
    ticks: Ticks,
}

impl<'a> Mover<'a> {
    pub fn new(task: &Task<'a>, doors: Option<Doors<'a>>) -> Self {
        let kinds = [
            (FOUR, !task.has(Features::KNIGHT)),
            (DIAGONAL, task.has(Features::EIGHT)),
            (LEAPS, task.has(Features::KNIGHT | Features::JUMPS)),
        ];
        let used = kinds.into_iter().filter(|&(_, used)| used);
        Self {
            directions: used.flat_map(|(directions, _)| directions).collect(),
            grid: task.grid,
            doors,
            features: task.features,
            blocked_sides_allowed: match task.rules.corners {
                Corners::Never => 0,
                Corners::One => 1,
                Corners::Always => 2,
            },
            ticks: task.ticks,
        }
    }

    #[inline(always)]
    pub fn attempt(
        &self,
        from: Cell,
        state: State,
        time: u32,
        direction: usize,
    ) -> Result<Move, Fault> {
        let (down, right) = DIRECTIONS[direction];
        let mut to = from.shifted(down, right);
        let ground = self.ground(to, state);
        let mut cost = match ground {
            Ground::Floor => self.cost_of(to),
            Ground::Wall if self.features.contains(Features::WALL_PASSES) => self.ticks.scale,
            Ground::Wall => return Err("enters a wall"),
            Ground::Barred => return Err("enters a shut door"),
        };
        let mut length = self.ticks.straight;
        if DIAGONAL.contains(&direction) {
            let sides = [from.shifted(down, 0), from.shifted(0, right)].into_iter();
            let blocked = sides.filter(|&side| self.ground(side, state) != Ground::Floor);
            if blocked.count() > self.blocked_sides_allowed {
                return Err("cuts a corner");
            }
            length = self.ticks.diagonal;
        } else if self.features.contains(Features::SLIDE) {
            while self.ground(to.shifted(down, right), state) == Ground::Floor {
                to = to.shifted(down, right);
                cost = cost.saturating_add(self.cost_of(to));
            }
        }
        Ok(Move {
            from,
            to,
            direction,
            time,
            into_wall: ground == Ground::Wall,
            ticks: cost.saturating_mul(length.into()),
            turns: 0,
        })
    }

    /// The direction of the move from `from` that could end on `to`.
    pub fn direction_between(&self, from: Cell, to: Cell) -> Option<usize> {
        let (mut down, mut right) = from.offset_to(to);
        if self.features.contains(Features::SLIDE) {
            (down, right) = (down.signum(), right.signum());
        }
        let mut directions = self.directions.iter().copied();
        directions.find(|&direction| DIRECTIONS[direction] == (down, right))
    }

    #[inline(always)]
    fn cost_of(&self, cell: Cell) -> u128 {
        if self.features.contains(Features::COSTS) {
            self.ticks.of(self.grid.cost_at(cell))
        } else {
            self.ticks.scale
        }
    }

    #[inline(always)]
    fn ground(&self, cell: Cell, state: State) -> Ground {
        let floor = self.grid.floor();
        if !floor.covers(cell) {
            return Ground::Barred;
        }
        let door = self
            .doors
            .as_ref()
            .and_then(|doors| doors.is_open(cell, state));
        match (door, floor.bit(floor.index(cell))) {
            (Some(true), _) | (None, true) => Ground::Floor,
            (Some(false), true) => Ground::Barred,
            (_, false) => Ground::Wall,
        }
    }
}
