//! A whole test set for a problem's setter.

use super::schedule::{HEAVY, MIXED};
use super::{Family, Generator, RECIPES, Scale, Size};
use crate::dice::Dice;
use crate::oracle::{Oracle, Test};
use crate::{Error, Result};
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

/// Tenths of a set, from small to large.
const PLAN: [(Scale, &[Family]); 10] = [
    (Scale::Tiny, &[Family::Tiny, Family::WalledEnd]),
    (Scale::Tiny, &[Family::Tricky, Family::NoRoute]),
    (Scale::Small, &[Family::Tricky]),
    (Scale::Small, &[Family::Sparse, Family::Dense]),
    (Scale::Medium, MIXED),
    (Scale::Medium, MIXED),
    (Scale::Thin, &[Family::Thin]),
    (Scale::Large, MIXED),
    (Scale::Largest, HEAVY),
    (Scale::Largest, HEAVY),
];

impl Generator<'_> {
    /// `count` different tests with their outputs, from the smallest size to the largest.
    ///
    /// A family or a size, if given, holds for all of them.
    pub fn suite(
        &self,
        seed: u64,
        count: usize,
        family: Option<Family>,
        size: Option<Size>,
    ) -> impl Iterator<Item = Result<Test>> {
        let (hasher, mut seen) = (RandomState::new(), HashSet::new());
        let mut oracle = self.oracle();
        (0..count).map(move |index| {
            let mut dice = Dice::new(seed, index as u64);
            for attempt in 0..RECIPES {
                let input = match (family, size) {
                    (None, None) => self.planned(index, count, attempt, &mut oracle, &mut dice)?,
                    _ => self.input(dice.seed(), family, size)?,
                };
                if seen.insert(hasher.hash_one(&input)) {
                    return oracle.test(input);
                }
            }
            Err(Error::NoInput(format!(
                "found only {index} different inputs of this kind, of the {count} asked for"
            )))
        })
    }

    /// The input for one place in a set. Earlier attempts gave inputs that the set has already.
    fn planned(
        &self,
        index: usize,
        count: usize,
        attempt: usize,
        oracle: &mut Oracle,
        dice: &mut Dice,
    ) -> Result<String> {
        let part =
            |index: usize| PLAN[(index * PLAN.len() / (count - 1).max(1)).min(PLAN.len() - 1)];
        let (scale, families) = part(index);
        let turn = (0..index)
            .rev()
            .take_while(|&earlier| part(earlier) == part(index))
            .count();
        let family = families[(turn + attempt) % families.len()];
        let scale = if attempt < RECIPES / 2 {
            scale
        } else {
            scale.roomier()
        };
        let mut recipe = self.recipe(family, scale, dice);
        if index == 0 {
            recipe.size = self.smallest_size(0);
        }
        let (_, cases) = self.cook_or_substitute(recipe, oracle)?;
        Ok(self.problem.write(&cases))
    }
}
