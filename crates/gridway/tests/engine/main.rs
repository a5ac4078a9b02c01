//! Holds the engine to a plain reference search, through its public interface alone.

mod eight;
mod errors;
mod fields;
mod four;
mod grids;
mod harness;
mod jumps_and_runs;
mod memory;
mod prepared;
mod reference;
mod rules;
mod weighted;
