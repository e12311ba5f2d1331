//! A folder or a zip archive as one list of files, each under a name that is safe to write.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;
use std::sync::{Arc, Mutex};

use walkdir::WalkDir;
use zip::ZipArchive;

use super::links::{self, Entry, MOST_FILES, too_many_files, with_prefix};
use crate::error::{Error, IoContext, Result};
use crate::intake::blob::{Archive, Blob};
use crate::intake::{Note, paths};
use crate::text;
use crate::units::Size;

/// The most that an archive may unpack to, with each link counted as a copy.
pub const LARGEST_UNPACKED: Size = Size::mib(4096);
const LONGEST_LINK: u64 = 4096;

const UNSAFE_NAME: &str = "its name leaves the folder, or is not a plain one";
const REPEATED_NAME: &str = "a later entry has the same name";

/// Paths have `/` between their parts, and a folder's path ends with one.
#[derive(Default)]
pub struct Tree {
    files: BTreeMap<String, Blob>,
    /// Links that lead to no file of the tree, and what is wrong with each.
    bad_links: BTreeMap<String, &'static str>,
    refused: Vec<(String, &'static str)>,
}

pub fn is_zip(path: &Path) -> Result<bool> {
    let mut start = Vec::new();
    let file = File::open(path).cannot("read", path)?;
    file.take(4).read_to_end(&mut start).cannot("read", path)?;
    Ok(matches!(start[..], [b'P', b'K', 3, 4] | [b'P', b'K', 5, 6]))
}

/// What archivers, file managers, editors and version control leave behind.
fn is_litter(name: &str) -> bool {
    let is_hidden = name.starts_with('.') && !matches!(name, ".." | ".timelimit");
    let known = ["__macosx", "__pycache__", "thumbs.db", "desktop.ini"];
    is_hidden
        || name.ends_with('~')
        || name.ends_with(":Zone.Identifier")
        || known.iter().any(|litter| name.eq_ignore_ascii_case(litter))
}

impl Tree {
    pub fn of_folder(folder: &Path) -> Result<Self> {
        let real = folder.canonicalize().cannot("read", folder)?;
        let mut tree = Self::default();
        let mut nodes = BTreeMap::new();
        let entries = (WalkDir::new(folder).min_depth(1).into_iter())
            .filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy()));
        for (seen, entry) in entries.enumerate() {
            if seen >= MOST_FILES {
                return Err(too_many_files());
            }
            let entry = entry.cannot("read", folder)?;
            let (path, kind) = (entry.path(), entry.file_type());
            let name = decode_name(relative(path, folder).unwrap_or_default());
            if kind.is_dir() {
                continue;
            } else if !paths::stays_inside(&name) {
                tree.refused.push((name, UNSAFE_NAME));
            } else if kind.is_symlink() {
                let node = match path.canonicalize().as_deref().map(|to| relative(to, &real)) {
                    Ok(Some(target)) => Entry::Link(decode_name(target)),
                    Ok(None) => Entry::BadLink(links::LEAVES),
                    Err(_) => Entry::BadLink(links::DANGLES),
                };
                nodes.insert(name, node);
            } else if kind.is_file() {
                let metadata = entry.metadata().cannot("read", path)?;
                let content = Blob::of_file(path.to_owned(), metadata.len());
                nodes.insert(name, Entry::File(content));
            } else {
                tree.refused.push((name, "it is not an ordinary file"));
            }
        }
        (tree.files, tree.bad_links) = links::follow(&nodes)?;
        Ok(tree)
    }

    pub fn of_zip(path: &Path) -> Result<Self> {
        let shown = path.display();
        let damaged = |error| {
            Error::input(format!("cannot unpack {shown}: {error}"))
                .help("download it again, or unpack it and import the folder")
        };
        let file = BufReader::new(File::open(path).cannot("read", path)?);
        let zip = ZipArchive::new(file).map_err(damaged)?;
        if zip.len() > MOST_FILES {
            return Err(too_many_files());
        }
        let mut tree = Self::default();
        if zip.has_duplicate_names() {
            // The `zip` crate keeps only the last entry of each name.
            tree.refused.push(("any file that the zip holds twice".into(), REPEATED_NAME));
        }
        let listing = zip.metadata();
        let archive = Arc::new(Archive { path: path.to_owned(), zip: Mutex::new(zip) });
        let mut nodes = BTreeMap::new();
        for index in 0..listing.len() {
            let entry = listing.entry(index).map_err(damaged)?;
            let name = decode_name(entry.name_raw()).replace('\\', "/");
            let parts: Vec<_> = name.split('/').filter(|part| *part != ".").collect();
            if entry.is_dir() || parts.iter().any(|part| is_litter(part)) {
                continue;
            }
            let name = parts.join("/");
            if !paths::stays_inside(&name) || parts[0].ends_with(':') {
                tree.refused.push((name, UNSAFE_NAME));
                continue;
            }
            if entry.encrypted() {
                return Err(Error::input(format!("{shown} needs a password"))
                    .help("unpack it and import the folder"));
            }
            let content = Blob::of_entry(archive.clone(), index, name.clone(), entry.size());
            let node = match entry.is_symlink() {
                true if entry.size() > LONGEST_LINK => Entry::BadLink(links::DANGLES),
                true => Entry::link(&name, &decode_name(&content.read_bytes()?)),
                false => Entry::File(content),
            };
            if nodes.insert(name.clone(), node).is_some() {
                tree.refused.push((name, REPEATED_NAME));
            }
        }
        (tree.files, tree.bad_links) = links::follow(&nodes)?;
        let sizes = tree.files.values().map(Blob::size);
        if sizes.fold(0, u64::saturating_add) > LARGEST_UNPACKED.0 {
            return Err(Error::input(format!("{shown} unpacks to over {LARGEST_UNPACKED}"))
                .help("if you trust it, unpack it yourself and import the folder"));
        }
        Ok(tree)
    }

    /// Makes `folder` the root, and forgets the files outside it.
    pub fn enter(&mut self, folder: &str) {
        fn strip<T>(map: &mut BTreeMap<String, T>, folder: &str) {
            *map = (std::mem::take(map).into_iter())
                .filter_map(|(path, value)| Some((path.strip_prefix(folder)?.to_owned(), value)))
                .collect();
        }
        strip(&mut self.files, folder);
        strip(&mut self.bad_links, folder);
    }

    pub fn add_if_absent(&mut self, path: &str, content: Blob) {
        self.files.entry(path.to_owned()).or_insert(content);
    }

    /// The paths of all files, and of the links that should have been files.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        (self.files.keys().chain(self.bad_links.keys())).map(String::as_str)
    }

    pub fn get(&self, path: &str) -> Option<&Blob> {
        self.files.get(path)
    }

    /// The files whose paths start with `prefix`.
    pub fn under(&self, prefix: &str) -> impl Iterator<Item = (&str, &Blob)> + use<'_> {
        with_prefix(&self.files, prefix)
    }

    /// The paths of the files and folders directly in `folder`, without a last `/`.
    pub fn children(&self, folder: &str) -> Vec<&str> {
        let child = |path: &str| path[folder.len()..].find('/').map(|at| folder.len() + at);
        let mut children: Vec<_> = (self.under(folder))
            .map(|(path, _)| &path[..child(path).unwrap_or(path.len())])
            .collect();
        children.dedup();
        children
    }

    /// Fails if a link that `matters` leads nowhere: a problem without it would judge wrongly.
    pub fn require_links(&self, matters: impl Fn(&str) -> bool) -> Result<()> {
        match self.bad_links.iter().find(|(path, _)| matters(path)) {
            Some((path, why)) => Err(Error::input(format!("cannot import {path}: {why}"))
                .help("replace the link with a copy of what it stands for")),
            None => Ok(()),
        }
    }

    pub fn refusals(&self) -> impl Iterator<Item = Note> {
        let mut by_reason: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let refused = self.refused.iter().map(|(path, why)| (path, why));
        for (path, why) in refused.chain(&self.bad_links) {
            by_reason.entry(*why).or_default().push(path.clone());
        }
        (by_reason.into_iter()).map(|(why, paths)| Note::Refused { paths, why })
    }
}

fn relative<'a>(path: &'a Path, folder: &Path) -> Option<&'a [u8]> {
    Some(path.strip_prefix(folder).ok()?.as_os_str().as_encoded_bytes())
}

/// Chinese editions of Windows write names in GB18030 without saying so.
fn decode_name(bytes: &[u8]) -> String {
    text::decode(bytes, None).unwrap_or_else(|| String::from_utf8_lossy(bytes).into_owned())
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use crate::intake::import;
    use crate::intake::testing::{PLAIN, archive, folder, listing, save};

    /// Rewrites the unpacked size in both headers of every entry.
    fn declare_size(zip: &Path, size: u32) {
        let mut bytes = fs::read(zip).unwrap();
        for at in 0..bytes.len() - 4 {
            let field = match bytes[at..at + 4] {
                [b'P', b'K', 1, 2] => at + 24,
                [b'P', b'K', 3, 4] => at + 22,
                _ => continue,
            };
            bytes[field..field + 4].copy_from_slice(&size.to_le_bytes());
        }
        fs::write(zip, bytes).unwrap();
    }

    #[test]
    fn the_size_limit_holds_whatever_an_archive_declares() {
        let text = "0".repeat(100_000);
        let (_keep, zip) = archive(&[("1.in", &text), ("1.out", &text)]);
        declare_size(&zip, 3 << 30);
        assert!(import(&zip).unwrap_err().message.contains("unpacks to over 4 GB"));

        declare_size(&zip, 10);
        let root = folder(&[]);
        let error = import(&zip).and_then(|draft| save(&draft, root.path(), PLAIN));
        assert!(error.unwrap_err().message.contains("cannot unpack"));
        assert_eq!(listing(root.path()), "problems");
    }

    #[test]
    fn names_in_gb18030_are_read() {
        assert_eq!(super::decode_name(b"\xd1\xf9\xc0\xfd1.in"), "样例1.in");
    }
}
