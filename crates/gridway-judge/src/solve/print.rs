//! Fills the output's templates.

use super::outcome::Outcome;
use crate::output::{fill, letters, print_number};
use crate::question::Question;
use crate::{OutputKind, Slot};

/// The answer to one trip of the case of this `number`, with no prefix and no last line end.
pub fn answer(question: &Question, outcome: &mut Outcome, number: i64) -> String {
    let (problem, case) = (question.problem, &question.board.case);
    let (output, layout) = (&problem.output, &problem.layout);
    if let Some(text) = outcome.text.take() {
        return text;
    }
    let text = |name: &str| match name {
        "value" => outcome.value.map(print_number),
        "count" => Some(outcome.count.to_string()),
        _ => {
            if let Some(list) = layout.lists.iter().position(|list| list.name == name) {
                let record = case.lists[list].get((outcome.value? as usize).checked_sub(1)?)?;
                return Some(problem.record_text(&layout.lists[list], record));
            }
            let named = Slot::NAMED.iter().map(|&(_, slot)| slot);
            let mut slots = named.chain((0..layout.numbers.len()).map(Slot::Number));
            let slot = slots.find(|&slot| layout.name(slot) == name)?;
            Some(problem.slot_text(slot, case, number))
        }
    };
    match (outcome.value, &outcome.route) {
        (None, _) => fill(&output.none, text),
        (_, Some((route, _))) if output.kind == OutputKind::Moves => {
            format!("{}\n{}\n{}", output.found, route.steps(), letters(route))
        }
        _ => fill(&output.found, text),
    }
}
