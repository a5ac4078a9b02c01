//! The one error of this crate: what went wrong, where, and whether a limit caused it.

use std::fmt;

use crate::printable;

/// The result of reading, querying or drawing.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input or an exceeded limit. It prints as `file: line 3, column 7: message`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    is_limit: bool,
}

impl Error {
    /// Bad input or usage: exit status 2.
    pub fn input(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            file: None,
            line: None,
            column: None,
            is_limit: false,
        }
    }

    /// A limit of size or memory: exit status 3.
    pub fn limit(message: impl Into<String>) -> Self {
        Self {
            is_limit: true,
            ..Self::input(message)
        }
    }

    /// Names the line, counted from 1.
    #[must_use]
    pub fn on_line(mut self, line: usize) -> Self {
        self.line = Some(line);
        self
    }

    /// Names the line and the column, both counted from 1.
    #[must_use]
    pub fn at(mut self, line: usize, column: usize) -> Self {
        self.column = Some(column);
        self.on_line(line)
    }

    /// Names the file, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// The cause, without its place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line of the fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The column of the fault, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.column
    }

    /// Whether a limit was exceeded (status 3), as opposed to bad input (status 2).
    pub fn is_limit(&self) -> bool {
        self.is_limit
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", printable(file))?;
        }
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, _) => {}
        }
        f.write_str(&printable(&self.message))
    }
}

impl std::error::Error for Error {}

impl From<gridway::Error> for Error {
    fn from(error: gridway::Error) -> Self {
        Self {
            is_limit: error.is_limit(),
            ..Self::input(error.to_string())
        }
    }
}
