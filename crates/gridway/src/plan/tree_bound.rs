//! A lower bound on a route that must still visit some points: their minimum spanning tree.
//!
//! Held and Karp's penalties are added to the points, tuned once so that the tree over all of them
//! looks like a route. The bound holds for any penalties, so they serve every subset.

use std::collections::HashMap;

use crate::grid::ones;

/// The penalties rarely improve after this many rounds.
const PENALTY_ROUNDS: usize = 120;

pub(super) struct TreeBound {
    /// The points that every route visits, each with a thing that only it gives.
    needed: Vec<(usize, u64)>,
    /// With every door open.
    distances: Vec<Vec<f64>>,
    /// What has been added to the ways out of each point, and taken off those into it.
    tilts: Vec<f64>,
    penalties: Vec<f64>,
    is_whole: bool,
    /// More than the sums of penalties can be off by.
    rounding: f64,
    /// For each set of needed points: their tree, and the way on to the goal.
    trees: HashMap<u64, f64>,
}

impl TreeBound {
    /// The last two points of `distances` are the start and the goal.
    pub fn new(mut distances: Vec<Vec<f64>>, needed: Vec<(usize, u64)>) -> Self {
        let start = distances.len() - 2;
        for via in 0..start {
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
            rounding: 1e-13
                * distances
                    .iter()
                    .flatten()
                    .copied()
                    .filter(|cost| cost.is_finite())
                    .fold(0.0, f64::max),
            needed,
            tilts: vec![0.0; distances.len()],
            distances,
            trees: HashMap::new(),
        };
        bound.level();
        bound.tune(start);
        bound
    }

    pub fn from(&mut self, point: usize, held: u64) -> f64 {
        let bound = self.unrounded(point, held) - self.rounding;
        (if self.is_whole { bound.ceil() } else { bound }).max(0.0)
    }

    fn unrounded(&mut self, point: usize, held: u64) -> f64 {
        let missing = (0..)
            .zip(&self.needed)
            .map(|(bit, needed)| u64::from(needed.1 & held == 0) << bit);
        let (left, direct) = (
            missing.sum::<u64>(),
            self.distances[point][self.distances.len() - 1],
        );
        if left == 0 {
            return direct - self.tilts[point];
        }
        let tree = self
            .trees
            .get(&left)
            .copied()
            .unwrap_or_else(|| self.tree(left, |_| ()));
        self.trees.insert(left, tree);
        let by_tree = self.nearest(left, |to| self.distances[point][to]).0 + tree;
        by_tree.max(direct) - self.tilts[point]
    }

    /// Over cell costs, the ways there and back differ by the costs of their ends. A tree has no
    /// direction and would take the cheaper, so this evens them out first.
    fn level(&mut self) {
        let Some(&(first, _)) = self.needed.first() else {
            return;
        };
        for &(point, _) in &self.needed {
            let tilt = (self.distances[first][point] - self.distances[point][first]) / 2.0;
            self.tilts[point] = if tilt.is_finite() { tilt } else { 0.0 };
        }
        for (row, from) in self.distances.iter_mut().zip(&self.tilts) {
            row.iter_mut()
                .zip(&self.tilts)
                .for_each(|(cost, to)| *cost += from - to);
        }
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
