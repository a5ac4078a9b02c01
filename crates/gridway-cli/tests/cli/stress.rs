//! `gen` and `stress`.
