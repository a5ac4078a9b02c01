//! A route's shape, as kernels write it: a start, and runs of equal moves.

use std::hint::select_unpredictable;

use crate::{Cell, Heading};

/// `count` moves in a row, each of `down` rows and `right` columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub down: i32,
    pub right: i32,
    pub count: u32,
}

impl Run {
    /// Where the run ends if it starts at `cell`.
    #[inline]
    pub fn end_from(self, cell: Cell) -> Cell {
        let count = self.count as i32;
        cell.shifted(self.down * count, self.right * count)
    }

    /// One move of the run, with a slide cut to its first cell.
    #[inline]
    pub fn direction(self) -> (i32, i32) {
        if self.down == 0 || self.right == 0 {
            (self.down.signum(), self.right.signum())
        } else {
            (self.down, self.right)
        }
    }
}

/// Which move of the graph a step made: a kind and how many times its offset, or a portal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MoveId(u32);

impl MoveId {
    const MULTIPLE_BITS: u32 = 20;
    const PORTAL: u32 = 1 << 31;
    /// More than any side of a map.
    pub const MOST_MULTIPLE: u32 = (1 << Self::MULTIPLE_BITS) - 1;

    #[inline(always)]
    pub fn of_kind(number: usize, multiple: u32) -> Self {
        Self((number as u32) << Self::MULTIPLE_BITS | multiple)
    }

    pub fn of_portal(number: usize) -> Self {
        Self(Self::PORTAL | number as u32)
    }

    #[inline(always)]
    pub fn kind(self) -> Option<usize> {
        (self.0 < Self::PORTAL).then_some((self.0 >> Self::MULTIPLE_BITS) as usize)
    }

    #[inline(always)]
    pub fn portal(self) -> Option<usize> {
        self.0
            .checked_sub(Self::PORTAL)
            .map(|number| number as usize)
    }

    pub fn multiple(self) -> u32 {
        self.0 & Self::MOST_MULTIPLE
    }
}

/// Neighbouring runs always differ, and none is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Path {
    start: Cell,
    end: Cell,
    runs: Vec<Run>,
    /// One for each step, if a search of the graph wrote the path. Kernels write none.
    moves: Vec<MoveId>,
}

impl Path {
    /// Starts afresh at `cell`, keeping the memory.
    #[inline]
    pub fn begin(&mut self, cell: Cell) {
        (self.start, self.end) = (cell, cell);
        self.runs.clear();
        self.moves.clear();
    }

    #[inline]
    pub fn start(&self) -> Cell {
        self.start
    }

    #[inline]
    pub fn end(&self) -> Cell {
        self.end
    }

    #[inline]
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// Adds `count` equal moves.
    #[inline]
    pub fn push(&mut self, down: i32, right: i32, count: u32) {
        let run = Run { down, right, count };
        self.end = run.end_from(self.end);
        match self.runs.last_mut() {
            Some(last) if (last.down, last.right) == (down, right) => last.count += count,
            _ if count > 0 => self.runs.push(run),
            _ => {}
        }
    }

    /// Adds one move, of any kind, that ends at `cell`.
    #[inline]
    pub fn move_to(&mut self, cell: Cell) {
        let (down, right) = self.end.offset_to(cell);
        self.push(down, right, 1);
    }

    /// Adds the move `id`, which ends at `cell`.
    #[inline]
    pub fn record(&mut self, cell: Cell, id: MoveId) {
        self.move_to(cell);
        self.moves.push(id);
    }

    /// The move of each step, if all are known.
    pub fn moves(&self) -> Option<&[MoveId]> {
        (self.moves.len() == self.steps()).then_some(&self.moves)
    }

    /// Leaves the shape alone, so that paths compare equal whoever wrote them.
    #[inline]
    pub fn forget_moves(&mut self) {
        self.moves.clear();
    }

    /// The start, then the cell where each move ends.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + Clone + '_ {
        Cells {
            next: self.start,
            runs: &self.runs,
            moves_made: 0,
            left: self.steps() + 1,
        }
    }

    /// Adds single steps along the row, column or diagonal that leads to `cell`.
    #[inline]
    pub fn line_to(&mut self, cell: Cell) {
        let (down, right) = self.end.offset_to(cell);
        let count = down.unsigned_abs().max(right.unsigned_abs());
        self.push(down.signum(), right.signum(), count);
        debug_assert_eq!(self.end, cell);
    }

    /// Starts afresh with the runs that `write` adds, at most `most`, which lead to `end`.
    #[inline(always)]
    pub fn write_runs(
        &mut self,
        start: Cell,
        end: Cell,
        most: usize,
        write: impl FnOnce(&mut Runs),
    ) {
        (self.start, self.end) = (start, end);
        self.moves.clear();
        self.runs.resize(most, NO_RUN);
        let mut runs = Runs {
            slots: &mut self.runs,
            count: 0,
            last: (Bearing::new(0, 0), 0),
        };
        write(&mut runs);
        let count = runs.count;
        self.runs.truncate(count);
    }

    /// Adds a path that starts where this one ends.
    pub fn append(&mut self, rest: &Self) {
        debug_assert_eq!(self.end, rest.start);
        if let Some((first, others)) = rest.runs.split_first() {
            self.push(first.down, first.right, first.count);
            self.runs.extend_from_slice(others);
            self.moves.extend_from_slice(&rest.moves);
            self.end = rest.end;
        }
    }

    pub fn reverse(&mut self) {
        std::mem::swap(&mut self.start, &mut self.end);
        self.runs.reverse();
        self.moves.reverse();
        for run in &mut self.runs {
            (run.down, run.right) = (-run.down, -run.right);
        }
    }

    /// Becomes the way to `end`, given the cell before each.
    #[inline]
    pub fn trace_back(&mut self, end: Cell, mut before: impl FnMut(Cell) -> Option<Cell>) {
        self.begin(end);
        while let Some(cell) = before(self.end()) {
            self.move_to(cell);
        }
        self.reverse();
    }

    pub fn steps(&self) -> usize {
        self.runs.iter().map(|run| run.count as usize).sum()
    }

    pub fn turns(&self, heading: Option<Heading>) -> usize {
        let mut directions = self.runs.iter().map(|run| run.direction());
        let Some(mut before) = heading.map(Heading::offset).or_else(|| directions.next()) else {
            return 0;
        };
        directions
            .map(|after| turns_between(std::mem::replace(&mut before, after), after) as usize)
            .sum()
    }
}

const NO_RUN: Run = Run {
    down: 0,
    right: 0,
    count: 0,
};

/// A move's rows and columns in one word, so that one instruction compares or chooses it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Bearing(u64);

impl Bearing {
    #[inline(always)]
    pub fn new(down: i32, right: i32) -> Self {
        Self(u64::from(down as u32) | u64::from(right as u32) << 32)
    }

    #[inline(always)]
    pub fn upright_part(self) -> Self {
        Self(self.0 << 32 >> 32)
    }

    #[inline(always)]
    pub fn level_part(self) -> Self {
        Self(self.0 >> 32 << 32)
    }
}

/// Merges runs as [`Path::push`] does, but with no branch to mispredict on a winding route.
pub(crate) struct Runs<'a> {
    slots: &'a mut [Run],
    count: usize,
    last: (Bearing, u32),
}

impl Runs<'_> {
    /// There may be no `moves` only if the run before or after has the same bearing.
    #[inline(always)]
    pub fn add(&mut self, bearing: Bearing, moves: u32) {
        let turns = bearing != self.last.0;
        self.count += usize::from(turns);
        self.last = (bearing, moves + select_unpredictable(turns, 0, self.last.1));
        self.slots[self.count - 1] = Run {
            down: bearing.0 as i32,
            right: (bearing.0 >> 32) as i32,
            count: self.last.1,
        };
    }
}

/// One turn for any change of direction, and two for a reversal.
#[inline]
pub(crate) fn turns_between(before: (i32, i32), after: (i32, i32)) -> u32 {
    u32::from(before != after) + u32::from(before == (-after.0, -after.1))
}

#[derive(Clone)]
struct Cells<'a> {
    next: Cell,
    runs: &'a [Run],
    /// Of the first of `runs`.
    moves_made: u32,
    left: usize,
}

impl Iterator for Cells<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        self.left = self.left.checked_sub(1)?;
        let cell = self.next;
        if let Some((run, later)) = self.runs.split_first() {
            self.next = cell.shifted(run.down, run.right);
            self.moves_made += 1;
            if self.moves_made == run.count {
                (self.runs, self.moves_made) = (later, 0);
            }
        }
        Some(cell)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl ExactSizeIterator for Cells<'_> {}
