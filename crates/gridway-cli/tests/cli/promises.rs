//! Runs `promises.txt`, a script that uses every flag and JSON field. Later releases must pass it
//! as it stands: add to it, and never change a line.
//!
//! A line is `STATUS ARGUMENTS…`, and may end in `=> OUTPUT`. If that is a JSON object, the output
//! must have its fields; `"*"` stands for any value. Otherwise it is the output's last line.

use std::fs;

use serde_json::Value;

use crate::docs::folder_with_examples;
use crate::run::{command, finish, gridway};

const SCRIPT: &str = include_str!("promises.txt");
const FILES: [(&str, &str); 6] = [
    ("ring", "S..a\n.##.\n...E\n"),
    ("digits", "121\n191\n111\n"),
    ("light.pgm", "P2 3 1 255 0 0 255"),
    ("answer", "4\n"),
    ("row.map", "type octile\nheight 1\nwidth 3\nmap\n...\n"),
    ("row.scen", "version 1\n0\trow.map\t3\t1\t0\t0\t2\t0\t2\n"),
];

fn lines() -> impl Iterator<Item = (i32, Vec<String>, &'static str)> {
    let commands = SCRIPT
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    commands.map(|line| {
        let (line, output) = line.split_once(" => ").unwrap_or((line, ""));
        let (status, arguments) = line.split_once(' ').unwrap();
        let arguments = shlex::split(arguments).unwrap();
        (status.parse().unwrap(), arguments, output)
    })
}

#[test]
fn the_script_still_works() {
    let folder = folder_with_examples();
    for (name, text) in FILES {
        fs::write(folder.path().join(name), text).unwrap();
    }
    for (status, arguments, output) in lines() {
        // The script stresses `echo`.
        if arguments[0] == "stress" && !cfg!(unix) {
            continue;
        }
        let run = finish(command(&arguments).current_dir(folder.path()), "");
        assert_eq!(run.status, status, "{arguments:?}: {run:#?}");
        match serde_json::from_str(output) {
            Ok(Value::Object(fields)) => {
                let printed = run.json();
                for (name, value) in fields {
                    let is_kept = |got: &Value| value == "*" || *got == value;
                    assert!(
                        printed.get(&name).is_some_and(is_kept),
                        "{arguments:?}: {name} of {printed}"
                    );
                }
            }
            _ if output.is_empty() => {}
            _ => assert_eq!(run.stdout.lines().last(), Some(output), "{arguments:?}"),
        }
    }
}

#[test]
fn the_script_uses_every_flag_of_every_command() {
    let overview = gridway(["--help"], "").stdout;
    let listed = overview.lines().skip_while(|&line| line != "Commands:");
    let listed = listed.skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let mut count = 0;
    for name in names.filter(|name| !["", "help"].contains(name)) {
        let used: Vec<String> = lines()
            .filter(|line| line.1[0] == name)
            .flat_map(|line| line.1)
            .collect();
        assert!(!used.is_empty(), "the script lacks `{name}`");
        let help = gridway([name, "--help"], "").stdout;
        assert!(help.contains("Examples:"), "`{name}` has no examples");
        for line in help
            .lines()
            .filter(|line| line.trim_start().starts_with('-'))
        {
            let mut words = line.split([' ', ',']);
            let flag = words
                .find(|word| word.starts_with("--"))
                .unwrap_or("--help");
            let is_used = used.iter().any(|word| word.split('=').next() == Some(flag));
            let is_general = ["--help", "--verbose", "--memory-limit"].contains(&flag);
            assert!(is_used || is_general, "the script lacks `{name} {flag}`");
            count += 1;
        }
    }
    assert!(count > 80, "only {count} flags were found");
}
