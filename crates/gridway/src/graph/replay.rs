//! Finds the moves behind a list of cells.
//!
//! Several rows of a table may lead to one cell, in different states. So the replay keeps the best
//! way into each state, one cell after another.

use std::collections::BTreeMap;

use super::{Edge, Fault, Graph, Node, PortalIndex};
use crate::cell::Cell;
use crate::grid::Grid;
use crate::path::{MoveId, Path};
use crate::rules::Objective;

/// A way along the cells so far.
#[derive(Clone, Copy)]
struct Way {
    node: Node,
    /// The value of each objective in turn.
    rank: [u128; 4],
    /// Its last move, among those that the replay has kept.
    last: Option<usize>,
}

impl Graph {
    /// The best legal moves along `cells`, with the value of the first objective; or what is wrong,
    /// in words that finish "The route is not legal:".
    pub fn replay(
        &self,
        grid: &Grid,
        cells: &[Cell],
        objectives: &[Objective],
    ) -> Result<(Path, u128), String> {
        let &start = cells.first().ok_or("it has no cells")?;
        let nodes = self
            .begin(start)
            .map_err(|fault| format!("its start {start} {fault}"))?;
        let (rank, last) = ([0; 4], None);
        let mut ways: Vec<Way> = nodes.map(|node| Way { node, rank, last }).collect();
        let mut kept: Vec<(MoveId, Option<usize>)> = Vec::new();
        let portals = PortalIndex::new(self, grid, false);
        for (pair, number) in cells.windows(2).zip(1..) {
            let (from, to) = (pair[0], pair[1]);
            let next = self.extend(grid, &portals, &ways, to, objectives, &mut kept);
            ways = next.map_err(|fault| format!("move {number}, from {from} to {to}, {fault}"))?;
        }
        let fault = |way: &Way| self.unfinished(way.node.state);
        let best = ways
            .iter()
            .min_by_key(|way| (fault(way).is_some(), way.rank));
        let best = best.expect("a move that leaves no way is a fault");
        if let Some(fault) = fault(best) {
            return Err(format!("it {fault}"));
        }
        let backward = std::iter::successors(best.last, |&at| kept[at].1).map(|at| kept[at].0);
        let mut path = Path::default();
        path.begin(cells[cells.len() - 1]);
        for (id, &cell) in backward.zip(cells.iter().rev().skip(1)) {
            path.record(cell, id);
        }
        path.reverse();
        Ok((path, best.rank[0]))
    }

    fn extend(
        &self,
        grid: &Grid,
        portals: &PortalIndex,
        ways: &[Way],
        to: Cell,
        objectives: &[Objective],
        kept: &mut Vec<(MoveId, Option<usize>)>,
    ) -> Result<Vec<Way>, Fault> {
        if !grid.floor().covers(to) {
            return Err("leaves the map");
        }
        let (mut best, mut fault) = (BTreeMap::new(), None);
        for way in ways {
            let mut offer = |edge: Result<Edge, Fault>| match edge {
                Err(reason) => fault = fault.or(Some(reason)),
                Ok(edge) => {
                    let rank = ranked(way.rank, &edge, objectives);
                    let entry = (rank, edge.to, edge.id, way.last);
                    let old = best.entry(edge.to.state).or_insert(entry);
                    if rank < old.0 {
                        *old = entry;
                    }
                }
            };
            self.edges(grid, way.node, |end, edge| {
                if end == to {
                    offer(edge);
                }
                true
            });
            for id in portals.at(&self.board, way.node.cell) {
                if id
                    .portal()
                    .is_some_and(|portal| self.portals[portal].exits.contains(to))
                {
                    offer(self.follow(grid, way.node, id, to));
                }
            }
        }
        if best.is_empty() {
            let slides = self.kinds.all.iter().any(|kind| kind.slides);
            let in_line = ways
                .iter()
                .any(|way| (way.node.cell.row == to.row) != (way.node.cell.col == to.col));
            return Err(fault.unwrap_or(match slides && in_line {
                true => "does not end where the slide does",
                false => "is not a move that the rules allow there",
            }));
        }
        let ways = best.into_values().map(|(rank, node, id, before)| {
            kept.push((id, before));
            let last = Some(kept.len() - 1);
            Way { node, rank, last }
        });
        Ok(ways.collect())
    }
}

fn ranked(mut rank: [u128; 4], edge: &Edge, objectives: &[Objective]) -> [u128; 4] {
    for (value, objective) in rank.iter_mut().zip(objectives) {
        *value = match objective {
            Objective::Cost => value.saturating_add(edge.price),
            Objective::Steps => *value + 1,
            Objective::Turns => *value + u128::from(edge.turns),
            Objective::Worst => edge.price.max(*value),
        };
    }
    rank
}
