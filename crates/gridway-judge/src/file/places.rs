//! The section `[places]`.

use toml::{Spanned, Value};

use super::fault::{self, Fault, Result, require};
use super::rules::{WAYS, blanks, converted};
use super::schema::{self, Table};
use crate::place::Names;
use crate::rules::in_words;
use crate::{Definition, Source};

/// The most places in a file, which bounds the work of looking their names up.
const MAX_PLACES: usize = 64;
const OFFSETS: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// Each place may name only earlier ones.
pub fn places(table: &Table, names: Names) -> Result<Vec<Definition>> {
    let mut places: Vec<Definition> = Vec::new();
    for (key, value) in schema::in_order(table) {
        let ways = if key.get_ref().contains("{way}") {
            WAYS.len()
        } else {
            1
        };
        for way in 0..ways {
            let turned = |text: &str| {
                let blanks = blanks(way).into_iter().filter(|_| ways > 1);
                blanks.fold(text.to_owned(), |text, (old, new)| text.replace(old, new))
            };
            let name = turned(key.get_ref());
            fault::check_name(&name, key)?;
            let is_new = !names.layout.lists.iter().any(|list| list.name == name)
                && !places.iter().any(|place| place.name == name);
            require(
                is_new,
                key,
                &format!("`{name}` is the name of something else"),
            )?;
            require(
                places.len() < MAX_PLACES,
                key,
                &format!("a file has at most {MAX_PLACES} places"),
            )?;
            let names = Names {
                places: &places,
                ..names
            };
            let definition = definition(name, value, names, &turned)?;
            for input in definition.inputs() {
                names
                    .terms(input)
                    .map_err(|message| Fault::at(value, message))?;
            }
            places.push(definition);
        }
    }
    Ok(places)
}

fn definition(
    name: String,
    value: &Spanned<Value>,
    names: Names,
    turned: &dyn Fn(&str) -> String,
) -> Result<Definition> {
    let place: schema::Place = match value.get_ref() {
        Value::Table(_) => fault::table(value)?,
        cells => schema::Place {
            cells: Some(cells.clone()),
            ..Default::default()
        },
    };
    let text = |part: &Option<Value>| -> Result<Option<String>> {
        let text = part
            .as_ref()
            .map(|part| fault::place(part, value))
            .transpose()?;
        Ok(text.map(|text| turned(&text)))
    };
    let way = |word: &str| {
        let way = WAYS.iter().position(|way| *way == turned(word));
        let way = way.ok_or_else(|| Fault::at(value, "a way is up, down, left or right"))?;
        Ok::<_, Fault>(OFFSETS[way])
    };
    let pair = |pair: &Value| match pair.as_array().map(|pair| &pair[..]) {
        Some([first, second]) => {
            let amount = |part| fault::amount(part, names.layout, value);
            Ok([amount(first)?, amount(second)?])
        }
        _ => Err(Fault::at(
            value,
            "`numbers` is [LEAST, MOST], and `shift` is [DOWN, RIGHT] or a way",
        )),
    };
    let is_sight = place.sight.is_some();
    require(
        is_sight == place.facing.is_some(),
        value,
        "`sight` and `facing` go together",
    )?;
    require(
        is_sight || place.until.is_none(),
        value,
        "`until` needs `sight`",
    )?;
    require(
        place.multiple_of != Some(0),
        value,
        "`multiple-of` is 1 or more",
    )?;
    let (ahead, until) = (
        place.facing.as_deref().map(way).transpose()?,
        text(&place.until)?,
    );
    let sources = [
        text(&place.cells)?.map(Source::Cells),
        text(&place.distance)?.map(Source::Distance),
        text(&place.r#box)?.map(Source::Box),
        text(&place.part)?.map(Source::Part),
        text(&place.sight)?
            .zip(ahead)
            .map(|(from, ahead)| Source::Sight { from, ahead, until }),
    ];
    let mut sources = sources.into_iter().flatten();
    let (Some(source), None) = (sources.next(), sources.next()) else {
        return Err(Fault::at(
            value,
            "give one of `cells`, `distance`, `box`, `part` and `sight`",
        ));
    };
    let shift = place
        .shift
        .map(|shift| match shift.as_str().map(way).transpose()? {
            Some((down, right)) => pair(&vec![down as i64, right as i64].into()),
            None => pair(&shift),
        });
    Ok(Definition {
        name,
        source,
        numbers: place.numbers.as_ref().map(pair).transpose()?,
        multiple_of: place.multiple_of,
        shift: shift.transpose()?,
        within: text(&place.within)?,
        less: text(&place.less)?,
        written: turned(&in_words(&converted(value.get_ref()))),
    })
}
