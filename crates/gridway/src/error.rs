use std::fmt;

use crate::{Cell, MAX_CELLS, MAX_SIDE};

/// The result of a call that can fail. "No route" is not a failure: it is `Ok(None)`.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a question has no answer: bad input, or a limit (see [`Error::is_limit`]).
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum Error {
    /// A cell lies outside the grid.
    #[error("{role} {cell} is off the map, which has {rows} rows and {cols} columns")]
    #[non_exhaustive]
    OffMap {
        role: Role,
        cell: Cell,
        rows: usize,
        cols: usize,
    },
    /// A start, goal or stop holds no cell.
    #[error("{role} matches no cell that a route can be in")]
    #[non_exhaustive]
    EmptyPlace { role: Role },
    /// A start, goal or stop is on a wall, and no rule lets a route be there.
    #[error("{role} {cell} is on a wall")]
    #[non_exhaustive]
    OnWall { role: Role, cell: Cell },
    /// A start, goal or stop is within the radius of a wall.
    #[error("{role} {cell} is within the radius of a wall")]
    #[non_exhaustive]
    NearWall { role: Role, cell: Cell },
    /// A value is out of range, or a shape does not fit.
    #[error("{message}")]
    #[non_exhaustive]
    Invalid { message: String },
    /// These rules do not combine.
    #[error("{message}")]
    #[non_exhaustive]
    Unsupported { message: String },
    /// The path given to [`check`](crate::check) breaks a rule.
    #[error("the route is not legal: {message}")]
    #[non_exhaustive]
    IllegalRoute { message: String },
    /// The bytes given to [`Prepared::from_bytes`](crate::Prepared::from_bytes) cannot be used.
    #[error("{message}")]
    #[non_exhaustive]
    BadPrepared { message: String },
    /// The grid is past [`MAX_SIDE`] or [`MAX_CELLS`].
    #[error(
        "a map of {rows} rows and {cols} columns is past the limit of {MAX_SIDE} a side \
         and {MAX_CELLS} cells"
    )]
    #[non_exhaustive]
    TooLarge { rows: usize, cols: usize },
    /// The search would outgrow the solver's memory limit, given here in bytes.
    #[error("the search needs more than the memory limit of {}", Bytes(*limit))]
    #[non_exhaustive]
    MemoryLimit { limit: usize },
    /// The system has no memory for a grid's costs, which need this many bytes.
    #[error("the system has no memory for the {bytes} bytes that the map's costs need")]
    #[non_exhaustive]
    OutOfMemory { bytes: usize },
    /// The rules have more states than a search can number.
    #[error(
        "too many things to keep track of: keys, cells to collect, stops and budgets \
         need more than the limit of 64 bits of state (one bit a key or cell to collect)"
    )]
    #[non_exhaustive]
    TooManyStates,
    /// The best total is too large to be given exactly.
    #[error("the cost overflows: totals must stay under 2^53 to be exact")]
    #[non_exhaustive]
    Overflow,
}

impl Error {
    /// Whether a limit of size or memory was hit, rather than the input being wrong.
    pub fn is_limit(&self) -> bool {
        matches!(
            self,
            Self::TooLarge { .. }
                | Self::MemoryLimit { .. }
                | Self::OutOfMemory { .. }
                | Self::TooManyStates
                | Self::Overflow
        )
    }

    pub(crate) fn invalid(message: String) -> Self {
        Self::Invalid { message }
    }

    pub(crate) fn unsupported(message: String) -> Self {
        Self::Unsupported { message }
    }

    pub(crate) fn bad_prepared(message: String) -> Self {
        Self::BadPrepared { message }
    }
}

/// What the cell or place in an [`Error`] was meant to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Where a route or a field starts.
    Start,
    /// Where a route ends.
    Goal,
    /// A stop, counted from 1.
    Stop(usize),
    /// Any other cell. A later release may give some of these a role of their own.
    Other,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start => f.write_str("the start"),
            Self::Goal => f.write_str("the goal"),
            Self::Stop(number) => write!(f, "stop {number}"),
            Self::Other => f.write_str("the cell"),
        }
    }
}

/// A size in the largest unit that divides it.
struct Bytes(usize);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (unit, shift) in [("GiB", 30), ("MiB", 20), ("KiB", 10)] {
            if self.0 > 0 && self.0.trailing_zeros() >= shift {
                return write!(f, "{} {unit}", self.0 >> shift);
            }
        }
        write!(f, "{} bytes", self.0)
    }
}
