//! Keeps a search from running a program twice on one input.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use gridway_judge::Case;

/// The inputs so far, each with its earliest place in the schedule.
#[derive(Default)]
pub(crate) struct Seen(HashMap<u64, usize>);

impl Seen {
    /// Whether no input before place `index` is known to be the same. Only a later one is ever
    /// left out, so what a search finds does not depend on the order in which it asks.
    pub fn is_new(&mut self, index: usize, fingerprint: u64) -> bool {
        let earliest = self.0.entry(fingerprint).or_insert(index);
        *earliest = index.min(*earliest);
        *earliest == index
    }
}

pub(crate) fn fingerprint(cases: &[Case]) -> u64 {
    let mut hasher = DefaultHasher::new();
    cases.hash(&mut hasher);
    hasher.finish()
}
