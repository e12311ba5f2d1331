//! What `judge init` prints.

use std::path::{Path, PathBuf};

use super::style::{BOLD, command_line, paint, safe};
use super::terminal::{note, say};
use crate::workspace::scaffold::{Examples, Manifest};

/// `tasks` is the editor's file, and whether tasks were added to it.
pub fn summary(
    folder: &Path,
    is_new: bool,
    manifest: Manifest,
    examples: Option<Examples>,
    tasks: Option<(PathBuf, bool)>,
) {
    let name = folder.display().to_string();
    let is_here = matches!(name.as_str(), "" | ".");
    let place = if is_here { "this folder".into() } else { safe(&name) };
    say(match is_new {
        true => format!("Made a workspace in {place}: problems/, solutions/ and judge.toml."),
        false => format!("There is a workspace in {place} already."),
    });
    match manifest {
        Manifest::UpToDate => say("Cargo.toml lets rust-analyzer see your Rust solutions."),
        Manifest::Foreign => note("kept your Cargo.toml; editors see the solutions that it lists"),
        other => super::intake::editor(Ok(other)),
    }
    if let Some((path, is_changed)) = tasks {
        let (path, verb) =
            (safe(&path.display().to_string()), if is_changed { "now" } else { "already" });
        say(format!(
            "{path} {verb} has the tasks `judge run` and `judge stress`, for the open file."
        ));
    }
    let mut next = "judge new ID";
    if let Some(Examples { ids, kept }) = examples {
        say(format!("Examples: {}.", ids.join(", ")));
        for path in kept {
            note(format!("kept your {}; --force replaces it", path.display()));
        }
        next = "judge run zoj2290";
    }
    let way_there = if is_here { String::new() } else { command_line(["cd", &name]) + " && " };
    say(format!("Next: {}", paint(BOLD, way_there + next)));
}
