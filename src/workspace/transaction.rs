//! Changing several files of a workspace at once: all of them or none.
//!
//! New contents are first written to a hidden folder, `problems/.incoming-*`. A commit lists its
//! steps in a journal there, renames each file into place, and deletes the journal. So a journal
//! whose process is gone belongs to a commit that did not finish, and is rolled back.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::error::{Error, IoContext, Result};
use crate::files::{self, IfExists};

const PREFIX: &str = ".incoming-";
const JOURNAL: &str = "journal";
/// Locked for as long as the folder's process lives.
const OWNER: &str = "owner";
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// The right to change a workspace, which one process has at a time.
pub struct WriteLock(#[expect(dead_code, reason = "closing the file ends the lock")] File);

impl WriteLock {
    /// Locks `problems/` itself, since the user may delete `.judge/` at any time.
    pub(super) fn take(root: &Path) -> Result<Self> {
        let (start, path) = (Instant::now(), root.join("problems"));
        loop {
            if let Some(file) = File::open(&path)
                .and_then(try_lock)
                .or_system(&format!("lock {}", path.display()))?
            {
                return Ok(Self(file));
            } else if start.elapsed() > LONGEST_WAIT {
                return Err(Error::system("another `judge` is still writing to this workspace")
                    .help("let it finish, or end it, and try again"));
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}

/// Becomes the owner of a staging folder, unless it has one.
fn try_own(folder: &Path) -> io::Result<Option<File>> {
    try_lock(File::options().append(true).create(true).open(folder.join(OWNER))?)
}

fn try_lock(file: File) -> io::Result<Option<File>> {
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

/// A hidden folder for new files. Filling it does not keep other processes waiting.
pub struct Staging {
    /// The workspace, as seen from the current folder.
    root: PathBuf,
    // Declared before `_owner`, so that the folder is gone when its lock ends.
    folder: tempfile::TempDir,
    _owner: Option<File>,
    count: usize,
}

impl Staging {
    pub(super) fn new(root: &Path) -> Result<Self> {
        // Until it has its owner, another process would take the folder for an abandoned one.
        let _lock = WriteLock::take(root)?;
        let problems = root.join("problems");
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(&problems);
        let folder = folder.cannot("write in", &problems)?;
        Ok(Self {
            _owner: try_own(folder.path()).cannot("write in", &problems)?,
            root: root.to_owned(),
            folder,
            count: 0,
        })
    }

    /// A path at which to make a file for [`Transaction::put`].
    pub fn new_path(&mut self) -> PathBuf {
        self.count += 1;
        self.folder.path().join(self.count.to_string())
    }

    /// Waits until no other process is changing the workspace.
    pub fn lock(self) -> Result<Transaction> {
        let lock = WriteLock::take(&self.root)?;
        recover(&self.root, &lock);
        Ok(Transaction { staging: self, steps: Vec::new(), _lock: lock })
    }
}

/// Changes that take effect in [`Transaction::commit`], in the order in which they were made.
pub struct Transaction {
    staging: Staging,
    steps: Vec<(FileChange, Option<PathBuf>)>,
    _lock: WriteLock,
}

/// An entry of the journal. Its position there names the backup of the file that it replaces.
#[derive(Serialize, Deserialize)]
struct FileChange {
    /// From the workspace's root.
    target: PathBuf,
    action: Action,
}

#[derive(Serialize, Deserialize)]
enum Action {
    MakeFolder,
    Create(Version),
    Replace(Version),
    Remove,
}

/// A file's size and time of change. They show whether somebody has edited it since.
#[derive(Serialize, Deserialize, PartialEq)]
struct Version(u64, i64, i64);

fn version(path: &Path) -> io::Result<Version> {
    fs::metadata(path).map(|file| Version(file.len(), file.mtime(), file.mtime_nsec()))
}

impl Transaction {
    pub fn write(&mut self, path: &Path, mut from: impl Read, if_exists: IfExists) -> Result<()> {
        let staged = self.staging.new_path();
        let written = File::create_new(&staged).and_then(|mut file| io::copy(&mut from, &mut file));
        written.cannot("write", path)?;
        self.put(staged, path, if_exists)
    }

    /// Replaces a file that [`files::read_json`] reads.
    pub fn write_json(&mut self, path: &Path, value: &impl Serialize) -> Result<()> {
        let text = serde_json::to_string_pretty(value).cannot("write", path)? + "\n";
        self.write(path, text.as_bytes(), IfExists::Replace)
    }

    /// Moves a file of the [`Staging`] to `path`.
    pub fn put(&mut self, staged: PathBuf, path: &Path, if_exists: IfExists) -> Result<()> {
        let version = version(&staged).cannot("write", path)?;
        let action = match fs::metadata(path) {
            Ok(old) if if_exists == IfExists::Replace => {
                fs::set_permissions(&staged, old.permissions()).cannot("write", path)?;
                Action::Replace(version)
            }
            _ => Action::Create(version),
        };
        let above = path.ancestors().skip(1);
        let is_missing = |folder: &&Path| *folder != self.staging.root && !folder.is_dir();
        for folder in Vec::from_iter(above.take_while(is_missing)).iter().rev() {
            self.push(folder, Action::MakeFolder, None);
        }
        self.push(path, action, Some(staged));
        Ok(())
    }

    pub fn remove(&mut self, path: &Path) {
        self.push(path, Action::Remove, None);
    }

    fn push(&mut self, path: &Path, action: Action, staged: Option<PathBuf>) {
        let target = path.strip_prefix(&self.staging.root).unwrap_or(path);
        let target = target.to_owned();
        self.steps.push((FileChange { target, action }, staged));
    }

    pub fn commit(self) -> Result<()> {
        let (root, folder) = (&self.staging.root, self.staging.folder.path());
        let journal = folder.join(JOURNAL);
        let steps = Vec::from_iter(self.steps.iter().map(|(step, _)| step));
        // A journal that is cut short does not parse, and no step has been taken by then.
        let written = serde_json::to_vec(&steps).map_err(io::Error::from);
        (written.and_then(|json| fs::write(&journal, json))).cannot("write", &journal)?;
        for (index, (step, staged)) in self.steps.iter().enumerate() {
            let target = root.join(&step.target);
            let staged = staged.as_deref().unwrap_or(folder);
            if let Err(error) = step.action.apply(staged, &target, &backup(folder, index)) {
                roll_back(root, folder);
                return Err(error).cannot("write", &target);
            }
        }
        fs::remove_file(&journal).cannot("remove", &journal)
    }
}

fn backup(folder: &Path, step: usize) -> PathBuf {
    folder.join(format!("old-{step}"))
}

impl Action {
    fn apply(&self, staged: &Path, target: &Path, backup: &Path) -> io::Result<()> {
        match self {
            Self::MakeFolder => fs::create_dir_all(target),
            Self::Create(_) if target.symlink_metadata().is_ok() => {
                let cause = files::other_spelling(target).map_or("File exists".into(), |other| {
                    format!("`{other}` exists, and this file system ignores case")
                });
                Err(io::Error::new(ErrorKind::AlreadyExists, cause))
            }
            Self::Create(_) => move_file(staged, target),
            Self::Replace(_) => {
                // Replacing a link would cut it off from the file that the user really edits.
                let target = fs::canonicalize(target)?;
                fs::hard_link(&target, backup).or_else(|_| fs::copy(&target, backup).map(drop))?;
                move_file(staged, &target)
            }
            Self::Remove => move_file(target, backup),
        }
    }

    /// Does nothing if the step was not taken, or if its file has been changed since.
    fn undo(&self, target: &Path, backup: &Path) -> io::Result<()> {
        match self {
            Self::MakeFolder => fs::remove_dir(target),
            Self::Create(new) if version(target)? == *new => fs::remove_file(target),
            Self::Replace(new) if version(target)? == *new => {
                move_file(backup, &fs::canonicalize(target)?)
            }
            Self::Remove if target.symlink_metadata().is_err() => move_file(backup, target),
            _ => Ok(()),
        }
    }
}

/// A rename, also where a link leads to another file system.
fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    match fs::rename(from, to) {
        Err(error) if error.kind() == ErrorKind::CrossesDevices => {}
        renamed => return renamed,
    }
    let copy = to.with_file_name(format!("{PREFIX}copy"));
    let moved = fs::copy(from, &copy).and_then(|_| {
        File::open(&copy)?.set_modified(fs::metadata(from)?.modified()?)?;
        fs::rename(&copy, to)
    });
    fs::remove_file(if moved.is_ok() { from } else { &copy }).and(moved)
}

/// Undoes as much as it can. The error that led here is the one to report.
fn roll_back(root: &Path, folder: &Path) {
    let journal = fs::read(folder.join(JOURNAL)).unwrap_or_default();
    let steps: Vec<FileChange> = serde_json::from_slice(&journal).unwrap_or_default();
    for (index, step) in steps.iter().enumerate().rev() {
        // The journal may have come with somebody else's workspace.
        let mut parts = step.target.components();
        let is_ours =
            ["problems", "solutions", "scores", "submissions", "Cargo.toml", ".cargo/judge"]
                .map(|top| step.target.starts_with(top));
        if is_ours.contains(&true) && parts.all(|part| matches!(part, Component::Normal(_))) {
            let target = root.join(&step.target);
            let _ = fs::remove_file(target.with_file_name(format!("{PREFIX}copy")));
            let _ = step.action.undo(&target, &backup(folder, index));
        }
    }
}

/// The staging folders in the workspace, whether or not their processes live.
pub(super) fn stagings(root: &Path) -> impl Iterator<Item = fs::DirEntry> {
    let entries = fs::read_dir(root.join("problems")).into_iter().flatten();
    let is_staging = |name: &[u8]| name.starts_with(PREFIX.as_bytes());
    (entries.flatten()).filter(move |entry| is_staging(entry.file_name().as_encoded_bytes()))
}

/// Rolls back and deletes what killed processes have left.
pub(super) fn recover(root: &Path, _: &WriteLock) {
    for entry in stagings(root) {
        let path = entry.path();
        if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            let _ = fs::remove_file(path);
        } else if let Ok(Some(_owner)) = try_own(&path) {
            roll_back(root, &path);
            let _ = fs::remove_file(path.join(JOURNAL));
            let _ = fs::remove_dir_all(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BEFORE: &str = "gone.in=old p.toml=old";

    fn contents(root: &Path) -> String {
        let problems = root.join("problems");
        let entries = walkdir::WalkDir::new(&problems).min_depth(1);
        let show = |entry: walkdir::DirEntry| {
            let name = entry.path().strip_prefix(&problems).unwrap().display();
            format!("{name}={}", fs::read_to_string(entry.path()).unwrap_or_default())
        };
        Vec::from_iter(entries.sort_by_file_name().into_iter().flatten().map(show)).join(" ")
    }

    /// A workspace, and a transaction with every kind of step.
    fn prepared() -> (tempfile::TempDir, Transaction) {
        let root = tempfile::tempdir().unwrap();
        let path = |name| root.path().join("problems").join(name);
        fs::create_dir(path("")).unwrap();
        fs::write(path("p.toml"), "old").unwrap();
        fs::write(path("gone.in"), "old").unwrap();
        let staging = Staging::new(root.path()).unwrap();
        let mut transaction = staging.lock().unwrap();
        transaction.remove(&path("gone.in"));
        for name in ["p.toml", "p/cases/1.in"] {
            (transaction.write(&path(name), &b"newer"[..], IfExists::Replace)).unwrap();
        }
        (root, transaction)
    }

    /// Leaves on disk what a process that is killed after `taken` steps leaves.
    fn kill_after(transaction: Transaction, taken: usize) {
        let Staging { root, folder, .. } = transaction.staging;
        let (folder, steps) = (folder.keep(), transaction.steps);
        let journal = Vec::from_iter(steps.iter().map(|(step, _)| step));
        fs::write(folder.join(JOURNAL), serde_json::to_vec(&journal).unwrap()).unwrap();
        for (index, (step, staged)) in steps.iter().enumerate().take(taken) {
            let (staged, target) = (staged.as_ref().unwrap_or(&folder), root.join(&step.target));
            (step.action.apply(staged, &target, &backup(&folder, index))).unwrap();
        }
    }

    fn recovered(root: &Path) -> String {
        recover(root, &WriteLock::take(root).unwrap());
        contents(root)
    }

    #[test]
    fn a_commit_takes_every_step_or_none() {
        let (root, transaction) = prepared();
        transaction.commit().unwrap();
        assert_eq!(contents(root.path()), "p= p/cases= p/cases/1.in=newer p.toml=newer");

        let (root, mut transaction) = prepared();
        let taken = root.path().join("problems/p.toml");
        transaction.write(&taken, io::empty(), IfExists::Refuse).unwrap();
        assert!(transaction.commit().is_err());
        assert_eq!(contents(root.path()), BEFORE);
    }

    #[test]
    fn a_commit_that_is_killed_at_any_step_is_rolled_back() {
        for taken in 0..=5 {
            let (root, transaction) = prepared();
            kill_after(transaction, taken);
            assert_eq!(recovered(root.path()), BEFORE, "after {taken} steps");
        }
    }

    #[test]
    fn a_best_runs_source_is_rolled_back_with_its_scores() {
        let (root, mut transaction) = prepared();
        let source = root.path().join("scores/best-max.rs");
        files::write(&source, &b"old"[..], IfExists::Refuse).unwrap();
        (transaction.write(&source, &b"newer"[..], IfExists::Replace)).unwrap();
        kill_after(transaction, usize::MAX);
        assert_eq!(recovered(root.path()), BEFORE);
        assert_eq!(fs::read(source).unwrap(), b"old");
    }

    #[test]
    fn what_the_user_edited_after_the_kill_stays() {
        let (root, transaction) = prepared();
        kill_after(transaction, 5);
        fs::write(root.path().join("problems/p.toml"), "mine").unwrap();
        assert_eq!(recovered(root.path()), "gone.in=old p.toml=mine");
    }
}
