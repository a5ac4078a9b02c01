//! Maps with cell costs, and the plain searches over them that serve as baselines.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use gridway::{Grid, Moves};
use gridway_maps::Map;

use crate::{UNREACHED, bordered};

/// A generated map with a cost for each cell, row by row.
pub struct CostMap {
    /// The walls and the ends.
    pub map: Map,
    /// Infinite for a wall.
    pub costs: Vec<f64>,
}

impl CostMap {
    /// Gives each floor cell the cost `cost(row, col)`.
    pub fn new(map: Map, mut cost: impl FnMut(usize, usize) -> f64) -> Self {
        let cols = map.cols();
        let cells = map.walls().iter().enumerate();
        let costs = cells.map(|(at, &wall)| {
            if wall {
                f64::INFINITY
            } else {
                cost(at / cols, at % cols)
            }
        });
        let costs = costs.collect();
        Self { map, costs }
    }

    /// The same map for gridway.
    pub fn grid(&self) -> Grid {
        Grid::from_costs(self.map.rows(), self.map.cols(), self.costs.clone()).expect("a legal map")
    }

    /// Where a cell lies in the arrays of [`bordered`].
    pub fn index(&self, (row, col): (usize, usize)) -> usize {
        (row + 1) * (self.map.cols() + 2) + col + 1
    }
}

/// Dial's search with four moves, whole costs under 255, flat indices and reused memory.
pub struct PlainBuckets {
    stride: usize,
    costs: Vec<u8>,
    totals: Vec<u32>,
    /// A power of two of them, more than the dearest cost.
    buckets: Vec<Vec<u32>>,
}

impl PlainBuckets {
    const WALL: u8 = u8::MAX;

    /// Lays out the map.
    pub fn new(map: &CostMap) -> Self {
        let costs = bordered(&map.map, Self::WALL, |at| map.costs[at] as u8);
        let dearest = costs.iter().filter(|&&cost| cost != Self::WALL).max();
        let buckets = (usize::from(*dearest.unwrap_or(&0)) + 1).next_power_of_two();
        Self {
            stride: map.map.cols() + 2,
            totals: vec![UNREACHED; costs.len()],
            buckets: vec![Vec::new(); buckets],
            costs,
        }
    }

    /// Searches from one index until it takes `goal`, or everywhere if there is none.
    pub fn search(&mut self, start: usize, goal: Option<usize>) {
        let (costs, totals, buckets) =
            (&self.costs[..], &mut self.totals[..], &mut self.buckets[..]);
        let wrap = buckets.len() - 1;
        totals.fill(UNREACHED);
        buckets.iter_mut().for_each(Vec::clear);
        totals[start] = 0;
        buckets[0].push(start as u32);
        let (mut total, mut waiting) = (0, 1);
        while waiting > 0 {
            while let Some(cell) = buckets[total as usize & wrap].pop() {
                let cell = cell as usize;
                waiting -= 1;
                if Some(cell) == goal {
                    return;
                }
                // Every way into a cell costs the same, so the first to reach it is the best.
                for next in [cell - self.stride, cell - 1, cell + 1, cell + self.stride] {
                    if costs[next] != Self::WALL && totals[next] == UNREACHED {
                        totals[next] = total + u32::from(costs[next]);
                        buckets[totals[next] as usize & wrap].push(next as u32);
                        waiting += 1;
                    }
                }
            }
            total += 1;
        }
    }

    /// What the last search found for this index.
    pub fn cost(&self, index: usize) -> Option<f64> {
        Some(self.totals[index])
            .filter(|&total| total != UNREACHED)
            .map(f64::from)
    }
}

/// Dijkstra's search on a binary heap of floats, with flat indices and reused memory.
pub struct PlainHeap {
    /// A move's offset, its length, and the offsets of the two cells that must be floor beside it.
    moves: Vec<(isize, f64, [isize; 2])>,
    costs: Vec<f64>,
    totals: Vec<f64>,
    heap: BinaryHeap<Reverse<(u64, u32)>>,
}

impl PlainHeap {
    /// Lays out the map, for four moves or for eight that cut no corner.
    pub fn new(map: &CostMap, moves: Moves) -> Self {
        let stride = map.map.cols() as isize + 2;
        let mut list = [-stride, -1, 1, stride]
            .map(|by| (by, 1.0, [0, 0]))
            .to_vec();
        if moves == Moves::Eight {
            let sides = [[-stride, -1], [-stride, 1], [stride, -1], [stride, 1]];
            list.extend(sides.map(|sides| (sides[0] + sides[1], SQRT_2, sides)));
        }
        let costs = bordered(&map.map, f64::INFINITY, |at| map.costs[at]);
        Self {
            moves: list,
            totals: costs.clone(),
            costs,
            heap: BinaryHeap::new(),
        }
    }

    /// Searches from indices with starting values of zero or more, until it takes `goal`.
    pub fn search(&mut self, starts: &[(usize, f64)], goal: Option<usize>) {
        let (costs, totals, heap) = (&self.costs[..], &mut self.totals[..], &mut self.heap);
        totals.fill(f64::INFINITY);
        heap.clear();
        for &(start, value) in starts {
            totals[start] = value;
            heap.push(Reverse((value.to_bits(), start as u32)));
        }
        while let Some(Reverse((bits, cell))) = heap.pop() {
            let (total, cell) = (f64::from_bits(bits), cell as usize);
            if Some(cell) == goal {
                return;
            }
            if total > totals[cell] {
                continue;
            }
            let cost = |by: isize| costs[cell.wrapping_add_signed(by)];
            for &(by, length, sides) in &self.moves {
                let (next, further) = (cell.wrapping_add_signed(by), total + length * cost(by));
                if further < totals[next] && sides.iter().all(|&side| cost(side).is_finite()) {
                    totals[next] = further;
                    heap.push(Reverse((further.to_bits(), next as u32)));
                }
            }
        }
    }

    /// What the last search found for this index.
    pub fn cost(&self, index: usize) -> Option<f64> {
        Some(self.totals[index]).filter(|total| total.is_finite())
    }
}
