//! Takes a route apart and puts it together again, for the Python package's pickles.

use crate::route::Details;
use crate::{Cell, Heading, Route, Step};

#[doc(hidden)]
impl Route {
    /// The heading before the first move.
    pub fn heading(&self) -> Option<Heading> {
        self.heading
    }

    /// Whether it knows more than [`Route::from_parts`] restores.
    pub fn has_details(&self) -> bool {
        self.details.is_some()
    }

    /// The route along `path`, whose totals are taken on trust. `None` if the path is empty.
    pub fn from_parts(
        path: &[Cell],
        cost: f64,
        heading: Option<Heading>,
        found: bool,
    ) -> Option<Self> {
        let (&start, rest) = path.split_first()?;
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

    /// With these moves, turns and worst move. `None` unless the moves follow the path.
    pub fn with_details(self, moves: Vec<Step>, turns: usize, worst: Option<f64>) -> Option<Self> {
        let ends = moves.iter().map(|step| (step.from, step.to));
        let fits = ends.eq(self.path().zip(self.path().skip(1)));
        let details = Some(Box::new(Details {
            moves,
            turns,
            worst,
        }));
        fits.then_some(Self { details, ..self })
    }
}

#[doc(hidden)]
impl Step {
    /// The step with these ends, offset, row, portal, and modes before and after.
    pub fn from_parts(
        [from, to]: [Cell; 2],
        offset: (i32, i32),
        row: Option<usize>,
        portal: Option<usize>,
        modes: [Option<&str>; 2],
    ) -> Self {
        let [mode, then] = modes.map(|mode| mode.map(Into::into));
        Self {
            from,
            to,
            offset,
            row,
            portal,
            mode,
            then,
        }
    }
}
