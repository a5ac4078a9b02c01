//! Works out hub labels from a forest with one tree for each hub, and proves the forest right on
//! the way. It may come from a file, so nothing about it is taken on trust.
//!
//! Invariant: each link of a tree is an edge, no edge within a tree is a short cut, and each edge
//! that leaves a tree ends where an earlier hub gives a route at least as short. Then take the
//! earliest hub on any best route between two subgoals: a best route from it to either cannot
//! leave its tree, so both labels hold it at its true distance.
//!
//! Worst case: one label is read for each edge of each link.

use super::forest::{FAR, Link, Packing};
use super::graph::Graph;
use super::hubs::Hubs;

impl Hubs {
    /// `None` unless the forest gives exact labels for this graph.
    pub fn prove(graph: &Graph, packing: Packing, forest: Vec<Link>) -> Option<Self> {
        let count = graph.subgoals();
        u32::try_from(forest.len()).ok()?;
        let mut starts = vec![0; count + 1];
        for link in &forest {
            *starts[1..].get_mut(link.subgoal as usize)? += 1;
        }
        for subgoal in 0..count {
            starts[subgoal + 1] += starts[subgoal];
        }
        let mut proof = Proof {
            graph,
            ends: starts[..count].to_vec(),
            distances: vec![FAR; count],
            by_hub: vec![FAR; count],
            exits: Vec::new(),
            is_exit: vec![false; count],
            hubs: Self {
                packing,
                starts,
                entries: vec![0; forest.len()],
                places: vec![0; forest.len()],
                forest,
            },
        };
        let mut root = 0;
        for hub in 0..count as u32 {
            root = proof.add_tree(hub, root)?;
        }
        (root == proof.hubs.forest.len()).then_some(proof.hubs)
    }
}

struct Proof<'a> {
    graph: &'a Graph,
    hubs: Hubs,
    /// Where each label ends so far.
    ends: Vec<u32>,
    /// From the root of the tree in hand: [`FAR`] outside it, and [`IS_HUB`] for earlier roots.
    distances: Vec<u64>,
    by_hub: Vec<u64>,
    /// The subgoals just outside the tree in hand.
    exits: Vec<u32>,
    is_exit: Vec<bool>,
}

/// No route is shorter than this, so no edge to an earlier hub needs a second look.
const IS_HUB: u64 = 0;

impl Proof<'_> {
    /// Checks the tree that starts at `root`, adds it to the labels, and returns where it ends.
    fn add_tree(&mut self, hub: u32, root: usize) -> Option<usize> {
        let end = self.measure(root)?;
        self.check_edges(root, end)?;
        let Hubs {
            forest,
            packing,
            entries,
            places,
            ..
        } = &mut self.hubs;
        for (link, place) in forest[root..end].iter().zip(root as u32..) {
            let subgoal = link.subgoal as usize;
            let entry = self.ends[subgoal] as usize;
            self.ends[subgoal] += 1;
            entries[entry] =
                packing.pack(std::mem::replace(&mut self.distances[subgoal], FAR), hub);
            places[entry] = place;
        }
        self.distances[forest[root].subgoal as usize] = IS_HUB;
        Some(end)
    }

    /// Sets the distances along the tree's links, and returns where the tree ends.
    fn measure(&mut self, root: usize) -> Option<usize> {
        let forest = &self.hubs.forest;
        let mut place = root;
        while let Some(link) = forest.get(place) {
            let parent = link.parent as usize;
            let distance = if parent == place {
                if place > root {
                    break;
                }
                0
            } else {
                let parent = forest[root..place].get(parent.checked_sub(root)?)?.subgoal;
                let (_, stretch) = self
                    .graph
                    .edges(link.subgoal)
                    .find(|edge| edge.0 == parent)?;
                self.distances[parent as usize] + stretch
            };
            let old = std::mem::replace(&mut self.distances[link.subgoal as usize], distance);
            if old != FAR || distance > self.hubs.packing.longest {
                return None;
            }
            place += 1;
        }
        (place > root).then_some(place)
    }

    fn check_edges(&mut self, root: usize, end: usize) -> Option<()> {
        let Hubs {
            forest,
            packing,
            starts,
            entries,
            ..
        } = &self.hubs;
        let label = |subgoal: u32| {
            &entries[starts[subgoal as usize] as usize..self.ends[subgoal as usize] as usize]
        };
        packing.spread(label(forest[root].subgoal), &mut self.by_hub);
        for link in &forest[root..end] {
            let distance = self.distances[link.subgoal as usize];
            for (next, stretch) in self.graph.edges(link.subgoal) {
                let known = &mut self.distances[next as usize];
                if distance + stretch < *known {
                    if *known == FAR {
                        self.exits.push(next);
                        self.is_exit[next as usize] = true;
                    }
                    let covered = packing.covers(label(next), &self.by_hub, distance + stretch);
                    (covered && self.is_exit[next as usize]).then_some(())?;
                    // The cover just found serves any longer way to the same exit.
                    *known = distance + stretch;
                }
            }
        }
        packing.wipe(label(forest[root].subgoal), &mut self.by_hub);
        for exit in self.exits.drain(..) {
            self.distances[exit as usize] = FAR;
            self.is_exit[exit as usize] = false;
        }
        Some(())
    }
}
