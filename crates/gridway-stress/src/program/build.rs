//! Turns a source file into a command, with a driver if the problem asks for a function.
//!
//! The source is copied into the work folder under a plain name, as a judge would take it. So its
//! own name, such as `queue.py` or `1 (2).java`, cannot matter. Its line numbers are kept.

use super::workshop::Workshop;
use super::{Language, call, java};
use crate::{Error, Result};
use gridway_judge::Function;
use std::ffi::OsString;

const STANDARD_HEADERS: &str = include_str!("../../drivers/standard.h");
const JAVA_IMPLICIT_IMPORTS: &str = "import java.util.*; import java.util.function.*; \
    import java.util.stream.*; import java.math.*; import javafx.util.*; ";
const PYTHONS: &[&str] = &["python3", "python", "py"];
const NODES: &[&str] = &["node", "nodejs"];
/// Node's stack, in kilobytes. It must fit in the stack that the system gives the process.
const NODE_STACK_KB: u64 = if cfg!(windows) { 900 } else { 60_000 };

/// A source, and what is asked of it.
pub(super) struct Job<'a> {
    pub workshop: &'a mut Workshop,
    pub source: String,
    pub is_module: bool,
    pub function: Option<&'a Function>,
    pub memory: u64,
}

type Words = Vec<OsString>;

fn words<const N: usize>(words: [&str; N]) -> Words {
    words.map(OsString::from).into()
}

impl Job<'_> {
    /// Compiles or checks the source, and gives the command that runs it.
    pub fn build(mut self, language: Language) -> Result<Words> {
        match language {
            Language::C => self.c(),
            Language::Cpp => self.cpp(),
            Language::Rust => self.rust(),
            Language::Python => self.python(),
            Language::Java => self.java(),
            Language::JavaScript => self.javascript(),
            Language::Unknown => unreachable!("only commands are of unknown language"),
        }
    }

    fn c(&mut self) -> Result<Words> {
        let mut arguments = self.c_family_arguments("main.c")?;
        arguments.extend(words(["-std=gnu11", "-lm"]));
        self.workshop.compile(&["gcc", "clang", "cc"], &arguments)?;
        Ok(vec![self.executable()])
    }

    fn cpp(&mut self) -> Result<Words> {
        let headers = self
            .workshop
            .write("include/bits/stdc++.h", STANDARD_HEADERS)?;
        let mut extra = words(["-idirafter"]);
        extra.push(self.workshop.path("include"));
        if let Some(function) = self.function {
            let mut driver = include_str!("../../drivers/driver.h").to_owned();
            if function.class.is_some() {
                extra.extend(["-include".into(), headers]);
                driver += "using namespace std;\n";
            }
            extra.extend(["-include".into(), self.workshop.write("driver.h", &driver)?]);
            self.source += &cpp_call(function);
        }
        let mut arguments = self.c_family_arguments("main.cpp")?;
        arguments.extend(extra);
        let compile = |standard: &str| {
            let arguments = [&arguments[..], &[standard.into()]].concat();
            self.workshop
                .compile(&["g++", "clang++", "c++"], &arguments)
        };
        // C++17 is quicker to compile, and C++20 takes names that older programs use.
        match compile("-std=gnu++17") {
            Err(Error::Compile { .. }) => compile("-std=gnu++2a"),
            other => other,
        }?;
        Ok(vec![self.executable()])
    }

    fn c_family_arguments(&mut self, name: &str) -> Result<Words> {
        let mut arguments = vec![self.workshop.write_source(name, &self.source)?];
        arguments.extend(words(["-O2", "-w", "-DONLINE_JUDGE", "-pthread", "-o"]));
        arguments.push(self.executable());
        arguments.extend(["-iquote".into(), self.workshop.source_folder()?]);
        if cfg!(windows) {
            arguments.push(format!("-Wl,--stack,{}", self.memory.min(1 << 30)).into());
        }
        Ok(arguments)
    }

    fn rust(&mut self) -> Result<Words> {
        let mut arguments = vec![self.workshop.write_source("main.rs", &self.source)?];
        arguments.extend(words(["--edition=2021", "-O", "-Awarnings", "-o"]));
        arguments.push(self.executable());
        self.workshop.compile(&["rustc"], &arguments)?;
        Ok(vec![self.executable()])
    }

    fn executable(&self) -> OsString {
        self.workshop
            .path(&format!("program{}", std::env::consts::EXE_SUFFIX))
    }

    fn python(&mut self) -> Result<Words> {
        // Version managers put a slow script before the interpreter, so ask for the real one, and
        // for the folders of its packages, which it will not look for again.
        const CHECK: &str = "import os, sys; sys.tracebacklimit = 0; \
            compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); \
            sys.stdout.buffer.write((sys.executable + '\\n' + os.pathsep.join(sys.path[1:])).encode())";
        let source = self.workshop.write_source("main.py", &self.source)?;
        let check = ["-c".into(), CHECK.into(), source.clone()];
        let found = self.workshop.compile(PYTHONS, &check)?;
        let (interpreter, folders) = found.split_once('\n').unwrap_or_default();
        self.workshop.set_variable("PYTHONPATH", Some(folders));
        // Otherwise the order of a set of strings, and so a wrong answer, changes with each run.
        self.workshop.set_variable("PYTHONHASHSEED", Some("0"));
        let mut command = words([interpreter, "-BS"]);
        let driver = include_str!("../../drivers/driver.py");
        command.push(self.workshop.write("driver.py", driver)?);
        self.finish_script(command, source)
    }

    /// Completes a script's command. A function is loaded once, to see that it is there.
    fn finish_script(&self, mut command: Words, source: OsString) -> Result<Words> {
        command.push(source);
        if let Some(function) = self.function {
            let kinds: Vec<&str> = call::kinds(function).collect();
            let class = function.class.as_deref().unwrap_or_default();
            command.extend(words([class, &function.name, &kinds.join(",")]));
            self.workshop
                .compile(&[&command[0].to_string_lossy()], &command[1..])?;
        }
        Ok(command)
    }

    fn javascript(&mut self) -> Result<Words> {
        let name = if self.is_module {
            "main.mjs"
        } else {
            "main.js"
        };
        let source = self.workshop.write_source(name, &self.source)?;
        self.workshop.write("package.json", "{}")?;
        // Node reads these certificates at every start, which doubles a short run.
        self.workshop
            .set_variable("NODE_EXTRA_CA_CERTS", None::<&str>);
        let node = self
            .workshop
            .compile(NODES, &words(["-p", "process.execPath"]))?;
        self.workshop
            .compile(&[node.trim()], &["--check".into(), source.clone()])?;
        let mut command = words([
            node.trim(),
            &format!("--max-old-space-size={}", self.megabytes()),
            &format!("--stack-size={}", NODE_STACK_KB.min(self.memory >> 11)),
        ]);
        if self.function.is_some() {
            let containers = include_str!("../../drivers/containers.js");
            self.workshop.write("containers.js", containers)?;
            let driver = include_str!("../../drivers/driver.js");
            command.push(self.workshop.write("driver.js", driver)?);
        }
        self.finish_script(command, source)
    }

    fn java(&mut self) -> Result<Words> {
        let outline = java::outline(&self.source);
        if let Some(package) = outline.package {
            self.source.replace_range(package, "");
        }
        let mut arguments = words(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"]);
        arguments.extend(words([
            "-J-XX:-UsePerfData",
            "-encoding",
            "UTF-8",
            "-nowarn",
            "-d",
        ]));
        arguments.push(self.workshop.path(""));
        // By default the first `+` on strings costs each run tens of milliseconds.
        arguments.push("-XDstringConcat=inline".into());
        let main = match self.function {
            Some(function) => {
                arguments.extend(self.java_driver(function)?);
                Some("GridwayDriver".to_owned())
            }
            None => outline.main,
        };
        let file = format!("{}.java", outline.public.as_deref().unwrap_or("Main"));
        arguments.push(self.workshop.write_source(&file, &self.source)?);
        self.workshop.compile(&["javac"], &arguments)?;
        let main = main.ok_or_else(|| self.workshop.failure("no class has a `main` method"))?;
        let mut command = words(["java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xss64m"]);
        let heap = format!("-Xmx{}m", self.megabytes());
        command.extend(words([
            &heap,
            "-Dfile.encoding=UTF-8",
            "-DONLINE_JUDGE=1",
            "-cp",
        ]));
        command.extend([self.workshop.path(""), main.into()]);
        Ok(command)
    }

    /// The files to compile beside the learner's.
    fn java_driver(&mut self, function: &Function) -> Result<Words> {
        let reads: Vec<String> = call::kinds(function)
            .map(|kind| format!("read{kind}()"))
            .collect();
        let class = function.class.as_deref().unwrap_or("Solution");
        let call = format!("new {class}().{}({})", function.name, reads.join(", "));
        let driver =
            include_str!("../../drivers/GridwayDriver.java").replace("GRIDWAY_CALL", &call);
        let mut files = vec![self.workshop.write("GridwayDriver.java", &driver)?];
        if function.class.is_some() {
            self.source.insert_str(0, JAVA_IMPLICIT_IMPORTS);
            let pair = include_str!("../../drivers/Pair.java");
            files.push(self.workshop.write("javafx/util/Pair.java", pair)?);
        }
        Ok(files)
    }

    /// The heap's limit. A runtime does not start with much less than the floor here.
    fn megabytes(&self) -> u64 {
        (self.memory >> 20).max(16)
    }
}

/// The definition that follows the learner's code, and so uses no word that they might redefine.
fn cpp_call(function: &Function) -> String {
    let mut code = "\n\ngridway_driver::Answer gridway_driver::gridway_call() {\n".to_owned();
    let mut names = Vec::new();
    for (index, kind) in call::kinds(function).enumerate() {
        code += &format!("    auto gridway_{index} = gridway_argument<{kind}>();\n");
        names.push(format!("gridway_{index}"));
    }
    // A static object may hold arrays too large for the stack.
    let receiver = function.class.as_ref().map_or("::", |class| {
        code += &format!("    static ::{class} gridway_object;\n");
        "gridway_object."
    });
    code + &format!(
        "    return {receiver}{}({});\n}}\n",
        function.name,
        names.join(", ")
    )
}
