//! A* on flat arrays, the strongest search that fits on a page.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridway::{Cell, Grid};

const STRAIGHT: u64 = 93_222_358;
const DIAGONAL: u64 = 131_836_323;
const STEPS: [(i32, i32); 8] = [
    (-1, 0),
    (0, -1),
    (0, 1),
    (1, 0),
    (-1, -1),
    (-1, 1),
    (1, -1),
    (1, 1),
];

/// A row and a column, counted from a border of walls.
type Spot = (i32, i32);

/// Its memory is reused and never cleared, so a short trip costs little.
pub struct PlainAStar {
    width: i32,
    floor: Vec<bool>,
    /// For each cell, the search that last reached it and the steps that it took.
    steps: Vec<(u32, u32)>,
    /// With eight moves, its length.
    lengths: Vec<u64>,
    search: u32,
    /// Steps toward the goal, level with it and away from it, so no heap is needed.
    stacks: [Vec<(Spot, u32)>; 3],
    heap: BinaryHeap<Reverse<(u64, Reverse<u64>, Spot)>>,
}

impl PlainAStar {
    /// Lays out the floor of `grid`.
    pub fn new(grid: &Grid) -> Self {
        let width = grid.cols() + 2;
        let mut floor = vec![false; (grid.rows() + 2) * width];
        for cell in grid.floor().cells() {
            floor[(cell.row + 1) * width + cell.col + 1] = true;
        }
        Self {
            width: width as i32,
            steps: vec![(0, 0); floor.len()],
            lengths: vec![0; floor.len()],
            floor,
            search: 0,
            stacks: Default::default(),
            heap: BinaryHeap::new(),
        }
    }

    /// The fewest steps between two cells, with four moves.
    pub fn four_moves(&mut self, start: impl Into<Cell>, goal: impl Into<Cell>) -> Option<u32> {
        let goal = spot(goal.into());
        self.descend(start.into(), |(row, col)| {
            row.abs_diff(goal.0) + col.abs_diff(goal.1)
        })
    }

    /// The fewest steps to the edge of the map, with four moves.
    pub fn steps_to_edge(&mut self, start: impl Into<Cell>) -> Option<u32> {
        let (rows, cols) = (self.floor.len() as i32 / self.width - 2, self.width - 2);
        self.descend(start.into(), |(row, col)| {
            (row.min(col) - 1).min(rows - row).min(cols - col) as u32
        })
    }

    fn descend(&mut self, start: Cell, estimate: impl Fn(Spot) -> u32) -> Option<u32> {
        self.search += 1;
        self.stacks.iter_mut().for_each(Vec::clear);
        let (search, width, start) = (self.search, self.width, spot(start));
        let index = |(row, col): Spot| (row * width + col) as usize;
        self.steps[index(start)] = (search, 0);
        self.stacks[0].push((start, 0));
        while self.stacks.iter().any(|stack| !stack.is_empty()) {
            while let Some((at, steps)) = self.stacks[0].pop() {
                let left = estimate(at);
                if left == 0 {
                    return Some(steps);
                }
                if steps > self.steps[index(at)].1 {
                    continue;
                }
                for &(down, right) in &STEPS[..4] {
                    let next = (at.0 + down, at.1 + right);
                    let known = &mut self.steps[index(next)];
                    if self.floor[index(next)] && (known.0 != search || steps + 1 < known.1) {
                        *known = (search, steps + 1);
                        self.stacks[(estimate(next) + 1 - left) as usize].push((next, steps + 1));
                    }
                }
            }
            self.stacks.rotate_left(1);
        }
        None
    }

    /// The length of the best route with eight moves that cuts no corner. Ties go to the deepest.
    pub fn eight_moves(&mut self, start: Cell, goal: Cell) -> Option<f64> {
        self.search += 1;
        self.heap.clear();
        let (search, width, start, goal) = (self.search, self.width, spot(start), spot(goal));
        let index = |(row, col): Spot| (row * width + col) as usize;
        let estimate = |(row, col): Spot| {
            let (rows, cols) = (row.abs_diff(goal.0), col.abs_diff(goal.1));
            u64::from(rows.abs_diff(cols)) * STRAIGHT + u64::from(rows.min(cols)) * DIAGONAL
        };
        (self.steps[index(start)].0, self.lengths[index(start)]) = (search, 0);
        self.heap.push(Reverse((0, Reverse(0), start)));
        while let Some(Reverse((_, Reverse(length), at))) = self.heap.pop() {
            if at == goal {
                return Some(length as f64 / STRAIGHT as f64);
            }
            if length > self.lengths[index(at)] {
                continue;
            }
            for (way, (down, right)) in STEPS.into_iter().enumerate() {
                let next = (at.0 + down, at.1 + right);
                let passed = [next, (next.0, at.1), (at.0, next.1)];
                let (to, length) = (
                    index(next),
                    length + if way < 4 { STRAIGHT } else { DIAGONAL },
                );
                if passed.iter().all(|&cell| self.floor[index(cell)])
                    && (self.steps[to].0 != search || length < self.lengths[to])
                {
                    (self.steps[to].0, self.lengths[to]) = (search, length);
                    self.heap
                        .push(Reverse((length + estimate(next), Reverse(length), next)));
                }
            }
        }
        None
    }
}

fn spot(cell: Cell) -> Spot {
    (cell.row as i32 + 1, cell.col as i32 + 1)
}
