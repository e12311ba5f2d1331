//! Writing files so that a failure halfway leaves none of them.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::content::Content;
use super::names;
use crate::error::{IoContext, Result};

/// Hidden, so that nothing takes a problem under way for a whole one.
const STAGING_PREFIX: &str = ".incoming-";

pub fn stage(folder: &Path, bytes: &[u8]) -> Result<NamedTempFile> {
    // Created by hand, because a temporary file's own mode would keep it private for good.
    let mut file = (tempfile::Builder::new().prefix(STAGING_PREFIX))
        .make_in(folder, |path| File::create_new(path))
        .cannot("write in", folder)?;
    file.write_all(bytes).cannot("write in", folder)?;
    Ok(file)
}

pub fn write_folder(
    files: &[(String, &Content)],
    problems: &Path,
    folder: &Path,
    stop: &dyn Fn() -> bool,
) -> Result<()> {
    let staging = (tempfile::Builder::new().prefix(STAGING_PREFIX))
        .tempdir_in(problems)
        .cannot("write in", problems)?;
    let staged = staging.path().join("problem");
    for (name, content) in files {
        let parent = staged.join(names::split_folder(name).0);
        fs::create_dir_all(&parent).cannot("create", &parent)?;
        content.write_to(&staged.join(name), stop)?;
    }
    // A rename replaces neither a file nor a folder that holds anything.
    fs::rename(&staged, folder).cannot("create", folder)
}

/// Removes what a save has made so far, unless the save gets to its end.
#[derive(Default)]
pub struct Undo {
    pub files: Vec<PathBuf>,
    pub trees: Vec<PathBuf>,
    empty_folders: Vec<PathBuf>,
}

impl Undo {
    pub fn create_folder(&mut self, path: &Path) -> Result<()> {
        if !path.is_dir() {
            fs::create_dir_all(path).cannot("create", path)?;
            self.empty_folders.push(path.to_owned());
        }
        Ok(())
    }

    pub fn cancel(mut self) {
        self.files.clear();
        self.trees.clear();
        self.empty_folders.clear();
    }
}

impl Drop for Undo {
    fn drop(&mut self) {
        // The error that led here is the one to report, so these go unchecked.
        self.files.iter().for_each(|p| drop(fs::remove_file(p)));
        self.trees.iter().for_each(|p| drop(fs::remove_dir_all(p)));
        (self.empty_folders.iter()).for_each(|p| drop(fs::remove_dir(p)));
    }
}
