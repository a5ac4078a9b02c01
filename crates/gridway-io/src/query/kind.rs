//! The kinds of value that options take. A field's type says which, and how many.

use gridway::{Corners, Heading, Objective, Place};

use super::spec::{Role, Spec};
use super::spot::{Finder, Spot};
use super::value::{Read, Shape, Value};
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

    fn join(&mut self, later: Self) {
        *self = later;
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

    fn add(&mut self, item: Self::Item);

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

    fn add(&mut self, item: Self) {
        *self = item;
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

    fn add(&mut self, item: T) {
        match self {
            Some(earlier) => earlier.join(item),
            None => *self = Some(item),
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

    fn add(&mut self, item: T) {
        self.push(item);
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
        [("cost", Cost), ("steps", Steps), ("turns", Turns)]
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

impl Kind for Spot {
    const SHAPE: Shape = Shape::Place;
    type Found = Place;

    fn read(value: &Value) -> Read<Self> {
        match value {
            Value::Place(spot) => Ok(spot.clone()),
            Value::List(places) if !value.is_point() => {
                let places: Read<_> = places.iter().map(Self::read).collect();
                places.map(Self::Union)
            }
            _ => (value.joined(",").map(|text| Self::Text(text.into())))
                .ok_or_else(|| value.is_not("a place")),
        }
    }

    /// Listed cells become a text each.
    fn spell(&self) -> Vec<String> {
        let word = |cell: gridway::Cell| format!("{},{}", cell.row, cell.col);
        match self {
            Self::Text(text) => vec![text.clone()],
            Self::Cells(cells) => cells.iter().copied().map(word).collect(),
            Self::Mask(mask) => mask.cells().map(word).collect(),
            Self::Union(places) => places.iter().flat_map(Self::spell).collect(),
        }
    }

    fn find(&self, finder: &Finder, spec: &Spec) -> Result<Place> {
        Ok(Place::from(match spec.role(0) {
            Role::Stop => finder.find_some(spec.name, self)?,
            _ => finder.find(spec.name, self)?,
        }))
    }

    fn places(&mut self) -> Vec<&mut Spot> {
        vec![self]
    }
}

/// Keys, and the doors that they open.
impl Kind for (Spot, Spot) {
    const SHAPE: Shape = Shape::Tuple(&[("keys", Shape::Place), ("doors", Shape::Place)]);
    type Found = (Place, Place);

    fn read(value: &Value) -> Read<Self> {
        let [keys, doors] = sides(value, split_first)
            .ok_or_else(|| value.is_not("KEYS=DOORS, two places such as a=A"))?;
        Ok((Spot::read(&keys)?, Spot::read(&doors)?))
    }

    fn spell(&self) -> Vec<String> {
        equations(self.0.spell(), &self.1.spell())
    }

    fn find(&self, finder: &Finder, spec: &Spec) -> Result<Self::Found> {
        Ok((self.0.find(finder, spec)?, self.1.find(finder, spec)?))
    }

    fn places(&mut self) -> Vec<&mut Spot> {
        vec![&mut self.0, &mut self.1]
    }
}

/// Cells, and the cost of entering them.
impl Kind for (Spot, f64) {
    const SHAPE: Shape = Shape::Tuple(&[("place", Shape::Place), ("cost", Shape::Amount)]);
    type Found = (Place, f64);

    fn read(value: &Value) -> Read<Self> {
        let wrong = || value.is_not("PLACE=N, where N is a number, 0 or more");
        let [place, cost] = sides(value, split_last).ok_or_else(wrong)?;
        let cost = match cost {
            // As in an array of costs, these make walls.
            Value::Number(cost) if cost.is_nan() || cost == f64::INFINITY => cost,
            _ => cost.amount().ok_or_else(wrong)?,
        };
        Ok((Spot::read(&place)?, cost))
    }

    fn spell(&self) -> Vec<String> {
        equations(self.0.spell(), &Kind::spell(&self.1))
    }

    fn find(&self, finder: &Finder, spec: &Spec) -> Result<Self::Found> {
        Ok((self.0.find(finder, spec)?, self.1))
    }

    fn places(&mut self) -> Vec<&mut Spot> {
        vec![&mut self.0]
    }
}

type Split = fn(&str) -> Option<(&str, &str)>;

/// The two items of a list, or the two sides of a text's `=`.
fn sides(value: &Value, split: Split) -> Option<[Value; 2]> {
    match value {
        Value::List(items) => items.clone().try_into().ok(),
        Value::Text(text) => split(text)
            .filter(|(left, right)| !left.is_empty() && !right.is_empty())
            .map(|(left, right)| [left.into(), right.into()]),
        _ => None,
    }
}

/// The first `=` with something before it splits, so `==D` and `k==` use `=` as a symbol.
fn split_first(text: &str) -> Option<(&str, &str)> {
    let (at, _) = text.match_indices('=').find(|&(at, _)| at > 0)?;
    Some((&text[..at], &text[at + 1..]))
}

/// The last `=` splits, since a place may hold that symbol and what follows cannot.
fn split_last(text: &str) -> Option<(&str, &str)> {
    text.rsplit_once('=')
}

fn equations(lefts: Vec<String>, rights: &[String]) -> Vec<String> {
    let with = |left: String| rights.iter().map(move |right| format!("{left}={right}"));
    lefts.into_iter().flat_map(with).collect()
}
