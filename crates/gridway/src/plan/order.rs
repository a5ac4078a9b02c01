//! The best order in which to fetch keys and collect cells, on a small graph of waypoints.
//!
//! **Idea.** A* over the last waypoint and the set of things held. One move leads to the next
//! waypoint that gives something new. The heuristic is a spanning tree of the waypoints that must
//! still be visited, which is nearly exact where few doors bar the way.
//!
//! **Worst case.** Every set of things, which the work budget or the memory limit cuts short.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::tree_bound::TreeBound;
use crate::error::Result;
use crate::parts::{Effort, Outcome};

/// A state's share of the tables and the queue.
const BYTES_A_STATE: usize = 128;

#[derive(Clone, Copy, Default)]
pub(super) struct Waypoint {
    /// The things that a route gets by being here, one bit each.
    pub gives: u64,
    /// For a door, the things of which any one opens it.
    pub needs: Option<u64>,
}

/// The waypoints are numbered from 0, and the start and the goal come after them.
pub(super) struct Network {
    pub points: Vec<Waypoint>,
    /// At `[from][to]`, the cost of a best way that passes no door.
    pub costs: Vec<Vec<f64>>,
    /// The things that a route must end with.
    pub wanted: u64,
}

impl Network {
    /// The waypoints that a best route passes, doors included.
    pub fn best_order(mut self, effort: &mut Effort) -> Result<Outcome<Vec<usize>>> {
        self.drop_idle_points();
        let ways = self.ways();
        if !self.can_finish(&ways, 0) {
            return Ok(Outcome::NoRoute);
        }
        let (start, goal) = (self.start(), self.goal());
        let mut bound = TreeBound::new(self.costs.clone(), self.needed(&ways));
        // The bits of costs sort as the costs do. Of equal estimates, the one furthest on goes first.
        let mut queue = BinaryHeap::from([(Reverse(0), 0u64, start, 0u64)]);
        let mut best = HashMap::from([((start, 0), (0.0, (start, 0)))]);
        while let Some((_, bits, at, held)) = queue.pop() {
            let total = f64::from_bits(bits);
            if total > best[&(at, held)].0 {
                continue;
            }
            if at == goal {
                return Ok(Outcome::Found(
                    self.trace(&ways, (at, held), |state| best[&state].1),
                ));
            }
            effort.spend(1);
            effort.allow(best.len().saturating_mul(BYTES_A_STATE))?;
            if effort.work > effort.budget {
                return Ok(Outcome::GaveUp);
            }
            for (next, &(cost, _)) in self.spread(&ways, at, held).iter().enumerate() {
                let state = (next, held | self.gives(next));
                let is_better = || best.get(&state).is_none_or(|known| total + cost < known.0);
                if cost.is_finite() && self.is_news(next, held) && is_better() {
                    best.insert(state, (total + cost, (at, held)));
                    let left = if next == goal {
                        0.0
                    } else {
                        bound.from(next, state.1)
                    };
                    queue.push((
                        Reverse((total + cost + left).to_bits()),
                        (total + cost).to_bits(),
                        next,
                        state.1,
                    ));
                }
            }
        }
        Ok(Outcome::NoRoute)
    }

    fn start(&self) -> usize {
        self.points.len()
    }

    fn goal(&self) -> usize {
        self.points.len() + 1
    }

    fn gives(&self, point: usize) -> u64 {
        self.points.get(point).map_or(0, |point| point.gives)
    }

    fn is_open(&self, point: usize, held: u64) -> bool {
        let needs = self.points.get(point).and_then(|point| point.needs);
        needs.is_none_or(|keys| keys & held != 0)
    }

    /// Whether a move ends on this point.
    fn is_news(&self, point: usize, held: u64) -> bool {
        self.gives(point) & !held != 0 || (point == self.goal() && self.wanted & !held == 0)
    }

    /// Leaves out each door that no best way goes through, and then its keys, which may make more
    /// doors idle. Keys that are met by chance would else multiply the states.
    fn drop_idle_points(&mut self) {
        let count = self.costs.len();
        let mut is_kept = vec![true; count];
        loop {
            let kept = (0..self.points.len()).filter(|&point| is_kept[point]);
            let useful = kept.clone().fold(self.wanted, |all, point| {
                all | self.points[point].needs.unwrap_or(0)
            });
            let costs = &self.costs;
            let is_shortcut = |via: usize| {
                let mut ins = (0..count).filter(|&from| costs[from][via].is_finite());
                ins.any(|from| {
                    (0..count)
                        .any(|to| from != to && costs[from][via] + costs[via][to] < costs[from][to])
                })
            };
            let is_idle = |&point: &usize| self.gives(point) & useful == 0 && !is_shortcut(point);
            let Some(idle) = kept.clone().find(is_idle) else {
                return self
                    .points
                    .iter_mut()
                    .for_each(|point| point.gives &= useful);
            };
            is_kept[idle] = false;
            for other in 0..count {
                (self.costs[idle][other], self.costs[other][idle]) = (f64::INFINITY, f64::INFINITY);
            }
        }
    }

    /// For each point, the ways from it that lead past no other.
    fn ways(&self) -> Vec<Vec<(usize, f64)>> {
        let costs = &self.costs;
        let ways_from = |from: usize| {
            let passes = |to: usize, via: usize| {
                let (first, second) = (costs[from][via], costs[via][to]);
                self.is_open(via, 0)
                    && first > 0.0
                    && second > 0.0
                    && first + second <= costs[from][to]
                    && first.max(second) < costs[from][to]
            };
            let is_direct = |&to: &usize| {
                to != from
                    && costs[from][to].is_finite()
                    && !(0..self.start()).any(|via| passes(to, via))
            };
            (0..costs.len())
                .filter(is_direct)
                .map(|to| (to, costs[from][to]))
                .collect()
        };
        (0..costs.len()).map(ways_from).collect()
    }

    /// Whether a route exists that never gets the things `withheld`, if it could go back anywhere.
    fn can_finish(&self, ways: &[Vec<(usize, f64)>], withheld: u64) -> bool {
        let (mut reached, mut held, mut count) = (vec![self.start()], 0, 0);
        while count < reached.len() {
            count = reached.len();
            for at in 0..count {
                for &(to, _) in &ways[reached[at]] {
                    if self.is_open(to, held) && !reached.contains(&to) {
                        reached.push(to);
                        held |= self.gives(to) & !withheld;
                    }
                }
            }
        }
        reached.contains(&self.goal()) && self.wanted & !held == 0
    }

    /// The points that every route visits, each with a thing that only it gives.
    fn needed(&self, ways: &[Vec<(usize, f64)>]) -> Vec<(usize, u64)> {
        let givers =
            |thing: u64| (0..self.start()).filter(move |&point| self.gives(point) & thing != 0);
        let mut needed: Vec<(usize, u64)> = Vec::new();
        for thing in (0..u64::BITS).map(|bit| 1 << bit) {
            if let [point] = givers(thing).collect::<Vec<_>>()[..]
                && needed.iter().all(|known| known.0 != point)
                && !self.can_finish(ways, thing)
            {
                needed.push((point, thing));
            }
        }
        needed
    }

    /// The cost of one move from a point to each other, and the point before that.
    fn spread(&self, ways: &[Vec<(usize, f64)>], from: usize, held: u64) -> Vec<(f64, usize)> {
        let mut best = vec![(f64::INFINITY, from); ways.len()];
        best[from].0 = 0.0;
        let mut queue = BinaryHeap::from([(Reverse(0), from)]);
        while let Some((Reverse(bits), at)) = queue.pop() {
            let total = f64::from_bits(bits);
            if total > best[at].0 {
                continue;
            }
            for &(to, cost) in &ways[at] {
                if total + cost < best[to].0 && self.is_open(to, held) {
                    best[to] = (total + cost, at);
                    if !self.is_news(to, held) {
                        queue.push((Reverse((total + cost).to_bits()), to));
                    }
                }
            }
        }
        best
    }

    fn trace(
        &self,
        ways: &[Vec<(usize, f64)>],
        mut state: (usize, u64),
        before: impl Fn((usize, u64)) -> (usize, u64),
    ) -> Vec<usize> {
        let mut order = Vec::new();
        while state.0 != self.start() {
            let (mut at, earlier) = (state.0, before(state));
            let best = self.spread(ways, earlier.0, earlier.1);
            while at != earlier.0 {
                order.push(at);
                at = best[at].1;
            }
            state = earlier;
        }
        order.into_iter().skip(1).rev().collect()
    }
}
