//! A field under rules with state, where the way on from a cell depends on how it was reached.

use crate::cell::Cell;
use crate::path::{MoveId, Path};

/// The best route to every reached cell, with the routes' common beginnings shared.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    /// For each cell of the window, the link at which its best route ends.
    ends: Vec<u32>,
    links: Vec<Link>,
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
        Self { ends, links }
    }

    /// The cell before the reached one at `position`, on a map of `cols` columns.
    pub(super) fn before(&self, position: usize, cols: usize) -> Option<Cell> {
        let end = self.ends[position];
        let parent = self.links[end as usize].parent;
        (parent != end).then(|| self.links[parent as usize].cell(cols))
    }

    pub(super) fn trace(&self, position: usize, cols: usize, path: &mut Path) {
        trace_links(&self.links, self.ends[position], cols, path);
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
