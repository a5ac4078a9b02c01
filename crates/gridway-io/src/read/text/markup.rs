//! Refuses rows that are wrapped in markup or numbered, since the wrapping would become floor.

use crate::Result;
use crate::map::is_named_place;
use crate::read::Hints;
use crate::read::lines::{Line, filled, sample};

/// What HTML, programs and their output put at the ends of rows.
const WRAPPINGS: [&str; 14] = [
    "<", ">", "\\n", "\\", "\"", "'", "`", ",", ";", "[", "]", "$", "|", "//",
];
/// The tags that come along when a map is copied from a page's source.
const HTML: [&str; 6] = ["<br", "<pre", "<p>", "<td", "<div", "<span"];
/// How much of a line is searched for HTML.
const LOOKED_AT: usize = 40;

pub(super) fn refuse(lines: &[Line], hints: &Hints) -> Result<()> {
    let rows: Vec<&Line> = sample(lines).filter(|line| !line.is_blank()).collect();
    let fault = if hints.format.is_some() || rows.len() < 2 {
        None
    } else {
        let html = || rows.iter().copied().find(|row| has_html(row.text));
        let html = || html().map(|row| (row, "this is HTML".to_owned()));
        let numbered = || are_numbered(lines).then(|| (rows[0], "the rows are numbered".into()));
        let wrapped = || wrapping(&rows, hints).map(|w| (rows[0], format!("each row has {w:?}")));
        html().or_else(numbered).or_else(wrapped)
    };
    fault.map_or(Ok(()), |(line, fault)| {
        Err(line.error(format!(
            "{fault}; keep only the cells, or give --format text to read each character as one"
        )))
    })
}

fn has_html(row: &str) -> bool {
    let head = row[..row.floor_char_boundary(LOOKED_AT)].to_ascii_lowercase();
    head.contains('<') && HTML.iter().any(|tag| head.contains(tag))
}

/// A symbol that stands at the same end of every row, or of all but the last, and nowhere between.
fn wrapping(rows: &[&Line], hints: &Hints) -> Option<&'static str> {
    let rows = || rows.iter().map(|row| row.text.trim_ascii());
    let but_last = rows().take(rows().len().max(3) - 1);
    WRAPPINGS.into_iter().find(|&wrapping| {
        let mut places = hints.places();
        let is_inside = |row: &str| {
            let inside = row.trim_start_matches(wrapping).trim_end_matches(wrapping);
            // With dashes, bars are the walls of a line drawing.
            inside.contains(wrapping) || wrapping == "|" && row.contains('-')
        };
        (rows().all(|row| row.starts_with(wrapping))
            || but_last.clone().all(|row| row.ends_with(wrapping)))
            && !rows().any(is_inside)
            && !places.any(|place| place.contains(wrapping) && !is_named_place(place))
    })
}

/// Whether the last rows begin with numbers that count up, and hold no other digit.
fn are_numbered(lines: &[Line]) -> bool {
    let label = |line: &Line| {
        let row = line.text.trim_ascii();
        let (label, cells) =
            row[..row.floor_char_boundary(LOOKED_AT)].split_once([' ', ':', '|'])?;
        let label = label.parse::<u32>().ok()?;
        (!cells.contains(|c: char| c.is_ascii_digit())).then_some(u64::from(label))
    };
    let labels: Option<Vec<u64>> = filled(lines).rev().take(3).map(label).collect();
    matches!(labels.as_deref(), Some(&[last, middle, first]) if [first + 1, first + 2] == [middle, last])
}
