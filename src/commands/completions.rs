use clap_complete::Shell;

use crate::error::Result;
use crate::report::terminal;
use crate::verdict::Status;

/// Print a completion script for your shell
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  judge completions bash > ~/.local/share/bash-completion/completions/judge")]
pub struct Arguments {
    shell: Shell,
}

pub fn execute(arguments: Arguments, mut command: clap::Command) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "judge", &mut script);
    terminal::write_stdout(&script);
    Ok(Status::Holds)
}
