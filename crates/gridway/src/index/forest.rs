//! Trees of best routes between subgoals, and the packing that labels share.

use super::subgoals::Subgoals;

/// One subgoal in a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub subgoal: u32,
    /// Where in the forest the next link toward the root is. A root names itself, and any other
    /// link an earlier one of its own tree.
    pub parent: u32,
}

/// A length and a small number in one word, which sorts by the length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Packing {
    number_bits: u32,
    /// The longest length that may be packed. Sums of two such lengths and two stretches stay
    /// below [`FAR`].
    pub longest: u64,
}

/// More than any packed sum, and small enough to add one to.
pub(crate) const FAR: u64 = 1 << 62;

impl Packing {
    /// With room for the number of any subgoal. `None` if that leaves no room for lengths.
    pub fn new(subgoals: &Subgoals) -> Option<Self> {
        let number_bits = subgoals.points.len().next_power_of_two().ilog2();
        let longest = ((FAR / 2 - 1) >> number_bits).checked_sub(subgoals.longest_stretch() + 1)?;
        Some(Self {
            number_bits,
            longest,
        })
    }

    #[inline(always)]
    pub fn pack(self, length: u64, number: u32) -> u64 {
        length << self.number_bits | u64::from(number)
    }

    #[inline(always)]
    pub fn length(self, packed: u64) -> u64 {
        packed >> self.number_bits
    }

    #[inline(always)]
    pub fn number(self, packed: u64) -> usize {
        (packed & ((1 << self.number_bits) - 1)) as usize
    }

    /// Whether some hub of `label` gives a route of at most `length` to the subgoal whose label is
    /// spread over `by_hub`, with zeros for numbers and [`FAR`] elsewhere.
    #[inline(always)]
    pub fn covers(self, label: &[u64], by_hub: &[u64], length: u64) -> bool {
        let longer = self.pack(length + 1, 0);
        let through = |&entry: &u64| entry + by_hub[self.number(entry)] < longer;
        // A late hub lies near, so it is the likeliest to be in the way.
        label.iter().rev().any(through)
    }

    /// Spreads a label for [`Packing::covers`].
    pub fn spread(self, label: &[u64], by_hub: &mut [u64]) {
        for &entry in label {
            by_hub[self.number(entry)] = self.pack(self.length(entry), 0);
        }
    }

    /// Sets the hubs of a label back to [`FAR`].
    #[inline]
    pub fn wipe(self, label: &[u64], by_hub: &mut [u64]) {
        for &entry in label {
            by_hub[self.number(entry)] = FAR;
        }
    }
}
