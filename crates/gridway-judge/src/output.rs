//! How an answer is printed.

use gridway::{Cell, Objective, Route};
use serde::Deserialize;

use crate::Case;

#[derive(Clone, Debug)]
pub struct Output {
    pub kind: OutputKind,
    pub value: Quantity,
    /// Added to the value.
    pub add: i32,
    /// A larger value counts as no route.
    pub at_most: Option<Bound>,
    pub accept: Accept,
    /// Printed before each answer. `{case}` stands for the case's number, from 1.
    pub prefix: String,
    /// Printed if there is a route, unless the kind is a number.
    pub found: String,
    /// Printed if there is none.
    pub none: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OutputKind {
    /// The value.
    #[default]
    Number,
    /// Only whether there is a route.
    YesNo,
    /// Three lines: that there is a route, its length, and its moves as `L`, `R`, `U` and `D`.
    Moves,
}

/// What is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Quantity {
    Cost,
    Steps,
    Turns,
    /// The steps and one more.
    Cells,
    /// The cost, and that of the start's cell.
    CostWithStart,
    /// The cost of reaching the goal cell that is dearest to reach.
    Farthest,
}

impl Quantity {
    /// What must be minimized for this to have one right value.
    pub(crate) fn objective(self) -> Objective {
        match self {
            Self::Cost | Self::CostWithStart | Self::Farthest => Objective::Cost,
            Self::Steps | Self::Cells => Objective::Steps,
            Self::Turns => Objective::Turns,
        }
    }
}

/// Which printed routes are right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Accept {
    /// Any that is as good as the best.
    #[default]
    Best,
    /// Any that keeps the rules, with no more moves than the grid has cells.
    Any,
}

#[derive(Clone, Copy, Debug)]
pub enum Bound {
    Literal(i64),
    /// One of [`Layout::numbers`](crate::Layout::numbers).
    Number(usize),
}

/// The letter of each move, with its step in rows and columns.
pub(crate) const MOVES: [(char, isize, isize); 4] =
    [('U', -1, 0), ('D', 1, 0), ('L', 0, -1), ('R', 0, 1)];

/// The answer to a case that has a route.
pub(crate) struct Found {
    pub value: f64,
    /// Built only where the answer needs it.
    pub route: Option<Route>,
}

impl Output {
    /// Whether `value` is within the bound, if there is one.
    pub(crate) fn admits(&self, value: f64, case: &Case) -> bool {
        self.at_most.is_none_or(|bound| match bound {
            Bound::Literal(most) => value <= most as f64,
            Bound::Number(index) => value <= case.numbers[index] as f64,
        })
    }

    pub(crate) fn prefix(&self, case_number: usize) -> String {
        self.prefix.replace("{case}", &case_number.to_string())
    }

    /// The lines of one case's answer.
    pub(crate) fn print(&self, case_number: usize, found: Option<&Found>) -> String {
        let answer = match (found, self.kind) {
            (None, _) => self.none.clone(),
            (Some(found), OutputKind::Number) => print_number(found.value),
            (
                Some(Found {
                    route: Some(route), ..
                }),
                OutputKind::Moves,
            ) => {
                format!("{}\n{}\n{}", self.found, route.steps(), letters(route))
            }
            (Some(_), _) => self.found.clone(),
        };
        format!("{}{answer}\n", self.prefix(case_number))
    }
}

/// Formatting an integer touches far less code than a float does, which shows in a 1 ms run.
fn print_number(value: f64) -> String {
    match value as i64 {
        whole if whole as f64 == value => whole.to_string(),
        _ => value.to_string(),
    }
}

fn letters(route: &Route) -> String {
    let letter = |(from, to): (Cell, Cell)| {
        let step = (
            to.row as isize - from.row as isize,
            to.col as isize - from.col as isize,
        );
        let known = MOVES.iter().find(|&&(_, rows, cols)| (rows, cols) == step);
        known
            .expect("a problem that prints moves has only these four")
            .0
    };
    route.path().zip(route.path().skip(1)).map(letter).collect()
}

/// A route's value for one objective.
pub(crate) fn measure(route: &Route, objective: Objective) -> f64 {
    match objective {
        Objective::Steps => route.steps() as f64,
        Objective::Turns => route.turns() as f64,
        _ => route.cost(),
    }
}
