//! The bucket search's outer loop, for one width of total.

use super::expand::{Expander, MOST_IMPROVED};
use super::labels::{Label, Labels};
use super::layout::{Layout, Spot};
use super::queue::{BATCH, Queue};
use super::total::Total;
use crate::Cell;
use crate::field::Arrivals;
use crate::grid::Costs;
use crate::kernel::weighted::aim::Aim;
use crate::kernel::weighted::terrain::Terrain;
use crate::parts::{BEGINS, step_back};
use crate::path::Path;

/// A batch this small is taken for a sign of corridors.
const LONELY: usize = 2;
/// A field that reaches under one cell in this many of its window is kept as a list.
const SPARSE: usize = 12;

/// How a search ended.
pub(super) enum Ending {
    /// At the best goal, with its ticks.
    Goal(Cell, u128),
    /// Every cell within the limit has its total.
    Exhausted,
    /// It used up the expansions that it was allowed.
    GaveUp,
    /// A total outgrew its integer.
    Overflow,
}

#[derive(Default)]
pub(super) struct Search<T: Total> {
    labels: Labels<T>,
    queue: Queue<T>,
    /// The least scaled cost.
    cheapest: T,
    /// Cells expanded by the last run.
    pub work: u64,
}

impl<T: Total> Search<T> {
    /// Runs from `seeds`, each with the ticks that it begins with, for at most `budget` expansions.
    pub fn run(
        &mut self,
        terrain: &Terrain,
        seeds: impl Iterator<Item = (Cell, u128)>,
        aim: Option<&Aim>,
        budget: u64,
    ) -> Ending {
        let layout = terrain.layout();
        self.labels.reset(layout.len);
        self.queue.reset(
            terrain.bucket_shift(Queue::<T>::REACH),
            terrain.cheapest == 0,
        );
        self.cheapest = T::from(terrain.cheapest as u64);
        self.work = 0;
        for (cell, ticks) in seeds {
            let Some(total) = T::try_from(ticks).ok().filter(|&total| total <= T::MOST) else {
                return Ending::Overflow;
            };
            let (spot, label) = (layout.spot(cell), Label::of(total));
            if label.0 > self.labels.cells[spot.position()] {
                self.labels.cells[spot.position()] = label.arriving(BEGINS).0;
                self.labels.touched.add(&[spot]);
                self.enqueue(&[spot], layout, aim);
            }
        }
        match terrain.costs {
            Costs::Unit => self.drain(terrain, aim, budget, |_| 1),
            Costs::Bytes(bytes) => {
                let bytes = layout.part(bytes);
                self.drain(terrain, aim, budget, move |at| bytes[at].into())
            }
            Costs::Reals(reals) => {
                let (reals, scaled) = (layout.part(reals), terrain.task.ticks.quick_of());
                self.drain(terrain, aim, budget, move |at| scaled(reals[at]))
            }
        }
    }

    /// Works in batches, a short loop for each stage, so that cache misses overlap. `price` gives a
    /// position's cost: as it is if that is a byte, and else scaled.
    #[inline(never)]
    fn drain(
        &mut self,
        terrain: &Terrain,
        aim: Option<&Aim>,
        budget: u64,
        price: impl Fn(usize) -> u64 + Copy,
    ) -> Ending {
        let (expander, layout) = (Expander::new(terrain), terrain.layout());
        let mut batch = [Default::default(); BATCH];
        let mut improved = [Spot::default(); MOST_IMPROVED];
        let mut best: Option<(T, Cell)> = None;
        while let Some((count, floor)) = self.take(&mut batch)
            && best.is_none_or(|(total, _)| total > floor)
        {
            if self.work >= budget {
                return Ending::GaveUp;
            }
            self.work += count as u64;
            for &(spot, label) in &batch[..count] {
                if label.total() > T::MOST {
                    return Ending::Overflow;
                }
                if aim.is_some_and(|aim| aim.is_goal(layout.cell(spot))) {
                    best = best
                        .into_iter()
                        .chain([(label.total(), layout.cell(spot))])
                        .min();
                }
            }
            let found = expander.expand(
                &batch[..count],
                price,
                &mut self.labels.cells,
                &mut improved,
            );
            self.labels.touched.add(&improved[..found]);
            if count > LONELY {
                self.enqueue(&improved[..found], layout, aim);
                continue;
            }
            for &spot in &improved[..found] {
                let end = expander.follow(spot, aim, price, &mut self.labels.cells, |spot| {
                    self.labels.touched.add(&[spot]);
                    self.work += 1;
                });
                self.enqueue(end.as_slice(), layout, aim);
            }
        }
        best.map_or(Ending::Exhausted, |(total, goal)| {
            Ending::Goal(goal, total.into())
        })
    }

    /// Takes the queue's next cells, less those already expanded with the labels that they have.
    /// Returns their number, and a bound under every priority that was waiting.
    #[inline(always)]
    fn take(&mut self, batch: &mut [(Spot, Label<T>); BATCH]) -> Option<(usize, T)> {
        let (labels, mut count) = (&mut self.labels.cells[..], 0);
        let floor = self.queue.take(|spot| {
            let label = Label(labels[spot.position()]);
            labels[spot.position()] = label.expanded().0;
            batch[count % BATCH] = (spot, label);
            count += usize::from(!label.is_expanded());
        })?;
        Some((count, floor))
    }

    #[inline(always)]
    fn enqueue(&mut self, spots: &[Spot], layout: Layout, aim: Option<&Aim>) {
        let aim = aim.filter(|_| self.cheapest > T::default());
        for &spot in spots {
            let estimate = aim.map_or(T::default(), |aim| {
                self.cheapest * T::from(aim.distance(layout.cell(spot)))
            });
            let total = Label(self.labels.cells[spot.position()]).total();
            self.queue.push(total + estimate, spot);
        }
    }

    /// Writes the route that the last run found to `goal`.
    pub fn trace(&self, terrain: &Terrain, goal: Cell, path: &mut Path) {
        let layout = terrain.layout();
        path.trace_back(goal, |cell| {
            step_back(cell, self.label(layout, cell).arrival())
        });
    }

    /// Writes what the last run found, with `cost` turning ticks into a cost.
    pub fn unload(&self, terrain: &Terrain, cost: impl Fn(u128) -> f64, field: &mut Arrivals) {
        let (layout, window) = (terrain.layout(), terrain.window);
        let value = |label: Label<T>| match label.is_reached() {
            true => cost(label.total().into()),
            false => f64::INFINITY,
        };
        let few = self
            .labels
            .touched
            .positions()
            .filter(|few| few.len() < window.len() / SPARSE);
        field.clear();
        field.is_sparse = few.is_some();
        if let Some(few) = few {
            let positions = few
                .iter()
                .map(|&at| window.position(layout.cell_at(at)) as u32);
            field.positions.extend(positions);
            field.positions.sort_unstable();
            field.positions.dedup();
            for &position in &field.positions {
                let label = self.label(layout, window.cell(position as usize));
                field.costs.push(value(label));
                field.arrivals.push(label.arrival_bit());
            }
            return;
        }
        field.costs.reserve_exact(window.len());
        field.arrivals.reserve_exact(window.len());
        for row in window.spans().0 {
            let first = layout.spot(Cell::new(row, window.left)).position();
            let labels = self.labels.cells[first..][..window.cols]
                .iter()
                .copied()
                .map(Label);
            field.costs.extend(labels.clone().map(value));
            field
                .arrivals
                .extend(labels.map(|label| label.arrival_bit()));
        }
    }

    #[inline]
    fn label(&self, layout: Layout, cell: Cell) -> Label<T> {
        Label(self.labels.cells[layout.spot(cell).position()])
    }
}
