//! Seeded choices that come out the same on every platform.

use std::ops::RangeInclusive;

pub(crate) struct Dice(fastrand::Rng);

impl Dice {
    /// Neighbouring seeds, and neighbouring streams of one seed, are unrelated.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mixed = fastrand::Rng::with_seed(seed).u64(..);
        Self(fastrand::Rng::with_seed(mixed ^ stream.rotate_left(32)))
    }

    pub fn seed(&mut self) -> u64 {
        self.0.u64(..)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.u64(..bound as u64) as usize
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        self.0.u64(*range.start() as u64..=*range.end() as u64) as usize
    }

    /// From 0 to `most`, with each number of binary digits about as likely as any other.
    pub fn skewed(&mut self, most: u64) -> u64 {
        let digits = self.0.u32(0..=u64::BITS - most.leading_zeros());
        let ceiling = u64::MAX.checked_shr(u64::BITS - digits).unwrap_or(0);
        self.0.u64(ceiling.div_ceil(2)..=ceiling.min(most))
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }
}
