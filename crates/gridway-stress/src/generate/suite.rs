//! A whole test set for a problem's setter.

use super::schedule::{HEAVY, MIXED};
use super::{Family, Generator, RECIPES, Scale, Size};
use crate::Result;
use crate::dice::Dice;
use crate::oracle::Test;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

/// Tenths of a set, from small to large.
const PLAN: [(Scale, &[Family]); 10] = [
    (Scale::Tiny, &[Family::Tiny]),
    (Scale::Tiny, &[Family::Tricky, Family::NoRoute]),
    (Scale::Small, &[Family::Tricky]),
    (
        Scale::Small,
        &[Family::Tricky, Family::Sparse, Family::Dense],
    ),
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
        let part =
            move |index: usize| (index * PLAN.len() / (count - 1).max(1)).min(PLAN.len() - 1);
        (0..count).map(move |index| {
            let mut dice = Dice::new(seed, index as u64);
            let (scale, families) = PLAN[part(index)];
            let turn = (0..index)
                .rev()
                .take_while(|&i| PLAN[part(i)] == (scale, families))
                .count();
            for attempt in 0..RECIPES {
                let input = if family.is_some() || size.is_some() {
                    let family = family.unwrap_or(MIXED[(index + attempt) % MIXED.len()]);
                    self.input(dice.seed(), Some(family), size)
                } else {
                    let family = families[(turn + attempt) % families.len()];
                    // Small sizes may have too few legal inputs.
                    let scale = if attempt < RECIPES / 2 {
                        scale
                    } else {
                        Scale::Medium
                    };
                    let mut recipe = self.recipe(family, scale, &mut dice);
                    if index + attempt == 0 {
                        recipe.size = self.smallest_size(0);
                    }
                    let cases = self.cook(&recipe, &mut oracle)?;
                    cases
                        .map(|cases| self.problem.write(&cases))
                        .ok_or(self.no_input(None, None))
                };
                match input {
                    Ok(input) if seen.insert(hasher.hash_one(&input)) => return oracle.test(input),
                    Err(error) if family.is_some() || attempt + 1 == RECIPES => return Err(error),
                    Ok(_) | Err(crate::Error::NoInput(_)) => {}
                    Err(error) => return Err(error),
                }
            }
            Err(crate::Error::NoInput(format!(
                "found only {index} different inputs of this kind, of the {count} asked for"
            )))
        })
    }
}
