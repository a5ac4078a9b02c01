//! The list of options: each one's name, help and way of reading its value.
//!
//! The command line, problem files and the playground's links all take their names from here.

use gridway::{Corners, Heading, Moves, Objective};

use super::{Options, Spot};
use crate::Format;

/// A value, or what was expected in its place.
type Parsed<T> = Result<T, &'static str>;

/// One option.
pub struct Spec {
    /// Its name, without dashes in front.
    pub name: &'static str,
    /// What follows the name.
    pub takes: Takes,
    /// The heading that it stands under in the help.
    pub group: &'static str,
    /// What it does, in a line.
    pub help: &'static str,
    pub(super) set: fn(&mut Options, &str) -> Parsed<()>,
}

/// What follows an option's name. The text is what the help calls the value.
#[derive(Clone, Copy, Debug)]
pub enum Takes {
    /// Nothing: it is a switch.
    Nothing,
    /// One value.
    One(&'static str),
    /// One of a few words.
    Choice(&'static str, fn() -> Vec<&'static str>),
    /// A value, and the option may be repeated.
    Many(&'static str),
}

const MAP: &str = "The map";
const TRIP: &str = "The trip";
const MOVES: &str = "Moves and turns";
const RULES: &str = "Rules";

/// Every option, in the order of the help.
pub static OPTIONS: [Spec; 25] = [
    Spec {
        name: "wall",
        takes: Takes::Many("PLACE"),
        group: MAP,
        help: "These cells are walls and all others floor [default: detected]",
        set: |options, text| add(&mut options.wall, Ok(text.into())),
    },
    Spec {
        name: "weighted",
        takes: Takes::Nothing,
        group: MAP,
        help: "The map's numbers are its costs; an empty, nan or inf cell is a wall",
        set: |options, text| switch(&mut options.weighted, text),
    },
    Spec {
        name: "cost",
        takes: Takes::Many("PLACE=N"),
        group: MAP,
        help: "Entering these cells costs N",
        set: |options, text| add(&mut options.cost, priced_place(text)),
    },
    Spec {
        name: "format",
        takes: Takes::Choice("FORMAT", || Format::ALL.map(Format::name).to_vec()),
        group: MAP,
        help: "Read the map as this, whatever it looks like",
        set: |options, text| {
            let expected = "text, thin-wall, table, npy, moving-ai, picture or ros";
            put(&mut options.format, text.parse().or(Err(expected)))
        },
    },
    Spec {
        name: "invert",
        takes: Takes::Nothing,
        group: MAP,
        help: "Swap a picture's walls and floor",
        set: |options, text| switch(&mut options.invert, text),
    },
    Spec {
        name: "world",
        takes: Takes::Nothing,
        group: MAP,
        help: "On a ROS map, points are X,Y in metres and the radius is in metres",
        set: |options, text| switch(&mut options.world, text),
    },
    Spec {
        name: "from",
        takes: Takes::Many("PLACE"),
        group: TRIP,
        help: "Start at any of these cells [default: the map's marker, such as S]",
        set: |options, text| add(&mut options.from, Ok(text.into())),
    },
    Spec {
        name: "to",
        takes: Takes::Many("PLACE"),
        group: TRIP,
        help: "End at any of these cells [default: the map's marker, such as E]",
        set: |options, text| add(&mut options.to, Ok(text.into())),
    },
    Spec {
        name: "via",
        takes: Takes::Many("PLACE"),
        group: TRIP,
        help: "Stop at one of these cells; repeat it for stops in order",
        set: |options, text| add(&mut options.via, Ok(text.into())),
    },
    Spec {
        name: "collect",
        takes: Takes::Many("PLACE"),
        group: TRIP,
        help: "Visit every one of these cells, in any order",
        set: |options, text| add(&mut options.collect, Ok(text.into())),
    },
    Spec {
        name: "minimize",
        takes: Takes::One("LIST"),
        group: TRIP,
        help: "cost, steps or turns; or two, the second breaking ties [default: cost]",
        set: |options, text| put(&mut options.minimize, objectives(text)),
    },
    Spec {
        name: "closest",
        takes: Takes::Nothing,
        group: TRIP,
        help: "With no route, go to the reachable cell nearest a goal",
        set: |options, text| switch(&mut options.closest, text),
    },
    Spec {
        name: "moves",
        takes: Takes::Choice("KIND", || names(&MOVE_KINDS)),
        group: MOVES,
        help: "The kind of move [default: 4]",
        set: |options, text| {
            let moves = named(&MOVE_KINDS, text).ok_or("4, 8, knight or slide");
            put(&mut options.moves, moves)
        },
    },
    Spec {
        name: "corners",
        takes: Takes::Choice("CUT", || names(&CORNERS)),
        group: MOVES,
        help: "Whether a diagonal may pass a wall's corner [default: never]",
        set: |options, text| {
            let corners = named(&CORNERS, text).ok_or("never, one or always");
            put(&mut options.corners, corners)
        },
    },
    Spec {
        name: "diagonal-cost",
        takes: Takes::One("N"),
        group: MOVES,
        help: "A diagonal's length, from 1 to 2 [default: the square root of 2]",
        set: |options, text| {
            let length = amount(text).ok().filter(|n| (1.0..=2.0).contains(n));
            let length = length.ok_or("a number from 1 to 2");
            put(&mut options.diagonal_cost, length)
        },
    },
    Spec {
        name: "jumps",
        takes: Takes::One("K"),
        group: MOVES,
        help: "Also allow at most K knight's moves",
        set: |options, text| put(&mut options.jumps, count(text)),
    },
    Spec {
        name: "turn-cost",
        takes: Takes::One("N"),
        group: MOVES,
        help: "Add N for each turn; a reversal is two turns",
        set: |options, text| put(&mut options.turn_cost, amount(text)),
    },
    Spec {
        name: "turn-at",
        takes: Takes::Many("PLACE"),
        group: MOVES,
        help: "Turn only on these cells",
        set: |options, text| add(&mut options.turn_at, Ok(text.into())),
    },
    Spec {
        name: "heading",
        takes: Takes::Choice("WAY", || names(&HEADINGS)),
        group: MOVES,
        help: "The heading before the first move",
        set: |options, text| {
            let heading = named(&HEADINGS, text).ok_or("up, down, left or right");
            put(&mut options.heading, heading)
        },
    },
    Spec {
        name: "straight",
        takes: Takes::One("MIN-MAX"),
        group: MOVES,
        help: "Every straight run is MIN to MAX moves long, and none is a reversal",
        set: |options, text| put(&mut options.straight, run_lengths(text)),
    },
    Spec {
        name: "key",
        takes: Takes::Many("KEYS=DOORS"),
        group: RULES,
        help: "The doors are shut until the route has been on one of the keys",
        set: |options, text| add(&mut options.key, keys_and_doors(text)),
    },
    Spec {
        name: "wall-passes",
        takes: Takes::One("K"),
        group: RULES,
        help: "Enter walls at most K times",
        set: |options, text| put(&mut options.wall_passes, count(text)),
    },
    Spec {
        name: "hazard",
        takes: Takes::Many("PLACE"),
        group: RULES,
        help: "A hazard spreads from these cells, a step each move; keep ahead of it",
        set: |options, text| add(&mut options.hazard, Ok(text.into())),
    },
    Spec {
        name: "crumble",
        takes: Takes::Nothing,
        group: RULES,
        help: "The floor breaks behind the route, so no cell is used twice",
        set: |options, text| switch(&mut options.crumble, text),
    },
    Spec {
        name: "radius",
        takes: Takes::One("R"),
        group: RULES,
        help: "Keep more than R from the centre of every wall cell",
        set: |options, text| put(&mut options.radius, amount(text)),
    },
];

const MOVE_KINDS: [(&str, Moves); 4] = [
    ("4", Moves::Four),
    ("8", Moves::Eight),
    ("knight", Moves::Knight),
    ("slide", Moves::Slide),
];
const CORNERS: [(&str, Corners); 3] = [
    ("never", Corners::Never),
    ("one", Corners::One),
    ("always", Corners::Always),
];
const HEADINGS: [(&str, Heading); 4] = [
    ("up", Heading::Up),
    ("down", Heading::Down),
    ("left", Heading::Left),
    ("right", Heading::Right),
];
const OBJECTIVES: [(&str, Objective); 3] = [
    ("cost", Objective::Cost),
    ("steps", Objective::Steps),
    ("turns", Objective::Turns),
];

fn names<T>(choices: &[(&'static str, T)]) -> Vec<&'static str> {
    choices.iter().map(|(name, _)| *name).collect()
}

fn named<T: Copy>(choices: &[(&str, T)], text: &str) -> Option<T> {
    let choice = choices.iter().find(|(name, _)| *name == text.trim());
    choice.map(|(_, value)| *value)
}

fn add<T>(list: &mut Vec<T>, value: Parsed<T>) -> Parsed<()> {
    list.push(value?);
    Ok(())
}

fn put<T>(slot: &mut Option<T>, value: Parsed<T>) -> Parsed<()> {
    *slot = Some(value?);
    Ok(())
}

fn switch(slot: &mut bool, text: &str) -> Parsed<()> {
    *slot = match text {
        "" | "true" | "1" => true,
        "false" | "0" => false,
        _ => return Err("true or false"),
    };
    Ok(())
}

/// No route is long enough to tell a count past `u32::MAX` from that one.
fn count(text: &str) -> Parsed<u32> {
    let count: u128 = text.trim().parse().or(Err("a whole number, 0 or more"))?;
    Ok(u32::try_from(count).unwrap_or(u32::MAX))
}

fn amount(text: &str) -> Parsed<f64> {
    match text.trim().parse::<f64>() {
        Ok(number) if number >= 0.0 && number.is_finite() => Ok(number.abs()),
        _ => Err("a number, 0 or more"),
    }
}

fn run_lengths(text: &str) -> Parsed<(u32, u32)> {
    let ends = text.split_once('-');
    match ends.map(|(min, max)| (count(min), count(max))) {
        Some((Ok(min), Ok(max))) if min <= max => Ok((min, max)),
        _ => Err("MIN-MAX, two whole numbers in rising order such as 1-3"),
    }
}

fn objectives(text: &str) -> Parsed<(Objective, Option<Objective>)> {
    let list: Vec<_> = text.split(',').map(|o| named(&OBJECTIVES, o)).collect();
    match list[..] {
        [Some(first)] => Ok((first, None)),
        [Some(first), Some(second)] if first != second => Ok((first, Some(second))),
        _ => Err("cost, steps or turns, or two of them such as turns,cost"),
    }
}

/// The last `=` splits, since the place may hold that symbol and the number cannot.
fn priced_place(text: &str) -> Parsed<(Spot, f64)> {
    let sides = text.rsplit_once('=');
    match sides.map(|(place, cost)| (place, amount(cost))) {
        Some((place, Ok(cost))) if !place.is_empty() => Ok((place.into(), cost)),
        _ => Err("PLACE=N, where N is a number, 0 or more"),
    }
}

/// The first `=` with something before it splits, so `==D` and `k==` use `=` as a symbol.
fn keys_and_doors(text: &str) -> Parsed<(Spot, Spot)> {
    match text.match_indices('=').find(|&(at, _)| at > 0) {
        Some((at, _)) if at + 1 < text.len() => Ok((text[..at].into(), text[at + 1..].into())),
        _ => Err("KEYS=DOORS, two places such as a=A"),
    }
}
