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

#[test]
fn each_question_is_printed_saved_and_drawn() {
    let asked = |args: &[&str]| field(MAP, &[args, &["--json"]].concat()).ends(0).json();
    let nearest = ["--from", "1,1", "--from", "0,0", "--nearest"];
    assert_eq!(
        asked(&nearest)["nearest"],
        json!([[1, 0, -1, -1], [0, 0, -1, -1]])
    );
    assert_eq!(saved("a.csv", &nearest), b"1,0,-1,-1\n0,0,-1,-1\n");
    assert_eq!(
        asked(&["--flow"])["flow"][0],
        json!([[0, 0], [0, -1], [0, 0], [0, 0]])
    );
    let best = asked(&["--best-moves"]);
    assert_eq!(best["offsets"], json!([[-1, 0], [1, 0], [0, -1], [0, 1]]));
    assert_eq!(best["best_moves"][1][1], json!([1, 0, 1, 0]));
    let drawing = field(MAP, &["--best-moves"]).ends(0).stdout;
    assert!(drawing.starts_with("S←#.\n↑┘#.\n"), "{drawing}");
    for (question, shape, bytes) in [
        ("--nearest", "(2, 4)", 32),
        ("--flow", "(2, 4, 2)", 64),
        ("--best-moves", "(2, 4, 4)", 32),
    ] {
        let file = saved("a.npy", &[question]);
        assert!(String::from_utf8_lossy(&file).contains(shape) && file.len() == 128 + bytes);
        assert_ne!(saved("a.png", &[question]), saved("a.png", &[]));
    }
    field(MAP, &["--flow", "--nearest"]).ends(2);
}

#[test]
fn a_stack_keeps_its_maps_apart() {
    let stack = field(
        "...\n\n.#.\n",
        &["--volume", "--stack", "--from", "0,0", "--json"],
    );
    assert_eq!(
        stack.ends(0).json()["field"],
        json!([[[0, 1, 2]], [[0, null, null]]])
    );
    field(MAP, &["--stack"]).ends(2).says("needs a volume");
}

#[test]
fn a_heat_map_of_skewed_costs_uses_every_shade() {
    let map = "1,1,1,1,1,1,1,1,1,1,1000000\n";
    let drawing = field(map, &["--weighted", "--from", "0,0", "--show"])
        .ends(0)
        .stdout;
    let shades: std::collections::BTreeSet<_> = drawing.lines().next().unwrap().chars().collect();
    assert!(
        shades.len() >= 9 && drawing.contains("by rank"),
        "{drawing}"
    );
}

#[test]
fn best_routes_are_counted_and_their_cells_listed() {
    let run = |map: &str| gridway(["solve", "-", "--best-routes", "--json"], map);
    let expected = json!({"found": true, "cost": 2, "count": 2, "cells": [[1, 1, 0], [1, 1, 0]]});
    assert_eq!(run("S..\n.E#\n").ends(0).json(), expected);
    assert_eq!(run("S#E\n").ends(1).json()["count"], 0);
}
