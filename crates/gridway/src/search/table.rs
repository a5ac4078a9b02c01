//! The routes that a search still considers, found again by their cell and state.
//!
//! Routes that differ only in their budgets are rivals, and are chained together. A new one is
//! kept only if no rival is at least as good in score and in every budget.

use hashbrown::HashTable;

use super::score::Score;
use super::state::{Layout, State};
use crate::Result;
use crate::kernel::Effort;

pub(super) const NONE: u32 = u32::MAX;
/// In place of a rival: this node has been beaten and unlinked.
const BEATEN: u32 = NONE - 1;
/// The most states that get a slot each; a sparse search of more would only waste pages.
const MOST_DENSE_STATES: u128 = 1 << 26;

/// The last move of a route.
#[derive(Clone, Copy)]
pub(super) struct Node<S> {
    pub score: S,
    pub state: State,
    /// Counted row after row.
    pub cell: u32,
    pub parent: u32,
    pub time: u32,
    pub rival: u32,
}

impl<S> Node<S> {
    pub fn is_beaten(&self) -> bool {
        self.rival == BEATEN
    }
}

#[derive(Default)]
pub(super) struct Table<S> {
    /// Parents come before their children.
    pub nodes: Vec<Node<S>>,
    /// The first rival of each state. Never cleared: a slot counts only if its node agrees.
    dense: Vec<u32>,
    hashed: HashTable<u32>,
    /// The grid's cell count if `dense` is in use.
    dense_cells: Option<usize>,
    most_nodes: usize,
}

impl<S: Score> Table<S> {
    /// `reserved` is the memory that the query needs for other things.
    pub fn reset(
        &mut self,
        cells: usize,
        layout: &Layout,
        reserved: usize,
        effort: &Effort,
    ) -> Result<()> {
        effort.allow(reserved)?;
        let mut room = effort.memory_limit - reserved;
        // A node's entry in the queue, with room for the queue to grow.
        let mut node_bytes = size_of::<Node<S>>() + size_of::<(S, u32)>();
        let states = (cells as u128) << layout.plain_bits();
        let is_dense = states <= MOST_DENSE_STATES.min(room as u128 / 16);
        self.dense_cells = is_dense.then_some(cells);
        if is_dense {
            room -= states as usize * size_of::<u32>();
            if self.dense.len() < states as usize {
                self.dense = vec![0; states as usize];
            }
        } else {
            node_bytes += 4 * size_of::<u32>();
            self.hashed = HashTable::new();
        }
        self.most_nodes = (room / node_bytes).min(BEATEN as usize);
        self.nodes.clear();
        Ok(())
    }

    /// Keeps `node` unless a rival is as good, and returns its number if so.
    #[inline(always)]
    pub fn offer(
        &mut self,
        mut node: Node<S>,
        layout: &Layout,
        effort: &Effort,
    ) -> Result<Option<u32>> {
        let key = |node: &Node<S>| (node.cell, layout.plain(node.state));
        let (cell, plain) = key(&node);
        let nodes = &mut self.nodes;
        let agrees = |&id: &u32| nodes.get(id as usize).map(key) == Some((cell, plain));
        let first = match self.dense_cells {
            Some(cells) => {
                let slot = &mut self.dense[plain as usize * cells + cell as usize];
                if !agrees(slot) {
                    *slot = NONE;
                }
                slot
            }
            None => {
                let rehash = |&id: &u32| hash(key(&nodes[id as usize]));
                let entry = self.hashed.entry(hash((cell, plain)), agrees, rehash);
                entry.or_insert(NONE).into_mut()
            }
        };
        let as_good =
            |a: &Node<S>, b: &Node<S>| a.score <= b.score && layout.spent_no_more(a.state, b.state);
        let mut id = *first;
        while let Some(rival) = nodes.get(id as usize) {
            if as_good(rival, &node) {
                return Ok(None);
            }
            id = rival.rival;
        }
        (id, node.rival) = (*first, NONE);
        while let Some(rival) = nodes.get_mut(id as usize) {
            let next = rival.rival;
            if as_good(&node, rival) {
                rival.rival = BEATEN;
            } else {
                (rival.rival, node.rival) = (node.rival, id);
            }
            id = next;
        }
        let count = nodes.len();
        if count == nodes.capacity().min(self.most_nodes) {
            let more = count.max(64).min(self.most_nodes - count);
            if more == 0 || nodes.try_reserve_exact(more).is_err() {
                return Err(effort.out_of_memory());
            }
        }
        nodes.push(node);
        *first = count as u32;
        Ok(Some(*first))
    }
}

#[inline]
fn hash((cell, plain): (u32, u64)) -> u64 {
    const ODD: u128 = 0x9E37_79B9_7F4A_7C15;
    let fold = |word: u64| {
        let product = u128::from(word) * ODD;
        (product >> 64) as u64 ^ product as u64
    };
    fold(fold(plain) ^ u64::from(cell))
}
