//! What preparation knows of a grid, and how it is worked out within a budget.
//!
//! A best route bends only at [`subgoals`], which form a [`graph`]. A query joins each end to the
//! subgoals that it sees, and gets from one lot to the other by [`hubs`].

pub(crate) mod forest;
mod graph;
mod grower;
pub(crate) mod hubs;
pub(crate) mod landmarks;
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
mod trip;

use std::fmt;

pub(crate) use lookup::Lookup;

use self::forest::Packing;
use self::graph::Graph;
use self::hubs::Hubs;
use self::landmarks::Landmarks;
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
    /// Hubs were past the budget. A short search is guided by distances to landmarks.
    Landmarks,
    /// Landmarks were past the budget too, or would not pay. "No route" is answered at once, and
    /// all else by the ordinary search.
    Regions,
}

impl Method {
    fn name(self) -> &'static str {
        match self {
            Self::Hubs => "hubs",
            Self::Landmarks => "landmarks",
            Self::Regions => "regions",
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A map is cluttered if it has fewer floor cells than this to a subgoal.
const LEAST_ROOM: usize = 8;
/// In clutter, landmarks beat the ordinary search only where routes are this much longer than they
/// would be with no walls: for four moves, and for eight.
const LEAST_DETOURS: [f64; 2] = [1.5, 1.08];

pub(crate) struct Index {
    pub(crate) diagonals: bool,
    regions: Regions,
    /// `None` if the budget allowed nothing more than the regions.
    pub(crate) network: Option<(Subgoals, Guide)>,
}

/// How a route is found among the subgoals.
pub(crate) enum Guide {
    Hubs(Hubs),
    Landmarks(Landmarks),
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

    fn build_network(&self, grid: &Grid, meter: &mut Meter) -> Result<(Subgoals, Guide), Spent> {
        let (subgoals, graph) = self.survey(grid, meter)?;
        // Hubs may not spend what the landmarks would need after them.
        let hubs = meter.holding_back(Landmarks::work(&graph), |meter| {
            let packing = Packing::new(&subgoals).ok_or(Spent)?;
            let forest = ranking::plant(&graph, grid.cell_count(), packing, meter)?;
            let hubs = Hubs::prove(&graph, packing, forest);
            debug_assert!(hubs.is_some(), "a planted forest is exact");
            hubs.ok_or(Spent)
        });
        let guide = match hubs {
            Ok(hubs) => Guide::Hubs(hubs),
            Err(Spent) => {
                let seed = self.busiest_subgoal(&subgoals, &graph);
                let marks = Landmarks::place(graph, grid.cell_count(), seed, meter)?;
                let is_cluttered =
                    subgoals.points.len() * LEAST_ROOM > grid.census().floor as usize;
                let least_detour = LEAST_DETOURS[usize::from(self.diagonals)];
                if is_cluttered && marks.detour(&subgoals, seed) < least_detour {
                    return Err(Spent);
                }
                Guide::Landmarks(marks)
            }
        };
        Ok((subgoals, guide))
    }

    /// The subgoal with the most edges in the region with the most subgoals.
    fn busiest_subgoal(&self, subgoals: &Subgoals, graph: &Graph) -> u32 {
        let region = |subgoal: u32| self.regions.at(subgoals.points[subgoal as usize].cell());
        let mut members: Vec<u32> = (0..graph.subgoals() as u32).collect();
        members.sort_by_cached_key(|&subgoal| region(subgoal));
        let regions = members.chunk_by(|&one, &other| region(one) == region(other));
        let largest = regions.max_by_key(|members| members.len()).unwrap_or(&[]);
        let busiest = largest
            .iter()
            .max_by_key(|&&subgoal| graph.edges(subgoal).len());
        busiest.copied().unwrap_or(0)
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
        match self.network {
            Some((_, Guide::Hubs(_))) => Method::Hubs,
            Some((_, Guide::Landmarks(_))) => Method::Landmarks,
            None => Method::Regions,
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.regions.bytes()
            + match &self.network {
                Some((subgoals, Guide::Hubs(hubs))) => subgoals.bytes() + hubs.bytes(),
                Some((subgoals, Guide::Landmarks(marks))) => subgoals.bytes() + marks.bytes(),
                None => 0,
            }
    }
}
