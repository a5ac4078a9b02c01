//! The bucket search's inner loops: offering a cell's total to its successors.

use std::hint::select_unpredictable;

use super::labels::Label;
use super::layout::{Layout, Spot};
use super::queue::BATCH;
use super::total::Total;
use crate::grid::{Costs, ones};
use crate::kernel::weighted::aim::Aim;
use crate::kernel::weighted::terrain::Terrain;
use crate::parts::{BEGINS, BitReader, DIRECTIONS, STRAIGHT, Successors};
use crate::task::Features;

const WAYS: usize = DIRECTIONS.len();
/// The most cells that one batch can improve.
pub(super) const MOST_IMPROVED: usize = BATCH * WAYS;

/// A corridor is followed this far at a time, so that a search can be stopped at its work budget.
const LONGEST_WALK: usize = 128;

/// The constants of one search.
pub(super) struct Expander<'a, T> {
    layout: Layout,
    floor: BitReader<'a>,
    successors: &'a Successors,
    moves: [Spot; WAYS],
    /// Whether a move pays for the cell that it leaves.
    leaves: bool,
    /// All ones if it pays for the cell that it enters, and else zero.
    enters: u64,
    /// For each direction, what a label loses for each unit of that price.
    rates: [T; WAYS],
    /// Labels up to this are past the cost limit.
    too_far: T,
}

impl<'a, T: Total> Expander<'a, T> {
    pub fn new(terrain: &Terrain<'a>) -> Self {
        let (task, ticks) = (terrain.task, terrain.task.ticks);
        let is_mean = task.has(Features::MEAN);
        // The price of a real cost is scaled already.
        let scale = match terrain.costs {
            Costs::Reals(_) => 1,
            _ => ticks.scale as u64,
        };
        let rate =
            |length: u64| T::from(length >> u32::from(is_mean)) * T::from(scale) * Label::tick();
        let limit = T::try_from(terrain.limit)
            .ok()
            .filter(|&limit| limit <= T::MOST);
        Self {
            layout: terrain.layout(),
            floor: BitReader::new(task.grid.floor()),
            successors: terrain.successors(),
            leaves: task.has(Features::MEAN | Features::LEAVE),
            enters: if is_mean || !task.has(Features::LEAVE) {
                u64::MAX
            } else {
                0
            },
            moves: terrain.layout().moves(),
            rates: std::array::from_fn(|way| {
                rate(if way < STRAIGHT {
                    ticks.straight
                } else {
                    ticks.diagonal
                })
            }),
            too_far: limit.map_or(T::default(), |limit| Label::of(limit).0 - T::from(1)),
        }
    }

    /// Offers each cell's label to its successors, and lists those that take it. Returns how many.
    #[inline(never)]
    pub fn expand(
        &self,
        cells: &[(Spot, Label<T>)],
        price: impl Fn(usize) -> u64,
        labels: &mut [T],
        improved: &mut [Spot; MOST_IMPROVED],
    ) -> usize {
        let mut count = 0;
        for &(spot, label) in cells {
            let around = self.floor.neighbourhood(self.layout.index(spot));
            let ways = self.successors[label.arrival()][usize::from(around)];
            let left = self.leaving(spot, &price);
            for way in ones(ways.into()).map(|way| way as usize % WAYS) {
                let next = spot.moved(self.moves[way]);
                let new = self.onward(label, way, left + (price(next.position()) & self.enters));
                let old = &mut labels[next.position()];
                let improves = new.0 > self.too_far.max(*old);
                *old = select_unpredictable(improves, new.arriving(way).0, *old);
                improved[count % MOST_IMPROVED] = next;
                count += usize::from(improves);
            }
        }
        count
    }

    /// Walks on from a cell that has just improved, for as long as it has two neighbours only and
    /// is no goal. Returns the cell to queue in its place, if any.
    ///
    /// This labels cells before their turn, which is cheap because a corridor has only two ends.
    #[inline(always)]
    pub fn follow(
        &self,
        mut spot: Spot,
        aim: Option<&Aim>,
        price: impl Fn(usize) -> u64,
        labels: &mut [T],
        mut passed: impl FnMut(Spot),
    ) -> Option<Spot> {
        let mut label = Label(labels[spot.position()]);
        let mut arrival = label.arrival();
        for _ in 0..LONGEST_WALK {
            let around = self.floor.neighbourhood(self.layout.index(spot));
            let ways =
                self.successors[BEGINS][usize::from(around)] & !(1 << ((arrival ^ 1) % WAYS));
            let is_spent = label.0 < Label::of(T::MOST).0;
            if ways & ways.wrapping_sub(1) != 0
                || is_spent
                || aim.is_some_and(|aim| aim.is_goal(self.layout.cell(spot)))
            {
                return Some(spot);
            }
            if ways == 0 {
                return None;
            }
            arrival = ways.trailing_zeros() as usize;
            let next = spot.moved(self.moves[arrival]);
            let price = self.leaving(spot, &price) + (price(next.position()) & self.enters);
            // Free moves wait their turn, or a route would take any free corridor, however long.
            if price == 0 {
                return Some(spot);
            }
            (spot, label) = (next, self.onward(label, arrival, price));
            let old = &mut labels[spot.position()];
            if label.0 <= self.too_far.max(*old) {
                return None;
            }
            *old = label.arriving(arrival).0;
            passed(spot);
        }
        Some(spot)
    }

    #[inline(always)]
    fn leaving(&self, spot: Spot, price: impl Fn(usize) -> u64) -> u64 {
        if self.leaves {
            price(spot.position())
        } else {
            0
        }
    }

    #[inline(always)]
    fn onward(&self, label: Label<T>, way: usize, price: u64) -> Label<T> {
        Label(label.bare().0 - T::from(price) * self.rates[way])
    }
}
