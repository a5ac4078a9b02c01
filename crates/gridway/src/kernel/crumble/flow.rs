//! Two cheapest paths out of one cell that share no other (Suurballe's method).
//!
//! Each cell is an entrance and an exit joined by a link that one path may use, and a path pays
//! for a cell as it leaves. The first search finds the way to a start. The second finds the way
//! to a goal, and may walk the first path backward, which cancels that stretch of it. Taking the
//! first search's distances off each link keeps the second free of negative prices.

use crate::parts::Effort;
use crate::parts::RadixHeap;
use crate::path::Path;
use crate::task::{Features, Task};
use crate::ticks::Ticks;
use crate::{Cell, Error, Grid, Mask, Objective, Place, Result};

const STEP_BITS: u32 = 32;
const COST_BITS: u32 = u128::BITS - 1 - STEP_BITS;

/// Index 0 is padding, so its two nodes are free to stand for "any start" and "any goal".
const ANY_START: u32 = 0;
const ANY_GOAL: u32 = 1;

fn entrance(index: u32) -> u32 {
    2 * index
}

fn exit(index: u32) -> u32 {
    2 * index + 1
}

/// Cost and steps in one number, with the first objective in the upper bits.
pub(super) struct Prices<'a> {
    grid: &'a Grid,
    ticks: Ticks,
    uneven: bool,
    cost_first: bool,
    /// No cell counts for more ticks, so that no sum overflows. A total this high is an error.
    ceiling: u128,
}

impl Prices<'_> {
    #[inline]
    fn of(&self, index: u32) -> u128 {
        let mut cost = self.ticks.scale;
        if self.uneven {
            cost = self
                .ticks
                .of(self.grid.cost_at(self.grid.floor().cell(index)))
                .min(self.ceiling);
        }
        if self.cost_first {
            cost << STEP_BITS | 1
        } else {
            1 << COST_BITS | cost
        }
    }

    pub fn value(&self, total: u128, objective: Objective) -> Result<f64> {
        let (cost, steps) = if self.cost_first {
            (total >> STEP_BITS, total % (1 << STEP_BITS))
        } else {
            (total % (1 << COST_BITS), total >> COST_BITS)
        };
        match objective {
            Objective::Cost if cost >= self.ceiling => Err(Error::Overflow),
            Objective::Cost => self.ticks.to_cost(cost),
            _ => Ok(steps as f64),
        }
    }
}

/// Distances and parents by node. Zero is "unreached", so untouched pages cost nothing.
struct Labels {
    distances: Vec<u128>,
    parents: Vec<u32>,
}

impl Labels {
    fn get(&self, node: u32) -> Option<u128> {
        self.distances[node as usize].checked_sub(1)
    }
}

/// The first path, from the stop to a start.
pub(super) struct WayIn {
    stop: u32,
    start: u32,
    total: u128,
    /// By cell index.
    labels: Labels,
    /// For each cell of the path but the stop, the cell before it; else 0.
    before: Vec<u32>,
}

impl WayIn {
    fn potential(&self, node: u32) -> u128 {
        match self.labels.get(node / 2) {
            _ if node == ANY_GOAL => 0,
            Some(distance) => distance.min(self.total),
            None => self.total,
        }
    }
}

pub(super) struct Network<'a> {
    pub prices: Prices<'a>,
    floor: &'a Mask,
    starts: &'a Place,
    dijkstra: Dijkstra,
}

impl<'a> Network<'a> {
    pub fn new(task: &Task<'a>, starts: &'a Place, effort: &Effort) -> Result<Self> {
        let floor = task.grid.floor();
        let indices = floor.words().len() * 64;
        effort.allow(indices.saturating_mul(4 * size_of::<u128>() + 4 * size_of::<u32>()))?;
        let uneven = task.has(Features::COSTS);
        let safe = (1 << COST_BITS) / (2 * indices as u128);
        let prices = Prices {
            grid: task.grid,
            ticks: task.ticks,
            uneven,
            ceiling: if task.ticks.of(task.costs.most.ceil()) > safe {
                safe
            } else {
                u128::MAX
            },
            cost_first: task.first == Objective::Cost,
        };
        Ok(Self {
            prices,
            floor,
            starts,
            dijkstra: Dijkstra::default(),
        })
    }

    pub fn work(&self) -> u64 {
        self.dijkstra.work
    }

    /// For each cell of `stop` that a start reaches, the total through it if cells could be
    /// reused: `u128::MAX` if it leads to no goal.
    pub fn firm_totals(&mut self, stop: &Place, goals: &Place) -> Vec<(u128, Cell)> {
        let (floor, prices) = (self.floor, &self.prices);
        let mut spread = |ends: &Place, paid: bool| {
            let indices = ends.cells().map(|cell| floor.index(cell));
            let seeds = indices.map(|index| (index, u128::from(paid) * prices.of(index)));
            self.dijkstra
                .run(indices_of(floor), seeds, None, |index, links| {
                    links.extend(neighbours(floor, index).map(|next| (next, prices.of(next))));
                })
        };
        let (inward, outward) = (spread(self.starts, false), spread(goals, true));
        let total = |cell| {
            let index = floor.index(cell);
            let onward = outward
                .get(index)
                .map_or(u128::MAX, |rest| rest - prices.of(index));
            Some((inward.get(index)?.saturating_add(onward), cell))
        };
        stop.cells().filter_map(total).collect()
    }

    pub fn way_in(&mut self, stop: Cell) -> Option<WayIn> {
        let (floor, prices, starts) = (self.floor, &self.prices, self.starts);
        let stop = floor.index(stop);
        let (nodes, seeds) = (indices_of(floor), [(stop, 0)].into_iter());
        let labels = self
            .dijkstra
            .run(nodes, seeds, Some(ANY_START), |index, links| {
                let price = prices.of(index);
                links.extend(neighbours(floor, index).map(|next| (next, price)));
                links.extend(starts.contains(floor.cell(index)).then_some((ANY_START, 0)));
            });
        let (total, start) = (labels.get(ANY_START)?, labels.parents[ANY_START as usize]);
        let mut before = vec![0; nodes];
        let mut index = start;
        while index != stop {
            before[index as usize] = labels.parents[index as usize];
            index = before[index as usize];
        }
        Some(WayIn {
            stop,
            start,
            total,
            labels,
            before,
        })
    }

    /// The best whole route, and its total.
    pub fn way_out(&mut self, mut way_in: WayIn, goals: &Place) -> Option<(u128, Path)> {
        let labels = self.second_search(&way_in, Some(goals));
        let total = way_in.total + labels.get(ANY_GOAL)? - self.prices.of(way_in.stop);

        let mut node = labels.parents[ANY_GOAL as usize];
        let goal = node / 2;
        while node != exit(way_in.stop) {
            let parent = labels.parents[node as usize];
            if node == ANY_START {
                way_in.start = parent / 2;
            } else if node == entrance(node / 2) && parent / 2 != node / 2 {
                way_in.before[node as usize / 2] = parent / 2;
            }
            node = parent;
        }
        let toward_stop = |end: u32| {
            let mut path = Path::default();
            path.begin(self.floor.cell(end));
            let mut index = end;
            while index != way_in.stop {
                index = way_in.before[index as usize];
                path.move_to(self.floor.cell(index));
            }
            path
        };
        let (mut path, mut onward) = (toward_stop(way_in.start), toward_stop(goal));
        onward.reverse();
        path.append(&onward);
        Some((total, path))
    }

    /// Lowers each cell's entry of `totals`, row after row, to that of its best whole route.
    pub fn ways_out(&mut self, way_in: &WayIn, totals: &mut [u128]) {
        let labels = self.second_search(way_in, None);
        for cell in self.floor.cells() {
            let index = self.floor.index(cell);
            if let Some(reduced) = labels.get(exit(index)) {
                let second = reduced + way_in.potential(exit(index)) + self.prices.of(index);
                let total = &mut totals[cell.row * self.floor.cols() + cell.col];
                *total = (*total).min(way_in.total + second - self.prices.of(way_in.stop));
            }
        }
    }

    fn second_search(&mut self, way_in: &WayIn, goals: Option<&Place>) -> Labels {
        let (floor, prices, starts) = (self.floor, &self.prices, self.starts);
        let before = |index: u32| way_in.before[index as usize];
        let (nodes, seeds) = (2 * indices_of(floor), [(exit(way_in.stop), 0)].into_iter());
        self.dijkstra
            .run(nodes, seeds, Some(ANY_GOAL), |node, links| {
                let index = node / 2;
                // Links that undo the first path lie on a shortest path, so they reduce to nothing.
                if node == ANY_START {
                    return links.push((exit(way_in.start), 0));
                }
                if node == entrance(index) {
                    return links.push((
                        exit(if before(index) == 0 {
                            index
                        } else {
                            before(index)
                        }),
                        0,
                    ));
                }
                if before(index) != 0 {
                    links.push((entrance(index), 0));
                }
                let mut forward = |to: u32, price: u128| {
                    links.push((to, price + way_in.potential(node) - way_in.potential(to)));
                };
                let (cell, price) = (floor.cell(index), prices.of(index));
                for next in neighbours(floor, index) {
                    if next != way_in.stop && before(next) != index {
                        forward(entrance(next), price);
                    }
                }
                if index != way_in.start && starts.contains(cell) {
                    forward(ANY_START, 0);
                }
                if goals.is_some_and(|goals| goals.contains(cell)) {
                    forward(ANY_GOAL, price);
                }
            })
    }
}

fn indices_of(floor: &Mask) -> usize {
    floor.words().len() * 64
}

fn neighbours(floor: &Mask, index: u32) -> impl Iterator<Item = u32> {
    let row = floor.row_bits();
    let around = [index - row, index - 1, index + 1, index + row];
    around.into_iter().filter(|&next| floor.bit(next))
}

#[derive(Default)]
struct Dijkstra {
    queue: RadixHeap<u128, u32>,
    work: u64,
}

impl Dijkstra {
    /// `links_from` lists a node's neighbours with their prices. Ends when `target` is final.
    fn run(
        &mut self,
        nodes: usize,
        seeds: impl Iterator<Item = (u32, u128)>,
        target: Option<u32>,
        links_from: impl Fn(u32, &mut Vec<(u32, u128)>),
    ) -> Labels {
        let mut labels = Labels {
            distances: vec![0; nodes],
            parents: vec![0; nodes],
        };
        self.queue.clear();
        let mut links: Vec<_> = seeds.collect();
        let (mut distance, mut node) = (0, 0);
        loop {
            for (next, price) in links.drain(..) {
                if labels
                    .get(next)
                    .is_none_or(|known| distance + price < known)
                {
                    labels.distances[next as usize] = distance + price + 1;
                    labels.parents[next as usize] = node;
                    self.queue.push(distance + price, next);
                }
            }
            match self.queue.pop() {
                Some(least) if Some(least.1) != target => (distance, node) = least,
                _ => return labels,
            }
            if labels.get(node) == Some(distance) {
                self.work += 1;
                links_from(node, &mut links);
            }
        }
    }
}
