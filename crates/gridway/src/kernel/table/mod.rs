//! Fields under any table of single moves: hexagons, leaps, volumes, and around blocked cells.
//!
//! **Idea.** Dijkstra's search on a padded copy of the map. One pass with no branch finds the moves
//! that may gain, and only those are looked at. Buckets are no wider than the cheapest move, so the
//! order within one does not matter (Dinitz's variant of Dial's search).
//!
//! **Invariant.** The labels in the lowest bucket are final.
//!
//! **Worst case.** Every move of every cell, after laying out the whole map.

mod layout;
mod turns;

use std::hint::select_unpredictable;

use self::layout::{Label, Layout, Memory, Planes, SHUT};
use self::turns::Turning;
use crate::cell::Cell;
use crate::field::{Field, Sources, Tree};
use crate::grid::ones;
use crate::parts::{Effort, List, Outcome, RING, Window};
use crate::task::{Features, Task};
use crate::ticks::EXACT_LIMIT;

/// So many cells are probed before any is expanded, so that their cache misses overlap.
const BATCH: usize = 64;

#[derive(Default)]
pub(crate) struct TableSearch {
    memory: Memory,
    /// A ring. Each entry is twice a position, plus 1 on a staggered line of hexagons. They lie in
    /// arrays and not in linked stacks, so that a batch can be read ahead.
    buckets: Vec<Vec<u32>>,
    turning: Turning,
}

/// One try with one width of label.
struct Spread<'a, L> {
    layout: &'a Layout,
    /// Below [`SHUT`], a mark is one more than the kind of the last move, or 0.
    planes: Planes<'a, L>,
    buckets: &'a mut [Vec<u32>],
    has_occupied: bool,
}

impl TableSearch {
    pub fn fill(
        &mut self,
        task: &Task,
        sources: &Sources,
        effort: &mut Effort,
        field: &mut Field,
    ) -> Outcome<()> {
        let latest = sources
            .groups()
            .map(|(_, value)| task.ticks.flat(value - sources.least_value()))
            .max();
        let filled = Layout::new(task, 0, latest.unwrap_or(0), effort).and_then(|layout| {
            (self.fill_with::<u16>(task, &layout, sources, effort))
                .or_else(|| self.fill_with::<u32>(task, &layout, sources, effort))
                .or_else(|| self.fill_with::<u64>(task, &layout, sources, effort))
        });
        Outcome::filled(filled.map(|filled| *field = filled).is_some())
    }

    /// `None` if the totals do not fit, or are unlikely to.
    fn fill_with<L: Label>(
        &mut self,
        task: &Task,
        layout: &Layout,
        sources: &Sources,
        effort: &mut Effort,
    ) -> Option<Field> {
        if layout.dearest.saturating_mul(2 + layout.across / 4) >= L::HALF {
            return None;
        }
        self.buckets.iter_mut().for_each(Vec::clear);
        self.buckets.resize_with(
            ((layout.dearest >> layout.bucket_bits) as usize + 2)
                .min(RING)
                .next_power_of_two(),
            Vec::new,
        );
        let mut spread = Spread::<L> {
            layout,
            planes: layout.lay_out(task, &mut self.memory),
            buckets: &mut self.buckets,
            has_occupied: task.occupied.is_some(),
        };
        let base = sources.least_value();
        for (place, value) in sources.groups() {
            for cell in place.cells() {
                let label = task.ticks.flat(value - base) as u64 + 1;
                spread.improve(
                    layout.position(cell),
                    layout.board.is_staggered(cell),
                    label,
                    0,
                );
            }
        }
        let limit = task
            .ticks
            .at_most(sources.room())
            .saturating_add(1)
            .min(L::HALF.into()) as u64;
        let is_level = sources.groups().all(|(_, value)| value == base);
        let is_even = is_level && !task.has(Features::COSTS | Features::OCCUPIED);
        let is_dry = match layout.even_price().filter(|_| is_even) {
            Some(price) => spread.run_even(price, limit, effort),
            None => spread.run(limit, effort),
        };
        let is_complete = is_dry || limit < L::HALF;
        is_complete
            .then(|| spread.to_field(task, base, limit))
            .flatten()
    }
}

impl<L: Label> Spread<'_, L> {
    /// Returns whether nothing lay past `limit`.
    fn run(&mut self, limit: u64, effort: &mut Effort) -> bool {
        let (layout, ring, mut idle) = (self.layout, self.buckets.len(), 0);
        for level in 0..=limit >> layout.bucket_bits {
            let mut entries = std::mem::take(&mut self.buckets[level as usize & (ring - 1)]);
            idle = if entries.is_empty() { idle + 1 } else { 0 };
            effort.spend(entries.len() as u64);
            for batch in entries.chunks(BATCH) {
                let mut gains = [0; BATCH];
                for (gains, &entry) in gains.iter_mut().zip(batch) {
                    let (at, strides) = (entry as usize / 2, &layout.strides[entry as usize % 2]);
                    let label = self.planes.labels[at].into();
                    *gains = strides.may_gain(self.planes.labels, at, label)
                        * u64::from(label >> layout.bucket_bits == level);
                }
                for (&gains, &entry) in gains.iter().zip(batch) {
                    let (at, strides) = (entry as usize / 2, &layout.strides[entry as usize % 2]);
                    let label: u64 = self.planes.labels[at].into();
                    for stride in ones(gains).map(|bit| &strides.all[bit as usize]) {
                        if let Some(price) = stride.price(&self.planes, at) {
                            self.improve(
                                at.wrapping_add_signed(stride.step),
                                stride.ends_staggered,
                                label + price,
                                stride.kind as u8 + 1,
                            );
                        }
                    }
                }
            }
            entries.clear();
            self.buckets[level as usize & (ring - 1)] = entries;
            if idle == ring {
                return true;
            }
        }
        false
    }

    /// As `run`, where every move costs `price` and needs nothing clear, and all sources are in the
    /// first bucket with one label. That is a breadth-first search, which needs no branch at all.
    fn run_even(&mut self, price: u64, limit: u64, effort: &mut Effort) -> bool {
        let (labels, marks) = (&mut *self.planes.labels, &mut *self.planes.marks);
        let (mut front, mut next, mut label) = (List::default(), List::default(), 1);
        self.buckets
            .iter()
            .flatten()
            .for_each(|&entry| front.push_if(entry, true));
        let moves = self.layout.strides.each_ref().map(|strides| {
            let each = strides.all.iter().map(|stride| {
                (
                    stride.step,
                    u32::from(stride.ends_staggered),
                    stride.kind as u8 + 1,
                )
            });
            each.collect::<Vec<_>>()
        });
        while front.len() > 0 && label + price <= limit {
            label += price;
            effort.spend(front.len() as u64);
            for &entry in front.items() {
                for &(step, line, mark) in &moves[entry as usize % 2] {
                    let to = (entry as usize / 2).wrapping_add_signed(step);
                    let is_new = labels[to].into() == L::MAX;
                    // Position 0 is padding, and takes the writes that are not wanted.
                    let written = select_unpredictable(is_new, to, 0);
                    (labels[written], marks[written]) = (L::new(label), mark);
                    next.push_if(2 * to as u32 + line, is_new);
                }
            }
            std::mem::swap(&mut front, &mut next);
            next.clear();
        }
        front.len() == 0
    }

    /// Lowers a label, and queues its cell unless it is in that bucket already.
    #[inline(always)]
    fn improve(&mut self, at: usize, is_staggered: bool, lower: u64, mark: u8) {
        let (old, bits): (u64, _) = (self.planes.labels[at].into(), self.layout.bucket_bits);
        if lower >= old {
            return;
        }
        let is_shut = self.has_occupied && self.planes.marks[at] >= SHUT;
        (self.planes.labels[at], self.planes.marks[at]) =
            (L::new(lower), mark | (SHUT * u8::from(is_shut)));
        if old >> bits != lower >> bits && !is_shut {
            let bucket = (lower >> bits) as usize & (self.buckets.len() - 1);
            self.buckets[bucket].push(2 * at as u32 + u32::from(is_staggered));
        }
    }

    /// `None` if a total is too large to be exact.
    fn to_field(&self, task: &Task, base: f64, limit: u64) -> Option<Field> {
        let (grid, mut highest) = (task.grid, 0);
        let (mut costs, mut moves) = (
            Vec::with_capacity(grid.cell_count()),
            Vec::with_capacity(grid.cell_count()),
        );
        let unit = i64::try_from(task.ticks.flat(1.0)).ok()?;
        for first in (0..grid.rows()).map(|row| self.layout.position(Cell::new(row, 0))) {
            let totals = self.planes.labels[first..][..grid.cols()]
                .iter()
                .map(|&label| {
                    let total = Into::<u64>::into(label).wrapping_sub(1);
                    let is_reached = total < limit;
                    let total = select_unpredictable(is_reached, total, 0);
                    highest = highest.max(total);
                    (total as i64, [f64::INFINITY, base][usize::from(is_reached)])
                });
            // These are the sums of `Ticks::to_cost`, with its tests taken out of the loop.
            match unit {
                1 => costs.extend(totals.map(|(total, base)| total as f64 + base)),
                _ => costs.extend(totals.map(|(total, base)| {
                    (total / unit) as f64 + (total % unit) as f64 / unit as f64 + base
                })),
            }
            moves.extend(
                self.planes.marks[first..][..grid.cols()]
                    .iter()
                    .map(|mark| mark & !SHUT),
            );
        }
        let sign = if task.is_backward { 1 } else { -1 };
        let ways_back = self
            .layout
            .kinds
            .all
            .iter()
            .map(|kind| (sign * kind.by.0, sign * kind.by.1))
            .collect();
        let tree = Tree::Moves { moves, ways_back };
        let is_exact = task.ticks.to_cost(highest.into()).ok()? + base.max(0.0) < EXACT_LIMIT;
        is_exact.then(|| Field::from_tree(task, Window::whole(grid), costs, Some(tree)))
    }
}
