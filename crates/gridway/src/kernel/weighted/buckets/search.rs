//! The bucket search's loop, for one width of total.

use super::aim::Aim;
use super::labels::{Label, Labels};
use super::queue::{BATCH, Queue, Spot};
use super::terrain::Terrain;
use super::total::Total;
use crate::Cell;
use crate::field::{Arrivals, BEGINS, DIRECTIONS};
use crate::grid::ones;
use crate::path::Path;

/// A batch this small is taken for a sign of corridors.
const LONELY: usize = 3;

/// How a search ended.
pub(super) enum Ending {
    /// At the best goal, with its ticks.
    Goal(Cell, u128),
    /// Every cell within the limit has its total.
    Exhausted,
    /// It used up the expansions that it was allowed.
    Tired,
    /// A total outgrew its integer.
    Overflow,
}

#[derive(Default)]
pub(super) struct Search<T: Total> {
    labels: Labels<T>,
    queue: Queue<T>,
    /// Cells expanded by the last run.
    pub work: u64,
}

/// The cells that one batch improved, gathered without a branch and queued afterwards.
struct Improved<T> {
    cells: [(T, Spot); BATCH * DIRECTIONS.len()],
    count: usize,
}

/// The constants of the inner loop.
struct Expander<'a, T> {
    terrain: &'a Terrain<'a>,
    label_strides: [isize; 8],
    cost_strides: [isize; 8],
    limit: T,
}

impl<T: Total> Search<T> {
    /// Runs from `seeds`, each with the ticks that it begins with, for at most `stamina` expansions.
    pub fn run(
        &mut self,
        terrain: &Terrain,
        seeds: impl Iterator<Item = (Cell, u128)>,
        aim: &impl Aim<T>,
        stamina: u64,
    ) -> Ending {
        self.labels.reset(terrain.window.len());
        self.queue.reset(terrain.bucket_shift(Queue::<T>::REACH));
        self.work = 0;
        for (cell, ticks) in seeds.filter(|&(_, ticks)| ticks <= terrain.limit) {
            let Some(total) = T::try_from(ticks).ok().filter(|&total| total <= T::MOST) else {
                return Ending::Overflow;
            };
            let (at, label) = (terrain.window.position(cell), Label::of(total));
            if label.0 > self.labels.cells[at] {
                self.labels.cells[at] = label.arriving(BEGINS).0;
                self.labels.touch(at);
                self.queue
                    .push(total + aim.estimate(cell.into()), cell.into());
            }
        }
        self.drain(terrain, aim, stamina)
    }

    fn drain(&mut self, terrain: &Terrain, aim: &impl Aim<T>, stamina: u64) -> Ending {
        let expander = Expander {
            terrain,
            label_strides: Terrain::strides(terrain.window.cols),
            cost_strides: Terrain::strides(terrain.grid.cols()),
            limit: T::try_from(terrain.limit).unwrap_or(!T::default()),
        };
        let mut batch = [Spot::default(); BATCH];
        let mut improved = Improved {
            cells: [Default::default(); _],
            count: 0,
        };
        let mut best: Option<(T, Spot)> = None;
        while let Some((count, floor)) = self.queue.take(&mut batch) {
            if best.is_some_and(|(total, _)| total <= floor) {
                break;
            }
            if self.work >= stamina {
                return Ending::Tired;
            }
            for &spot in &batch[..count] {
                let label = Label(self.labels.cells[terrain.window.position(spot.into())]);
                if label.is_expanded() {
                    continue;
                }
                if aim.is_goal(spot) {
                    best = best.into_iter().chain([(label.total(), spot)]).min();
                    continue;
                }
                let last = match count {
                    ..=LONELY => self.follow(&expander, aim, spot, label, &mut improved),
                    _ => {
                        self.expand(&expander, spot, label, &mut improved);
                        label
                    }
                };
                if last.total() > T::MOST {
                    return Ending::Overflow;
                }
            }
            for &(total, spot) in &improved.cells[..std::mem::take(&mut improved.count)] {
                self.labels.touch(terrain.window.position(spot.into()));
                self.queue.push(total + aim.estimate(spot), spot);
            }
        }
        best.map_or(Ending::Exhausted, |(total, spot)| {
            Ending::Goal(spot.into(), total.into())
        })
    }

    /// Expands a cell, and then each next cell of a corridor without queueing it. A corridor has
    /// only two ends to be walked from, so being early costs little. Returns the last label expanded.
    #[inline(always)]
    fn follow(
        &mut self,
        expander: &Expander<T>,
        aim: &impl Aim<T>,
        mut spot: Spot,
        mut label: Label<T>,
        improved: &mut Improved<T>,
    ) -> Label<T> {
        let terrain = expander.terrain;
        let (floor, before) = (terrain.grid.floor(), improved.count);
        self.expand(expander, spot, label, improved);
        while improved.count == before + 1 {
            let (total, next) = improved.cells[before];
            let around = floor.neighbourhood(floor.index(next.into()));
            let ways = terrain.successors[BEGINS][usize::from(around)];
            if ways.count_ones() > 2 || total > T::MOST || aim.is_goal(next) {
                break;
            }
            let at = terrain.window.position(next.into());
            self.labels.touch(at);
            (spot, label, improved.count) = (next, Label(self.labels.cells[at]), before);
            self.expand(expander, spot, label, improved);
        }
        label
    }

    #[inline(always)]
    fn expand(
        &mut self,
        expander: &Expander<T>,
        spot: Spot,
        label: Label<T>,
        improved: &mut Improved<T>,
    ) {
        let (terrain, cell) = (expander.terrain, Cell::from(spot));
        let (labels, floor) = (&mut self.labels.cells[..], terrain.grid.floor());
        let (at, position) = (
            terrain.window.position(cell),
            cell.row * floor.cols() + cell.col,
        );
        labels[at] = label.expanded().0;
        self.work += 1;
        let around = floor.neighbourhood(floor.index(cell));
        let ways = terrain.successors[label.arrival()][usize::from(around)];
        for way in ones(ways.into()).map(|way| way as usize % DIRECTIONS.len()) {
            let entered = position.wrapping_add_signed(expander.cost_strides[way]);
            let total = label.total() + terrain.price(entered, way);
            let old = &mut labels[at.wrapping_add_signed(expander.label_strides[way])];
            let new = Label::of(total);
            let improves = (new.0 > *old) & (total <= expander.limit);
            *old = std::hint::select_unpredictable(improves, new.arriving(way).0, *old);
            let next = cell.shifted(DIRECTIONS[way].0, DIRECTIONS[way].1);
            improved.cells[improved.count % improved.cells.len()] = (total, next.into());
            improved.count += usize::from(improves);
        }
    }

    /// Writes the route that the last run found to `goal`.
    pub fn trace(&self, terrain: &Terrain, goal: Cell, path: &mut Path) {
        path.begin(goal);
        let label = |cell| Label(self.labels.cells[terrain.window.position(cell)]);
        while let Some(&(down, right)) = DIRECTIONS.get(label(path.end()).arrival()) {
            path.push(-down, -right, 1);
        }
        path.reverse();
    }

    /// Writes what the last run found, with `cost` turning ticks into a cost.
    pub fn unload(&mut self, cells: usize, cost: impl Fn(u128) -> f64, field: &mut Arrivals) {
        field.is_sparse = self.labels.list_few(&mut field.positions);
        let labels = &self.labels.cells[..cells];
        let value = |label: Label<T>| match label.is_reached() {
            true => cost(label.total().into()),
            false => f64::INFINITY,
        };
        if field.is_sparse {
            let listed = field.positions.iter().map(|&at| Label(labels[at as usize]));
            field.costs.extend(listed.clone().map(value));
            field
                .arrivals
                .extend(listed.map(|label| label.arrival() as u8));
        } else {
            let all = labels.iter().map(|&label| Label(label));
            field.costs.extend(all.clone().map(value));
            field
                .arrivals
                .extend(all.map(|label| label.arrival() as u8));
        }
    }
}
