//! Grows the tree of best routes from one subgoal that no hub so far lies on.
//!
//! This is Dijkstra's search, cut short at each subgoal whose distance the labels give already.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::forest::{FAR, Link, Packing};
use super::graph::Graph;
use super::meter::{Meter, Spent};

/// The work of one trip through the heap, and of looking at one edge.
pub(crate) const HEAP_WORK: u64 = 64;
pub(crate) const EDGE_WORK: u64 = 3;

/// A subgoal of the last tree grown.
#[derive(Clone, Copy)]
struct Twig {
    subgoal: u32,
    parent: u32,
    /// It and all below it.
    size: u32,
    /// The child with the most below it.
    heaviest: u32,
    /// Its place in the forest, and the place of its next child.
    place: u32,
    free_place: u32,
}

pub(crate) struct Grower<'a> {
    graph: &'a Graph,
    packing: Packing,
    /// For each subgoal, its hubs so far with the distance to each.
    labels: Vec<Vec<u64>>,
    hubs: u32,
    by_hub: Vec<u64>,
    /// For each subgoal, its distance from the root and the twig that it was reached from.
    reached: Vec<(u64, u32)>,
    touched: Vec<u32>,
    heap: BinaryHeap<Reverse<u64>>,
    twigs: Vec<Twig>,
}

impl<'a> Grower<'a> {
    /// What it holds for each subgoal, apart from label entries.
    pub const BYTES_A_SUBGOAL: usize = 96;

    pub fn new(graph: &'a Graph, packing: Packing) -> Self {
        let count = graph.subgoals();
        Self {
            graph,
            packing,
            labels: vec![Vec::new(); count],
            hubs: 0,
            by_hub: vec![FAR; count],
            reached: vec![(FAR, 0); count],
            touched: Vec::new(),
            heap: BinaryHeap::new(),
            twigs: Vec::new(),
        }
    }

    /// Grows the tree of `root`, which is no hub yet, and adds it to `forest` depth first.
    pub fn grow(
        &mut self,
        root: u32,
        forest: &mut Vec<Link>,
        meter: &mut Meter,
    ) -> Result<(), Spent> {
        for subgoal in self.touched.drain(..) {
            self.reached[subgoal as usize].0 = FAR;
        }
        self.packing
            .spread(&self.labels[root as usize], &mut self.by_hub);
        let work = self.search(root)?;
        self.packing
            .wipe(&self.labels[root as usize], &mut self.by_hub);
        u32::try_from(forest.len() + self.twigs.len()).map_err(|_| Spent)?;
        self.lay_out(forest);
        meter.spend(work)
    }

    /// The skeleton dimension of the last tree (Kosowski and Viennot, 2017), summed over all scales:
    /// how many branches at each distance go on for half as far again.
    pub fn skeleton_of_last_tree(&self) -> f64 {
        let length = |twig: &Twig| self.reached[twig.subgoal as usize].0;
        let (mut farthest, mut sum) = (vec![0; self.twigs.len()], 0.0);
        for (at, twig) in self.twigs.iter().enumerate().skip(1).rev() {
            let (parent, here) = (twig.parent as usize, length(twig));
            let (before, reach) = (length(&self.twigs[parent]), farthest[at].max(here));
            farthest[parent] = farthest[parent].max(reach);
            sum += here.min(reach / 3 * 2).saturating_sub(before) as f64 / here as f64;
        }
        sum
    }

    /// Makes the root of the last tree the next hub.
    pub fn label_last_tree(&mut self) {
        for twig in &self.twigs {
            let length = self.reached[twig.subgoal as usize].0;
            self.labels[twig.subgoal as usize].push(self.packing.pack(length, self.hubs));
        }
        self.hubs += 1;
    }

    fn search(&mut self, root: u32) -> Result<u64, Spent> {
        let (packing, mut work) = (self.packing, 0);
        self.twigs.clear();
        self.reach(root, 0, 0);
        while let Some(Reverse(packed)) = self.heap.pop() {
            let (length, subgoal) = (packing.length(packed), packing.number(packed));
            let ((best, parent), label) = (self.reached[subgoal], &self.labels[subgoal]);
            work += HEAP_WORK;
            if length > best {
                continue;
            }
            if length > packing.longest {
                return Err(Spent);
            }
            work += label.len() as u64;
            if packing.covers(label, &self.by_hub, length) {
                continue;
            }
            let twig = self.twigs.len() as u32;
            self.twigs.push(Twig {
                subgoal: subgoal as u32,
                parent,
                size: 1,
                heaviest: 0,
                place: 0,
                free_place: 0,
            });
            let edges = self.graph.edges(subgoal as u32);
            work += EDGE_WORK * edges.len() as u64;
            for (next, stretch) in edges {
                self.reach(next, length + stretch, twig);
            }
        }
        Ok(work)
    }

    #[inline(always)]
    fn reach(&mut self, subgoal: u32, length: u64, parent: u32) {
        let reached = &mut self.reached[subgoal as usize];
        if length < reached.0 {
            *reached = (length, parent);
            self.touched.push(subgoal);
            self.heap.push(Reverse(self.packing.pack(length, subgoal)));
        }
    }

    /// The heaviest child comes right after its parent, so a walk to the root reads memory in order.
    fn lay_out(&mut self, forest: &mut Vec<Link>) {
        let twigs = &mut self.twigs;
        for child in (1..twigs.len()).rev() {
            let (parent, size) = (twigs[child].parent as usize, twigs[child].size);
            let heaviest = twigs[parent].heaviest as usize;
            if heaviest == 0 || size > twigs[heaviest].size {
                twigs[parent].heaviest = child as u32;
            }
            twigs[parent].size += size;
        }
        let root = Link {
            subgoal: twigs[0].subgoal,
            parent: forest.len() as u32,
        };
        forest.resize(forest.len() + twigs.len(), root);
        twigs[0].place = root.parent;
        for at in 0..twigs.len() {
            let twig = twigs[at];
            let parent = &mut twigs[twig.parent as usize];
            let link = Link {
                subgoal: twig.subgoal,
                parent: parent.place,
            };
            let place = if at == 0 {
                parent.place
            } else if parent.heaviest as usize == at {
                parent.place + 1
            } else {
                parent.free_place += twig.size;
                parent.free_place - twig.size
            };
            forest[place as usize] = link;
            twigs[at].place = place;
            twigs[at].free_place = place.wrapping_add(1 + twigs[twig.heaviest as usize].size);
        }
    }
}
