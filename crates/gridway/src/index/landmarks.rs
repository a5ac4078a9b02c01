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
use std::hint::{black_box, select_unpredictable};

use fearless_simd::{Level, dispatch};

use super::graph::Graph;
use super::grower::{EDGE_WORK, HEAP_WORK};
use super::meter::{Meter, Spent};
use super::subgoals::Subgoals;
use super::sweep::push_if;
use super::trip::Trip;
use crate::parts::BucketRing;

pub(crate) const LANDMARKS: usize = 16;
/// Low enough that no sum of heights and stretches overflows.
const HIGHEST: i32 = 1 << 29;
const BATCH: usize = 32;
/// Estimates that agree above these bits, which is to about half a move, are taken together.
const LEVEL_BITS: u32 = 26;
const NONE: u32 = u32::MAX;

/// One subgoal's distances to the landmarks, rounded down, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Heights(pub [i32; LANDMARKS]);

pub(crate) struct Landmarks {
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

    /// How many times longer the routes from `seed` are than they would be with no walls.
    pub fn detour(&self, subgoals: &Subgoals, seed: u32) -> f64 {
        let (mut walked, mut direct) = (0, 1);
        for (subgoal, distance) in (0..).zip(self.distances_from(seed)) {
            if let Some(distance) = distance {
                walked += distance as u64;
                direct += self.rounded(subgoals.length(seed, subgoal)) as u64;
            }
        }
        walked as f64 / direct as f64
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
        let best = dispatch!(Level::new(), _ => self.explore(trip, open, work));
        chain.clear();
        let (length, mut last) = best?;
        while last != NONE {
            chain.push(last);
            last = open.visits[last as usize].parent;
        }
        chain.reverse();
        Some(length)
    }

    /// The best length and last subgoal. Subgoals of about the same estimate are taken a few at a
    /// time, so that their cache misses overlap, and one that is improved is taken again.
    #[inline(always)]
    fn explore(&self, trip: &Trip, open: &mut Open, work: &mut u64) -> Option<(u64, u32)> {
        open.begin(self.graph.subgoals(), trip);
        let estimate = self.estimator(trip);
        let (mut best, mut last) = (u64::MAX, NONE);
        loop {
            // Short loops that only read let many cache misses overlap.
            black_box(open.improved.iter().fold(0, |sum, &subgoal| {
                let subgoal = subgoal as usize;
                sum ^ self.heights[subgoal].0[0] ^ trip.subgoals.points[subgoal].row
            }));
            if !open.take_batch(estimate, best) {
                break;
            }
            black_box(open.batch.iter().fold(0, |sum, &subgoal| {
                let (next, stretch) = self.graph.edges(subgoal).next().unwrap_or_default();
                sum ^ u64::from(next) ^ stretch
            }));
            *work += open.batch.len() as u64;
            for at in 0..open.batch.len() {
                let subgoal = open.batch[at];
                let visit = open.visits[subgoal as usize];
                if visit.is_last && visit.length + trip.distance(1, subgoal) < best {
                    (best, last) = (visit.length + trip.distance(1, subgoal), subgoal);
                }
                for (next, stretch) in self.graph.edges(subgoal) {
                    open.reach(next, visit.length + stretch, subgoal);
                }
            }
        }
        (last != NONE).then_some((best, last))
    }

    /// A lower bound on the way left from a subgoal to the goal.
    #[inline(always)]
    fn estimator(&self, trip: &Trip) -> impl Fn(u32) -> u64 + Copy {
        // The goal is no subgoal, so its gates bound its height from each side.
        let (mut above, mut below) = ([HIGHEST; LANDMARKS], [0; LANDMARKS]);
        for (gate, length) in trip.gates(1) {
            for (landmark, height) in self.heights[gate as usize].0.into_iter().enumerate() {
                above[landmark] = above[landmark].min(height + self.rounded(length));
                below[landmark] = below[landmark].max(height - self.rounded(length));
            }
        }
        #[inline(always)]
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
    /// Whether it has been improved since it was last taken.
    is_due: bool,
    /// Whether the goal sees this subgoal.
    is_last: bool,
}

const UNVISITED: Visit = Visit {
    length: u64::MAX,
    parent: NONE,
    is_due: false,
    is_last: false,
};

/// The scratch memory of [`Landmarks::search`].
#[derive(Default)]
pub(crate) struct Open {
    visits: Vec<Visit>,
    touched: Vec<u32>,
    /// Not queued yet.
    improved: Vec<u32>,
    estimates: Vec<u64>,
    queue: BucketRing<u32>,
    batch: Vec<u32>,
}

impl Open {
    pub const BYTES_A_SUBGOAL: usize = 40;

    fn begin(&mut self, subgoals: usize, trip: &Trip) {
        for subgoal in self.touched.drain(..) {
            self.visits[subgoal as usize] = UNVISITED;
        }
        self.visits
            .resize(self.visits.len().max(subgoals), UNVISITED);
        let least = trip.subgoals.lengths().between(trip.ends[0], trip.ends[1]);
        self.queue.begin(least >> LEVEL_BITS);
        for &gate in trip.seen[1] {
            self.visits[gate as usize].is_last = true;
            self.touched.push(gate);
        }
        for (gate, length) in trip.gates(0) {
            self.reach(gate, length, NONE);
        }
    }

    #[inline(always)]
    fn reach(&mut self, subgoal: u32, length: u64, parent: u32) {
        let visit = &mut self.visits[subgoal as usize];
        let is_shorter = length < visit.length;
        visit.length = visit.length.min(length);
        visit.parent = select_unpredictable(is_shorter, parent, visit.parent);
        push_if(is_shorter, &mut self.improved, subgoal);
    }

    /// Queues the improved subgoals and fills the batch, unless none is left that could beat `best`.
    #[inline(always)]
    fn take_batch(&mut self, estimate: impl Fn(u32) -> u64, best: u64) -> bool {
        self.touched.extend_from_slice(&self.improved);
        self.estimates.clear();
        for &subgoal in &self.improved {
            let visit = &mut self.visits[subgoal as usize];
            visit.is_due = true;
            self.estimates.push(visit.length + estimate(subgoal));
        }
        for (subgoal, &total) in self.improved.drain(..).zip(&self.estimates) {
            if total < best {
                self.queue.push_near(total >> LEVEL_BITS, subgoal);
            }
        }
        self.batch.clear();
        while let Some(subgoal) = self.queue.pop() {
            let is_due = std::mem::take(&mut self.visits[subgoal as usize].is_due);
            push_if(is_due, &mut self.batch, subgoal);
            if self.batch.len() == BATCH || !self.queue.stays_level() {
                return self.queue.level << LEVEL_BITS < best;
            }
        }
        false
    }
}
