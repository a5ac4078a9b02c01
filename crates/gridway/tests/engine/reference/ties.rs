//! Every best route, by relaxing a whole graph of walkers until nothing changes.

use std::collections::{BTreeMap, BTreeSet};

use gridway::Objective;

use super::walk::{Totals, Walker, World};
use super::{Delta, Puzzle, Spot};

impl Puzzle {
    /// The number of best routes and their cells, or `None` if there is no end to them.
    pub fn count_best(&self) -> Option<(u128, BTreeSet<Spot>)> {
        let Some(best) = self.best() else {
            return Some((0, BTreeSet::new()));
        };
        let (mut puzzle, mut ceiling) = (self.clone(), u128::MAX);
        if let (Objective::Worst, Some(second)) = self.minimize {
            (puzzle.minimize, ceiling) = ((second, None), best.exact(Objective::Worst));
        }
        let (world, best) = (World::new(&puzzle), puzzle.rank(&best));
        let onward = |walker: &Walker, totals: Totals| {
            let moves = world.successors(walker, totals).into_iter();
            moves.filter(|made| {
                made.totals.exact(Objective::Worst) <= ceiling && puzzle.rank(&made.totals) <= best
            })
        };
        let starts: BTreeSet<_> = self
            .starts
            .iter()
            .filter_map(|&start| world.begin(start))
            .collect();
        let mut least: BTreeMap<_, _> = starts
            .iter()
            .map(|start| (start.clone(), Totals::default()))
            .collect();
        let mut changed: BTreeSet<_> = least.keys().cloned().collect();
        while let Some(walker) = changed.pop_first() {
            for made in onward(&walker, least[&walker]) {
                if least
                    .get(&made.walker)
                    .is_none_or(|old| puzzle.rank(&made.totals) < puzzle.rank(old))
                {
                    changed.insert(made.walker.clone());
                    least.insert(made.walker, made.totals);
                }
            }
        }
        let mut before: BTreeMap<Walker, Vec<&Walker>> = BTreeMap::new();
        for (walker, &totals) in &least {
            for made in onward(walker, totals) {
                if puzzle.rank(&made.totals) == puzzle.rank(&least[&made.walker]) {
                    before.entry(made.walker).or_default().push(walker);
                }
            }
        }
        // Routes by their number of moves, from the end. One longer than the graph has a circle.
        let ends = least
            .keys()
            .filter(|end| self.goals.contains(&end.at) && world.is_finished(end));
        let mut layer: BTreeMap<&Walker, u128> = ends.map(|end| (end, 1)).collect();
        let (mut count, mut seen) = (0u128, BTreeSet::new());
        for moves in 0.. {
            seen.extend(layer.keys().copied());
            if layer.is_empty() {
                break;
            } else if moves > seen.len() {
                return None;
            }
            for (walker, routes) in std::mem::take(&mut layer) {
                count = count.saturating_add(routes * u128::from(starts.contains(walker)));
                for &earlier in before.get(walker).into_iter().flatten() {
                    let known = layer.entry(earlier).or_default();
                    *known = known.saturating_add(routes);
                }
            }
        }
        Some((count, seen.into_iter().map(|walker| walker.at).collect()))
    }

    /// The offsets with which a best route from `spot` can begin, under rules with no memory.
    pub fn best_first_moves(&self, spot: Spot) -> Vec<Delta> {
        let from = |start| Self {
            starts: vec![start],
            ..self.clone()
        };
        let (world, best) = (World::new(self), from(spot).best());
        let (Some(walker), Some(best), false) =
            (world.begin(spot), best, self.goals.contains(&spot))
        else {
            return Vec::new();
        };
        let rank = |totals: &Totals| (totals.exact(self.minimize.0), totals.exact(Objective::Cost));
        let mut offsets = Vec::new();
        for first in world.successors(&walker, Totals::default()) {
            let mut queue = BTreeSet::from([(rank(&first.totals), first.totals, first.walker)]);
            let mut done = BTreeSet::new();
            while let Some((so_far, totals, walker)) =
                queue.pop_first().filter(|way| way.0 <= rank(&best))
            {
                if self.goals.contains(&walker.at) && so_far == rank(&best) {
                    offsets.extend(first.offset);
                    break;
                } else if done.insert(walker.at) {
                    let moves = world.successors(&walker, totals).into_iter();
                    queue.extend(moves.map(|made| (rank(&made.totals), made.totals, made.walker)));
                }
            }
        }
        offsets
    }
}
