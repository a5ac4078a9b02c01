//! The section `[output]`.

use gridway::{Moves, Objective};
use toml::{Spanned, Value};

use super::fault::{self, Fault, Result, require};
use super::schema;
use crate::output::fill;
use crate::place::{Finding, Names, Term};
use crate::rules::End;
use crate::{Count, GridForm, Legend, Output, OutputKind, Quantity, Rules, Slot};

/// Reads the section. If the rules do not say what to minimize, it is what is printed.
pub fn output(file: &schema::File, names: Names, rules: &mut Rules) -> Result<Output> {
    let (section, layout) = (&file.output, names.layout);
    let kind = section
        .kind
        .as_ref()
        .map_or(OutputKind::Number, |kind| *kind.get_ref());
    let value = value(section, names.legend, rules)?;
    check_keys(section, kind, value)?;
    check_kind(section, kind, names, rules)?;
    let of = section.of.as_ref().map(|of| {
        let place = fault::place(of.get_ref(), of)?;
        names
            .terms(&place)
            .map_err(|message| Fault::at(of, message))?;
        Ok::<_, Fault>(place)
    });
    let of = of.transpose()?;
    let is_of_route = |term: &Term| matches!(term, Term::Found(Finding::Route | Finding::Routes));
    let needs_goal = match &of {
        Some(of) => names.uses(of, is_of_route),
        None => kind != OutputKind::Costs && value != Quantity::Gap,
    };
    if let Some(table) = file
        .rules
        .as_ref()
        .filter(|_| needs_goal && rules.to == End::Unnamed)
    {
        return Err(Fault::at(
            table,
            r#"the rules need a `to`, which may be "anywhere""#,
        ));
    }
    let is_call = layout.bracketed && names.version > 1;
    let (found, none) = match kind {
        OutputKind::YesNo if is_call => ("true", "false"),
        OutputKind::YesNo | OutputKind::Moves => ("YES", "NO"),
        _ => ("{value}", "-1"),
    };
    let text = |given: &Option<Spanned<Value>>| {
        given
            .as_ref()
            .map(|given| template(given, names))
            .transpose()
    };
    let amount = |given: &Option<Spanned<Value>>| {
        given
            .as_ref()
            .map(|given| fault::amount(given.get_ref(), layout, given))
            .transpose()
    };
    let output = Output {
        kind,
        value,
        add: section.add.as_ref().map_or(0, |add| *add.get_ref()),
        at_most: amount(&section.at_most)?,
        at_least: amount(&section.at_least)?,
        of,
        mark: text(&section.mark)?.unwrap_or_default(),
        choose: amount(&section.choose)?,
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
        found: text(&section.found)?.unwrap_or(found.into()),
        none: text(&section.none)?.unwrap_or(none.into()),
        no_goal: text(&section.no_goal)?,
        between: section
            .between
            .as_ref()
            .map_or("\n".into(), |text| text.get_ref().clone()),
    };
    let is_gap = matches!(&*output.between, " " | "\n" | "," | ", ");
    only_if(
        is_gap && layout.trips().is_some(),
        &section.between,
        "`between` is a space, a comma or a line end, and needs a list of trips",
    )?;
    only_if(
        output.found != output.none,
        &section.kind,
        "`found` and `none` are the same",
    )?;
    let is_mark = output.mark.is_ascii() && !output.mark.contains(char::is_whitespace);
    only_if(
        is_mark && (output.mark.len() == 1 || !layout.grid.is_text()),
        &section.mark,
        "a mark is one symbol",
    )?;
    Ok(output)
}

/// Refuses the keys that mean nothing beside this kind and this value.
fn check_keys(section: &schema::Output, kind: OutputKind, value: Quantity) -> Result<()> {
    let has_value = matches!(kind, OutputKind::Number | OutputKind::YesNo);
    let (is_map, is_costs) = (kind == OutputKind::Map, kind == OutputKind::Costs);
    let needs_value = |key: &str| format!("`{key}` needs a number or a yes-no as the kind");
    only_if(has_value, &section.value, &needs_value("value"))?;
    only_if(has_value || is_costs, &section.add, &needs_value("add"))?;
    only_if(has_value, &section.at_most, &needs_value("at-most"))?;
    only_if(has_value, &section.at_least, &needs_value("at-least"))?;
    only_if(
        !is_map && !is_costs,
        &section.found,
        "the grid is printed in place of `found`",
    )?;
    only_if(
        kind == OutputKind::Moves,
        &section.accept,
        r#"`accept` needs kind = "moves""#,
    )?;
    only_if(is_map, &section.mark, r#"`mark` needs kind = "map""#)?;
    only_if(
        !is_map || (section.mark.is_some() && section.of.is_some()),
        &section.kind,
        "a map needs `of` and `mark`",
    )?;
    only_if(
        is_map || value == Quantity::Count,
        &section.of,
        r#"`of` needs kind = "map" or value = "count""#,
    )?;
    only_if(
        value != Quantity::Count || section.of.is_some(),
        &section.value,
        "a count needs `of`",
    )?;
    only_if(
        value == Quantity::Farthest,
        &section.choose,
        r#"`choose` needs value = "farthest""#,
    )?;
    only_if(
        value == Quantity::Farthest,
        &section.no_goal,
        r#"`no-goal` needs value = "farthest""#,
    )
}

fn check_kind(
    section: &schema::Output,
    kind: OutputKind,
    names: Names,
    rules: &Rules,
) -> Result<()> {
    let (is_moves, layout) = (kind == OutputKind::Moves, names.layout);
    let only_steps = rules.options.move_kind() == Some(Moves::Four)
        && ["jumps", "portals", "wrap"]
            .iter()
            .all(|rule| rules.get(rule).is_none());
    only_if(
        !is_moves || only_steps,
        &section.kind,
        "L, R, U and D spell only the four plain moves",
    )?;
    only_if(
        !is_moves || (has_one_start(rules, names.legend) && layout.trips().is_none()),
        &section.kind,
        "a list of moves needs one start: a corner, a given cell, or a symbol with `count = 1`",
    )?;
    only_if(
        kind != OutputKind::Map || layout.grid != GridForm::None,
        &section.kind,
        "the input has no grid to print",
    )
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
            Some((Objective::Worst, _)) => Quantity::Worst,
            _ => Quantity::Cost,
        });
    };
    let value = *place.get_ref();
    let wanted = value.objective();
    let (first, second) = *rules.options.minimize.get_or_insert((wanted, None));
    let message = "this value is not in `minimize`, so best routes could differ in it";
    require(first == wanted || second == Some(wanted), place, message)?;
    let options = &rules.options;
    let is_numbered = matches!(value, Quantity::Highest | Quantity::Lowest);
    require(
        !is_numbered || options.weighted,
        place,
        "this needs `weighted`, to give the cells their numbers",
    )?;
    require(
        !(is_numbered || value == Quantity::CostWithStart) || has_one_start(rules, legend),
        place,
        "this needs one start: a corner, a given cell, or a symbol with `count = 1`",
    )?;
    let is_field = second.is_none()
        && options.via.is_empty()
        && options.collect.is_empty()
        && !options.crumble;
    require(
        value.is_of_route() || value == Quantity::Count || is_field,
        place,
        "this needs cost alone minimized, and no `via`, `collect` or `crumble`",
    )?;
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

/// Lines of text, with names in braces.
fn template(given: &Spanned<Value>, names: Names) -> Result<String> {
    let (text, layout) = (
        fault::literal(given.get_ref()).unwrap_or_default(),
        names.layout,
    );
    text.split('\n')
        .try_for_each(|line| fault::line(line, given).map(drop))?;
    let slots = layout.header.iter().chain(&layout.footer).flatten();
    let mut known = vec!["value", "count", layout.name(Slot::Case)];
    known.extend(slots.map(|&slot| layout.name(slot)));
    let rest = fill(&text, |name| known.contains(&name).then(String::new));
    let message = format!("only these may stand in braces: {}", known.join(", "));
    require(names.version == 1 || !rest.contains('{'), given, &message)?;
    Ok(text)
}

fn prefix(text: &Spanned<String>) -> Result<String> {
    let is_plain = !text.get_ref().replace("{case}", "").contains(['{', '}']);
    require(is_plain, text, "only `{case}` may stand in braces")?;
    fault::line(text.get_ref(), text)
}
