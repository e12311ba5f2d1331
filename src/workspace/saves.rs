//! The last versions of a problem's solution that gave no wrong answer, in `.judge/saves/ID/`.
//!
//! They only help a search, so nothing here fails: what cannot be read or written is left out.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Workspace;
use crate::files::{self, IfExists};

const INDEX: &str = "saves.json";
const MOST_SAVES: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Speed {
    Unknown,
    TooSlow,
    Fast,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Save {
    /// Named by the digest of its packed text.
    file: String,
    /// The user's file, from the workspace's root.
    origin: PathBuf,
    pub speed: Speed,
}

pub struct Saves<'a> {
    workspace: &'a Workspace,
    folder: PathBuf,
    /// The oldest first.
    all: Vec<Save>,
}

fn file_name(origin: &Path, text: &[u8]) -> String {
    let extension = origin.extension().unwrap_or_default().display();
    format!("{}.{extension}", &blake3::hash(text).to_hex()[..16])
}

impl<'a> Saves<'a> {
    pub fn open(workspace: &'a Workspace, id: &str) -> Option<Self> {
        let folder = workspace.state("saves").ok()?.join(id);
        let all = files::read_json(&folder.join(INDEX), "the earlier saves").unwrap_or_default();
        Some(Self { workspace, folder, all })
    }

    pub fn path(&self, save: &Save) -> PathBuf {
        self.folder.join(&save.file)
    }

    /// The other versions of the solution at `origin`, the newest first. A problem's own solutions
    /// in all languages are versions of each other.
    pub fn before(&self, origin: &Path, text: &[u8]) -> Vec<Save> {
        let (own, origin) = (file_name(origin, text), self.workspace.relative(origin));
        let is_main = |path: &Path| path.starts_with("solutions");
        let is_version =
            |it: &&Save| it.origin == origin || is_main(&it.origin) && is_main(&origin);
        self.all.iter().rev().filter(|it| it.file != own).filter(is_version).cloned().collect()
    }

    /// Makes `text` the newest version. It stays too slow once it has been.
    pub fn keep(&mut self, origin: &Path, text: &[u8], speed: Speed) {
        let file = file_name(origin, text);
        let known = self.all.iter().position(|it| it.file == file);
        let old = known.map_or(Speed::Unknown, |at| self.all[at].speed);
        let speed = if old == Speed::TooSlow || speed == Speed::Unknown { old } else { speed };
        if known.is_some_and(|at| at + 1 == self.all.len()) && speed == old || !origin.is_file() {
            return;
        }
        if files::write(&self.folder.join(&file), text, IfExists::Replace).is_err() {
            return;
        }
        self.all.retain(|it| it.file != file);
        self.all.push(Save { file, origin: self.workspace.relative(origin), speed });
        if self.all.len() > MOST_SAVES {
            // Many saves of the rewrite must not push out the version that it replaced.
            let witness = self.all.iter().rposition(|it| it.speed == Speed::TooSlow);
            let oldest = self.all[usize::from(witness == Some(0))].file.clone();
            self.remove(&oldest);
        }
        self.write();
    }

    /// For a version that has given a wrong answer.
    pub fn forget(&mut self, origin: &Path, text: &[u8]) {
        let file = file_name(origin, text);
        if self.all.iter().any(|it| it.file == file) {
            self.remove(&file);
            self.write();
        }
    }

    pub fn set_speed(&mut self, save: &Save, speed: Speed) {
        self.all.iter_mut().filter(|it| it.file == save.file).for_each(|it| it.speed = speed);
        self.write();
    }

    fn remove(&mut self, file: &str) {
        self.all.retain(|it| it.file != file);
        // The index is a file like any other, so its names may have been tampered with.
        let _ = Path::new(file).file_name().map(|name| fs::remove_file(self.folder.join(name)));
    }

    fn write(&self) {
        let json = serde_json::to_vec(&self.all).unwrap_or_default();
        let _ = files::write(&self.folder.join(INDEX), &json[..], IfExists::Replace);
    }
}
