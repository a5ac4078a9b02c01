//! Internal to gridway: map readers, options and pictures.
//!
//! [`read`] turns a file into a [`Map`], [`query`] turns options into a query on it, and [`draw`]
//! shows the answer.

pub mod draw;
mod error;
mod escape;
mod geotiff;
mod map;
pub mod query;
pub mod read;

pub use error::{Error, Result};
pub use escape::printable;
pub use geotiff::{field_geotiff, geotiff};
pub use map::{Format, Frame, Layer, Map, Marker, Parts, Picture, Projection, Symbols};
pub use read::Hints;

/// A count with its noun: 1 row, 2 rows.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
