//! The built-in problems: their files, names, samples and public cases.

use std::collections::HashSet;
use std::fs;

use gridway::Solver;
use gridway_io::query::Query;
use gridway_judge::{OutputKind, Problem, Standard, Verdict, built_in, built_in_file};

#[test]
fn every_file_passes_its_trial_with_a_legal_sample() {
    let problems = built_in();
    assert!(problems.len() >= 126);
    for problem in problems {
        let id = &problem.id;
        let file = built_in_file(id).expect("a file is named after its id");
        if let Err(error) = Problem::from_toml(file) {
            panic!("{id}: {error}");
        }
        assert!(
            !problem.description.is_empty() && !problem.source.is_empty(),
            "{id}"
        );
        let is_korean = ["boj", "pg", "swea", "koitp"]
            .iter()
            .any(|judge| problem.is_from(judge));
        assert_eq!(!problem.korean.is_empty(), is_korean, "{id}");
        // A legal input of these has over a thousand lines.
        if id.starts_with("aoc-2024-18") {
            continue;
        }
        let input = &problem.sample.as_ref().unwrap().input;
        let verdict = problem.check_input(&mut Solver::new(), input.as_bytes(), Standard::Assumed);
        assert_eq!(verdict, Ok(Verdict::Accepted), "{id}");
        assert_eq!(
            &problem.write(&problem.parse(input.as_bytes()).unwrap()),
            input
        );
    }
}

#[test]
fn every_public_case_is_legal_and_answered() {
    let Some(folder) = gridway_testkit::shared("problems") else {
        return;
    };
    let solver = &mut Solver::new();
    for problem in built_in() {
        // Some problems have no public case.
        let Ok(files) = fs::read_dir(folder.join(&problem.id)) else {
            continue;
        };
        let paths = files.map(|file| file.unwrap().path());
        let inputs: Vec<_> = paths
            .filter(|path| path.extension().unwrap() == "in")
            .collect();
        assert!(!inputs.is_empty(), "{}", problem.id);
        for path in inputs {
            let input = fs::read(&path).unwrap();
            let theirs = fs::read_to_string(path.with_extension("out")).unwrap();
            let ours = problem.answer(solver, &input[..]).unwrap();
            if problem.output.kind != OutputKind::Moves {
                assert!(
                    ours.split_whitespace().eq(theirs.split_whitespace()),
                    "{path:?}: {ours}"
                );
            }
            for output in [ours, theirs] {
                let verdict = problem.check_output(solver, &input, output.as_bytes());
                assert_eq!(verdict, Ok(Verdict::Accepted), "{path:?}");
            }
            let verdict = problem.check_input(solver, &input, Standard::Stated);
            assert_eq!(verdict, Ok(Verdict::Accepted), "{path:?}");
        }
    }
}

#[test]
fn each_name_leads_to_its_own_problem() {
    let mut names = HashSet::new();
    for problem in built_in() {
        for name in problem.aliases.iter().chain([&problem.id]) {
            assert!(names.insert(name.clone()), "{name} is taken");
            assert_eq!(Problem::named(name).unwrap().id, problem.id);
        }
    }
    for (name, id) in [
        ("유령선", "ghost-ship"),
        ("미로 탈출", "pg-159993"),
        ("BOJ2151", "boj-2151"),
    ] {
        assert_eq!(Problem::named(name).unwrap().id, id);
    }
}

#[test]
fn a_mistyped_name_gets_a_suggestion() {
    for (name, meant) in [
        ("gost-ship", "ghost-ship"),
        ("2206", "boj-2206"),
        ("mirror", "mirrors"),
    ] {
        let error = Problem::named(name).unwrap_err().to_string();
        assert!(
            error.contains(&format!("Did you mean `{meant}`?")),
            "{error}"
        );
    }
    let error = Problem::named("sudoku").unwrap_err().to_string();
    assert!(!error.contains("Did you mean"), "{error}");
}

#[test]
fn a_trip_gives_the_route_behind_the_answer() {
    let solver = &mut Solver::new();
    let cases = [
        ("ghost-ship", 8),
        ("boj-14442", 7),
        ("boj-5558", 10),
        ("abc007-c", 7),
        ("boj-7576", 5),
    ];
    for (id, steps) in cases {
        let problem = Problem::named(id).unwrap();
        let input = problem.sample.as_ref().unwrap().input.as_bytes();
        let trip = &problem.trips(solver, input).unwrap()[0];
        let answer = Query::new(&trip.map, &trip.options)
            .unwrap()
            .solve(solver)
            .unwrap();
        assert_eq!(answer.route.unwrap().steps(), steps, "{id}");
    }
    let trips = Problem::named("lc-1091")
        .unwrap()
        .trips(solver, &b"[[1,0],[0,0]]"[..]);
    assert!(
        trips.unwrap()[0]
            .no_route
            .as_ref()
            .unwrap()
            .contains("is a wall")
    );
}

#[test]
fn every_sample_has_a_picture() {
    let solver = &mut Solver::new();
    for problem in built_in()
        .iter()
        .filter(|problem| *problem.limits.rows.start() < 100)
    {
        let Some(sample) = &problem.sample else {
            continue;
        };
        let trip = &problem.trips(solver, sample.input.as_bytes()).unwrap()[0];
        let query = Query::new(&trip.map, &trip.options).expect(&problem.id);
        let answer = query.solve(solver).expect(&problem.id);
        assert!(answer.found(), "{}", problem.id);
        let drawn = trip.view.draw(&trip.map, &query, &answer, solver, |scene| {
            scene.marks().count()
        });
        assert!(drawn.expect(&problem.id) > 0, "{}", problem.id);
    }
}

#[test]
fn the_list_in_the_docs_names_every_problem_and_alias() {
    let page = include_str!("../../../../docs/catalogue.md");
    for problem in gridway_judge::built_in() {
        let row = page
            .lines()
            .find(|line| line.starts_with(&format!("| `{}` |", problem.id)));
        let row = row.expect(&problem.id);
        assert!(
            problem.aliases.iter().all(|alias| row.contains(alias)),
            "{row}"
        );
    }
}
