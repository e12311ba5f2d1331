//! Built programs, kept under `.judge/cache/<source>/<key>/`, and bundles under `.judge/bundles/`.
//!
//! An entry appears by one rename, and counts only while every file in it is as it was written.
//! A shared lock on its manifest marks it as in use. What a compiler keeps for quick builds cannot
//! be moved, so it is written in place, under a [`Claim`].

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::exec::Stamp;
use crate::units::Size;

const MANIFEST: &str = "manifest.json";
/// Enough for a source's three modes, before and after an edit.
const BUILDS_OF_ONE_SOURCE: usize = 6;
const TOTAL_SIZE: Size = Size::mib(1024);
const LAST_USE_PRECISION: Duration = Duration::from_secs(60);

#[derive(Serialize, Deserialize)]
struct Manifest {
    files: Vec<(PathBuf, Option<Stamp>)>,
    dependencies: Vec<Dependency>,
}

/// A file outside the entry that the compiler read, such as a header.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Dependency {
    pub path: PathBuf,
    /// `None` if it changed during the build, so that what was read is unknown.
    pub hash: Option<String>,
}

pub fn hash_file(path: &Path) -> Option<String> {
    Some(blake3::hash(&fs::read(path).ok()?).to_string())
}

#[derive(Debug)]
pub struct Entry {
    pub folder: PathBuf,
    pub dependencies: Vec<Dependency>,
    manifest: File,
}

/// An entry that is being changed in place, and that nobody else can use meanwhile.
pub struct Claim {
    slot: Slot,
    /// If it was not, it is empty now.
    was_whole: bool,
    _lock: File,
}

/// The place of one build, whether or not it is there.
#[derive(Clone, Serialize, Deserialize)]
pub struct Slot {
    root: PathBuf,
    group: PathBuf,
    folder: PathBuf,
}

impl Slot {
    pub fn new(root: PathBuf, source: &Path, key: blake3::Hash) -> Self {
        let source = blake3::hash(source.as_os_str().as_encoded_bytes());
        let group = root.join(&source.to_hex()[..16]);
        let folder = group.join(&key.to_hex()[..32]);
        Self { root, group, folder }
    }

    /// The entry, if it is whole and up to date.
    pub fn find(&self) -> Option<Entry> {
        let mut entry = self.hold().ok()?;
        entry.dependencies = self.check(&entry.manifest)?.dependencies;
        let age = last_use(&self.folder).elapsed();
        if age.is_ok_and(|age| age > LAST_USE_PRECISION) {
            // At worst the entry is dropped early.
            let _ = entry.manifest.set_modified(SystemTime::now());
        }
        Some(entry)
    }

    /// The manifest, if it still describes the entry and the files that the compiler read.
    fn check(&self, manifest: &File) -> Option<Manifest> {
        let manifest: Manifest = serde_json::from_str(&io::read_to_string(manifest).ok()?).ok()?;
        let is_whole = |(name, stamp): &(PathBuf, _)| Stamp::of(&self.folder.join(name)) == *stamp;
        let is_current =
            |read: &Dependency| read.hash.is_some() && hash_file(&read.path) == read.hash;
        let is_valid =
            manifest.files.iter().all(is_whole) && manifest.dependencies.iter().all(is_current);
        is_valid.then_some(manifest)
    }

    /// Whether `source` was saved after its last build, under any key.
    pub fn is_behind(&self, source: &Path) -> bool {
        let modified = |path| fs::metadata(path).and_then(|it| it.modified()).ok();
        (modified(&*self.group).zip(modified(source))).is_some_and(|(built, saved)| built <= saved)
    }

    /// Whether it is there or being written. It may be damaged.
    pub fn exists(&self) -> bool {
        self.folder.is_dir()
    }

    pub fn holds(&self, entry: &Entry) -> bool {
        self.folder == entry.folder
    }

    /// `None` while another process uses the entry.
    pub fn claim(&self) -> io::Result<Option<Claim>> {
        for folder in [&self.root, &self.group, &self.folder] {
            make_folder(folder)?;
        }
        let path = self.folder.join(MANIFEST);
        let lock = (File::options().read(true).append(true).create(true)).open(path)?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(error)) => return Err(error),
        }
        let was_whole = self.check(&lock).is_some();
        // If this process is killed, the entry counts as damaged.
        lock.set_len(0)?;
        let claim = Claim { slot: self.clone(), was_whole, _lock: lock };
        if !was_whole {
            claim.clear();
        }
        Ok(Some(claim))
    }

    /// Makes room for another result under the same key.
    pub fn discard(&self) {
        remove(&self.folder);
    }

    fn hold(&self) -> io::Result<Entry> {
        let manifest = File::open(self.folder.join(MANIFEST))?;
        manifest.try_lock_shared()?;
        Ok(Entry { folder: self.folder.clone(), dependencies: Vec::new(), manifest })
    }

    /// Moves the folder `built` into the cache, unless another `judge` was quicker.
    pub fn store(&self, built: &Path, dependencies: Vec<Dependency>) -> io::Result<Entry> {
        write_manifest(built, dependencies.clone())?;
        make_folder(&self.root)?;
        let writer = File::options().append(true).create(true).open(self.root.join("lock"))?;
        writer.lock()?;
        if let Some(entry) = self.find() {
            return Ok(entry);
        }
        let is_new_source = !self.group.is_dir();
        make_folder(&self.group)?;
        remove(&self.folder);
        fs::rename(built, &self.folder)?;
        let mut entry = self.hold()?;
        entry.dependencies = dependencies;
        by_last_use(folders_in(&self.group)).skip(BUILDS_OF_ONE_SOURCE).for_each(evict);
        // This reads the whole cache. Doing it for the 1st, 2nd, 4th, 8th… new source keeps a
        // command with thousands of sources linear.
        static NEW_SOURCES: AtomicUsize = AtomicUsize::new(0);
        if is_new_source && (NEW_SOURCES.fetch_add(1, Ordering::Relaxed) + 1).is_power_of_two() {
            shrink(&self.root, TOTAL_SIZE);
        }
        Ok(entry)
    }
}

impl Claim {
    /// Waits until no other claim in this cache has its turn. The turn lasts while the result lives.
    pub fn take_turn(&self) -> io::Result<File> {
        let turn = File::options().append(true).create(true).open(self.slot.root.join("turn"))?;
        turn.lock().map(|()| turn)
    }

    pub fn folder(&self) -> &Path {
        &self.slot.folder
    }

    pub fn clear(&self) {
        let entries = fs::read_dir(self.folder()).into_iter().flatten().flatten();
        let paths = entries.map(|entry| entry.path());
        (paths.filter(|path| !path.ends_with(MANIFEST))).for_each(|path| remove(&path));
    }

    /// Declares the entry whole, as its files now are.
    pub fn seal(&self, dependencies: Vec<Dependency>) -> io::Result<()> {
        write_manifest(self.folder(), dependencies)?;
        if !self.was_whole {
            let entries = by_last_use(folders_in(&self.slot.group));
            entries.skip(BUILDS_OF_ONE_SOURCE).for_each(evict);
            shrink(&self.slot.root, TOTAL_SIZE);
        }
        Ok(())
    }
}

fn write_manifest(folder: &Path, dependencies: Vec<Dependency>) -> io::Result<()> {
    let stamped =
        |path: PathBuf| Some((path.strip_prefix(folder).ok()?.to_owned(), Stamp::of(&path)));
    let files = files_in(folder).filter(|path| !path.ends_with(MANIFEST));
    let manifest = Manifest { files: files.filter_map(stamped).collect(), dependencies };
    fs::write(folder.join(MANIFEST), serde_json::to_vec(&manifest)?)
}

/// Drops the builds that were used longest ago, until the rest fit in `budget`.
fn shrink(root: &Path, budget: Size) {
    let mut total = 0;
    for entry in by_last_use(folders_in(root).flat_map(|group| folders_in(&group))) {
        let sizes = files_in(&entry).filter_map(|file| file.metadata().ok());
        total += sizes.map(|file| file.len()).sum::<u64>();
        if total > budget.0 {
            evict(entry);
        }
    }
}

fn evict(entry: PathBuf) {
    let manifest = File::open(entry.join(MANIFEST));
    if manifest.as_ref().is_ok_and(|manifest| manifest.try_lock().is_err()) {
        return;
    }
    remove(&entry);
    // This succeeds only once the group is empty.
    let _ = entry.parent().map(fs::remove_dir);
}

fn last_use(entry: &Path) -> SystemTime {
    let modified = fs::metadata(entry.join(MANIFEST)).and_then(|file| file.modified());
    modified.unwrap_or(SystemTime::UNIX_EPOCH)
}

/// The most recent first.
fn by_last_use(entries: impl Iterator<Item = PathBuf>) -> impl Iterator<Item = PathBuf> {
    let mut entries: Vec<_> = entries.collect();
    entries.sort_by_cached_key(|entry| last_use(entry));
    entries.into_iter().rev()
}

fn folders_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| path.is_dir())
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkDir::new(folder).into_iter().flatten();
    entries.filter(|entry| !entry.file_type().is_dir()).map(|entry| entry.into_path())
}

/// Also where damage has left a file in its place.
fn make_folder(path: &Path) -> io::Result<()> {
    let _ = fs::remove_file(path);
    fs::create_dir_all(path)
}

fn remove(path: &Path) {
    let _ = fs::remove_dir_all(path).or_else(|_| fs::remove_file(path));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shrinking_drops_the_oldest_builds_that_are_not_in_use() {
        let folder = tempfile::tempdir().unwrap();
        let (root, built) = (folder.path().join("cache"), folder.path().join("built"));
        let slots =
            ["a", "b", "c"].map(|name| Slot::new(root.clone(), Path::new(name), blake3::hash(b"")));
        let mut entries = Vec::new();
        for (age, slot) in slots.iter().enumerate() {
            fs::create_dir(&built).unwrap();
            fs::write(built.join("program"), [0; 10_000]).unwrap();
            let entry = slot.store(&built, Vec::new()).unwrap();
            let used = SystemTime::now() - Duration::from_secs(age as u64 + 1);
            entry.manifest.set_modified(used).unwrap();
            entries.push(entry);
        }
        let _oldest = entries.pop();
        // A process that another test is starting may hold copies of the descriptors.
        entries.iter().for_each(|entry| entry.manifest.unlock().unwrap());
        shrink(&root, Size(15_000));
        assert_eq!(slots.map(|slot| slot.find().is_some()), [true, false, true]);
    }
}
