//! What a problem asks of each case, in the command line's options.

use gridway::Cell;
use gridway_io::query::{self, OPTIONS, Options, Shape, Spec, Spot, Stage, Value};

use crate::legend::spell_range;
use crate::place::{Band, Names, Term};
use crate::{Amount, Case, Layout, Legend, ListKind, Role, Source, Symbol};

/// In a row of the move table, the number of the cell that the move leaves.
pub(crate) const HERE: &str = "here";

/// The rules of a problem. One that has none only describes its inputs.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// Each option's name and value as the file gives them, one for each time that it is given.
    pub written: Vec<(String, Value)>,
    /// The options when every number of the input is 1. They show which rules there are.
    pub options: Options,
    /// The symbols that the rules name, other than as walls.
    pub sought: Vec<Symbol>,
    /// Whether the command line reads every place as the file does, and all walls are symbols.
    pub(crate) is_plain: bool,
    pub(crate) from: End,
    pub(crate) to: End,
}

/// How the start, or the goal, is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum End {
    /// The input gives its row and column.
    Given,
    At(Cell),
    /// Whether in the last row, and whether in the last column.
    Corner(bool, bool),
    /// The cells that hold one symbol.
    Marked(Symbol),
    /// Any other place.
    Several,
    /// No goal is named, so the route ends at its last stop.
    LastStop,
    #[default]
    Unnamed,
}

impl End {
    pub fn is_fixed(self) -> bool {
        matches!(self, Self::Given | Self::At(_) | Self::Corner(..))
    }

    /// Its cell on a board of this size, if it is a corner or a given cell.
    pub fn cell(self, [rows, cols]: [usize; 2], given: Option<Cell>) -> Option<Cell> {
        let index = |is_last, count: usize| {
            if is_last {
                count.checked_sub(1)
            } else {
                Some(0)
            }
        };
        match self {
            Self::Given => given,
            Self::At(cell) => Some(cell),
            Self::Corner(low, far) => Some(Cell::new(index(low, rows)?, index(far, cols)?)),
            _ => None,
        }
    }
}

/// The options that a problem may use.
pub(crate) fn offered() -> impl Iterator<Item = &'static Spec> + Clone {
    // A legend lists every symbol, so `wall` says all that `floor` could.
    let is_offered =
        |spec: &&Spec| !matches!(spec.stage, Stage::File | Stage::Question) && spec.name != "floor";
    OPTIONS.iter().filter(is_offered)
}

/// What is wrong with the rules, and the index of the one at fault if there is one.
pub(crate) type Mistake = (Option<usize>, String);

impl Rules {
    /// Checks the rules, and gives each symbol's role under them.
    pub(crate) fn new(
        written: Vec<(String, Value)>,
        names: Names,
    ) -> Result<(Self, Vec<Role>), Mistake> {
        let mut rules = Self {
            is_plain: true,
            ..Self::default()
        };
        let mut roles = vec![Role::Floor; names.legend.entries.len()];
        let (ones, mut starts) = (Case::filled(names.layout, 1), Vec::new());
        for (index, (name, value)) in written.iter().enumerate() {
            let at_rule = |message| (Some(index), message);
            let mut alone = Options::default();
            add(&mut alone, name, value, names, &ones).map_err(at_rule)?;
            add(&mut rules.options, name, value, names, &ones).map_err(at_rule)?;
            if let Some(numbers) = numbered_by(name, value) {
                names.terms(numbers).map_err(at_rule)?;
                rules.is_plain = false;
            }
            rules.is_plain &= !reads_here(value) && name != "heights";
            for (spec, role, spot) in alone.places() {
                let (place, role) = (place_text(&spot), legend_role(spec, role));
                if names.uses(&place, |term| matches!(term, Term::Found(_))) {
                    return Err(at_rule(format!("`{place}` is known only after the search")));
                }
                let (symbols, is_whole) = names.symbols(&place).map_err(at_rule)?;
                rules.is_plain &= names.is_plain(&place) && (is_whole || role != Role::Wall);
                for symbol in symbols {
                    roles[usize::from(symbol)] = role.min(roles[usize::from(symbol)]);
                    starts.extend((role == Role::Start).then_some((index, symbol)));
                    if role != Role::Wall && !rules.sought.contains(&symbol) {
                        rules.sought.push(symbol);
                    }
                }
            }
        }
        let is_wall = |&(_, symbol): &(usize, Symbol)| roles[usize::from(symbol)] == Role::Wall;
        if let Some((index, symbol)) = starts.into_iter().find(is_wall) {
            let name = names.legend.name(symbol);
            return Err((
                Some(index),
                format!("{name} is a wall, so no route can start there"),
            ));
        }
        rules.written = written;
        rules.is_plain &= !names.legend.is_wide();
        rules.find_ends(names)?;
        rules.add_roles(names, &mut roles)?;
        Ok((rules, roles))
    }

    /// The value of a rule, or the last of several.
    pub fn get(&self, name: &str) -> Option<&Value> {
        Some(&self.written[self.position(name)?].1)
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.written.iter().rposition(|(own, _)| own == name)
    }

    /// The place that numbers the cells for `weighted` or `heights`, if it is not the grid.
    pub(crate) fn numbered_by(&self, name: &str) -> Option<&str> {
        numbered_by(name, self.get(name)?)
    }

    fn find_ends(&mut self, names: Names) -> Result<(), Mistake> {
        let (layout, options) = (names.layout, &self.options);
        let end = |index: usize, name: &str, spots: &[Spot]| {
            let trips = layout.trips().map(|list| &layout.lists[list]);
            if layout.given_ends()[index] || trips.is_some_and(|list| list.has_cell(index)) {
                let contradiction = format!("`{name}` contradicts `{name}-row` in [input]");
                let named = self
                    .position(name)
                    .map(|index| (Some(index), contradiction));
                return named.map_or(Ok(End::Given), Err);
            }
            let place = spots.iter().map(place_text).collect::<Vec<_>>().join(" ");
            Ok(match names.terms(&place).as_deref() {
                _ if spots.is_empty() => End::Unnamed,
                Ok(&[Term::At(cell)]) => End::At(cell),
                Ok(&[Term::Block(rows, cols)]) if rows != Band::All && cols != Band::All => {
                    End::Corner(rows == Band::Last, cols == Band::Last)
                }
                Ok([Term::Symbols(symbols)]) if symbols.len() == 1 => End::Marked(symbols[0]),
                _ => End::Several,
            })
        };
        (self.from, self.to) = (end(0, "from", &options.from)?, end(1, "to", &options.to)?);
        if self.to == End::Unnamed && !self.options.via.is_empty() {
            self.to = End::LastStop;
        }
        match self.from {
            End::Unnamed => Err((None, "the rules need a `from`".into())),
            _ => Ok(()),
        }
    }

    /// Gives a role to the numbers of a weighted grid, and to what distances are taken from.
    fn add_roles(&self, names: Names, roles: &mut [Role]) -> Result<(), Mistake> {
        for definition in names.places {
            if let Source::Distance(from) | Source::Sight { from, .. } = &definition.source {
                for symbol in names.symbols(from).unwrap_or_default().0 {
                    roles[usize::from(symbol)] = Role::Landmark.min(roles[usize::from(symbol)]);
                }
            }
        }
        if !self.options.weighted || self.numbered_by("weighted").is_some() {
            return Ok(());
        }
        let entries = names.legend.entries.iter().zip(roles);
        for (entry, role) in entries.filter(|(_, role)| **role != Role::Wall) {
            let Some(least) = entry.numbers.as_ref().map(|numbers| *numbers.start()) else {
                continue;
            };
            if least < 0 {
                let message = format!("`{least}` would be a negative cost; make it a `wall`");
                return Err((self.position("weighted"), message));
            }
            *role = Role::Cost.min(*role);
        }
        Ok(())
    }
}

impl Case {
    /// A case with no cells and no records, whose sides and numbers all have one value.
    pub(crate) fn filled(layout: &Layout, value: usize) -> Self {
        Self {
            rows: value,
            cols: value,
            numbers: vec![value as i64; layout.numbers.len()],
            lists: vec![Vec::new(); layout.lists.len()],
            ..Self::default()
        }
    }
}

/// Gives `options` one rule as it is in `case`. Places stay text, and the cells' numbers are the map's.
pub(crate) fn add(
    options: &mut Options,
    name: &str,
    value: &Value,
    names: Names,
    case: &Case,
) -> Result<(), String> {
    let spec = offered().find(|spec| spec.name == name);
    let spec = spec.ok_or_else(|| format!("there is no rule `{name}`"))?;
    let value = match numbered_by(name, value) {
        Some(_) if name == "heights" => "map".into(),
        Some(_) => Value::Truth(true),
        None => filled(value, spec.shape, names.layout, case),
    };
    each_symbol(spec, value, names)
        .iter()
        .try_for_each(|value| {
            let added = options.add(spec, value);
            added.map_err(|error| error.message().trim_start_matches('-').to_owned())
        })
}

fn numbered_by<'a>(name: &str, value: &'a Value) -> Option<&'a str> {
    match (name, value) {
        ("weighted" | "heights", Value::Text(place))
            if place.starts_with(char::is_uppercase) && !place.contains('=') =>
        {
            Some(place)
        }
        _ => None,
    }
}

/// The value with the case's numbers in place of their names.
fn filled(value: &Value, shape: Shape, layout: &Layout, case: &Case) -> Value {
    let fill = |value, shape| filled(value, shape, layout, case);
    let amount = |text: &str| Amount::parse(&text.replace(HERE, "1"), &layout.numbers);
    match (value, shape) {
        (_, Shape::Place | Shape::Switch | Shape::Heights | Shape::Word(_) | Shape::Words)
        | (Value::Text(_), Shape::Range) => value.clone(),
        (Value::List(items), Shape::Tuple(parts)) if items.len() == parts.len() => Value::List(
            items
                .iter()
                .zip(parts)
                .map(|(item, part)| fill(item, part.1))
                .collect(),
        ),
        (Value::Text(text), Shape::Tuple([.., (_, last)])) => match text.rsplit_once('=') {
            Some((left, right)) => Value::Text(format!(
                "{left}={}",
                filled(&right.into(), *last, layout, case)
            )),
            None => value.clone(),
        },
        (Value::List(items), _) => {
            Value::List(items.iter().map(|item| fill(item, shape)).collect())
        }
        (Value::Record(fields), _) => Value::Record(
            (fields.iter())
                .map(|(name, value)| {
                    let value = match name.as_str() {
                        "leaving" | "landing" | "mode" | "then" => value.clone(),
                        "by" => offsets(value, layout, case).unwrap_or_else(|| fill(value, shape)),
                        _ => fill(value, shape),
                    };
                    (name.clone(), value)
                })
                .collect(),
        ),
        (Value::Text(text), _) => {
            amount(text).map_or(value.clone(), |it| Value::Whole(it.of(case)))
        }
        _ => value.clone(),
    }
}

/// The offsets that fit the board, of a list of moves or of `squared N`. A wait, which makes no
/// route better, stands in for none.
fn offsets(by: &Value, layout: &Layout, case: &Case) -> Option<Value> {
    let (by, rows, cols) = (by.text()?, case.rows as i64, case.cols as i64);
    let mut offsets: Vec<[i64; 2]> = match by.strip_prefix("squared ") {
        Some(amount) => {
            let square = Amount::parse(amount, &layout.numbers)?.of(case);
            let ends = (1 - rows..rows).filter_map(|down| {
                let rest = square.checked_sub(down * down)?;
                let right = rest.checked_isqrt().filter(|right| right * right == rest)?;
                Some([[down, right], [down, -right]])
            });
            ends.flatten().collect()
        }
        None => {
            let mut lists = layout.lists.iter();
            let list = lists.position(|list| list.name == by && list.kind == ListKind::Moves)?;
            case.lists[list]
                .iter()
                .map(|record| record.numbers)
                .collect()
        }
    };
    offsets.retain(|[down, right]| {
        (1 - rows..rows).contains(down) && (1 - cols..cols).contains(right)
    });
    offsets.sort_unstable();
    offsets.dedup();
    offsets.extend(offsets.is_empty().then_some([0, 0]));
    let pair = |offset: [i64; 2]| Value::List(offset.map(Value::Whole).into());
    Some(Value::List(offsets.into_iter().map(pair).collect()))
}

/// Where the order or the pairing of places matters, ranges stand for a rule for each symbol.
fn each_symbol(spec: &Spec, value: Value, names: Names) -> Vec<Value> {
    let parts: Vec<Value> = match (&value, spec.shape) {
        (Value::Text(text), Shape::Tuple(_)) => text.split('=').map(Value::from).collect(),
        (Value::List(items), Shape::Tuple(_)) => items.clone(),
        (Value::Text(_), _) if spec.role(0) == query::Role::Stop => vec![value.clone()],
        _ => Vec::new(),
    };
    let spelled = |part: &Value| {
        let range = part
            .text()
            .filter(|text| names.legend.find(text).is_none())?;
        spell_range(&range, names.layout.grid.is_text())
    };
    let ranges: Vec<Option<Vec<String>>> = parts.iter().map(spelled).collect();
    let mut lengths = ranges.iter().flatten().map(Vec::len);
    let Some(count) = lengths
        .next()
        .filter(|&first| lengths.all(|length| length == first))
    else {
        return vec![value];
    };
    let nth = |index: usize| {
        let pairs = parts.iter().zip(&ranges);
        let mut parts: Vec<Value> = pairs
            .map(|(part, range)| {
                range
                    .as_ref()
                    .map_or(part.clone(), |all| all[index].as_str().into())
            })
            .collect();
        if parts.len() == 1 {
            parts.remove(0)
        } else {
            Value::List(parts)
        }
    };
    (0..count).map(nth).collect()
}

/// Whether this row of a move table stands for one row for each number in the grid.
pub(crate) fn reads_here(row: &Value) -> bool {
    let is_number = |name: &str| matches!(name, "by" | "reach" | "length" | "fee");
    let reads = |(name, value): &(String, Value)| is_number(name) && in_words(value).contains(HERE);
    matches!(row, Value::Record(fields) if fields.iter().any(reads))
}

/// The value with each `old` in its texts made `new`.
pub(crate) fn replaced(value: &Value, old: &str, new: &str) -> Value {
    let again = |value| replaced(value, old, new);
    match value {
        Value::Text(text) => Value::Text(text.replace(old, new)),
        Value::List(items) => Value::List(items.iter().map(again).collect()),
        Value::Record(fields) => Value::Record(
            fields
                .iter()
                .map(|(name, value)| (name.clone(), again(value)))
                .collect(),
        ),
        _ => value.clone(),
    }
}

/// A value in full, for people to read.
pub(crate) fn in_words(value: &Value) -> String {
    match value {
        Value::List(items) => format!(
            "[{}]",
            items.iter().map(in_words).collect::<Vec<_>>().join(",")
        ),
        Value::Record(fields) => {
            let fields = fields
                .iter()
                .map(|(name, value)| format!("{name}={}", in_words(value)));
            fields.collect::<Vec<_>>().join(" ")
        }
        _ => value.to_string(),
    }
}

/// A place that is still text, as one string of words.
pub(crate) fn place_text(spot: &Spot) -> String {
    match spot {
        Spot::Union(spots) => spots.iter().map(place_text).collect::<Vec<_>>().join(" "),
        _ => spot.text().unwrap_or_default().to_owned(),
    }
}

/// What a place makes of the symbols that it names.
fn legend_role(spec: &Spec, role: query::Role) -> Role {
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
        _ if spec.name == "portals" => Role::Landmark,
        _ => Role::Floor,
    }
}

impl Legend {
    pub(crate) fn assign(&mut self, roles: Vec<Role>) {
        for (entry, role) in self.entries.iter_mut().zip(roles) {
            entry.role = role;
        }
    }
}
