//! What the search of one case found.

use std::sync::Arc;

use gridway::{Cell, Mask, Route};
use gridway_io::query::Query;

#[derive(Default)]
pub struct Outcome {
    /// None if there is no route.
    pub value: Option<f64>,
    /// How many goals give that value, where the starts meet.
    pub count: usize,
    /// The whole answer, where it is not a template.
    pub text: Option<String>,
    /// Built only where the answer needs it.
    pub route: Option<(Route, Query<'static>)>,
    /// Why there is no route, where no search was needed to know.
    pub ruled_out: Option<String>,
    /// The starts and the goal of the route that explains the value, if not the problem's own.
    pub ends: Option<(Vec<Cell>, Vec<Cell>)>,
    /// The cells that are counted or marked.
    pub marked: Option<Arc<Mask>>,
}

impl Outcome {
    pub fn of(value: Option<f64>) -> Self {
        Self {
            value,
            ..Self::default()
        }
    }

    pub fn ruled_out(reason: String) -> Self {
        Self {
            ruled_out: Some(reason),
            ..Self::default()
        }
    }

    /// A value that the route between these cells explains. An infinite one is no route.
    pub fn between(value: f64, from: Vec<Cell>, to: Vec<Cell>) -> Self {
        Self {
            ends: Some((from, to)),
            ..Self::of(value.is_finite().then_some(value))
        }
    }
}
