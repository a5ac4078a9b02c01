//! Relaxes the totals of one quadrant, sweeping out and back over the blocks that may improve.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x32};

use crate::field::quadrant::{Block, LANES, NEVER, Quadrant};
use crate::grid::ones;

/// Stands for a wall among the costs. No floor is free where the sweeps run.
pub(super) const WALL: u8 = 0;
/// A visit to a diagonal takes about as long as relaxing this many blocks.
const DIAGONAL_WORK: u64 = 4;

/// The scratch memory that goes with a quadrant.
#[derive(Default)]
pub(super) struct Relaxer {
    /// For each block of the quadrant.
    pub costs: Vec<[u8; LANES]>,
    /// For each diagonal of the quadrant, `words` words with a bit for each block that may improve.
    pub dirty: Vec<u64>,
    pub words: usize,
    /// No diagonal before this one is dirty.
    first_dirty: usize,
    /// The earliest diagonal that may have changed since the caller last took this.
    pub first_changed: usize,
    /// One more than the largest finite total that was ever stored.
    pub ceiling: u16,
}

/// What a run of sweeps gathers as it goes.
struct Sweep<S: Simd> {
    ceiling: u16x32<S>,
    work: u64,
}

impl Relaxer {
    pub fn reset(&mut self, quadrant: &Quadrant) {
        self.costs.clear();
        self.dirty.clear();
        self.words = quadrant.rows.len / LANES / 64 + 1;
        (self.first_dirty, self.first_changed) = (usize::MAX, usize::MAX);
        self.ceiling = 0;
    }

    /// Offers a loaded cell a move from a neighbour whose total is `before`.
    #[inline]
    pub fn offer(
        &mut self,
        quadrant: &mut Quadrant,
        (lane, along): (usize, usize),
        before: u16,
    ) -> bool {
        let cost = self.costs[quadrant.bases[lane + along + 1] + lane / LANES][lane % LANES];
        let total = before.saturating_add(cost.into());
        let improves = (total < quadrant.total(lane, along)) & (cost != WALL);
        if improves {
            self.lower(quadrant, (lane, along), total);
        }
        improves
    }

    /// Sets the total of a loaded cell, and marks its neighbours.
    pub fn lower(&mut self, quadrant: &mut Quadrant, (lane, along): (usize, usize), total: u16) {
        let diagonal = lane + along + 1;
        quadrant.blocks[quadrant.bases[diagonal] + lane / LANES].0[lane % LANES] = total;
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
    pub fn settle<S: Simd>(
        &mut self,
        simd: S,
        quadrant: &mut Quadrant,
        front: usize,
        allowance: u64,
    ) -> u64 {
        let front = front.min(quadrant.last_diagonal());
        if self.first_dirty > front {
            return 0;
        }
        let mut sweep = Sweep {
            ceiling: u16x32::splat(simd, self.ceiling),
            work: 0,
        };
        // The diagonals that may be dirty lie from `at` to `last`, in the direction of the sweep.
        let (mut at, mut last, mut outward) = (self.first_dirty, front, true);
        while sweep.work <= allowance {
            let mut changes = None;
            while (1..=front).contains(&at) {
                if self.relax(simd, quadrant, at, &mut sweep) {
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
            let behind = |at: usize| if outward { at - 1 } else { at + 1 }.clamp(1, front);
            (at, last) = (behind(latest), behind(first));
            outward = !outward;
        }
        self.first_dirty = front + 1;
        self.ceiling = sweep.ceiling.reduce_max();
        sweep.work
    }

    /// Relaxes the dirty blocks of one diagonal, and says whether any changed.
    #[inline(always)]
    fn relax<S: Simd>(
        &mut self,
        simd: S,
        quadrant: &mut Quadrant,
        diagonal: usize,
        sweep: &mut Sweep<S>,
    ) -> bool {
        let (words, mut any_changed) = (self.words, false);
        sweep.work += DIAGONAL_WORK;
        let used = quadrant.blocks_of(diagonal / LANES);
        for word in used.start / 64..used.end.div_ceil(64) {
            let at = diagonal * words + word;
            let waiting = std::mem::take(&mut self.dirty[at]);
            let bases = &quadrant.bases[diagonal - 1..diagonal + 2];
            let bases = [
                bases[0] + word * 64,
                bases[1] + word * 64,
                bases[2] + word * 64,
            ];
            let (blocks, costs) = (&mut quadrant.blocks[..], &self.costs[..]);
            let (mut changed, mut first_lanes, mut last_lanes) = (0, 0, 0);
            for bit in ones(waiting) {
                let at = bit as usize;
                let slots = [bases[0] + at, bases[1] + at, bases[2] + at];
                let lanes = relax_block(simd, blocks, costs, slots, &mut sweep.ceiling);
                changed |= u64::from(lanes != 0) << bit;
                first_lanes |= (lanes & 1) << bit;
                last_lanes |= (lanes >> (LANES - 1)) << bit;
            }
            self.dirty[at - words] |= changed | first_lanes >> 1;
            self.dirty[at + words] |= changed | last_lanes << 1;
            if word > 0 {
                self.dirty[at - words - 1] |= first_lanes << 63;
            }
            if word + 1 < words {
                self.dirty[at + words + 1] |= last_lanes >> 63;
            }
            sweep.work += u64::from(waiting.count_ones());
            any_changed |= changed != 0;
        }
        any_changed
    }
}

/// Lowers the block at `here` by its neighbours, given where the same lanes lie in the diagonals
/// before and after. Returns a bit for each lane that changed.
#[inline(always)]
fn relax_block<S: Simd>(
    simd: S,
    blocks: &mut [Block],
    costs: &[[u8; LANES]],
    [before, here, after]: [usize; 3],
    ceiling: &mut u16x32<S>,
) -> u64 {
    let (left, right) = (blocks[before].load(simd), blocks[after].load(simd));
    let above = blocks[before - 1].load(simd).slide::<{ LANES - 1 }>(left);
    let below = right.slide::<1>(blocks[after + 1].load(simd));
    let least = left.min(above).min(right.min(below));

    let (low, high) = u8x32::load_array_ref(simd, &costs[here]).widen();
    let (costs, old) = (low.combine(high), blocks[here].load(simd));
    let is_wall = costs.simd_eq(u16::from(WALL));
    let new = is_wall.select(old, old.min(least.saturating_add(costs)));
    new.store_array(&mut blocks[here].0);
    *ceiling = ceiling.max(new + 1);
    new.simd_ne(old).to_bitmask()
}

/// The least total on a loaded diagonal, which may lie past the map, and how many cells have one.
#[inline(always)]
pub(super) fn survey<S: Simd>(simd: S, quadrant: &Quadrant, diagonal: usize) -> (u16, u32) {
    if diagonal > quadrant.last_diagonal() {
        return (NEVER, 0);
    }
    let (mut least, mut reached) = (u16x32::splat(simd, NEVER), 0);
    for block in &quadrant.blocks[quadrant.bases[diagonal]..][quadrant.blocks_of(diagonal / LANES)]
    {
        least = least.min(block.load(simd));
        reached += block.load(simd).simd_ne(NEVER).to_bitmask().count_ones();
    }
    (least.reduce_min(), reached)
}
