//! The symbols that a grid may hold, and how often.

use std::ops::{Index, RangeInclusive};

/// An index into [`Legend::entries`].
pub type Symbol = u8;

/// The most symbols in a legend.
pub const MAX_SYMBOLS: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Legend {
    pub entries: Vec<Entry>,
    pub series: Vec<Series>,
}

/// One symbol.
#[derive(Clone, Debug)]
pub struct Entry {
    /// How the input writes it: one character, or one whole number.
    pub text: String,
    /// Its name in the problem's story, such as "lever".
    pub means: String,
    pub role: Role,
    pub count: Count,
}

/// What the rules make of a symbol. If they name it twice, this is the first that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Wall,
    Start,
    Goal,
    Key,
    Door,
    Stop,
    Collect,
    Hazard,
    TurnAt,
    /// Floor with a cost of its own.
    Cost,
    Floor,
}

/// How many cells of one case hold a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// `max` is `usize::MAX` where there is no bound.
    Between { min: usize, max: usize },
    /// One or none, as its [`Series`] says.
    InSeries,
}

impl Count {
    pub const ANY: Self = Self::Between {
        min: 0,
        max: usize::MAX,
    };
}

/// Symbols of which a case holds the first few, once each, and none of the rest.
#[derive(Clone, Debug)]
pub struct Series {
    pub symbols: Vec<Symbol>,
    /// Empty, or one for each symbol: a case holds a partner once if it holds its symbol.
    pub partners: Vec<Symbol>,
    pub length: SeriesLength,
}

/// How many symbols of a series a case holds.
#[derive(Clone, Debug)]
pub enum SeriesLength {
    /// The value of this one of [`Layout::numbers`](crate::Layout::numbers).
    Number(usize),
    Between(RangeInclusive<usize>),
}

impl Legend {
    /// The symbol that is written so.
    pub fn find(&self, text: &str) -> Option<Symbol> {
        self.iter()
            .find(|(_, entry)| entry.text == text)
            .map(|(symbol, _)| symbol)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Symbol, &Entry)> {
        (0..=Symbol::MAX).zip(&self.entries)
    }

    /// A symbol as messages name it: `S` (start).
    pub fn name(&self, symbol: Symbol) -> String {
        format!("`{}` ({})", self[symbol].text, self[symbol].means)
    }

    /// Every symbol, with spaces between.
    pub(crate) fn alphabet(&self) -> String {
        let texts: Vec<&str> = self.entries.iter().map(|entry| &*entry.text).collect();
        format!("`{}`", texts.join(" "))
    }
}

impl Index<Symbol> for Legend {
    type Output = Entry;

    fn index(&self, symbol: Symbol) -> &Entry {
        &self.entries[usize::from(symbol)]
    }
}
