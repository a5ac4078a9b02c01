//! What the bucket search knows of each cell, cleared in proportion to what it touched.

use super::layout::Spot;
use super::total::Total;

const FLAG_BITS: u32 = 5;
const EXPANDED: u64 = 16;
/// Past one cell in this many, going over every label beats going by a list.
const LIST_SHARE: usize = 12;

/// A cell's total, inverted so that zeroed memory means unreached, above its arrival and a flag.
#[derive(Clone, Copy, Default)]
pub(super) struct Label<T>(pub T);

impl<T: Total> Label<T> {
    /// A label with no arrival yet. It is greater than any label of a greater total, and no other.
    #[inline]
    pub fn of(total: T) -> Self {
        Self(!total << FLAG_BITS)
    }

    /// What each tick takes off a label.
    #[inline]
    pub fn tick() -> T {
        T::from(1 << FLAG_BITS)
    }

    /// The same total, with no arrival.
    #[inline]
    pub fn bare(self) -> Self {
        Self(self.0 >> FLAG_BITS << FLAG_BITS)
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

    /// The arrival as a field keeps it.
    #[inline]
    pub fn arrival_bit(self) -> u8 {
        (1u32 << self.arrival()) as u8
    }

    #[inline]
    pub fn arrival(self) -> usize {
        (self.0.low() % EXPANDED) as usize
    }
}

/// A label for each position. Pages that no search reaches are never touched.
#[derive(Default)]
pub(super) struct Labels<T> {
    pub cells: Vec<T>,
    pub touched: Touched,
    /// How many of `cells` are in use.
    used: usize,
}

impl<T: Total> Labels<T> {
    pub fn bytes(cells: usize) -> usize {
        cells.saturating_mul(size_of::<T>() + 1)
    }

    /// Makes `cells` labels, all unreached.
    pub fn reset(&mut self, cells: usize) {
        if self.cells.len() < cells {
            // The old labels are freed first.
            self.cells = Vec::new();
            self.cells = vec![T::default(); cells];
        } else if let Some(positions) = self.touched.positions() {
            for &at in positions {
                self.cells[at as usize] = T::default();
            }
        } else {
            self.cells[..self.used].fill(T::default());
        }
        self.touched.positions.clear();
        (self.used, self.touched.room) = (cells, cells / LIST_SHARE);
    }
}

/// The positions whose labels were written, with repeats, for as long as they are few.
#[derive(Default)]
pub(super) struct Touched {
    positions: Vec<u32>,
    room: usize,
}

impl Touched {
    #[inline(always)]
    pub fn add(&mut self, spots: &[Spot]) {
        if self.positions.len() < self.room {
            self.positions
                .extend(spots.iter().map(|spot| spot.position() as u32));
        }
    }

    pub fn positions(&self) -> Option<&[u32]> {
        (self.positions.len() < self.room).then_some(&self.positions)
    }
}
