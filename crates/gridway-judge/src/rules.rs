//! What a problem asks of each case, in the command line's options.

use gridway::Cell;
use gridway_io::query::{Options, Spot};
use gridway_io::{Error, Result};

use crate::{Case, Count, Problem, Symbol};

#[derive(Clone, Debug)]
pub struct Rules {
    /// All that is the same in every case.
    pub(crate) options: Options,
    /// Options that take the value of one of the input's numbers.
    pub(crate) bound: Vec<(String, usize)>,
    /// The symbols that the rules name, other than as walls.
    pub(crate) sought: Vec<Symbol>,
    pub(crate) from: End,
    pub(crate) to: End,
    /// Each rule as the file gives it, for people to read.
    pub written: Vec<(String, String)>,
}

/// How the start, or the goal, is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// The input gives its row and column.
    Given,
    At(Cell),
    BottomRight,
    /// The cells that hold one symbol.
    Marked(Symbol),
    /// Any other place.
    Several,
    /// No goal is named, so the route ends at its last stop.
    LastStop,
}

impl End {
    pub fn is_fixed(self) -> bool {
        matches!(self, Self::Given | Self::At(_) | Self::BottomRight)
    }

    fn cell(self, case: &Case, given: Option<Cell>) -> Option<Cell> {
        match self {
            Self::Given => given,
            Self::At(cell) => Some(cell),
            Self::BottomRight => Some(Cell::new(
                case.rows.checked_sub(1)?,
                case.cols.checked_sub(1)?,
            )),
            Self::Marked(_) | Self::Several | Self::LastStop => None,
        }
    }
}

impl Problem {
    /// The start and the goal, where each is a corner or a given cell rather than a symbol.
    pub fn fixed_ends(&self, case: &Case) -> (Option<Cell>, Option<Cell>) {
        let rules = &self.rules;
        (
            rules.from.cell(case, case.from),
            rules.to.cell(case, case.to),
        )
    }

    /// The options for one case. `holds` says whether the case holds a symbol of a series.
    pub(crate) fn options(&self, case: &Case, holds: impl Fn(Symbol) -> bool) -> Result<Options> {
        let mut options = self.rules.options.clone();
        for (name, number) in &self.rules.bound {
            let value = case.numbers[*number];
            options.set(name, &value.to_string()).map_err(|_| {
                let number = &self.layout.numbers[*number];
                Error::input(format!("`{number}` is {value}, which `{name}` cannot be"))
            })?;
        }
        options.from.extend(case.from.map(Spot::from));
        options.to.extend(case.to.map(Spot::from));
        options.via.retain(|stop| {
            let symbol = stop.text().and_then(|text| self.legend.find(text));
            symbol
                .is_none_or(|symbol| self.legend[symbol].count != Count::InSeries || holds(symbol))
        });
        if self.rules.to == End::LastStop {
            options
                .to
                .push(options.via.pop().unwrap_or("anywhere".into()));
        }
        Ok(options)
    }
}
