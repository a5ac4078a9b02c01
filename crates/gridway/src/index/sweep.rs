//! Finds the subgoals that a cell sees.
//!
//! Idea: in each quadrant, follow a *spine* out from the cell (diagonal, or upright with four
//! moves), and scan straight *ribs* from it. A rib counts only if it is shorter than those before.
//!
//! Invariant: it finds the far end of every stretch from the cell, and the
//! [`Elbow`](crate::parts::Elbow) to whatever it finds is clear. Ribs that end at walls can
//! be skipped, because a rib cannot get past a wall's tip without meeting the subgoal there.
//!
//! Worst case: every word of the map is read twice.

use super::spines::Spine;
use super::subgoals::{AXES, QUADRANTS, Subgoals, slant};
use crate::Mask;
use crate::parts::{BitReader, Point, allows_diagonal};

/// A subgoal, and the octants that the stretch to it lies in, as bits clockwise from up.
pub(crate) type Sighting = (Point, u8);

/// The subgoals in sight of one end of a trip.
#[derive(Default)]
pub(crate) struct Sight {
    /// Those at which a route from it may first bend.
    pub gates: Vec<u32>,
    /// Those from which it could go on only to the other end.
    pub dead_ends: Vec<u32>,
    found: Vec<Sighting>,
}

impl Sight {
    pub fn look(&mut self, subgoals: &Subgoals, floor: &Mask, from: Point) {
        let mut sweep = Sweep::new(subgoals, floor, from, &mut self.found);
        sweep.along_axis::<0>();
        sweep.along_axis::<1>();
        sweep.along_axis::<2>();
        sweep.along_axis::<3>();
        sweep.quadrant::<0>();
        sweep.quadrant::<1>();
        sweep.quadrant::<2>();
        sweep.quadrant::<3>();
        self.gates.clear();
        self.dead_ends.clear();
        for &(at, octants) in &self.found {
            let subgoal = subgoals.number(at);
            let leads_on = subgoals.onward[subgoal as usize] & octants != 0;
            push_if(leads_on, &mut self.gates, subgoal);
            push_if(!leads_on, &mut self.dead_ends, subgoal);
        }
    }

    /// Makes gates of the dead ends that the other end of the trip may see too.
    #[inline(always)]
    pub fn share([one, other]: &mut [Self; 2]) {
        let sieves = [one.sieve(), other.sieve()];
        for (sight, sieve) in [(one, &sieves[1]), (other, &sieves[0])] {
            let is_shared = |&&subgoal: &&u32| {
                sieve[subgoal as usize / 64 % sieve.len()] >> (subgoal % 64) & 1 != 0
            };
            sight.gates.extend(sight.dead_ends.iter().filter(is_shared));
        }
    }

    /// A set that holds all in sight, and by chance a few more.
    #[inline(always)]
    fn sieve(&self) -> [u64; 32] {
        let mut sieve = [0; 32];
        for &subgoal in self.gates.iter().chain(&self.dead_ends) {
            sieve[subgoal as usize / 64 % sieve.len()] |= 1 << (subgoal % 64);
        }
        sieve
    }
}

/// With no branch on `wanted`, so that a wrong guess cannot hold up the cache misses behind it.
#[inline(always)]
pub(crate) fn push_if<T: Copy>(wanted: bool, list: &mut Vec<T>, item: T) {
    let length = list.len() + usize::from(wanted);
    list.push(item);
    list.truncate(length);
}

/// Lists the later subgoals that a stretch joins to `subgoal`. Returns the ribs scanned.
pub(crate) fn list_joined(
    subgoals: &Subgoals,
    floor: &Mask,
    subgoal: u32,
    joined: &mut Vec<Sighting>,
) -> u64 {
    let from = subgoals.points[subgoal as usize];
    let serves = |quadrant| !BitReader::new(&subgoals.clear[slant(quadrant)][0]).holds(from);
    let mut sweep = Sweep::new(subgoals, floor, from, joined);
    // What lies to the left comes earlier, but the ribs that way need their reach.
    sweep.along_axis::<3>();
    sweep.found.clear();
    sweep.along_axis::<1>();
    sweep.along_axis::<2>();
    if serves(QUADRANTS[1]) {
        sweep.quadrant::<1>();
    }
    if serves(QUADRANTS[2]) {
        sweep.quadrant::<2>();
    }
    sweep.ribs
}

struct Sweep<'a> {
    subgoals: &'a Subgoals,
    floor: BitReader<'a>,
    from: Point,
    found: &'a mut Vec<Sighting>,
    /// By slant and straight direction, the clear cells after `from`, once that axis is swept.
    reaches: [[u32; 4]; 2],
    ribs: u64,
}

impl<'a> Sweep<'a> {
    #[inline(always)]
    fn new(
        subgoals: &'a Subgoals,
        floor: &'a Mask,
        from: Point,
        found: &'a mut Vec<Sighting>,
    ) -> Self {
        found.clear();
        Self {
            subgoals,
            floor: BitReader::new(floor),
            from,
            found,
            reaches: [[0; 4]; 2],
            ribs: 8,
        }
    }

    /// How many cells after `from` are clear for a slant, in the straight direction `step`, up to `most`.
    #[inline(always)]
    fn run(&self, slant: usize, from: Point, step: Point, most: u32) -> u32 {
        let upright = step.col == 0;
        let plane = BitReader::new(&self.subgoals.clear[slant][usize::from(upright)]);
        let from = if upright { from.transposed() } else { from };
        plane.run(plane.index(from), step.row + step.col > 0, most)
    }

    /// A level or upright stretch has both slants, so any subgoal ends it.
    #[inline(always)]
    fn along_axis<const AXIS: usize>(&mut self) {
        let step = AXES[AXIS];
        let runs = [
            self.run(0, self.from, step, u32::MAX),
            self.run(1, self.from, step, u32::MAX),
        ];
        self.reaches[0][AXIS] = runs[0];
        self.reaches[1][AXIS] = runs[1];
        let stop = self.from.ahead(step, runs[0].min(runs[1]) as i32 + 1);
        push_if(self.floor.holds(stop), self.found, (stop, u8::MAX));
    }

    #[inline(always)]
    fn quadrant<const QUADRANT: usize>(&mut self) {
        let toward = QUADRANTS[QUADRANT];
        let spine = self.subgoals.spines[QUADRANT].starting_at(self.from);
        self.octant(spine, QUADRANT, false);
        if self.subgoals.diagonals {
            self.octant(spine, QUADRANT, true);
            let tip = self.from.ahead(toward, spine.length as i32);
            let is_subgoal = allows_diagonal(self.floor, tip, toward);
            push_if(
                is_subgoal,
                self.found,
                (tip.ahead(toward, 1), 3 << (2 * QUADRANT)),
            );
        }
    }

    #[inline(always)]
    fn octant(&mut self, spine: Spine, quadrant: usize, upright: bool) {
        let (toward, diagonals) = (QUADRANTS[quadrant], self.subgoals.diagonals);
        let step = Point::new(toward.row, if diagonals { toward.col } else { 0 });
        let is_later = (quadrant + usize::from(!upright)) % 2;
        let axis = (quadrant + is_later) % 4;
        let rib = AXES[axis];
        let octants = match diagonals {
            true => 1 << (2 * quadrant + is_later),
            false => 3 << (2 * quadrant),
        };
        let mut reach = self.reaches[slant(toward)][axis];
        spine.each_fertile(
            upright,
            toward.row > 0,
            #[inline(always)]
            |steps| {
                let root = self.from.ahead(step, steps as i32);
                let run = self.run(slant(toward), root, rib, reach);
                push_if(
                    run < reach,
                    self.found,
                    (root.ahead(rib, run as i32 + 1), octants),
                );
                (reach, self.ribs) = (run, self.ribs + 1);
            },
        );
    }
}
