//! Tells the lines around a map, its title and its footer, from its rows.

use std::collections::HashMap;

use super::Hints;
use super::limits::MAX_TITLE_LINES;
use super::lines::{Line, count, filled, most_common, sample};
use crate::map::{count_symbols, is_named_place};

/// Letters that maps use so often that they are no sign of a word.
const MAP_LETTERS: &str = "SEGFABXOsgxo";
/// How much of a line is looked at for words.
const LOOKED_AT: usize = 200;

/// Whether a line has at least two letters, in a run, that maps rarely use.
pub(super) fn has_word(text: &str) -> bool {
    let head: String = text.chars().take(LOOKED_AT).collect();
    odd_letters(&head, |_| true) >= 2
}

fn has_odd_letter(text: &str) -> bool {
    let mut head = text.chars().take(LOOKED_AT);
    head.any(|c| c == super::decode::UNDECODED || c.is_alphabetic() && !MAP_LETTERS.contains(c))
}

/// Counts the letters that stand beside another and pass `is_odd`. One of a script with a word
/// to a letter, such as Hangul, counts twice.
fn odd_letters(text: &str, is_odd: impl Fn(char) -> bool) -> usize {
    let weight = |c: char| if c > '\u{2e7f}' { 2 } else { 1 };
    let runs = text.split(|c: char| !c.is_alphabetic());
    let words = runs.filter(|run| run.chars().map(weight).sum::<usize>() >= 2);
    let letters = words.flat_map(str::chars);
    let odd = letters.filter(|&c| !MAP_LETTERS.contains(c) && is_odd(c));
    odd.map(weight).sum()
}

/// The lines of a text map without the text before and after it.
pub(super) fn strip<'s, 'a>(
    lines: &'s [Line<'a>],
    hints: &Hints,
    notes: &mut Vec<String>,
) -> &'s [Line<'a>] {
    let before = prose_lines(lines.iter(), lines, hints);
    let rest = &lines[before..];
    let after = prose_lines(rest.iter().rev(), lines, hints);
    let (rows, footer) = rest.split_at(rest.len() - after);
    note_skipped(filled(&lines[..before]).count(), "above", notes);
    note_skipped(filled(footer).count(), "below", notes);
    rows
}

pub(super) fn note_skipped(lines: usize, side: &str, notes: &mut Vec<String>) {
    if lines > 0 {
        notes.push(format!("skipped {} of text {side}", count(lines, "line")));
    }
}

/// How many lines, from one end, are text. Blank lines count only if text lies beyond them.
fn prose_lines<'s, 'a: 's>(
    from_end: impl Iterator<Item = &'s Line<'a>>,
    all: &[Line],
    hints: &Hints,
) -> usize {
    let mut taken = 0;
    let filled = from_end.enumerate().filter(|(_, line)| !line.is_blank());
    for (index, line) in filled.take(MAX_TITLE_LINES) {
        let text = line.text.trim_ascii();
        let is_text = if is_rule(text) || is_ruler(text) {
            Body::without(line, all).rejects_decoration(text, hints)
        } else {
            has_odd_letter(text) && Body::without(line, all).rejects(text, hints)
        };
        if !is_text {
            break;
        }
        taken = index + 1;
    }
    taken
}

/// Whether a line is an underline, such as `=====`.
fn is_rule(text: &str) -> bool {
    let is_all = |symbol| text.bytes().all(|byte| byte == symbol);
    text.len() >= 3 && (is_all(b'=') || is_all(b'-'))
}

/// Whether a line numbers the columns: `0123456789012`.
fn is_ruler(text: &str) -> bool {
    let counts_from = |first| {
        text.bytes()
            .eq((b'0'..=b'9').cycle().skip(first).take(text.len()))
    };
    text.len() >= 4 && (counts_from(0) || counts_from(1))
}

fn is_named(symbol: char, hints: &Hints) -> bool {
    let mut places = hints.marks.iter().chain(&hints.walls);
    places.any(|place| !is_named_place(place) && place.contains(symbol))
}

/// What a map's rows are like, going by a sample of them.
struct Body {
    width: Option<usize>,
    symbols: HashMap<char, usize>,
    cells: usize,
    /// Whether most rows are made of letters, so that words are no sign of a title.
    is_lettered: bool,
}

impl Body {
    fn without(suspect: &Line, all: &[Line]) -> Self {
        let others = sample(all).filter(|line| line.number != suspect.number && !line.is_blank());
        let others: Vec<&str> = others.map(|line| line.text.trim_ascii()).collect();
        let (wordy, plain): (Vec<&str>, Vec<&str>) = others.iter().partition(|t| has_word(t));
        let usual = most_common(others.iter().map(|text| count_symbols(text)));
        let lettered: Vec<&str> = wordy
            .into_iter()
            .filter(|t| Some(count_symbols(t)) == usual)
            .collect();
        let is_lettered = lettered.len() > plain.len();
        let rows = if is_lettered { lettered } else { plain };
        let mut symbols = HashMap::new();
        let is_underline = |text: &&&str| is_rule(text) && Some(count_symbols(text)) != usual;
        for row in rows.iter().filter(|text| !is_underline(text)) {
            for symbol in row.chars().take(LOOKED_AT) {
                *symbols.entry(symbol).or_default() += 1;
            }
        }
        Self {
            width: most_common(rows.iter().map(|text| count_symbols(text))),
            cells: symbols.values().sum(),
            symbols,
            is_lettered,
        }
    }

    fn holds(&self, symbol: char) -> bool {
        self.cells == 0 || self.symbols.contains_key(&symbol)
    }

    /// Whether an underline or a ruler has nothing to do with the map.
    fn rejects_decoration(&self, text: &str, hints: &Hints) -> bool {
        let has_digits = hints.weighted || ('0'..='9').any(|digit| self.holds(digit));
        let is_cell =
            |c: char| self.holds(c) || is_named(c, hints) || has_digits && c.is_ascii_digit();
        let is_kept = hints.format.is_some() && self.width == Some(text.len());
        !is_kept && !text.chars().take(LOOKED_AT).any(is_cell)
    }

    /// Whether a line with letters in it is text rather than a row.
    fn rejects(&self, text: &str, hints: &Hints) -> bool {
        let head = &text[..text.floor_char_boundary(LOOKED_AT)];
        if self.cells == 0 {
            false
        } else if self.width == Some(count_symbols(text)) {
            !self.is_lettered
                && hints.format.is_none()
                && self.is_title_in_place_of_row(head, hints)
        } else {
            let is_wordy = |part: &str| {
                let common = part.chars().filter(|&c| self.is_common(c)).count();
                has_word(part) && common * 3 < part.chars().count()
            };
            let is_foreign = head.len() > 1 && head.chars().all(|c| c == ' ' || !self.holds(c));
            is_foreign || is_wordy(head) || head.split_whitespace().any(is_wordy)
        }
    }

    /// A line as wide as the rows is a title only if it has a word that stands apart, spelled
    /// with letters that are neither on the map, nor named by an option, nor the usual keys.
    fn is_title_in_place_of_row(&self, text: &str, hints: &Hints) -> bool {
        let is_word = |token: &str| {
            let word = token.trim_matches(|c| ":,!?()[]\"'=".contains(c));
            let is_spelling = |c: char| c.is_alphanumeric() || "_-./".contains(c);
            word.chars().all(|c| is_spelling(c) && !self.is_common(c))
                && !word
                    .chars()
                    .all(|c| c.is_ascii_hexdigit() || MAP_LETTERS.contains(c))
                && word.chars().any(|c| !word.starts_with(c))
                && odd_letters(word, |c| !self.holds(c) && !is_named(c, hints)) >= 2
        };
        // Where spaces are floor, a run of items between two walls stands apart too.
        let is_walled = self.holds(' ') && text.ends_with(|c| self.is_common(c));
        !is_walled && text.split_whitespace().any(is_word)
    }

    fn is_common(&self, symbol: char) -> bool {
        self.symbols
            .get(&symbol)
            .is_some_and(|count| count * 10 >= self.cells)
    }
}
