//! The cells where a best route may have to bend, and which of them a cell can see.
//!
//! Idea: pull a route tight like a string, and it bends only at *subgoals*: floor cells diagonal
//! to the tip of a wall. It passes each one along the tip, never pointing into it, so a subgoal
//! with its wall to the north-east or south-west serves only stretches that slant from north-west
//! to south-east, and the other way about.
//!
//! Invariant: some best route is a chain of stretches, each of which spans a parallelogram (with
//! four moves, a rectangle) that holds no wall and no other subgoal of its slant. If a wall or
//! subgoal did lie inside, the subgoal nearest the stretch would split it at no cost. A sweep
//! finds the far end of every such stretch, and the [`Elbow`](crate::kernel::eight::Elbow) to
//! whatever it finds is clear.
//!
//! Worst case: a sweep reads every word of the map twice.

use super::numbering::Numbering;
use crate::Mask;
use crate::kernel::eight::{Lengths, Plane, Point, allows_diagonal};

pub(super) struct Subgoals {
    pub diagonals: bool,
    /// In reading order. A subgoal's number is its place here.
    pub points: Vec<Point>,
    numbering: Numbering,
    /// For each slant, the floor that is no subgoal of that slant, and its transpose.
    clear: [[Mask; 2]; 2],
}

/// The steps that lead down the map along each slant.
const SLANTS: [Point; 2] = [Point::new(1, 1), Point::new(1, -1)];

impl Subgoals {
    pub fn of(floor: &Mask, diagonals: bool) -> Self {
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
            clear,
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

    /// Lists the subgoals at which a route from `from` may first bend.
    pub fn seen_from(&self, floor: &Mask, from: Point, seen: &mut Vec<u32>) {
        seen.clear();
        let mut sweep = Sweep::new(self, floor, from, seen);
        sweep.along_axis(Point::new(0, 1));
        sweep.along_axis(Point::new(1, 0));
        sweep.along_axis(Point::new(0, -1));
        sweep.along_axis(Point::new(-1, 0));
        sweep.quadrant::<1, 1>();
        sweep.quadrant::<1, -1>();
        sweep.quadrant::<-1, 1>();
        sweep.quadrant::<-1, -1>();
    }

    /// Adds the later subgoals that a stretch joins to `subgoal`. Returns the rows swept.
    pub fn add_joined_to(&self, floor: &Mask, subgoal: u32, joined: &mut Vec<u32>) -> u64 {
        let from = self.points[subgoal as usize];
        let serves = |slant: usize| !Plane::new(&self.clear[slant][0]).holds(from);
        let mut sweep = Sweep::new(self, floor, from, joined);
        sweep.along_axis(Point::new(0, 1));
        sweep.along_axis(Point::new(1, 0));
        if serves(0) {
            sweep.quadrant::<1, 1>();
        }
        if serves(1) {
            sweep.quadrant::<1, -1>();
        }
        sweep.rows_swept
    }

    pub fn bytes(&self) -> usize {
        let masks = self.clear.as_flattened().iter();
        let masks: usize = masks.map(|mask| size_of_val(mask.words())).sum();
        masks + self.numbering.bytes() + size_of_val(&self.points[..])
    }
}

fn without_subgoals(floor: &Mask, slant: usize) -> Mask {
    let (words, stride) = (floor.words(), floor.stride());
    let beside = |at: usize, right: bool| match right {
        true => words[at] >> 1 | words[at + 1] << 63,
        false => words[at] << 1 | words[at - 1] >> 63,
    };
    let mut clear = floor.clone();
    for (at, word) in clear.words_mut().iter_mut().enumerate() {
        if *word != 0 {
            let tip =
                |row: usize, right: bool| words[row] & beside(at, right) & !beside(row, right);
            let right_above = SLANTS[slant].col > 0;
            *word &= !(tip(at - stride, right_above) | tip(at + stride, !right_above));
        }
    }
    clear
}

struct Sweep<'a> {
    subgoals: &'a Subgoals,
    floor: Plane<'a>,
    from: Point,
    found: &'a mut Vec<u32>,
    rows_swept: u64,
}

impl<'a> Sweep<'a> {
    #[inline(always)]
    fn new(subgoals: &'a Subgoals, floor: &'a Mask, from: Point, found: &'a mut Vec<u32>) -> Self {
        Self {
            subgoals,
            floor: Plane::new(floor),
            from,
            found,
            rows_swept: 1,
        }
    }

    /// Notes a cell that stopped a scan, unless it is a wall.
    #[inline(always)]
    fn stop_at(&mut self, at: Point) {
        let index = self.floor.index(at);
        if self.floor.bit(index) {
            self.found.push(self.subgoals.numbering.number(index));
        }
    }

    /// How many cells after `from` are clear for a slant, in the straight direction `step`.
    #[inline(always)]
    fn run(&self, slant: usize, from: Point, step: Point, enough: u32) -> u32 {
        let upright = step.col == 0;
        let plane = Plane::new(&self.subgoals.clear[slant][usize::from(upright)]);
        let from = if upright { from.transposed() } else { from };
        plane.run(plane.index(from), step.row + step.col > 0, enough)
    }

    /// A level or upright stretch has both slants, so any subgoal ends it.
    #[inline(always)]
    fn along_axis(&mut self, step: Point) {
        let run = self.run(0, self.from, step, u32::MAX);
        let run = run.min(self.run(1, self.from, step, run));
        self.stop_at(self.from.ahead(step, run as i32 + 1));
    }

    /// Walks the spine and scans ribs from it, each no longer than the one before.
    fn quadrant<const DOWN: i32, const RIGHT: i32>(&mut self) {
        let (slant, diagonals) = (usize::from(DOWN != RIGHT), self.subgoals.diagonals);
        let (level, upright) = (Point::new(0, RIGHT), Point::new(DOWN, 0));
        let spine = Point::new(DOWN, if diagonals { RIGHT } else { 0 });
        let clear = Plane::new(&self.subgoals.clear[slant][0]);
        let mut at = self.from;
        let mut level_reach = self.run(slant, at, level, u32::MAX);
        let mut upright_reach = match diagonals {
            true => self.run(slant, at, upright, u32::MAX),
            false => 0,
        };
        while if diagonals {
            allows_diagonal(self.floor, at, spine)
        } else {
            level_reach > 0
        } {
            at = at.ahead(spine, 1);
            self.rows_swept += 1;
            if !clear.holds(at) {
                if diagonals {
                    self.stop_at(at);
                }
                return;
            }
            self.rib(slant, at, level, &mut level_reach);
            if diagonals {
                self.rib(slant, at, upright, &mut upright_reach);
            }
        }
    }

    #[inline(always)]
    fn rib(&mut self, slant: usize, from: Point, step: Point, reach: &mut u32) {
        let run = self.run(slant, from, step, *reach);
        if run < *reach {
            *reach = run;
            self.stop_at(from.ahead(step, run as i32 + 1));
        }
    }
}
