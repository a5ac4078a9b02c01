//! Finds the contradictions that only the engine can see: rules that do not combine, and a sample
//! that the rules do not give.

use std::borrow::Cow;

use gridway::{Cell, Grid, Solver};
use gridway_io::query::{Options, Query, Spot};

use super::fault::{Fault, Result};
use super::schema;
use crate::rules::End;
use crate::{Problem, Verdict};

pub fn run(problem: &Problem, file: &schema::File) -> Result<()> {
    check_numbers(problem, file)?;
    let solver = &mut Solver::new();
    check_rules(problem, file, solver)?;
    check_sample(problem, file, solver)
}

/// Fails if a rule cannot take every value of the number that it names.
fn check_numbers(problem: &Problem, file: &schema::File) -> Result<()> {
    for &(ref rule, number) in &problem.rules.bound {
        let (name, range) = (
            &problem.layout.numbers[number],
            &problem.limits.numbers[number],
        );
        for value in [range.start(), range.end()] {
            if let Err(error) = Options::default().set(rule, &value.to_string()) {
                return Err(Fault::option(&file.limits[name.as_str()], &error));
            }
        }
    }
    Ok(())
}

fn check_rules(problem: &Problem, file: &schema::File, solver: &mut Solver) -> Result<()> {
    if let Some(refusal) = refusal(problem, None, solver) {
        // Blame the last rule without which the others would combine.
        let rules = schema::in_order(file.rules.get_ref());
        let mut keys = rules.into_iter().rev().map(|(key, _)| key);
        let culprit =
            keys.find(|key| self::refusal(problem, Some(key.get_ref()), solver).is_none());
        return Err(match culprit {
            Some(key) => Fault::at(key, refusal),
            None => Fault::at(&file.rules, refusal),
        });
    }
    Ok(())
}

fn check_sample(problem: &Problem, file: &schema::File, solver: &mut Solver) -> Result<()> {
    let Some(sample) = &file.sample else {
        return Ok(());
    };
    let (input, output) = (sample.input.get_ref(), sample.output.get_ref());
    match problem.check_output(solver, input.as_bytes(), output.as_bytes()) {
        Ok(Verdict::Accepted) => Ok(()),
        Ok(Verdict::Rejected(why)) => Err(Fault::at(
            &sample.output,
            format!("the rules do not give the sample's output: {why}"),
        )),
        Err(error) => Err(Fault::at(
            &sample.input,
            format!("in the sample's input: {error}"),
        )),
    }
}

/// Why the engine refuses the problem's rules, less the one called `without`, if it does.
fn refusal(problem: &Problem, without: Option<&str>, solver: &mut Solver) -> Option<String> {
    let mut options = Options {
        minimize: problem
            .rules
            .options
            .minimize
            .filter(|_| without != Some("minimize")),
        ..Options::default()
    };
    for (name, value) in &problem.rules.written {
        let mut bound = problem.rules.bound.iter();
        let largest = bound.find(|(bound, _)| bound == name);
        let largest = largest.map(|&(_, number)| problem.limits.numbers[number].end().to_string());
        if without != Some(name) {
            options.set(name, largest.as_ref().unwrap_or(value)).ok()?;
        }
    }
    if problem.rules.to == End::LastStop {
        options.via.pop();
    }
    // Which rules combine does not depend on where their places are.
    let (middle, goal) = (Spot::from(Cell::new(0, 1)), Spot::from(Cell::new(0, 2)));
    for (.., place) in options.places_mut() {
        *place = middle.clone();
    }
    (options.from, options.to) = (vec![Cell::new(0, 0).into()], vec![goal]);
    if options.weighted {
        options.cost.push((middle, 2.0));
    }
    let query = Query::with_grid(Cow::Owned(Grid::new(1, 3).ok()?), None, &options).ok()?;
    match solver.minimum(&query.grid, &query.rules, &query.from, &query.to) {
        Err(
            gridway::Error::Unsupported { message, .. } | gridway::Error::Invalid { message, .. },
        ) => Some(message),
        _ => None,
    }
}
