//! The kinds of input, by name.

use crate::dice::Dice;
use gridway_maps::Family as MapFamily;
use std::fmt;
use std::str::FromStr;

/// A kind of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Among the smallest legal sizes.
    Tiny,
    /// A few random walls.
    Sparse,
    /// Many random walls, at times nearly all.
    Dense,
    /// One side as short as is allowed, the other as long.
    Thin,
    /// One long corridor.
    Winding,
    /// Edited again and again to make its best route long and crooked.
    Tricky,
    /// Without a route.
    NoRoute,
    /// With a wall on the start or the goal, where that is legal.
    WalledEnd,
    /// The largest legal size.
    Largest,
    /// A kind of map.
    Map(MapFamily),
}

impl Family {
    /// Every family.
    pub fn all() -> impl Iterator<Item = Self> {
        let own = [
            Self::Tiny,
            Self::Sparse,
            Self::Dense,
            Self::Thin,
            Self::Winding,
            Self::Tricky,
            Self::NoRoute,
            Self::WalledEnd,
            Self::Largest,
        ];
        own.into_iter().chain(MapFamily::ALL.map(Self::Map))
    }

    /// The name that `--family` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tiny => "tiny",
            Self::Sparse => "sparse",
            Self::Dense => "dense",
            Self::Thin => "thin",
            Self::Winding => "winding",
            Self::Tricky => "tricky",
            Self::NoRoute => "no-route",
            Self::WalledEnd => "walled-end",
            Self::Largest => "largest",
            Self::Map(family) => family.name(),
        }
    }

    /// The family of map to draw, or none for random walls.
    pub(super) fn map(self, dice: &mut Dice) -> Option<MapFamily> {
        use MapFamily::*;
        match self {
            Self::Map(family) => Some(family),
            Self::Winding => Some(dice.pick(&[SnakeRows, SnakeCols, Spiral, Stairs])),
            Self::NoRoute => dice.pick(&[Some(Sealed), Some(Split), None]),
            Self::Largest => Some(dice.pick(&MapFamily::ALL)),
            Self::Tricky => dice.pick(&[None, None, Some(Loops), Some(Maze)]),
            Self::Tiny | Self::Sparse | Self::Dense | Self::Thin | Self::WalledEnd => None,
        }
    }

    /// The share of random walls.
    pub(super) fn wall_percent(self, dice: &mut Dice) -> usize {
        match self {
            Self::Sparse => dice.within(5..=30),
            Self::Dense => dice.pick(&[35, 40, 45, 50, 60, 75, 100]),
            Self::NoRoute => dice.pick(&[30, 50, 80, 100]),
            Self::Thin | Self::WalledEnd => dice.pick(&[0, 0, 2, 10, 25]),
            _ => dice.pick(&[0, 10, 20, 30, 30, 40, 50]),
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Family {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::all().find(|family| family.name() == name);
        found.ok_or_else(|| format!("`{name}` is no family"))
    }
}
