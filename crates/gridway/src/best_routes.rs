//! All the best routes of one trip, taken together.

use std::fmt;

use num_bigint::BigUint;

use crate::grid::Mask;

/// What [`Solver::best_routes`](crate::Solver::best_routes) finds.
#[derive(Clone, Debug, PartialEq)]
pub struct BestRoutes {
    pub(crate) cost: f64,
    pub(crate) cells: Mask,
    pub(crate) count: RouteCount,
}

impl BestRoutes {
    /// The cost of each; or where cost is not minimized, that of the one that
    /// [`Solver::route`](crate::Solver::route) gives.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The cells where at least one of them starts, or ends a move.
    pub fn cells(&self) -> &Mask {
        &self.cells
    }

    /// How many there are.
    pub fn count(&self) -> &RouteCount {
        &self.count
    }
}

/// An exact number of routes, however large. It displays as all its digits.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RouteCount(pub(crate) BigUint);

impl RouteCount {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }

    /// Its bytes, the lowest first, for any library of big numbers to read.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_bytes_le()
    }
}

impl fmt::Display for RouteCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
