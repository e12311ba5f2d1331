//! The texts that were sent, so that none goes twice by mistake.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::files;
use crate::workspace::Workspace;

/// It is not in `.judge/`, which the user may delete.
const FILE: &str = "problems/.submitted.json";

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Arrival {
    Confirmed,
    /// The browser took the text, and confirms nothing.
    HandedOver,
    Unknown,
}

/// Changes the entry of `key`, and gives the earlier one. The workspace's lock is held meanwhile,
/// so of two commands at once only one finds no entry.
pub fn update(
    workspace: &Workspace,
    key: &str,
    change: impl FnOnce(Option<Arrival>) -> Option<Arrival>,
) -> Result<Option<Arrival>> {
    let (mut transaction, path) = (workspace.transaction()?, workspace.path(FILE));
    let mut history: BTreeMap<String, Arrival> =
        files::read_json(&path, "the record of submitted texts")?;
    let earlier = history.remove(key);
    history.extend(change(earlier).map(|arrival| (key.to_owned(), arrival)));
    transaction.write_json(&path, &history)?;
    transaction.commit().map(|()| earlier)
}
