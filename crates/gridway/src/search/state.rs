//! All that the rules remember about a route so far, packed into one word.

use crate::{Error, Result};

pub(crate) type State = u64;

/// The bits of the state that one rule owns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    shift: u32,
    mask: u64,
}

impl Slot {
    #[inline]
    pub fn get(self, state: State) -> u64 {
        state >> self.shift & self.mask
    }

    #[inline]
    pub fn set(self, state: &mut State, value: u64) {
        debug_assert!(value <= self.mask);
        *state = *state & !(self.mask << self.shift) | value << self.shift;
    }

    /// Counts one more use, unless there have been `limit` already.
    #[inline]
    pub fn spend(self, state: &mut State, limit: u32) -> bool {
        let left = self.get(*state) < u64::from(limit);
        *state += u64::from(left) << self.shift;
        left
    }
}

/// Hands out slots. Plain ones fill the word from the bottom, and tell states apart. One budget
/// takes the top: a route that has spent less can do all that one that spent more can, so the
/// search compares that instead.
#[derive(Default)]
pub(super) struct Layout {
    plain_bits: u32,
    budget_bits: u32,
    budget_limit: u32,
}

impl Layout {
    /// A slot for the numbers from 0 to `most`.
    pub fn counter(&mut self, most: u64) -> Result<Slot> {
        self.flags((u64::BITS - most.leading_zeros()) as usize)
    }

    pub fn flags(&mut self, count: usize) -> Result<Slot> {
        let mask = self.reserve(count)?;
        let shift = self.plain_bits % u64::BITS;
        self.plain_bits += count as u32;
        Ok(Slot { shift, mask })
    }

    /// A slot that counts from 0 to `limit`, which is at least 1, and in which less is better.
    /// A second budget is a plain counter.
    pub fn budget(&mut self, limit: u32) -> Result<Slot> {
        if self.budget_bits > 0 {
            return self.counter(limit.into());
        }
        let bits = u32::BITS - limit.leading_zeros();
        let mask = self.reserve(bits as usize)?;
        (self.budget_bits, self.budget_limit) = (bits, limit);
        let shift = u64::BITS - bits;
        Ok(Slot { shift, mask })
    }

    fn reserve(&self, bits: usize) -> Result<u64> {
        if bits > (u64::BITS - self.all_bits()) as usize {
            return Err(Error::TooManyStates);
        }
        Ok(((1u128 << bits) - 1) as u64)
    }

    pub fn plain_bits(&self) -> u32 {
        self.plain_bits
    }

    pub fn all_bits(&self) -> u32 {
        self.plain_bits + self.budget_bits
    }

    /// The state less its budget, and how much of the budget is left.
    #[inline]
    pub fn split(&self, state: State) -> (u64, u64) {
        let spent = state.unbounded_shr(u64::BITS - self.budget_bits);
        let plain = state & u64::MAX >> self.budget_bits;
        (plain, u64::from(self.budget_limit) - spent)
    }
}
