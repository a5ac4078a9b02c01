//! Breadth-first search for a field, under four moves at unit cost.
//!
//! **Idea.** One byte a cell holds its neighbourhood, and is zeroed when the cell is taken from the
//! queue. A table turns that byte and the cell's arrival into the few successors worth trying, and
//! one vector store queues them all, so the loop has no branch to mispredict. Where only
//! one or two corridors are left, it runs along them without the queue.
//!
//! **Invariant.** The queue's marks ascend, so the first entry taken for a cell has its least mark.
//!
//! **Worst case.** Each cell is queued at most once by each neighbour: linear in the window.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64, u64x4};

use super::reach::Reach;
use crate::field::Field;
use crate::parts::{BEGINS, BitReader, DIRECTIONS, Effort, STRAIGHT, Successors, Window};
use crate::{Cell, Mask};

/// How many entries are taken between looks at the queue's length and room.
const STRETCH: usize = 64;
/// How many are taken between looks for a corridor, while the queue is nearly empty.
const SHORT_STRETCH: usize = 6;
const WORD: usize = 64;
/// A map with fewer columns than this is surveyed several rows at a time.
const NARROW: usize = 12;

/// A mark, above a position in the window, above an arrival.
#[derive(Clone, Copy)]
struct Entry(u64);

impl Entry {
    #[inline]
    fn mark(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline]
    fn position(self) -> usize {
        self.0 as u32 as usize / STRAIGHT
    }

    #[inline]
    fn arrival(self) -> usize {
        self.0 as usize % STRAIGHT
    }

    /// The entry less its arrival, to which a move is added.
    #[inline]
    fn at_rest(self) -> u64 {
        self.0 & !(STRAIGHT as u64 - 1)
    }
}

/// For each set of straight directions, what its moves add to an entry.
#[derive(Default)]
struct Moves {
    cols: usize,
    sets: [[u64; STRAIGHT]; 1 << STRAIGHT],
}

impl Moves {
    fn fit(&mut self, cols: usize) {
        if std::mem::replace(&mut self.cols, cols) == cols {
            return;
        }
        for (set, moves) in self.sets.iter_mut().enumerate() {
            for (added, way) in moves.iter_mut().zip(crate::grid::ones(set as u64)) {
                let (down, right) = DIRECTIONS[way as usize];
                let stride = i64::from(down) * cols as i64 + i64::from(right);
                *added = ((1 << 32) + stride * STRAIGHT as i64 + i64::from(way)) as u64;
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct FieldBfs {
    neighbourhoods: Vec<u8>,
    queue: Vec<u64>,
    moves: Moves,
}

impl FieldBfs {
    /// Gives up unless all sources have one value.
    pub fn fill(&mut self, reach: &Reach, effort: &mut Effort, field: &mut Field) -> bool {
        let (task, window) = (reach.task, reach.terrain.window);
        if !reach.fits_marks(window.len(), effort) {
            return false;
        }
        let marks = field.begin_marks(task, window, reach.terrain.base);
        let (window, successors) = (window.spaced(), reach.terrain.successors());
        let level = Level::new();
        self.moves.fit(window.cols);
        dispatch!(level, simd => self.survey(simd, task.grid.floor(), window));
        let mut tail = 0;
        for source in reach.sources.cells() {
            let position = window.position(source);
            let around = std::mem::take(&mut self.neighbourhoods[position]);
            let ways = successors[BEGINS][usize::from(around)];
            let entry = (1 << 32) + (position * STRAIGHT) as u64;
            let entries = self.moves.sets[usize::from(ways)].map(|added| entry + added);
            self.make_room(tail);
            self.queue[tail..][..STRAIGHT].copy_from_slice(&entries);
            tail += ways.count_ones() as usize;
            marks[position] = 1;
        }
        let last_mark = reach.whole_limit() + 1;
        effort
            .spend(dispatch!(level, simd => self.spread(simd, successors, marks, last_mark, tail)));
        true
    }

    /// Writes the neighbourhood of every cell of the window, a word's worth at a time.
    #[inline(always)]
    fn survey<S: Simd>(&mut self, simd: S, floor: &Mask, window: Window) {
        if self.neighbourhoods.len() < window.len() + WORD {
            self.neighbourhoods = vec![0; window.len() + WORD];
        }
        let first = |row| floor.index(Cell::new(window.top + row, window.left)) as usize;
        let bits = BitReader::new(floor);
        if window.cols > floor.cols() && window.cols <= NARROW {
            // Several whole rows share a word, between the row above them and the row below.
            let batch = (WORD - 2) / window.cols - 2;
            for row in (0..window.rows).step_by(batch) {
                let above = first(row) / WORD - 1;
                let rows = floor.words()[above..].iter().take(batch + 2).rev();
                let packed = rows.fold(0, |below, row| below << window.cols | row << 1);
                let rows = [0, 1, 2].map(|down| packed >> (down * window.cols));
                self.note_neighbourhoods(simd, rows, row * window.cols);
            }
            return;
        }
        for row in 0..window.rows {
            for col in (0..window.cols).step_by(WORD - 2) {
                let rows = bits.three_rows(first(row) + col);
                self.note_neighbourhoods(simd, rows, row * window.cols + col);
            }
        }
    }

    /// `rows` start one cell left of `position`. Bytes past their end are written over later.
    #[inline(always)]
    fn note_neighbourhoods<S: Simd>(&mut self, simd: S, rows: [u64; 3], position: usize) {
        let mut bytes = u8x64::splat(simd, 0);
        for (bit, place) in [0, 1, 2, 3, 5, 6, 7, 8].into_iter().enumerate() {
            let open = rows[place / 3] >> (place % 3);
            bytes = mask8x64::from_bitmask(simd, open).select(bytes | 1 << bit, bytes);
        }
        bytes.store_slice(&mut self.neighbourhoods[position..][..WORD]);
    }

    #[inline]
    fn make_room(&mut self, tail: usize) {
        let needed = tail + STRETCH * STRAIGHT;
        if self.queue.len() < needed {
            self.queue.resize(2 * needed, 0);
        }
    }

    /// Returns the number of entries taken.
    #[inline(always)]
    fn spread<S: Simd>(
        &mut self,
        simd: S,
        successors: &Successors,
        marks: &mut [u32],
        last_mark: u32,
        mut tail: usize,
    ) -> u64 {
        let (mut head, mut work) = (0, 0);
        while head < tail && Entry(self.queue[head]).mark() <= last_mark {
            if head >= (tail - head).max(STRETCH * 8) {
                self.queue.copy_within(head..tail, 0);
                (head, tail) = (0, tail - head);
            }
            self.make_room(tail);
            let first = head;
            let mut frontier = Frontier {
                neighbourhoods: &mut self.neighbourhoods[..marks.len()],
                queue: &mut self.queue,
                moves: &self.moves.sets,
                successors,
                marks,
                spare_mark: &mut 0,
                last_mark,
                head,
                tail,
            };
            let (passed, stretch) = match tail - head {
                1 => (frontier.follow::<1>(), SHORT_STRETCH),
                2 => (frontier.follow::<2>(), SHORT_STRETCH),
                3 => (frontier.follow::<3>(), STRETCH),
                _ => (0, STRETCH),
            };
            frontier.expand(simd, stretch);
            (head, tail) = (frontier.head, frontier.tail);
            work += passed + (head - first) as u64;
        }
        work
    }
}

/// The queue and all that it touches, for a stretch of entries.
struct Frontier<'a> {
    neighbourhoods: &'a mut [u8],
    queue: &'a mut [u64],
    moves: &'a [[u64; STRAIGHT]; 1 << STRAIGHT],
    successors: &'a Successors,
    marks: &'a mut [u32],
    spare_mark: &'a mut u32,
    last_mark: u32,
    head: usize,
    tail: usize,
}

impl Frontier<'_> {
    #[inline(always)]
    fn expand<S: Simd>(&mut self, simd: S, stretch: usize) {
        for _ in 0..stretch {
            let Some(entry) = self.take() else { return };
            let ways = self.ways(entry);
            self.visit(entry);
            let entries = u64x4::load_array_ref(simd, &self.moves[ways]) + entry.at_rest();
            entries.store_slice(&mut self.queue[self.tail..][..STRAIGHT]);
            self.tail += ways.count_ones() as usize;
        }
    }

    /// Moves all `N` entries of the queue on, in step, for as long as each has one way to go.
    /// Returns the number of cells passed.
    #[inline(always)]
    fn follow<const N: usize>(&mut self) -> u64 {
        let mut walkers: [Entry; N] = std::array::from_fn(|at| Entry(self.queue[self.head + at]));
        let mut passed = 0;
        while walkers[N - 1].mark() < self.last_mark {
            let ways = walkers.map(|walker| self.ways(walker));
            if !ways.iter().all(|ways| ways.is_power_of_two()) {
                break;
            }
            // While the ways stay the same, no step waits for the one before.
            let steps = ways.map(|ways| self.moves[ways][0]);
            loop {
                for (walker, step) in walkers.iter_mut().zip(steps) {
                    self.visit(*walker);
                    walker.0 = walker.at_rest() + step;
                }
                passed += N as u64;
                let goes_on = (0..N).all(|at| self.ways(walkers[at]) == ways[at]);
                if !goes_on || walkers[N - 1].mark() >= self.last_mark {
                    break;
                }
            }
        }
        self.queue[self.head..][..N].copy_from_slice(&walkers.map(|walker| walker.0));
        passed
    }

    #[inline(always)]
    fn take(&mut self) -> Option<Entry> {
        let entry = Entry(self.queue[self.head]);
        let is_due = self.head < self.tail && entry.mark() <= self.last_mark;
        is_due.then(|| {
            self.head += 1;
            entry
        })
    }

    /// The directions to go on in: none if the cell has been visited.
    #[inline(always)]
    fn ways(&self, entry: Entry) -> usize {
        let around = self.neighbourhoods[entry.position()];
        usize::from(self.successors[entry.arrival()][usize::from(around)]) % self.moves.len()
    }

    /// Marks the entry's cell, unless it has been visited.
    #[inline(always)]
    fn visit(&mut self, entry: Entry) {
        let is_fresh = std::mem::take(&mut self.neighbourhoods[entry.position()]) != 0;
        // Marks are never read here: that would wait on a cache miss for nearly every cell.
        let mark = &mut self.marks[entry.position()];
        *select_unpredictable(is_fresh, mark, self.spare_mark) = entry.mark();
    }
}
