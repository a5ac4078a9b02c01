//! A padded copy of the map, on which each kind of move is one fixed step.

use crate::cell::Cell;
use crate::graph::{Board, Kind, Kinds};
use crate::parts::{Effort, RING};
use crate::rules::{Objective, Offset};
use crate::task::{Features, Task};
use crate::ticks::times;

pub(super) const UNREACHED: u64 = u64::MAX;
/// No label reaches this, so that adding a price to one cannot overflow.
pub(super) const MOST_LABEL: u64 = 1 << 62;
/// Marks a wall or a blocked cell.
pub(super) const SHUT: u8 = 1 << 7;

/// What a search keeps for each position.
#[derive(Default)]
pub(super) struct Planes {
    /// One more than the best total. A wall has 0, which nothing improves.
    pub labels: Vec<u64>,
    /// Scaled, and empty if all are 1.
    pub costs: Vec<u64>,
    /// [`SHUT`], and bits for the search's own use.
    pub marks: Vec<u8>,
}

/// The moves of one task, and where its cells lie among the positions.
pub(super) struct Layout {
    pub board: Board,
    pub kinds: Kinds,
    /// The moves from a plain line of cells, and from a staggered line of hexagons.
    pub strides: [Strides; 2],
    /// Totals that agree above these bits share a bucket, which is no wider than the cheapest move.
    pub bucket_bits: u32,
    layer_rows: usize,
    /// From one row, and one layer, to the next.
    pitch: [isize; 2],
    first: usize,
    len: usize,
}

/// One kind of move, in the direction in which the search spreads.
pub(super) struct Stride {
    pub step: isize,
    pub kind: usize,
    pub ends_staggered: bool,
    /// Steps from the cell that is expanded to those that must be floor.
    clear: Vec<isize>,
    may_be_shut: usize,
    /// What the costs of the near and the far cell are multiplied by, and what is added.
    rates: [u64; 3],
    least: u64,
}

#[derive(Default)]
pub(super) struct Strides {
    pub all: Vec<Stride>,
    /// Each one's step and least price again, close together, and last first.
    probes: Vec<(isize, u64)>,
}

impl Layout {
    /// Prices are moved up by `spare_bits`, and a total may grow by `most_extra` beside one.
    /// `None` for moves with conditions or no price, or prices or offsets that are too far apart.
    pub fn new(task: &Task, spare_bits: u32, most_extra: u128, effort: &Effort) -> Option<Self> {
        let board = Board::new(task);
        let kinds = Kinds::new(task, &board);
        let prices = |cost| {
            let price = move |kind: &Kind| times(task.ticks.of(cost), kind.length).saturating_add(kind.fee);
            kinds.all.iter().map(move |kind| times(price(kind), 1 << spare_bits))
        };
        let bucket_bits = prices(task.costs.least).min()?.checked_ilog2()?;
        let dearest = prices(task.costs.most).max()?.saturating_add(most_extra);

        let (rows, cols) = (task.grid.rows(), task.grid.cols());
        let offsets = || kinds.all.iter().flat_map(|kind| kind.clear.iter().chain([&kind.by]));
        // A field toward goals looks at the clear cells of a neighbour, which may be twice as far.
        let margin = |part: fn(&Offset) -> i32| offsets().map(|by| 2 * part(by).unsigned_abs() as u64).max();
        let (layer_rows, above, beside, around) = match task.rules.stack {
            Some(stack) => (stack.height, 1, 1, 1),
            None => (rows, margin(|by| by.0)?, margin(|by| by.1)?, 0),
        };
        let row = cols as u64 + beside;
        let layer = row * (layer_rows as u64 + above);
        let first = layer * around + above * row + beside;
        let len = layer * (rows / layer_rows) as u64 + 2 * first;

        let fits = task.first == Objective::Cost
            && kinds.all.len() <= 64
            && kinds.all.iter().all(|kind| kind.reach == 1 && kind.leaving.is_none())
            && dearest < u128::from(MOST_LABEL / 4)
            && dearest >> bucket_bits < RING as u128 - 2
            && len < (4 * task.grid.cell_count() as u64 + 4096).min(1 << 27)
            && effort.allow(len as usize * (2 * size_of::<u64>() + 2)).is_ok();
        fits.then(|| {
            let mut layout = Self {
                board,
                kinds,
                strides: Default::default(),
                bucket_bits,
                layer_rows,
                pitch: [row as isize, layer as isize],
                first: first as usize,
                len: len as usize,
            };
            layout.strides = [false, true].map(|line| layout.strides_from(task, line, spare_bits));
            layout
        })
    }

    pub fn position(&self, cell: Cell) -> usize {
        let (layer, row) = (cell.row / self.layer_rows, cell.row % self.layer_rows);
        self.first + layer * self.pitch[1] as usize + row * self.pitch[0] as usize + cell.col
    }

    /// The cell at a position of a flat map.
    #[inline]
    pub fn cell(&self, position: usize) -> Cell {
        let (offset, pitch) = ((position - self.first) as u32, self.pitch[0] as u32);
        Cell::new((offset / pitch) as usize, (offset % pitch) as usize)
    }

    /// Writes the map over `planes`.
    pub fn lay_out(&self, task: &Task, planes: &mut Planes) {
        let (grid, cols, Planes { labels, costs, marks }) = (task.grid, task.grid.cols(), planes);
        labels.clear();
        marks.clear();
        costs.resize(self.len * usize::from(task.has(Features::COSTS)), 0);
        for row in 0..grid.rows() {
            let first = self.position(Cell::new(row, 0));
            labels.resize(first, 0);
            marks.resize(first, SHUT);
            for (word, done) in grid.floor().row_words(row).iter().zip((0..).step_by(64)) {
                let floor = (0..64.min(cols - done)).map(|bit| word >> bit & 1);
                labels.extend(floor.clone().map(u64::wrapping_neg));
                marks.extend(floor.map(|is_floor| SHUT - SHUT * is_floor as u8));
            }
            for (col, cost) in costs.iter_mut().skip(first).take(cols).enumerate() {
                *cost = task.ticks.of(grid.cost_at(Cell { row, col })) as u64;
            }
        }
        labels.resize(self.len, 0);
        marks.resize(self.len, SHUT);
        for cell in task.occupied.iter().flat_map(|cells| cells.cells()) {
            labels[self.position(cell)] = UNREACHED;
        }
    }

    fn strides_from(&self, task: &Task, is_staggered: bool, spare_bits: u32) -> Strides {
        let mut all = Vec::new();
        for (number, kind) in self.kinds.all.iter().enumerate() {
            let ends = [kind.is_staggered, kind.is_staggered != self.board.changes_stagger(kind.by)];
            let (step, length, fee) = (self.step(kind, kind.by), kind.length << spare_bits, (kind.fee as u64) << spare_bits);
            let (step, origin, [near, far], rates) = match task.is_backward {
                false => (step, 0, ends, [0, length, fee]),
                true => (-step, -step, [ends[1], ends[0]], [length, 0, fee]),
            };
            all.extend((near == is_staggered).then(|| Stride {
                step,
                kind: number,
                ends_staggered: far,
                clear: kind.clear.iter().map(|&by| origin + self.step(kind, by)).collect(),
                may_be_shut: kind.may_be_shut,
                rates: if task.has(Features::MEAN) { [length / 2, length / 2, fee] } else { rates },
                least: task.ticks.of(task.costs.least) as u64 * length + fee,
            }));
        }
        let probes = all.iter().rev().map(|stride| (stride.step, stride.least)).collect();
        Strides { all, probes }
    }

    /// For a move of `kind`, or one of the offsets that it needs clear.
    fn step(&self, kind: &Kind, (down, right): Offset) -> isize {
        let [own_down, _, own_layers] = kind.displacement;
        // In a volume each part of such an offset is the move's own, or 0.
        let layers = own_layers * i32::from(down != 0 && down != own_down);
        let rows = down - layers * self.layer_rows as i32;
        layers as isize * self.pitch[1] + rows as isize * self.pitch[0] + right as isize
    }
}

impl Strides {
    /// A bit for each move that could lower a label, from a position with this one. It has no branch.
    #[inline(always)]
    pub fn may_gain(&self, labels: &[u64], at: usize, label: u64) -> u64 {
        let gains = |&(step, least): &(isize, u64)| label + least < labels[at.wrapping_add_signed(step)];
        self.probes.iter().fold(0, |bits, probe| 2 * bits + u64::from(gains(probe)))
    }
}

impl Stride {
    /// The price of this move from a position, unless a cell that it needs is not clear.
    #[inline(always)]
    pub fn price(&self, marks: &[u8], costs: &[u64], at: usize) -> Option<u64> {
        let mut shut = 0;
        for &step in &self.clear {
            shut += usize::from(marks[at.wrapping_add_signed(step)] >= SHUT);
        }
        let [near, far, fee] = self.rates;
        (shut <= self.may_be_shut).then(|| match costs.is_empty() {
            true => self.least,
            false => near * costs[at] + far * costs[at.wrapping_add_signed(self.step)] + fee,
        })
    }
}
