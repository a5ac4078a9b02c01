//! The kinds of value that options take. A field's type says which, and how many.

use gridway::{Charge, Corners, Heading, Objective, Prefer, Wrap};

use super::spec::Spec;
use super::spot::{Finder, Spot};
use super::value::{Read, Shape, Value};
use crate::read::Encoding;
use crate::{Format, Result};

/// The type of one value of an option.
pub(super) trait Kind: Sized {
    const SHAPE: Shape;
    /// Whether a second value adds to the first, as [`Kind::join`] says.
    const JOINS: bool = false;
    /// What the engine takes for it.
    type Found;

    fn read(value: &Value) -> Read<Self>;

    /// Texts that, read one after another, mean the same.
    fn spell(&self) -> Vec<String>;

    /// Its meaning on one map.
    fn find(&self, finder: &Finder, spec: &Spec) -> Result<Self::Found>;

    fn places(&mut self) -> Vec<&mut Spot> {
        Vec::new()
    }

    fn join(&mut self, later: &Value) -> Read<()> {
        Self::read(later).map(|later| *self = later)
    }
}

/// A kind that means the same on every map.
pub(super) trait Plain: Clone {
    const SHAPE: Shape;

    fn read(value: &Value) -> Read<Self>;

    fn spell(&self) -> String;
}

/// A kind that is one of a few words.
pub(super) trait Word: Copy + PartialEq {
    fn words() -> impl IntoIterator<Item = (&'static str, Self)>;

    fn names() -> Vec<&'static str> {
        Self::words().into_iter().map(|(name, _)| name).collect()
    }

    fn named(text: &str) -> Option<Self> {
        let mut words = Self::words().into_iter();
        Some(words.find(|(name, _)| *name == text.trim())?.1)
    }

    fn word(self) -> &'static str {
        let found = Self::words().into_iter().find(|&(_, own)| own == self);
        found.map_or("", |(name, _)| name)
    }
}

/// The type of a field of `Options`: a switch, one value or a list.
pub(super) trait Slot {
    type Item: Kind;
    const REPEATS: bool = Self::Item::JOINS;

    fn items(&self) -> &[Self::Item];

    fn items_mut(&mut self) -> &mut [Self::Item];

    fn add(&mut self, value: &Value) -> Read<()>;

    /// Takes the single value of `top`, or adds its list to ours.
    fn overlay(&mut self, top: Self);
}

impl Slot for bool {
    type Item = Self;

    fn items(&self) -> &[Self] {
        if *self { &[true] } else { &[] }
    }

    fn items_mut(&mut self) -> &mut [Self] {
        &mut []
    }

    fn add(&mut self, value: &Value) -> Read<()> {
        self.join(value)
    }

    fn overlay(&mut self, top: Self) {
        *self |= top;
    }
}

impl<T: Kind> Slot for Option<T> {
    type Item = T;

    fn items(&self) -> &[T] {
        self.as_slice()
    }

    fn items_mut(&mut self) -> &mut [T] {
        self.as_mut_slice()
    }

    fn add(&mut self, value: &Value) -> Read<()> {
        match self {
            Some(earlier) => earlier.join(value),
            None => T::read(value).map(|item| *self = Some(item)),
        }
    }

    fn overlay(&mut self, top: Self) {
        *self = top.or(self.take());
    }
}

impl<T: Kind> Slot for Vec<T> {
    type Item = T;
    const REPEATS: bool = true;

    fn items(&self) -> &[T] {
        self
    }

    fn items_mut(&mut self) -> &mut [T] {
        self
    }

    fn add(&mut self, value: &Value) -> Read<()> {
        T::read(value).map(|item| self.push(item))
    }

    fn overlay(&mut self, top: Self) {
        self.extend(top);
    }
}

impl<T: Plain> Kind for T {
    const SHAPE: Shape = <T as Plain>::SHAPE;
    type Found = T;

    fn read(value: &Value) -> Read<Self> {
        Plain::read(value)
    }

    fn spell(&self) -> Vec<String> {
        vec![Plain::spell(self)]
    }

    fn find(&self, _: &Finder, _: &Spec) -> Result<T> {
        Ok(self.clone())
    }
}

impl<T: Word> Plain for T {
    const SHAPE: Shape = Shape::Word(T::names);

    fn read(value: &Value) -> Read<Self> {
        let word = value.text().and_then(|text| T::named(&text));
        word.ok_or_else(|| value.is_not(&one_of(&T::names())))
    }

    fn spell(&self) -> String {
        self.word().to_owned()
    }
}

/// Such as `never, one or always`.
pub(super) fn one_of(words: &[&str]) -> String {
    match words {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => words.concat(),
    }
}

impl Word for Format {
    fn words() -> impl IntoIterator<Item = (&'static str, Self)> {
        Self::ALL.map(|format| (format.name(), format))
    }
}

impl Word for Corners {
    fn words() -> impl IntoIterator<Item = (&'static str, Self)> {
        use Corners::*;
        [("never", Never), ("one", One), ("always", Always)]
    }
}

impl Word for Heading {
    fn words() -> impl IntoIterator<Item = (&'static str, Self)> {
        use Heading::*;
        [("up", Up), ("down", Down), ("left", Left), ("right", Right)]
    }
}

impl Word for Objective {
    fn words() -> impl IntoIterator<Item = (&'static str, Self)> {
        use Objective::*;
        [
            ("cost", Cost),
            ("steps", Steps),
            ("turns", Turns),
            ("worst", Worst),
        ]
    }
}

impl Word for Wrap {
    fn words() -> impl IntoIterator<Item = (&'static str, Self)> {
        [
            ("rows", Self::Rows),
            ("cols", Self::Cols),
            ("both", Self::Both),
        ]
    }
}

impl Word for Charge {
    fn words() -> impl IntoIterator<Item = (&'static str, Self)> {
        [("enter", Self::Enter), ("mean", Self::Mean)]
    }
}

impl Word for Prefer {
    fn words() -> impl IntoIterator<Item = (&'static str, Self)> {
        [("middle", Self::Middle)]
    }
}

impl Plain for bool {
    const SHAPE: Shape = Shape::Switch;

    fn read(value: &Value) -> Read<Self> {
        match value.text().as_deref() {
            Some("" | "true" | "1") => Ok(true),
            Some("false" | "0") => Ok(false),
            _ => Err(value.is_not("true or false")),
        }
    }

    fn spell(&self) -> String {
        String::new()
    }
}

impl Plain for u32 {
    const SHAPE: Shape = Shape::Count;

    fn read(value: &Value) -> Read<Self> {
        (value.count()).ok_or_else(|| value.is_not("a whole number, 0 or more"))
    }

    fn spell(&self) -> String {
        self.to_string()
    }
}

impl Plain for f64 {
    const SHAPE: Shape = Shape::Amount;

    fn read(value: &Value) -> Read<Self> {
        (value.amount()).ok_or_else(|| value.is_not("a number, 0 or more"))
    }

    fn spell(&self) -> String {
        self.to_string()
    }
}

impl Plain for String {
    const SHAPE: Shape = Shape::Name;

    fn read(value: &Value) -> Read<Self> {
        let name = value.text().filter(|name| !name.is_empty());
        name.map(Into::into).ok_or_else(|| value.is_not("a name"))
    }

    fn spell(&self) -> String {
        self.clone()
    }
}

impl Plain for Encoding {
    const SHAPE: Shape = Shape::Name;

    fn read(value: &Value) -> Read<Self> {
        let encoding = value.text().and_then(|name| name.parse().ok());
        encoding.ok_or_else(|| value.is_not("an encoding such as cp949, latin1 or utf-16le"))
    }

    fn spell(&self) -> String {
        self.name().to_owned()
    }
}

/// The length of a diagonal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Diagonal(pub f64);

impl Plain for Diagonal {
    const SHAPE: Shape = Shape::Amount;

    fn read(value: &Value) -> Read<Self> {
        let length = value.amount().filter(|n| (1.0..=2.0).contains(n));
        (length.map(Self)).ok_or_else(|| value.is_not("a number from 1 to 2"))
    }

    fn spell(&self) -> String {
        self.0.to_string()
    }
}

/// A length in cells, or with `world` in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Distance(pub f64);

impl Kind for Distance {
    const SHAPE: Shape = Shape::Amount;
    type Found = f64;

    fn read(value: &Value) -> Read<Self> {
        Plain::read(value).map(Self)
    }

    fn spell(&self) -> Vec<String> {
        Kind::spell(&self.0)
    }

    fn find(&self, finder: &Finder, _: &Spec) -> Result<f64> {
        Ok(finder.in_cells(self.0))
    }
}

/// An amount for each cell of length, or with `world` for each metre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate(pub f64);

impl Kind for Rate {
    const SHAPE: Shape = Shape::Amount;
    type Found = f64;

    fn read(value: &Value) -> Read<Self> {
        Plain::read(value).map(Self)
    }

    fn spell(&self) -> Vec<String> {
        Kind::spell(&self.0)
    }

    fn find(&self, finder: &Finder, _: &Spec) -> Result<f64> {
        Ok(self.0 / finder.in_cells(1.0))
    }
}

/// The least and the most.
impl Plain for (u32, u32) {
    const SHAPE: Shape = Shape::Range;

    fn read(value: &Value) -> Read<Self> {
        let ends = value.joined("-").and_then(|text| {
            let (min, max) = text.split_once('-')?;
            Value::from(min).count().zip(Value::from(max).count())
        });
        let expected = "MIN-MAX, two whole numbers in rising order such as 1-3";
        (ends.filter(|(min, max)| min <= max)).ok_or_else(|| value.is_not(expected))
    }

    fn spell(&self) -> String {
        format!("{}-{}", self.0, self.1)
    }
}

/// A block's rows and columns.
impl Plain for (usize, usize) {
    const SHAPE: Shape = Shape::Size;

    fn read(value: &Value) -> Read<Self> {
        let text = value.joined("x").unwrap_or_default();
        let (rows, cols) = text.split_once(['x', 'X', ',']).unwrap_or((&text, &text));
        let side = |text: &str| Some(Value::from(text).count().filter(|&n| n > 0)? as usize);
        let expected = "one whole number from 1 up, or the rows and columns such as 2x3";
        (side(rows).zip(side(cols))).ok_or_else(|| value.is_not(expected))
    }

    fn spell(&self) -> String {
        format!("{}x{}", self.0, self.1)
    }
}

/// What to minimize, and what breaks ties.
impl Plain for (Objective, Option<Objective>) {
    const SHAPE: Shape = Shape::Words;

    fn read(value: &Value) -> Read<Self> {
        let text = value.joined(",").unwrap_or_default();
        match text.split(',').map(Objective::named).collect::<Vec<_>>()[..] {
            [Some(first)] => Ok((first, None)),
            [Some(first), Some(second)] if first != second => Ok((first, Some(second))),
            _ => Err(value.is_not(&format!(
                "{}, or two of them such as turns,cost",
                one_of(&Objective::names())
            ))),
        }
    }

    fn spell(&self) -> String {
        match self.1 {
            Some(second) => format!("{},{}", self.0.word(), second.word()),
            None => self.0.word().to_owned(),
        }
    }
}
