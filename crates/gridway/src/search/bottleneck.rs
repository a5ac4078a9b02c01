//! The least worst move, under rules with no state: two floods whose level rises.
//!
//! **Idea.** A flood from each end takes every move up to the level, heading for the other end first.
//! Only when one of them is shut in does the level rise, to the cheapest move out of it. So a barrier
//! near either end is found at once, and the way across is then soon found.
//!
//! **Invariant.** Every route has a move that costs at least the level.
//!
//! **Worst case.** Both floods fill half of the map, when the barrier runs through its middle.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::pages::Pages;
use crate::cell::Cell;
use crate::error::Result;
use crate::field::{Link, trace_links};
use crate::graph::{Edge, Graph, Node};
use crate::parts::{Effort, Outcome, RadixHeap};
use crate::path::{MoveId, Path};
use crate::place::Place;
use crate::task::Task;

/// Longer moves are left to the general search, which does not try them from every cell.
const MOST_REACH: u32 = 8;

#[derive(Default)]
pub(crate) struct Bottleneck {
    /// For each cell, one more than its link, or 0.
    reached: Pages<u32>,
    links: Vec<Link>,
    /// For each link, whether the flood from the goals made it.
    sides: Vec<bool>,
    floods: [Flood; 2],
}

#[derive(Default)]
struct Flood {
    /// The links to go on from, by their distance from the other end.
    open: BinaryHeap<Reverse<(u32, u32)>>,
    /// The moves above the level, by their price.
    waiting: RadixHeap<u128, Link>,
    size: usize,
}

impl Bottleneck {
    pub fn route(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Result<Outcome> {
        let graph = &Graph::new(task)?;
        let ends = [task.starts, goals];
        let [Some(start), Some(goal)] = ends.map(|end| end.cells().next()) else {
            return Ok(Outcome::NoRoute);
        };
        if graph
            .kinds
            .all
            .iter()
            .any(|kind| kind.reach > MOST_REACH || kind.slides)
        {
            return Ok(Outcome::GaveUp);
        }
        self.reached
            .reset(task.grid.cell_count(), 0, effort.memory_limit);
        self.links.clear();
        self.sides.clear();
        for flood in &mut self.floods {
            flood.open.clear();
            flood.waiting.clear();
            flood.size = 0;
        }
        // The moves within the level that are yet to be made, all of one flood.
        let (mut level, mut moves) = (0, Vec::new());
        let mut seeds = [true, false].into_iter();
        let (last, met, is_backward) = 'search: loop {
            let seeded = seeds.next();
            let is_backward = seeded.unwrap_or(self.floods[1].size < self.floods[0].size);
            if seeded.is_some() {
                let cells = ends[usize::from(is_backward)]
                    .cells()
                    .map(|cell| graph.board.number(cell) as u32);
                moves.extend(cells.map(|cell| Link {
                    cell,
                    parent: u32::MAX,
                    id: MoveId::default(),
                }));
            } else if !self.advance(task, graph, is_backward, &mut level, &mut moves) {
                effort.spend(self.links.len() as u64);
                return Ok(Outcome::NoRoute);
            }
            for link in moves.drain(..) {
                let aim = if is_backward { start } else { goal };
                if let Some(met) = self.enter(graph, link, is_backward, aim) {
                    break 'search (link, met, is_backward);
                }
            }
            if self.links.len().is_multiple_of(256) {
                let waiting: usize = self.floods.iter().map(|flood| flood.waiting.len()).sum();
                effort.allow(self.reached.bytes() + 32 * self.links.len() + 64 * waiting)?;
            }
        };
        effort.spend(self.links.len() as u64);
        if let Some(path) = path {
            let own = self.push(last, is_backward);
            let [first, second] = if is_backward { [met, own] } else { [own, met] };
            let mut rest = Path::default();
            trace_links(&self.links, first, task.grid.cols(), path);
            trace_links(&self.links, second, task.grid.cols(), &mut rest);
            path.reverse();
            path.append(&rest);
        }
        Ok(Outcome::Found(task.ticks.to_cost(level)?))
    }

    /// Lists the next moves of one flood, and raises the level if it must. False if it has none.
    #[inline]
    fn advance(
        &mut self,
        task: &Task,
        graph: &Graph,
        is_backward: bool,
        level: &mut u128,
        moves: &mut Vec<Link>,
    ) -> bool {
        let flood = &mut self.floods[usize::from(is_backward)];
        let Some(Reverse((_, parent))) = flood.open.pop() else {
            let Some((price, link)) = flood.waiting.pop() else {
                return false;
            };
            // A move to a cell that this flood has since reached proves nothing.
            let known = self.reached.entry(0, link.cell as usize).checked_sub(1);
            if known.is_none_or(|known| self.sides[known as usize] != is_backward) {
                *level = price.max(*level);
                moves.push(link);
            }
            return true;
        };
        let mut take = |edge: Edge, far: Cell| {
            let (cell, id) = (graph.board.number(far) as u32, edge.id);
            let known = self.reached.entry(0, cell as usize).checked_sub(1);
            if known.is_none_or(|known| self.sides[known as usize] != is_backward) {
                match edge.price <= *level {
                    true => moves.push(Link { cell, parent, id }),
                    false => flood.waiting.push(edge.price, Link { cell, parent, id }),
                }
            }
            true
        };
        let cell = graph.board.cell(self.links[parent as usize].cell);
        match is_backward {
            true => graph.edges_into(task.grid, cell, |edge| take(edge, edge.from)),
            false => graph.edges(task.grid, Node::at(cell), |to, edge| {
                edge.is_err() || edge.is_ok_and(|edge| take(edge, to))
            }),
        }
        true
    }

    /// Makes a move. Returns the link of the other flood, if that has been where it ends.
    #[inline]
    fn enter(&mut self, graph: &Graph, link: Link, is_backward: bool, aim: Cell) -> Option<u32> {
        let reached = self.reached.entry(0, link.cell as usize);
        if let Some(known) = reached.checked_sub(1) {
            return (self.sides[known as usize] != is_backward).then_some(known);
        }
        *reached = self.links.len() as u32 + 1;
        let (number, distance) = (
            self.push(link, is_backward),
            graph.board.cell(link.cell).manhattan(aim),
        );
        let flood = &mut self.floods[usize::from(is_backward)];
        flood.open.push(Reverse((distance as u32, number)));
        flood.size += 1;
        None
    }

    fn push(&mut self, link: Link, is_backward: bool) -> u32 {
        let number = self.links.len() as u32;
        self.links.push(Link {
            parent: link.parent.min(number),
            ..link
        });
        self.sides.push(is_backward);
        number
    }
}
