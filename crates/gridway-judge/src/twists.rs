//! What sets a problem apart, in a few words by which the catalogue can be searched.

use gridway::{Moves, Objective};
use gridway_io::query::Movement;

use crate::spelling::simplified;
use crate::{GridForm, OutputKind, Problem, Quantity, Slot};

/// Every twist that a problem's file can show by itself.
pub const TWISTS: [&str; 23] = [
    "plain",
    "costs",
    "heights",
    "bottleneck",
    "diagonals",
    "knight",
    "slides",
    "own-moves",
    "modes",
    "turns",
    "walls",
    "keys",
    "stops",
    "collect",
    "fire",
    "portals",
    "fuel",
    "footprint",
    "layers",
    "no-grid",
    "spread",
    "several-starts",
    "print-route",
];

impl Problem {
    /// Those of [`TWISTS`] that its rules and its answer show, then those that its file names.
    pub fn twists(&self) -> Vec<&str> {
        let (options, output) = (&self.rules.options, &self.output);
        let has = |rules: &[&str]| rules.iter().any(|rule| self.rules.get(rule).is_some());
        let (moves, least) = (options.move_kind(), options.minimize.unwrap_or_default().0);
        let is_spread = matches!(output.kind, OutputKind::Costs | OutputKind::Map)
            || matches!(output.value, Quantity::Farthest | Quantity::Count);
        let shown = [
            false,
            has(&["weighted", "cost"]) && least != Objective::Worst,
            has(&["heights"]),
            least == Objective::Worst,
            moves == Some(Moves::Eight),
            moves == Some(Moves::Knight) || has(&["jumps"]),
            moves == Some(Moves::Slide),
            matches!(options.moves, Some(Movement::Table(_))),
            has(&["first-mode"]),
            has(&["turn-cost", "turn-at", "straight"]) || least == Objective::Turns,
            has(&["wall-passes"]),
            has(&["key"]),
            has(&["via"]),
            has(&["collect"]),
            has(&["hazard"]),
            has(&["portals"]),
            has(&["fuel"]),
            has(&["footprint"]),
            self.layout.has(Slot::Layers),
            self.layout.grid == GridForm::None,
            is_spread,
            output.choose.is_some() || !(is_spread || output.value.is_of_route()),
            output.kind == OutputKind::Moves,
        ];
        let shown = TWISTS
            .into_iter()
            .zip(shown)
            .filter_map(|(twist, is_shown)| is_shown.then_some(twist));
        let mut twists: Vec<&str> = shown
            .chain(self.named_twists.iter().map(String::as_str))
            .collect();
        twists.extend((twists.is_empty() && self.has_rules()).then_some(TWISTS[0]));
        twists
    }

    /// The judge that set it: its source, up to the first number or comma.
    pub fn judge(&self) -> &str {
        let mut pieces = self
            .source
            .split(|letter: char| letter.is_ascii_digit() || letter == ',');
        pieces.next().unwrap_or_default().trim()
    }

    /// Whether its judge has this name, or its id begins with it.
    pub fn is_from(&self, judge: &str) -> bool {
        let prefix = self
            .id
            .split(|letter: char| !letter.is_alphabetic())
            .next()
            .unwrap_or_default();
        [self.judge(), prefix]
            .map(simplified)
            .contains(&simplified(judge))
    }

    /// Whether each of the words is in its names, its source, its twists or its descriptions.
    pub fn mentions(&self, words: &str) -> bool {
        let texts = [
            &self.id,
            &self.title,
            &self.source,
            &self.description,
            &self.korean,
        ];
        let texts = texts
            .into_iter()
            .chain(&self.aliases)
            .map(String::as_str)
            .chain(self.twists());
        let texts: Vec<String> = texts.map(str::to_lowercase).collect();
        let is_there = |word: &str| texts.iter().any(|text| text.contains(word));
        words.to_lowercase().split_whitespace().all(is_there)
    }
}
