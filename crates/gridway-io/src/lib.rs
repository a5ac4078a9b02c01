//! Internal to gridway: map readers, options and pictures.
//!
//! [`read`] turns a file into a [`Map`], [`query`] turns options into a query on it, and [`draw`]
//! shows the answer.

pub mod draw;
mod error;
mod map;
pub mod query;
pub mod read;

pub use error::{Error, Result};
pub use map::{Format, Frame, Layer, Map, Marker, Parts, Picture, Symbols};
pub use read::Hints;
