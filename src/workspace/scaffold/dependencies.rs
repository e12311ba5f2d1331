//! A workspace's libraries, as cargo dependencies.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, table, value};

use super::generated;
use crate::error::Result;
use crate::workspace::toml_file::TomlFile;
use crate::workspace::{Library, Origin, Workspace};

/// Holds a package for each library that is only a root file. Not `.judge/`, which may be deleted.
pub const GLUE: &str = ".cargo/judge";
/// From one of those packages to the workspace.
const WAY_BACK: &str = "../../..";

pub struct Dependencies {
    pub table: Table,
    /// The crates' folders, as seen from the workspace.
    pub folders: Vec<PathBuf>,
}

/// Paths are as seen from the workspace.
enum Source<'a> {
    RootFile(PathBuf),
    Folder {
        path: PathBuf,
        package: String,
    },
    Registry {
        package: &'a str,
        version: &'a str,
        features: &'a [String],
    },
}

/// The start of a manifest.
pub fn package(name: &str, edition: &str) -> DocumentMut {
    let mut manifest = DocumentMut::new();
    manifest["package"] = table();
    manifest["package"]["name"] = value(name);
    manifest["package"]["version"] = value("0.0.0");
    manifest["package"]["edition"] = value(edition);
    let mut lints = Table::new();
    lints.set_implicit(true);
    lints["rust"] = table();
    // Judges set `ONLINE_JUDGE` and the like, which cargo has not heard of.
    lints["rust"]["unexpected_cfgs"] = value("allow");
    manifest["lints"] = Item::Table(lints);
    manifest
}

/// Of two libraries with one name or one package the first counts, as cargo takes only one. A
/// library that is not there is left out, since it would hide every solution from the editor.
pub fn declare<'a>(
    workspace: &Workspace,
    libraries: impl Iterator<Item = &'a Library>,
    edition: &str,
) -> Result<Dependencies> {
    let (mut names, mut packages) = (HashSet::new(), HashSet::new());
    let sources: Vec<(&str, Source)> = libraries
        .filter(|library| names.insert(&library.name))
        .filter_map(|library| Some((&*library.name, Source::of(library, workspace)?)))
        .filter(|(name, source)| packages.insert(source.package(name)))
        .collect();
    let mut folders = Vec::new();
    for (name, source) in &sources {
        match source {
            Source::RootFile(path) => {
                let mut manifest = package(&source.package(name), edition);
                manifest["lib"] = table();
                manifest["lib"]["name"] = value(*name);
                manifest["lib"]["path"] = value(joined(WAY_BACK, path));
                // Cargo allows no cycle, so root files do not see each other.
                let crates = (sources.iter()).filter(|(_, s)| !matches!(s, Source::RootFile(_)));
                manifest["dependencies"] = Item::Table(entries(crates, WAY_BACK));
                let path = workspace.path(format!("{GLUE}/{name}/Cargo.toml"));
                generated::write(&path, &manifest.to_string())?;
            }
            Source::Folder { path, .. } => folders.push(path.clone()),
            Source::Registry { .. } => {}
        }
    }
    let table = entries(sources.iter(), "");
    Ok(Dependencies { table, folders })
}

fn entries<'a>(sources: impl Iterator<Item = &'a (&'a str, Source<'a>)>, root: &str) -> Table {
    let entry = |(name, source): &(&'a str, Source)| (*name, value(source.entry(name, root)));
    sources.map(entry).collect()
}

fn joined(root: &str, path: &Path) -> String {
    Path::new(root).join(path).display().to_string()
}

impl<'a> Source<'a> {
    fn of(library: &'a Library, workspace: &Workspace) -> Option<Self> {
        let path = match &library.origin {
            Origin::Path(path) => fs::canonicalize(path).ok()?,
            Origin::Registry {
                package,
                version,
                features,
            } => {
                return Some(Self::Registry {
                    package,
                    version,
                    features,
                });
            }
        };
        let from_root = way(workspace.root(), &path);
        if path.is_file() {
            return Some(Self::RootFile(from_root));
        } else if path == workspace.root() {
            return None;
        }
        let manifest = TomlFile::read(&path.join("Cargo.toml")).ok()?;
        let name = manifest.root().get("package")?.table().ok()?.get("name")?;
        Some(Self::Folder {
            package: name.string().ok()?,
            path: from_root,
        })
    }

    fn package(&self, name: &str) -> String {
        match self {
            Self::RootFile(_) => format!("judge-library-{name}"),
            Self::Folder { package, .. } => package.clone(),
            Self::Registry { package, .. } => (*package).to_owned(),
        }
    }

    /// `root` leads from the manifest to the workspace.
    fn entry(&self, name: &str, root: &str) -> InlineTable {
        let mut entry = InlineTable::new();
        entry.insert("package", self.package(name).into());
        match self {
            Self::RootFile(_) => {
                entry.insert("path", joined(root, &Path::new(GLUE).join(name)).into());
            }
            Self::Folder { path, .. } => {
                entry.insert("path", joined(root, path).into());
            }
            Self::Registry {
                version, features, ..
            } => {
                entry.insert("version", (*version).into());
                if !features.is_empty() {
                    entry.insert("features", features.iter().collect::<Array>().into());
                }
            }
        }
        entry
    }
}

/// A relative path between two absolute ones, so that the manifest holds in another checkout.
fn way(from: &Path, to: &Path) -> PathBuf {
    let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    let up = from.iter().skip(shared).map(|_| "..".as_ref());
    up.chain(to.iter().skip(shared)).collect()
}
