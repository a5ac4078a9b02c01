use std::borrow::Cow;

use crate::task::Setting;
use crate::ticks::{EXACT_LIMIT, Ticks};
use crate::{Cell, Error, Grid, Place, Result};

/// Where a [`Field`](crate::Field) spreads from, and how far.
///
/// A cell's cost in the field is the least, over all sources, of the source's starting value plus
/// the cost of a route from it.
///
/// ```
/// use gridway::{Grid, Rules, Solver, Sources};
///
/// let sources = Sources::new((0, 0)).with((0, 4), -1.5).max_cost(0.0);
/// let field = Solver::new().field(&Grid::new(1, 5)?, &Rules::new(), &sources)?;
/// assert_eq!(field.costs(), [0.0, f64::INFINITY, f64::INFINITY, -0.5, -1.5]);
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Sources {
    first: (Place, f64),
    others: Vec<(Place, f64)>,
    least_value: f64,
    pub(crate) max_cost: f64,
    pub(crate) toward: bool,
}

impl Sources {
    /// These cells, each with the starting value 0.
    pub fn new(place: impl Into<Place>) -> Self {
        Self::valued(place, 0.0)
    }

    /// These cells, each with the starting value `value`, which may be negative.
    pub fn valued(place: impl Into<Place>, value: f64) -> Self {
        Self {
            first: (place.into(), value),
            others: Vec::new(),
            least_value: value,
            max_cost: f64::INFINITY,
            toward: false,
        }
    }

    /// Adds cells with the starting value `value`, which may be negative.
    pub fn with(mut self, place: impl Into<Place>, value: f64) -> Self {
        self.others.push((place.into(), value));
        self.least_value = self.least_value.min(value);
        self
    }

    /// Leaves unreached the cells that would cost more than `limit`, starting value included.
    pub fn max_cost(mut self, limit: f64) -> Self {
        self.max_cost = limit;
        self
    }

    /// Whether these cells are goals: each cell then gets the cost of a best route from it to one of
    /// them, and [`Field::next_step`](crate::Field::next_step) gives that route's first move.
    ///
    /// Rules that give a route a memory (stops, keys, budgets, modes, fuel, headings, a hazard) are
    /// refused.
    pub fn toward(mut self, toward: bool) -> Self {
        self.toward = toward;
        self
    }

    /// Each place with its starting value.
    pub(crate) fn groups(&self) -> impl Iterator<Item = (&Place, f64)> {
        let groups = std::iter::once(&self.first).chain(&self.others);
        groups.map(|(place, value)| (place, *value))
    }

    /// Every source, with repeats.
    #[inline]
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.groups().flat_map(|(place, _)| place.cells())
    }

    /// The same, each with the ticks by which its starting value is above the least.
    #[inline]
    pub(crate) fn seeds(&self, ticks: Ticks) -> impl Iterator<Item = (Cell, u128)> {
        self.groups().flat_map(move |(place, value)| {
            let head_start = ticks.flat(value - self.least_value);
            place.cells().map(move |cell| (cell, head_start))
        })
    }

    /// The same, each as the only source.
    pub(crate) fn one_by_one(&self, grid: &Grid) -> impl Iterator<Item = Self> {
        self.groups().flat_map(move |(place, value)| {
            let cells: Vec<_> = place.resolved(grid.floor()).cells().collect();
            let alone = move |cell| Self::valued(cell, value).max_cost(self.max_cost);
            cells
                .into_iter()
                .map(move |cell| alone(cell).toward(self.toward))
        })
    }

    /// The source, if there is just one.
    #[inline]
    pub(crate) fn only_cell(&self) -> Option<Cell> {
        self.first.0.single().filter(|_| self.others.is_empty())
    }

    pub(crate) fn first_place(&self) -> &Place {
        &self.first.0
    }

    /// How much more than the least starting value a cell may cost. It allows for the rounding of
    /// that sum, so that a cell's own cost, given as the limit, keeps the cell.
    pub(crate) fn room(&self) -> f64 {
        let (base, limit) = (self.least_value, self.max_cost);
        let rounding = if base == 0.0 || limit.fract() == 0.0 {
            0.0
        } else {
            f64::EPSILON * limit.abs().max(base.abs())
        };
        (limit - base + rounding).max(0.0)
    }

    pub(crate) fn least_value(&self) -> f64 {
        self.least_value
    }

    /// With every place resolved, on the floor and not empty, and every number in range.
    pub(crate) fn checked(&self, setting: &Setting) -> Result<Cow<'_, Self>> {
        if self.max_cost.is_nan() {
            return Err(Error::invalid("the cost limit is not a number".into()));
        }
        let mut checked = Cow::Borrowed(self);
        for (at, (place, value)) in self.groups().enumerate() {
            if !value.is_finite() {
                return Err(Error::invalid(format!(
                    "a source's starting value must be finite, not {value}"
                )));
            }
            if value.abs() >= EXACT_LIMIT {
                return Err(Error::Overflow);
            }
            let cells = setting.starts(place.clone())?;
            if place.needs_grid() {
                match at.checked_sub(1) {
                    None => checked.to_mut().first.0 = cells,
                    Some(other) => checked.to_mut().others[other].0 = cells,
                }
            }
        }
        Ok(checked)
    }
}
