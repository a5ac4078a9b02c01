//! The section `[input]`.

use toml::Spanned;

use super::fault::{self, Fault, Result, is_identifier, require};
use super::{lists, schema};
use crate::{Cases, GridForm, Layout, ListKind, Slot};

pub fn layout(file: &schema::File) -> Result<Layout> {
    let input = file.input.get_ref();
    let mut layout = Layout {
        header: Vec::new(),
        grid: *input.grid.get_ref(),
        footer: Vec::new(),
        cases: input
            .cases
            .as_ref()
            .map_or(Cases::One, |cases| *cases.get_ref()),
        numbers: Vec::new(),
        lists: lists::lists(&file.lists)?,
        first_index: 0,
        fixed: [None; 2],
        spaced_layers: input.spaced_layers,
        square: file.limits.contains_key("size"),
        bracketed: file.function.is_some(),
    };
    for line in &input.header {
        let slots = slots(line, &mut layout)?;
        layout.header.push(slots);
    }
    let is_open_ended = layout.grid == GridForm::None || layout.cases != Cases::One;
    if is_open_ended || !(input.footer.is_empty() || knows_last_row(&layout)) {
        layout.fixed = ["rows", "cols"].map(|side| {
            let range = fault::range(file.limits.get(side).or(file.limits.get("size"))?.get_ref())?;
            usize::try_from(*range.start())
                .ok()
                .filter(|_| range.start() == range.end())
        });
    }
    for line in &input.footer {
        let slots = slots(line, &mut layout)?;
        require(
            !slots.iter().any(is_side),
            line,
            "the grid's size must come before the grid",
        )?;
        require(
            knows_last_row(&layout),
            line,
            "a footer needs `rows` or `size` in the header, or one size in [limits], to show where the grid ends",
        )?;
        layout.footer.push(slots);
    }
    layout.square |= layout.has(Slot::Size);
    if let Some(first) = &input.first_index {
        layout.first_index = i64::from(*first.get_ref());
        require(
            layout.first_index <= 1,
            first,
            "expected 0 or 1, or a negative number",
        )?;
    }
    let has_side =
        |slot, fixed: Option<usize>| layout.has(slot) || layout.has(Slot::Size) || fixed.is_some();
    let has_size = has_side(Slot::Rows, layout.fixed[0]) && has_side(Slot::Cols, layout.fixed[1]);
    let (is_bare, has_layers) = (layout.grid == GridForm::None, layout.has(Slot::Layers));
    let message = "this needs both sides in the header, or one size in [limits]";
    require(has_size || !(is_bare || has_layers), &input.grid, message)?;
    require(!(is_bare && has_layers), &input.grid, "layers need a grid")?;
    require(
        !(is_bare && layout.header.is_empty() && layout.footer.is_empty()),
        &input.grid,
        "with no grid, the input needs a header",
    )?;
    check_lists(&layout, file)?;
    check_slots(&layout, file)?;
    if let Some(cases) = input.cases.as_ref().filter(|_| layout.cases != Cases::One) {
        require(
            file.function.is_none(),
            cases,
            "a function is called with one case",
        )?;
        require(
            knows_last_row(&layout),
            cases,
            "several cases need `rows` or `size` in the header, to show where each grid ends",
        )?;
        require(
            layout.cases != Cases::UntilZeros
                || layout
                    .header
                    .first()
                    .is_some_and(|line| line.iter().any(is_side)),
            cases,
            "a line of zeros can end the input only if the first header line holds a size",
        )?;
    }
    Ok(layout)
}

fn is_side(slot: &Slot) -> bool {
    matches!(slot, Slot::Rows | Slot::Cols | Slot::Size | Slot::Layers)
}

fn knows_last_row(layout: &Layout) -> bool {
    let is_array = layout.bracketed || !matches!(layout.grid, GridForm::Text | GridForm::Spaced);
    is_array || layout.has(Slot::Rows) || layout.has(Slot::Size) || layout.fixed[0].is_some()
}

/// Fails unless each list stands in the input, where a reader can tell how long it is.
fn check_lists(layout: &Layout, file: &schema::File) -> Result<()> {
    let slots: Vec<Slot> = layout
        .header
        .iter()
        .chain(&layout.footer)
        .flatten()
        .copied()
        .collect();
    for (index, (key, _)) in schema::in_order(&file.lists).into_iter().enumerate() {
        let (list, name) = (&layout.lists[index], key.get_ref());
        let find = |wanted| slots.iter().position(|&slot| slot == wanted);
        let records = find(Slot::Records(index));
        require(
            records.is_some(),
            key,
            &format!("the header or the footer needs a line \"{name}...\""),
        )?;
        let is_last = records == Some(slots.len() - 1)
            && layout.cases == Cases::One
            && (layout.grid == GridForm::None || !layout.footer.is_empty());
        let has_end = is_last
            || layout.bracketed
            || list.count.start() == list.count.end()
            || matches!(list.kind, ListKind::Keys { .. });
        let is_counted = find(Slot::Length(index)).map_or(has_end, |length| Some(length) < records);
        require(
            is_counted,
            key,
            &format!("an earlier line must give their number, as `{name}`"),
        )?;
    }
    Ok(())
}

/// Reads the names on one line, and adds the problem's own to `layout.numbers`.
fn slots(line: &Spanned<String>, layout: &mut Layout) -> Result<Vec<Slot>> {
    let mut slots = Vec::new();
    for name in line.get_ref().split_whitespace() {
        let list = layout
            .lists
            .iter()
            .position(|list| list.name == name.trim_end_matches("..."));
        let slot = match Slot::NAMED.iter().find(|(known, _)| *known == name) {
            Some(&(_, slot)) => slot,
            None if list.is_some() && name.ends_with("...") => {
                require(
                    line.get_ref().trim() == name,
                    line,
                    "a list's records stand alone",
                )?;
                Slot::Records(list.unwrap_or(0))
            }
            None if list.is_some() => Slot::Length(list.unwrap_or(0)),
            // Capitals keep the user's names apart from every key, now and later.
            None if name.starts_with(|first: char| first.is_ascii_uppercase())
                && is_identifier(name) =>
            {
                let known = layout.numbers.iter().position(|known| known == name);
                Slot::Number(known.unwrap_or_else(|| {
                    layout.numbers.push(name.to_owned());
                    layout.numbers.len() - 1
                }))
            }
            None => {
                let known = Slot::NAMED.map(|(name, _)| name).join("`, `");
                return Err(Fault::at(
                    line,
                    format!(
                        "unknown number `{name}`; expected one of `{known}`, \
                     a list of [lists], or a name of your own that starts with a capital"
                    ),
                ));
            }
        };
        let is_new = !slots.contains(&slot) && !layout.has(slot);
        require(is_new, line, &format!("`{name}` is given twice"))?;
        slots.push(slot);
    }
    require(
        !slots.is_empty(),
        line,
        "expected the names of the line's numbers",
    )?;
    Ok(slots)
}

fn check_slots(layout: &Layout, file: &schema::File) -> Result<()> {
    let input = file.input.get_ref();
    let mut lines = input.header.iter().chain(&input.footer);
    let slots = layout.header.iter().chain(&layout.footer);
    for (slots, line) in slots.zip(&mut lines) {
        for &slot in slots {
            let (other, belongs) = match slot {
                Slot::Rows | Slot::Cols => (Slot::Size, false),
                Slot::FromRow => (Slot::FromCol, true),
                Slot::FromCol => (Slot::FromRow, true),
                Slot::ToRow => (Slot::ToCol, true),
                Slot::ToCol => (Slot::ToRow, true),
                Slot::FromSquare => (Slot::FromRow, false),
                Slot::ToSquare => (Slot::ToRow, false),
                _ => continue,
            };
            if layout.has(other) != belongs {
                let relation = if belongs { "needs" } else { "contradicts" };
                let (name, other) = (layout.name(slot), layout.name(other));
                return Err(Fault::at(line, format!("`{name}` {relation} `{other}`")));
            }
        }
    }
    Ok(())
}
