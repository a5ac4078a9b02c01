//! The order in which a search tries inputs.
//!
//! Each class of sizes is a lane with its own round of families and its own share of the time. The
//! next input comes from the lane that is furthest behind. Time here is an estimate for the
//! program's language, never the clock's, so the order depends on the seed alone. Tiny inputs have
//! a head start, yet a program that is slow to start still meets the largest within its first few
//! dozen runs, and one that is slow on the largest still meets many small ones.

use super::{Family, Generator, Recipe, Scale};
use crate::dice::Dice;
use crate::program::Language;
use Family::{Dense, Map, NoRoute, Sparse, Thin, Tiny, Tricky, Winding};
use gridway_maps::Family::*;
use std::time::Duration;

/// Families for inputs of middling size.
pub(super) const MIXED: &[Family] = &[
    Sparse,
    Map(Open),
    Tricky,
    Map(Loops),
    Sparse,
    Winding,
    Dense,
    Map(Maze),
    Sparse,
    Map(Random30),
    NoRoute,
    Map(Rooms),
    Tricky,
    Map(Caves),
    Map(Random38),
    Map(Dungeon),
];

/// Families for large inputs: the longest routes and the widest searches first.
pub(super) const HEAVY: &[Family] = &[
    Winding,
    Map(Open),
    Map(Maze),
    Sparse,
    NoRoute,
    Map(SnakeRows),
    Dense,
    Map(SnakeCols),
    Map(Loops),
    Map(Random30),
    Map(Stairs),
    Map(Rooms),
    Map(Spiral),
    Map(WideMaze),
    Map(Caves),
];

struct Lane {
    scale: Scale,
    families: &'static [Family],
    /// Its part of the time.
    share: u32,
    /// It starts once the first lane has made this many runs.
    after_runs: u32,
}

const fn lane(scale: Scale, share: u32, after_runs: u32, families: &'static [Family]) -> Lane {
    Lane {
        scale,
        families,
        share,
        after_runs,
    }
}

const TINY_SHARE: u32 = 3;
const LANES: [Lane; 6] = [
    lane(
        Scale::Tiny,
        TINY_SHARE,
        0,
        &[Tiny, Tricky, Tiny, NoRoute, Tricky, Tiny, Dense],
    ),
    lane(
        Scale::Small,
        5,
        8,
        &[
            Tricky,
            Sparse,
            Tricky,
            Dense,
            Tricky,
            Map(Loops),
            Tricky,
            Winding,
        ],
    ),
    lane(Scale::Medium, 4, 12, MIXED),
    lane(Scale::Thin, 1, 14, &[Thin, Map(Open), Thin, Winding, Dense]),
    lane(Scale::Large, 2, 16, HEAVY),
    lane(Scale::Largest, 6, 20, HEAVY),
];

/// An endless series of recipes.
pub(crate) struct Schedule<'a> {
    generator: &'a Generator<'a>,
    language: Language,
    dice: Dice,
    /// For each lane: its time so far over its share, and its number of inputs.
    progress: [(Duration, usize); LANES.len()],
}

impl<'a> Schedule<'a> {
    pub fn new(generator: &'a Generator, language: Language, seed: u64) -> Self {
        let start = |lane: Lane| (language.typical_run(0) * lane.after_runs / TINY_SHARE, 0);
        Self {
            generator,
            language,
            dice: Dice::new(seed, 0),
            progress: LANES.map(start),
        }
    }
}

impl Iterator for Schedule<'_> {
    type Item = Recipe;

    fn next(&mut self) -> Option<Recipe> {
        let lanes = LANES.iter().zip(&mut self.progress);
        let (lane, (spent, count)) = lanes.min_by_key(|(_, (spent, _))| *spent)?;
        let mut family = lane.families[*count % lane.families.len()];
        if family == NoRoute && self.generator.promises.solvable {
            family = Dense;
        }
        let mut recipe = self.generator.recipe(family, lane.scale, &mut self.dice);
        if lane.scale == Scale::Tiny && *count < 3 {
            recipe.size = self.generator.smallest_size(*count);
        }
        *spent += self.language.typical_run(recipe.cells()) / lane.share;
        *count += 1;
        Some(recipe)
    }
}
