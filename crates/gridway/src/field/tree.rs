//! A field under rules with state, where the way on from a cell depends on how it was reached.

/// The best route to every reached cell, with the routes' common beginnings shared.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    /// For each cell, row after row, the link at which its best route ends.
    pub ends: Vec<u32>,
    pub links: Vec<Link>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    /// Counted row after row.
    pub cell: u32,
    /// The link before; at a source, this link itself.
    pub parent: u32,
}

impl Tree {
    /// The cells before a reached cell, back to its source. All are counted row after row.
    pub(super) fn way_back(&self, cell: usize) -> impl Iterator<Item = usize> + '_ {
        let links = std::iter::successors(Some(self.ends[cell]), |&link| {
            Some(self.links[link as usize].parent).filter(|&parent| parent != link)
        });
        links
            .skip(1)
            .map(|link| self.links[link as usize].cell as usize)
    }
}
