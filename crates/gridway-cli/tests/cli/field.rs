//! `field`: its options and each of its outputs.

use serde_json::{Value, json};

use crate::run::{Run, gridway};

const MAP: &str = "S.#.\n..#.\n";

fn field(map: &str, args: &[&str]) -> Run {
    gridway(["field", "-"].iter().chain(args), map)
}

fn saved(name: &str, args: &[&str]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    field(MAP, &[&["-o", path.to_str().unwrap()], args].concat()).ends(0);
    std::fs::read(path).unwrap()
}

#[test]
fn json_has_null_past_the_limit() {
    assert_eq!(
        field(MAP, &["--json", "--max-cost", "1"]).ends(0).stdout,
        "{\"field\": [[0,1,null,null],[1,null,null,null]]}\n"
    );
    field(MAP, &["--max-cost", "-1"]).ends(2).says("0 or more");
}

#[test]
fn plain_output_is_a_table_and_show_is_a_heat_map() {
    assert_eq!(field(MAP, &[]).ends(0).stdout, "0 1 # .\n1 2 # .\n");
    let drawing = field(MAP, &["--show"]).ends(0).stdout;
    assert!(drawing.starts_with("S5#.\n59#.\n"), "{drawing}");
}

#[test]
fn each_cell_costs_what_solve_gives() {
    let map = "S.3#\n.#A.\na2..\n";
    for rules in [
        "--weighted --moves 8 --corners one",
        "--key a=A --turn-cost 0.5 --heading up",
        "--via a --wall-passes 1",
        "--weighted --minimize turns,cost",
        "--moves slide",
    ] {
        let rules: Vec<&str> = rules.split(' ').chain(["--json", "--wall", "#"]).collect();
        let costs = field(map, &rules).ends(0).json();
        for (row, col) in (0..12).map(|index| (index / 4, index % 4)) {
            let goal = format!("{row},{col}");
            let run = gridway(["solve", "-", "--to", &goal].iter().chain(&rules), map);
            let cost = if run.status == 0 {
                run.json()["cost"].clone()
            } else {
                Value::Null
            };
            assert_eq!(costs["field"][row][col], cost, "{rules:?} to {goal}");
        }
    }
}

#[test]
fn a_problem_gives_the_sources() {
    let run = field("3 1\n1 0 0\n", &["--problem", "boj-7576", "--json"]);
    assert_eq!(run.ends(0).json(), json!({"field": [[0, 1, 2]]}));
}

#[test]
fn csv_has_inf_where_a_cell_is_not_reached() {
    let file = saved("costs.CSV", &["--cost", "0,1=0.25"]);
    assert_eq!(file, b"0,0.25,inf,inf\n1,1.25,inf,inf\n");
}

#[test]
fn npy_is_an_aligned_array_of_doubles() {
    let file = saved("costs.npy", &[]);
    let (header, data) = file.split_at(128);
    let start =
        b"\x93NUMPY\x01\x00\x76\x00{'descr': '<f8', 'fortran_order': False, 'shape': (2, 4), }";
    assert!(header.starts_with(start) && header.ends_with(b" \n"));
    let costs: Vec<f64> = data
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(f64::from_le_bytes)
        .collect();
    let far = f64::INFINITY;
    assert_eq!(costs, [0.0, 1.0, far, far, 1.0, 2.0, far, far]);
}

#[test]
fn a_heat_map_runs_from_light_to_dark() {
    let picture = crate::drawing::Picture::decode(&saved("heat.png", &[]));
    assert!(picture.count([0xfd, 0xf0, 0xa6]) > 300 && picture.count([0x4a, 0x3c, 0x9c]) > 1000);
    assert!(
        String::from_utf8(saved("heat.svg", &[]))
            .unwrap()
            .contains(">not reached<")
    );
}
