//! Hub labels: each subgoal lists a few hubs and its distance to each, so that any two labels
//! share a hub that lies on a best route between them.
//!
//! Invariant: see [`super::proof`], which is the only way to make them.
//!
//! Worst case: a query reads the labels of all subgoals in sight of its two ends.

use std::hint::black_box;

use super::forest::{FAR, Link, Packing};
use super::gates::Gates;

pub(crate) struct Hubs {
    pub forest: Vec<Link>,
    pub packing: Packing,
    /// Where each subgoal's label starts, and then where the last one ends.
    pub starts: Vec<u32>,
    /// A distance and a hub, packed. Within a label the hubs rise.
    pub entries: Vec<u64>,
    /// For each entry, its subgoal's place in its hub's tree.
    pub places: Vec<u32>,
}

/// The best hub between two ends.
pub(crate) struct Meeting {
    pub length: u64,
    hub: usize,
    /// The subgoals at which the route from each end first bends.
    gates: [u32; 2],
}

impl Hubs {
    pub const BYTES_A_LINK: usize = size_of::<Link>() + size_of::<u64>() + size_of::<u32>();

    #[inline(always)]
    fn label(&self, subgoal: u32) -> &[u64] {
        let subgoal = subgoal as usize;
        &self.entries[self.starts[subgoal] as usize..self.starts[subgoal + 1] as usize]
    }

    /// Finds the best hub, if any is shared. `by_hub` is all [`FAR`], before and after.
    pub fn meet(&self, gates: &Gates, by_hub: &mut Vec<u64>, work: &mut u64) -> Option<Meeting> {
        let packing = self.packing;
        // Reading the first cache lines of all the labels lets their misses overlap.
        let all = gates.seen.iter().flat_map(|gates| gates.iter());
        black_box(all.fold(0, |sum, &gate| {
            let start = self.starts[gate as usize] as usize;
            let line = |line: usize| self.entries.get(start + 8 * line).unwrap_or(&0);
            sum ^ line(0) ^ line(1) ^ line(2)
        }));
        // One end's labels are read twice, so that is the end with fewer.
        let near = usize::from(gates.seen[1].len() < gates.seen[0].len());
        self.gather(gates.of_end(near), by_hub);
        let (mut best, mut far_gate) = (FAR, 0);
        for (gate, from_gate) in gates.of_end(1 - near) {
            let total = self.best_through(self.label(gate), by_hub) + packing.pack(from_gate, 0);
            if total < best {
                (best, far_gate) = (total, gate);
            }
            *work += self.label(gate).len() as u64;
        }
        let hub = packing.number(best);
        let mut best_gates = [far_gate; 2];
        best_gates[near] = packing.number(by_hub[hub]) as u32;
        for &gate in gates.seen[near] {
            packing.wipe(self.label(gate), by_hub);
            *work += self.label(gate).len() as u64;
        }
        let length = packing.length(best);
        (best < FAR).then_some(Meeting {
            length,
            hub,
            gates: best_gates,
        })
    }

    /// Sets each hub of some gates to the distance from their cell, packed with the best gate.
    #[inline(always)]
    fn gather(&self, gates: impl Iterator<Item = (u32, u64)>, by_hub: &mut Vec<u64>) {
        by_hub.resize(by_hub.len().max(self.starts.len()), FAR);
        let (packing, by_hub) = (self.packing, &mut by_hub[..]);
        for (gate, to_gate) in gates {
            let to_gate = packing.pack(to_gate, gate);
            for &entry in self.label(gate) {
                let hub = packing.number(entry);
                by_hub[hub] = by_hub[hub].min(entry - hub as u64 + to_gate);
            }
        }
    }

    /// The least length by way of a hub of `label`, packed with that hub, or else [`FAR`].
    #[inline(always)]
    fn best_through(&self, label: &[u64], by_hub: &[u64]) -> u64 {
        let through = label.iter().map(|&entry| {
            let to_hub = by_hub[self.packing.number(entry)];
            to_hub - self.packing.number(to_hub) as u64 + entry
        });
        through.fold(FAR, u64::min)
    }

    /// One label for a cell, out of those of its gates. `by_hub` is as for [`Hubs::meet`].
    pub fn merge(
        &self,
        gates: impl Iterator<Item = (u32, u64)> + Clone,
        by_hub: &mut Vec<u64>,
    ) -> Vec<u64> {
        self.gather(gates.clone(), by_hub);
        let hubs = gates.flat_map(|(gate, _)| self.label(gate));
        let merged = hubs.filter_map(|&entry| {
            let hub = self.packing.number(entry);
            let to_hub = std::mem::replace(&mut by_hub[hub], FAR);
            (to_hub < FAR).then(|| self.packing.pack(self.packing.length(to_hub), hub as u32))
        });
        merged.collect()
    }

    /// The lengths from the cell of one merged label to those of `others`, by way of a subgoal.
    pub fn lengths(
        &self,
        one: &[u64],
        others: &[Vec<u64>],
        by_hub: &mut [u64],
    ) -> Vec<Option<u64>> {
        self.packing.spread(one, by_hub);
        let totals = others.iter().map(|other| self.best_through(other, by_hub));
        let lengths = totals.map(|total| (total < FAR).then(|| self.packing.length(total)));
        let lengths = lengths.collect();
        self.packing.wipe(one, by_hub);
        lengths
    }

    /// Lists the subgoals on the route through a meeting.
    pub fn trace(&self, meeting: &Meeting, chain: &mut Vec<u32>) {
        let [first, last] = meeting.gates.map(|gate| {
            let before_hub = |&entry: &u64| self.packing.number(entry) < meeting.hub;
            let entry = self.label(gate).partition_point(before_hub);
            self.places[self.starts[gate as usize] as usize + entry]
        });
        chain.clear();
        self.climb(first, chain);
        chain.pop();
        let middle = chain.len();
        self.climb(last, chain);
        chain[middle..].reverse();
    }

    #[inline(always)]
    fn climb(&self, mut place: u32, chain: &mut Vec<u32>) {
        loop {
            let link = self.forest[place as usize];
            chain.push(link.subgoal);
            if link.parent == place {
                return;
            }
            place = link.parent;
        }
    }

    pub fn bytes(&self) -> usize {
        self.forest.len() * Self::BYTES_A_LINK + size_of_val(&self.starts[..])
    }
}
