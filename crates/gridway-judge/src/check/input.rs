//! Whether the judge could have given an input.

use std::fmt::Display;
use std::ops::RangeInclusive;

use gridway::{Cell, Solver};
use gridway_io::Result;

use super::{Finding, Verdict, ensure};
use crate::input::Reader;
use crate::{Case, Count, Problem, Promises, Series, SeriesLength, Symbol};

/// What an input is held to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standard {
    /// The judge's limits and promises.
    Stated,
    /// Those and the problem's assumptions, as generated inputs are.
    Assumed,
}

impl Problem {
    /// Whether `input` is legal. One that cannot be read is rejected too; the only error is a
    /// limit that the solver reached.
    pub fn check_input(
        &self,
        solver: &mut Solver,
        mut input: &[u8],
        standard: Standard,
    ) -> Result<Verdict> {
        let promises = match standard {
            Standard::Stated => self.promises,
            Standard::Assumed => self.expectations(),
        };
        let rejected = |reason: &dyn Display| Ok(Verdict::Rejected(reason.to_string()));
        let mut reader = match Reader::new(self, &mut input, true) {
            Ok(reader) => reader,
            Err(error) => return rejected(&error),
        };
        for count in 1.. {
            let parsed = match reader.next_case() {
                Ok(Some(parsed)) => parsed,
                Ok(None) if count == 1 => return rejected(&"the input holds no case"),
                Ok(None) => break,
                Err(error) => return rejected(&error),
            };
            let (line, most) = (parsed.line, self.limits.cases);
            let finding = ensure(count <= most, || {
                format!("an input holds at most {most} cases")
            })
            .and_then(|()| self.check_case(&parsed.case, &promises));
            let in_case = |reason: &str| match most {
                1 => reason.to_owned(),
                _ => format!("case {count}, from line {line}: {reason}"),
            };
            if let Err(reason) = finding {
                return rejected(&in_case(&reason));
            }
            if promises.solvable {
                match self
                    .question(parsed)
                    .and_then(|mut question| self.solve(solver, &mut question))
                {
                    Ok((Some(_), _)) => {}
                    Ok((None, _)) => {
                        return rejected(&in_case("there is no route, but one is promised"));
                    }
                    Err(error) if error.is_limit() => return Err(error),
                    Err(error) => return rejected(&error),
                }
            }
        }
        Ok(Verdict::Accepted)
    }

    /// Everything but whether there is a route.
    fn check_case(&self, case: &Case, promises: &Promises) -> Finding {
        within("the number of rows", case.rows, &self.limits.rows)?;
        within("the number of columns", case.cols, &self.limits.cols)?;
        let numbers = self.layout.numbers.iter().zip(&self.limits.numbers);
        for ((name, range), &value) in numbers.zip(&case.numbers) {
            within(&format!("`{name}`"), value, range)?;
        }
        let mut counts = vec![0; self.legend.entries.len()];
        for &symbol in &case.cells {
            counts[usize::from(symbol)] += 1;
        }
        for ((symbol, entry), &count) in self.legend.iter().zip(&counts) {
            if let Count::Between { min, max } = entry.count {
                within(
                    &format!("the number of {}", self.legend.name(symbol)),
                    count,
                    &(min..=max),
                )?;
            }
        }
        for series in &self.legend.series {
            self.check_series(series, &counts)?;
        }
        self.check_promises(case, promises)
    }

    /// Reading has already held a series to a number of the header.
    fn check_series(&self, series: &Series, counts: &[usize]) -> Finding {
        let SeriesLength::Between(range) = &series.length else {
            return Ok(());
        };
        let holds = |symbol: Symbol| counts[usize::from(symbol)] > 0;
        let needs = |symbol: Symbol, other: Symbol| {
            ensure(!holds(symbol) || holds(other), || {
                let (symbol, other) = (self.legend.name(symbol), self.legend.name(other));
                format!("there is a {symbol} but no {other}")
            })
        };
        for pair in series.symbols.windows(2) {
            needs(pair[1], pair[0])?;
        }
        for (&symbol, &partner) in series.symbols.iter().zip(&series.partners) {
            needs(symbol, partner).and(needs(partner, symbol))?;
        }
        let length = series
            .symbols
            .iter()
            .filter(|&&symbol| holds(symbol))
            .count();
        let means = &self.legend[series.symbols[0]].means;
        within(&format!("the number of {means} symbols"), length, range)
    }

    fn check_promises(&self, case: &Case, promises: &Promises) -> Finding {
        let holds = |what: &str, cell: Cell, promised: Symbol| {
            let found = case.cells[cell.row * case.cols + cell.col];
            ensure(found == promised, || {
                let (found, promised) = (self.legend.name(found), self.legend.name(promised));
                format!("{what} {cell} is {found}, but {promised} is promised")
            })
        };
        let (from, to) = self.fixed_ends(case);
        for (what, cell) in [("the start", from), ("the goal", to)] {
            let Some(cell) = cell else { continue };
            ensure(cell.row < case.rows && cell.col < case.cols, || {
                format!("{what} {cell} is off the grid")
            })?;
            promises
                .ends
                .map_or(Ok(()), |symbol| holds(what, cell, symbol))?;
        }
        ensure(
            !promises.distinct_ends || from.is_none() || from != to,
            || "the start is the goal, but different cells are promised".into(),
        )?;
        if let Some(symbol) = promises.border {
            let across = (0..case.cols).flat_map(|col| [(0, col), (case.rows - 1, col)]);
            let down = (0..case.rows).flat_map(|row| [(row, 0), (row, case.cols - 1)]);
            across
                .chain(down)
                .try_for_each(|cell| holds("the border cell", cell.into(), symbol))?;
        }
        promises.not_all.map_or(Ok(()), |symbol| {
            ensure(case.cells.iter().any(|&held| held != symbol), || {
                format!(
                    "every cell is {}, but some other is promised",
                    self.legend.name(symbol)
                )
            })
        })
    }
}

fn within<T: PartialOrd + Display>(what: &str, value: T, range: &RangeInclusive<T>) -> Finding {
    let (least, most) = (range.start(), range.end());
    ensure(range.contains(&value), || {
        format!("{what} is {value}, but the problem allows {least} to {most}")
    })
}
