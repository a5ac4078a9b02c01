//! `scen` and `prepare`.
