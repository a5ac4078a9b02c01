//! The section `[rules]`. Its keys are options of `solve`, and their values mean the same.

use gridway::Cell;
use gridway_io::query::{self, OPTIONS, Options, Shape, Spec, Spot, Stage};
use toml::{Spanned, Value};

use super::fault::{self, Fault, Result, require};
use super::schema::{self, Table};
use crate::rules::End;
use crate::{GridForm, Layout, Legend, Role, Rules, Slot, Symbol};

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
        let spec = spec(key)?;
        for given in values(spec, value.get_ref()) {
            let text = given.text();
            let is_named = |number: &String| text.as_deref() == Some(number);
            let number = layout.numbers.iter().position(is_named);
            let mut alone = Options::default();
            match (number, spec.shape) {
                (Some(number), Shape::Count | Shape::Amount) => {
                    rules.bound.push((spec.name.to_owned(), number));
                }
                _ => (rules.options.add(spec, &given))
                    .and_then(|()| alone.add(spec, &given))
                    .map_err(|error| Fault::option(value, &error))?,
            }
            for (_, role, spot) in alone.places() {
                let (role, symbols) = (legend_role(role), symbols(&spot, layout, legend, value)?);
                require(
                    role != Role::Wall || !symbols.is_empty(),
                    value,
                    "walls must be symbols",
                )?;
                roles.extend(symbols.into_iter().map(|symbol| (symbol, role, value)));
            }
            let texts = match text {
                Some(text) => vec![(spec.name, text.into_owned())],
                None => alone.spell(),
            };
            let written = texts
                .into_iter()
                .map(|(name, text)| (name.to_owned(), text));
            rules.written.extend(written);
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

/// The option that a key names.
fn spec(key: &Spanned<String>) -> Result<&'static Spec> {
    let is_offered = |spec: &&Spec| !matches!(spec.stage, Stage::File | Stage::Question);
    let offered = || OPTIONS.iter().filter(is_offered);
    let spec = offered().find(|spec| spec.name == key.get_ref());
    spec.ok_or_else(|| fault::unknown_key(key, &offered().map(|s| s.name).collect::<Vec<_>>()))
}

/// A rule's values: one, or a list where the option may be repeated.
fn values(spec: &Spec, value: &Value) -> Vec<query::Value> {
    match converted(value) {
        query::Value::List(values) if spec.repeats => values,
        value => vec![value],
    }
}

fn converted(value: &Value) -> query::Value {
    match value {
        Value::String(text) => query::Value::Text(text.clone()),
        Value::Integer(number) => query::Value::Whole(*number),
        Value::Float(number) => query::Value::Text(number.to_string()),
        Value::Boolean(truth) => query::Value::Truth(*truth),
        Value::Datetime(date) => query::Value::Text(date.to_string()),
        Value::Array(values) => query::Value::List(values.iter().map(converted).collect()),
        Value::Table(table) => {
            let fields = table.iter().map(|(name, v)| (name.clone(), converted(v)));
            query::Value::Record(fields.collect())
        }
    }
}

/// What a place makes of the symbols that it names.
fn legend_role(role: query::Role) -> Role {
    match role {
        query::Role::Wall => Role::Wall,
        query::Role::Start => Role::Start,
        query::Role::Goal => Role::Goal,
        query::Role::Stop => Role::Stop,
        query::Role::Collect => Role::Collect,
        query::Role::Key => Role::Key,
        query::Role::Door => Role::Door,
        query::Role::Hazard => Role::Hazard,
        query::Role::TurnSpot => Role::TurnAt,
        query::Role::Cost => Role::Cost,
        _ => Role::Floor,
    }
}

/// The symbols that a place names, which must be in the legend. Other kinds of place name none.
fn symbols(
    spot: &Spot,
    layout: &Layout,
    legend: &Legend,
    place: &Spanned<Value>,
) -> Result<Vec<Symbol>> {
    if let Spot::Union(spots) = spot {
        let each = spots
            .iter()
            .map(|spot| symbols(spot, layout, legend, place));
        return Ok(each.collect::<Result<Vec<_>>>()?.concat());
    }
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
