//! `--moves any`.

use serde_json::json;

use crate::run::{Run, gridway};

const HOOK: &str = "S...\n###.\nE...\n";

fn solve(options: &str, map: &str) -> Run {
    let start = ["solve", "-", "--moves", "any"];
    gridway(start.into_iter().chain(options.split_whitespace()), map)
}

#[test]
fn ends_are_markers_or_any_points() {
    let json = solve("--json", HOOK).ends(0).json();
    assert_eq!(
        json["waypoints"],
        json!([[0, 0], [0.5, 2.5], [1.5, 2.5], [2, 0]])
    );
    assert_eq!(json["length"], 2.0 * 6.5_f64.sqrt() + 1.0);
    let plain = solve("--from -0.5,-0.5 --to 0.25,0.5", HOOK).ends(0);
    assert_eq!(plain.stdout, "-0.5,-0.5 > 0.25,0.5\nlength 1.25, 0 bends\n");
    let parted = solve("--show", "S#\n#E\n").ends(1);
    assert!(parted.stdout.contains("no route"), "{parted:?}");
}

#[test]
fn other_rules_and_unclear_ends_are_refused_with_the_reason() {
    for (options, words) in [
        ("--turn-cost 1", "does not take --turn-cost"),
        ("--cost .=2", "wherever the cost changes"),
        ("--closest", "does not take --closest"),
        ("--to edge", "--to must be one cell or one point"),
        ("--to .", "--to must be one cell or one point"),
        ("--to 1,1.2", "is on a wall"),
        ("--to 2.6,1", "is off the map"),
    ] {
        solve(options, HOOK).ends(2).says(words);
    }
    gridway(["field", "-", "--moves", "any"], HOOK)
        .ends(2)
        .says("only for one route");
}

#[test]
fn a_pictures_openings_are_its_ends() {
    let length = |moves| {
        let run = gridway(
            ["solve", "examples/maze.png", "--json", "--moves", moves],
            "",
        );
        run.ends(0).json()["cost"].as_f64().unwrap()
    };
    assert!((0.9..1.0).contains(&(length("any") / length("8"))));
}

#[test]
fn every_published_length_matches() {
    let Some(maps) = gridway_testkit::shared("maps") else {
        return;
    };
    let entries = |folder| {
        std::fs::read_dir(maps.join(folder))
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
    let mut count = 0;
    for scenario in entries("any-angle") {
        let mut places = entries("moving-ai").map(|set| set.join(scenario.file_stem().unwrap()));
        let map = places.find(|map| map.exists()).unwrap();
        let (scenario, map) = (scenario.to_str().unwrap(), map.to_str().unwrap());
        let json = gridway(
            ["scen", scenario, "--map", map, "--moves", "any", "--json"],
            "",
        )
        .ends(0)
        .json();
        let text = std::fs::read_to_string(scenario).unwrap();
        for (line, length) in text.lines().skip(1).zip(json["costs"].as_array().unwrap()) {
            let published: f64 = line.rsplit('\t').next().unwrap().parse().unwrap();
            assert!(
                (length.as_f64().unwrap() - published).abs() < 1e-5,
                "{line}: {length}"
            );
            count += 1;
        }
    }
    assert_eq!(count, 1490);
}
