//! The cells where a best route may have to bend.
//!
//! Idea: pull a route tight like a string, and it bends only at *subgoals*: floor cells diagonal
//! to the tip of a wall. It passes each one along the tip, never pointing into it, so a subgoal
//! with its wall to the north-east or south-west serves only stretches that slant from north-west
//! to south-east, and the other way about.
//!
//! Invariant: some best route is a chain of stretches, each of which spans a parallelogram (with
//! four moves, a rectangle) that holds no wall and no other subgoal of its slant. If a wall or
//! subgoal did lie inside, the subgoal nearest the stretch would split it at no cost.

use super::numbering::Numbering;
use super::spines::{Spines, beside};
use crate::parts::{BitReader, Lengths, Point};
use crate::{Grid, Mask};

pub(crate) struct Subgoals {
    pub diagonals: bool,
    /// In reading order. A subgoal's number is its place here.
    pub points: Vec<Point>,
    numbering: Numbering,
    /// For each slant, the floor that is no subgoal of that slant, and its transpose.
    pub clear: [[Mask; 2]; 2],
    /// For each of the [`QUADRANTS`].
    pub spines: [Spines; 4],
    /// For each subgoal, the octants of arrival from which a route can go on to another: see
    /// [`super::onward`]. It is empty until the graph is known.
    pub onward: Vec<u8>,
}

/// The diagonal steps, clockwise from up.
pub(crate) const QUADRANTS: [Point; 4] = [
    Point::step(6),
    Point::step(5),
    Point::step(7),
    Point::step(4),
];
/// The straight steps, clockwise from up.
pub(crate) const AXES: [Point; 4] = [
    Point::step(0),
    Point::step(3),
    Point::step(1),
    Point::step(2),
];

impl Subgoals {
    pub fn of(grid: &Grid, diagonals: bool) -> Self {
        let floor = grid.floor();
        let clear = [0, 1].map(|slant| {
            let clear = without_subgoals(floor, slant);
            let transposed = clear.transposed();
            [clear, transposed]
        });
        let mut subgoals = clear[0][0].clone();
        subgoals.combine(&clear[1][0], |one, other| one & other);
        subgoals.combine(floor, |clear, floor| floor & !clear);
        Self {
            diagonals,
            points: subgoals.cells().map(Point::from).collect(),
            numbering: Numbering::new(subgoals),
            spines: QUADRANTS.map(|toward| {
                Spines::new(
                    [floor, grid.transposed()],
                    &clear[slant(toward)],
                    toward,
                    diagonals,
                )
            }),
            clear,
            onward: Vec::new(),
        }
    }

    #[inline]
    pub fn lengths(&self) -> Lengths {
        if self.diagonals {
            Lengths::OCTILE
        } else {
            Lengths::MANHATTAN
        }
    }

    /// The length of the stretch between two subgoals.
    #[inline]
    pub fn length(&self, one: u32, other: u32) -> u64 {
        let [one, other] = [one, other].map(|subgoal| self.points[subgoal as usize]);
        self.lengths().between(one, other)
    }

    /// Some subgoals that `from` sees, each with its distance.
    #[inline]
    pub fn measured(&self, from: Point, seen: &[u32]) -> impl Iterator<Item = (u32, u64)> + Clone {
        let length =
            move |subgoal: u32| self.lengths().between(from, self.points[subgoal as usize]);
        seen.iter().map(move |&subgoal| (subgoal, length(subgoal)))
    }

    /// The length of a stretch across the whole map.
    pub fn longest_stretch(&self) -> u64 {
        let mask = self.numbering.mask();
        (mask.rows() + mask.cols()) as u64 * self.lengths().straight
    }

    /// The number of the subgoal at `at`.
    #[inline(always)]
    pub fn number(&self, at: Point) -> u32 {
        self.numbering
            .number(BitReader::new(self.numbering.mask()).index(at))
    }

    /// About the most bytes that [`Subgoals::of`] holds.
    pub fn bytes_for(grid: &Grid) -> usize {
        let [level, upright] =
            [grid.floor(), grid.transposed()].map(|mask| size_of_val(mask.words()));
        let sheared = upright / grid.cols() * grid.cols().next_multiple_of(64);
        6 * level + 2 * upright + 12 * sheared + 16 * grid.census().corners as usize
    }

    pub fn bytes(&self) -> usize {
        let masks = self.clear.as_flattened().iter();
        let masks: usize = masks.map(|mask| size_of_val(mask.words())).sum();
        let spines: usize = self.spines.iter().map(Spines::bytes).sum();
        masks + spines + self.numbering.bytes() + size_of_val(&self.points[..]) + self.onward.len()
    }
}

/// Which slant a diagonal step has.
#[inline(always)]
pub(crate) fn slant(step: Point) -> usize {
    usize::from(step.row != step.col)
}

fn without_subgoals(floor: &Mask, slant: usize) -> Mask {
    let (words, stride) = (floor.words(), floor.stride());
    let right_above = [1, -1][slant];
    let mut clear = floor.clone();
    for (at, word) in clear.words_mut().iter_mut().enumerate() {
        if *word != 0 {
            let tip =
                |row, right| words[row] & beside(words, at, right) & !beside(words, row, right);
            *word &= !(tip(at - stride, right_above) | tip(at + stride, -right_above));
        }
    }
    clear
}
