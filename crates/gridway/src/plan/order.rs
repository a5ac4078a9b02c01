//! The best order in which to fetch keys and collect cells, on a small graph of waypoints.
//!
//! **Idea.** A* over the last waypoint and the set of things held. One move leads to the next
//! waypoint that gives something new. The heuristic is a spanning tree of the waypoints that must
//! still be visited, with Held and Karp's penalties, which make it nearly exact on most maps.
//!
//! **Worst case.** Every set of things, which the work budget or the memory limit cuts short.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use crate::error::Result;
use crate::grid::ones;
use crate::parts::{Effort, Outcome};

/// The penalties rarely improve after this many rounds.
const PENALTY_ROUNDS: usize = 120;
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
        let mut bound = TreeBound::new(&self, &ways);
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

/// A lower bound on the rest of a route.
struct TreeBound {
    /// The points that every route visits, each with a thing that only it gives.
    needed: Vec<(usize, u64)>,
    /// With every door open.
    distances: Vec<Vec<f64>>,
    penalties: Vec<f64>,
    is_whole: bool,
    /// For each set of needed points: their tree, and the way on to the goal.
    trees: HashMap<u64, f64>,
}

impl TreeBound {
    fn new(network: &Network, ways: &[Vec<(usize, f64)>]) -> Self {
        let givers = |thing: u64| {
            (0..network.start()).filter(move |&point| network.gives(point) & thing != 0)
        };
        let mut needed: Vec<(usize, u64)> = Vec::new();
        for thing in (0..u64::BITS).map(|bit| 1 << bit) {
            if let [point] = givers(thing).collect::<Vec<_>>()[..]
                && needed.iter().all(|known| known.0 != point)
                && !network.can_finish(ways, thing)
            {
                needed.push((point, thing));
            }
        }
        let mut distances = network.costs.clone();
        for via in 0..network.start() {
            let onward = distances[via].clone();
            for row in &mut distances {
                let first = row[via];
                row.iter_mut()
                    .zip(&onward)
                    .for_each(|(known, second)| *known = known.min(first + second));
            }
        }
        let mut bound = Self {
            penalties: vec![0.0; needed.len()],
            is_whole: distances
                .iter()
                .flatten()
                .all(|cost| cost.is_infinite() || cost.fract() == 0.0),
            needed,
            distances,
            trees: HashMap::new(),
        };
        bound.tune(network.start());
        bound
    }

    fn from(&mut self, point: usize, held: u64) -> f64 {
        let missing = (0..)
            .zip(&self.needed)
            .map(|(bit, needed)| u64::from(needed.1 & held == 0) << bit);
        let (left, direct) = (
            missing.sum::<u64>(),
            self.distances[point][self.distances.len() - 1],
        );
        if left == 0 {
            return direct;
        }
        let tree = self
            .trees
            .get(&left)
            .copied()
            .unwrap_or_else(|| self.tree(left, |_| ()));
        self.trees.insert(left, tree);
        // The margin allows for the rounding of the penalties.
        let bound = (self.nearest(left, |to| self.distances[point][to]).0 + tree) * (1.0 - 1e-13);
        (if self.is_whole { bound.ceil() } else { bound }).max(direct)
    }

    /// The least of `distance` plus penalty over the needed points in `left`, and whose it is.
    fn nearest(&self, left: u64, distance: impl Fn(usize) -> f64) -> (f64, usize) {
        let each = ones(left)
            .map(|at| at as usize)
            .map(|at| (distance(self.needed[at].0) + self.penalties[at], at));
        each.min_by(|one, other| one.0.total_cmp(&other.0))
            .unwrap_or_default()
    }

    /// Prim's tree over `left`, with a way on to the goal, less twice the penalties. Shows `meet`
    /// each end of each of its edges.
    fn tree(&self, left: u64, mut meet: impl FnMut(usize)) -> f64 {
        let (mut total, mut last) =
            self.nearest(left, |from| self.distances[from][self.distances.len() - 1]);
        meet(last);
        let mut outside: Vec<_> = ones(left ^ 1 << last)
            .map(|at| (f64::INFINITY, at as usize, last))
            .collect();
        while !outside.is_empty() {
            for (least, at, parent) in &mut outside {
                let (one, other) = (self.needed[*at].0, self.needed[last].0);
                let cost = self.distances[one][other].min(self.distances[other][one])
                    + self.penalties[*at]
                    + self.penalties[last];
                if cost < *least {
                    (*least, *parent) = (cost, last);
                }
            }
            let nearest = (0..outside.len())
                .min_by(|&one, &other| outside[one].0.total_cmp(&outside[other].0));
            let (cost, at, parent) = outside.swap_remove(nearest.unwrap_or(0));
            [at, parent].into_iter().for_each(&mut meet);
            (total, last) = (total + cost, at);
        }
        total
            - 2.0
                * ones(left)
                    .map(|at| self.penalties[at as usize])
                    .sum::<f64>()
    }

    /// Raises the penalty of each point that the tree meets more than twice, and lowers the others',
    /// so that the tree comes to look like a route.
    fn tune(&mut self, start: usize) {
        let count = self.needed.len();
        let all = u64::MAX.unbounded_shr(64 - count as u32);
        let (mut best, mut step) = ((0.0, self.penalties.clone()), None);
        // A few points have too few orders to be worth it.
        for _ in 0..if count > 6 { PENALTY_ROUNDS } else { 0 } {
            let mut degrees = vec![-2.0; count];
            let (way_in, first) = self.nearest(all, |to| self.distances[start][to]);
            degrees[first] += 1.0;
            let bound = way_in + self.tree(all, |at| degrees[at] += 1.0);
            if !bound.is_finite() {
                break;
            }
            if bound > best.0 {
                best = (bound, self.penalties.clone());
            }
            let step = step.get_or_insert(bound / (4 * count) as f64);
            self.penalties
                .iter_mut()
                .zip(degrees)
                .for_each(|(penalty, excess)| *penalty += *step * excess);
            *step *= 0.96;
        }
        self.penalties = best.1;
    }
}
