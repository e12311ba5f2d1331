//! The `Cargo.toml` through which rust-analyzer sees the solutions. Judging never reads it.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, table, value};

use super::dependencies::{self, GLUE};
use super::generated::{self, Found};
use crate::error::Result;
use crate::files::{self, IfExists};
use crate::text;
use crate::workspace::{Profile, Workspace};

const MANIFEST: &str = "Cargo.toml";
/// Cargo keeps these names for its own folders.
const RESERVED_NAMES: [&str; 4] = ["build", "deps", "examples", "incremental"];

/// What became of the workspace's `Cargo.toml`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Manifest {
    UpToDate,
    /// Deleting it is how a user does without.
    Absent,
    Edited,
    Foreign,
}

struct Solution {
    id: String,
    profile: Profile,
}

/// Writes the manifest, unless the user has one.
pub fn set_up_editor(workspace: &Workspace) -> Result<Manifest> {
    match generated::read(&workspace.path(MANIFEST)) {
        Found::Nothing | Found::Generated(_) => write(workspace).map(|()| Manifest::UpToDate),
        Found::Edited => Ok(Manifest::Edited),
        Found::Foreign => Ok(Manifest::Foreign),
    }
}

/// Brings a generated manifest up to date, and makes none.
pub fn refresh_editor(workspace: &Workspace) -> Result<Manifest> {
    match workspace.path(MANIFEST).exists() {
        true => set_up_editor(workspace),
        false => Ok(Manifest::Absent),
    }
}

/// Whether a generated manifest lacks one of these problems' solutions, as it does after one
/// was written by hand. Cheap enough to ask before every run.
pub fn editor_lacks<'a>(workspace: &Workspace, mut ids: impl Iterator<Item = &'a str>) -> bool {
    let Found::Generated(manifest) = generated::read(&workspace.path(MANIFEST)) else {
        return false;
    };
    let lines: HashSet<&str> = manifest.lines().collect();
    ids.any(|id| {
        let path = source(id);
        !lines.contains(&*format!("path = {}", value(&path))) && workspace.path(path).is_file()
    })
}

fn source(id: &str) -> String {
    format!("solutions/{id}.rs")
}

fn write(workspace: &Workspace) -> Result<()> {
    let default = workspace.config.default_profile()?;
    let solutions = solutions(workspace, &default);
    let uses = |edition| {
        let profiles = solutions.iter().map(|solution| &solution.profile);
        profiles.filter(|other| other.edition == edition).count()
    };
    let profiles = solutions.iter().map(|solution| &solution.profile);
    let profiles: Vec<_> = profiles.chain([&default]).collect();
    let editions: BTreeSet<_> = profiles.iter().map(|profile| profile.edition).collect();
    let edition = editions.into_iter().max_by_key(|edition| uses(*edition));
    let edition = edition.unwrap_or(default.edition);

    let provided = profiles.iter().flat_map(|profile| &profile.crates);
    let libraries = workspace.config.libraries.iter().chain(provided);
    let dependencies = dependencies::declare(workspace, libraries, edition)?;

    let mut manifest = dependencies::package("judge-solutions", edition);
    for kind in [
        "build",
        "autobins",
        "autoexamples",
        "autotests",
        "autobenches",
    ] {
        manifest["package"][kind] = value(false);
    }
    // A workspace of its own, so that it may sit inside another cargo project. Crates below it
    // stay outside, and so build as they would without it.
    manifest["workspace"] = table();
    let mut outside = BTreeSet::from([PathBuf::from("lib"), PathBuf::from(GLUE)]);
    outside.extend(dependencies.folders);
    let outside = outside.iter().filter_map(|folder| folder.to_str());
    manifest["workspace"]["exclude"] = value(outside.collect::<Array>());
    manifest["dependencies"] = Item::Table(dependencies.table);
    add_targets(&mut manifest, &solutions, edition, workspace)?;
    generated::write(&workspace.path(MANIFEST), &manifest.to_string())
}

fn solutions(workspace: &Workspace, default: &Profile) -> Vec<Solution> {
    let entries = fs::read_dir(workspace.path("solutions")).into_iter();
    let names = entries.flatten().flatten().map(|entry| entry.file_name());
    let mut ids: Vec<String> = names
        .filter_map(|name| Some(name.to_str()?.strip_suffix(".rs")?.to_owned()))
        .filter(|id| !id.starts_with('.') && workspace.path(source(id)).is_file())
        .collect();
    ids.sort_by(|a, b| text::natural_order(a, b));
    let solution = |id: String| {
        // A broken spec is for `judge run` to report; its solution is still edited.
        let profile = workspace.problem(&id).map(|problem| problem.profile);
        let profile = profile.unwrap_or_else(|_| default.clone());
        Solution { id, profile }
    };
    ids.into_iter().map(solution).collect()
}

fn add_targets(
    manifest: &mut DocumentMut,
    solutions: &[Solution],
    edition: &str,
    workspace: &Workspace,
) -> Result<()> {
    if solutions.is_empty() {
        // Cargo refuses a package without a target.
        let empty = format!("{GLUE}/empty.rs");
        if !workspace.path(&empty).exists() {
            files::write(&workspace.path(&empty), &b""[..], IfExists::Refuse)?;
        }
        manifest["lib"] = table();
        manifest["lib"]["path"] = value(empty);
        return Ok(());
    }
    let mut taken: HashSet<String> = RESERVED_NAMES.map(str::to_owned).into();
    let mut targets = ArrayOfTables::new();
    for Solution { id, profile } in solutions {
        let mut target = Table::new();
        target["name"] = value(target_name(id, &mut taken));
        target["path"] = value(source(id));
        if profile.edition != edition {
            target["edition"] = value(profile.edition);
        }
        targets.push(target);
    }
    manifest["bin"] = Item::ArrayOfTables(targets);
    Ok(())
}

/// A crate's name for `id`, unlike any in `taken`.
fn target_name(id: &str, taken: &mut HashSet<String>) -> String {
    let plain = id.replace(|c: char| !c.is_alphanumeric(), "_");
    let mut name = plain.clone();
    let mut number = 1;
    while !taken.insert(name.to_lowercase()) {
        number += 1;
        name = format!("{plain}_{number}");
    }
    name
}

/// Keeps what cargo builds for the editor out of version control.
pub(super) fn ignore_build_products(folder: &Path) -> Result<()> {
    let path = folder.join(".gitignore");
    match path.symlink_metadata().is_ok() || folder.join(MANIFEST).exists() {
        true => Ok(()),
        false => files::write(&path, &b"/target\n"[..], IfExists::Refuse),
    }
}
