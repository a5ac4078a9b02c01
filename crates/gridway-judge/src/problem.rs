//! What a problem file says, once it has been read and found consistent.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::{Layout, Legend, Output, Rules, Symbol};

/// A judge's problem: how its input is laid out, what is asked, and which inputs are legal.
#[derive(Clone, Debug)]
pub struct Problem {
    pub id: String,
    pub title: String,
    pub aliases: Vec<String>,
    /// The judge or contest that set it.
    pub source: String,
    pub description: String,
    pub layout: Layout,
    pub legend: Legend,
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
    /// The range of each of [`Layout::numbers`], in that order.
    pub numbers: Vec<RangeInclusive<i64>>,
    /// The most cases in one input.
    pub cases: usize,
    pub time: Duration,
    pub megabytes: u64,
}

/// Facts about every case, beyond its sizes and its symbol counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Promises {
    /// There is a route.
    pub solvable: bool,
    /// The start and the goal are different cells.
    pub distinct_ends: bool,
    /// The cells of [`Problem::fixed_ends`] hold this symbol.
    pub ends: Option<Symbol>,
    /// Every border cell holds this symbol.
    pub border: Option<Symbol>,
    /// At least one cell holds another symbol than this.
    pub not_all: Option<Symbol>,
}

impl Problem {
    /// The promises and the assumptions together: all that a generated input must keep.
    pub fn expectations(&self) -> Promises {
        let (stated, assumed) = (self.promises, self.assumptions);
        Promises {
            solvable: stated.solvable || assumed.solvable,
            distinct_ends: stated.distinct_ends || assumed.distinct_ends,
            ends: stated.ends.or(assumed.ends),
            border: stated.border.or(assumed.border),
            not_all: stated.not_all.or(assumed.not_all),
        }
    }
}

/// The function that a learner submits. It returns a whole number.
#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    /// The class that holds it in C++, Python and Java, if the judge asks for one in all three.
    pub class: Option<String>,
    /// In the order of the call, which is also their order in the input.
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub name: String,
    pub kind: ArgumentKind,
}

/// An argument's type, and so its form in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgumentKind {
    /// An array of strings, one a line. It is always the last argument.
    Strings,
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
