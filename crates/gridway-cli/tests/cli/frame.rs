//! What all commands share: help, usage errors, completions, pipes and files.

use crate::run::gridway;

#[test]
fn bad_usage_is_status_2() {
    gridway(["slove"], "").ends(2).says("solve");
    gridway(["solve", "-", "--memory-limit", "lots"], "")
        .ends(2)
        .says("such as 512M");
}

#[test]
fn completions_know_the_options_of_each_command() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = gridway(["completions", shell], "").ends(0).stdout;
        assert!(script.contains("memory-limit"), "{shell}");
    }
}
