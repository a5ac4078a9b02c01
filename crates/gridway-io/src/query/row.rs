//! One row of a table of moves, as text such as `0,2 clear=0,1 fee=1` or as a record.

use std::collections::HashSet;
use std::f64::consts::SQRT_2;

use gridway::{Corners, Move, Moves, Place};

use super::kind::{Kind, Word, one_of};
use super::spec::Spec;
use super::spot::{Finder, Spot};
use super::value::{Read, Shape, Value};
use crate::Result;

type Offset = (i32, i32);

/// The fields of a row, and the shape of each. The first is the only one that it must have.
pub const ROW_FIELDS: [(&str, Shape); 10] = [
    ("by", Shape::Offsets),
    ("length", Shape::Amount),
    ("fee", Shape::Amount),
    ("reach", Shape::Count),
    ("uses", Shape::Count),
    ("leaving", Shape::Place),
    ("landing", Shape::Place),
    ("clear", Shape::Offsets),
    ("mode", Shape::Name),
    ("then", Shape::Name),
];
const FOUR_WAYS: &str = "four-ways";
const OFFSETS: &str =
    "offsets as DOWN,RIGHT, or the words up, down, left, right, four, diagonals and knight";

/// A row. `P` is how its places are held: as they were given, or as they were found on a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Row<P = Spot> {
    /// A named kind, whose rows stand in place of `by`.
    kind: Option<Moves>,
    by: Vec<Offset>,
    length: Option<f64>,
    fee: Option<f64>,
    reach: Option<u32>,
    uses: Option<u32>,
    /// Where it leaves, and where it lands.
    ends: [Option<P>; 2],
    clear: Vec<Offset>,
    mode: Option<String>,
    then: Option<String>,
    /// Whether it stands for itself turned all four ways.
    four_ways: bool,
}

impl Row {
    pub(super) fn of_kind(kind: Option<Moves>) -> Self {
        Self {
            kind,
            by: Vec::new(),
            length: None,
            fee: None,
            reach: None,
            uses: None,
            ends: [None, None],
            clear: Vec::new(),
            mode: None,
            then: None,
            four_ways: false,
        }
    }

    pub(super) fn read(value: &Value) -> Read<Self> {
        let mut row = Self::of_kind(None);
        match value {
            Value::Record(fields) => fields.iter().try_for_each(|(name, v)| row.set(name, v))?,
            Value::Text(text) => {
                text.split_whitespace()
                    .try_for_each(|word| match word.split_once('=') {
                        Some((name, text)) => row.set(name, &text.into()),
                        None if word == FOUR_WAYS => row.set(word, &Value::Truth(true)),
                        None => row.set("by", &word.into()),
                    })?
            }
            _ => row.set("by", value)?,
        }
        row.fault().map_or(Ok(row), Err)
    }

    fn set(&mut self, name: &str, value: &Value) -> Read<()> {
        let kind = value.text().and_then(|text| Moves::named(&text));
        let set = match name {
            "by" => match kind.filter(|&kind| kind != Moves::Knight) {
                Some(kind) => put(&mut self.kind, Ok(kind)),
                None => offsets(value).map(|more| self.by.extend(more)),
            },
            "length" => put(&mut self.length, Kind::read(value)),
            "fee" => put(&mut self.fee, Kind::read(value)),
            "reach" => put(&mut self.reach, Kind::read(value)),
            "uses" => put(&mut self.uses, Kind::read(value)),
            "leaving" => Spot::read(value).map(|spot| unite(&mut self.ends[0], spot)),
            "landing" => Spot::read(value).map(|spot| unite(&mut self.ends[1], spot)),
            "clear" => offsets(value).map(|more| self.clear.extend(more)),
            "mode" => put(&mut self.mode, Kind::read(value)),
            "then" => put(&mut self.then, Kind::read(value)),
            FOUR_WAYS | "fourWays" => Kind::read(value).map(|on| self.four_ways = on),
            _ => {
                let names = [&ROW_FIELDS.map(|(name, _)| name)[..], &[FOUR_WAYS]].concat();
                Err(format!("is no field; a field is {}", one_of(&names)))
            }
        };
        set.map_err(|fault| format!("`{}` {fault}", name.escape_debug()))
    }

    /// What is wrong with the fields, taken together.
    fn fault(&self) -> Option<String> {
        let fault = match self.kind {
            None if self.by.is_empty() => format!("`by` takes {OFFSETS}, and has none"),
            Some(kind) if !self.by.is_empty() || self.four_ways => format!(
                "`by` is the kind {}, which cannot be turned or joined by other offsets",
                kind.word()
            ),
            Some(Moves::Eight) if self.uses.is_some() || !self.clear.is_empty() => {
                "`by` is the kind 8, which is several rows, so it takes no `uses` or `clear`".into()
            }
            _ if self.reach == Some(0) => "`reach` must be 1 or more".into(),
            _ => {
                let mut seen = HashSet::new();
                let (down, right) = self.by.iter().find(|&by| !seen.insert(by))?;
                format!("`by` has {down},{right} twice")
            }
        };
        Some(fault)
    }

    pub(super) fn spell(&self) -> String {
        let pair = |(down, right): &Offset| format!("{down},{right}");
        let mut words: Vec<String> = self.kind.iter().map(|kind| kind.word().into()).collect();
        words.extend(self.by.iter().map(pair));
        let texts = [
            spelled(&self.length),
            spelled(&self.fee),
            spelled(&self.reach),
            spelled(&self.uses),
            spelled(&self.ends[0]),
            spelled(&self.ends[1]),
            self.clear.iter().map(pair).collect(),
            spelled(&self.mode),
            spelled(&self.then),
        ];
        for ((name, _), texts) in ROW_FIELDS[1..].iter().zip(texts) {
            words.extend(texts.iter().map(|text| format!("{name}={text}")));
        }
        words.extend(self.four_ways.then(|| FOUR_WAYS.to_owned()));
        words.join(" ")
    }

    pub(super) fn places(&mut self) -> impl Iterator<Item = &mut Spot> {
        self.ends.iter_mut().flatten()
    }

    /// The row on one map. It is row `index` of its table.
    pub(super) fn find(&self, finder: &Finder, spec: &Spec, index: usize) -> Result<Row<Place>> {
        let find = |end: usize, field: &str| {
            let name = || format!("{} {}: `{field}`", spec.name, title(index));
            let found = self.ends[end]
                .as_ref()
                .map(|spot| finder.find(&name(), spot));
            found.map(|cells| cells.map(Place::from)).transpose()
        };
        let Self {
            kind,
            length,
            fee,
            reach,
            uses,
            four_ways,
            ..
        } = *self;
        Ok(Row {
            kind,
            by: self.by.clone(),
            length,
            fee,
            reach,
            uses,
            ends: [find(0, "leaving")?, find(1, "landing")?],
            clear: self.clear.clone(),
            mode: self.mode.clone(),
            then: self.then.clone(),
            four_ways,
        })
    }
}

impl<P> Row<P> {
    /// The engine's rows for this one, with only their offsets, `clear` and length.
    pub(super) fn shapes(&self, corners: Corners, diagonal: Option<f64>) -> Result<Vec<Move>> {
        let mut rows = match self.kind {
            Some(kind) => kind.table(corners)?,
            None => vec![Move::new(self.by.clone())],
        };
        let length = self.length.unwrap_or(1.0);
        let diagonals = rows.split_off(1).into_iter();
        let first = rows.remove(0).length(length).clear(self.clear.clone());
        rows = if self.four_ways {
            first.four_ways()
        } else {
            vec![first]
        };
        rows.extend(diagonals.map(|row| row.length(length * diagonal.unwrap_or(SQRT_2))));
        Ok(rows)
    }
}

impl Row<Place> {
    /// One of [`shapes`](Self::shapes), with the other fields too.
    pub(super) fn complete(&self, row: Move) -> Move {
        let [leaving, landing] = &self.ends;
        let row = self.fee.into_iter().fold(row, Move::fee);
        let row = self.reach.into_iter().fold(row, Move::reach);
        let row = self.uses.into_iter().fold(row, Move::uses);
        let row = leaving.iter().fold(row, Move::leaving);
        let row = landing.iter().fold(row, Move::landing);
        let row = self.mode.as_deref().into_iter().fold(row, Move::mode);
        self.then.as_deref().into_iter().fold(row, Move::then)
    }
}

/// What a message calls a row.
pub fn title(index: usize) -> String {
    format!("row {index} (counted from 0)")
}

fn put<T>(slot: &mut Option<T>, value: Read<T>) -> Read<()> {
    match slot.replace(value?) {
        Some(_) => Err("is given twice".to_owned()),
        None => Ok(()),
    }
}

fn unite(slot: &mut Option<Spot>, spot: Spot) {
    *slot = Some(match slot.take() {
        Some(earlier) => Spot::Union(vec![earlier, spot]),
        None => spot,
    });
}

fn spelled(value: &Option<impl Kind>) -> Vec<String> {
    value.iter().flat_map(Kind::spell).collect()
}

/// An offset, a word for some, or a list of either.
fn offsets(value: &Value) -> Read<Vec<Offset>> {
    if let Value::List(items) = value
        && !value.is_point()
    {
        let each: Read<Vec<_>> = items.iter().map(offsets).collect();
        return Ok(each?.concat());
    }
    let text = value.joined(",").unwrap_or_default();
    let pair = || {
        let (down, right) = text.split_once(',')?;
        Some(vec![(
            down.trim().parse().ok()?,
            right.trim().parse().ok()?,
        )])
    };
    let named = Move::offsets(&text).map(<[Offset]>::to_vec);
    named.or_else(pair).ok_or_else(|| value.is_not(OFFSETS))
}
