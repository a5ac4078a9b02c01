//! Bitmaps of the cells that a diagonal can pass without casting its rays, which is most of them.
//!
//! They take about as long to make as a few diagonal steps for each word of the map, so they are made once the
//! searches on an unchanged grid have done that much work. Routes are the same with or without.

use super::rays::LONGEST_RAY;
use crate::grid::{Bookmark, PAD_ROWS};
use crate::parts::{DIRECTIONS, STRAIGHT};
use crate::{Grid, Mask};

/// A ray that may be cut short counts as finding something. One of [`LONGEST_RAY`] cells crosses
/// this many whole words of a row, or two of the rows that are [`LONG_ROWS`] apart.
const LONG_WORDS: usize = LONGEST_RAY / 64 - 1;
const LONG_ROWS: usize = LONGEST_RAY / 2 - 1;

const WORK_A_WORD: u64 = 3;

#[derive(Default)]
pub(super) struct Quiet {
    /// The grid, and whether its diagonals cut corners.
    made_for: Option<(Bookmark, bool)>,
    /// The work of the searches on that grid so far.
    pub work: u64,
    /// For each word of the floor, a word for each diagonal direction. Empty until it is made.
    pub words: Vec<[u64; 4]>,
}

impl Quiet {
    #[inline(always)]
    pub fn update(&mut self, grid: &Grid, cuts: bool) {
        let is_current = |(seen, cut): &(Bookmark, bool)| {
            *cut == cuts && grid.journal().since(seen).is_some_and(<[_]>::is_empty)
        };
        if !self.made_for.as_ref().is_some_and(is_current) {
            (self.made_for, self.work) = (Some((grid.journal().bookmark(), cuts)), 0);
            self.words.clear();
        }
        if self.words.is_empty() && self.work / WORK_A_WORD > grid.floor().words().len() as u64 {
            self.make(grid.floor(), cuts);
        }
    }

    #[cold]
    fn make(&mut self, floor: &Mask, cuts: bool) {
        let (words, stride) = (floor.words(), floor.stride());
        let on_map = PAD_ROWS * stride..(PAD_ROWS + floor.rows()) * stride;
        let near = |at: usize, (down, right): (i32, i32)| {
            let at = at.wrapping_add_signed(down as isize * stride as isize);
            match right {
                1 => words[at] >> 1 | words[at + 1] << 63,
                -1 => words[at] << 1 | words[at - 1] >> 63,
                _ => words[at],
            }
        };
        // The floor on which a ray stops.
        let stops = |at: usize, (down, right): (i32, i32)| {
            let opens = |side: i32| {
                let beside = |ahead: i32| {
                    near(
                        at,
                        (ahead * down + side * right, ahead * right + side * down),
                    )
                };
                beside(i32::from(cuts)) & !beside(i32::from(cuts) - 1)
            };
            words[at] & (opens(1) | opens(-1))
        };
        self.words.resize(words.len(), [0; 4]);
        for at in on_map.clone() {
            let all_round = || {
                DIRECTIONS
                    .iter()
                    .fold(u64::MAX, |all, &way| all & near(at, way))
            };
            self.words[at] = match cuts {
                true => [all_round(); 4],
                false => std::array::from_fn(|diagonal| {
                    let (down, right) = DIRECTIONS[STRAIGHT + diagonal];
                    near(at, (down, 0)) & near(at, (0, right)) & near(at, (down, right))
                }),
            };
        }
        let mut strike = |at: usize, finding: u64, ray: (i32, i32)| {
            for (quiet, way) in self.words[at].iter_mut().zip(&DIRECTIONS[STRAIGHT..]) {
                *quiet &= if way.0 == ray.0 || way.1 == ray.1 {
                    !finding
                } else {
                    u64::MAX
                };
            }
        };
        // Each pass goes against its rays, and carries along whether they find something.
        for sign in [1, -1] {
            let against =
                |count: usize, done: usize| if sign > 0 { count - 1 - done } else { done };
            let toward = |bits: u64, by: u32| if sign > 0 { bits >> by } else { bits << by };
            let (mut carry, mut whole_words) = (false, 0);
            for at in (0..on_map.len()).map(|done| on_map.start + against(on_map.len(), done)) {
                let (entry, exit) = if sign > 0 { (1 << 63, 1) } else { (1, 1 << 63) };
                let mut open = words[at];
                let mut found = stops(at, (0, sign)) | if carry { entry & open } else { 0 };
                for by in [1, 2, 4, 8, 16, 32] {
                    found |= open & toward(found, by);
                    open &= toward(open, by);
                }
                strike(
                    at,
                    toward(found, 1) | if carry { entry } else { 0 },
                    (0, sign),
                );
                whole_words = if words[at] == u64::MAX {
                    whole_words + 1
                } else {
                    0
                };
                carry = found & exit != 0 || whole_words >= LONG_WORDS;
            }
            let mut columns = vec![(0, 0); stride];
            for row in (0..floor.rows()).map(|done| against(floor.rows(), done)) {
                for (at, (found, long)) in (on_map.start + row * stride..).zip(&mut columns) {
                    strike(at, *found, (sign, 0));
                    if row % LONG_ROWS == 0 {
                        (*found, *long) = (*found | *long, u64::MAX);
                    }
                    (*found, *long) =
                        (stops(at, (sign, 0)) | *found & words[at], *long & words[at]);
                }
            }
        }
    }
}
