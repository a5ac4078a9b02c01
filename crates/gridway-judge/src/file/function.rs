//! The section `[function]`.

use toml::Spanned;

use super::fault::{Fault, Result, is_identifier, require};
use super::schema;
use crate::{
    Argument, ArgumentKind, Function, GridForm, Layout, ListKind, Output, OutputKind, Returns, Slot,
};

pub fn function(file: &schema::File, layout: &Layout, output: &Output) -> Result<Option<Function>> {
    let Some(function) = &file.function else {
        return Ok(None);
    };
    let grid_kind = match layout.grid {
        GridForm::Text => Some(ArgumentKind::Strings),
        GridForm::Matrix => Some(ArgumentKind::Matrix),
        GridForm::Characters => Some(ArgumentKind::Characters),
        GridForm::None => None,
        GridForm::Spaced => {
            let grid = &file.input.get_ref().grid;
            return Err(Fault::at(
                grid,
                "a function takes `text`, `characters` or a `matrix`",
            ));
        }
    };
    let is_number = |slot: &Slot| match *slot {
        Slot::Records(list) => !matches!(layout.lists[list].kind, ListKind::Keys { .. }),
        _ => !matches!(slot, Slot::FromSquare | Slot::ToSquare | Slot::Layers),
    };
    let mut slots = layout.header.iter().chain(&layout.footer).flatten();
    require(
        slots.all(is_number),
        &function.name,
        "a function takes no square, layers or word of keys",
    )?;
    let kind = |line: &Vec<Slot>| match line[..] {
        [Slot::Records(_)] => ArgumentKind::Matrix,
        [_] => ArgumentKind::Integer,
        _ => ArgumentKind::List,
    };
    let kinds = layout.header.iter().map(kind).chain(grid_kind);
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
    if let Some(in_place) = &function.in_place {
        let fits = layout.grid == GridForm::Matrix && output.kind == OutputKind::Costs;
        require(
            fits,
            in_place,
            r#"`in-place` needs a `matrix`, and kind = "costs""#,
        )?;
    }
    let in_place = function
        .in_place
        .as_ref()
        .is_some_and(|in_place| *in_place.get_ref());
    Ok(Some(Function {
        name: identifier(&function.name)?,
        class: function.class.as_ref().map(identifier).transpose()?,
        arguments: arguments.collect::<Result<_>>()?,
        returns: match (output.kind, &*output.found) {
            _ if in_place => Returns::InPlace(layout.header.len()),
            (OutputKind::Costs, _) => Returns::Matrix,
            (_, "true" | "false") => Returns::Bool,
            (_, found) if found.starts_with('"') => Returns::Text,
            _ => Returns::Integer,
        },
    }))
}

/// These names go into the source of drivers, so they must be nothing but names.
fn identifier(name: &Spanned<String>) -> Result<String> {
    let message = "expected a name of letters, digits and `_` that starts with no digit";
    require(is_identifier(name.get_ref()), name, message)?;
    Ok(name.get_ref().clone())
}
