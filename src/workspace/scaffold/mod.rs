//! Making a new workspace, and keeping the files that editors need up to date.

mod dependencies;
mod editor;
mod generated;
mod vscode;

use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};

pub use editor::{Manifest, editor_lacks, refresh_editor, set_up_editor};
pub use vscode::add_vscode_tasks;

use crate::error::{IoContext, Result};
use crate::files::{self, IfExists};

const CONFIG: &str = include_str!("../new_config.toml");
static PROBLEMS: Dir = include_dir!("$CARGO_MANIFEST_DIR/problems");
static SOLUTIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/solutions");

/// Adds what `folder` lacks to be a workspace, and tells whether it was none before.
pub fn create(folder: &Path) -> Result<bool> {
    let is_new = !folder.join("problems").is_dir();
    for name in ["problems", "solutions"] {
        let path = folder.join(name);
        fs::create_dir_all(&path).cannot("make", &path)?;
    }
    let config = folder.join("judge.toml");
    if !config.exists() {
        files::write(&config, CONFIG.as_bytes(), IfExists::Refuse)?;
    }
    editor::ignore_build_products(folder)?;
    Ok(is_new)
}

#[derive(Debug, Default)]
pub struct Examples {
    pub ids: Vec<String>,
    /// The user's files that differ from the examples', and were left alone.
    pub kept: Vec<PathBuf>,
}

pub fn add_examples(folder: &Path, if_exists: IfExists) -> Result<Examples> {
    let mut examples = Examples::default();
    copy(&PROBLEMS, &folder.join("problems"), if_exists, &mut examples.kept)?;
    copy(&SOLUTIONS, &folder.join("solutions"), if_exists, &mut examples.kept)?;
    let ids = PROBLEMS.files().filter_map(|spec| spec.path().to_str()?.strip_suffix(".toml"));
    examples.ids.extend(ids.map(str::to_owned));
    Ok(examples)
}

fn copy(source: &Dir, target: &Path, if_exists: IfExists, kept: &mut Vec<PathBuf>) -> Result<()> {
    for entry in source.entries() {
        let path = target.join(entry.path());
        match entry {
            DirEntry::Dir(folder) => copy(folder, target, if_exists, kept)?,
            DirEntry::File(file) => match fs::read(&path) {
                Ok(present) if present == file.contents() => {}
                Ok(_) if if_exists == IfExists::Refuse => kept.push(path),
                _ => files::write(&path, file.contents(), if_exists)?,
            },
        }
    }
    Ok(())
}
