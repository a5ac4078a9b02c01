//! What preparation knows of a grid, and how it is worked out within a budget.
//!
//! A best route bends only at [`subgoals`], which form a [`graph`]. A query joins each end to the
//! subgoals that it sees, and gets from one lot to the other by [`hubs`].

pub(crate) mod forest;
mod gates;
mod graph;
mod grower;
pub(crate) mod hubs;
mod lookup;
pub(crate) mod meter;
mod numbering;
mod onward;
mod proof;
mod ranking;
mod regions;
mod spines;
pub(crate) mod subgoals;
pub(crate) mod sweep;

use std::fmt;

pub(crate) use lookup::Lookup;

use self::forest::Packing;
use self::graph::Graph;
use self::hubs::Hubs;
use self::meter::{Meter, Spent};
use self::regions::Regions;
use self::subgoals::Subgoals;
use crate::{Cell, Grid};

/// How a prepared map answers, from the quickest to the cheapest to prepare. All are exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Distances are looked up in hub labels, with no search.
    Hubs,
    /// No map gets this method any longer. A file that holds landmarks is prepared anew.
    Landmarks,
    /// Hubs were past the budget. "No route" is answered at once, and all else by the ordinary
    /// search.
    Regions,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Hubs => "hubs",
            Self::Landmarks => "landmarks",
            Self::Regions => "regions",
        })
    }
}

pub(crate) struct Index {
    pub(crate) diagonals: bool,
    regions: Regions,
    /// `None` if the budget allowed nothing more than the regions.
    pub(crate) network: Option<(Subgoals, Hubs)>,
}

impl Index {
    /// With the regions alone.
    pub(crate) fn bare(grid: &Grid, diagonals: bool) -> Self {
        // Built now, so that no query has to wait for it.
        grid.transposed();
        Self {
            diagonals,
            regions: Regions::of(grid.floor()),
            network: None,
        }
    }

    pub(crate) fn build(grid: &Grid, diagonals: bool, meter: &mut Meter) -> Self {
        let mut index = Self::bare(grid, diagonals);
        meter.held = index.bytes();
        index.network = index.build_network(grid, meter).ok();
        meter.report(1.0);
        index
    }

    /// The subgoals and their graph, which the bytes of a prepared map leave out.
    pub(crate) fn survey(
        &self,
        grid: &Grid,
        meter: &mut Meter,
    ) -> Result<(Subgoals, Graph), Spent> {
        meter.spend(grid.floor().words().len() as u64)?;
        meter.allow(Subgoals::bytes_for(grid))?;
        let mut subgoals = Subgoals::of(grid, self.diagonals);
        meter.held += subgoals.bytes();
        let graph = Graph::of(&subgoals, grid.floor(), meter)?;
        meter.held += graph.bytes();
        subgoals.onward = onward::octants(&subgoals, &graph, grid.floor());
        Ok((subgoals, graph))
    }

    fn build_network(&self, grid: &Grid, meter: &mut Meter) -> Result<(Subgoals, Hubs), Spent> {
        let (subgoals, graph) = self.survey(grid, meter)?;
        let packing = Packing::new(&subgoals).ok_or(Spent)?;
        let forest = ranking::plant(&graph, grid.cell_count(), packing, meter)?;
        let hubs = Hubs::prove(&graph, packing, forest);
        debug_assert!(hubs.is_some(), "a planted forest is exact");
        Ok((subgoals, hubs.ok_or(Spent)?))
    }

    /// Whether no route leads from the floor cell `start` to `goal`.
    #[inline]
    pub(crate) fn separates(&self, grid: &Grid, [start, goal]: [Cell; 2]) -> bool {
        grid.is_wall(goal) || self.regions.at(start) != self.regions.at(goal)
    }

    #[inline]
    pub(crate) fn has_hubs_for(&self, diagonals: bool) -> bool {
        self.network.is_some() && self.diagonals == diagonals
    }

    pub(crate) fn method(&self) -> Method {
        self.network
            .as_ref()
            .map_or(Method::Regions, |_| Method::Hubs)
    }

    pub(crate) fn bytes(&self) -> usize {
        let network = self.network.as_ref();
        self.regions.bytes() + network.map_or(0, |(subgoals, hubs)| subgoals.bytes() + hubs.bytes())
    }
}
