//! One quarter of the map around the source, stored and relaxed diagonal by diagonal.
//!
//! A cell lies `lane` rows and `along` columns from the quadrant's corner. It is kept in diagonal
//! `lane + along + 1`, so its four neighbours are in the diagonals just before and after, in the
//! same lane or the next. Diagonal 0 holds no cell.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

use crate::Cell;
use crate::grid::ones;

pub(super) const LANES: usize = 32;
/// The total of an unreached cell, and the cost of a wall.
pub(super) const NEVER: u16 = u16::MAX;

/// A visit to a diagonal takes about as long as relaxing this many blocks.
const DIAGONAL_WORK: u64 = 5;

/// Neighbouring cells of one diagonal.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Block {
    pub totals: [u16; LANES],
    pub costs: [u16; LANES],
}

impl Block {
    pub const WALLS: Self = Self {
        totals: [NEVER; LANES],
        costs: [NEVER; LANES],
    };
}

/// Where a quadrant lies on the map. It may hold no cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    /// The cell nearest the source.
    pub corner: Cell,
    pub upward: bool,
    pub leftward: bool,
    pub height: usize,
    pub width: usize,
}

impl Frame {
    pub fn last_diagonal(&self) -> usize {
        if self.height.min(self.width) == 0 {
            return 0;
        }
        self.height + self.width - 1
    }

    /// The blocks that hold cells, in the `LANES` diagonals of a band.
    #[inline]
    pub fn blocks_of(&self, band: usize) -> Range<usize> {
        let first_lane = (band * LANES).saturating_sub(self.width);
        first_lane / LANES..(band + 1).min(self.height.div_ceil(LANES))
    }
}

#[derive(Default)]
pub(super) struct Quadrant {
    pub frame: Frame,
    /// The diagonals loaded so far, with a block of walls between each and the next.
    pub blocks: Vec<Block>,
    /// For each loaded diagonal, where the block of its lanes from 0 is, or would be.
    pub bases: Vec<usize>,
    /// For each loaded diagonal, `words` words with a bit for each block that may improve.
    pub dirty: Vec<u64>,
    pub words: usize,
    /// No diagonal before this one is dirty.
    first_dirty: usize,
    /// The earliest diagonal that may have changed since the caller last reset this.
    pub first_changed: usize,
    /// One more than the largest finite total that was ever stored.
    pub ceiling: u16,
}

impl Quadrant {
    pub fn reset(&mut self, frame: Frame) {
        self.frame = frame;
        self.blocks.clear();
        self.bases.clear();
        self.dirty.clear();
        self.words = frame.height / LANES / 64 + 1;
        (self.first_dirty, self.first_changed) = (usize::MAX, usize::MAX);
        self.ceiling = 0;
    }

    #[inline]
    fn slot(&self, lane: usize, along: usize) -> Option<usize> {
        let base = self.bases.get(lane + along + 1)?;
        Some(base + lane / LANES)
    }

    /// The least total found for a cell of this quadrant.
    #[inline]
    pub fn total(&self, lane: usize, along: usize) -> u16 {
        let slot = self.slot(lane, along);
        slot.map_or(NEVER, |slot| self.blocks[slot].totals[lane % LANES])
    }

    /// Offers a loaded cell a move from a neighbour whose total is `before`.
    #[inline]
    pub fn offer(&mut self, lane: usize, along: usize, before: u16) -> bool {
        let block = &self.blocks[self.bases[lane + along + 1] + lane / LANES];
        let total = before.saturating_add(block.costs[lane % LANES]);
        let improves = total < block.totals[lane % LANES];
        if improves {
            self.lower(lane, along, total);
        }
        improves
    }

    /// Sets the total of a loaded cell, and marks its neighbours.
    pub fn lower(&mut self, lane: usize, along: usize, total: u16) {
        let diagonal = lane + along + 1;
        self.blocks[self.bases[diagonal] + lane / LANES].totals[lane % LANES] = total;
        let (before, after) = (diagonal - 1, diagonal + 1);
        let above = lane.saturating_sub(1);
        for (diagonal, lane) in [
            (before, above),
            (before, lane),
            (after, lane),
            (after, lane + 1),
        ] {
            self.dirty[diagonal * self.words + lane / LANES / 64] |= 1 << (lane / LANES % 64);
        }
        self.first_dirty = self.first_dirty.min(before.max(1));
        self.first_changed = self.first_changed.min(diagonal);
        self.ceiling = self.ceiling.max(total + 1);
    }

    /// Sweeps out and back until the diagonals up to `front` are clean, or `allowance` is spent.
    /// Returns the work done.
    #[inline(always)]
    pub fn settle<S: Simd>(&mut self, simd: S, front: usize, allowance: u64) -> u64 {
        let front = front.min(self.frame.last_diagonal());
        let mut sweep = Sweep {
            ceiling: u16x32::splat(simd, self.ceiling),
            work: 0,
        };
        let (mut at, mut last, mut outward) = (self.first_dirty, front, true);
        // `at` is one end of the diagonals that may be dirty, and `last` is the other.
        while at <= front && sweep.work <= allowance {
            let mut changes = None;
            while (1..=front).contains(&at) {
                let changed = self.relax(simd, at, &mut sweep);
                if changed {
                    changes = Some((changes.map_or(at, |(first, _)| first), at));
                } else if at == last || (at > last) == outward {
                    break;
                }
                at = if outward { at + 1 } else { at - 1 };
            }
            let Some((first, latest)) = changes else {
                break;
            };
            self.first_changed = self.first_changed.min(first.min(latest));
            let behind = |at: usize| if outward { at - 1 } else { at + 1 };
            (at, last) = (
                behind(latest).clamp(1, front),
                behind(first).clamp(1, front),
            );
            outward = !outward;
        }
        self.first_dirty = front + 1;
        self.ceiling = sweep.ceiling.reduce_max();
        sweep.work
    }

    /// Relaxes the dirty blocks of one diagonal, and says whether any changed.
    #[inline(always)]
    fn relax<S: Simd>(&mut self, simd: S, diagonal: usize, sweep: &mut Sweep<S>) -> bool {
        let [before, here, after] = [0, 1, 2].map(|at| self.bases[diagonal - 1 + at]);
        let (blocks, dirty, words) = (&mut self.blocks[..], &mut self.dirty[..], self.words);
        let load = |lanes: &[u16; LANES]| u16x32::load_array_ref(simd, lanes);
        let mut any_changed = false;
        sweep.work += DIAGONAL_WORK;
        for word in 0..words {
            let at = diagonal * words + word;
            let waiting = std::mem::take(&mut dirty[at]);
            let (mut changed, mut first_lanes, mut last_lanes) = (0, 0, 0);
            for bit in ones(waiting) {
                let block = word * 64 + bit as usize;
                let left = load(&blocks[before + block].totals);
                let above = load(&blocks[before + block - 1].totals).slide::<{ LANES - 1 }>(left);
                let right = load(&blocks[after + block].totals);
                let below = right.slide::<1>(load(&blocks[after + block + 1].totals));
                let least = left.min(above).min(right.min(below));

                let block = &mut blocks[here + block];
                let old = load(&block.totals);
                let new = old.min(least.saturating_add(load(&block.costs)));
                new.store_array(&mut block.totals);
                sweep.ceiling = sweep.ceiling.max(new + 1);

                let lanes = new.simd_ne(old).to_bitmask();
                changed |= u64::from(lanes != 0) << bit;
                first_lanes |= (lanes & 1) << bit;
                last_lanes |= (lanes >> (LANES - 1)) << bit;
            }
            dirty[at - words] |= changed | first_lanes >> 1;
            dirty[at + words] |= changed | last_lanes << 1;
            if word > 0 {
                dirty[at - words - 1] |= first_lanes << 63;
            }
            if word + 1 < words {
                dirty[at + words + 1] |= last_lanes >> 63;
            }
            sweep.work += u64::from(waiting.count_ones());
            any_changed |= changed != 0;
        }
        any_changed
    }

    /// The least total on a loaded diagonal, or `NEVER` if it lies past the map.
    #[inline(always)]
    pub fn least_on<S: Simd>(&self, simd: S, diagonal: usize) -> u16 {
        if diagonal > self.frame.last_diagonal() {
            return NEVER;
        }
        let mut least = u16x32::splat(simd, NEVER);
        for block in &self.blocks[self.bases[diagonal]..][self.frame.blocks_of(diagonal / LANES)] {
            least = least.min(u16x32::load_array_ref(simd, &block.totals));
        }
        least.reduce_min()
    }
}

/// What a run of sweeps gathers as it goes.
struct Sweep<S: Simd> {
    ceiling: u16x32<S>,
    work: u64,
}
