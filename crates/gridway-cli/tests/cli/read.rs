//! Maps of every format, read through `solve`, and the faults that other path finders have had.
//!
//! Each line of a `cases.jsonl` gives arguments, a map for standard input, and what must come
//! out. The maps in `tests/faults` are model-made, and their answers found by exhaustive search.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::run::{command, finish, gridway, root};

type Rows = Vec<Vec<String>>;

fn faults() -> PathBuf {
    root().join("crates/gridway-cli/tests/faults")
}

fn cases(file: &Path) -> Vec<Value> {
    let text = std::fs::read_to_string(file).unwrap();
    let cases: Vec<Value> = text.lines().map(|line| line.parse().unwrap()).collect();
    assert!(!cases.is_empty());
    cases
}

fn strings(list: &Value) -> Vec<String> {
    serde_json::from_value(list.clone()).unwrap_or_default()
}

/// Equal, but for rounding in the last of the digits that the cases give. A list in place of a
/// number allows any of them.
fn agrees(got: &Value, expected: &Value) -> bool {
    match (got, expected) {
        (Value::Number(a), Value::Number(b)) => {
            (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 1e-6
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| agrees(a, b))
        }
        (Value::Number(_), Value::Array(allowed)) => allowed.contains(got),
        _ => got == expected,
    }
}

#[track_caller]
fn assert_case(folder: &Path, args: &[String], input: impl AsRef<[u8]>, expect: &Value) {
    let run = finish(command(args).arg("--json").current_dir(folder), &input);
    let input = String::from_utf8_lossy(input.as_ref());
    for (key, expected) in expect.as_object().unwrap() {
        let got = match key.as_str() {
            "status" => json!(run.status),
            "warns" => json!(run.stderr.contains("warning")),
            _ => run.json()[key].clone(),
        };
        assert!(
            agrees(&got, expected),
            "{key} is not {expected} for {args:?}\n{input}\n{run:#?}"
        );
    }
}

fn assert_all_cases(file: &Path) {
    for case in cases(file) {
        assert_case(
            file.parent().unwrap(),
            &strings(&case["args"]),
            strings(&case["map"]).join("\n"),
            &case["expect"],
        );
    }
}

#[test]
fn real_maps_give_their_known_answers() {
    if let Some(folder) = gridway_testkit::shared("maps") {
        assert_all_cases(&folder.join("cases.jsonl"));
    }
}

#[test]
fn no_known_fault_shows() {
    assert_all_cases(&faults().join("cases.jsonl"));
}

#[test]
fn no_known_misreading_shows() {
    assert_all_cases(&faults().join("readers.jsonl"));
}

#[test]
fn a_files_text_is_never_offered_as_a_command_or_sent_to_the_terminal() {
    let file = faults().join("files/hint-quote.csv");
    let run = gridway(["solve", file.to_str().unwrap(), "--weighted"], "").ends(2);
    assert!(!run.stderr.contains("--wall="), "{run:?}");
    let corners = ["--weighted", "--from", "0,0", "--to", "0,0", "--show"];
    gridway([&["solve", "-"], &corners[..]].concat(), "1,-9\n2,4\n")
        .ends(2)
        .says("--wall=-9");
    for map in [
        "S\x1b[2JE\n",
        "S\u{9b}E\n",
        "S,a\x1b]0;b\x07,E\n0,#,0\n",
        "[\"S\\u001bE\"]",
    ] {
        for extra in [
            &[][..],
            &["--wall", "#"],
            &["--weighted"],
            &["--via", "\x1b"],
        ] {
            let run = gridway([&["solve", "-", "--show"], extra].concat(), map);
            let is_obeyed = |c: char| c.is_control() && c != '\n';
            assert!(
                !(run.stdout.clone() + &run.stderr).contains(is_obeyed),
                "{run:?}"
            );
        }
    }
}

#[test]
fn values_are_named_as_walls_or_as_the_only_floor() {
    let solve = |options: &str| {
        let args = format!("solve - --from 0,0 --to 0,2 --json {options}");
        gridway(args.split(' '), "0,1,0\n0,2,0\n5,5,5\n").ends(0)
    };
    assert_eq!(
        solve("--wall 1,2")
            .says("warning: --wall 1,2 is the one cell")
            .json()["steps"],
        2
    );
    for options in ["--wall 1 --wall 2", "--floor 0,5", "--floor 0 --floor 5"] {
        let run = solve(options);
        assert_eq!(
            (run.json()["steps"].as_u64(), run.stderr.contains("warning")),
            (Some(6), false)
        );
    }
    solve("--floor 0,5,8").says("--floor \"8\" matches no cell");
    let run = gridway(["solve", "-", "--floor", ".", "--json"], "S~E\n.T.\n...\n");
    assert_eq!(run.json()["steps"], 6);
}

#[test]
fn a_pictures_margin_opens_only_for_an_end_or_a_stop_in_it() {
    let picture =
        "P1 10 7 0000000000 0101111110 0100000010 0111111010 0100000010 0101111110 0000000000\n";
    let steps = |options: &str| {
        let run = gridway(format!("solve - --json {options}").split(' '), picture);
        run.ends(0).json()["steps"].clone()
    };
    assert_eq!(steps("--from 1,2 --to 5,2"), 14);
    assert_eq!(steps("--from 0,2 --to 5,2"), 11);
    assert_eq!(steps("--from 1,2 --to 5,2 --via 3,0"), 12);
}

/// One of the eight ways to turn and mirror a map, and how many walls to put on its left.
#[derive(Clone, Copy)]
struct View {
    symmetry: u8,
    inset: usize,
}

impl View {
    fn cell(
        self,
        (mut row, mut col): (usize, usize),
        (rows, cols): (usize, usize),
    ) -> (usize, usize) {
        if self.symmetry & 1 != 0 {
            row = rows - 1 - row;
        }
        if self.symmetry & 2 != 0 {
            col = cols - 1 - col;
        }
        let (row, col) = if self.symmetry & 4 != 0 {
            (col, row)
        } else {
            (row, col)
        };
        (row, col + self.inset)
    }

    fn rows<T: Clone>(self, rows: &[Vec<T>], wall: T) -> Vec<Vec<T>> {
        let size = (rows.len(), rows[0].len());
        let (height, width) = if self.symmetry & 4 != 0 {
            (size.1, size.0)
        } else {
            size
        };
        let mut seen = vec![vec![wall; width + self.inset]; height];
        for cell in (0..size.0).flat_map(|row| (0..size.1).map(move |col| (row, col))) {
            let (row, col) = self.cell(cell, size);
            seen[row][col] = rows[cell.0][cell.1].clone();
        }
        seen
    }

    /// The arguments and the expectations, with each cell moved.
    fn case(self, case: &Value, size: (usize, usize)) -> (Vec<String>, Value) {
        let arg = |arg: String| match arg.split_once(',') {
            Some((row, col)) => {
                let (row, col) = self.cell((row.parse().unwrap(), col.parse().unwrap()), size);
                format!("{row},{col}")
            }
            None => arg,
        };
        let mut expect = case["expect"].clone();
        if let Some(path) = expect.get_mut("path") {
            let cells: Vec<(usize, usize)> = serde_json::from_value(path.take()).unwrap();
            *path = cells
                .into_iter()
                .map(|cell| json!(self.cell(cell, size)))
                .collect();
        }
        if let Some(field) = expect.get_mut("field") {
            let rows: Vec<Vec<Value>> = serde_json::from_value(field.take()).unwrap();
            *field = json!(self.rows(&rows, Value::Null));
        }
        (
            strings(&case["args"]).into_iter().map(arg).collect(),
            expect,
        )
    }
}

/// A fault of rows against columns, or of a corner, may show in just one direction, at a word
/// seam, or in one format.
#[test]
fn no_fault_shows_in_any_direction_place_or_format() {
    for case in cases(&faults().join("cases.jsonl"))
        .iter()
        .filter(|case| case["map"].is_array())
    {
        let is_table = strings(&case["args"]).contains(&"--weighted".to_owned());
        let split = |row: String| match is_table {
            true => row.split(',').map(String::from).collect(),
            false => row.chars().map(String::from).collect(),
        };
        let rows: Rows = strings(&case["map"]).into_iter().map(split).collect();
        for symmetry in 0..8 {
            let view = View {
                symmetry,
                inset: [0, 62][usize::from(symmetry.count_ones() == 2)],
            };
            let (args, expect) = view.case(case, (rows.len(), rows[0].len()));
            let seen = view.rows(&rows, if is_table { "nan" } else { "#" }.to_owned());
            let joined = |between| seen.iter().map(|row| row.join(between)).collect::<Vec<_>>();
            let files = match is_table {
                true => [
                    joined(",").join("\n"),
                    joined("\t").join("\r\n"),
                    format!("[[{}]]", joined(", ").join("], [")),
                ],
                false => [
                    joined("").join("\n"),
                    joined(",").join("\r\n"),
                    json!(joined("")).to_string(),
                ],
            };
            for file in files {
                assert_case(&faults(), &args, file, &expect);
            }
        }
    }
}

/// The wall of `unknown.pgm` is its centre, and its unmapped grey lies above that.
#[test]
fn ros_faults_show_at_no_yaw_and_under_neither_negate() {
    let folder = tempfile::tempdir().unwrap();
    let quarter = std::f64::consts::FRAC_PI_2;
    let ends = [
        ["10.5,22.5", "12.5,22.5"],
        ["7.5,20.5", "7.5,22.5"],
        ["9.5,17.5", "7.5,17.5"],
        ["12.5,19.5", "12.5,17.5"],
    ];
    for (quarters, [from, to]) in (0..4).zip(ends) {
        for (negate, free, metres) in [(0, 0.196, 6), (1, 0.196, 6), (0, 0.25, 2), (1, 0.25, 2)] {
            let greys =
                [254, 205, 254, 254, 0, 254, 254, 254, 254].map(|grey| grey ^ (255 * negate));
            std::fs::write(
                folder.path().join("m.pgm"),
                [b"P5 3 3 255\n", &greys[..]].concat(),
            )
            .unwrap();
            let yaml = format!(
                "image: m.pgm\nresolution: 1\norigin: [10, 20, {}]\nnegate: {negate}\noccupied_thresh: 0.65\nfree_thresh: {free}\n",
                f64::from(quarters) * quarter
            );
            std::fs::write(folder.path().join("m.yaml"), yaml).unwrap();
            let args = ["solve", "m.yaml", "--world", "--from", from, "--to", to].map(String::from);
            let expect =
                json!({"status": 0, "metres": metres, "warns": metres == 2 || quarters > 0});
            assert_case(folder.path(), &args, "", &expect);
        }
    }
}

#[test]
fn every_guess_is_told_and_can_be_overridden() {
    let maze = "Level 1\n  S.#\n  X.E\n";
    gridway(["solve", "-"], maze)
        .ends(2)
        .says("'#' 'X'")
        .says("--wall");
    let run = gridway(["solve", "-", "--wall", "#X", "--json"], maze).ends(0);
    assert_eq!(run.json()["steps"], 3);
    assert_eq!(run.stderr.lines().count(), 1);
    run.says("text, 2x3")
        .says("1 line of text above")
        .says("indentation")
        .says("'S'");
    let steps = |format: &[&str]| {
        let args = [&["solve", "-", "--json"], format].concat();
        gridway(args, "+--+--+\n|S   E|\n+--+--+\n").ends(0).json()["steps"].clone()
    };
    assert_eq!([steps(&[]), steps(&["--format", "text"])], [2, 4]);
}

#[test]
fn a_limit_and_bad_input_end_differently() {
    gridway(
        ["solve", "-"],
        "type octile\nheight 99999999\nwidth 9\nmap\n",
    )
    .ends(3)
    .says("limit");
    gridway(["solve", "-"], "S..\n.#\n..E\n")
        .ends(2)
        .says("line 2, column 3");
    gridway(["solve", "no-such-map.txt"], "")
        .ends(2)
        .says("no-such-map.txt");
}
