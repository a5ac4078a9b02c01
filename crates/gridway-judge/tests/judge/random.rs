//! Random cases of every problem, answered by the engine and by a brute force.

use fastrand::Rng;
use gridway::{Cell, Solver};
use gridway_judge::{Case, Count, OutputKind, Problem, Role, SeriesLength, Slot, Symbol, built_in};

use crate::models;

/// A case of any size, with the right markers. None if they found no room.
fn random_case(problem: &Problem, rng: &mut Rng, rows: usize, cols: usize) -> Option<Case> {
    let rows = if problem.layout.square { cols } else { rows };
    let mut pool = Vec::new();
    let mut markers: Vec<Symbol> = Vec::new();
    for (symbol, entry) in problem.legend.iter() {
        let Count::Between { min, max } = entry.count else {
            continue;
        };
        let extra = if max == usize::MAX {
            0
        } else {
            rng.usize(..=(max - min).min(4))
        };
        markers.extend(vec![symbol; min + extra]);
        let weight = match entry.role {
            _ if max != usize::MAX => 0,
            Role::Floor | Role::Cost => 12,
            Role::Wall | Role::TurnAt | Role::Goal if min == 0 => rng.usize(1..9),
            _ => rng.usize(..2),
        };
        pool.extend(vec![symbol; weight]);
    }
    let ranges = problem.limits.numbers.iter();
    let numbers: Vec<i64> = ranges
        .map(|range| rng.i64(*range.start()..=*range.end().min(&9)))
        .collect();
    for series in &problem.legend.series {
        let length = match &series.length {
            SeriesLength::Number(index) => numbers[*index] as usize,
            SeriesLength::Between(range) => rng.usize(range.clone()),
        };
        markers.extend(
            series
                .symbols
                .iter()
                .take(length)
                .chain(series.partners.iter().take(length)),
        );
    }
    let mut cells: Vec<Symbol> = (0..(rows * cols).checked_sub(markers.len())?)
        .map(|_| pool[rng.usize(..pool.len())])
        .collect();
    cells.extend(&markers);
    rng.shuffle(&mut cells);
    let mut given = |slot| {
        problem
            .layout
            .has(slot)
            .then(|| Cell::new(rng.usize(..rows), rng.usize(..cols)))
    };
    let (from, to) = (given(Slot::FromRow), given(Slot::ToRow));
    let mut case = Case {
        rows,
        cols,
        cells,
        numbers,
        from,
        to,
        ..Case::default()
    };
    if let (Some(symbol), (Some(from), Some(to))) =
        (problem.promises.ends, problem.fixed_ends(&case))
    {
        for end in [from, to] {
            let old = std::mem::replace(&mut case.cells[end.row * cols + end.col], symbol);
            if markers.contains(&old) {
                return None;
            }
        }
    }
    Some(case)
}

fn compare(problem: &Problem, solver: &mut Solver, case: Case) -> bool {
    let (expected, output) = (models::expected(problem, &case), &problem.output);
    let cases = [case];
    let input = problem.write(&cases);
    let context = format!("{}:\n{input}", problem.id);
    assert_eq!(
        problem.parse(input.as_bytes()).as_deref(),
        Ok(&cases[..]),
        "{context}"
    );
    let printed = problem.answer(solver, input.as_bytes()).expect(&context);
    let line = usize::from(output.kind == OutputKind::Moves && expected.is_some());
    let value = printed
        .lines()
        .nth(line)
        .unwrap()
        .rsplit(' ')
        .next()
        .unwrap();
    assert_eq!(
        value,
        expected.map_or(output.none.clone(), |value| value.to_string()),
        "{context}"
    );
    let verdict = problem.check_output(solver, input.as_bytes(), printed.as_bytes());
    assert!(verdict.unwrap().is_accepted(), "{context}");
    expected.is_some()
}

#[test]
fn every_problem_agrees_with_its_brute_force() {
    let (rng, solver) = (&mut Rng::with_seed(7), &mut Solver::new());
    for problem in built_in() {
        let small = (0..150)
            .map(|_| (rng.usize(1..8), rng.usize(1..8)))
            .collect::<Vec<_>>();
        let seams = [63, 64, 65].map(|cols| (2, cols));
        let mut solvable = 0;
        for (rows, cols) in small.into_iter().chain(seams) {
            if let Some(case) = random_case(&problem, rng, rows, cols) {
                solvable += usize::from(compare(&problem, solver, case));
            }
        }
        assert!(
            solvable >= 15,
            "{} had only {solvable} cases with a route",
            problem.id
        );
    }
}

/// Any bytes end in an answer or an error with a line, never in a panic.
#[test]
fn damaged_samples_are_answered_or_refused() {
    let (rng, solver) = (&mut Rng::with_seed(8), &mut Solver::new());
    for problem in built_in() {
        let sample = problem.sample.as_ref().unwrap().input.as_bytes();
        for _ in 0..200 {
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
                .check_input(solver, &input, gridway_judge::Standard::Assumed)
                .unwrap();
        }
    }
}

#[test]
fn damaged_problem_files_are_read_or_refused() {
    let rng = &mut Rng::with_seed(9);
    for problem in built_in() {
        let file = gridway_judge::built_in_file(&problem.id).unwrap();
        for _ in 0..100 {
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
