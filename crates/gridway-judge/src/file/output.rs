//! The section `[output]`.

use gridway::{Moves, Objective};
use toml::{Spanned, Value};

use super::fault::{self, Fault, Result, require};
use super::schema;
use crate::rules::End;
use crate::{Bound, Count, Layout, Legend, Output, OutputKind, Quantity, Rules};

/// Reads the section. If the rules do not say what to minimize, it is what is printed.
pub fn output(
    section: &schema::Output,
    layout: &Layout,
    legend: &Legend,
    rules: &mut Rules,
) -> Result<Output> {
    let kind = section
        .kind
        .as_ref()
        .map_or(OutputKind::Number, |kind| *kind.get_ref());
    let (is_number, is_moves) = (kind == OutputKind::Number, kind == OutputKind::Moves);
    only_if(!is_moves, &section.value, "a list of moves has no `value`")?;
    only_if(
        !is_moves,
        &section.add,
        "a list of moves has nothing to `add` to",
    )?;
    only_if(
        !is_moves,
        &section.at_most,
        "a list of moves has no `at-most`",
    )?;
    only_if(
        is_moves,
        &section.accept,
        r#"`accept` needs kind = "moves""#,
    )?;
    only_if(
        !is_number,
        &section.found,
        "a number is printed in place of `found`",
    )?;
    let only_steps = rules.options.move_kind() == Some(Moves::Four)
        && !rules.written.iter().any(|(name, _)| name == "jumps");
    only_if(
        !is_moves || only_steps,
        &section.kind,
        "L, R, U and D spell only the four plain moves",
    )?;
    only_if(
        !is_moves || has_one_start(rules, legend),
        &section.kind,
        "a list of moves needs one start: a corner, a given cell, or a symbol with `count = 1`",
    )?;
    let none = section.none.as_ref().map(|none| {
        let text = fault::literal(none.get_ref()).unwrap_or_default();
        word(&text, none)
    });
    let found = section
        .found
        .as_ref()
        .map(|found| word(found.get_ref(), found));
    let output = Output {
        kind,
        value: value(section, legend, rules)?,
        add: section.add.as_ref().map_or(0, |add| *add.get_ref()),
        at_most: section
            .at_most
            .as_ref()
            .map(|most| bound(most, layout))
            .transpose()?,
        accept: section
            .accept
            .as_ref()
            .map(|accept| *accept.get_ref())
            .unwrap_or_default(),
        prefix: section
            .prefix
            .as_ref()
            .map(prefix)
            .transpose()?
            .unwrap_or_default(),
        found: found.transpose()?.unwrap_or("YES".into()),
        none: none
            .transpose()?
            .unwrap_or(if is_number { "-1" } else { "NO" }.into()),
    };
    only_if(
        is_number || output.found != output.none,
        &section.kind,
        "`found` and `none` are the same",
    )?;
    Ok(output)
}

fn only_if<T>(allowed: bool, key: &Option<Spanned<T>>, message: &str) -> Result<()> {
    key.as_ref()
        .map_or(Ok(()), |key| require(allowed, key, message))
}

fn value(section: &schema::Output, legend: &Legend, rules: &mut Rules) -> Result<Quantity> {
    let Some(place) = &section.value else {
        return Ok(match rules.options.minimize {
            Some((Objective::Steps, _)) => Quantity::Steps,
            Some((Objective::Turns, _)) => Quantity::Turns,
            _ => Quantity::Cost,
        });
    };
    let value = *place.get_ref();
    let wanted = value.objective();
    let (first, second) = *rules.options.minimize.get_or_insert((wanted, None));
    let message = "this value is not in `minimize`, so best routes could differ in it";
    require(first == wanted || second == Some(wanted), place, message)?;
    let options = &rules.options;
    match value {
        Quantity::CostWithStart => require(
            has_one_start(rules, legend),
            place,
            "this needs one start: a corner, a given cell, or a symbol with `count = 1`",
        )?,
        Quantity::Farthest => require(
            matches!(rules.to, End::Marked(_))
                && rules.from != rules.to
                && (first, second) == (wanted, None)
                && options.via.is_empty()
                && options.collect.is_empty()
                && !options.crumble,
            place,
            "this needs one symbol as `to` and another place as `from`, cost alone minimized, \
             and no `via`, `collect` or `crumble`",
        )?,
        _ => {}
    }
    Ok(value)
}

fn has_one_start(rules: &Rules, legend: &Legend) -> bool {
    let End::Marked(symbol) = rules.from else {
        return rules.from.is_fixed();
    };
    // Of two cells that mark both ends, the first is the start.
    let count = if rules.from == rules.to { 2 } else { 1 };
    legend[symbol].count
        == Count::Between {
            min: count,
            max: count,
        }
}

fn bound(most: &Spanned<Value>, layout: &Layout) -> Result<Bound> {
    let mut names = layout.numbers.iter();
    let named = names.position(|name| Some(name.as_str()) == most.get_ref().as_str());
    let literal = most.get_ref().as_integer().map(Bound::Literal);
    (literal.or(named.map(Bound::Number))).ok_or_else(|| {
        Fault::at(
            most,
            "expected a whole number, or the name of one in [input]",
        )
    })
}

fn word<T>(text: &str, place: &Spanned<T>) -> Result<String> {
    let is_a_line = !text.trim().is_empty() && !text.contains(char::is_control);
    require(is_a_line, place, "expected one line of text")?;
    Ok(text.to_owned())
}

fn prefix(text: &Spanned<String>) -> Result<String> {
    let is_plain = !text.get_ref().replace("{case}", "").contains(['{', '}']);
    require(is_plain, text, "only `{case}` may stand in braces")?;
    word(text.get_ref(), text)
}
