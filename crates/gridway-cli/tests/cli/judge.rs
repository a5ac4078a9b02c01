//! `judge`, `problems` and `check`.
