//! How an answer is printed.

use gridway::{Cell, Objective, Route};
use serde::Deserialize;

use crate::{Amount, Case};

#[derive(Clone, Debug)]
pub struct Output {
    pub kind: OutputKind,
    pub value: Quantity,
    /// Added to the value.
    pub add: i32,
    /// A larger value counts as no route.
    pub at_most: Option<Amount>,
    /// So does a smaller one than this.
    pub at_least: Option<Amount>,
    /// The place that is counted or marked.
    pub of: Option<String>,
    /// What a map shows on the cells of that place.
    pub mark: String,
    /// The route may start only on this many of the starts, which are chosen as well as can be.
    pub choose: Option<Amount>,
    pub accept: Accept,
    /// Printed before each answer. `{case}` stands for the case's number, from 1.
    pub prefix: String,
    /// Printed if there is a route. `{value}` stands for the value.
    pub found: String,
    /// Printed if there is none.
    pub none: String,
    /// Printed in place of the farthest goal's cost, if there is no goal.
    pub no_goal: Option<String>,
    /// Printed between the answers to the trips of a list.
    pub between: String,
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
    /// The cost of reaching each cell, laid out as a grid of numbers.
    Costs,
    /// The grid again, with a mark on each cell of a place.
    Map,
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
    /// The cost of the dearest move.
    Worst,
    /// The highest number on the route, made as low as can be.
    Highest,
    /// The lowest number on the route, made as high as can be.
    Lowest,
    /// The number on the start that is nearest the goal, and the lowest in a tie.
    StartNumber,
    /// The dearest of the best routes from one start to one goal.
    Diameter,
    /// The cheapest route between two connected parts of the starts.
    Gap,
    /// The least sum of the costs at which all the starts meet on one goal.
    MeetSum,
    /// The least cost at which the last of them gets there.
    MeetLast,
    /// The least cost of all the cells on those routes, with the goal paid for once.
    Join,
    /// The number of cells in a place.
    Count,
}

impl Quantity {
    /// What must be minimized for this to have one right value.
    pub(crate) fn objective(self) -> Objective {
        match self {
            Self::Steps | Self::Cells => Objective::Steps,
            Self::Turns => Objective::Turns,
            Self::Worst | Self::Highest | Self::Lowest => Objective::Worst,
            _ => Objective::Cost,
        }
    }

    /// Whether it is a measure of one best route.
    pub fn is_of_route(self) -> bool {
        self.objective() != Objective::Cost || matches!(self, Self::Cost | Self::CostWithStart)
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

/// The letter of each move, with its step in rows and columns.
pub(crate) const MOVES: [(char, isize, isize); 4] =
    [('U', -1, 0), ('D', 1, 0), ('L', 0, -1), ('R', 0, 1)];

impl Output {
    /// Whether `value` is within the bounds, if there are any.
    pub(crate) fn admits(&self, value: f64, case: &Case) -> bool {
        let bound = |amount: &Amount| amount.of(case) as f64;
        self.at_most
            .as_ref()
            .is_none_or(|most| value <= bound(most))
            && self
                .at_least
                .as_ref()
                .is_none_or(|least| value >= bound(least))
    }

    pub(crate) fn prefix(&self, case_number: i64) -> String {
        self.prefix.replace("{case}", &case_number.to_string())
    }
}

/// A template with each `{name}` made its text. A name that has none stays as it is.
pub(crate) fn fill(template: &str, mut text: impl FnMut(&str) -> Option<String>) -> String {
    let mut pieces = template.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let named = piece.split_once('}');
        filled += &match named.and_then(|(name, rest)| Some(text(name)? + rest)) {
            Some(replaced) => replaced,
            None => format!("{{{piece}"),
        };
    }
    filled
}

/// Formatting an integer touches far less code than a float does, which shows in a 1 ms run.
pub(crate) fn print_number(value: f64) -> String {
    match value as i64 {
        whole if whole as f64 == value => whole.to_string(),
        _ => value.to_string(),
    }
}

pub(crate) fn letters(route: &Route) -> String {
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
        Objective::Worst => route.worst().unwrap_or(0.0),
        _ => route.cost(),
    }
}
