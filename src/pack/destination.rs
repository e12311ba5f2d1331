//! Where a submission is written.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::error::{Error, Result};
use crate::files::{self, IfExists};
use crate::workspace::{Content, Workspace};

const FOLDER: &str = "submissions";
/// For each file that `pack` wrote into that folder, the digest of its text. It is not
/// in `.judge/`, which the user may delete.
const RECORD: &str = "problems/.packed.json";
type Record = BTreeMap<String, String>;

pub enum Destination {
    Stdout,
    File(OutputFile),
}

pub struct OutputFile {
    path: PathBuf,
    /// The file's key in the record, if the file is in `submissions/`.
    key: Option<String>,
    is_forced: bool,
    /// What the user can do about a file that is in the way.
    remedy: String,
}

impl OutputFile {
    /// A file in `submissions/` gives way if it is as `pack` wrote it.
    fn if_exists(&self, record: &Record, text: &[u8]) -> Result<IfExists> {
        let real = resolved(&self.path);
        let present = real.is_file().then(|| Content::File(real).digest());
        let Some(present) = present.transpose()?.filter(|_| !self.is_forced) else {
            return Ok(if self.is_forced { IfExists::Replace } else { IfExists::Refuse });
        };
        let written = self.key.as_ref().and_then(|key| record.get(key));
        if self.key.is_some() && (present == blake3::hash(text) || written == Some(&short(present)))
        {
            return Ok(IfExists::Replace);
        }
        let cause =
            if written.is_some() { "was edited after it was packed" } else { "already exists" };
        Err(Error::input(format!("{} {cause}", self.path.display())).help(&self.remedy))
    }

    pub fn write(&self, workspace: &Workspace, text: &[u8]) -> Result<()> {
        let Some(key) = &self.key else {
            return files::write(&self.path, text, self.if_exists(&Record::new(), text)?);
        };
        let (mut transaction, mut record) = (workspace.transaction()?, read_record(workspace)?);
        transaction.write(&self.path, text, self.if_exists(&record, text)?)?;
        record.insert(key.clone(), short(blake3::hash(text)));
        transaction.write_json(&workspace.path(RECORD), &record)?;
        transaction.commit()
    }
}

fn read_record(workspace: &Workspace) -> Result<Record> {
    files::read_json(&workspace.path(RECORD), "the record of packed files")
}

fn short(digest: blake3::Hash) -> String {
    digest.to_hex()[..16].to_owned()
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
        let real = resolved(&path);
        let inside = real.strip_prefix(resolved(&workspace.path(FOLDER))).ok();
        // The usual file counts as inside even if it is a link that leads out.
        let inside = inside.or(path.file_name().filter(|_| asked.is_none()).map(Path::new));
        let key = inside.map(|it| it.display().to_string());
        let (cause, help) = if real == resolved(solution) {
            ("is the solution itself", "name another file with -o")
        } else if real.is_dir() || is_spelt_as_folder(&path) {
            ("is a folder", "name a file with -o")
        } else if real.ancestors().skip(1).any(Path::is_file) {
            ("has a file in place of a folder", "name another file with -o")
        } else {
            let remedy = "--force replaces it".into();
            return Ok(Self::File(OutputFile { path, key, is_forced: force, remedy }));
        };
        Err(Error::input(format!("{} {cause}", path.display())).help(help))
    }

    /// For a command whose own `--force` does not replace a file.
    pub fn with_remedy(self, remedy: String) -> Self {
        match self {
            Self::Stdout => self,
            Self::File(file) => Self::File(OutputFile { remedy, ..file }),
        }
    }

    /// Refuses a file that is the user's, before time is spent on the cases.
    pub fn check(&self, workspace: &Workspace, text: &[u8]) -> Result<()> {
        match self {
            Self::Stdout => Ok(()),
            Self::File(file) if file.key.is_none() => {
                file.if_exists(&Record::new(), text).map(drop)
            }
            Self::File(file) => file.if_exists(&read_record(workspace)?, text).map(drop),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Stdout => None,
            Self::File(file) => Some(&file.path),
        }
    }
}

fn is_spelt_as_folder(path: &Path) -> bool {
    let text = path.to_string_lossy();
    matches!(text.rsplit('/').next(), Some("" | "." | ".."))
}

/// Where `path` will lead once its missing folders are made, which a `..` may step out of again.
fn resolved(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let mut real = PathBuf::new();
    for part in absolute.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = fs::canonicalize(&real).unwrap_or(real);
        }
    }
    real
}
