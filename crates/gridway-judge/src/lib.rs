//! Internal to gridway: judge problems as data.
