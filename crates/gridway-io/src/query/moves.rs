//! The value of the option `moves`.

use gridway::{Moves, Rules};

use super::kind::{Plain, Word, one_of};
use super::value::{Read, Shape, Value};

/// The moves that a route is made of.
#[derive(Clone, Debug, PartialEq)]
pub enum Movement {
    Named(Moves),
}

const KINDS: [(&str, Moves); 4] = [
    ("4", Moves::Four),
    ("8", Moves::Eight),
    ("knight", Moves::Knight),
    ("slide", Moves::Slide),
];

impl Word for Moves {
    fn words() -> impl IntoIterator<Item = (&'static str, Self)> {
        KINDS
    }
}

impl Movement {
    /// The kind, if the moves are of a named one.
    pub fn kind(&self) -> Option<Moves> {
        let Self::Named(kind) = self;
        Some(*kind)
    }

    pub(super) fn apply(self, rules: Rules) -> Rules {
        let Self::Named(kind) = self;
        rules.moves(kind)
    }
}

impl Plain for Movement {
    const SHAPE: Shape = Shape::Moves;

    fn read(value: &Value) -> Read<Self> {
        let kind = value.text().and_then(|text| Moves::named(&text));
        (kind.map(Self::Named)).ok_or_else(|| value.is_not(&one_of(&Moves::names())))
    }

    fn spell(&self) -> String {
        let Self::Named(kind) = self;
        kind.word().to_owned()
    }
}
