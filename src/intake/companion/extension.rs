//! The files of `judge`'s browser extension.

use std::fs;
use std::path::Path;

use super::listener::EXTENSION_PORTS;
use crate::error::{Error, Result};
use crate::files::{self, IfExists};

const FILES: [(&str, &str); 3] = [
    ("background.js", include_str!("../../../extension/background.js")),
    ("page.js", include_str!("../../../extension/page.js")),
    ("manifest.json", include_str!("../../../extension/manifest.json")),
];

/// Writes the extension into `folder`. It will look for `judge` on `ports`, or else on the usual ones.
pub fn write(folder: &Path, ports: &[u16], if_exists: IfExists) -> Result<()> {
    let ports = format!("{:?}\n", if ports.is_empty() { &EXTENSION_PORTS } else { ports });
    let all = [("ports.json", &*ports)].into_iter().chain(FILES);
    let mut changed = Vec::from_iter(all.map(|(name, text)| (folder.join(name), text.as_bytes())));
    changed.retain(|(path, new)| !(path.is_file() && fs::read(path).is_ok_and(|old| old == *new)));
    let taken = changed.iter().find(|(path, _)| path.symlink_metadata().is_ok());
    if let (Some((path, _)), IfExists::Refuse) = (taken, if_exists) {
        return Err(Error::input(format!(
            "{} already exists, with other contents",
            path.display()
        ))
        .help("name another folder, or replace it with `--force`"));
    }
    changed.iter().try_for_each(|(path, text)| files::write(path, *text, if_exists))
}
