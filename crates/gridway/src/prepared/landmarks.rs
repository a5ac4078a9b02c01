//! The cheaper method: A* over subgoals, guided by their distances to a few landmarks.
//!
//! Idea: two subgoals are at least as far apart as their distances to a landmark differ (Goldberg
//! and Harrelson, 2005).
//!
//! Invariant: along no edge does a *height* change by more than the edge's length. That alone
//! makes the search exact, so heights from a file are checked for it and for nothing else.
//!
//! Worst case: a query visits every subgoal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::Graph;
use super::grower::{EDGE_WORK, HEAP_WORK};
use super::meter::{Meter, Spent};
use super::trip::Trip;

pub(super) const LANDMARKS: usize = 16;
/// Low enough that no sum of heights and stretches overflows.
const HIGHEST: i32 = 1 << 29;
const NONE: u32 = u32::MAX;

/// One subgoal's distances to the landmarks, rounded down, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Heights(pub [i32; LANDMARKS]);

pub(super) struct Landmarks {
    graph: Graph,
    pub heights: Vec<Heights>,
    /// The low bits of a length that heights leave out.
    dropped_bits: u32,
}

impl Landmarks {
    /// The work that [`Landmarks::place`] is charged.
    pub fn work(graph: &Graph) -> u64 {
        let search = graph.subgoals() as u64 * HEAP_WORK + graph.edge_count() as u64 * EDGE_WORK;
        2 * search * (LANDMARKS as u64 + 1)
    }

    /// Puts each landmark as far as can be from the others, among the subgoals that `seed` reaches.
    pub fn place(graph: Graph, cells: usize, seed: u32, meter: &mut Meter) -> Result<Self, Spent> {
        let count = graph.subgoals();
        meter.allow(count * (size_of::<Heights>() + 32))?;
        let mut landmarks = Self::new(graph, cells, vec![Heights([0; LANDMARKS]); count]);
        if count == 0 {
            return Ok(landmarks);
        }
        let mut nearest = landmarks.distances_from(seed);
        for landmark in 0..LANDMARKS {
            meter.spend(Self::work(&landmarks.graph) / LANDMARKS as u64)?;
            let farthest = (0..count as u32).max_by_key(|&subgoal| nearest[subgoal as usize]);
            let distances = landmarks.distances_from(farthest.unwrap_or(seed));
            for (subgoal, distance) in distances.into_iter().enumerate() {
                landmarks.heights[subgoal].0[landmark] = distance.unwrap_or(0);
                if landmark == 0 || distance < nearest[subgoal] {
                    nearest[subgoal] = distance;
                }
            }
        }
        Ok(landmarks)
    }

    /// `None` unless the heights keep the invariant.
    pub fn prove(graph: Graph, cells: usize, heights: Vec<Heights>) -> Option<Self> {
        let in_range = |heights: &Heights| heights.0.iter().all(|h| (0..=HIGHEST).contains(h));
        (heights.len() == graph.subgoals() && heights.iter().all(in_range)).then_some(())?;
        let landmarks = Self::new(graph, cells, heights);
        let is_gentle = |(subgoal, here): (u32, &Heights)| {
            landmarks.graph.edges(subgoal).all(|(next, length)| {
                let pairs = here.0.iter().zip(landmarks.heights[next as usize].0);
                let climb = landmarks.rounded(length);
                pairs.fold(true, |gentle, (here, there)| {
                    gentle & (there - here <= climb)
                })
            })
        };
        (0..)
            .zip(&landmarks.heights)
            .all(is_gentle)
            .then_some(landmarks)
    }

    fn new(graph: Graph, cells: usize, heights: Vec<Heights>) -> Self {
        Self {
            graph,
            heights,
            dropped_bits: (cells.ilog2() + 1).min(26),
        }
    }

    #[inline]
    fn rounded(&self, length: u64) -> i32 {
        (length >> self.dropped_bits).min(HIGHEST as u64) as i32
    }

    fn distances_from(&self, source: u32) -> Vec<Option<i32>> {
        let mut distances = vec![None; self.graph.subgoals()];
        distances[source as usize] = Some(0);
        let mut heap = BinaryHeap::from([Reverse(u64::from(source))]);
        while let Some(Reverse(packed)) = heap.pop() {
            let (distance, subgoal) = ((packed >> 32) as i32, packed as u32);
            if distances[subgoal as usize] != Some(distance) {
                continue;
            }
            for (next, length) in self.graph.edges(subgoal) {
                let distance = HIGHEST.min(distance + self.rounded(length));
                if distances[next as usize].is_none_or(|old| distance < old) {
                    distances[next as usize] = Some(distance);
                    heap.push(Reverse((distance as u64) << 32 | u64::from(next)));
                }
            }
        }
        distances
    }

    /// The length of a best route, whose subgoals it lists in `chain`.
    pub fn search(
        &self,
        trip: &Trip,
        open: &mut Open,
        chain: &mut Vec<u32>,
        work: &mut u64,
    ) -> Option<u64> {
        open.begin(self.graph.subgoals());
        let estimate = self.estimator(trip);
        for &gate in trip.seen[1] {
            open.visits[gate as usize].is_last = true;
            open.touched.push(gate);
        }
        for (gate, length) in trip.gates(0) {
            open.reach(gate, length, NONE, &estimate);
        }
        let (mut best, mut last) = (u64::MAX, NONE);
        while let Some(subgoal) = open.pop_below(best) {
            let visit = open.visits[subgoal as usize];
            *work += 1;
            if visit.is_last && visit.length + trip.distance(1, subgoal) < best {
                (best, last) = (visit.length + trip.distance(1, subgoal), subgoal);
            }
            for (next, stretch) in self.graph.edges(subgoal) {
                open.reach(next, visit.length + stretch, subgoal, &estimate);
            }
        }
        chain.clear();
        while last != NONE {
            chain.push(last);
            last = open.visits[last as usize].parent;
        }
        chain.reverse();
        (best < u64::MAX).then_some(best)
    }

    /// A lower bound on the way left from a subgoal to the goal.
    fn estimator(&self, trip: &Trip) -> impl Fn(u32) -> u64 {
        // The goal is no subgoal, so its gates bound its height from each side.
        let (mut above, mut below) = ([HIGHEST; LANDMARKS], [0; LANDMARKS]);
        for (gate, length) in trip.gates(1) {
            for (landmark, height) in self.heights[gate as usize].0.into_iter().enumerate() {
                above[landmark] = above[landmark].min(height + self.rounded(length));
                below[landmark] = below[landmark].max(height - self.rounded(length));
            }
        }
        move |subgoal| {
            let heights = &self.heights[subgoal as usize].0;
            let gap = |at: usize| (above[at] - heights[at]).max(heights[at] - below[at]);
            let widest = (0..LANDMARKS).map(gap).fold(0, i32::max);
            trip.distance(1, subgoal)
                .max((widest as u64) << self.dropped_bits)
        }
    }

    pub fn bytes(&self) -> usize {
        self.graph.bytes() + size_of_val(&self.heights[..])
    }
}

#[derive(Clone, Copy)]
struct Visit {
    length: u64,
    parent: u32,
    is_closed: bool,
    /// Whether the goal sees this subgoal.
    is_last: bool,
}

const UNVISITED: Visit = Visit {
    length: u64::MAX,
    parent: NONE,
    is_closed: false,
    is_last: false,
};

/// The scratch memory of [`Landmarks::search`].
#[derive(Default)]
pub(super) struct Open {
    visits: Vec<Visit>,
    touched: Vec<u32>,
    /// The estimated total, then the estimate of what is left to break ties, then the subgoal.
    heap: BinaryHeap<Reverse<u128>>,
}

impl Open {
    pub const BYTES_A_SUBGOAL: usize = 40;

    fn begin(&mut self, subgoals: usize) {
        for subgoal in self.touched.drain(..) {
            self.visits[subgoal as usize] = UNVISITED;
        }
        self.visits
            .resize(self.visits.len().max(subgoals), UNVISITED);
        self.heap.clear();
    }

    #[inline(always)]
    fn reach(&mut self, subgoal: u32, length: u64, parent: u32, estimate: impl Fn(u32) -> u64) {
        let visit = &mut self.visits[subgoal as usize];
        if length < visit.length {
            (visit.length, visit.parent) = (length, parent);
            self.touched.push(subgoal);
            let left = estimate(subgoal);
            let low = left >> 26 << 32 | u64::from(subgoal);
            self.heap
                .push(Reverse(u128::from(length + left) << 64 | u128::from(low)));
        }
    }

    #[inline]
    fn pop_below(&mut self, bound: u64) -> Option<u32> {
        loop {
            let Reverse(key) = self.heap.pop().filter(|key| key.0 >> 64 < bound.into())?;
            if !std::mem::replace(&mut self.visits[key as u32 as usize].is_closed, true) {
                return Some(key as u32);
            }
        }
    }
}
