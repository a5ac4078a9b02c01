//! Whether the judge could have given an input.

use std::collections::HashSet;
use std::fmt::Display;
use std::hash::Hash;
use std::ops::RangeInclusive;

use gridway::{Cell, Solver};
use gridway_io::Result;

use super::{Finding, Verdict, ensure};
use crate::input::Reader;
use crate::{
    Case, Count, List, ListKind, PlaceCount, Problem, Promises, Record, Role, Series, SeriesLength,
    Symbol,
};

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
            Standard::Stated => self.promises.clone(),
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
                Ok(None) if count <= self.limits.least_cases => {
                    let least = self.limits.least_cases;
                    return rejected(&format!("an input holds at least {least} cases"));
                }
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
                match self.solve(solver, parsed) {
                    Ok(solved) if solved.has_route => {}
                    Ok(_) => {
                        return rejected(&in_case("there is no route, but one is promised"));
                    }
                    Err(error) if error.is_limit() => return Err(error),
                    Err(error) => return rejected(&error),
                }
            }
        }
        Ok(Verdict::Accepted)
    }

    /// The output for one case, and whether it has a route: none if the case is not legal.
    ///
    /// This is how a generator asks, so an input may hold fewer cases than the judge's do.
    pub fn try_case(&self, solver: &mut Solver, case: &Case) -> Result<Option<(String, bool)>> {
        let (input, promises) = (self.write(std::slice::from_ref(case)), self.expectations());
        let mut input = input.as_bytes();
        let parsed = Reader::new(self, &mut input, true).and_then(|mut reader| reader.next_case());
        let Some(parsed) = parsed
            .ok()
            .flatten()
            .filter(|parsed| self.check_case(&parsed.case, &promises).is_ok())
        else {
            return Ok(None);
        };
        if !self.has_rules() {
            return Ok(Some((String::new(), true)));
        }
        match self.solve(solver, parsed) {
            Ok(solved) => {
                Ok((solved.has_route || !promises.solvable)
                    .then_some((solved.text, solved.has_route)))
            }
            Err(error) if error.is_limit() => Err(error),
            // A user's legend may allow what its rules cannot answer, such as a grid with no start.
            Err(_) => Ok(None),
        }
    }

    /// Why a case that could be read is not legal, in all but whether there is a route.
    fn check_case(&self, case: &Case, promises: &Promises) -> Finding {
        within("the number of rows", case.rows, &self.limits.rows)?;
        within("the number of columns", case.cols, &self.limits.cols)?;
        within("the number of layers", case.layers(), &self.limits.layers)?;
        within(
            "the number of cells",
            case.rows * case.cols,
            &self.limits.cells,
        )?;
        ensure(
            !self.limits.odd || (case.rows % 2, case.cols % 2) == (1, 1),
            || "a side is even, but odd ones are promised".into(),
        )?;
        let numbers = self.layout.numbers.iter().zip(&self.limits.numbers);
        for ((name, range), &value) in numbers.zip(&case.numbers) {
            within(&format!("`{name}`"), value, range)?;
        }
        for (number, cap) in &self.limits.caps {
            let (name, least) = (
                &self.layout.numbers[*number],
                *self.limits.numbers[*number].start(),
            );
            within(
                &format!("`{name}`"),
                case.numbers[*number],
                &(least..=cap.of(case)),
            )?;
        }
        for (list, records) in self.layout.lists.iter().zip(&case.lists) {
            check_list(list, records)?;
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
        self.legend
            .iter()
            .try_for_each(|(symbol, _)| self.check_symbol(case, symbol))?;
        self.check_places(case, promises)?;
        self.check_promises(case, promises)
    }

    /// What a symbol's entry promises of its cells' numbers and of where they are.
    fn check_symbol(&self, case: &Case, symbol: Symbol) -> Finding {
        let (entry, name) = (&self.legend[symbol], || self.legend.name(symbol));
        let held = || (0..case.cells.len()).filter(|&index| case.cells[index] == symbol);
        if let Some((most, numbers)) = entry.up_to.as_ref().zip(entry.numbers.as_ref()) {
            let largest = held().map(|index| case.values[index]).max();
            let range = *numbers.start()..=most.of(case);
            largest.map_or(Ok(()), |largest| {
                within(&format!("a number of {}", name()), largest, &range)
            })?;
        }
        if entry.distinct {
            let repeated = repeated(held().map(|index| case.values[index]));
            repeated.map_or(Ok(()), |value| {
                Err(format!(
                    "{value} is in the grid twice, but different numbers are promised"
                ))
            })?;
        }
        let Some(place) = &entry.at else {
            return Ok(());
        };
        let allowed = self
            .cells_of(case, place)
            .map_err(|error| error.to_string())?;
        let mut cells = held().map(|index| Cell::new(index / case.cols, index % case.cols));
        let stray = cells.find(|cell| allowed.binary_search(cell).is_err());
        stray.map_or(Ok(()), |cell| {
            Err(format!(
                "{} is on {cell}, but is promised at `{place}`",
                name()
            ))
        })
    }

    fn check_places(&self, case: &Case, promises: &Promises) -> Finding {
        for PlaceCount { place, least, most } in &promises.counts {
            let cells = self
                .cells_of(case, place)
                .map_err(|error| error.to_string())?;
            let such_as = cells
                .first()
                .map_or(String::new(), |cell| format!(", such as {cell},"));
            let what = format!("the number of cells of `{place}`{such_as}");
            within(&what, cells.len() as i64, &(least.of(case)..=most.of(case)))?;
        }
        let closing = match promises.no_cycles {
            true => self.cycle_cells(case),
            false => Vec::new(),
        };
        closing.first().map_or(Ok(()), |index| {
            let cell = Cell::new(index / case.cols, index % case.cols);
            Err(format!(
                "the floor has a cycle through {cell}, but none is promised"
            ))
        })
    }

    /// The indexes of cells that, made walls, would leave the floor with no cycle.
    pub fn cycle_cells(&self, case: &Case) -> Vec<usize> {
        const SHUT: u32 = u32::MAX;
        fn root(parents: &mut [u32], mut index: usize) -> usize {
            while parents[index] as usize != index {
                parents[index] = parents[parents[index] as usize];
                index = parents[index] as usize;
            }
            index
        }
        let (mut parents, mut closing) = (vec![SHUT; case.cells.len()], Vec::new());
        for (index, &symbol) in case.cells.iter().enumerate() {
            if self.legend[symbol].role == Role::Wall {
                continue;
            }
            let before = [
                index.checked_sub(case.cols),
                (index % case.cols > 0).then(|| index - 1),
            ];
            let [above, left] = before.map(|other| {
                let other = other.filter(|&other| parents[other] != SHUT)?;
                Some(root(&mut parents, other))
            });
            if above.is_some() && above == left {
                closing.push(index);
                continue;
            }
            let joined = above.or(left).unwrap_or(index) as u32;
            [Some(index), left]
                .into_iter()
                .flatten()
                .for_each(|part| parents[part] = joined);
        }
        closing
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
            ensure(
                cell.row < case.rows * case.layers() && cell.col < case.cols,
                || format!("{what} {cell} is off the grid"),
            )?;
            promises
                .ends
                .map_or(Ok(()), |symbol| holds(what, cell, symbol))?;
        }
        ensure(
            !promises.distinct_ends || from.is_none() || from != to,
            || "the start is the goal, but different cells are promised".into(),
        )?;
        if let Some(&symbol) = promises.border.first() {
            let across = (0..case.cols).flat_map(|col| [(0, col), (case.rows - 1, col)]);
            let down = (0..case.rows).flat_map(|row| [(row, 0), (row, case.cols - 1)]);
            across
                .chain(down)
                .filter(|(row, col)| !promises.border.contains(&case.cells[row * case.cols + col]))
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

fn check_list(list: &List, records: &[Record]) -> Finding {
    within(
        &format!("the number of {}", list.name),
        records.len(),
        &list.count,
    )?;
    if let ListKind::Diamonds(range) = &list.kind {
        records
            .iter()
            .try_for_each(|record| within("a `radius`", record.numbers[0], range))?;
    }
    ensure(!list.distinct || repeated(records.iter()).is_none(), || {
        format!(
            "two of the {} are the same, but different ones are promised",
            list.name
        )
    })
}

fn repeated<T: Copy + Eq + Hash>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let mut seen = HashSet::new();
    items.find(|&item| !seen.insert(item))
}

fn within<T: PartialOrd + Display>(what: &str, value: T, range: &RangeInclusive<T>) -> Finding {
    let (least, most) = (range.start(), range.end());
    ensure(range.contains(&value), || {
        format!("{what} is {value}, but the problem allows {least} to {most}")
    })
}
