//! `judge`, `problems` and `check`.

use std::fs;

use crate::run::gridway;

const DECK: &str = "3 2\nSXE\nOOO\n";

#[test]
fn judge_prints_exactly_the_answer() {
    for name in ["ghost-ship", "유령선"] {
        let run = gridway(["judge", name], DECK).ends(0);
        assert_eq!((&*run.stdout, &*run.stderr), ("4\n", ""));
    }
    let sunk = gridway(["judge", "ghost-ship", "-"], "3 1\nSXE\n").ends(0);
    assert_eq!(sunk.stdout, "-1\n");
}

#[test]
fn judge_ends_with_the_status_of_the_fault() {
    let judge = |input| gridway(["judge", "ghost-ship"], input);
    judge("3 2\nSXE\nO?O\n")
        .ends(2)
        .says("standard input: line 3, column 2");
    judge("2000000 2000000\n").ends(3).says("limit");
    gridway(["judge", "gost-ship"], DECK)
        .ends(2)
        .says("`ghost-ship`");
    gridway(["judge", "ghost-ship", "absent.txt"], "")
        .ends(2)
        .says("absent.txt");
    gridway(["judge", "absent.toml"], DECK)
        .ends(2)
        .says("absent.toml");
}

#[test]
fn judge_keeps_the_memory_limit() {
    // The exit is shut in, so every set of keys must be tried.
    let rooms = format!("{}\n", "a.b.c.d.e.f.ABCDEF..".repeat(2)).repeat(40);
    let input = format!("42 40\n{rooms}0{}\n{}1\n", "#".repeat(39), "#".repeat(39));
    assert_eq!(
        gridway(["judge", "boj-1194"], &input).ends(0).stdout,
        "-1\n"
    );
    gridway(["judge", "boj-1194", "--memory-limit", "1K"], input)
        .ends(3)
        .says("memory limit");
}

#[test]
fn a_built_in_file_is_a_start_for_ones_own() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my problem.toml");
    let (name, file) = (
        path.to_str().unwrap(),
        gridway(["problems", "유령선", "--toml"], "").ends(0).stdout,
    );
    fs::write(&path, file.replace("\"-1\"", "\"sunk\"")).unwrap();
    assert_eq!(
        gridway(["judge", name], "3 1\nSXE\n").ends(0).stdout,
        "sunk\n"
    );
    fs::write(&path, format!("colour = 1\n{file}")).unwrap();
    gridway(["judge", name], DECK)
        .ends(2)
        .says("my problem.toml: line 1, column 1: unknown key");
}

#[test]
fn problems_lists_and_describes() {
    let list = gridway(["problems"], "").ends(0).stdout;
    assert_eq!(list.lines().count(), gridway_judge::built_in().len());
    let text = gridway(["problems", "mirrors"], "").ends(0).stdout;
    for words in [
        "boj-2151",
        "door (exactly 2)",
        "size 2 to 50",
        "there is a route",
        "Sample input",
    ] {
        assert!(text.contains(words), "no {words:?} in {text}");
    }
}

#[test]
fn problems_are_searched_and_filtered() {
    let ids = |args: &[&str]| {
        let list = gridway([&["problems"], args].concat(), "").ends(0).stdout;
        Vec::from_iter(
            list.lines()
                .map(|line| line.split(' ').next().unwrap().to_owned()),
        )
    };
    assert_eq!(ids(&["--search", "백조 빙판"]), ["boj-3197"]);
    assert_eq!(
        ids(&["--judge", "swea"]),
        ids(&["--judge", "SW Expert Academy"])
    );
    assert_eq!(
        ids(&["--twist", "slides", "--twist", "Costs"]),
        ["boj-20926"]
    );
    gridway(["problems", "--search", "sudoku"], "").ends(1);
    gridway(["problems", "--judge", "x"], "")
        .ends(2)
        .says("Baekjoon");
}

#[test]
fn a_picture_marks_what_the_answer_counts() {
    let run = gridway(
        ["solve", "--problem", "boj-21736", "-", "--show"],
        "1 5\nPIPXP\n",
    )
    .ends(0);
    assert!(run.stdout.contains("counted"), "{}", run.stdout);
    run.says("the answer, 2, is the number of counted cells");
}

#[test]
fn check_gives_a_verdict() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("deck.txt");
    fs::write(&path, DECK).unwrap();
    let check_output =
        |output| gridway(["check", "ghost-ship", path.to_str().unwrap(), "-"], output);
    check_output("4\n").ends(0);
    assert_eq!(
        check_output("2\n").ends(1).stdout,
        "wrong output: expected `4`, but found `2`\n"
    );
    let check_input = |input| gridway(["check", "ghost-ship", "-"], input);
    assert_eq!(check_input(DECK).ends(0).stdout, "legal input\n");
    assert!(
        check_input("2 1\nSE\n")
            .ends(1)
            .stdout
            .contains("2 to 1500")
    );
    assert!(
        check_input("2 2\nSE\n")
            .ends(1)
            .stdout
            .contains("expected 2 rows")
    );
    gridway(["check", "ghost-ship", "-", "-"], DECK)
        .ends(2)
        .says("both");
    gridway(["check", "ghost-ship", "absent.txt"], "")
        .ends(2)
        .says("absent.txt");
}

#[test]
fn a_problems_last_stop_stays_a_stop_on_a_longer_trip() {
    let cheese = "3 5 3\nS.2.1\n.XXX.\n3....\n";
    let run = |command, added: &[&str]| {
        let args = [command, "--problem", "boj-5558", "-", "--json"];
        gridway(args.iter().chain(added), cheese).ends(0).json()
    };
    assert_eq!(run("solve", &[])["cost"], 10);
    assert_eq!(run("solve", &["--to", "0,0"])["cost"], 12);
    assert_eq!(run("solve", &["--via", "0,0"])["cost"], 12);
    assert_eq!(run("field", &[])["field"][0][0], 12);
}

#[test]
fn a_field_needs_none_of_the_problems_goals() {
    let args = ["field", "--problem", "boj-7576", "-", "--json"];
    let field = gridway(args, "2 2\n1 1\n1 1\n").ends(0).json();
    assert_eq!(field["field"], serde_json::json!([[0, 0], [0, 0]]));
}

#[test]
fn a_walled_goal_has_no_route_unless_it_is_a_door() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("vault.toml");
    let problem = r##"
        version = 1
        id = "vault"
        input = { header = ["rows cols"], grid = "text" }
        legend = { "." = "floor", "#" = "wall", a = "key", A = "door" }
        rules = { wall = "#A", key = "a=A", from = "top-left", to = "bottom-right" }
        limits = { rows = [1, 9], cols = [1, 9] }
    "##;
    fs::write(&path, problem).unwrap();
    let judge = |input| {
        gridway(["judge", path.to_str().unwrap()], input)
            .ends(0)
            .stdout
    };
    assert_eq!(judge("1 3\n.a#\n"), "-1\n");
    assert_eq!(judge("1 3\n.aA\n"), "2\n");
}
