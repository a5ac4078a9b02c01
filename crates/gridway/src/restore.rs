//! Takes a route apart and puts it together again, for the Python package's pickles.

use crate::{Cell, Heading, Route};

#[doc(hidden)]
impl Route {
    /// The heading before the first move.
    pub fn heading(&self) -> Option<Heading> {
        self.heading
    }

    /// The route along `path`, whose totals are taken on trust. `None` if the path is empty or
    /// stands still.
    pub fn from_parts(
        path: &[Cell],
        cost: f64,
        heading: Option<Heading>,
        found: bool,
    ) -> Option<Self> {
        let (&start, rest) = path.split_first()?;
        if path.windows(2).any(|pair| pair[0] == pair[1]) {
            return None;
        }
        let mut route = Self {
            cost,
            heading,
            found,
            ..Self::default()
        };
        route.shape.begin(start);
        rest.iter().for_each(|&cell| route.shape.move_to(cell));
        Some(route)
    }
}
