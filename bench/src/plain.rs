//! The searches that a careful programmer would write, as baselines.

use gridway_maps::Map;

/// The distance of a cell that no route reaches.
pub const UNREACHED: u32 = u32::MAX;

/// Breadth-first search with four moves, flat indices, a border of walls and reused memory.
pub struct PlainQueue {
    stride: usize,
    floor: Vec<bool>,
    steps: Vec<u32>,
    queue: Vec<u32>,
}

impl PlainQueue {
    /// Lays out the map and allocates all that a search needs.
    pub fn new(map: &Map) -> Self {
        let stride = map.cols() + 2;
        let floor = bordered(map, false, |index| !map.walls()[index]);
        Self {
            stride,
            steps: vec![UNREACHED; floor.len()],
            queue: vec![0; floor.len()],
            floor,
        }
    }

    /// The fewest steps between two cells. The search stops at the goal.
    pub fn steps(&mut self, start: (usize, usize), goal: (usize, usize)) -> Option<u32> {
        let goal_index = self.index(goal);
        self.search(start, |cell| cell == goal_index);
        self.steps_to(goal)
    }

    /// Finds the fewest steps to every cell, for [`Self::steps_to`].
    pub fn field(&mut self, start: (usize, usize)) {
        self.search(start, |_| false);
    }

    /// What the last search found for this cell.
    pub fn steps_to(&self, cell: (usize, usize)) -> Option<u32> {
        Some(self.steps[self.index(cell)]).filter(|&steps| steps != UNREACHED)
    }

    fn index(&self, (row, col): (usize, usize)) -> usize {
        (row + 1) * self.stride + col + 1
    }

    fn search(&mut self, start: (usize, usize), is_goal: impl Fn(usize) -> bool) {
        let (start, stride) = (self.index(start), self.stride);
        let (floor, steps, queue) = (&self.floor[..], &mut self.steps[..], &mut self.queue[..]);
        steps.fill(UNREACHED);
        steps[start] = 0;
        queue[0] = start as u32;
        let (mut head, mut tail) = (0, 1);
        while head < tail && !is_goal(queue[head] as usize) {
            let cell = queue[head] as usize;
            head += 1;
            let further = steps[cell] + 1;
            for next in [cell - stride, cell - 1, cell + 1, cell + stride] {
                if floor[next] && steps[next] == UNREACHED {
                    steps[next] = further;
                    queue[tail] = next as u32;
                    tail += 1;
                }
            }
        }
    }
}

/// A value for each cell of the map, by its row-major index, within a border one cell thick.
pub fn bordered<T: Copy>(map: &Map, border: T, value: impl Fn(usize) -> T) -> Vec<T> {
    let stride = map.cols() + 2;
    let mut cells = vec![border; (map.rows() + 2) * stride];
    for index in 0..map.walls().len() {
        cells[(index / map.cols() + 1) * stride + index % map.cols() + 1] = value(index);
    }
    cells
}
