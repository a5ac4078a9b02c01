//! The section `[lists]`.

use toml::{Spanned, Value};

use super::fault::{self, Fault, Result, require};
use super::schema::{self, Table};
use crate::input::MAX_RECORDS;
use crate::{Field, List, ListKind};

const FIELDS: [(&str, Field); 12] = [
    ("row", Field::Row(0)),
    ("col", Field::Col(0)),
    ("row2", Field::Row(1)),
    ("col2", Field::Col(1)),
    ("radius", Field::Number(0)),
    ("down", Field::Number(0)),
    ("right", Field::Number(1)),
    ("from-row", Field::Row(0)),
    ("from-col", Field::Col(0)),
    ("to-row", Field::Row(1)),
    ("to-col", Field::Col(1)),
    ("key", Field::Number(0)),
];

pub fn lists(table: &Table) -> Result<Vec<List>> {
    let mut lists: Vec<List> = Vec::new();
    for (key, value) in schema::in_order(table) {
        fault::check_name(key.get_ref(), key)?;
        let list = list(key.get_ref(), value)?;
        let is_second =
            list.kind == ListKind::Trips && lists.iter().any(|other| other.kind == list.kind);
        require(!is_second, value, "only one list may hold trips")?;
        lists.push(list);
    }
    Ok(lists)
}

fn list(name: &str, value: &Spanned<Value>) -> Result<List> {
    let list: schema::List = fault::table(value)?;
    let words: Vec<&str> = list
        .each
        .split([' ', ','])
        .filter(|word| !word.is_empty())
        .collect();
    let mut sorted = words.clone();
    sorted.sort_unstable();
    let radius = list.radius.as_ref().and_then(fault::range);
    let kind = match (
        &sorted[..],
        radius.filter(|radius| *radius.start() >= 0),
        list.none,
    ) {
        (["col", "row"], None, None) => ListKind::Cells,
        (["col", "col2", "row", "row2"], None, None) => ListKind::Rectangles,
        (["col", "radius", "row"], Some(radius), None) => ListKind::Diamonds(radius),
        (["down", "right"], None, None) => ListKind::Moves,
        (["to-col", "to-row"] | ["from-col", "from-row", "to-col", "to-row"], None, None) => {
            ListKind::Trips
        }
        (["key"], None, Some(none)) => ListKind::Keys {
            none: fault::line(&none, value)?,
        },
        _ => {
            return Err(Fault::at(
                value,
                "`each` is, in any order, `row col`, `row col row2 col2`, `down right`, \
                 `to-row to-col` or `from-row from-col to-row to-col`; or `row col radius`, \
                 with `radius = [LEAST, MOST]`; or `key`, with the word for `none`",
            ));
        }
    };
    let count = fault::range(&list.count).or(list.count.as_integer().map(|count| count..=count));
    let count = count.filter(|count| *count.start() >= 0 && *count.end() <= MAX_RECORDS as i64);
    let count = count.ok_or_else(|| {
        Fault::at(
            value,
            format!("`count` is a number, or [LEAST, MOST], from 0 to {MAX_RECORDS}"),
        )
    })?;
    let field = |word: &&str| FIELDS.into_iter().find(|(name, _)| name == word);
    Ok(List {
        name: name.to_owned(),
        kind,
        fields: words.iter().filter_map(field).collect(),
        commas: list.each.contains(','),
        count: *count.start() as usize..=*count.end() as usize,
        distinct: list.distinct,
    })
}
