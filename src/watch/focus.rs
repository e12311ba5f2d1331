//! Which problem is judged next.

use std::path::{Path, PathBuf};

use super::scope::owner;
use crate::error::Result;
use crate::files::newest;
use crate::workspace::Workspace;

pub enum Focus {
    Named(Vec<String>),
    /// The solution that was saved last, if there is one yet.
    Following(Option<PathBuf>),
}

impl Focus {
    pub fn new(workspace: &Workspace, words: &[String]) -> Result<Self> {
        if !words.is_empty() {
            return Ok(Self::Named(words.to_vec()));
        }
        let last = workspace.last_saved()?;
        Ok(Self::Following(last.map(|(_, path)| path)))
    }

    pub fn words(&self, workspace: &Workspace) -> Vec<String> {
        let word = |path: &PathBuf| {
            let id = owner(&workspace.path(""), path);
            let id = id.filter(|id| workspace.find_solution(id).as_ref() == Some(path));
            id.unwrap_or_else(|| path.display().to_string())
        };
        match self {
            Self::Named(words) => words.clone(),
            Self::Following(path) => path.iter().map(word).collect(),
        }
    }

    /// Whether a change of this file starts a run. A problem that has just arrived does not.
    pub fn heeds(&self, workspace: &Workspace, path: &Path) -> bool {
        let is_begun = |id: String| {
            workspace.find_solution(&id).is_some_and(|it| !workspace.is_untouched(&it))
        };
        matches!(self, Self::Named(_)) || owner(&workspace.path(""), path).is_none_or(is_begun)
    }

    /// Turns to a solution that changed, or else to one whose spec or cases did.
    pub fn follow(&mut self, workspace: &Workspace, changed: &[PathBuf]) {
        let Self::Following(current) = self else {
            return;
        };
        let owner = |path: &Path| owner(&workspace.path(""), path);
        let is_solution = |path: &&PathBuf| {
            path.starts_with(workspace.path("solutions"))
                && workspace.config.language_of(path).is_some()
                && owner(path).is_some()
        };
        let touched: Vec<_> = changed.iter().filter_map(|path| owner(path)).collect();
        let kept = current.take().filter(|path| path.is_file());
        let is_touched = |path: &PathBuf| owner(path).is_some_and(|id| touched.contains(&id));
        *current = newest(changed.iter().filter(is_solution).cloned())
            .or_else(|| kept.clone().filter(is_touched))
            .or_else(|| newest(touched.iter().filter_map(|id| workspace.find_solution(id))))
            .or(kept);
    }
}
