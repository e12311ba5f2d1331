use std::path::{self, PathBuf};

use crate::error::{IoContext, Result};
use crate::files::IfExists;
use crate::intake::extension;
use crate::report::intake::listen;
use crate::verdict::Status;

/// Write the browser extension that brings a problem or a contest with one click
#[derive(clap::Args)]
#[command(after_help = "\
The extension is for Chromium and Firefox. It reads a page only when you click it, and sends the \
page only to `judge` on this computer.

Example:
  judge extension ~/judge-extension")]
pub struct Arguments {
    /// The folder to write it into, which the browser goes on using
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Look for `judge listen` on this port; may be repeated [default: Competitive Companion's ports]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    port: Vec<u16>,

    /// Replace files that differ, such as those of an older version
    #[arg(long)]
    force: bool,
}

pub fn execute(arguments: Arguments) -> Result<Status> {
    let Arguments { folder, port, force } = arguments;
    extension::write(&folder, &port, if force { IfExists::Replace } else { IfExists::Refuse })?;
    listen::extension_written(&path::absolute(&folder).cannot("find", &folder)?);
    Ok(Status::Holds)
}
