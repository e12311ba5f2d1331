use std::path::{Path, PathBuf};

use super::Context;
use crate::error::Result;
use crate::files::IfExists;
use crate::report;
use crate::verdict::Status;
use crate::workspace::{Workspace, scaffold};

/// Make a workspace
#[derive(clap::Args)]
#[command(after_help = "\
It also writes a Cargo.toml for rust-analyzer. Run it again after changing judge.toml.

Example:
  judge init contest --examples")]
pub struct Arguments {
    /// Where to make it [default: the current folder]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,

    /// Add the problems that ship with judge
    #[arg(long)]
    examples: bool,

    /// Replace example files that you have changed
    #[arg(long, requires = "examples")]
    force: bool,

    /// Add tasks that show compile errors, crashes and verdicts on your lines in this editor
    #[arg(long, value_name = "NAME", value_parser = ["vscode"])]
    editor: Option<String>,
}

pub fn execute(arguments: Arguments, context: &Context) -> Result<Status> {
    let folder = arguments.folder.or(context.directory.clone()).unwrap_or_default();
    let if_exists = if arguments.force { IfExists::Replace } else { IfExists::Refuse };
    let is_new = scaffold::create(&folder)?;
    let examples = arguments.examples.then(|| scaffold::add_examples(&folder, if_exists));
    let examples = examples.transpose()?;
    let workspace = Workspace::find(Some(&Path::new(".").join(&folder)))?;
    let manifest = scaffold::set_up_editor(&workspace)?;
    let tasks = arguments.editor.map(|_| scaffold::add_vscode_tasks(&workspace)).transpose()?;
    report::init::summary(&folder, is_new, manifest, examples, tasks);
    Ok(Status::Holds)
}
