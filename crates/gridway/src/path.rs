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
    #[inline]
    pub fn is_diagonal(self) -> bool {
        self.down.abs() == self.right.abs()
    }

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

/// Neighbouring runs always differ, and none is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Path {
    start: Cell,
    end: Cell,
    runs: Vec<Run>,
}

impl Path {
    /// Starts afresh at `cell`, keeping the memory.
    #[inline]
    pub fn begin(&mut self, cell: Cell) {
        (self.start, self.end) = (cell, cell);
        self.runs.clear();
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
            self.end = rest.end;
        }
    }

    pub fn reverse(&mut self) {
        std::mem::swap(&mut self.start, &mut self.end);
        self.runs.reverse();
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
