//! The cells of a grid that were edited lately, for those who keep something worked out from it.

use std::sync::{Arc, OnceLock, Weak};

use crate::cell::Cell;

/// A reader that is more edits behind than this starts afresh.
const MOST_KEPT: usize = 1 << 14;
/// And so does one that is more successions behind than this.
const MOST_FOREBEARS: usize = 8;

#[derive(Default)]
pub(crate) struct Journal {
    /// Made for the first reader. Until then no edit is written down.
    identity: OnceLock<Arc<()>>,
    edits: Vec<Cell>,
    forgotten: u64,
    /// The grids that this one succeeds, each with the number of edits that they have in common.
    forebears: Vec<(Arc<()>, u64)>,
}

/// A moment in the life of one grid. The default is of none.
#[derive(Default)]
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

    /// The journal of a copy that takes over this grid's readers.
    pub fn continued(&self) -> Self {
        let Some(identity) = self.identity.get() else {
            return Self::default();
        };
        let own = (identity.clone(), self.bookmark().edits);
        let forebears = [own].into_iter().chain(self.forebears.iter().cloned());
        Self {
            identity: Arc::new(()).into(),
            edits: self.edits.clone(),
            forgotten: self.forgotten,
            forebears: forebears.take(MOST_FOREBEARS).collect(),
        }
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            identity: Arc::downgrade(self.identity.get_or_init(Arc::default)),
            edits: self.forgotten + self.edits.len() as u64,
        }
    }

    /// The cells edited since `bookmark`, with repeats; `None` if it is another grid's, or too old.
    pub fn since(&self, bookmark: &Bookmark) -> Option<&[Cell]> {
        let is_in = |identity| Arc::as_ptr(identity) == bookmark.identity.as_ptr();
        let mut forebears = self.forebears.iter();
        let is_ours = is_in(self.identity.get()?)
            || forebears.any(|(identity, shared)| is_in(identity) && bookmark.edits <= *shared);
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
