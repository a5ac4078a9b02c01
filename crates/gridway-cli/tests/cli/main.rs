//! Tests of the `gridway` binary, run as a user would run it.

mod frame;
mod judge;
mod read;
mod run;
mod scen;
mod stress;
