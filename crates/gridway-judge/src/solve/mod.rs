//! Puts each case to the engine, and prints the answers.

mod cells;
mod outcome;
mod print;
mod route;
mod starts;

use std::io::Read;

use gridway::Solver;
use gridway_io::query::{Options, Query};
use gridway_io::{Error, Result};

pub(crate) use self::outcome::Outcome;
use crate::input::{Parsed, Reader};
use crate::question::Question;
use crate::{Cases, OutputKind, Problem, Quantity};

/// One case with its answer.
pub(crate) struct Solved<'p> {
    pub question: Question<'p>,
    /// That of its first trip, if it has a list of them.
    pub outcome: Outcome,
    /// Whether it has a route, for every trip.
    pub has_route: bool,
    /// Its lines of the output.
    pub text: String,
}

impl Problem {
    /// Exactly what the judge expects for this input. The judge's own limits do not apply.
    pub fn answer(&self, solver: &mut Solver, mut input: impl Read) -> Result<String> {
        let mut reader = Reader::new(self, &mut input, self.needs_cells())?;
        let mut text = String::new();
        while let Some(parsed) = reader.next_case()? {
            let solved = self.solve(solver, parsed)?.text;
            match text.is_empty() {
                true => text = solved,
                false => text += &solved,
            }
        }
        Ok(text)
    }

    pub(crate) fn solve(&self, solver: &mut Solver, parsed: Parsed) -> Result<Solved<'_>> {
        if !self.has_rules() {
            return Err(Error::input(format!(
                "{} has no [rules], so only another program can answer it: \
                 use `gridway stress --against`",
                self.id
            )));
        }
        let (line, number) = (parsed.line, parsed.number);
        let solved = Question::new(self, parsed).and_then(|mut question| {
            let (outcome, has_route, mut text) = match self.layout.trips() {
                Some(list) => each_trip(solver, &mut question, list, number)?,
                None => {
                    let mut outcome = outcome(solver, &mut question)?;
                    let text = print::answer(&question, &mut outcome, number);
                    let has_route = outcome.value.is_some();
                    (outcome, has_route, text)
                }
            };
            text.insert_str(0, &self.output.prefix(number));
            text.push('\n');
            Ok(Solved {
                question,
                outcome,
                has_route,
                text,
            })
        });
        solved.map_err(
            |error| match error.is_limit() && self.layout.cases == Cases::One {
                true => error,
                false => error.on_line(line),
            },
        )
    }
}

fn outcome(solver: &mut Solver, question: &mut Question) -> Result<Outcome> {
    let output = &question.problem.output;
    let mut outcome = match (output.kind, output.value) {
        (OutputKind::Costs, _) => cells::costs(solver, question)?,
        (OutputKind::Map, _) | (_, Quantity::Count) => cells::place(solver, question)?,
        (_, Quantity::Farthest) => starts::farthest(solver, question)?,
        (_, value) => match (question.narrow_ends()?, value) {
            (Some(reason), _) => Outcome::ruled_out(reason),
            (_, Quantity::StartNumber) => return starts::start_number(solver, question),
            (_, Quantity::Diameter) => starts::diameter(solver, question)?,
            (_, Quantity::Gap) => starts::gap(solver, question)?,
            (_, Quantity::MeetSum | Quantity::MeetLast | Quantity::Join) => {
                starts::meet(solver, question)?
            }
            _ => route::best(solver, question)?,
        },
    };
    outcome.value = finished(outcome.value, question);
    Ok(outcome)
}

/// The value with what is added to it, if it is then within bounds.
fn finished(value: Option<f64>, question: &Question) -> Option<f64> {
    let output = &question.problem.output;
    let value = value.map(|value| value + f64::from(output.add));
    value.filter(|&value| output.admits(value, &question.board.case))
}

/// Answers each trip of a list, and leaves `question` as that of the first.
fn each_trip(
    solver: &mut Solver,
    question: &mut Question,
    list: usize,
    number: i64,
) -> Result<(Outcome, bool, String)> {
    let problem = question.problem;
    let has_own_start = problem.layout.lists[list].has_cell(0);
    let is_cost =
        problem.output.value == Quantity::Cost && problem.output.kind != OutputKind::Moves;
    let options = question.options.clone();
    let (mut first, mut texts, mut field) = (
        Outcome::ruled_out("the list has no trip".into()),
        Vec::new(),
        None,
    );
    let mut has_route = true;
    for record in question.board.case.lists[list].clone().into_iter().rev() {
        let [from, to] = record.cells;
        question.options = Options {
            from: if has_own_start {
                vec![from.into()]
            } else {
                options.from.clone()
            },
            to: vec![to.into()],
            ..options.clone()
        };
        let case = &mut question.board.case;
        (case.from, case.to) = (has_own_start.then_some(from).or(case.from), Some(to));
        // One field answers all the trips that share their start.
        let is_shared =
            is_cost && !has_own_start && options.via.is_empty() && options.collect.is_empty();
        first = if is_shared && question.narrow_ends()?.is_none() {
            let field = match &mut field {
                Some(field) => field,
                None => field.insert(Query::field(&question.query()?, solver, None)?),
            };
            Outcome::of(finished(field.cost(to), question))
        } else {
            outcome(solver, question)?
        };
        has_route &= first.value.is_some();
        texts.push(print::answer(question, &mut first, number));
    }
    texts.reverse();
    Ok((first, has_route, texts.join(&problem.output.between)))
}
