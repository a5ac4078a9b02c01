//! Guesses which symbols are the walls, the start and the goal, or says why it cannot.

use gridway::{Cell, Mask};

use super::{Map, parse_number};
use crate::{Error, Hints, Result};

/// Symbols that stand for a wall wherever they fill a map.
const WALLS: &str = "#Xx█▓▒■▇▉◼◾⬛🧱🟫🌲🌳🪨＃";
/// Symbols that stand for a wall unless one of `WALLS` is there: beside those they are trails,
/// items or players.
const WEAK_WALLS: &str = "*@%+-|=WwH░";
/// Symbols that stand for plain floor.
const FLOORS: [&str; 14] = [
    ".", " ", "O", "o", "0", "_", "·", "□", "◻", "◽", "⬜", "\u{3000}", "🟩", "",
];
/// Start and goal markers, in either case. An earlier pair wins over a later one.
const ENDS: [(&[&str], &[&str]); 3] = [
    (&["S", "start"], &["E", "G", "F", "end", "goal", "finish", "exit"]),
    (&["A"], &["B"]),
    (&["🚩", "🐭", "🐁", "🟢"], &["🏁", "🧀", "🎯", "🔴"]),
];
/// How many symbols a message lists.
const LISTED: usize = 8;

/// A detected start or goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Marker {
    /// What it is, such as `'S'` or `the top opening`.
    pub name: String,
    /// Its cells, in reading order. There is at least one.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug)]
pub(crate) enum Walls {
    Symbols(Vec<String>),
    Mask(Mask),
}

/// A reader's guesses. A failed guess is an error only if no option replaces it.
#[derive(Clone, Debug)]
pub(crate) struct Legend {
    pub walls: Result<Walls>,
    pub walls_summary: String,
    pub start: Result<Marker>,
    pub goal: Result<Marker>,
    pub margin: Option<Mask>,
}

impl Default for Legend {
    fn default() -> Self {
        Self {
            walls: Ok(Walls::Symbols(Vec::new())),
            walls_summary: "none".to_owned(),
            start: Err(Error::input("the map marks no start; give --from")),
            goal: Err(Error::input("the map marks no goal; give --to")),
            margin: None,
        }
    }
}

impl Legend {
    pub fn with_walls(symbols: &[impl AsRef<str>]) -> Self {
        let mut legend = Self::default();
        legend.set_walls(symbols.iter().map(|s| s.as_ref().to_owned()).collect());
        legend
    }

    pub fn with_mask(walls: Mask, summary: String) -> Self {
        Self {
            walls: Ok(Walls::Mask(walls)),
            walls_summary: summary,
            ..Self::default()
        }
    }

    /// Guesses the whole legend from the symbols that the map holds.
    pub fn guess(map: &Map, hints: &Hints) -> Result<Self> {
        let alphabet = map.cells.alphabet(LISTED + 1);
        let mut legend = Self::default();
        match guess_walls(map, &alphabet, hints) {
            Ok(symbols) => legend.set_walls(symbols),
            Err(error) => legend.walls = Err(error),
        }
        legend.guess_ends(map, &alphabet)?;
        Ok(legend)
    }

    pub fn walls(&self, map: &Map) -> Result<Mask> {
        match self.walls.as_ref().map_err(Error::clone)? {
            Walls::Symbols(symbols) => map.select(symbols),
            Walls::Mask(mask) => Ok(mask.clone()),
        }
    }

    fn set_walls(&mut self, symbols: Vec<String>) {
        if !symbols.is_empty() {
            self.walls_summary = list(&symbols);
        }
        self.walls = Ok(Walls::Symbols(symbols));
    }

    pub fn guess_ends(&mut self, map: &Map, alphabet: &[String]) -> Result<()> {
        let held = |names: &[&str]| -> Vec<String> {
            let named = |s: &&String| names.iter().any(|name| s.eq_ignore_ascii_case(name));
            alphabet.iter().filter(named).cloned().collect()
        };
        let pairs = ENDS.map(|(starts, goals)| (held(starts), held(goals)));
        // With `S` and no goal, `A` and `B` are something else, such as doors.
        let used = |(starts, goals): &&(Vec<_>, Vec<_>)| !starts.is_empty() && !goals.is_empty();
        let pair = match pairs[0].0.is_empty() {
            true => pairs.iter().find(used).unwrap_or(&pairs[0]),
            false => &pairs[0],
        };
        if !pair.0.is_empty() {
            self.start = marker(map, &pair.0, "start", "--from")?;
        }
        if !pair.1.is_empty() {
            self.goal = marker(map, &pair.1, "goal", "--to")?;
        }
        Ok(())
    }
}

/// The marker among the candidates, or why there is none.
fn marker(map: &Map, symbols: &[String], role: &str, option: &str) -> Result<Result<Marker>> {
    // Beside a capital, small letters are keys or items.
    let is_capital = |symbol: &&String| !symbol.starts_with(char::is_lowercase);
    let capitals: Vec<String> = symbols.iter().filter(is_capital).cloned().collect();
    let symbols = if capitals.is_empty() { symbols } else { &capitals };
    let name = list(symbols);
    if symbols.len() > 1 {
        let doubt = format!("the {role} could be any of {name}; give {option}");
        return Ok(Err(Error::input(doubt)));
    }
    let cells = map.select(symbols)?.cells().collect();
    Ok(Ok(Marker { name, cells }))
}

fn guess_walls(map: &Map, alphabet: &[String], hints: &Hints) -> Result<Vec<String>> {
    let marks: Vec<String> = hints.marks.iter().flat_map(|m| map.format().split(m)).collect();
    let among = |set: &str| -> Vec<String> {
        let is_member = |s: &&String| s.chars().count() == 1 && set.contains(s.as_str());
        let members = alphabet.iter().filter(is_member);
        members.filter(|s| !marks.contains(s)).cloned().collect()
    };
    let mut walls = among(WALLS);
    walls.extend(alphabet.iter().filter(|s| is_line_drawing(s)).cloned());
    if hints.weighted {
        return Ok(walls);
    }
    if walls.is_empty() {
        walls = among(WEAK_WALLS);
    }
    let is_plain = |symbol: &&String| {
        let is_end = |(starts, goals): &(&[&str], &[&str])| {
            let mut names = starts.iter().chain(*goals);
            names.any(|name| symbol.eq_ignore_ascii_case(name))
        };
        FLOORS.contains(&symbol.as_str()) || marks.contains(symbol) || ENDS.iter().any(is_end)
    };
    let unknown: Vec<&String> = alphabet.iter().filter(|s| !is_plain(s)).collect();
    if walls.len() == 1 || (walls.is_empty() && unknown.is_empty()) {
        return Ok(walls);
    }
    Err(doubt(alphabet, &walls))
}

/// Box-drawing characters.
fn is_line_drawing(symbol: &str) -> bool {
    symbol.starts_with(|c| ('\u{2500}'..='\u{257f}').contains(&c))
}

fn doubt(alphabet: &[String], candidates: &[String]) -> Error {
    let numbers: Vec<f64> = alphabet.iter().filter_map(|s| parse_number(s)).collect();
    Error::input(if !candidates.is_empty() {
        format!("the walls could be any of {}; name them with --wall", list(candidates))
    } else if !numbers.is_empty() && numbers.iter().all(|&n| n == 0.0 || n == 1.0) {
        "either 0 or 1 could be the walls; give --wall 1 or --wall 0".to_owned()
    } else if numbers.len() > 1 {
        format!(
            "the map holds the numbers {}; give --weighted if they are costs, or name the walls \
             with --wall",
            list(alphabet)
        )
    } else {
        format!("none of {} is a known wall; name the walls with --wall", list(alphabet))
    })
}

/// Symbols in quotes, for a message.
fn list(symbols: &[String]) -> String {
    let quoted = symbols.iter().take(LISTED).map(|s| format!("'{}'", s.escape_debug()));
    let more = (symbols.len() > LISTED).then(|| "...".to_owned());
    quoted.chain(more).collect::<Vec<_>>().join(" ")
}
