//! The sections `[promises]` and `[assumptions]`.

use toml::{Spanned, Value};

use super::fault::{self, Fault, Result, require};
use super::schema;
use crate::place::{Names, Term};
use crate::rules::End;
use crate::{Count, PlaceCount, Promises, Role, Rules};

pub fn promises(section: &schema::Promises, names: Names, rules: &Rules) -> Result<Promises> {
    let legend = names.legend;
    let no_symbol = |value: &Spanned<Value>| {
        Fault::at(
            value,
            format!("expected one symbol of the legend, {}", legend.alphabet()),
        )
    };
    let symbol = |value: &Spanned<Value>| {
        let found = fault::literal(value.get_ref()).and_then(|text| legend.find(&text));
        found.ok_or_else(|| no_symbol(value))
    };
    if let Some(ends) = &section.ends {
        let message = "`ends` needs a start or a goal that is a corner or a given cell";
        let has_end = rules.from.is_fixed()
            || rules.to.is_fixed()
            || names.layout.given_ends().contains(&true);
        require(has_end, ends, message)?;
        let is_floor = legend[symbol(ends)?].role != Role::Wall;
        require(
            is_floor || !rules.from.is_fixed(),
            ends,
            "no route can start on a wall",
        )?;
    }
    let mut border = Vec::new();
    if let Some(given) = &section.border {
        let symbols = names.symbols(&fault::place(given.get_ref(), given)?).ok();
        border = symbols
            .filter(|&(_, is_whole)| is_whole)
            .ok_or_else(|| no_symbol(given))?
            .0;
        let is_free = matches!(
            legend[border[0]].count,
            Count::Between {
                max: usize::MAX,
                ..
            }
        );
        require(
            is_free,
            given,
            "a symbol with a `count` or an `at-most` cannot fill the border",
        )?;
    }
    if let Some(solvable) = section
        .solvable
        .as_ref()
        .filter(|solvable| *solvable.get_ref())
    {
        require(
            rules.from != End::Unnamed,
            solvable,
            "without [rules], no route can be promised",
        )?;
    }
    let counts = schema::in_order(&section.count).into_iter();
    Ok(Promises {
        solvable: section
            .solvable
            .as_ref()
            .is_some_and(|solvable| *solvable.get_ref()),
        distinct_ends: section.distinct_ends,
        ends: section.ends.as_ref().map(symbol).transpose()?,
        border,
        not_all: section.not_all.as_ref().map(symbol).transpose()?,
        no_cycles: section.no_cycles,
        counts: counts
            .map(|(place, count)| place_count(place, count, names))
            .collect::<Result<_>>()?,
    })
}

fn place_count(
    place: &Spanned<String>,
    count: &Spanned<Value>,
    names: Names,
) -> Result<PlaceCount> {
    check_place(place.get_ref(), place, names)?;
    let (least, most) = match count.get_ref() {
        Value::Array(pair) if pair.len() == 2 => (&pair[0], &pair[1]),
        exact => (exact, exact),
    };
    Ok(PlaceCount {
        place: place.get_ref().clone(),
        least: fault::amount(least, names.layout, count)?,
        most: fault::amount(most, names.layout, count)?,
    })
}

/// Fails unless `place` is one that an input alone decides.
pub fn check_place<T>(place: &str, at: &Spanned<T>, names: Names) -> Result<()> {
    names
        .terms(place)
        .map_err(|message| Fault::at(at, message))?;
    let is_found = names.uses(place, |term| matches!(term, Term::Found(_)));
    require(
        !is_found,
        at,
        &format!("`{place}` is known only after the search"),
    )
}
