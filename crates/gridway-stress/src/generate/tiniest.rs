//! Every legal case of the smallest sizes, where the corner cases are.

use gridway::Cell;
use gridway_judge::{Case, Count, Symbol};

use super::{Generator, Size};
use crate::dice::Dice;

/// No larger grid is gone through.
const MOST_CELLS: usize = 9;
/// The most cases that are tried for one size, and the most legal ones that are kept in all.
const MOST_TRIED: usize = 1500;
const MOST_KEPT: usize = 100;

impl Generator<'_> {
    /// All different, from the smallest size up. Their numbers are the least that are legal.
    pub(crate) fn tiniest(&self) -> &[Case] {
        self.tiniest.get_or_init(|| {
            let [rows, cols] = self
                .sides()
                .map(|side| *side.start()..=MOST_CELLS.min(*side.end()));
            let sizes = rows.flat_map(|rows| cols.clone().map(move |cols| Size { rows, cols }));
            let mut sizes: Vec<Size> = sizes
                .filter(|&size| size.cells() <= MOST_CELLS && self.fit(size) == size)
                .collect();
            sizes.sort_by_key(|size| size.cells());
            let mut oracle = self.oracle();
            let cases = sizes.into_iter().flat_map(|size| self.every_case(size));
            let legal = cases.filter(|case| matches!(oracle.solve(case), Ok(Some(_))));
            legal
                .take(if self.problem.limits.least_cases > 1 {
                    0
                } else {
                    MOST_KEPT
                })
                .collect()
        })
    }

    /// Every way to fill the cells and to place the given ends, or none if there are too many.
    fn every_case(&self, Size { rows, cols }: Size) -> impl Iterator<Item = Case> {
        let (problem, alphabet) = (self.problem, self.alphabet());
        let cells = if alphabet.is_empty() { 0 } else { rows * cols };
        let ends = problem.layout.given_ends();
        let mut choices = std::iter::repeat_n(alphabet.len(), cells)
            .chain(ends.map(|end| if end { rows * cols } else { 1 }));
        let total = choices
            .try_fold(1, usize::checked_mul)
            .filter(|&total| total <= MOST_TRIED);
        (0..total.unwrap_or(0)).map(move |mut index| {
            let mut digit = |base: usize| {
                let digit = index % base;
                index /= base;
                digit
            };
            let (cells, values) = (0..cells).map(|_| alphabet[digit(alphabet.len())]).unzip();
            let [from, to] = ends.map(|end| {
                end.then(|| digit(rows * cols))
                    .map(|at| Cell::new(at / cols, at % cols))
            });
            let mut case = Case {
                rows,
                cols,
                cells,
                values: if problem.legend.is_wide() {
                    values
                } else {
                    Vec::new()
                },
                numbers: problem
                    .limits
                    .numbers
                    .iter()
                    .map(|range| *range.start())
                    .collect(),
                lists: vec![Vec::new(); problem.layout.lists.len()],
                from,
                to,
            };
            self.mend_lists(&mut case, &mut Dice::new(0, 0));
            case
        })
    }

    /// The symbols, with the number of each. Of a run that mean the same, the first two stand for all.
    fn alphabet(&self) -> Vec<(Symbol, i64)> {
        let legend = &self.problem.legend;
        let is_third = |symbol: Symbol| {
            let back = if legend[symbol].count == Count::InSeries {
                1
            } else {
                2
            };
            symbol
                .checked_sub(back)
                .is_some_and(|earlier| legend[earlier].means == legend[symbol].means)
        };
        let kept = legend.iter().filter(|&(symbol, _)| !is_third(symbol));
        let numbered = kept.flat_map(|(symbol, entry)| {
            let numbers = entry.numbers.clone().unwrap_or(0..=0);
            numbers.take(2).map(move |number| (symbol, number))
        });
        numbered.collect()
    }
}
