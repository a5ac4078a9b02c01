//! What a search found, as text with a drawing or as JSON.

use std::ffi::OsStr;
use std::path::Path;

use gridway_io::draw::Scene;
use gridway_io::query::Query;
use gridway_judge::Problem;
use gridway_stress::{Lang, Report, Wording};
use serde_json::{Value, json};

use crate::context::Context;
use crate::status::Result;
use crate::terminal;

pub struct Shown<'a> {
    pub problem: &'a Problem,
    pub report: &'a Report,
    pub lang: Lang,
    pub saved: Option<&'a Path>,
    pub repeat: String,
}

impl Shown<'_> {
    /// Every field is always there; those of a failure are `null` without one. Scripts match the
    /// verdict and the reason, so those are English in any locale.
    pub fn json(&self) -> Value {
        let Report {
            counterexample,
            passed,
            caveats,
            ..
        } = self.report;
        let found = counterexample.as_ref();
        let (failure, usage) = (found.map(|found| &found.failure), self.report.usage());
        json!({
            "found": found.is_some(),
            "verdict": failure.map(|failure| failure.verdict.name(Lang::English)),
            "reason": failure.map(|failure| failure.reason(Lang::English)),
            "hint": found.and_then(|found| Some(found.hint.as_ref()?.sentence(self.lang))),
            "input": failure.map(|failure| &failure.input),
            "expected": failure.map(|failure| &failure.expected),
            "got": failure.map(|failure| &failure.got),
            "stderr": failure.map(|failure| &failure.stderr),
            "saved": self.saved.map(Path::to_string_lossy),
            "fails_sample": self.report.fails_sample,
            "passed": passed.len(),
            "slowest_seconds": usage.time.as_secs_f64(),
            "most_memory_bytes": (usage.memory > 0).then_some(usage.memory),
            "warnings": Vec::from_iter(caveats.iter().map(|caveat| caveat.sentence(self.lang))),
            "repeat": self.repeat,
        })
    }

    pub fn text(&self, context: &Context) -> String {
        let found = self.report.counterexample.as_ref();
        let found = found.filter(|_| self.problem.has_rules());
        // The finding is worth showing even where it cannot be drawn.
        let drawing = found.and_then(|found| self.drawing(&found.failure.input, context).ok());
        let saved = self.saved.map(Path::to_string_lossy);
        let wording = Wording {
            report: self.report,
            lang: self.lang,
            drawing: &drawing.unwrap_or_default(),
            saved: saved.as_deref(),
            repeat: Some(&self.repeat),
        };
        wording.text()
    }

    fn drawing(&self, input: &str, context: &Context) -> Result<String> {
        let (solver, screen) = (&mut context.solver(), terminal::screen(&std::io::stdout()));
        let mut text = String::new();
        for trip in self.problem.trips(solver, input.as_bytes())? {
            if let Some(reason) = trip.no_route {
                text += &self.lang.no_route(&reason);
            } else {
                let query = Query::new(&trip.map, &trip.options)?;
                let (answer, view) = (query.solve(solver)?, &trip.view);
                let draw = |scene: &Scene| scene.text(&screen);
                let picture = view.draw(&trip.map, &query, &answer, solver, draw)?;
                text += &match view.is_field {
                    true => picture,
                    false => self.lang.captioned(&picture, &answer, view.note.as_deref()),
                };
            }
        }
        Ok(text)
    }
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
