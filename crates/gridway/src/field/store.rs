//! The three forms in which searches leave a field, behind one set of questions.

use fearless_simd::{Level, dispatch};

use super::marks::Marks;
use super::{Arrivals, Field, Tree, Window};
use crate::Cell;
use crate::task::Task;

/// Positions are those of the field's window.
#[derive(Clone, Debug)]
pub(super) enum Store {
    Marks(Marks),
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
    /// Infinite where unreached.
    #[inline]
    pub fn cost(&self, position: usize) -> f64 {
        match self {
            Self::Marks(marks) => marks.cost(marks.marks[position]),
            Self::Arrivals(arrivals) => arrivals.cost(position),
            Self::Tree(costs, _) => costs[position],
        }
    }

    /// Writes the costs of the positions from `first` on.
    pub fn write_costs(&self, first: usize, line: &mut [f64]) {
        match self {
            Self::Marks(marks) => dispatch!(Level::new(), _ => {
                for (cost, &mark) in line.iter_mut().zip(&marks.marks[first..]) {
                    *cost = marks.cost(mark);
                }
            }),
            Self::Arrivals(listed) if listed.is_sparse => {
                line.fill(f64::INFINITY);
                let entry = |position| {
                    listed
                        .positions
                        .partition_point(|&at| (at as usize) < position)
                };
                for entry in entry(first)..entry(first + line.len()) {
                    line[listed.positions[entry] as usize - first] = listed.costs[entry];
                }
            }
            Self::Arrivals(Arrivals { costs, .. }) | Self::Tree(costs, _) => {
                line.copy_from_slice(&costs[first..][..line.len()]);
            }
        }
    }

    /// Ascending positions with their costs, among them all that were reached.
    pub fn entries(&self) -> impl Iterator<Item = (usize, f64)> + '_ {
        let count = match self {
            Self::Marks(marks) => marks.marks.len(),
            Self::Arrivals(Arrivals { costs, .. }) | Self::Tree(costs, _) => costs.len(),
        };
        (0..count).map(move |entry| match self {
            Self::Arrivals(listed) if listed.is_sparse => {
                (listed.positions[entry] as usize, listed.costs[entry])
            }
            _ => (entry, self.cost(entry)),
        })
    }

    /// The cells before a reached cell, back to its source.
    #[inline]
    pub fn way_back(&self, window: Window, mut cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        let mut links = match self {
            Self::Tree(_, Some(tree)) => Some(tree.way_back(window.position(cell))),
            _ => None,
        };
        std::iter::from_fn(move || {
            cell = match self {
                Self::Marks(marks) => marks.before(window, cell)?,
                Self::Arrivals(arrivals) => arrivals.before(window, cell)?,
                Self::Tree(..) => window.cell(links.as_mut()?.next()?),
            };
            Some(cell)
        })
    }
}

/// How searches write a field. The two that begin one keep its memory if its form stays the same.
impl Field {
    /// `costs` go row after row, infinite where unreached. With no tree the field has no routes.
    pub(crate) fn from_tree(task: &Task, costs: Vec<f64>, tree: Option<Tree>) -> Self {
        Self {
            rows: task.grid.rows(),
            cols: task.grid.cols(),
            window: Window::whole(task.grid),
            store: Store::Tree(costs, tree),
            heading: task.rules.heading,
        }
    }

    /// A mark for each cell of `window`, holding anything, for sources of the value `base`.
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
        if marks.marks.capacity() < window.len() {
            marks.marks = vec![0; window.len()];
        }
        marks.marks.resize(window.len(), 0);
        &mut marks.marks
    }

    /// Empty lists for the cells of `window`.
    pub(crate) fn begin_arrivals(&mut self, task: &Task, window: Window) -> &mut Arrivals {
        self.place(task, window);
        if !matches!(self.store, Store::Arrivals(_)) {
            self.store = Store::Arrivals(Arrivals::default());
        }
        let Store::Arrivals(arrivals) = &mut self.store else {
            unreachable!("the store was just made of arrivals");
        };
        arrivals.clear();
        arrivals
    }

    #[inline]
    fn place(&mut self, task: &Task, window: Window) {
        (self.rows, self.cols) = (task.grid.rows(), task.grid.cols());
        (self.window, self.heading) = (window, task.rules.heading);
    }
}
