//! Whether the judge would accept an output. A printed route is replayed, not compared.

use gridway::{Cell, Objective, Route, Solver};
use gridway_io::Result;
use gridway_io::query::Query;

use super::{Finding, Verdict, ensure};
use crate::input::{Reader, quote};
use crate::output::{MOVES, measure};
use crate::solve::Solved;
use crate::{Accept, OutputKind, Problem};

/// How far a printed fraction may be from the right one, absolutely or relatively.
const TOLERANCE: f64 = 1e-6;

impl Problem {
    /// Whether `output` is a right answer to `input`. Blank lines and extra spaces do not matter.
    ///
    /// It is an error if the input cannot be read.
    pub fn check_output(
        &self,
        solver: &mut Solver,
        mut input: &[u8],
        output: &[u8],
    ) -> Result<Verdict> {
        let output = gridway_io::read::decode(output, None);
        let mut printed = Printed::new(&output, self);
        let mut reader = Reader::new(self, &mut input, self.needs_cells())?;
        let mut count = 0;
        while let Some(parsed) = reader.next_case()? {
            count += 1;
            let prefix = self.output.prefix(parsed.number);
            let Solved { outcome, text, .. } = self.solve(solver, parsed)?;
            let finding = match outcome
                .route
                .filter(|_| self.output.kind == OutputKind::Moves)
            {
                Some((best, query)) => printed
                    .expect(&(prefix + &self.output.found))
                    .and_then(|()| self.replay(&mut printed, &query, &best)),
                None => printed.expect(&text),
            };
            match finding {
                Ok(()) => {}
                Err(why) if self.limits.cases == 1 => return Ok(Verdict::Rejected(why)),
                Err(why) => return Ok(Verdict::Rejected(format!("case {count}: {why}"))),
            }
        }
        Ok(printed.finish())
    }

    /// Whether `output` says what `right` does, where the right one comes from another program.
    pub fn compare(&self, right: &str, output: &str) -> Verdict {
        let mut printed = Printed::new(output, self);
        printed
            .expect(right)
            .map_or_else(Verdict::Rejected, |()| printed.finish())
    }

    /// Reads a length and that many moves, and walks them from the start.
    fn replay(&self, printed: &mut Printed, query: &Query, best: &Route) -> Finding {
        let length = printed.next("the route's length")?;
        let length: usize = length.parse().map_err(|_| {
            format!(
                "expected the route's length, but found {}",
                quote(length.as_bytes())
            )
        })?;
        let letters = if length == 0 {
            ""
        } else {
            printed.next("the route's moves")?
        };
        let count = letters.chars().count();
        ensure(count == length, || {
            format!("the length is given as {length}, but {count} moves follow")
        })?;
        let cells = query.grid.rows() * query.grid.cols();
        ensure(
            self.output.accept == Accept::Best || length <= cells.max(best.steps()),
            || format!("the route has {length} moves, but at most {cells} are allowed"),
        )?;
        let path = walk(best.start(), letters)?;
        let route = gridway::check(&query.grid, &query.rules, &query.from, &query.to, &path)
            .map_err(|error| error.to_string())?;
        match self.output.accept {
            Accept::Best => compare(&route, best, query),
            Accept::Any => Ok(()),
        }
    }
}

fn walk(start: Cell, letters: &str) -> std::result::Result<Vec<Cell>, String> {
    let (mut path, mut here) = (vec![start], start);
    for (number, letter) in (1..).zip(letters.chars()) {
        let known = MOVES.iter().find(|(name, ..)| *name == letter);
        let &(_, rows, cols) = known
            .ok_or_else(|| format!("move {number} is {letter:?}, but expected L, R, U or D"))?;
        let next = here
            .row
            .checked_add_signed(rows)
            .zip(here.col.checked_add_signed(cols));
        here = next
            .ok_or_else(|| format!("move {number} leaves the grid"))?
            .into();
        path.push(here);
    }
    Ok(path)
}

fn compare(route: &Route, best: &Route, query: &Query) -> Finding {
    let (first, second) = query.options.minimize.unwrap_or_default();
    std::iter::once(first)
        .chain(second)
        .try_for_each(|objective| {
            let (found, least) = (measure(route, objective), measure(best, objective));
            ensure(found <= least, || match objective {
                Objective::Steps => {
                    format!("the route has {found} moves, but the best has {least}")
                }
                Objective::Turns => {
                    format!("the route has {found} turns, but the best has {least}")
                }
                _ => format!("the route costs {found}, but the best costs {least}"),
            })
        })
}

/// A program's output, in lines; or in words, where it is a list of moves.
struct Printed<'a> {
    pieces: Box<dyn Iterator<Item = &'a str> + 'a>,
    by_words: bool,
    /// Whether it is a function's result, in which spaces mean nothing.
    is_json: bool,
}

impl<'a> Printed<'a> {
    fn new(output: &'a str, problem: &Problem) -> Self {
        let by_words = problem.output.kind == OutputKind::Moves;
        let pieces: Box<dyn Iterator<Item = &str>> = if by_words {
            Box::new(output.split_whitespace())
        } else {
            Box::new(
                output
                    .lines()
                    .map(str::trim)
                    .filter(|line| !line.is_empty()),
            )
        };
        let is_json = problem.layout.bracketed && problem.output.kind == OutputKind::Costs;
        Self {
            pieces,
            by_words,
            is_json,
        }
    }

    fn finish(&mut self) -> Verdict {
        self.pieces.next().map_or(Verdict::Accepted, |extra| {
            let extra = quote(extra.as_bytes());
            Verdict::Rejected(format!("expected the output to end, but found {extra}"))
        })
    }

    fn next(&mut self, expected: &str) -> std::result::Result<&'a str, String> {
        let piece = self.pieces.next();
        piece.ok_or_else(|| format!("expected {expected}, but the output ends"))
    }

    /// Reads what should be `text`.
    fn expect(&mut self, text: &str) -> Finding {
        let pieces: Vec<&str> = match self.by_words {
            true => text.split_whitespace().collect(),
            false => text
                .lines()
                .map(str::trim)
                .filter(|line| !line.is_empty())
                .collect(),
        };
        for (index, &expected) in pieces.iter().enumerate() {
            let found = self.next(&quote(expected.as_bytes()))?;
            let Some((expected, found)) = self.difference(expected, found) else {
                continue;
            };
            let (expected, found) = (quote(expected.as_bytes()), quote(found.as_bytes()));
            let place = match pieces.len() > 1 && !self.by_words {
                true => format!("line {} of the answer: ", index + 1),
                false => String::new(),
            };
            return Err(format!("{place}expected {expected}, but found {found}"));
        }
        Ok(())
    }

    /// If two lines disagree: both, less their start where that is long and the same.
    fn difference<'t>(&self, expected: &'t str, found: &'t str) -> Option<(&'t str, &'t str)> {
        /// As much of the agreeing start as leaves the first difference in a quotation.
        const LEAD: usize = 12;
        let agrees = if self.is_json {
            found
                .bytes()
                .filter(|byte| !byte.is_ascii_whitespace())
                .eq(expected.bytes())
        } else {
            let (ours, theirs) = (expected.split_whitespace(), found.split_whitespace());
            ours.clone().count() == theirs.clone().count() && ours.zip(theirs).all(same_word)
        };
        let same = expected
            .bytes()
            .zip(found.bytes())
            .take_while(|(a, b)| a == b)
            .count();
        let from = expected.floor_char_boundary(if same > 2 * LEAD - 4 { same - LEAD } else { 0 });
        (!agrees).then(|| (&expected[from..], &found[from..]))
    }
}

/// Whole numbers and words must match exactly, and fractions within [`TOLERANCE`].
fn same_word((expected, found): (&str, &str)) -> bool {
    match (expected.parse::<f64>(), found.parse::<f64>()) {
        (Ok(right), Ok(given)) if expected.contains('.') => {
            (right - given).abs() <= TOLERANCE * right.abs().max(1.0)
        }
        _ => expected == found,
    }
}
