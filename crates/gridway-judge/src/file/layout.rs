//! The sections `[input]` and `[function]`.

use toml::Spanned;

use super::fault::{Fault, Result, require};
use super::schema;
use crate::{Argument, ArgumentKind, Cases, Function, GridForm, Layout, Slot};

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
        first_index: 0,
        square: file.limits.contains_key("size"),
        bracketed: file.function.is_some(),
    };
    for line in &input.header {
        let slots = slots(line, &mut layout)?;
        layout.header.push(slots);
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
            "a footer needs `rows` or `size` in the header, to show where the grid ends",
        )?;
        layout.footer.push(slots);
    }
    layout.square |= layout.has(Slot::Size);
    if let Some(first) = &input.first_index {
        layout.first_index = *first.get_ref();
        require(layout.first_index <= 1, first, "expected 0 or 1")?;
    }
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
    matches!(slot, Slot::Rows | Slot::Cols | Slot::Size)
}

fn knows_last_row(layout: &Layout) -> bool {
    layout.grid == GridForm::Matrix || layout.has(Slot::Rows) || layout.has(Slot::Size)
}

/// Reads the names on one line, and adds the problem's own to `layout.numbers`.
fn slots(line: &Spanned<String>, layout: &mut Layout) -> Result<Vec<Slot>> {
    let mut slots = Vec::new();
    for name in line.get_ref().split_whitespace() {
        let slot = match Slot::NAMED.iter().find(|(known, _)| *known == name) {
            Some(&(_, slot)) => slot,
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
                     or a name of your own that starts with a capital"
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
                Slot::Size | Slot::Number(_) => continue,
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

pub fn function(file: &schema::File, layout: &Layout) -> Result<Option<Function>> {
    let Some(function) = &file.function else {
        return Ok(None);
    };
    let grid = &file.input.get_ref().grid;
    let grid_kind = match layout.grid {
        GridForm::Text => ArgumentKind::Strings,
        GridForm::Matrix => ArgumentKind::Matrix,
        GridForm::Spaced => return Err(Fault::at(grid, "a function takes `text` or a `matrix`")),
    };
    require(
        grid_kind == ArgumentKind::Matrix || layout.footer.is_empty(),
        grid,
        "an array of strings must be a function's last argument",
    )?;
    let kind = |line: &Vec<Slot>| match line.len() {
        1 => ArgumentKind::Integer,
        _ => ArgumentKind::List,
    };
    let kinds = layout.header.iter().map(kind).chain([grid_kind]);
    let kinds: Vec<_> = kinds.chain(layout.footer.iter().map(kind)).collect();
    let names = function.arguments.get_ref();
    if names.len() != kinds.len() {
        return Err(Fault::at(
            &function.arguments,
            format!(
                "expected {} names: one for each header line, the grid and each footer line",
                kinds.len()
            ),
        ));
    }
    let arguments = names.iter().zip(kinds).map(|(name, kind)| {
        let name = identifier(name)?;
        Ok(Argument { name, kind })
    });
    Ok(Some(Function {
        name: identifier(&function.name)?,
        class: function.class.as_ref().map(identifier).transpose()?,
        arguments: arguments.collect::<Result<_>>()?,
    }))
}

/// These names go into the source of drivers, so they must be nothing but names.
fn identifier(name: &Spanned<String>) -> Result<String> {
    let message = "expected a name of letters, digits and `_` that starts with no digit";
    require(is_identifier(name.get_ref()), name, message)?;
    Ok(name.get_ref().clone())
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}
