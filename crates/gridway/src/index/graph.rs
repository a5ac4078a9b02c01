//! The stretches between subgoals, as an undirected graph.

use super::meter::{Meter, Spent};
use super::subgoals::Subgoals;
use super::sweep;
use crate::Mask;

/// The work of scanning one rib, where reading one label entry is 1.
const SWEEP_WORK: u64 = 16;

pub(crate) struct Graph {
    /// Where each subgoal's edges start, and then where the last one's end.
    starts: Vec<u32>,
    ends: Vec<u32>,
    lengths: Vec<u64>,
}

impl Graph {
    pub fn of(subgoals: &Subgoals, floor: &Mask, meter: &mut Meter) -> Result<Self, Spent> {
        let count = subgoals.points.len();
        meter.allow(count * 3 * size_of::<u32>())?;
        let (mut joined, mut later, mut later_starts) = (Vec::new(), Vec::new(), vec![0]);
        for subgoal in 0..count as u32 {
            meter.spend(SWEEP_WORK * sweep::list_joined(subgoals, floor, subgoal, &mut joined))?;
            later.extend(joined.iter().map(|&(at, _)| subgoals.number(at)));
            // Each stretch becomes two edges of 12 bytes, and this list is still held then.
            meter.allow(later.len().saturating_mul(32))?;
            later_starts.push(i32::try_from(later.len()).map_err(|_| Spent)? as u32);
        }

        let mut starts = vec![0; count + 1];
        for &end in &later {
            starts[end as usize] += 1;
        }
        let mut total = 0;
        for (subgoal, start) in starts.iter_mut().enumerate() {
            total += *start;
            *start = total + later_starts[count.min(subgoal + 1)];
        }
        // Each list fills from its end, which leaves `starts` at the starts.
        let (mut ends, mut lengths) = (vec![0; 2 * later.len()], vec![0; 2 * later.len()]);
        for (one, range) in (0..).zip(later_starts.windows(2)) {
            for &other in &later[range[0] as usize..range[1] as usize] {
                let length = subgoals.length(one, other);
                for (from, to) in [(one, other), (other, one)] {
                    starts[from as usize] -= 1;
                    let edge = starts[from as usize] as usize;
                    (ends[edge], lengths[edge]) = (to, length);
                }
            }
        }
        Ok(Self {
            starts,
            ends,
            lengths,
        })
    }

    pub fn subgoals(&self) -> usize {
        self.starts.len() - 1
    }

    /// The subgoals next to `subgoal`, each with the length of the stretch to it.
    #[inline]
    pub fn edges(&self, subgoal: u32) -> impl ExactSizeIterator<Item = (u32, u64)> + '_ {
        let subgoal = subgoal as usize;
        let range = self.starts[subgoal] as usize..self.starts[subgoal + 1] as usize;
        let ends = self.ends[range.clone()].iter().copied();
        ends.zip(self.lengths[range].iter().copied())
    }

    pub fn bytes(&self) -> usize {
        (self.starts.len() + 3 * self.ends.len()) * size_of::<u32>()
    }
}
