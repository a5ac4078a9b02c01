//! The cells of a grid that were edited lately, for those who keep something worked out from it.

use std::sync::{Arc, OnceLock, Weak};

use crate::cell::Cell;

/// A reader that is more edits behind than this starts afresh.
const MOST_KEPT: usize = 1 << 14;

#[derive(Default)]
pub(crate) struct Journal {
    /// Made for the first reader. Until then no edit is written down.
    identity: OnceLock<Arc<()>>,
    edits: Vec<Cell>,
    forgotten: u64,
}

/// A moment in the life of one grid.
pub(crate) struct Bookmark {
    identity: Weak<()>,
    edits: u64,
}

/// A copy of a grid leads a life of its own.
impl Clone for Journal {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Journal {
    #[inline]
    pub fn note(&mut self, cell: Cell) {
        if self.identity.get().is_none() {
            return;
        }
        if self.edits.len() == 2 * MOST_KEPT {
            self.edits.drain(..MOST_KEPT);
            self.forgotten += MOST_KEPT as u64;
        }
        self.edits.push(cell);
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            identity: Arc::downgrade(self.identity.get_or_init(Arc::default)),
            edits: self.forgotten + self.edits.len() as u64,
        }
    }

    /// The cells edited since `bookmark`, with repeats; `None` if it is another grid's, or too old.
    pub fn since(&self, bookmark: &Bookmark) -> Option<&[Cell]> {
        let is_ours = Arc::as_ptr(self.identity.get()?) == bookmark.identity.as_ptr();
        let first = bookmark
            .edits
            .checked_sub(self.forgotten)
            .filter(|_| is_ours)?;
        self.edits.get(first as usize..)
    }
}

impl Bookmark {
    pub fn grid_is_gone(&self) -> bool {
        self.identity.strong_count() == 0
    }
}
