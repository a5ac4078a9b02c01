//! All the objectives as one whole number that adds and compares.
//!
//! Each objective has a span of bits, the first one highest. The spans are guessed, and the top two
//! bits of each are a guard: a search that meets a score with one set starts again with wider
//! numbers. So nearly every search runs on 64 bits, and none overflows.

use std::ops::{Add, BitAnd, BitOr, Shl, Shr, Sub};

use super::wide::Wide;
use crate::graph::Graph;
use crate::parts::RadixKey;
use crate::rules::Objective;
use crate::task::Task;

pub(super) trait Score:
    RadixKey
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;
    const MAX: Self;
    /// The most bits that a count of steps or turns gets, if a cost must fit beside it.
    const COUNT_BITS: u32;

    /// The least of `amount` and `most`.
    fn capped(amount: u128, most: Self) -> Self;
    fn amount(self) -> u128;
}

macro_rules! score {
    ($($score:ty: $count_bits:literal),*) => {$(
        impl Score for $score {
            const BITS: u32 = <$score>::BITS;
            const MAX: Self = <$score>::MAX;
            const COUNT_BITS: u32 = $count_bits;

            #[inline(always)]
            fn capped(amount: u128, most: Self) -> Self {
                Self::try_from(amount).map_or(most, |amount| amount.min(most))
            }

            #[inline(always)]
            fn amount(self) -> u128 {
                self.try_into().unwrap_or(u128::MAX)
            }
        }
    )*};
}
score!(u64: 20, u128: 26, Wide: 35);

/// The bits of one objective. The default has none.
#[derive(Clone, Copy, Default)]
pub(super) struct Span<S> {
    shift: u32,
    mask: S,
    /// The lower bit of the guard. No one move adds more.
    cap: S,
}

impl<S: Score> Span<S> {
    #[inline(always)]
    pub fn of(self, amount: u128) -> S {
        S::capped(amount, self.cap) << self.shift
    }

    #[inline(always)]
    pub fn part(self, score: S) -> S {
        score & self.mask
    }

    #[inline(always)]
    pub fn amount(self, score: S) -> u128 {
        (self.part(score) >> self.shift).amount()
    }
}

/// How one task scores its moves.
pub(super) struct Scoring<S> {
    /// In the order of [`Objective`]'s variants.
    spans: [Span<S>; 4],
    /// How cramped a route is, which counts last of all.
    pub cramp: Span<S>,
    pub guard: S,
    /// What one step adds beside its price, with no turn, one turn and a reversal.
    steps: [S; 3],
    /// What no turn, one turn and a reversal add in all.
    pub turns: [S; 3],
}

impl<S: Score> Scoring<S> {
    /// `None` if a route across the map is unlikely to fit.
    pub fn new(
        task: &Task,
        graph: &Graph,
        objectives: &[Objective],
        cramp_bits: u32,
    ) -> Option<Self> {
        let is_price =
            |objective: &&Objective| matches!(objective, Objective::Cost | Objective::Worst);
        let prices = objectives.iter().filter(is_price).count() as u32;
        let counts = objectives.len() as u32 - prices + u32::from(cramp_bits > 0);
        let count_bits = match prices {
            0 => (S::BITS - cramp_bits) / counts,
            _ if S::BITS == 64 => S::COUNT_BITS.min(task.grid.cell_count().ilog2() + 6),
            _ => S::COUNT_BITS,
        };
        let spare = S::BITS.checked_sub(counts * count_bits + cramp_bits)?;
        let price_bits = spare.checked_div(prices).unwrap_or(S::BITS);
        let usual = task
            .ticks
            .flat(task.costs.most.min(4.0 * task.costs.least.max(1.0)));
        let across = usual.saturating_mul((task.grid.rows() + task.grid.cols()) as u128);
        if S::BITS < 256 && across.max(1).ilog2() + 3 > price_bits {
            return None;
        }

        let (mut shift, mut guard) = (0, S::default());
        let mut next_span = |bits: u32| {
            let all = S::MAX >> (S::BITS - bits);
            let (mask, cap) = (all << shift, all - (all >> 2) - (all - (all >> 1)));
            guard = guard | (all - (all >> 2)) << shift;
            shift += bits;
            Span {
                shift: shift - bits,
                mask,
                cap,
            }
        };
        let cramp = (cramp_bits > 0).then(|| next_span(cramp_bits + count_bits));
        let mut spans = [Span::default(); 4];
        for objective in objectives.iter().rev() {
            let bits = if is_price(&objective) {
                price_bits
            } else {
                count_bits
            };
            spans[*objective as usize] = next_span(bits);
        }
        let [cost, steps, turns, _] = spans;
        Some(Self {
            spans,
            cramp: cramp.unwrap_or_default(),
            guard,
            steps: [0, 1, 2].map(|count| steps.of(1) + turns.of(count)),
            turns: [0, 1, 2]
                .map(|count| cost.of(graph.turn_prices[count]) + turns.of(count as u128)),
        })
    }

    #[inline(always)]
    pub fn span(&self, objective: Objective) -> Span<S> {
        self.spans[objective as usize]
    }

    /// The score after one more move.
    #[inline(always)]
    pub fn after(&self, score: S, price: u128, turns: u32) -> S {
        let sum = score + self.span(Objective::Cost).of(price) + self.steps[turns as usize];
        let worst = self.span(Objective::Worst);
        match worst.mask == S::default() {
            true => sum,
            false => sum - worst.part(sum) + worst.part(sum).max(worst.of(price)),
        }
    }
}
