//! What a problem file says, once it has been read and found consistent.

use std::ops::RangeInclusive;
use std::time::Duration;

use gridway::Cell;
use gridway_io::query::Value;
use gridway_io::{Error, Result};

use crate::place::Names;
use crate::{
    Amount, Case, Definition, Layout, Legend, Output, OutputKind, Quantity, Rules, Slot, Symbol,
};

/// A judge's problem: how its input is laid out, what is asked, and which inputs are legal.
#[derive(Clone, Debug)]
pub struct Problem {
    /// That of its file's format.
    pub version: i64,
    pub id: String,
    pub title: String,
    pub aliases: Vec<String>,
    /// The judge or contest that set it.
    pub source: String,
    pub description: String,
    /// The description in Korean, or nothing.
    pub korean: String,
    /// The twists that the file names itself. [`Problem::twists`] adds those of its rules.
    pub named_twists: Vec<String>,
    pub layout: Layout,
    pub legend: Legend,
    /// The symbol of a ring of cells that is laid round the grid.
    pub outside: Option<Symbol>,
    pub places: Vec<Definition>,
    pub rules: Rules,
    pub output: Output,
    pub limits: Limits,
    /// What the judge says of every input.
    pub promises: Promises,
    /// What holds for the judge's inputs though it does not say so. Generated inputs keep these
    /// too, since accepted programs rely on them.
    pub assumptions: Promises,
    /// Set if the judge calls a function instead of running a program.
    pub function: Option<Function>,
    pub sample: Option<Sample>,
}

/// The judge's own limits. Inputs past them are still solved; they are only not legal.
#[derive(Clone, Debug)]
pub struct Limits {
    pub rows: RangeInclusive<usize>,
    pub cols: RangeInclusive<usize>,
    pub layers: RangeInclusive<usize>,
    /// Of one layer.
    pub cells: RangeInclusive<usize>,
    /// Whether both sides are odd.
    pub odd: bool,
    /// The range of each of [`Layout::numbers`], in that order.
    pub numbers: Vec<RangeInclusive<i64>>,
    /// Numbers whose upper bound depends on the case.
    pub caps: Vec<(usize, Amount)>,
    /// The fewest cases in one input.
    pub least_cases: usize,
    /// The most.
    pub cases: usize,
    pub time: Duration,
    pub megabytes: u64,
}

/// Facts about every case, beyond its sizes and its symbol counts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Promises {
    /// There is a route.
    pub solvable: bool,
    /// The start and the goal are different cells.
    pub distinct_ends: bool,
    /// The cells of [`Problem::fixed_ends`] hold this symbol.
    pub ends: Option<Symbol>,
    /// Every border cell holds one of these symbols, if there are any.
    pub border: Vec<Symbol>,
    /// At least one cell holds another symbol than this.
    pub not_all: Option<Symbol>,
    /// The floor has no cycle.
    pub no_cycles: bool,
    pub counts: Vec<PlaceCount>,
}

/// How many cells a place has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlaceCount {
    pub place: String,
    pub least: Amount,
    pub most: Amount,
}

impl Problem {
    /// Whether the engine can answer it. Without rules, only another program can.
    pub fn has_rules(&self) -> bool {
        self.rules.from != crate::rules::End::Unnamed
    }

    /// The same problem under other rules, which are given as [`Rules::written`] is. What is
    /// minimized stays as it is, unless they say.
    pub fn with_rules(&self, written: Vec<(String, Value)>) -> Result<Self> {
        let read = Rules::new(written, self.names());
        let (mut rules, roles) = read.map_err(|(_, message)| Error::input(message))?;
        rules.options.minimize = rules.options.minimize.or(self.rules.options.minimize);
        let mut varied = Self {
            rules,
            ..self.clone()
        };
        varied.legend.assign(roles);
        Ok(varied)
    }

    pub(crate) fn names(&self) -> Names<'_> {
        Names {
            version: self.version,
            layout: &self.layout,
            legend: &self.legend,
            places: &self.places,
        }
    }

    /// The start and the goal, where each is a corner or a given cell rather than a symbol.
    pub fn fixed_ends(&self, case: &Case) -> (Option<Cell>, Option<Cell>) {
        let size = [case.rows * case.layers(), case.cols];
        let cell = |end: crate::rules::End, given: Option<Cell>| {
            given.or(end.cell(size, None).filter(|_| self.outside.is_none()))
        };
        (
            cell(self.rules.from, case.from),
            cell(self.rules.to, case.to),
        )
    }

    /// Whether an answer needs the symbol of every cell, and not just the cells that rules name.
    pub(crate) fn needs_cells(&self) -> bool {
        let value = self.output.value;
        let is_simple = value.is_of_route() || value == Quantity::Farthest;
        let is_flat = self.outside.is_none() && !self.layout.has(Slot::Layers);
        let is_brief = !matches!(self.output.kind, OutputKind::Costs | OutputKind::Map);
        !(self.rules.is_plain && is_simple && is_flat && is_brief) || self.rules.options.weighted
    }

    /// The promises and the assumptions together: all that a generated input must keep.
    pub fn expectations(&self) -> Promises {
        let (stated, assumed) = (&self.promises, &self.assumptions);
        Promises {
            solvable: stated.solvable || assumed.solvable,
            distinct_ends: stated.distinct_ends || assumed.distinct_ends,
            ends: stated.ends.or(assumed.ends),
            border: match stated.border.is_empty() {
                true => assumed.border.clone(),
                false => stated.border.clone(),
            },
            no_cycles: stated.no_cycles || assumed.no_cycles,
            counts: [&stated.counts[..], &assumed.counts].concat(),
            not_all: stated.not_all.or(assumed.not_all),
        }
    }
}

/// The function that a learner submits.
#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    /// The class that holds it in C++, Python and Java, if the judge asks for one in all three.
    pub class: Option<String>,
    /// In the order of the call, which is also their order in the input.
    pub arguments: Vec<Argument>,
    pub returns: Returns,
}

/// What a function gives back. The output is that value as compact JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Returns {
    Integer,
    Bool,
    Text,
    /// An array of arrays of integers.
    Matrix,
    /// Nothing: the output is this argument, a matrix, as the function leaves it.
    InPlace(usize),
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub name: String,
    pub kind: ArgumentKind,
}

/// An argument's type, and so its form in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgumentKind {
    /// An array of strings, one a line if it is the last argument, else a JSON array on one line.
    Strings,
    /// A JSON array of arrays of one-character strings, on one line.
    Characters,
    /// A JSON array of arrays of integers, on one line.
    Matrix,
    /// A JSON array of integers, on one line.
    List,
    /// One integer, on one line.
    Integer,
}

#[derive(Clone, Debug)]
pub struct Sample {
    pub input: String,
    pub output: String,
}
