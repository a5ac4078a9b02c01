//! What the bucket search knows of each cell, cleared in proportion to what it touched.

use super::total::Total;

const FLAG_BITS: u32 = 5;
const EXPANDED: u64 = 16;
/// Past one cell in this many, going over every label beats going by a list.
const LIST_SHARE: usize = 12;

/// A cell's total, inverted so that zeroed memory means unreached, above its arrival and a flag.
#[derive(Clone, Copy)]
pub(super) struct Label<T>(pub T);

impl<T: Total> Label<T> {
    /// A label with no arrival yet. It is greater than any label of a greater total, and no other.
    #[inline]
    pub fn of(total: T) -> Self {
        Self(!total << FLAG_BITS)
    }

    #[inline]
    pub fn arriving(self, arrival: usize) -> Self {
        Self(self.0 | T::from(arrival as u64))
    }

    #[inline]
    pub fn expanded(self) -> Self {
        Self(self.0 | T::from(EXPANDED))
    }

    #[inline]
    pub fn is_reached(self) -> bool {
        self.0 != T::default()
    }

    #[inline]
    pub fn is_expanded(self) -> bool {
        self.0.low() & EXPANDED != 0
    }

    #[inline]
    pub fn total(self) -> T {
        !self.0 >> FLAG_BITS
    }

    #[inline]
    pub fn arrival(self) -> usize {
        (self.0.low() % EXPANDED) as usize
    }
}

/// A label for each cell of a window. Pages that no search reaches are never touched.
#[derive(Default)]
pub(super) struct Labels<T> {
    pub cells: Vec<T>,
    /// How many of `cells` the window uses.
    used: usize,
    /// The cells written, with repeats. Once it is full, any may have been.
    touched: Vec<u32>,
    room: usize,
}

impl<T: Total> Labels<T> {
    pub fn bytes(cells: usize) -> usize {
        cells.saturating_mul(size_of::<T>()) + cells / LIST_SHARE * size_of::<u32>()
    }

    /// Makes `cells` labels, all unreached.
    pub fn reset(&mut self, cells: usize) {
        if self.cells.len() < cells {
            self.cells = Vec::new();
            self.cells = vec![T::default(); cells];
        } else if self.touched.len() < self.room {
            for &at in &self.touched {
                self.cells[at as usize] = T::default();
            }
        } else {
            self.cells[..self.used].fill(T::default());
        }
        self.touched.clear();
        (self.used, self.room) = (cells, cells / LIST_SHARE);
    }

    #[inline]
    pub fn touch(&mut self, at: usize) {
        if self.touched.len() < self.room {
            self.touched.push(at as u32);
        }
    }

    /// Appends the reached cells to `list` in order, if they are few.
    pub fn list_few(&self, list: &mut Vec<u32>) -> bool {
        let few = self.touched.len() < self.room;
        if few {
            list.extend(&self.touched);
            list.sort_unstable();
            list.dedup();
        }
        few
    }
}
