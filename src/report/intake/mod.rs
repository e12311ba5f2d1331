//! What `new`, `add`, `listen`, `import` and `run --watch` print.

pub mod add;
pub mod listen;
pub mod problem;
pub mod prompt;
pub mod watch;

use std::path::Path;

use super::style::{BOLD, GOOD, command_line, paint};
use super::terminal::{say, warning};
use crate::error::Result;
use crate::workspace::scaffold::Manifest;

/// A word in the column where `judge run` has its verdicts.
fn tag(word: &str) -> String {
    paint(GOOD, format_args!("{word:>5}"))
}

/// Spells the commands that a user may want to copy.
pub struct Commands<'a> {
    /// From `-C`.
    pub directory: Option<&'a Path>,
}

impl Commands<'_> {
    /// The words that lead another command to this workspace.
    pub fn flags(&self) -> Vec<String> {
        let flags = |directory: &Path| ["-C".into(), directory.display().to_string()];
        self.directory.into_iter().flat_map(flags).collect()
    }

    fn line(&self, words: &[&str]) -> String {
        let flags = self.flags();
        let words = words
            .iter()
            .copied()
            .chain(flags.iter().map(|flag| &**flag));
        command_line(["judge"].into_iter().chain(words))
    }

    fn suggest(&self, words: &[&str]) {
        say(format!("Next: {}", paint(BOLD, self.line(words))));
    }
}

/// The work itself is done by now, so an editor that lags behind is worth only a warning.
pub fn editor(refreshed: Result<Manifest>) {
    match refreshed {
        Ok(Manifest::Edited) => warning(
            "Cargo.toml was edited, so it is not kept up to date for editors; \
             delete it and run `judge init` for a fresh one",
        ),
        Ok(_) => {}
        Err(error) => warning(format!("editors may not see every solution: {error}")),
    }
}
