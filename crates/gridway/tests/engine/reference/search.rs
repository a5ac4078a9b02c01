//! Dijkstra's search over whole walkers, and the replay of a given path.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashMap, HashSet};

use gridway::Objective;

use super::walk::{Made, Totals, Walker, World};
use super::{Puzzle, Spot};

impl Puzzle {
    /// The objectives' values, which order routes from best to worst.
    pub fn rank(&self, totals: &Totals) -> (u128, u128) {
        let (first, second) = self.minimize;
        (
            totals.exact(first),
            second.map_or(0, |second| totals.exact(second)),
        )
    }

    /// The totals of a best route to a goal.
    pub fn best(&self) -> Option<Totals> {
        let search = |puzzle: &Self, ceiling| {
            let mut best = None;
            puzzle.explore(ceiling, |spot, totals| {
                best = self.goals.contains(&spot).then_some(totals);
                best.is_some()
            });
            best
        };
        let best = search(self, u128::MAX)?;
        let (Objective::Worst, Some(second)) = self.minimize else {
            return Some(best);
        };
        let minimize = (second, None);
        search(
            &Self {
                minimize,
                ..self.clone()
            },
            best.exact(Objective::Worst),
        )
    }

    /// The totals of a best route to each cell that has one.
    pub fn best_to_each(&self) -> HashMap<Spot, Totals> {
        let mut best = HashMap::new();
        self.explore(u128::MAX, |spot, totals| {
            best.entry(spot).or_insert(totals);
            false
        });
        best
    }

    /// The totals of `path`, if it is a legal route that ends anywhere.
    pub fn replay(&self, path: &[Spot]) -> Option<Totals> {
        self.replay_where(path, |_, _| true)
    }

    /// The same, by the cheapest of the moves that `fits` takes for each step.
    pub fn replay_where(
        &self,
        path: &[Spot],
        fits: impl Fn(usize, &Made) -> bool,
    ) -> Option<Totals> {
        let world = World::new(self);
        let start = path.first().filter(|start| self.starts.contains(start))?;
        let mut now = BTreeSet::from([(Totals::default(), world.begin(*start)?)]);
        for (step, &spot) in path[1..].iter().enumerate() {
            let choices = now
                .iter()
                .flat_map(|(totals, walker)| world.successors(walker, *totals));
            let fitting = choices.filter(|made| made.walker.at == spot && fits(step, made));
            now = fitting.map(|made| (made.totals, made.walker)).collect();
        }
        now.into_iter()
            .find(|way| world.is_finished(&way.1))
            .map(|way| way.0)
    }

    /// Offers each finished route to `stop`, best first, until it says yes. No move costs more than
    /// `ceiling`.
    fn explore(&self, ceiling: u128, mut stop: impl FnMut(Spot, Totals) -> bool) {
        let world = World::new(self);
        let (first, second) = self.minimize;
        let facing_matters = [Some(first), second].contains(&Some(Objective::Turns))
            || self.turn_cost > 0.0
            || self.turn_at.is_some()
            || self.straight.is_some();
        // Totals order by cost first, so ties go to the cheapest.
        let entry =
            |(walker, totals): (Walker, Totals)| Reverse((self.rank(&totals), totals, walker));
        let walkers = self.starts.iter().filter_map(|&start| world.begin(start));
        let mut queue: BinaryHeap<_> = walkers
            .map(|walker| entry((walker, Totals::default())))
            .collect();
        let mut done = HashSet::new();
        while let Some(Reverse((_, totals, walker))) = queue.pop() {
            let mut key = walker.clone();
            key.facing = key.facing.filter(|_| facing_matters);
            if !done.insert(key) {
                continue;
            }
            if world.is_finished(&walker) && stop(walker.at, totals) {
                return;
            }
            let moves = world.successors(&walker, totals).into_iter();
            let allowed = moves.filter(|made| made.totals.exact(Objective::Worst) <= ceiling);
            queue.extend(allowed.map(|made| entry((made.walker, made.totals))));
        }
    }
}
