//! Where a submission is written.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::files::IfExists;
use crate::workspace::Workspace;

const FOLDER: &str = "submissions";

pub enum Destination {
    Stdout,
    File(PathBuf, IfExists),
}

impl Destination {
    /// Refuses at once what could not be written after the cases have run.
    pub fn choose(
        workspace: &Workspace,
        id: &str,
        solution: &Path,
        asked: Option<&Path>,
        force: bool,
    ) -> Result<Self> {
        let path = match asked {
            Some(path) if path == Path::new("-") => return Ok(Self::Stdout),
            Some(path) => path.to_owned(),
            None => {
                let extension = solution.extension().unwrap_or_default().display();
                workspace.path(format!("{FOLDER}/{id}.{extension}"))
            }
        };
        let is_generated = asked.is_none() || workspace.relative(&path).starts_with(FOLDER);
        let real = fs::canonicalize(&path).ok();
        let (cause, help) = if real.is_some() && real == fs::canonicalize(solution).ok() {
            ("is the solution itself", "name another file with -o")
        } else if path.is_dir() {
            ("is a folder", "name a file with -o")
        } else if force || is_generated {
            return Ok(Self::File(path, IfExists::Replace));
        } else if path.is_file() {
            ("already exists", "--force replaces it")
        } else {
            return Ok(Self::File(path, IfExists::Refuse));
        };
        Err(Error::input(format!("{} {cause}", path.display())).help(help))
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Stdout => None,
            Self::File(path, _) => Some(path),
        }
    }
}
