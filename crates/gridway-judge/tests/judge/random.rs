//! Random cases of every problem, answered by the engine and by a brute force.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use gridway::Solver;
use gridway_judge::{GridForm, OutputKind, Problem, Standard, built_in, built_in_file};
use gridway_stress::{Family, Generator, Size};

use crate::models;

/// The problem with sizes that a brute force can manage. A board of one large size is made small
/// in the file's text, since its rules name cells on it.
fn small(problem: &Problem) -> Problem {
    let changes: &[(&str, &str)] = match &*problem.id {
        "boj-1584" => &[("501, 501", "7, 7")],
        "boj-6146" => &[("1003", "13"), ("501", "6")],
        "lc-1197" => &[("609", "19"), ("304", "9"), ("301", "6")],
        "aoc-2024-18" | "aoc-2024-18-part2" => {
            &[("71", "7"), ("1025, 5039", "17, 47"), ("1024", "16")]
        }
        _ => &[],
    };
    let file = built_in_file(&problem.id)
        .unwrap()
        .split("[sample]")
        .next()
        .unwrap();
    let file = changes
        .iter()
        .fold(file.to_owned(), |file, (old, new)| file.replace(old, new));
    let mut problem = Problem::from_toml(&file).unwrap();
    let most = match &*problem.id {
        "boj-9376" => 5,
        "aoc-2022-12" | "aoc-2022-12-part2" => 15,
        _ => 7,
    };
    let limits = &mut problem.limits;
    for side in [&mut limits.rows, &mut limits.cols, &mut limits.layers] {
        *side = *side.start()..=most.clamp(*side.start(), *side.end());
    }
    (limits.least_cases, limits.cases) = (1, limits.cases.min(2));
    for list in &mut problem.layout.lists {
        list.count = *list.count.start()..=47.min(*list.count.end());
    }
    problem
}

/// Compares the answers to a generated input, and gives those of its cases.
fn compare(problem: &Problem, solver: &mut Solver, input: &str) -> Vec<String> {
    let (cases, context) = (
        problem.parse(input.as_bytes()).unwrap(),
        format!("{}:\n{input}", problem.id),
    );
    assert_eq!(problem.write(&cases), input);
    let verdict = problem.check_input(solver, input.as_bytes(), Standard::Assumed);
    assert!(verdict.unwrap().is_accepted(), "{context}");
    let printed = problem.answer(solver, input.as_bytes()).expect(&context);
    let answers = Vec::from_iter(cases.iter().map(|case| models::expected(problem, case)));
    let lines = (1..).zip(&answers).map(|(number, answer)| {
        format!(
            "{}{answer}\n",
            problem.output.prefix.replace("{case}", &number.to_string())
        )
    });
    let expected: String = lines.collect();
    let compared = if problem.output.kind == OutputKind::Moves {
        expected.len()
    } else {
        usize::MAX
    };
    assert_eq!(
        printed[..compared.min(printed.len())],
        expected,
        "{context}"
    );
    let verdict = problem.check_output(solver, input.as_bytes(), printed.as_bytes());
    assert!(verdict.unwrap().is_accepted(), "{context}");
    answers
}

#[test]
fn every_problem_agrees_with_its_brute_force() {
    let families = [
        "sparse",
        "tiny",
        "dense",
        "sparse",
        "loops",
        "walled-end",
        "random30",
        "snake-rows",
    ];
    let rounds = std::env::var("GRIDWAY_ROUNDS").map_or(24, |rounds| rounds.parse().unwrap());
    let agrees = |problem: &Problem| {
        let (generator, solver) = (Generator::new(problem, None), &mut Solver::new());
        let closed = (problem.output.kind == OutputKind::YesNo).then_some(&"no-route");
        let drawn = (0..rounds).zip(families.iter().chain(closed).cycle());
        let inputs = drawn
            .filter_map(|(seed, family)| generator.input(seed, family.parse().ok(), None).ok());
        let answers: HashSet<String> = inputs
            .flat_map(|input| compare(problem, solver, &input))
            .collect();
        assert!(
            answers.len() > 1,
            "{} had only the answers {answers:?}",
            problem.id
        );
    };
    let problems = built_in().into_iter().map(|problem| small(&problem));
    let failed =
        problems.filter(|problem| catch_unwind(AssertUnwindSafe(|| agrees(problem))).is_err());
    assert_eq!(Vec::from_iter(failed.map(|problem| problem.id)), [""; 0]);
}

/// Rows are packed into words of 64 cells.
#[test]
fn rows_are_read_across_the_seams_of_words() {
    let solver = &mut Solver::new();
    for id in [
        "ghost-ship",
        "boj-7576",
        "boj-26009",
        "abc317-e",
        "boj-3197",
        "lc-675",
    ] {
        let mut problem = small(&Problem::named(id).unwrap());
        problem.limits.cols = 1..=200;
        for cols in [63, 64, 65, 129] {
            let size = Some(Size { rows: 3, cols });
            let input = Generator::new(&problem, None).input(1, Some(Family::Sparse), size);
            compare(&problem, solver, &input.unwrap());
        }
    }
}

/// Any bytes end in an answer or an error with a line, never in a panic.
#[test]
fn damaged_samples_are_answered_or_refused() {
    let (rng, solver) = (&mut Rng::with_seed(8), &mut Solver::new());
    for problem in built_in() {
        let Some(sample) = problem
            .sample
            .as_ref()
            .map(|sample| sample.input.as_bytes())
        else {
            continue;
        };
        for _ in 0..if problem.layout.grid == GridForm::None {
            5
        } else {
            40
        } {
            let input = damage(sample, b"0159-[],\"\\ \r\n\0\x80\xff", rng);
            let shown = String::from_utf8_lossy(&input);
            match problem.answer(solver, &input[..]) {
                Ok(output) => assert!(
                    problem
                        .check_output(solver, &input, output.as_bytes())
                        .unwrap()
                        .is_accepted()
                ),
                Err(error) => assert!(error.line().is_some(), "{}: {error}\n{shown}", problem.id),
            }
            problem
                .check_input(solver, &input, Standard::Assumed)
                .unwrap();
        }
    }
}

#[test]
fn damaged_problem_files_are_read_or_refused() {
    let rng = &mut Rng::with_seed(9);
    for problem in built_in() {
        let file = built_in_file(&problem.id).unwrap();
        for _ in 0..20 {
            let text =
                String::from_utf8_lossy(&damage(file.as_bytes(), b"019-#.\n", rng)).into_owned();
            if let Err(error) = Problem::from_toml(&text) {
                assert!(error.line().is_some(), "{error}\n{text}");
            }
        }
    }
}

fn damage(text: &[u8], strangers: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = text.to_vec();
    for _ in 0..rng.usize(1..3) {
        let at = rng.usize(..bytes.len());
        let from = if rng.bool() { text } else { strangers };
        let byte = from[rng.usize(..from.len())];
        match rng.u8(..3) {
            0 => bytes[at] = byte,
            1 => bytes.insert(at, byte),
            _ => drop(bytes.remove(at)),
        }
    }
    bytes
}
