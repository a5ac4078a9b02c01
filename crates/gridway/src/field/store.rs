//! The four forms in which searches leave a field, behind one set of questions.

use std::ops::Range;

use super::marks::Marks;
use super::{Arrivals, Diagonals, Field, Tree};
use crate::Cell;
use crate::parts::Window;
use crate::task::Task;

#[derive(Clone, Debug)]
pub(super) enum Store {
    Marks(Marks),
    Diagonals(Box<Diagonals>),
    Arrivals(Arrivals),
    /// A cost for each cell, and the routes if there are any.
    Tree(Vec<f64>, Option<Tree>),
}

impl Default for Store {
    fn default() -> Self {
        Self::Marks(Marks::default())
    }
}

impl Store {
    /// The cost of a cell of the window, infinite where unreached.
    #[inline]
    pub fn cost(&self, window: Window, cell: Cell) -> f64 {
        match self {
            Self::Marks(marks) => marks.cost(marks.marks[window.spaced().position(cell)]),
            Self::Diagonals(diagonals) => diagonals.cost(diagonals.total(cell)),
            Self::Arrivals(arrivals) => arrivals.cost(window.position(cell)),
            Self::Tree(costs, _) => costs[window.position(cell)],
        }
    }

    /// Writes the costs of a rectangle within the window to rows that lie `stride` apart.
    pub fn write_costs(
        &self,
        window: Window,
        spans: &(Range<usize>, Range<usize>),
        stride: usize,
        costs: &mut [f64],
    ) {
        let (rows, cols) = spans;
        let layout = if let Self::Marks(_) = self {
            window.spaced()
        } else {
            window
        };
        let firsts = rows
            .clone()
            .map(|row| layout.position(Cell::new(row, cols.start)));
        match self {
            Self::Diagonals(diagonals) => diagonals.write_costs(spans, stride, costs),
            Self::Marks(marks) => {
                for (first, line) in firsts.zip(costs.chunks_mut(stride)) {
                    marks.write_costs(first, &mut line[..cols.len()]);
                }
            }
            Self::Arrivals(arrivals) => {
                for (first, line) in firsts.zip(costs.chunks_mut(stride)) {
                    arrivals.write_costs(first, &mut line[..cols.len()]);
                }
            }
            Self::Tree(all, _) => {
                for (first, line) in firsts.zip(costs.chunks_mut(stride)) {
                    line[..cols.len()].copy_from_slice(&all[first..][..cols.len()]);
                }
            }
        }
    }

    /// Cells of the window in reading order, among them all that were reached.
    pub fn candidates(&self, window: Window) -> impl Iterator<Item = Cell> + '_ {
        let (listed, all) = match self {
            Self::Arrivals(list) if list.is_sparse => {
                (&list.positions[..], Window::default().cells())
            }
            _ => (&[][..], window.cells()),
        };
        all.chain(listed.iter().map(move |&at| window.cell(at as usize)))
    }

    /// The cell before a reached cell, on a map of `cols` columns.
    #[inline]
    pub fn before(&self, window: Window, cols: usize, cell: Cell) -> Option<Cell> {
        match self {
            Self::Marks(marks) => marks.before(window, cell),
            Self::Diagonals(diagonals) => diagonals.before(cell),
            Self::Arrivals(arrivals) => arrivals.before(window, cell),
            Self::Tree(_, tree) => Some(tree.as_ref()?.before(window, cols, cell)?.0),
        }
    }
}

/// How searches write a field. Its memory is kept if its form stays the same.
impl Field {
    /// `costs` go row after row of `window`, infinite where unreached. With no tree the field has no routes.
    pub(crate) fn from_tree(
        task: &Task,
        window: Window,
        costs: Vec<f64>,
        tree: Option<Tree>,
    ) -> Self {
        Self {
            rows: task.grid.rows(),
            cols: task.grid.cols(),
            window,
            store: Store::Tree(costs, tree),
            heading: task.rules.heading,
            ..Self::default()
        }
    }

    /// A zero mark for each cell of `window.spaced()`, for sources of the value `base`.
    #[inline]
    pub(crate) fn begin_marks(&mut self, task: &Task, window: Window, base: f64) -> &mut [u32] {
        self.place(task, window);
        if !matches!(self.store, Store::Marks(_)) {
            self.store = Store::default();
        }
        let Store::Marks(marks) = &mut self.store else {
            unreachable!("the store was just made of marks");
        };
        marks.base = base;
        let len = window.spaced().len();
        if marks.marks.capacity() < len {
            marks.marks = vec![0; len];
        } else {
            marks.marks.clear();
            marks.marks.resize(len, 0);
        }
        &mut marks.marks
    }

    /// Lists for the cells of `window`, which hold whatever they held.
    pub(crate) fn begin_arrivals(&mut self, task: &Task, window: Window) -> &mut Arrivals {
        self.place(task, window);
        if !matches!(self.store, Store::Arrivals(_)) {
            self.store = Store::Arrivals(Arrivals::default());
        }
        let Store::Arrivals(arrivals) = &mut self.store else {
            unreachable!("the store was just made of arrivals");
        };
        arrivals
    }

    /// Moves the field's diagonals, if it has any, to `totals`, for their memory. The field must
    /// then be written afresh.
    pub(crate) fn lend_diagonals(&mut self, totals: &mut Diagonals) {
        if let Store::Diagonals(own) = &mut self.store {
            std::mem::swap(&mut **own, totals);
            self.window = Window::default();
        }
    }

    /// Makes `totals` the field, and leaves in their place any memory that it has to spare.
    pub(crate) fn take_diagonals(&mut self, task: &Task, window: Window, totals: &mut Diagonals) {
        self.place(task, window);
        match &mut self.store {
            Store::Diagonals(own) => std::mem::swap(&mut **own, totals),
            store => *store = Store::Diagonals(Box::new(std::mem::take(totals))),
        }
    }

    #[inline]
    fn place(&mut self, task: &Task, window: Window) {
        (self.rows, self.cols) = (task.grid.rows(), task.grid.cols());
        (self.window, self.heading) = (window, task.rules.heading);
    }
}
