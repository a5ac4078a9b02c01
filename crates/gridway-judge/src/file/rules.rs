//! The section `[rules]`. Its keys are options of `solve`, and their values mean the same.

use gridway::Cell;
use gridway_io::query::{OPTIONS, Options, Spot, Takes};
use toml::{Spanned, Value};

use super::fault::{self, Fault, Result, require};
use super::schema::{self, Table};
use crate::rules::End;
use crate::{GridForm, Layout, Legend, Role, Rules, Slot, Symbol};

/// Rules whose value may be one of the input's numbers.
const NUMERIC: [&str; 5] = [
    "wall-passes",
    "jumps",
    "turn-cost",
    "diagonal-cost",
    "radius",
];
const OTHERS: [&str; 16] = [
    "wall", "weighted", "cost", "from", "to", "via", "collect", "key", "hazard", "crumble",
    "moves", "corners", "turn-at", "heading", "straight", "minimize",
];

/// Reads the rules, and gives each symbol of the legend its role.
pub fn rules(table: &Spanned<Table>, layout: &Layout, legend: &mut Legend) -> Result<Rules> {
    let mut rules = Rules {
        options: Options::default(),
        bound: Vec::new(),
        sought: Vec::new(),
        from: End::Several,
        to: End::Several,
        written: Vec::new(),
    };
    let mut roles = Vec::new();
    for (key, value) in schema::in_order(table.get_ref()) {
        let name = key.get_ref();
        for text in values(key, value)? {
            let number = layout.numbers.iter().position(|number| *number == text);
            if let Some(number) = number.filter(|_| NUMERIC.contains(&name.as_str())) {
                rules.bound.push((name.clone(), number));
            } else {
                let set = rules.options.set(name, &text);
                set.map_err(|error| Fault::option(value, &error))?;
            }
            for (role, spot) in newest_places(&rules.options, name) {
                let symbols = symbols(spot, layout, legend, value)?;
                require(
                    role != Role::Wall || !symbols.is_empty(),
                    value,
                    "walls must be symbols",
                )?;
                roles.extend(symbols.into_iter().map(|symbol| (symbol, role, value)));
            }
            rules.written.push((name.clone(), text));
        }
    }
    assign(&roles, &mut rules, legend)?;
    rules.from = end(
        table,
        "from",
        &rules.options.from,
        layout.has(Slot::FromRow),
        legend,
    )?
    .ok_or_else(|| Fault::at(table, "the rules need a `from`"))?;
    let last_stop = (!rules.options.via.is_empty()).then_some(End::LastStop);
    rules.to = end(
        table,
        "to",
        &rules.options.to,
        layout.has(Slot::ToRow),
        legend,
    )?
    .or(last_stop)
    .ok_or_else(|| Fault::at(table, r#"the rules need a `to`, which may be "anywhere""#))?;
    if let Some(weighted) = table
        .get_ref()
        .get("weighted")
        .filter(|_| rules.options.weighted)
    {
        weigh(legend, weighted)?;
    }
    Ok(rules)
}

/// A rule's values as the command line would spell them: one, or a list where it may be repeated.
fn values(key: &Spanned<String>, value: &Spanned<Value>) -> Result<Vec<String>> {
    let name = key.get_ref().as_str();
    let known = NUMERIC.contains(&name) || OTHERS.contains(&name);
    let Some(spec) = OPTIONS.iter().find(|spec| known && spec.name == name) else {
        return Err(fault::unknown_key(key, &[&OTHERS[..], &NUMERIC].concat()));
    };
    let values = match (value.get_ref(), spec.takes) {
        (Value::Array(values), Takes::Many(_)) => &values[..],
        (value, _) => std::slice::from_ref(value),
    };
    let texts: Option<Vec<String>> = values.iter().map(fault::literal).collect();
    texts.ok_or_else(|| {
        let or_list = if matches!(spec.takes, Takes::Many(_)) {
            ", or a list of them"
        } else {
            ""
        };
        Fault::at(
            value,
            format!("`{name}` takes one string or number{or_list}"),
        )
    })
}

/// The places that the option `name` has just added, each with the role that it gives.
fn newest_places<'a>(options: &'a Options, name: &str) -> Vec<(Role, &'a Spot)> {
    let key = options.key.last();
    let places = match name {
        "wall" => vec![(Role::Wall, options.wall.last())],
        "from" => vec![(Role::Start, options.from.last())],
        "to" => vec![(Role::Goal, options.to.last())],
        "via" => vec![(Role::Stop, options.via.last())],
        "collect" => vec![(Role::Collect, options.collect.last())],
        "hazard" => vec![(Role::Hazard, options.hazard.last())],
        "turn-at" => vec![(Role::TurnAt, options.turn_at.last())],
        "cost" => vec![(Role::Cost, options.cost.last().map(|(cells, _)| cells))],
        "key" => vec![
            (Role::Key, key.map(|(keys, _)| keys)),
            (Role::Door, key.map(|(_, doors)| doors)),
        ],
        _ => Vec::new(),
    };
    places
        .into_iter()
        .filter_map(|(role, spot)| Some((role, spot?)))
        .collect()
}

/// The symbols that a place names, which must be in the legend. Other kinds of place name none.
fn symbols(
    spot: &Spot,
    layout: &Layout,
    legend: &Legend,
    place: &Spanned<Value>,
) -> Result<Vec<Symbol>> {
    let Some(text) = spot.text().filter(|_| spot.is_symbols()) else {
        return Ok(Vec::new());
    };
    require(!text.is_empty(), place, "a place cannot be empty")?;
    let texts = match layout.grid {
        GridForm::Text => text.chars().map(String::from).collect(),
        GridForm::Spaced | GridForm::Matrix => vec![text.to_owned()],
    };
    let find = |symbol: &String| {
        legend.find(symbol).ok_or_else(|| {
            Fault::at(
                place,
                format!(
                    "`{symbol}` is not in the legend; a place is symbols of {}, ROW,COL, \
                 top-left, bottom-right, edge or anywhere",
                    legend.alphabet()
                ),
            )
        })
    };
    texts.iter().map(find).collect()
}

fn assign(
    roles: &[(Symbol, Role, &Spanned<Value>)],
    rules: &mut Rules,
    legend: &mut Legend,
) -> Result<()> {
    for &(symbol, role, _) in roles {
        let entry = &mut legend.entries[usize::from(symbol)];
        entry.role = entry.role.min(role);
        if role != Role::Wall && !rules.sought.contains(&symbol) {
            rules.sought.push(symbol);
        }
    }
    for &(symbol, role, place) in roles {
        if role == Role::Start && legend[symbol].role == Role::Wall {
            let name = legend.name(symbol);
            return Err(Fault::at(
                place,
                format!("{name} is a wall, so no route can start there"),
            ));
        }
    }
    Ok(())
}

/// How one end is known, if it is.
fn end(
    table: &Spanned<Table>,
    name: &str,
    spots: &[Spot],
    is_given: bool,
    legend: &Legend,
) -> Result<Option<End>> {
    if let Some(value) = table.get_ref().get(name).filter(|_| is_given) {
        return Err(Fault::at(
            value,
            format!("`{name}` contradicts `{name}-row` in [input]"),
        ));
    }
    let text = match spots {
        [] => return Ok(is_given.then_some(End::Given)),
        [spot] => spot.text().unwrap_or_default(),
        _ => return Ok(Some(End::Several)),
    };
    let cell = text.split_once(',').and_then(|(row, col)| {
        Some(Cell::new(
            row.trim().parse().ok()?,
            col.trim().parse().ok()?,
        ))
    });
    Ok(Some(match text {
        "top-left" => End::At(Cell::new(0, 0)),
        "bottom-right" => End::BottomRight,
        _ => (cell.map(End::At).or(legend.find(text).map(End::Marked))).unwrap_or(End::Several),
    }))
}

/// Marks the numbers of a weighted grid as costs.
fn weigh(legend: &mut Legend, place: &Spanned<Value>) -> Result<()> {
    for entry in legend
        .entries
        .iter_mut()
        .filter(|entry| entry.role != Role::Wall)
    {
        let Ok(cost) = entry.text.parse::<i32>() else {
            continue;
        };
        require(
            cost >= 0,
            place,
            &format!("`{cost}` would be a negative cost; make it a `wall`"),
        )?;
        entry.role = entry.role.min(Role::Cost);
    }
    Ok(())
}
