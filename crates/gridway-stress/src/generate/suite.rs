//! A whole test set for a problem's setter.

use super::schedule::{HEAVY, MIXED};
use super::{Family, Generator, RECIPES, Scale, Size};
use crate::dice::Dice;
use crate::oracle::{Oracle, Test};
use crate::{Error, Result};
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

/// Twentieths of a set, from small to large. Most mistakes of logic show on small grids, which
/// cost a site little.
const PLAN: [(Scale, &[Family], usize); 8] = [
    (Scale::Tiny, &[Family::Tiny], 1),
    (
        Scale::Tiny,
        &[Family::WalledEnd, Family::Tricky, Family::NoRoute],
        2,
    ),
    (
        Scale::Small,
        &[
            Family::Tricky,
            Family::Sparse,
            Family::Tricky,
            Family::Dense,
        ],
        8,
    ),
    (Scale::Medium, MIXED, 5),
    (Scale::Thin, &[Family::Thin], 1),
    (Scale::Large, MIXED, 1),
    (Scale::Largest, HEAVY, 1),
    (
        Scale::Largest,
        &[Family::Sparse, Family::NoRoute, Family::Dense],
        1,
    ),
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
        let parts = PLAN
            .iter()
            .flat_map(|&(scale, families, share)| std::iter::repeat_n((scale, families), share));
        let parts: Vec<(Scale, &[Family])> = parts.collect();
        let part =
            |index: usize| parts[(index * parts.len() / (count - 1).max(1)).min(parts.len() - 1)];
        let (scale, families) = part(index);
        let turn = (0..index)
            .rev()
            .take_while(|&earlier| part(earlier) == part(index))
            .count();
        let family = families[(turn + attempt) % families.len()];
        let scale = match scale {
            _ if attempt < RECIPES / 2 => scale,
            // A problem whose input is only its size has just one largest input.
            Scale::Large | Scale::Largest => {
                [Scale::Large, Scale::Medium, Scale::Small][attempt % 3]
            }
            _ => scale.roomier(),
        };
        let mut recipe = self.recipe(family, scale, dice);
        if part(index) == parts[0] && attempt == 0 && index < self.tiniest().len() {
            recipe.tiniest = Some(index);
        } else if index == 0 {
            recipe.size = self.smallest_size(0);
        }
        let (_, cases) = self.cook_or_substitute(recipe, oracle)?;
        Ok(self.problem.write(&cases))
    }
}
