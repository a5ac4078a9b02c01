//! The gridway command: exact shortest routes on grids with rules.
