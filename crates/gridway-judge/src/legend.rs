//! The symbols that a grid may hold, and how often.

use std::ops::{Index, RangeInclusive};

use crate::{Amount, Symbol};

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
    /// How the input writes it: one character, one whole number, or a wide range of numbers.
    pub text: String,
    /// Its name in the problem's story, such as "lever".
    pub means: String,
    pub role: Role,
    pub count: Count,
    /// The number that it stands for, if any. The cells of a wide range each keep their own.
    pub numbers: Option<RangeInclusive<i64>>,
    /// The judge's bound on those numbers, where it depends on the case.
    pub up_to: Option<Amount>,
    /// Whether the judge promises that they all differ.
    pub distinct: bool,
    /// The place to which the judge promises to keep it.
    pub at: Option<String>,
}

impl Entry {
    /// Whether it is a range of numbers that counts as one symbol.
    pub fn is_wide(&self) -> bool {
        let numbers = self.numbers.as_ref();
        numbers.is_some_and(|numbers| numbers.start() < numbers.end())
    }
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
    /// A portal, or the source of a distance or of a line of sight.
    Landmark,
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

    /// Whether the cases keep a number for each cell.
    pub fn is_wide(&self) -> bool {
        self.entries.iter().any(Entry::is_wide)
    }

    /// The symbols that one word names: characters if `is_text`, else a number, or a range of
    /// either. Fails with the first that is not in the legend.
    pub(crate) fn symbols(&self, word: &str, is_text: bool) -> Result<Vec<Symbol>, String> {
        if let Some(symbol) = self.find(word) {
            return Ok(vec![symbol]);
        }
        let texts = match spell_range(word, is_text) {
            Some(texts) => texts,
            None if is_text => word.chars().map(String::from).collect(),
            None => vec![word.to_owned()],
        };
        let find = |text: String| self.find(&text).ok_or(text);
        texts.into_iter().map(find).collect()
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

/// The symbols of a range such as `a..f` or `0..9`, up to one more than a legend can hold.
pub(crate) fn spell_range(range: &str, is_text: bool) -> Option<Vec<String>> {
    let texts: Vec<String> = match *range.as_bytes() {
        [first, b'.', b'.', last] if is_text && first.is_ascii_graphic() && last < 0x7f => {
            (first..=last).map(|byte| char::from(byte).into()).collect()
        }
        _ if is_text => return None,
        _ => {
            let numbers = number_range(range)?.take(MAX_SYMBOLS + 1);
            numbers.map(|number| number.to_string()).collect()
        }
    };
    (!texts.is_empty()).then_some(texts)
}

pub(crate) fn number_range(range: &str) -> Option<RangeInclusive<i64>> {
    let (first, last) = range.split_once("..")?;
    Some(first.parse().ok()?..=last.parse().ok()?)
}

impl Index<Symbol> for Legend {
    type Output = Entry;

    fn index(&self, symbol: Symbol) -> &Entry {
        &self.entries[usize::from(symbol)]
    }
}
