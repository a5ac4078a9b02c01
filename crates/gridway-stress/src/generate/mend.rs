//! Restores a drawn or edited case's symbol counts and pinned cells.

use super::Generator;
use crate::dice::Dice;
use gridway_judge::{Case, Count, SeriesLength, Symbol};

impl Generator<'_> {
    /// Changes as little as it can. Whether that was enough is for the problem to say.
    pub(crate) fn mend(&self, case: &mut Case, dice: &mut Dice) {
        let pinned = self.pin(case, dice);
        let mut counts = vec![0; self.problem.legend.entries.len()];
        for &symbol in &case.cells {
            counts[usize::from(symbol)] += 1;
        }
        let bounds = self.bounds(case, &counts);
        let symbols = || (0..=Symbol::MAX).zip(counts.iter().zip(&bounds));
        for (symbol, (&count, &(_, max))) in symbols().filter(|(_, (count, (_, max)))| *count > max)
        {
            let holds = |at: usize, held| held == symbol && !pinned[at];
            repaint(case, count - max, holds, self.palette.plain(), dice);
        }
        for (symbol, (&count, &(min, _))) in symbols().filter(|(_, (count, (min, _)))| *count < min)
        {
            let is_spare = |at: usize, held: Symbol| {
                let is_needed = bounds[usize::from(held)].0 > 0 && !self.palette.is_terrain(held);
                !pinned[at] && !is_needed && held != symbol
            };
            repaint(case, min - count, is_spare, symbol, dice);
        }
    }

    /// Whether a case may need this symbol to be legal, as it needs a start.
    pub(crate) fn is_required(&self, symbol: Symbol) -> bool {
        let count = self.problem.legend[symbol].count;
        !matches!(count, Count::Between { min: 0, .. }) && !self.palette.is_terrain(symbol)
    }

    /// Sets the cells that a promise fixes, and says which they are.
    fn pin(&self, case: &mut Case, dice: &mut Dice) -> Vec<bool> {
        let (rows, cols) = (case.rows, case.cols);
        let mut pinned = vec![false; case.cells.len()];
        if self.promises.distinct_ends && case.to.is_some() && case.from == case.to {
            case.to = Some((dice.below(rows), dice.below(cols)).into());
        }
        let (from, to) = self.problem.fixed_ends(case);
        let mut set = |row: usize, col: usize, symbol| {
            case.cells[row * cols + col] = symbol;
            pinned[row * cols + col] = true;
        };
        if let Some(border) = self.promises.border {
            let sides = (0..rows).flat_map(|row| [(row, 0), (row, cols - 1)]);
            let ends = (0..cols).flat_map(|col| [(0, col), (rows - 1, col)]);
            sides
                .chain(ends)
                .for_each(|(row, col)| set(row, col, border));
        }
        if let Some(symbol) = self.promises.ends {
            // A problem may fix an end at a cell that its smallest grids lack.
            let ends = from
                .iter()
                .chain(&to)
                .filter(|end| end.row < rows && end.col < cols);
            ends.for_each(|end| set(end.row, end.col, symbol));
        }
        pinned
    }

    /// The fewest and the most cells of each symbol. A series keeps as much as the case has of it.
    fn bounds(&self, case: &Case, counts: &[usize]) -> Vec<(usize, usize)> {
        let legend = &self.problem.legend;
        let bounds = legend.entries.iter().map(|entry| match entry.count {
            Count::Between { min, max } => (min, max),
            Count::InSeries => (0, 0),
        });
        let mut bounds: Vec<_> = bounds.collect();
        for series in &legend.series {
            let length = match &series.length {
                &SeriesLength::Number(number) => case.numbers[number].max(0) as usize,
                SeriesLength::Between(range) => {
                    let held = series
                        .symbols
                        .iter()
                        .filter(|&&s| counts[usize::from(s)] > 0);
                    held.count().clamp(*range.start(), *range.end())
                }
            };
            for members in [&series.symbols, &series.partners] {
                for &symbol in members.iter().take(length) {
                    bounds[usize::from(symbol)] = (1, 1);
                }
            }
        }
        bounds
    }
}

/// Paints up to `count` random cells among those that are `eligible`.
fn repaint(
    case: &mut Case,
    count: usize,
    eligible: impl Fn(usize, Symbol) -> bool,
    symbol: Symbol,
    dice: &mut Dice,
) {
    let cells = 0..case.cells.len();
    let mut choices: Vec<usize> = cells.filter(|&at| eligible(at, case.cells[at])).collect();
    for _ in 0..count.min(choices.len()) {
        case.cells[choices.swap_remove(dice.below(choices.len()))] = symbol;
    }
}
