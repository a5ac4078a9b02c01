//! Dijkstra's search over whole walkers, and the replay of a given path.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use gridway::Objective;

use super::walk::{Totals, Walker, World};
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
        let mut best = None;
        self.explore(|spot, totals| {
            best = self.goals.contains(&spot).then_some(totals);
            best.is_some()
        });
        best
    }

    /// The totals of a best route to each cell that has one.
    pub fn best_to_each(&self) -> HashMap<Spot, Totals> {
        let mut best = HashMap::new();
        self.explore(|spot, totals| {
            best.entry(spot).or_insert(totals);
            false
        });
        best
    }

    /// The totals of `path`, if it is a legal route that ends anywhere.
    pub fn replay(&self, path: &[Spot]) -> Option<Totals> {
        let world = World::new(self);
        let start = path.first().filter(|start| self.starts.contains(start))?;
        let mut now = (world.begin(*start)?, Totals::default());
        for &spot in &path[1..] {
            let mut choices = world.successors(&now.0, now.1).into_iter();
            now = choices.find(|(walker, _)| walker.at == spot)?;
        }
        world.is_finished(&now.0).then_some(now.1)
    }

    /// Offers each finished route to `stop`, best first, until it says yes.
    fn explore(&self, mut stop: impl FnMut(Spot, Totals) -> bool) {
        let world = World::new(self);
        let (first, second) = self.minimize;
        let facing_matters = [Some(first), second].contains(&Some(Objective::Turns))
            || self.turn_cost > 0.0
            || self.turn_at.is_some()
            || self.straight.is_some();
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
            queue.extend(world.successors(&walker, totals).into_iter().map(entry));
        }
    }
}
