//! Problem files, and judges' inputs and outputs.

use std::sync::LazyLock;

use gridway_judge::{Problem, Standard, built_in, built_in_file};

use crate::{join, solver, split};

static PROBLEMS: LazyLock<Vec<Problem>> = LazyLock::new(built_in);

/// A byte that picks the problem, its input, then a program's output.
pub fn input(bytes: &[u8]) -> bool {
    let Some((&choice, rest)) = bytes.split_first() else {
        return false;
    };
    let (input, output) = split(rest);
    let problem = &PROBLEMS[usize::from(choice) % PROBLEMS.len()];
    let _ = problem.check_output(&mut solver(), input, output);
    accepts_its_own_answer(problem, input)
}

pub fn input_seeds() -> Vec<Vec<u8>> {
    let seeds = PROBLEMS.iter().zip(0u8..).filter_map(|(problem, choice)| {
        let sample = problem.sample.as_ref()?;
        Some([vec![choice], join(&sample.input, &sample.output)].concat())
    });
    seeds.collect()
}

pub fn file(bytes: &[u8]) -> bool {
    let Ok(problem) = Problem::from_toml(&String::from_utf8_lossy(bytes)) else {
        return false;
    };
    let sample = problem.sample.as_ref();
    sample.is_none_or(|sample| accepts_its_own_answer(&problem, sample.input.as_bytes()))
}

pub fn file_seeds() -> Vec<Vec<u8>> {
    let files = PROBLEMS
        .iter()
        .filter_map(|problem| built_in_file(&problem.id));
    files.map(Vec::from).collect()
}

fn accepts_its_own_answer(problem: &Problem, input: &[u8]) -> bool {
    let mut solver = solver();
    let _ = problem.check_input(&mut solver, input, Standard::Assumed);
    let Ok(answer) = problem.answer(&mut solver, input) else {
        return false;
    };
    if let Ok(verdict) = problem.check_output(&mut solver, input, answer.as_bytes()) {
        assert!(verdict.is_accepted(), "{answer:?}: {verdict:?}");
    }
    true
}
