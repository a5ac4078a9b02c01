//! What preparation knows of a grid, and how it is worked out within a budget.

use super::Method;
use super::forest::Packing;
use super::graph::Graph;
use super::hubs::Hubs;
use super::landmarks::Landmarks;
use super::meter::{Meter, Spent};
use super::regions::Regions;
use super::subgoals::Subgoals;
use super::{onward, ranking};
use crate::Grid;

/// A map is cluttered if it has fewer floor cells than this to a subgoal.
const LEAST_ROOM: usize = 8;
/// In clutter, landmarks beat the ordinary search only where routes are this much longer than they
/// would be with no walls: for four moves, and for eight.
const LEAST_DETOURS: [f64; 2] = [1.5, 1.08];

pub(crate) struct Index {
    pub(super) diagonals: bool,
    pub(super) regions: Regions,
    /// `None` if the budget allowed nothing more than the regions.
    pub(super) network: Option<(Subgoals, Guide)>,
}

/// How a route is found among the subgoals.
pub(super) enum Guide {
    Hubs(Hubs),
    Landmarks(Landmarks),
}

impl Index {
    /// With the regions alone.
    pub(super) fn bare(grid: &Grid, diagonals: bool) -> Self {
        // Built now, so that no query has to wait for it.
        grid.transposed();
        Self {
            diagonals,
            regions: Regions::of(grid.floor()),
            network: None,
        }
    }

    pub(super) fn build(grid: &Grid, diagonals: bool, meter: &mut Meter) -> Self {
        let mut index = Self::bare(grid, diagonals);
        meter.held = index.bytes();
        index.network = index.build_network(grid, meter).ok();
        meter.report(1.0);
        index
    }

    /// The subgoals and their graph, which the bytes of a prepared map leave out.
    pub(super) fn survey(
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

    pub(super) fn method(&self) -> Method {
        match self.network {
            Some((_, Guide::Hubs(_))) => Method::Hubs,
            Some((_, Guide::Landmarks(_))) => Method::Landmarks,
            None => Method::Regions,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.regions.bytes()
            + match &self.network {
                Some((subgoals, Guide::Hubs(hubs))) => subgoals.bytes() + hubs.bytes(),
                Some((subgoals, Guide::Landmarks(marks))) => subgoals.bytes() + marks.bytes(),
                None => 0,
            }
    }
}
