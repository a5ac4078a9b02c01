//! What all commands share: help, usage errors, completions, pipes and files.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use crate::run::{command, finish, gridway, root};

#[test]
fn bad_usage_is_status_2() {
    gridway(["slove"], "").ends(2).says("solve");
    gridway(["solve", "-", "--memory-limit", "lots"], "")
        .ends(2)
        .says("such as 512M");
    gridway(["solve", "missing.txt"], "")
        .ends(2)
        .says("missing.txt");
}

#[test]
fn every_help_has_examples() {
    let help = gridway(["--help"], "").ends(0).stdout;
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names: Vec<&str> = listed
        .map_while(|line| line.split_whitespace().next())
        .collect();
    assert!(names.contains(&"solve"));
    for name in names.into_iter().filter(|&name| name != "help") {
        let help = gridway([name, "--help"], "").ends(0).stdout;
        assert!(
            help.contains(&format!("Examples:\n  gridway {name}")),
            "{help}"
        );
    }
}

#[test]
fn completions_know_the_options_of_each_command() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = gridway(["completions", shell], "").ends(0).stdout;
        assert!(script.contains("wall-passes"), "{shell}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut command = command(["solve", "-", "--json"]);
    let piped = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    drop(child.stdout.take());
    // The answer outgrows a pipe, in case another test's child still holds the far end.
    write!(child.stdin.take().unwrap(), "S{}E", ".".repeat(20_000)).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    assert_eq!(String::from_utf8(output.stderr).unwrap().lines().count(), 1);
}

#[test]
fn no_output_replaces_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let source = fs::read(root().join("examples/maze.png")).unwrap();
    fs::write(at("maze.png"), &source).unwrap();
    fs::hard_link(at("maze.png"), at("link.png")).unwrap();
    let yaml = fs::read_to_string(root().join("examples/office.yaml")).unwrap();
    fs::write(at("map.yaml"), yaml.replace("office.pgm", "maze.png")).unwrap();
    for args in [
        "solve maze.png -o ./maze.png",
        "field maze.png -o link.png",
        "solve map.yaml --from 0,0 --to 0,1 -o maze.png",
    ] {
        let run = finish(command(args.split(' ')).current_dir(&folder), "");
        run.ends(2).says("will not be written over");
    }
    let mut redirected = command(["solve", "-", "-o", "maze.png"]);
    redirected
        .current_dir(&folder)
        .stdin(fs::File::open(at("maze.png")).unwrap());
    assert_eq!(redirected.output().unwrap().status.code(), Some(2));
    assert_eq!(fs::read(at("maze.png")).unwrap(), source);
}

#[test]
fn a_file_is_replaced_whole_or_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("route.svg");
    let save = |name, map| {
        finish(
            command(["solve", "-", "-o", name]).current_dir(&folder),
            map,
        )
    };
    fs::write(&path, "old").unwrap();
    save("route.svg", "S..").ends(2);
    save("route.gif", "S.E").ends(2).says(".svg or .png");
    save("nowhere/route.svg", "S.E")
        .ends(2)
        .says("cannot write nowhere/route.svg");
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    save("route.svg", "S.E").ends(0);
    assert!(fs::read_to_string(&path).unwrap().ends_with("</svg>\n"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("route.png"), "old").unwrap();
    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        r#"trap '' XFSZ; ulimit -f 1; exec "$0" solve - -o route.png"#,
    ]);
    limited
        .arg(env!("CARGO_BIN_EXE_gridway"))
        .current_dir(&folder);
    finish(&mut limited, "S.E")
        .ends(2)
        .says("cannot write route.png");
    assert_eq!(fs::read(folder.path().join("route.png")).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
