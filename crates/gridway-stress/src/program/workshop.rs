//! The temporary folder in which a program is built and run.

use crate::child::{self, Streams};
use crate::{End, Error, Limits, Result, Usage};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use tempfile::TempDir;

/// What a compiler may use.
const COMPILE_LIMITS: Limits = Limits {
    time: Duration::from_secs(60),
    memory: 4 << 30,
    output: 8 << 20,
};
/// How much of a compiler's words, or of a program's standard error, is kept.
pub const MAX_MESSAGE_BYTES: u64 = 8 << 10;

/// Removed, with all that is in it, when dropped.
pub(super) struct Workshop {
    folder: TempDir,
    /// The program as the user named it.
    name: PathBuf,
    /// Where its copy is, if it is a source.
    copy: Option<OsString>,
    /// Changes to the children's environment.
    variables: Vec<(&'static str, Option<OsString>)>,
}

/// One child's private folder and streams.
pub(super) struct Booth<'a> {
    workshop: &'a Workshop,
    folder: TempDir,
    stdout: File,
    stderr: File,
}

impl Workshop {
    pub fn new(name: &Path) -> Result<Self> {
        // Children run elsewhere, and Node reports paths with their links resolved.
        let base = std::env::temp_dir();
        let base = if cfg!(unix) {
            base.canonicalize()?
        } else {
            base
        };
        Ok(Self {
            folder: tempfile::Builder::new()
                .prefix("gridway-")
                .tempdir_in(base)?,
            name: name.to_owned(),
            copy: None,
            variables: Vec::new(),
        })
    }

    pub fn path(&self, name: &str) -> OsString {
        self.folder.path().join(name).into()
    }

    pub fn write(&self, name: &str, text: &str) -> Result<OsString> {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        fs::write(&path, text)?;
        Ok(path.into())
    }

    /// Writes the copy of the source, which messages will call by the original's name.
    pub fn write_source(&mut self, name: &str, text: &str) -> Result<OsString> {
        let path = self.write(name, text)?;
        Ok(self.copy.insert(path).clone())
    }

    /// Sets or removes an environment variable for every child from now on.
    pub fn set_variable(&mut self, name: &'static str, value: Option<impl Into<OsString>>) {
        self.variables.push((name, value.map(Into::into)));
    }

    pub fn source_folder(&self) -> Result<OsString> {
        let source = std::path::absolute(&self.name)?;
        Ok(source.parent().unwrap_or(&source).into())
    }

    pub fn booth(&self) -> Result<Booth<'_>> {
        let folder = tempfile::Builder::new()
            .prefix("run-")
            .tempdir_in(&self.folder)?;
        let open = |name| {
            let mut options = File::options();
            options.read(true).append(true).create(true);
            options.open(folder.path().join(name))
        };
        Ok(Booth {
            workshop: self,
            stdout: open(".stdout")?,
            stderr: open(".stderr")?,
            folder,
        })
    }

    /// Runs the first of `tools` that is installed, and gives its standard output.
    pub fn compile(&self, tools: &[&str], arguments: &[OsString]) -> Result<String> {
        let mut last_error = io::Error::from(io::ErrorKind::NotFound);
        for tool in tools {
            let booth = self.booth()?;
            let mut command = booth.command(tool.as_ref(), arguments)?;
            command.stdin(Stdio::null());
            match booth.run(command, &COMPILE_LIMITS, &|| false) {
                Ok((End::Exited(0), _)) => return booth.stdout(),
                Ok((End::Exited(_) | End::Killed(_), _)) => {
                    let words = excerpt(&booth.stderr, SeekFrom::Start(0))?;
                    return Err(self.failure(&self.tidy(&words)));
                }
                Ok((End::Cancelled, _)) => return Err(Error::Interrupted),
                Ok(_) => return Err(self.failure(&format!("{tool} ran out of time or memory"))),
                Err(error) => last_error = error,
            }
        }
        Err(Error::Start {
            program: tools[0].to_owned(),
            cause: last_error,
        })
    }

    pub fn failure(&self, words: &str) -> Error {
        Error::Compile {
            path: self.name.clone(),
            words: words.trim_end().to_owned(),
        }
    }

    /// Rids a message of temporary paths, which mean nothing to the user.
    pub fn tidy(&self, message: &str) -> String {
        let mut message = message.to_owned();
        if let Some(copy) = &self.copy {
            message = message.replace(&*copy.to_string_lossy(), &self.name.to_string_lossy());
        }
        let folder = self.folder.path().to_string_lossy() + MAIN_SEPARATOR_STR;
        message.replace(&*folder, "")
    }
}

impl Booth<'_> {
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A command that runs in this folder, and keeps its own temporary files there too.
    pub fn command(&self, program: &Path, arguments: &[OsString]) -> Result<Command> {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&self.folder);
        for (name, value) in &self.workshop.variables {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.folder.path())));
        command
            .stdout(self.stdout.try_clone()?)
            .stderr(self.stderr.try_clone()?);
        Ok(command)
    }

    pub fn run(
        &self,
        command: Command,
        limits: &Limits,
        cancelled: &dyn Fn() -> bool,
    ) -> io::Result<(End, Usage)> {
        let streams = Streams {
            stdout: &self.stdout,
            stderr: &self.stderr,
        };
        child::run(command, &streams, limits, cancelled)
    }

    pub fn stdout(&self) -> Result<String> {
        read(
            &self.stdout,
            SeekFrom::Start(0),
            self.stdout.metadata()?.len(),
        )
    }

    /// The start of standard output, for a run that may have written without end.
    pub fn stdout_head(&self) -> Result<String> {
        excerpt(&self.stdout, SeekFrom::Start(0))
    }

    /// The end of standard error, where a crash is reported.
    pub fn stderr_tail(&self) -> Result<String> {
        let start = self
            .stderr
            .metadata()?
            .len()
            .saturating_sub(MAX_MESSAGE_BYTES);
        excerpt(&self.stderr, SeekFrom::Start(start))
    }
}

fn excerpt(file: &File, start: SeekFrom) -> Result<String> {
    read(file, start, MAX_MESSAGE_BYTES)
}

pub(super) fn read(mut file: &File, start: SeekFrom, length: u64) -> Result<String> {
    let mut bytes = Vec::new();
    file.seek(start)?;
    file.take(length).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
