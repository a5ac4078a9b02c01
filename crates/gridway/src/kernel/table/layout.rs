//! A padded copy of the map, on which each kind of move is one fixed step.

use crate::cell::Cell;
use crate::graph::{Board, Kind, Kinds};
use crate::grid::Costs;
use crate::parts::{Effort, RING, reserve_zeroed};
use crate::rules::{Objective, Offset};
use crate::task::{Features, Task};
use crate::ticks::times;

/// Marks a wall or a blocked cell.
pub(super) const SHUT: u8 = 1 << 7;

/// A whole number that labels are kept in. The narrower it is, the more of them stay in the cache.
pub(super) trait Label: bytemuck::Pod + Into<u64> {
    /// That of a cell that has not been reached.
    const MAX: u64;
    /// No label that is expanded is this high, and no price is, so that their sum fits.
    const HALF: u64 = Self::MAX / 2;

    fn new(value: u64) -> Self;
}

macro_rules! label {
    ($($label:ty),*) => {$(
        impl Label for $label {
            const MAX: u64 = <$label>::MAX as u64;

            #[inline(always)]
            fn new(value: u64) -> Self {
                value as Self
            }
        }
    )*};
}
label!(u16, u32, u64);

/// The memory for [`Planes`] of any width.
#[derive(Default)]
pub(super) struct Memory {
    words: Vec<u64>,
    marks: Vec<u8>,
}

/// What a search keeps for each position.
pub(super) struct Planes<'a, L> {
    /// One more than the best total. A wall has 0, which nothing improves.
    pub labels: &'a mut [L],
    /// Scaled, and empty if all are 1.
    pub costs: &'a [L],
    /// [`SHUT`], and bits for the search's own use.
    pub marks: &'a mut [u8],
}

/// The moves of one task, and where its cells lie among the positions.
pub(super) struct Layout {
    pub board: Board,
    pub kinds: Kinds,
    /// The moves from a plain line of cells, and from a staggered line of hexagons.
    pub strides: [Vec<Stride>; 2],
    /// Totals that agree above these bits share a bucket, which is no wider than the cheapest move.
    pub bucket_bits: u32,
    /// The most that one move adds to a total, and the most that a cell costs.
    pub dearest: u64,
    /// The moves along all the sides of the map.
    pub across: u64,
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
    pub least: u64,
}

impl Layout {
    /// Prices are moved up by `spare_bits`, and a total may grow by `most_extra` beside one.
    /// `None` for moves with conditions or no price, or prices or offsets that are too far apart.
    pub fn new(task: &Task, spare_bits: u32, most_extra: u128, effort: &Effort) -> Option<Self> {
        let board = Board::new(task);
        let kinds = Kinds::new(task, &board);
        let prices = |cost| {
            let price =
                move |kind: &Kind| times(task.ticks.of(cost), kind.length).saturating_add(kind.fee);
            kinds
                .all
                .iter()
                .map(move |kind| times(price(kind), 1 << spare_bits))
        };
        let bucket_bits = prices(task.costs.least).min()?.checked_ilog2()?;
        let dearest = prices(task.costs.most).max()?.saturating_add(most_extra);

        let (rows, cols) = (task.grid.rows(), task.grid.cols());
        let offsets = || {
            kinds
                .all
                .iter()
                .flat_map(|kind| kind.clear.iter().chain([&kind.by]))
        };
        // A field toward goals looks at the clear cells of a neighbour, which may be twice as far.
        let margin =
            |part: fn(&Offset) -> i32| offsets().map(|by| 2 * part(by).unsigned_abs() as u64).max();
        let (layer_rows, above, beside, around) = match task.rules.stack {
            Some(stack) => (stack.height, 1, 1, 1),
            None => (rows, margin(|by| by.0)?, margin(|by| by.1)?, 0),
        };
        let row = cols as u64 + beside;
        let layer = row * (layer_rows as u64 + above);
        let first = layer * around + above * row + beside;
        let len = layer * (rows / layer_rows) as u64 + 2 * first + 8;

        let fits = task.first == Objective::Cost
            && kinds.all.len() <= 64
            && kinds
                .all
                .iter()
                .all(|kind| kind.reach == 1 && kind.leaving.is_none())
            && dearest.max(task.ticks.of(task.costs.most)) < u128::from(u64::HALF / 2)
            && dearest >> bucket_bits < RING as u128 - 2
            && len < (4 * task.grid.cell_count() as u64 + 4096).min(1 << 27)
            && effort
                .allow(len as usize * (2 * size_of::<u64>() + 2))
                .is_ok();
        fits.then(|| {
            let mut layout = Self {
                board,
                kinds,
                strides: Default::default(),
                bucket_bits,
                dearest: dearest.max(task.ticks.of(task.costs.most)) as u64,
                across: (layer_rows + cols + rows / layer_rows) as u64,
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

    /// Writes the map over `memory`.
    pub fn lay_out<'m, L: Label>(&self, task: &Task, memory: &'m mut Memory) -> Planes<'m, L> {
        let (grid, cols) = (task.grid, task.grid.cols());
        let len = self.len * (1 + usize::from(task.has(Features::COSTS)));
        reserve_zeroed(
            &mut memory.words,
            (len * size_of::<L>()).div_ceil(size_of::<u64>()),
        );
        reserve_zeroed(&mut memory.marks, self.len);
        let (labels, costs) =
            bytemuck::cast_slice_mut(&mut memory.words)[..len].split_at_mut(self.len);
        costs.fill(L::new(0));
        let (marks, mut done) = (&mut memory.marks[..self.len], 0);
        for row in 0..grid.rows() {
            let first = self.position(Cell::new(row, 0));
            marks[done..first].fill(SHUT);
            done = first + cols;
            let bytes = grid
                .floor()
                .row_words(row)
                .iter()
                .flat_map(|word| word.to_le_bytes());
            // The row's last eight may spill into the padding, where its spare bits are walls.
            for (eight, byte) in marks[first..]
                .as_chunks_mut::<8>()
                .0
                .iter_mut()
                .zip(bytes)
                .take(cols.div_ceil(8))
            {
                let spread = (u64::from(byte) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
                *eight = (!(spread + 0x7F7F_7F7F_7F7F_7F7F) & 0x8080_8080_8080_8080).to_le_bytes();
            }
            let own = costs.get_mut(first..done).unwrap_or_default();
            match grid.costs() {
                Costs::Bytes(all) if task.ticks.scale == 1 => {
                    own.iter_mut()
                        .zip(&all[row * cols..])
                        .for_each(|(cost, &byte)| *cost = L::new(byte.into()));
                }
                all => own
                    .iter_mut()
                    .zip(row * cols..)
                    .for_each(|(cost, at)| *cost = L::new(task.ticks.of(all.get(at)) as u64)),
            }
        }
        marks[done..].fill(SHUT);
        for (label, &mark) in labels.iter_mut().zip(&*marks) {
            *label = L::new(u64::from(mark / SHUT).wrapping_sub(1));
        }
        for cell in task.occupied.iter().flat_map(|cells| cells.cells()) {
            labels[self.position(cell)] = L::new(L::MAX);
        }
        Planes {
            labels,
            costs,
            marks,
        }
    }

    fn strides_from(&self, task: &Task, is_staggered: bool, spare_bits: u32) -> Vec<Stride> {
        let mut all = Vec::new();
        for (number, kind) in self.kinds.all.iter().enumerate() {
            let ends = [
                kind.is_staggered,
                kind.is_staggered != self.board.changes_stagger(kind.by),
            ];
            let (step, length, fee) = (
                self.step(kind, kind.by),
                kind.length << spare_bits,
                (kind.fee as u64) << spare_bits,
            );
            let (step, origin, [near, far], rates) = match task.is_backward {
                false => (step, 0, ends, [0, length, fee]),
                true => (-step, -step, [ends[1], ends[0]], [length, 0, fee]),
            };
            all.extend((near == is_staggered).then(|| {
                Stride {
                    step,
                    kind: number,
                    ends_staggered: far,
                    clear: kind
                        .clear
                        .iter()
                        .map(|&by| origin + self.step(kind, by))
                        .collect(),
                    may_be_shut: kind.may_be_shut,
                    rates: if task.has(Features::MEAN) {
                        [length / 2, length / 2, fee]
                    } else {
                        rates
                    },
                    least: task.ticks.of(task.costs.least) as u64 * length + fee,
                }
            }));
        }
        all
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

impl Stride {
    /// Whether the cells that this move needs are floor, when it is made from a position.
    #[inline(always)]
    pub fn is_clear(&self, marks: &[u8], at: usize) -> bool {
        let shut = self
            .clear
            .iter()
            .map(|&step| usize::from(marks[at.wrapping_add_signed(step)] / SHUT));
        shut.sum::<usize>() <= self.may_be_shut
    }

    #[inline(always)]
    pub fn price<L: Label>(&self, costs: &[L], at: usize) -> u64 {
        let [near, far, fee] = self.rates;
        match costs.is_empty() {
            true => self.least,
            false => {
                near * costs[at].into()
                    + far * costs[at.wrapping_add_signed(self.step)].into()
                    + fee
            }
        }
    }
}
