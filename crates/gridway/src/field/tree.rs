//! The routes of a field whose moves come from the graph.

use crate::cell::Cell;
use crate::parts::Window;
use crate::path::{MoveId, Path};
use crate::rules::Offset;

/// The best route to every reached cell, with the routes' common beginnings shared.
#[derive(Clone, Debug)]
pub(crate) enum Tree {
    /// Under rules with state, the way on from a cell depends on how it was reached. So each cell of
    /// the window has the link at which its best route ends.
    Links { ends: Vec<u32>, links: Vec<Link> },
    /// Each cell has one more than the kind of its move, or 0 at a source; and each kind has the
    /// offset that leads toward the source.
    Moves {
        moves: Vec<u8>,
        ways_back: Vec<Offset>,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    /// Counted row after row, over the whole map.
    pub cell: u32,
    /// The link before; at a source, this link itself.
    pub parent: u32,
    /// The move between the two.
    pub id: MoveId,
}

impl Tree {
    pub const UNREACHED: u32 = u32::MAX;

    /// Keeps only the links on the way to `ends`. Parents must come before their children.
    pub fn new(mut ends: Vec<u32>, all: &[Link]) -> Self {
        let mut numbers = vec![Self::UNREACHED; all.len()];
        for &end in ends.iter().filter(|&&end| end != Self::UNREACHED) {
            numbers[end as usize] = 0;
        }
        for at in (0..all.len()).rev() {
            numbers[all[at].parent as usize] &= numbers[at];
        }
        let mut links = Vec::new();
        for (at, link) in all.iter().enumerate() {
            if numbers[at] != Self::UNREACHED {
                numbers[at] = links.len() as u32;
                let parent = numbers[link.parent as usize];
                links.push(Link { parent, ..*link });
            }
        }
        for end in ends.iter_mut().filter(|end| **end != Self::UNREACHED) {
            *end = numbers[*end as usize];
        }
        Self::Links { ends, links }
    }

    /// The cell before a reached one, on a map of `cols` columns, and the move between them.
    #[inline]
    pub(super) fn before(&self, window: Window, cols: usize, cell: Cell) -> Option<(Cell, MoveId)> {
        match self {
            Self::Links { ends, links } => {
                let end = ends[window.position(cell)];
                let Link { parent, id, .. } = links[end as usize];
                (parent != end).then(|| (links[parent as usize].cell(cols), id))
            }
            Self::Moves { moves, ways_back } => {
                let kind = usize::from(moves[window.position(cell)].checked_sub(1)?);
                let (down, right) = ways_back[kind];
                Some((cell.shifted(down, right), MoveId::of_kind(kind, 1)))
            }
        }
    }

    /// From a reached cell back to its source: a number for each node of the tree, and the next cell.
    pub(super) fn nodes_back(
        &self,
        window: Window,
        cols: usize,
        cell: Cell,
    ) -> impl Iterator<Item = (u32, Option<Cell>)> {
        let mut number = match self {
            Self::Links { ends, .. } => ends[window.position(cell)],
            Self::Moves { .. } => window.position(cell) as u32,
        };
        std::iter::repeat_with(move || {
            let next = match self {
                Self::Links { links, .. } => Some(links[number as usize].parent)
                    .filter(|&parent| parent != number)
                    .map(|parent| (parent, links[parent as usize].cell(cols))),
                Self::Moves { .. } => (self.before(window, cols, window.cell(number as usize)))
                    .map(|(before, _)| (window.position(before) as u32, before)),
            };
            (
                std::mem::replace(&mut number, next.map_or(0, |next| next.0)),
                next.map(|next| next.1),
            )
        })
    }

    /// Writes the way from a reached cell back to its source over `path`.
    pub(super) fn trace(&self, window: Window, cols: usize, cell: Cell, path: &mut Path) {
        if let Self::Links { ends, links } = self {
            return trace_links(links, ends[window.position(cell)], cols, path);
        }
        path.begin(cell);
        while let Some((before, id)) = self.before(window, cols, path.end()) {
            path.record(before, id);
        }
    }
}

impl Link {
    fn cell(self, cols: usize) -> Cell {
        Cell::new(self.cell as usize / cols, self.cell as usize % cols)
    }
}

/// Writes the way from the link `at` back to its source over `path`.
pub(crate) fn trace_links(links: &[Link], mut at: u32, cols: usize, path: &mut Path) {
    path.begin(links[at as usize].cell(cols));
    while links[at as usize].parent != at {
        let Link { parent, id, .. } = links[at as usize];
        path.record(links[parent as usize].cell(cols), id);
        at = parent;
    }
}
