//! Makes a failing case plainer: lower numbers, fewer records, and the cells that do not matter
//! cleared.

use gridway::Cell;
use gridway_judge::Case;

use crate::generate::Generator;

/// One way to make a case plainer, at a number of spots of which any run can be taken at once.
#[derive(Clone, Copy)]
pub(super) enum Pass {
    /// Drops records of this list.
    Records(usize),
    /// Paints cells plain.
    Cells,
    /// Takes this part of the way to the least from each of the input's numbers.
    Numbers(i64),
    /// The same for the numbers in cells.
    Values(i64),
    /// The same for given cells, on the way to a set start or else the top left.
    Coordinates(i64),
}

impl Pass {
    /// Each pass that has something to work on, the boldest of its kind first.
    pub fn all(case: &Case) -> impl Iterator<Item = Self> + use<> {
        let parts = |pass: fn(i64) -> Self| [1, 2, 8, i64::MAX].map(pass);
        let records = (0..case.lists.len()).map(Self::Records);
        let coordinates = case.cells.is_empty().then(|| parts(Self::Coordinates));
        let passes = records.chain(parts(Self::Numbers)).chain([Self::Cells]);
        passes
            .chain(parts(Self::Values))
            .chain(coordinates.into_iter().flatten())
    }

    pub fn spots(self, case: &Case) -> usize {
        match self {
            Self::Records(list) => case.lists[list].len(),
            Self::Cells => case.cells.len(),
            Self::Numbers(_) => case.numbers.len(),
            Self::Values(_) => case.values.len(),
            Self::Coordinates(_) => 2 * (2 + 2 * case.lists.iter().map(Vec::len).sum::<usize>()),
        }
    }

    /// Whether a spot that has been made plainer may be made plainer again.
    pub fn repeats(self) -> bool {
        !matches!(self, Self::Cells)
    }

    /// Works on `length` spots from `start`. The case may need mending afterward.
    pub fn apply(self, generator: &Generator, case: &mut Case, start: usize, length: usize) {
        let (problem, run) = (
            generator.problem,
            start..self.spots(case).min(start + length),
        );
        let toward = |value: i64, least: i64, part: i64| {
            let gap = value.saturating_sub(least);
            value - gap.signum() * (gap.abs() / part).max(1)
        };
        match self {
            Self::Records(list) => drop(case.lists[list].drain(run)),
            Self::Cells => {
                let cells = case.cells[run].iter_mut();
                let cells = cells.filter(|cell| length == 1 || !generator.is_required(**cell));
                cells.for_each(|cell| *cell = generator.palette.plain());
            }
            Self::Numbers(part) => {
                for at in run {
                    case.numbers[at] =
                        toward(case.numbers[at], *problem.limits.numbers[at].start(), part);
                }
            }
            Self::Values(part) => {
                for at in run {
                    let numbers = problem.legend[case.cells[at]].numbers.as_ref();
                    case.values[at] =
                        toward(case.values[at], numbers.map_or(0, |all| *all.start()), part);
                }
            }
            Self::Coordinates(part) => {
                let home = anchor(generator, case);
                let listed =
                    problem
                        .layout
                        .lists
                        .iter()
                        .zip(&mut case.lists)
                        .flat_map(|(list, records)| {
                            let cells = records
                                .iter_mut()
                                .flat_map(|record| record.cells.iter_mut().enumerate());
                            cells
                                .filter(|(end, _)| list.has_cell(*end))
                                .map(|(_, cell)| cell)
                        });
                let cells = case.from.iter_mut().chain(&mut case.to).chain(listed);
                let indexes =
                    cells.flat_map(|cell| [(&mut cell.row, home.row), (&mut cell.col, home.col)]);
                for (index, home) in indexes.skip(start).take(length) {
                    *index = toward(*index as i64, home as i64, part) as usize;
                }
            }
        }
    }
}

fn anchor(generator: &Generator, case: &Case) -> Cell {
    let set_start = generator
        .problem
        .fixed_ends(case)
        .0
        .filter(|_| case.from.is_none());
    set_start.unwrap_or(Cell::new(0, 0))
}

/// How far a case is from plain. Every pass lowers it, so a case that mending has put back is
/// never taken for progress.
pub(super) fn clutter(generator: &Generator, case: &Case) -> [i128; 5] {
    let sum = |numbers: &[i64]| numbers.iter().copied().map(i128::from).sum();
    let records = || case.lists.iter().flatten();
    let home = anchor(generator, case);
    let cells = records()
        .flat_map(|record| record.cells)
        .chain(case.from)
        .chain(case.to);
    let gaps = cells.map(|cell| cell.row.abs_diff(home.row) + cell.col.abs_diff(home.col));
    let painted = case
        .cells
        .iter()
        .filter(|&&cell| cell != generator.palette.plain());
    [
        records().count() as i128,
        sum(&case.numbers),
        painted.count() as i128,
        sum(&case.values),
        gaps.sum::<usize>() as i128,
    ]
}
