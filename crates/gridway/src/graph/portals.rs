//! Which portals can be taken from each cell.

use super::{Board, Graph};
use crate::cell::Cell;
use crate::grid::Grid;
use crate::path::MoveId;
use crate::place::Place;

/// Built in time that grows with the portals' cells, and not with their pairs.
#[derive(Default)]
pub(crate) struct PortalIndex {
    /// The numbers of cells and of portals, sorted.
    entries: Vec<(u32, u32)>,
    cells: Option<Place>,
}

impl PortalIndex {
    /// By entrance, or if `backward` by the exits that are floor.
    pub fn new(graph: &Graph, grid: &Grid, backward: bool) -> Self {
        let (mut entries, mut sides) = (Vec::new(), Vec::new());
        for (portal, number) in graph.portals.iter().zip(0..) {
            let side = if backward {
                &portal.exits
            } else {
                &portal.entrances
            };
            let usable = side
                .cells()
                .filter(|&cell| !backward || !grid.is_wall(cell));
            entries.extend(usable.map(|cell| (graph.board.number(cell) as u32, number)));
            sides.push(side);
        }
        entries.sort_unstable();
        let cells = (!entries.is_empty()).then(|| Place::union(sides, grid.floor()));
        Self { entries, cells }
    }

    #[inline]
    pub fn at(&self, board: &Board, cell: Cell) -> impl Iterator<Item = MoveId> + use<'_> {
        let number = board.number(cell) as u32;
        let first = match &self.cells {
            Some(cells) if cells.contains(cell) => self.entries.partition_point(|e| e.0 < number),
            _ => self.entries.len(),
        };
        let own = self.entries[first..]
            .iter()
            .take_while(move |entry| entry.0 == number);
        own.map(|entry| MoveId::of_portal(entry.1 as usize))
    }
}
