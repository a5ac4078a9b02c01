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

use self::layout::{Layout, MOST_LABEL, Planes, SHUT};
use self::turns::Turning;
use crate::cell::Cell;
use crate::field::{Field, Sources, Tree};
use crate::grid::ones;
use crate::parts::{BucketRing, Effort, Outcome, Window};
use crate::task::Task;
use crate::ticks::EXACT_LIMIT;

#[derive(Default)]
pub(crate) struct TableSearch {
    /// Below [`SHUT`], a mark is one more than the kind of the last move, or 0.
    planes: Planes,
    /// Each entry is twice a position, plus 1 on a staggered line of hexagons.
    queue: BucketRing<u32>,
    turning: Turning,
}

impl TableSearch {
    pub fn fill(&mut self, task: &Task, sources: &Sources, effort: &mut Effort, field: &mut Field) -> Outcome<()> {
        let head_start = |value: f64| task.ticks.flat(value - sources.least_value());
        let latest = sources.groups().map(|(_, value)| head_start(value)).max();
        let Some(layout) = Layout::new(task, 0, latest.unwrap_or(0), effort) else {
            return Outcome::GaveUp;
        };
        layout.lay_out(task, &mut self.planes);
        self.queue.begin(0);
        for (place, value) in sources.groups() {
            for cell in place.cells() {
                let at = layout.position(cell);
                let entry = 2 * at as u32 + u32::from(layout.board.is_staggered(cell));
                improve(&mut self.planes.labels[at], head_start(value) as u64 + 1, entry, &layout, &mut self.queue);
            }
        }
        let limit = task.ticks.at_most(sources.room()).saturating_add(1).min(MOST_LABEL.into()) as u64;
        let is_complete = self.spread(&layout, limit, effort) || limit < MOST_LABEL;
        let filled = is_complete.then(|| self.to_field(task, &layout, sources.least_value(), limit));
        Outcome::filled(filled.flatten().map(|filled| *field = filled).is_some())
    }

    /// Returns whether nothing lay past `limit`.
    fn spread(&mut self, layout: &Layout, limit: u64, effort: &mut Effort) -> bool {
        let Planes { labels, costs, marks } = &mut self.planes;
        let (labels, costs, marks, queue) = (&mut labels[..], &costs[..], &mut marks[..], &mut self.queue);
        while let Some(entry) = queue.pop() {
            let (at, strides) = (entry as usize / 2, &layout.strides[entry as usize % 2]);
            let label = labels[at];
            if queue.level > limit >> layout.bucket_bits {
                return false;
            }
            if label >> layout.bucket_bits != queue.level || marks[at] >= SHUT {
                continue;
            }
            effort.spend(1);
            for stride in ones(strides.may_gain(labels, at, label)).map(|bit| &strides.all[bit as usize]) {
                let to = at.wrapping_add_signed(stride.step);
                let entry = 2 * to as u32 + u32::from(stride.ends_staggered);
                if let Some(price) = stride.price(marks, costs, at)
                    && improve(&mut labels[to], label + price, entry, layout, queue)
                {
                    marks[to] = marks[to] & SHUT | (stride.kind as u8 + 1);
                }
            }
        }
        true
    }

    /// `None` if a total is too large to be exact.
    fn to_field(&self, task: &Task, layout: &Layout, base: f64, limit: u64) -> Option<Field> {
        let (grid, cost_of) = (task.grid, task.ticks.quick_to_cost());
        let (mut costs, mut moves) = (Vec::with_capacity(grid.cell_count()), Vec::with_capacity(grid.cell_count()));
        let mut highest = 0;
        for first in (0..grid.rows()).map(|row| layout.position(Cell::new(row, 0))) {
            costs.extend(self.planes.labels[first..][..grid.cols()].iter().map(|&label| {
                let is_reached = label.wrapping_sub(1) < limit;
                let total = select_unpredictable(is_reached, label.wrapping_sub(1), 0);
                highest = highest.max(total);
                let penalty = [f64::INFINITY, base][usize::from(is_reached)];
                cost_of(total) + penalty
            }));
            moves.extend(self.planes.marks[first..][..grid.cols()].iter().map(|mark| mark & !SHUT));
        }
        let sign = if task.is_backward { 1 } else { -1 };
        let ways_back = layout.kinds.all.iter().map(|kind| (sign * kind.by.0, sign * kind.by.1)).collect();
        let tree = Tree::Moves { moves, ways_back };
        let is_exact = cost_of(highest) + base.max(0.0) < EXACT_LIMIT;
        is_exact.then(|| Field::from_tree(task, Window::whole(grid), costs, Some(tree)))
    }
}

/// Lowers a label, and queues its cell unless it is in that bucket already.
#[inline(always)]
fn improve(label: &mut u64, lower: u64, entry: u32, layout: &Layout, queue: &mut BucketRing<u32>) -> bool {
    if lower >= *label {
        return false;
    }
    let level = lower >> layout.bucket_bits;
    if std::mem::replace(label, lower) >> layout.bucket_bits != level {
        queue.push(level, entry);
    }
    true
}
