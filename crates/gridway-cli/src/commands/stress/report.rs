//! Words for what a search found.

use std::ffi::OsStr;
use std::path::Path;

use gridway_io::draw::Scene;
use gridway_io::query::Query;
use gridway_judge::Problem;
use gridway_stress::{Counterexample, Report, Size, Verdict};
use serde_json::{Value, json};

use crate::context::Context;
use crate::status::Result;
use crate::terminal;

/// A block of text is cut to this many lines, and each to this many characters.
const SHOWN_LINES: usize = 60;
const SHOWN_COLUMNS: usize = 400;

pub struct Shown<'a> {
    pub problem: &'a Problem,
    pub report: &'a Report,
    pub saved: Option<&'a Path>,
    pub repeat: String,
}

impl Shown<'_> {
    /// Every field is always there; those of a failure are `null` without one.
    pub fn json(&self) -> Value {
        let found = self.report.counterexample.as_ref();
        let failure = found.map(|found| &found.failure);
        json!({
            "found": found.is_some(),
            "verdict": failure.map(|failure| failure.verdict.name()),
            "reason": failure.map(|failure| &failure.reason),
            "input": failure.map(|failure| &failure.input),
            "expected": failure.map(|failure| &failure.expected),
            "got": failure.map(|failure| &failure.got),
            "stderr": failure.map(|failure| &failure.stderr),
            "saved": self.saved.map(Path::to_string_lossy),
            "passed": self.report.passed.len(),
            "repeat": self.repeat,
        })
    }

    pub fn text(&self, context: &Context) -> Result<String> {
        match &self.report.counterexample {
            Some(found) => self.failure(found, context),
            None => Ok(self.no_failure()),
        }
    }

    fn failure(&self, found: &Counterexample, context: &Context) -> Result<String> {
        let failure = &found.failure;
        let sizes: Vec<String> = found.sizes.iter().map(Size::to_string).collect();
        let mut text = format!(
            "Verdict: {} ({})\nFound after {} that passed, on a {} grid of the family `{}`.\n",
            failure.verdict.name(),
            printable(&failure.reason),
            inputs(self.report.passed.len()),
            found.origin.size,
            found.origin.family,
        );
        if found.cut_short {
            text += "Shrinking ran out of time, so a smaller input may fail too.\n";
        }
        text += &block(&format!("Input ({})", sizes.join(", ")), &failure.input);
        text += &block("Right answer", &failure.expected);
        if failure.verdict == Verdict::WrongAnswer || !failure.got.is_empty() {
            text += &block("Your answer", &failure.got);
        }
        if !failure.stderr.is_empty() {
            text += &block("Standard error", &last_lines(&failure.stderr));
        }
        text += &format!(
            "\nRight route:\n{}\n",
            self.drawing(&failure.input, context)?
        );
        if let Some(path) = self.saved {
            text += &format!("The input is saved in {}\n", path.display());
        }
        Ok(text + &format!("To repeat this run: {}\n", self.repeat))
    }

    fn drawing(&self, input: &str, context: &Context) -> Result<String> {
        let (solver, screen) = (&mut context.solver(), terminal::screen(&std::io::stdout()));
        let mut text = String::new();
        for trip in self.problem.trips(solver, input.as_bytes())? {
            if let Some(reason) = trip.no_route {
                text += &format!("no route: {reason}\n");
                continue;
            }
            let query = Query::new(&trip.map, &trip.options)?;
            let answer = query.solve(solver)?;
            text += &Scene::new(Some(&trip.map), &query, &answer, solver)?.text(&screen);
            text += &format!("{answer}\n");
        }
        Ok(text)
    }

    fn no_failure(&self) -> String {
        let Report { passed, limits, .. } = self.report;
        let mut families: Vec<(&str, usize)> = Vec::new();
        for name in passed.iter().map(|tried| tried.family.name()) {
            match families.iter_mut().find(|(known, _)| *known == name) {
                Some((_, count)) => *count += 1,
                None => families.push((name, 1)),
            }
        }
        let families: Vec<String> = families
            .iter()
            .map(|(name, count)| format!("{count} {name}"))
            .collect();
        let sizes = || passed.iter().map(|tried| tried.size);
        let name = |size: Option<Size>| size.map(|size| size.to_string()).unwrap_or_default();
        format!(
            "No failure found in {}, from {} to {}.\nTried: {}.\nEach run had {} s and {} MB.\n\
             This is no proof that the program is right. Try more --seconds, or another --seed.\n",
            inputs(passed.len()),
            name(sizes().min_by_key(|size| size.cells())),
            name(sizes().max_by_key(|size| size.cells())),
            families.join(", "),
            limits.time.as_secs_f64(),
            limits.memory >> 20,
        )
    }
}

fn inputs(count: usize) -> String {
    gridway_io::counted(count, "input")
}

/// A titled text, cut short where it would flood the terminal.
fn block(title: &str, text: &str) -> String {
    let mut block = format!("\n{title}:\n");
    let is_wide = text.lines().any(|line| line.len() > SHOWN_COLUMNS);
    let shown = if is_wide { 4 } else { SHOWN_LINES };
    for line in text.lines().take(shown) {
        block += &printable(line);
        block.push('\n');
    }
    match text.lines().count() {
        0 => block + "(nothing)\n",
        lines if lines > shown => block + &format!("({} more lines)\n", lines - shown),
        _ => block,
    }
}

/// A program's words must not steer the terminal.
fn printable(line: &str) -> String {
    let shown = line.chars().take(SHOWN_COLUMNS).map(|letter| match letter {
        '\t' => letter.to_string(),
        _ if letter.is_control() => letter.escape_default().to_string(),
        _ => letter.to_string(),
    });
    let cut = line.chars().nth(SHOWN_COLUMNS).map(|_| "…".to_owned());
    shown.chain(cut).collect()
}

/// A crash is reported last, after any debug prints.
fn last_lines(text: &str) -> String {
    let skipped = text.lines().count().saturating_sub(SHOWN_LINES);
    text.lines().skip(skipped).collect::<Vec<_>>().join("\n")
}

/// A word as it must be typed in this system's shell.
pub fn quote(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_./:+=@".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into_owned()
    } else if cfg!(windows) {
        format!("\"{}\"", word.replace('"', "\"\""))
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
