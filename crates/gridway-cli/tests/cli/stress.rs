//! `gen` and `stress`.

use std::fs;
use std::path::Path;

use crate::run::{Run, command, finish, gridway};

fn run_in(folder: &Path, args: &[&str]) -> Run {
    finish(command(args).current_dir(folder), "")
}

#[test]
fn gen_prints_a_legal_input_of_the_size_asked_for() {
    let args = ["gen", "ghost-ship", "--family", "maze", "--size", "7x11"];
    let input = gridway(args, "").ends(0).stdout;
    assert!(input.starts_with("11 7\n") && input.lines().count() == 8);
    gridway(["check", "ghost-ship", "-"], &input).ends(0);
}

#[test]
fn gen_refuses_what_cannot_be() {
    let refuses = |option, value, words| {
        gridway(["gen", "boj-2151", option, value], "")
            .ends(2)
            .says(words)
    };
    refuses("--size", "51x51", "2 to 50 rows");
    refuses("--size", "big", "ROWSxCOLS");
    refuses("--family", "hard", "possible values: tiny");
    refuses("--family", "no-route", "has a route");
}

#[test]
fn a_suite_holds_the_judges_answers_and_never_replaces_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let args = ["gen", "boj-4991", "--suite", "new/tests", "--count", "4"];
    run_in(folder.path(), &args).ends(0).says("wrote 4 tests");
    let read = |name: &str| fs::read_to_string(folder.path().join("new/tests").join(name)).unwrap();
    for number in ["01", "02", "03", "04"] {
        let answer = gridway(["judge", "boj-4991"], read(&format!("{number}.in"))).ends(0);
        assert_eq!(answer.stdout, read(&format!("{number}.out")));
    }
    run_in(folder.path(), &args).ends(2).says("01.in exists");
}

#[test]
fn a_right_command_passes_and_is_told_that_this_is_no_proof() {
    let folder = tempfile::tempdir().unwrap();
    let mut args = vec![
        "stress",
        "boj-1194",
        "--inputs",
        "30",
        "--seconds",
        "999",
        "--program-time",
        "60",
    ];
    args.extend(["--", env!("CARGO_BIN_EXE_gridway"), "judge", "boj-1194"]);
    let report = run_in(folder.path(), &args).ends(0).stdout;
    assert!(
        report.contains("No failure found") && report.contains("no proof"),
        "{report}"
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_source_that_cannot_be_built_is_bad_input() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("my.cpp"), "int main() {}").unwrap();
    let stress = |source| {
        let mut command = command(["stress", "boj-2151", source]);
        finish(command.current_dir(&folder).env("PATH", folder.path()), "").ends(2)
    };
    stress("my.cpp").says("cannot run `g++`");
    stress("gone.cpp").says("cannot read gone.cpp");
    stress("my.go").says("after `--`");
    run_in(
        folder.path(),
        &["stress", "boj-2151", "my.cpp", "-o", "my.cpp"],
    )
    .ends(2)
    .says("is an input");
}

#[test]
fn a_problem_with_no_rules_needs_a_second_program() {
    let folder = crate::docs::folder_with_examples();
    let marbles = folder.path().join("examples/marbles");
    let stress = |more: &[&str]| {
        let start = ["stress", "problem.toml", "wrong.py", "--seconds", "999"];
        run_in(
            &marbles,
            &[&start, more, &["--program-time", "60"]].concat(),
        )
    };
    if gridway_testkit::installed("python3") {
        stress(&[]).ends(2).says("--against");
        let json = stress(&["--against", "right.py", "--json"]).ends(1).json();
        assert_eq!(json["verdict"], "wrong answer");
        assert!(
            json["repeat"]
                .as_str()
                .unwrap()
                .contains("--against right.py")
        );
        fs::write(marbles.join("broken.py"), "1 / 0").unwrap();
        let blamed = stress(&["--against", "broken.py"]).ends(2);
        blamed
            .says("broken.py: the second program")
            .says("ZeroDivisionError");
    }
}

#[cfg(unix)]
mod with_a_shell {
    use super::*;
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};
    use std::time::{Duration, Instant};

    #[test]
    fn a_failure_is_shown_saved_and_repeatable() {
        let folder = tempfile::tempdir().unwrap();
        let saved = folder.path().join("boj-2206-counterexample.txt");
        fs::write(&saved, "mine").unwrap();
        fs::write(folder.path().join("it's $wrong.sh"), r"printf '7\033[2J\n'").unwrap();
        let run = |more: &[&str]| {
            let start = ["stress", "boj-2206", "--program-time", "60"];
            run_in(
                folder.path(),
                &[&start, more, &["--", "sh", "it's $wrong.sh"]].concat(),
            )
            .ends(1)
        };
        let text = run(&[]).stdout;
        assert!(
            text.contains("Input (1x1):\n1 1\n0\n") && text.contains("Right route"),
            "{text}"
        );
        assert!(
            text.contains(r"--seed 1 --program-time 60 -- sh 'it'\''s $wrong.sh'"),
            "{text}"
        );
        assert!(!text.contains('\x1b'));
        let json = run(&["--json"]).json();
        assert_eq!(
            (&json["found"], &json["verdict"]),
            (&true.into(), &"wrong answer".into())
        );
        assert_eq!(
            (&json["expected"], &json["got"]),
            (&"1\n".into(), &"7\x1b[2J\n".into())
        );
        assert_eq!(json["saved"], "boj-2206-counterexample-2.txt");
        let input = fs::read_to_string(folder.path().join("boj-2206-counterexample-2.txt"));
        assert_eq!(json["input"], input.unwrap());
        assert_eq!(fs::read_to_string(saved).unwrap(), "mine");
    }

    #[test]
    fn the_report_follows_the_locale_and_explains_its_drawing() {
        let folder = tempfile::tempdir().unwrap();
        let report = |locale, more: &[&str]| {
            let mut stress =
                command([&["stress", "boj-2178"], more, &["--", "echo", "0"]].concat());
            finish(stress.current_dir(&folder).env("LC_ALL", locale), "")
                .ends(1)
                .stdout
        };
        let korean = report("ko_KR.UTF-8", &[]);
        assert!(
            korean.starts_with("결과: 틀렸습니다") && korean.contains(" 출발 "),
            "{korean}"
        );
        assert_eq!(report("C", &["--lang", "ko"]), korean);
        let english = report("ko_KR.UTF-8", &["--lang", "en"]);
        assert!(
            english.contains("the route's cells") && !english.contains("cost 2"),
            "{english}"
        );
    }

    #[test]
    fn an_inherited_ignored_sigchld_hides_no_status() {
        if !gridway_testkit::installed("bash") {
            return;
        }
        let folder = tempfile::tempdir().unwrap();
        let script = r#"trap '' CHLD; exec "$0" stress boj-2206 --json -- sh -c 'exit 3'"#;
        let mut shell = Command::new("bash");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_gridway")]);
        let json = finish(shell.current_dir(&folder), "").ends(1).json();
        assert_eq!(json["reason"], "it ended with status 3");
    }

    #[test]
    fn a_signal_kills_the_program_and_empties_the_temporary_folder() {
        let (folder, log) = (
            tempfile::tempdir().unwrap(),
            tempfile::NamedTempFile::new().unwrap(),
        );
        let mut stress = command([
            "stress",
            "boj-2206",
            "--threads",
            "1",
            "--program-time",
            "999",
        ]);
        stress
            .args(["--", "sh", "-c", r#"echo $$ > "$0"; exec sleep 999"#])
            .arg(log.path());
        let mut stress = stress.env("TMPDIR", folder.path()).spawn().unwrap();
        let started = Instant::now();
        while !fs::read_to_string(&log).unwrap().ends_with('\n') {
            assert!(
                started.elapsed().as_secs() < 120,
                "the program never started"
            );
            std::thread::sleep(Duration::from_millis(5));
        }
        let signal = |name: &str, id: &str| {
            let mut kill = Command::new("sh");
            kill.args(["-c", r#"kill -s "$0" "$1""#, name, id])
                .stderr(Stdio::null());
            kill.status().unwrap().success()
        };
        assert!(signal("TERM", &stress.id().to_string()));
        assert_eq!(stress.wait().unwrap().signal(), Some(15));
        assert!(!signal("0", fs::read_to_string(&log).unwrap().trim()));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}
