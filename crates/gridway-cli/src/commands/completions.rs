//! `gridway completions`: a completion script for a shell.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::status::{Result, Status};
use crate::{Cli, terminal};

const EXAMPLES: &str = "\
Examples:
  gridway completions bash > ~/.local/share/bash-completion/completions/gridway
  gridway completions zsh > ~/.zfunc/_gridway
  gridway completions fish > ~/.config/fish/completions/gridway.fish";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to write for
    shell: Shell,
}

pub fn run(args: Args) -> Result {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "gridway", &mut script);
    terminal::print(script)?;
    Ok(Status::Done)
}
