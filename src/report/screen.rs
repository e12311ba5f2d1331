//! A brief report: what is on the screen, and the details that wait for a key.

use super::terminal::{self, say};

#[derive(Default)]
pub struct Screen {
    shown: Vec<String>,
    details: Vec<String>,
}

impl Screen {
    pub(super) fn show(&mut self, text: String) {
        say(&text);
        self.shown.push(text);
    }

    /// Draws the screen again, with `text` right under the heading.
    pub(super) fn put_first(&mut self, text: String) {
        self.shown.insert(self.shown.len().min(1), text);
        terminal::clear_screen();
        self.shown.iter().for_each(say);
    }

    pub(super) fn keep(&mut self, details: impl IntoIterator<Item = String>) {
        self.details.extend(details);
    }

    pub fn show_details(&self) {
        self.details.iter().for_each(say);
    }
}
