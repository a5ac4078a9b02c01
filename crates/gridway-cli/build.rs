//! Links the release binary statically on Linux, where loading shared libraries would take a
//! third of a typical run.
//!
//! The usual switch, `+crt-static`, cannot be set by a package: `cargo install` would not see it,
//! and it would stop the Python module from building. So this script hands the linker small
//! stand-ins for the shared libraries, which name the static ones. If a trial program does not
//! link and run that way, or `GRIDWAY_DYNAMIC` is set, the binary is linked as usual.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Each library that Rust's standard library asks for, and the archives that stand for it.
const STAND_INS: [(&str, &str); 7] = [
    ("gcc_s", "-l:libgcc_eh.a -l:libgcc.a"),
    ("util", "-l:libutil.a"),
    ("rt", "-l:librt.a"),
    ("pthread", "-l:libpthread.a"),
    ("m", "-l:libm.a"),
    ("dl", "-l:libdl.a"),
    ("c", "-l:libc.a -l:libgcc_eh.a -l:libgcc.a"),
];

/// Uses what a wrong static link breaks first: threads, unwinding and child processes.
const TRIAL: &str = r#"fn main() {
    assert!(std::thread::spawn(|| panic!()).join().is_err());
    assert!(std::process::Command::new("").status().is_err());
}"#;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=GRIDWAY_DYNAMIC");
    let wanted = variable("PROFILE") == "release"
        && variable("TARGET").ends_with("-linux-gnu")
        && variable("TARGET") == variable("HOST")
        && !variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static")
        && env::var_os("GRIDWAY_DYNAMIC").is_none();
    if !wanted {
        return;
    }
    for argument in static_link_arguments().unwrap_or_default() {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

fn static_link_arguments() -> Option<Vec<String>> {
    let folder = PathBuf::from(env::var_os("OUT_DIR")?);
    for (library, archives) in STAND_INS {
        let script = format!("GROUP({archives})\n");
        fs::write(folder.join(format!("lib{library}.so")), script).ok()?;
    }
    // At a fixed address there are no relocations to apply, which saves some 60 page faults.
    let search = format!("-L{}", folder.to_str()?);
    let arguments = vec![search, "-static".into(), "-no-pie".into()];
    trial_runs(&folder, &arguments)?.then_some(arguments)
}

fn trial_runs(folder: &Path, arguments: &[String]) -> Option<bool> {
    let (source, program) = (folder.join("trial.rs"), folder.join("trial"));
    fs::write(&source, TRIAL).ok()?;
    let mut rustc = Command::new(env::var_os("RUSTC")?);
    rustc.arg(source).arg("-o").arg(&program);
    rustc.args(variable("CARGO_ENCODED_RUSTFLAGS").split_terminator('\x1f'));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.args(
        arguments
            .iter()
            .map(|argument| format!("-Clink-arg={argument}")),
    );
    let succeeds = |command: &mut Command| command.output().is_ok_and(|run| run.status.success());
    Some(succeeds(&mut rustc) && succeeds(&mut Command::new(program)))
}
