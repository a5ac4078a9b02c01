//! `solve`: every option, the grammar of places, and every field of the JSON.

use serde_json::{Value, json};

use crate::run::{Run, gridway};

/// Runs `solve - ARGS --json` on a map whose rows are parted by `|`.
fn solve(map: &str, args: &str) -> Run {
    let args = ["solve", "-", "--json"]
        .into_iter()
        .chain(args.split_whitespace());
    gridway(args, map.replace('|', "\n"))
}

fn example(args: &str) -> Run {
    gridway(format!("solve {args}").split(' '), "")
}

#[track_caller]
fn assert_costs(cases: &[(&str, &str, f64)]) {
    for &(map, args, cost) in cases {
        let found = solve(map, args).ends(0).json()["cost"].as_f64().unwrap();
        assert!((found - cost).abs() < 1e-9, "{map} {args}: {found}");
    }
}

#[test]
fn json_has_whole_costs_as_integers() {
    assert_eq!(
        solve("##S.|###.|##E.", "").ends(0).stdout,
        "{\"found\": true, \"cost\": 4, \"steps\": 4, \"turns\": 2, \
         \"path\": [[0,2],[0,3],[1,3],[2,3],[2,2]]}\n"
    );
}

#[test]
fn a_long_path_is_written_whole() {
    let answer = solve(&format!("S{}E", ".".repeat(20_000)), "")
        .ends(0)
        .json();
    let path: Value = (0..20_002).map(|col| json!([0, col])).collect();
    assert_eq!(answer["path"], path);
}

#[test]
fn no_route_says_which_leg_fails() {
    let answer = solve("S.L#E", "--via L").ends(1).json();
    let reason = "leg 2 of 2 fails: the goal cannot be reached from stop 1";
    assert_eq!(answer, json!({"found": false, "reason": reason}));
}

#[test]
fn closest_gives_a_route_that_is_not_found() {
    let answer = solve("S..#E", "--closest").ends(1).json();
    assert_eq!(answer["found"], false);
    assert_eq!(answer["path"], json!([[0, 0], [0, 1], [0, 2]]));
    assert_eq!(
        solve("S..#", "--closest --to 0,3").ends(1).json()["cost"],
        2
    );
    assert_eq!(solve("S.E#", "--closest").ends(0).json()["found"], true);
}

#[test]
fn each_rule_changes_the_cost() {
    let open = "S..|...|..E";
    let detour = "S#E|...";
    assert_costs(&[
        (open, "", 4.0),
        (open, "--moves 8", 8f64.sqrt()),
        (open, "--moves 8 --diagonal-cost 1.25", 2.5),
        (open, "--moves knight", 4.0),
        (open, "--jumps 1", 2.0),
        (open, "--turn-cost 10", 14.0),
        (open, "--turn-cost 10 --heading up", 24.0),
        (open, "--turn-cost 10 --straight 1-1", 34.0),
        (open, "--cost anywhere=2 --cost E=0.5", 6.5),
        (detour, "--moves 8 --corners never", 4.0),
        (detour, "--moves 8 --corners one", 8f64.sqrt()),
        ("S#|#E", "--moves 8 --corners always", 2f64.sqrt()),
        (detour, "--wall-passes 1", 2.0),
        (detour, "--wall-passes 99999999999", 2.0),
        ("S.E.|#...", "--via 0,3 --via 0,0", 8.0),
        ("$.S.$E", "--collect $", 7.0),
        ("a.SAE", "--key a=A", 6.0),
        ("S.E|!.!|...", "--turn-at ! --heading down", 4.0),
        ("S9E|111", "--weighted", 4.0),
        ("S9E|111", "--weighted --minimize steps", 10.0),
        ("S9E|111", "--weighted --minimize turns,cost", 10.0),
        ("S.E.|....", "--moves slide --to 1,3", 4.0),
        ("S.#.E|.....|.....|.....", "--radius 1", 8.0),
        ("L.S.E|.....", "--via L --crumble", 8.0),
        ("S.E..F", "--hazard F --to E", 2.0),
    ]);
    solve("S.E.F", "--hazard F --to E").ends(1);
}

#[test]
fn places_are_keywords_then_cells_then_symbols() {
    assert_costs(&[
        ("...|...", "--from top-left --to bottom-right", 3.0),
        ("e####|#.S..|#####", "--wall # --to edge", 2.0),
        ("S.E", "--to anywhere --via 0,1", 1.0),
        ("S1,0|....", "--format text --wall # --to 1,0", 1.0),
        ("S..,|....", "--format text --wall # --to ,", 3.0),
        ("S..b.a", "--wall # --to ab", 3.0),
        ("p...q.E", "--wall # --from p --from q", 2.0),
        ("S.E|...", "--wall 0,1", 4.0),
        ("🐭🧱🧀|⬜⬜⬜", "--wall 🧱 --from 🐭 --to 🧀", 4.0),
        ("2,-1,3|1,1,1", "--wall -1 --from 2 --to 3", 4.0),
        ("2,23,3|1,1,1", "--wall 23 --from 2 --to 3", 4.0),
    ]);
}

#[test]
fn edge_joins_other_places_without_its_walls() {
    let room = "#####|#S.E#|#.###|#...#|###.#";
    assert_costs(&[
        (room, "--to edge", 5.0),
        (room, "--to edge --to E", 2.0),
        (room, "--to edge --to E --wall-passes 1", 1.0),
        (room, "--to edge --to E --key S=0,1", 1.0),
        (room, "--from edge --from E --to 3,3", 1.0),
    ]);
}

#[test]
fn an_equals_sign_or_a_dash_can_be_a_symbol() {
    assert_costs(&[
        ("S=E", "--wall # --cost ==5", 6.0),
        ("=SDE", "--wall # --key ==D", 4.0),
        ("kS=E", "--wall # --key k==", 4.0),
        ("S-E|...", "--wall -+", 4.0),
        ("..S.E", "--key 0,0=0,3", 6.0),
    ]);
}

#[test]
fn one_symbol_on_two_cells_is_both_ends() {
    let path = |map| solve(map, "--wall # --from C --to C").ends(0).json()["path"].clone();
    assert_eq!(path(".C|C#"), json!([[0, 1], [0, 0], [1, 0]]));
    assert_eq!(path("C.C.C").as_array().unwrap().len(), 1);
    assert_costs(&[("a.b", "--wall # --from ab --to ab", 0.0)]);
}

#[test]
fn mistakes_name_their_cause() {
    for (args, cause) in [
        ("--to 0,3", "--to: cell 0,3 is off the map"),
        ("--from -1,0", "--from: cell -1,0 is off the map"),
        ("--cost 99999999999999999999,0=2", "is off the map"),
        ("--to 0.5,1", "ROW,COL in whole numbers"),
        ("--to (1,2)", "with no brackets"),
        ("--via L", "--via 'L' matches no cell"),
        ("--from S --from Z", "--from 'Z' matches no cell"),
        ("--from 0,1", "is on a wall"),
        ("--to 0,1", "is on a wall"),
        ("--cost S=-1", "--cost takes PLACE=N"),
        ("--cost S=nan", "--cost takes PLACE=N"),
        ("--key a", "--key takes KEYS=DOORS"),
        ("--straight 3-1", "--straight takes MIN-MAX"),
        ("--minimize cost,cost", "--minimize takes"),
        ("--diagonal-cost 3", "from 1 to 2"),
        ("--jumps -1", "--jumps takes a whole number"),
        ("--moves 6", "4, 8, knight or slide"),
        ("--wall --show", "another option"),
        ("--world", "needs a ROS map"),
        ("--moves slide --jumps 1", "slide"),
    ] {
        assert_eq!(solve("S#E|...", args).ends(2).says(cause).stdout, "");
    }
}

#[test]
fn other_places_may_be_empty() {
    let args = "--collect $ --key k=K --hazard F --cost w=3";
    assert_costs(&[("S.E", args, 2.0)]);
    solve("S.E", "--wall X")
        .ends(0)
        .says("warning: --wall 'X' matches no cell");
}

#[test]
fn one_line_tells_what_was_guessed() {
    let said = |args| solve("S#E|...", args).ends(0).stderr;
    assert_eq!(
        said(""),
        "read as text, 2x3; walls '#'; start 'S'; goal 'E'\n"
    );
    assert_eq!(said("--wall # --to 1,1"), "read as text, 2x3; start 'S'\n");
    assert!(said("--verbose").contains("\nkernel "));
}

#[test]
fn a_memory_limit_is_status_3() {
    let map = format!("{}|", ".".repeat(200)).repeat(200);
    let args = "--from 0,0 --to 199,199 --turn-cost 1 --straight 2-50 --memory-limit 1K";
    solve(&map, args).ends(3).says("memory limit");
}

#[test]
fn world_points_and_lengths_are_in_metres() {
    let trip = "examples/office.yaml --from -3.48,-1.98 --to=-2.48,-1.98 --json";
    let answer = example(&format!("{trip} --world --radius 0.2"))
        .ends(0)
        .json();
    assert_eq!(
        (&answer["cost"], &answer["metres"]),
        (&json!(20), &json!(1))
    );
    assert_eq!(answer["path"][0], json!([99, 20]));
    assert_eq!(answer["world_path"][20], json!([-2.475, -1.975]));
    example(&format!("{trip} --world --radius 1"))
        .ends(2)
        .says("radius");
    example(trip).ends(2).says("add --world");
}

#[test]
fn invert_swaps_the_walls_of_a_picture() {
    let picture = "P1|3 2|1 0 1|1 1 1|";
    solve(picture, "--from 0,0 --to 0,2")
        .ends(2)
        .says("on a wall");
    assert_costs(&[(picture, "--from 0,0 --to 0,2 --invert", 4.0)]);
}

#[test]
fn a_problem_brings_its_rules_and_takes_more() {
    let lever = "--problem maze-escape examples/maze-escape.txt --json";
    let cost = |more| example(&format!("{lever}{more}")).ends(0).json()["cost"].clone();
    assert_eq!(cost(""), 32);
    assert_eq!(cost(" --to L"), 20);
    assert_eq!(cost(" --via 0,0"), 48);
    example(&format!("{lever} --wall 5,6")).ends(1);
}

#[test]
fn each_case_of_an_input_gets_a_line() {
    let cases = "3 1|o.*|3 1|ox*|0 0";
    let both = solve(cases, "--problem boj-4991")
        .ends(1)
        .says("case 2 of 2");
    let found = |line| serde_json::from_str::<Value>(line).unwrap()["found"].clone();
    assert_eq!(
        both.stdout.lines().map(found).collect::<Vec<_>>(),
        [true, false]
    );
    assert_eq!(
        solve(cases, "--problem boj-4991 --case 1").ends(0).json()["cost"],
        2
    );
    solve(cases, "--problem boj-4991 --case 3")
        .ends(2)
        .says("no case 3");
}

#[test]
fn a_prepared_map_changes_no_answer() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("maze.prepared");
    let path = path.to_str().unwrap();
    gridway(
        [
            "prepare",
            "examples/dungeon.txt",
            "--moves",
            "8",
            "-o",
            path,
        ],
        "",
    )
    .ends(0);
    let run = |args: &str, prepared: &[&str]| {
        let args = format!("solve --json {args}");
        gridway(args.split(' ').chain(prepared.iter().copied()), "")
    };
    for rules in [
        "8",
        "4",
        "8 --collect $",
        "8 --cost .=2",
        "8 --key a=B",
        "8 --closest --to 0,9",
    ] {
        let args = format!("examples/dungeon.txt --moves {rules}");
        let (plain, quick) = (run(&args, &[]), run(&args, &["--prepared", path]));
        assert_eq!(
            quick.ends(plain.status).json()["cost"],
            plain.json()["cost"]
        );
    }
    run("examples/dungeon.txt", &["--prepared", path])
        .ends(0)
        .says("--moves 8");
    run("examples/maze.txt", &["--prepared", path])
        .ends(2)
        .says(path);
}

#[test]
fn a_wall_on_a_corner_is_no_route_where_the_problem_allows_it() {
    let run = solve("[[1,0],[0,0]]", "--problem lc-1091 --show")
        .ends(1)
        .says("#.\n..");
    assert_eq!(run.json()["reason"], "the start (0, 0) is a wall");
}

#[test]
fn priced_cells_and_doors_leave_no_doubt_that_a_map_has_no_walls() {
    let solve =
        |map, options: [&str; 2]| gridway(["solve", "-", "--json"].iter().chain(&options), map);
    assert_eq!(
        solve("S.3E\n..3.", ["--cost", "3=7"]).ends(0).json()["cost"],
        9
    );
    assert_eq!(
        solve("aSDE\n..D.", ["--key", "a=D"]).ends(0).json()["cost"],
        4
    );
    solve("S10E\n1101", ["--cost", "1=5"])
        .ends(2)
        .says("--wall");
}
