//! Fields under any table of single moves: hexagons, leaps, volumes, and around blocked cells.
//!
//! **Idea.** Dijkstra's search on a padded copy of the map, where each move is one fixed step in the
//! labels, and a wall's label is 0, which nothing improves. One pass with no branch finds the moves
//! that may gain, and only those are looked at. Buckets are no wider than the cheapest move, so the
//! order within one does not matter (Dinitz's variant of Dial's search).
//!
//! **Invariant.** The labels in the lowest bucket are final.
//!
//! **Worst case.** Every move of every cell, after laying out the whole map.

use crate::cell::Cell;
use crate::error::Result;
use crate::field::{Field, Sources, Tree};
use crate::graph::{Board, Kind, Kinds};
use crate::grid::ones;
use crate::parts::{Effort, Outcome, Window};
use crate::rules::{Objective, Offset};
use crate::task::{Features, Task};
use crate::ticks::{EXACT_LIMIT, times};

const UNREACHED: u64 = u64::MAX;
const MOST_BUCKETS: u64 = 1 << 14;
/// Marks a wall or a blocked cell, above the number of the move that reached it.
const SHUT: u8 = 1 << 7;

#[derive(Default)]
pub(crate) struct TableSearch {
    /// One more than each cell's ticks.
    labels: Vec<u64>,
    costs: Vec<u64>,
    /// One more than the kind of the last move, or 0; and [`SHUT`].
    marks: Vec<u8>,
    /// Each entry is twice a position, plus 1 on a staggered line of hexagons.
    buckets: Vec<Vec<u32>>,
}

/// Where the cells lie among the labels.
struct Padding {
    layer_rows: usize,
    /// From one row, and one layer, to the next.
    pitch: [isize; 2],
    first: usize,
    len: usize,
}

/// One kind of move, in the direction in which the field spreads.
struct Stride {
    entry_step: u32,
    /// Steps from the cell that is expanded to those that must be floor.
    clear: Vec<isize>,
    may_be_shut: usize,
    /// What the costs of the near and the far cell are multiplied by, and what is added.
    rates: [u64; 3],
    mark: u8,
}

/// The moves from one kind of line. Their steps and least prices lie apart, for the first pass.
#[derive(Default)]
struct Strides {
    least: Vec<(isize, u64)>,
    all: Vec<Stride>,
}

impl TableSearch {
    /// Gives up on moves with conditions or no price, and on totals or offsets that are too large.
    pub fn fill(
        &mut self,
        task: &Task,
        sources: &Sources,
        effort: &mut Effort,
        field: &mut Field,
    ) -> Result<Outcome<()>> {
        let (board, base) = (Board::new(task), sources.least_value());
        let kinds = Kinds::new(task, &board);
        let is_single = |kind: &Kind| kind.reach == 1 && kind.leaving.is_none();
        let price =
            |kind: &Kind, cost| times(task.ticks.of(cost), kind.length).saturating_add(kind.fee);
        let cheapest = kinds
            .all
            .iter()
            .map(|kind| price(kind, task.costs.least))
            .min()
            .unwrap_or(0);
        let head_start = |value: f64| task.ticks.flat(value - base);
        let leaps = kinds.all.iter().map(|kind| price(kind, task.costs.most));
        let dearest = leaps
            .chain(sources.groups().map(|(_, value)| head_start(value)))
            .max()
            .unwrap_or(0);
        let padding = Padding::new(task, &kinds);
        let bytes = padding.len.saturating_mul(2 * size_of::<u64>() + 1);
        let fits = task.first == Objective::Cost
            && kinds.all.len() <= 64
            && kinds.all.iter().all(is_single)
            && (1..1 << 60).contains(&cheapest)
            && dearest >> cheapest.ilog2() < (MOST_BUCKETS - 2).into()
            && dearest < 1 << 60
            && padding.len < (4 * task.grid.cell_count() + 4096).min(1 << 30)
            && effort.allow(bytes).is_ok();
        if !fits {
            return Ok(Outcome::GaveUp);
        }

        let shift = cheapest.ilog2();
        self.lay_out(task, &padding);
        self.buckets.iter_mut().for_each(Vec::clear);
        self.buckets.resize_with(
            ((dearest >> shift) as usize + 2).next_power_of_two(),
            Vec::new,
        );
        for (place, value) in sources.groups() {
            let label = head_start(value) as u64 + 1;
            for cell in place.cells() {
                let at = padding.position(cell);
                let entry = 2 * at as u32 + u32::from(board.is_staggered(cell));
                improve(&mut self.labels[at], label, shift, entry, &mut self.buckets);
            }
        }
        let limit = task
            .ticks
            .at_most(sources.room())
            .saturating_add(1)
            .min(1 << 62) as u64;
        let strides = [false, true]
            .map(|is_staggered| Strides::new(task, &board, &kinds, &padding, is_staggered));
        let is_complete = match task.has(Features::COSTS) {
            true => self.spread::<true>(&strides, shift, limit, effort),
            false => self.spread::<false>(&strides, shift, limit, effort),
        };
        let filled = (is_complete || limit < 1 << 62)
            .then(|| self.to_field(task, &kinds, &padding, base, limit));
        Ok(match filled.flatten() {
            Some(filled) => Outcome::Found(*field = filled),
            None => Outcome::GaveUp,
        })
    }

    fn lay_out(&mut self, task: &Task, padding: &Padding) {
        let (grid, cols) = (task.grid, task.grid.cols());
        self.labels.clear();
        self.labels.resize(padding.len, 0);
        self.marks.clear();
        self.marks.resize(padding.len, SHUT);
        self.costs
            .resize(padding.len * usize::from(task.has(Features::COSTS)), 0);
        for row in 0..grid.rows() {
            let (first, words) = (
                padding.position(Cell::new(row, 0)),
                grid.floor().row_words(row),
            );
            let cells = self.labels[first..][..cols]
                .chunks_mut(64)
                .zip(self.marks[first..][..cols].chunks_mut(64));
            for ((labels, marks), word) in cells.zip(words) {
                for (bit, (label, mark)) in labels.iter_mut().zip(marks).enumerate() {
                    let is_floor = word >> bit & 1;
                    (*label, *mark) = (is_floor.wrapping_neg(), SHUT - SHUT * is_floor as u8);
                }
            }
            for (col, cost) in self.costs.iter_mut().skip(first).take(cols).enumerate() {
                *cost = task.ticks.of(grid.cost_at(Cell { row, col })) as u64;
            }
        }
        for cell in task.occupied.iter().flat_map(|cells| cells.cells()) {
            self.labels[padding.position(cell)] = UNREACHED;
        }
    }

    /// Returns whether nothing lay past `limit`.
    fn spread<const HAS_COSTS: bool>(
        &mut self,
        strides: &[Strides; 2],
        shift: u32,
        limit: u64,
        effort: &mut Effort,
    ) -> bool {
        let (labels, marks, costs) = (&mut self.labels[..], &mut self.marks[..], &self.costs[..]);
        let (buckets, mut level, mut idle) = (&mut self.buckets[..], 0, 0);
        while idle < buckets.len() && level <= limit >> shift {
            let own = level as usize % buckets.len();
            let mut entries = std::mem::take(&mut buckets[own]);
            idle = if entries.is_empty() { idle + 1 } else { 0 };
            effort.spend(entries.len() as u64);
            for entry in entries.drain(..) {
                let (at, strides) = (entry as usize / 2, &strides[entry as usize % 2]);
                let label = labels[at];
                if label >> shift != level || marks[at] >= SHUT {
                    continue;
                }
                let mut may_gain = 0;
                for &(step, least) in &strides.least {
                    may_gain = 2 * may_gain
                        + u64::from(label + least < labels[at.wrapping_add_signed(step)]);
                }
                for bit in ones(may_gain) {
                    let number = strides.all.len() - 1 - bit as usize;
                    let (stride, (step, least)) = (&strides.all[number], strides.least[number]);
                    let is_shut = |&&step: &&isize| marks[at.wrapping_add_signed(step)] >= SHUT;
                    if stride.clear.iter().filter(is_shut).count() > stride.may_be_shut {
                        continue;
                    }
                    let (to, [near, far, fee]) = (at.wrapping_add_signed(step), stride.rates);
                    let price = if HAS_COSTS {
                        near * costs[at] + far * costs[to] + fee
                    } else {
                        least
                    };
                    if improve(
                        &mut labels[to],
                        label + price,
                        shift,
                        entry.wrapping_add(stride.entry_step),
                        buckets,
                    ) {
                        marks[to] = marks[to] & SHUT | stride.mark;
                    }
                }
            }
            (buckets[own], level) = (entries, level + 1);
        }
        buckets.iter().all(Vec::is_empty)
    }

    /// `None` if a total is too large to be exact.
    fn to_field(
        &self,
        task: &Task,
        kinds: &Kinds,
        padding: &Padding,
        base: f64,
        limit: u64,
    ) -> Option<Field> {
        let (grid, cost_of) = (task.grid, task.ticks.quick_to_cost());
        let (mut costs, mut moves) = (
            Vec::with_capacity(grid.cell_count()),
            Vec::with_capacity(grid.cell_count()),
        );
        let mut highest = 0;
        for row in 0..grid.rows() {
            let first = padding.position(Cell::new(row, 0));
            costs.extend(self.labels[first..][..grid.cols()].iter().map(|&label| {
                let is_reached = label.wrapping_sub(1) < limit;
                let total = std::hint::select_unpredictable(is_reached, label.wrapping_sub(1), 0);
                highest = highest.max(total);
                std::hint::select_unpredictable(is_reached, base + cost_of(total), f64::INFINITY)
            }));
            moves.extend(
                self.marks[first..][..grid.cols()]
                    .iter()
                    .map(|mark| mark & !SHUT),
            );
        }
        let sign = if task.is_backward { 1 } else { -1 };
        let ways_back = kinds
            .all
            .iter()
            .map(|kind| (sign * kind.by.0, sign * kind.by.1))
            .collect();
        let tree = Tree::Moves { moves, ways_back };
        let is_exact = cost_of(highest) + base.max(0.0) < EXACT_LIMIT;
        is_exact.then(|| Field::from_tree(task, Window::whole(grid), costs, Some(tree)))
    }
}

/// Lowers a label, and queues its cell unless it is in that bucket already.
#[inline(always)]
fn improve(label: &mut u64, lower: u64, shift: u32, entry: u32, buckets: &mut [Vec<u32>]) -> bool {
    if lower >= *label {
        return false;
    }
    if std::mem::replace(label, lower) >> shift != lower >> shift {
        buckets[(lower >> shift) as usize & (buckets.len() - 1)].push(entry);
    }
    true
}

impl Padding {
    fn new(task: &Task, kinds: &Kinds) -> Self {
        let (rows, cols) = (task.grid.rows(), task.grid.cols());
        let offsets = kinds
            .all
            .iter()
            .flat_map(|kind| kind.clear.iter().chain([&kind.by]));
        let farthest = |part: fn(&Offset) -> i32| {
            offsets
                .clone()
                .map(|by| part(by).unsigned_abs() as usize)
                .max()
                .unwrap_or(0)
        };
        // A field toward goals looks at the clear cells of a neighbour, which may be twice as far.
        let (layer_rows, above, beside, around) = match task.rules.stack {
            Some(stack) => (stack.height, 1, 1, 1),
            None => (rows, 2 * farthest(|by| by.0), 2 * farthest(|by| by.1), 0),
        };
        let row = cols + beside;
        let layer = row.saturating_mul(layer_rows + above);
        let first = layer
            .saturating_mul(around)
            .saturating_add(above * row + beside);
        Self {
            layer_rows,
            pitch: [row as isize, layer as isize],
            first,
            len: layer
                .saturating_mul(rows / layer_rows)
                .saturating_add(first.saturating_mul(2)),
        }
    }

    fn position(&self, cell: Cell) -> usize {
        let (layer, row) = (cell.row / self.layer_rows, cell.row % self.layer_rows);
        self.first + layer * self.pitch[1] as usize + row * self.pitch[0] as usize + cell.col
    }

    /// For a move of `kind`, or one of the offsets that it needs clear.
    fn step(&self, kind: &Kind, (down, right): Offset) -> isize {
        let [own_down, _, own_layers] = kind.displacement;
        // In a volume each part of such an offset is the move's own, or 0.
        let layers =
            own_layers * i32::from(down != 0 && (down != own_down || self.layer_rows == 1));
        let rows = down - layers * self.layer_rows as i32;
        layers as isize * self.pitch[1] + rows as isize * self.pitch[0] + right as isize
    }
}

impl Strides {
    fn new(
        task: &Task,
        board: &Board,
        kinds: &Kinds,
        padding: &Padding,
        is_staggered: bool,
    ) -> Self {
        let mut strides = Self::default();
        for (kind, mark) in kinds.all.iter().zip(1..) {
            let ends = [
                kind.is_staggered,
                kind.is_staggered != board.changes_stagger(kind.by),
            ];
            let (step, half) = (padding.step(kind, kind.by), kind.length / 2);
            let (step, origin, [near, far], rates) = match task.is_backward {
                false => (step, 0, ends, [0, kind.length]),
                true => (-step, -step, [ends[1], ends[0]], [kind.length, 0]),
            };
            if near != is_staggered {
                continue;
            }
            let rates = if task.has(Features::MEAN) {
                [half, half]
            } else {
                rates
            };
            let least = task.ticks.of(task.costs.least) as u64 * kind.length + kind.fee as u64;
            strides.least.push((step, least));
            strides.all.push(Stride {
                entry_step: (2 * step + isize::from(far) - isize::from(near)) as u32,
                clear: kind
                    .clear
                    .iter()
                    .map(|&by| origin + padding.step(kind, by))
                    .collect(),
                may_be_shut: kind.may_be_shut,
                rates: [rates[0], rates[1], kind.fee as u64],
                mark,
            });
        }
        strides
    }
}
