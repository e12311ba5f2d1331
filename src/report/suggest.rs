//! Spelling the commands that a user may want to copy.

use std::path::Path;

use super::style::{BOLD, command_line, paint};
use super::terminal::say;

/// The flags that a suggested command must repeat, to mean the same workspace and solution.
#[derive(Debug, Clone, Default)]
pub struct Commands {
    /// Each flag with its value, if it takes one.
    flags: Vec<Vec<String>>,
}

impl Commands {
    /// Adds `flag` with its value, if the user gave one.
    pub fn with(mut self, flag: &str, value: Option<impl ToString>) -> Self {
        self.flags.extend(value.map(|value| vec![flag.to_owned(), value.to_string()]));
        self
    }

    pub fn with_switch(mut self, flag: &str, is_on: bool) -> Self {
        self.flags.extend(is_on.then(|| vec![flag.to_owned()]));
        self
    }

    pub(super) fn line(&self, words: &[&str]) -> String {
        // A case is the same for every judge, so `add` has no such flag.
        let flags = self.flags.iter().filter(|flag| (words[0], &*flag[0]) != ("add", "--judge"));
        let flags = flags.flatten().map(String::as_str);
        command_line(["judge"].iter().chain(words).copied().chain(flags))
    }

    pub(super) fn rerun(&self, id: &str, case: &str) -> String {
        match case.starts_with('-') {
            true => self.line(&["run", id, &format!("--case={case}")]),
            false => self.line(&["run", id, "--case", case]),
        }
    }

    pub(super) fn removal(&self, id: &str, case: &str) -> String {
        match case.starts_with('-') {
            true => self.plain_line("remove", id, &["--", case]),
            false => self.plain_line("remove", id, &[case]),
        }
    }

    pub(super) fn renewal(&self, id: &str, input: &Path) -> String {
        self.plain_line("add", id, &["--input", &input.to_string_lossy(), "--force"])
    }

    pub(super) fn new_helper(&self, id: &str, role: &str) -> String {
        self.plain_line("new", id, &["--helper", role])
    }

    /// For a command that takes none of the flags but `-C`.
    fn plain_line(&self, command: &str, id: &str, words: &[&str]) -> String {
        let directory = self.flags.iter().filter(|flag| flag[0] == "-C");
        let directory = directory.flatten().map(String::as_str);
        let start = ["judge", command, id].into_iter().chain(directory);
        command_line(start.chain(words.iter().copied()))
    }

    pub(super) fn suggest(&self, words: &[&str]) {
        say(format!("Next: {}", paint(BOLD, self.line(words))));
    }
}
