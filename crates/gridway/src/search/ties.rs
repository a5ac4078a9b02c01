//! Every best route at once, on the graph of moves.
//!
//! **Idea.** Dijkstra's search that drops no tie: each node keeps all the moves by which a best route
//! enters it. A* and dominated routes are of no use here, as both throw ties away.
//!
//! **Worst case.** Every cell in every state, at which point the memory limit ends it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::pages::Pages;
use crate::cell::Cell;
use crate::error::Result;
use crate::graph::{Edge, Graph, Kind, Node, PortalIndex, State};
use crate::parts::Effort;
use crate::path::MoveId;
use crate::place::Place;
use crate::rules::Objective;
use crate::task::{Features, Task};

const NONE: u32 = u32::MAX;

/// The counts of steps and turns that rank before cost, the ticks, and the count that ranks after.
pub(super) type Score = (u64, u128, u64);

pub(super) struct Vertex {
    pub score: Score,
    pub state: State,
    /// A cell's number; or past those a portal's, so that n entrances and n exits make 2n arcs.
    pub at: u32,
    time: u32,
    /// The lowest source that gives it its score.
    pub source: u32,
    last_arc: u32,
    /// Whether a best route begins here.
    pub is_start: bool,
    /// Whether its heading is one of several that stand for none, as no move has set it yet.
    pub is_unheaded: bool,
}

/// A move by which a best route enters a vertex.
#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub from: u32,
    pub id: MoveId,
    /// How many moves it stands for: round a wrap, several multiples lead to one cell.
    pub copies: u32,
    earlier: u32,
}

pub(super) struct Ties<'a> {
    task: &'a Task<'a>,
    pub graph: Graph,
    portals: PortalIndex,
    /// What a step, a turn and a tick add to a score.
    weights: [Score; 3],
    pub vertices: Vec<Vertex>,
    arcs: Vec<Arc>,
    /// One more than the number of each vertex.
    numbers: Pages<u32>,
    queue: BinaryHeap<Reverse<(Score, u32, u32)>>,
}

impl<'a> Ties<'a> {
    /// Routes tie if they do in all of `objectives`. The worst move counts for nothing.
    pub fn new(task: &'a Task<'a>, objectives: &[Objective], effort: &Effort) -> Result<Self> {
        effort.allow(Graph::bytes(task))?;
        let graph = Graph::new(task)?;
        let rank = |wanted| objectives.iter().position(|&objective| objective == wanted);
        let weight = |objective| match (rank(objective), rank(Objective::Cost)) {
            (None, _) => (0, 0, 0),
            (Some(own), Some(cost)) if own == cost => (0, 1, 0),
            (Some(own), Some(cost)) if own > cost => (0, 0, 1),
            (Some(own), _) => (if own == 0 { 1 << 32 } else { 1 }, 0, 0),
        };
        let (mut numbers, nodes) = (
            Pages::default(),
            task.grid.cell_count() + graph.portals.len(),
        );
        numbers.reset(2 * nodes, graph.layout.all_bits(), effort.memory_limit);
        Ok(Self {
            task,
            portals: PortalIndex::new(&graph, task.grid, task.is_backward),
            weights: [Objective::Steps, Objective::Turns, Objective::Cost].map(weight),
            graph,
            vertices: Vec::new(),
            arcs: Vec::new(),
            numbers,
            queue: BinaryHeap::new(),
        })
    }

    /// Spreads from `seeds`, each a cell, its ticks and its number, until no route is left that is
    /// as good as the best to `goals` and within `limit`. Returns the ends of the best.
    pub fn spread(
        &mut self,
        seeds: impl Iterator<Item = (Cell, u128, u32)>,
        goals: Option<&Place>,
        limit: u128,
        effort: &mut Effort,
    ) -> Result<Vec<u32>> {
        let is_unheaded = self.task.tracks_heading() && self.graph.kinds.first_heading.is_none();
        for (cell, ticks, source) in seeds {
            for node in self.graph.begin(cell).into_iter().flatten() {
                let at = self.graph.board.number(cell);
                self.offer(at, node, is_unheaded, ((0, ticks, 0), source), None);
            }
            self.audit(effort)?;
        }
        let (mut ends, mut best, mut moves) = (Vec::new(), None, Vec::new());
        while let Some(Reverse((score, source, number))) = self.queue.pop() {
            let vertex = &self.vertices[number as usize];
            if (vertex.score, vertex.source) != (score, source) {
                continue;
            }
            let is_cost_first = self.task.first == Objective::Cost;
            if best.is_some_and(|best| score > best) || (is_cost_first && score.1 > limit) {
                break;
            }
            if self
                .end_of(vertex)
                .is_some_and(|end| goals.is_some_and(|all| all.contains(end)))
            {
                best = Some(score);
                ends.push(number);
            }
            self.list_moves(number, &mut moves);
            for Next {
                at,
                node,
                is_unheaded,
                score,
                arc,
            } in moves.drain(..)
            {
                self.offer(at, node, is_unheaded, (score, source), Some(arc));
            }
            effort.spend(1);
            self.audit(effort)?;
        }
        Ok(ends)
    }

    /// The cell of a vertex, unless it stands for a portal.
    pub fn cell_of(&self, vertex: &Vertex) -> Option<Cell> {
        let is_cell = (vertex.at as usize) < self.task.grid.cell_count();
        is_cell.then(|| self.graph.board.cell(vertex.at))
    }

    /// The cell of a vertex, if a route may end there.
    pub fn end_of(&self, vertex: &Vertex) -> Option<Cell> {
        let (task, graph) = (self.task, &self.graph);
        // A route that never took a heading is the same route under each of them.
        let is_repeat = vertex.is_unheaded && graph.heading(vertex.state) != Some(0);
        // No route starts on a wall, though one may pass over it.
        let can_start = |&cell: &Cell| !task.grid.is_wall(cell) || graph.is_occupied(cell);
        let cell = self
            .cell_of(vertex)
            .filter(|cell| !task.is_backward || can_start(cell));
        cell.filter(|_| !is_repeat && graph.unfinished(vertex.state).is_none())
    }

    pub fn arcs_into(&self, vertex: &Vertex) -> impl Iterator<Item = &Arc> {
        let arc = |number: u32| self.arcs.get(number as usize);
        std::iter::successors(arc(vertex.last_arc), move |later| arc(later.earlier))
    }

    /// The memory in use.
    pub fn bytes(&self) -> usize {
        let queued = size_of_val(self.queue.as_slice()) + self.numbers.bytes();
        size_of_val(&self.vertices[..]) + size_of_val(&self.arcs[..]) + queued
    }

    fn audit(&self, effort: &Effort) -> Result<()> {
        if self.vertices.len().max(self.arcs.len()) > NONE as usize / 2 {
            return Err(effort.out_of_memory());
        }
        effort.allow(self.bytes() + Graph::bytes(self.task))
    }

    fn list_moves(&self, number: u32, moves: &mut Vec<Next>) {
        let (vertex, graph, grid) = (&self.vertices[number as usize], &self.graph, self.task.grid);
        let next = |node: Node, id, score| Next {
            at: graph.board.number(node.cell),
            node,
            is_unheaded: vertex.is_unheaded,
            score,
            arc: Arc {
                from: number,
                id,
                copies: 1,
                earlier: NONE,
            },
        };
        let from = |cell| Node {
            cell,
            state: vertex.state,
            time: vertex.time,
        };
        let Some(cell) = self.cell_of(vertex) else {
            let number = vertex.at as usize - grid.cell_count();
            let (portal, id) = (&graph.portals[number], MoveId::of_portal(number));
            let entrances = portal.entrances.cells();
            if self.task.is_backward {
                let usable = entrances.filter(|&cell| !grid.is_wall(cell) || graph.may_hold(cell));
                moves.extend(usable.map(|cell| next(from(cell), id, vertex.score)));
            } else if let Some(entrance) = entrances.map(from).next() {
                let edges = portal
                    .exits
                    .cells()
                    .flat_map(|to| graph.follow(grid, entrance, id, to));
                moves.extend(edges.map(|edge| next(edge.to, id, vertex.score)));
            }
            return;
        };
        if graph.is_occupied(cell) {
            return;
        }
        for id in self.portals.at(&graph.board, cell) {
            let price = graph.portal_price(id);
            let at = grid.cell_count() + id.portal().unwrap_or_default();
            let inside = next(from(cell), id, self.after(vertex.score, price, 0));
            moves.push(Next { at, ..inside });
        }
        let score = |edge: &Edge| self.after(vertex.score, edge.price, edge.turns);
        if self.task.is_backward {
            return graph.edges_into(grid, cell, |edge| {
                moves.push(next(Node::at(edge.from), edge.id, score(&edge)));
                true
            });
        }
        for number in graph.kinds.numbers(&graph.board, cell) {
            let kind = &graph.kinds.all[number];
            let period = self.period(cell, kind);
            graph.edges_of_kind(grid, from(cell), number, |_, edge| {
                if let Ok(edge) = edge
                    && (!vertex.is_unheaded || edge.turns == 0)
                {
                    let mut step = next(edge.to, edge.id, score(&edge));
                    step.is_unheaded &= kind.heading.is_none();
                    let rounds = |period| (kind.reach - edge.id.multiple()) / period;
                    step.arc.copies += period.map_or(0, rounds);
                    moves.push(step);
                }
                true
            });
        }
    }

    /// After how many multiples a long move is back on `cell`, if it can go on from there.
    fn period(&self, cell: Cell, kind: &Kind) -> Option<u32> {
        if !self.task.has(Features::WRAP) && kind.by != (0, 0) {
            return None;
        }
        let onward = |&at: &Cell| self.graph.board.shift(at, kind.by);
        let cells = std::iter::successors(onward(&cell), onward);
        let open = cells.take_while(|&at| !self.task.grid.is_wall(at));
        let back = (1..kind.reach).zip(open).find(|&(_, at)| at == cell);
        back.map(|(multiple, _)| multiple)
    }

    fn after(&self, score: Score, price: u128, turns: u32) -> Score {
        let ([step, turn, tick], turns) = (self.weights, u64::from(turns));
        (
            score.0 + step.0 + turn.0 * turns,
            score.1.saturating_add(price * tick.1),
            score.2 + step.2 + turn.2 * turns,
        )
    }

    fn offer(
        &mut self,
        at: usize,
        node: Node,
        is_unheaded: bool,
        (score, source): (Score, u32),
        arc: Option<Arc>,
    ) {
        let (plain, value) = self.graph.layout.split(node.state);
        let state = plain | u64::from(value).unbounded_shl(self.graph.layout.plain_bits());
        let nodes = self.task.grid.cell_count() + self.graph.portals.len();
        let entry = self
            .numbers
            .entry(state, at + nodes * usize::from(is_unheaded));
        let unreached = Vertex {
            score: (u64::MAX, 0, 0),
            state: node.state,
            at: at as u32,
            time: node.time,
            source: NONE,
            last_arc: NONE,
            is_start: false,
            is_unheaded,
        };
        if *entry == 0 {
            self.vertices.push(Vertex { ..unreached });
            *entry = self.vertices.len() as u32;
        }
        let (number, vertex) = (*entry - 1, &mut self.vertices[*entry as usize - 1]);
        if score > vertex.score {
            return;
        }
        if score < vertex.score {
            *vertex = Vertex { score, ..unreached };
        }
        if source < vertex.source {
            vertex.source = source;
            self.queue.push(Reverse((score, source, number)));
        }
        vertex.is_start |= arc.is_none();
        if let Some(arc) = arc {
            let earlier = std::mem::replace(&mut vertex.last_arc, self.arcs.len() as u32);
            self.arcs.push(Arc { earlier, ..arc });
        }
    }
}

/// A move that is about to be offered.
struct Next {
    at: usize,
    node: Node,
    is_unheaded: bool,
    score: Score,
    arc: Arc,
}
