//! What the search knows of one cell in one plain state, and so which routes there it can drop.
//!
//! The routes differ in their score and in one compared value, which [`Layout`] chooses: a budget
//! spent, or a heading. With neither, that value is always 0, and this is Dijkstra's label.
//!
//! [`Layout`]: crate::graph::Layout

use super::score::Score;
use crate::graph::turns_between;

#[derive(Clone, Copy)]
pub(super) struct Label<S> {
    /// The score and value of one route that has been queued: the best, or the last with a budget.
    pub score: S,
    value: u32,
    /// A bit for each heading that has been expanded, or the complement of the least budget.
    expanded: u32,
}

impl<S: Score> Default for Label<S> {
    fn default() -> Self {
        Self {
            score: S::MAX,
            value: 0,
            expanded: 0,
        }
    }
}

/// What no turn, one turn and a reversal add to a score, if headings are what is compared.
pub(super) type TurnScores<'a, S> = Option<&'a [S; 3]>;

impl<S: Score> Label<S> {
    /// Whether a route is worth queuing. If so, the label takes note of it.
    #[inline(always)]
    pub fn admit(&mut self, score: S, value: u32, turns: TurnScores<S>) -> bool {
        if self.dominates(score, value, turns) || self.has_expanded(value, turns) {
            return false;
        }
        if score < self.score || turns.is_none() {
            (self.score, self.value) = (score, value);
        }
        true
    }

    /// Whether a route has been queued that is no worse, where no heading is compared.
    #[inline(always)]
    pub fn beats(&self, score: S, value: u32) -> bool {
        (self.score <= score) & (self.value <= value)
    }

    /// For a route that leaves the queue: a bit for each heading that it need try, if any.
    #[inline(always)]
    pub fn expand(&mut self, score: S, value: u32, turns: TurnScores<S>) -> Option<u32> {
        let is_own = (self.score, self.value) == (score, value);
        if self.has_expanded(value, turns) || (!is_own && self.dominates(score, value, turns)) {
            return None;
        }
        self.expanded = turns.map_or(!value, |_| self.expanded | 1 << value);
        // The best route here makes each turn more cheaply, but for the one that would reverse it.
        Some(match is_own || turns.is_none() {
            true => u32::MAX,
            false => 1 << value | 1 << (self.value ^ 1),
        })
    }

    #[inline(always)]
    fn dominates(&self, score: S, value: u32, turns: TurnScores<S>) -> bool {
        score >= self.score
            && match turns {
                Some(turns) => {
                    score - self.score >= turns[turns_between(self.value, value) as usize]
                }
                None => self.value <= value,
            }
    }

    #[inline(always)]
    fn has_expanded(&self, value: u32, turns: TurnScores<S>) -> bool {
        turns.map_or(self.expanded >= !value, |_| self.expanded >> value & 1 != 0)
    }
}
