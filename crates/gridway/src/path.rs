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
        self.runs.resize(most + 1, NO_RUN);
        let mut runs = Runs {
            finished: &mut self.runs,
            count: 0,
            last: NO_RUN,
        };
        write(&mut runs);
        let Runs { count, last, .. } = runs;
        self.runs[count] = last;
        self.runs.truncate(count + usize::from(last.count > 0));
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

/// Merges runs as [`Path::push`] does, but with no branch to mispredict on a winding route.
pub(crate) struct Runs<'a> {
    finished: &'a mut [Run],
    count: usize,
    last: Run,
}

impl Runs<'_> {
    #[inline(always)]
    pub fn add(&mut self, run: Run) {
        let last = self.last;
        let turns = (run.count > 0) & ((run.down != last.down) | (run.right != last.right));
        self.finished[self.count] = last;
        self.count += usize::from(turns & (last.count > 0));
        self.last = Run {
            down: select_unpredictable(turns, run.down, last.down),
            right: select_unpredictable(turns, run.right, last.right),
            count: run.count + select_unpredictable(turns, 0, last.count),
        };
    }
}

/// One turn for any change of direction, and two for a reversal.
#[inline]
pub(crate) fn turns_between(before: (i32, i32), after: (i32, i32)) -> u32 {
    u32::from(before != after) + u32::from(before == (-after.0, -after.1))
}
