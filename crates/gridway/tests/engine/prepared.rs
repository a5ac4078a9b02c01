//! Prepared maps.
