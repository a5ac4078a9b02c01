//! Exact shortest routes on grids with rules.
