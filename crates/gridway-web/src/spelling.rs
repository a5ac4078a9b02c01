//! Options back as the names and values that would set them.

use std::fmt::Debug;

use gridway::Moves;
use gridway_io::query::{Options, Spot};

/// A switch has an empty value.
pub fn spell(options: &Options) -> Vec<Vec<String>> {
    let mut pairs = Vec::new();
    let mut add = |name: &str, value: String| pairs.push(vec![name.to_owned(), value]);
    let places = [
        ("wall", &options.wall),
        ("from", &options.from),
        ("to", &options.to),
        ("via", &options.via),
        ("collect", &options.collect),
        ("turn-at", &options.turn_at),
        ("hazard", &options.hazard),
    ];
    for (name, spots) in places {
        spots
            .iter()
            .flat_map(words)
            .for_each(|word| add(name, word));
    }
    for (keys, doors) in &options.key {
        for key in words(keys) {
            words(doors)
                .iter()
                .for_each(|door| add("key", format!("{key}={door}")));
        }
    }
    for (spot, cost) in &options.cost {
        words(spot)
            .iter()
            .for_each(|word| add("cost", format!("{word}={cost}")));
    }
    let number = |count: Option<u32>| count.map(|count| count.to_string());
    let amount = |amount: Option<f64>| amount.map(|amount| amount.to_string());
    let singles = [
        (
            "format",
            options.format.map(|format| format.name().to_owned()),
        ),
        ("weighted", options.weighted.then(String::new)),
        ("crumble", options.crumble.then(String::new)),
        ("closest", options.closest.then(String::new)),
        ("wall-passes", number(options.wall_passes)),
        ("jumps", number(options.jumps)),
        ("radius", amount(options.radius)),
        ("diagonal-cost", amount(options.diagonal_cost)),
        ("turn-cost", amount(options.turn_cost)),
        ("corners", options.corners.map(word)),
        ("heading", options.heading.map(word)),
        (
            "straight",
            options.straight.map(|(min, max)| format!("{min}-{max}")),
        ),
        (
            "moves",
            options.moves.map(|moves| match moves {
                Moves::Four => "4".to_owned(),
                Moves::Eight => "8".to_owned(),
                other => word(other),
            }),
        ),
        (
            "minimize",
            options.minimize.map(|(first, second)| match second {
                Some(second) => format!("{},{}", word(first), word(second)),
                None => word(first),
            }),
        ),
    ];
    for (name, value) in singles {
        value.into_iter().for_each(|value| add(name, value));
    }
    pairs
}

/// Listed cells become a word each. No problem file and no link gives a mask.
fn words(spot: &Spot) -> Vec<String> {
    let word = |cell: gridway::Cell| format!("{},{}", cell.row, cell.col);
    match spot {
        Spot::Text(text) => vec![text.clone()],
        Spot::Cells(cells) => cells.iter().copied().map(word).collect(),
        Spot::Mask(mask) => mask.cells().map(word).collect(),
    }
}

/// The command line calls each of these choices by its own name, in small letters.
fn word(choice: impl Debug) -> String {
    format!("{choice:?}").to_lowercase()
}
