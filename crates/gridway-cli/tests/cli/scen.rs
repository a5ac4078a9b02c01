//! `scen` and `prepare`.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::run::{Run, command, finish, gridway};

const YARD: &str = "type octile\nheight 3\nwidth 6\nmap\n....@.\n.TT.@.\n....@.\n";

/// A folder with `yard.map`, and `yard.scen` with these starts, goals and lengths.
fn yard(lines: &[&str]) -> TempDir {
    let folder = TempDir::new().unwrap();
    let line = |line: &&str| format!("0 elsewhere/yard.map 6 3 {line}\n");
    let scenario: String = lines.iter().map(line).collect();
    fs::write(folder.path().join("yard.map"), YARD).unwrap();
    fs::write(
        folder.path().join("yard.scen"),
        format!("version 1.0\n{scenario}\n"),
    )
    .unwrap();
    folder
}

fn run(folder: &TempDir, line: &str) -> Run {
    finish(command(line.split(' ')).current_dir(folder), "")
}

#[test]
fn costs_come_in_file_order_prepared_or_not() {
    let folder = yard(&["0 1 3 1 5.00", "0 0 3 0 3.004", "2 2 2 2 0"]);
    run(&folder, "prepare yard.map --moves 8 -o yard.gwp").ends(0);
    for (how, prepares) in [
        ("", false),
        (" --prepare", true),
        (" --prepared yard.gwp", false),
    ] {
        let totals = run(&folder, &format!("scen yard.scen --json{how}"))
            .ends(0)
            .json();
        assert_eq!(totals["costs"], json!([5.0, 3.0, 0.0]));
        assert_eq!(totals["mismatches"], 0);
        assert_eq!(totals["prepare_ms"].as_f64().unwrap() > 0.0, prepares);
        assert!(totals["query_us"].as_f64().unwrap() > 0.0);
    }
}

#[test]
fn each_odd_line_is_reported_and_the_run_goes_on() {
    let lines = [
        "0 0 5 0 0",
        "0 0 5 0 7",
        "1 1 0 0 2",
        "0 0 9 0 9",
        "0 0 3 0 3.006",
        "0 0 1 0 1",
    ];
    let run = run(&yard(&lines), "scen yard.scen --json")
        .ends(1)
        .says("line 2: there is no route, which the file writes as 0")
        .says("line 3: there is no route, but the file says 7")
        .says("line 4: the start (1, 1) is on a wall")
        .says("line 5: the goal (0, 9) is off the map")
        .says("line 6: the length is 3.0000, but the file says 3.006");
    assert_eq!(
        run.json()["costs"],
        json!([null, null, null, null, 3.0, 1.0])
    );
    assert_eq!(run.json()["mismatches"], 4);
}

#[test]
fn four_moves_are_compared_only_with_whole_lengths() {
    let run_four = |line| run(&yard(&[line]), "scen yard.scen --moves 4");
    run_four("0 0 3 2 4.41").ends(0).says("not compared");
    run_four("0 0 3 2 4").ends(1).says("the length is 5");
    assert!(
        run_four("0 0 3 2 5")
            .ends(0)
            .stdout
            .starts_with("1 query, 0 mismatches")
    );
}

#[test]
fn a_scenario_may_name_several_maps_or_be_given_one() {
    let folder = yard(&[]);
    fs::write(folder.path().join("open.map"), YARD.replace('@', ".")).unwrap();
    let lines = ["yard", "open", "yard"].map(|name| format!("0 {name}.map 6 3 0 0 5 0 5\n"));
    fs::write(folder.path().join("two.scen"), lines.concat()).unwrap();
    let costs = |line| run(&folder, line).json()["costs"].clone();
    assert_eq!(costs("scen two.scen --json"), json!([null, 5.0, null]));
    assert_eq!(
        costs("scen two.scen --json --map open.map"),
        json!([5.0, 5.0, 5.0])
    );
    fs::remove_file(folder.path().join("open.map")).unwrap();
    run(&folder, "scen two.scen")
        .ends(2)
        .says("cannot find the map \"open.map\"");
}

#[test]
fn a_file_that_is_cut_or_from_another_map_is_refused() {
    let folder = yard(&["0 0 3 0 3"]);
    let path = |name| folder.path().join(name);
    fs::write(path("other.map"), YARD.replace("TT", "T.")).unwrap();
    run(&folder, "prepare other.map --moves 8 -o other.gwp").ends(0);
    fs::write(path("cut.gwp"), &fs::read(path("other.gwp")).unwrap()[..50]).unwrap();
    for (file, complaint) in [
        (
            "other.gwp",
            "other.gwp: it was prepared from another map: the cell (1, 2)",
        ),
        ("cut.gwp", "cut.gwp: the prepared map is cut short"),
        ("yard.map", "yard.map: this is not a prepared map"),
    ] {
        run(&folder, &format!("scen yard.scen --prepared {file}"))
            .ends(2)
            .says(complaint);
    }
}

#[test]
fn a_file_for_other_moves_changes_no_answer() {
    let folder = yard(&["0 1 3 1 5"]);
    run(&folder, "prepare yard.map --moves 4 -o four.gwp").ends(0);
    run(&folder, "scen yard.scen --prepared four.gwp")
        .ends(0)
        .says("prepared for --moves 4");
}

#[test]
fn a_spent_budget_is_said_and_the_map_is_never_written_over() {
    let folder = yard(&["0 1 3 1 5"]);
    for limit in ["--work-limit 0", "--memory-limit 1"] {
        let line = format!("prepare yard.map --moves 8 -o yard.gwp {limit}");
        run(&folder, &line).ends(0).says("falls back to regions");
        run(&folder, "scen yard.scen --prepared yard.gwp").ends(0);
    }
    run(&folder, "prepare yard.map --moves 8 -o yard.map").ends(2);
    assert_eq!(
        fs::read_to_string(folder.path().join("yard.map")).unwrap(),
        YARD
    );
}

#[test]
fn the_published_scenarios_match_and_the_odd_ones_are_reported() {
    let Some(folder) = gridway_testkit::shared("maps/moving-ai") else {
        return;
    };
    let scen = |name: &str, options: &[&str]| {
        let path = folder.join(format!("{name}.map.scen"));
        gridway([&["scen", path.to_str().unwrap()], options].concat(), "")
    };
    for name in [
        "dao/arena",
        "dao/den520d",
        "bg512/AR0011SR",
        "rooms/32room_000",
    ] {
        scen(name, &[]).ends(0);
        scen(name, &["--prepare"]).ends(0);
    }
    scen("odd/lak514d", &["--prepare"])
        .ends(0)
        .says("which the file writes as 0");
    scen("odd/battleground", &[]).ends(1).says("is on a wall");
}

#[test]
fn voxel_scenarios_take_26_moves_that_cut_no_corner() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("a.3dmap");
    std::fs::write(&map, "voxel 3 2 2\n2 1 0\n").unwrap();
    let trips = "version 1\na.3dmap\n0 0 0 1 1 1 1.7320508 1\n1 0 0 2 1 1 2.41421356 1\n";
    let scen = |moves, trips: &str| {
        gridway(
            [
                "scen",
                "-",
                "--map",
                map.to_str().unwrap(),
                "--json",
                "--moves",
                moves,
            ],
            trips,
        )
    };
    assert_eq!(scen("26", trips).ends(0).json()["mismatches"], 0);
    assert_eq!(scen("6", trips).ends(0).json()["costs"][1], 3.0);
    scen("26", &trips.replace("1 0 0 2", "1 2 0 2"))
        .ends(1)
        .says("line 4");
    if let Some(voxels) = gridway_testkit::shared("maps/voxels") {
        let file = voxels.join("Simple.3dmap.3dscen");
        let run = gridway(["scen", file.to_str().unwrap()], "").ends(0);
        assert!(
            run.stdout.starts_with("500 queries, 0 mismatches"),
            "{run:?}"
        );
    }
}
