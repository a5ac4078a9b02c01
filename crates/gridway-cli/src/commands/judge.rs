//! `gridway judge`.

use crate::context::Context;
use crate::status::{Failure, Result};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> Result {
    Err(Failure::bad_input("`judge` is not built yet"))
}
