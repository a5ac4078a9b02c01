//! The keys of a problem file as TOML gives them. Each keeps its place for errors.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::{Spanned, Value};

use crate::{Accept, Cases, GridForm, OutputKind, Quantity};

/// A table whose keys are the user's own.
pub type Table = BTreeMap<Spanned<String>, Spanned<Value>>;

/// A table's entries in the order in which they were written.
pub fn in_order(table: &Table) -> Vec<(&Spanned<String>, &Spanned<Value>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

/// Read alone after a failure, so that a newer file is called newer and not wrong.
#[derive(Deserialize)]
pub struct Versioned {
    pub version: Spanned<i64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    pub version: Spanned<i64>,
    pub id: Spanned<String>,
    pub title: Option<String>,
    #[serde(default)]
    pub aliases: Vec<String>,
    #[serde(default)]
    pub source: String,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub korean: String,
    #[serde(default)]
    pub twists: Vec<String>,
    pub function: Option<Function>,
    pub input: Spanned<Input>,
    #[serde(default)]
    pub lists: Table,
    pub legend: Option<Spanned<Table>>,
    #[serde(default)]
    pub places: Table,
    pub rules: Option<Spanned<Table>>,
    #[serde(default)]
    pub output: Output,
    #[serde(default)]
    pub limits: Table,
    #[serde(default)]
    pub promises: Promises,
    #[serde(default)]
    pub assumptions: Promises,
    pub sample: Option<Sample>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Function {
    pub in_place: Option<Spanned<bool>>,
    pub class: Option<Spanned<String>>,
    pub name: Spanned<String>,
    pub arguments: Spanned<Vec<Spanned<String>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Input {
    #[serde(default)]
    pub header: Vec<Spanned<String>>,
    pub grid: Spanned<GridForm>,
    #[serde(default)]
    pub footer: Vec<Spanned<String>>,
    pub cases: Option<Spanned<Cases>>,
    pub first_index: Option<Spanned<i32>>,
    pub outside: Option<Spanned<Value>>,
    #[serde(default)]
    pub spaced_layers: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct List {
    pub each: String,
    pub count: Value,
    #[serde(default)]
    pub distinct: bool,
    pub radius: Option<Value>,
    pub none: Option<String>,
}

/// The long form of a place's definition.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Place {
    pub cells: Option<Value>,
    pub distance: Option<Value>,
    pub r#box: Option<Value>,
    pub part: Option<Value>,
    pub sight: Option<Value>,
    pub facing: Option<String>,
    pub until: Option<Value>,
    pub numbers: Option<Value>,
    pub multiple_of: Option<u32>,
    pub shift: Option<Value>,
    pub within: Option<Value>,
    pub less: Option<Value>,
}

/// The long form of a legend's entry.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Entry {
    pub means: String,
    pub count: Option<usize>,
    pub at_least: Option<usize>,
    pub at_most: Option<usize>,
    pub first: Option<Value>,
    pub paired_with: Option<String>,
    pub up_to: Option<Value>,
    #[serde(default)]
    pub distinct: bool,
    pub at: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Output {
    pub kind: Option<Spanned<OutputKind>>,
    pub value: Option<Spanned<Quantity>>,
    pub add: Option<Spanned<i32>>,
    pub at_most: Option<Spanned<Value>>,
    pub accept: Option<Spanned<Accept>>,
    pub prefix: Option<Spanned<String>>,
    pub found: Option<Spanned<Value>>,
    pub at_least: Option<Spanned<Value>>,
    pub of: Option<Spanned<Value>>,
    pub mark: Option<Spanned<Value>>,
    pub choose: Option<Spanned<Value>>,
    pub no_goal: Option<Spanned<Value>>,
    pub between: Option<Spanned<String>>,
    pub none: Option<Spanned<Value>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Promises {
    pub solvable: Option<Spanned<bool>>,
    #[serde(default)]
    pub no_cycles: bool,
    #[serde(default)]
    pub count: Table,
    #[serde(default)]
    pub distinct_ends: bool,
    pub ends: Option<Spanned<Value>>,
    pub border: Option<Spanned<Value>>,
    pub not_all: Option<Spanned<Value>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sample {
    pub input: Spanned<String>,
    pub output: Spanned<String>,
}
