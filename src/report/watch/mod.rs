//! What `judge run --watch` prints between runs.

mod readiness;

use std::path::{Path, PathBuf};

use super::style::{BOLD, DIM, HINT, INDENT, paint, safe};
use super::terminal::{self, tell};
use crate::text::count;
use crate::watch::{Event, KEYS as ALL_KEYS, Key};
pub use readiness::Readiness;

const KEYS: &str = "[Enter] submit  [c]orners  [v] details  [?] all keys";

pub fn show(event: Event) {
    terminal::end_progress();
    match event {
        Event::Changed { paths, is_save } => heading(&changed(paths), is_save),
        Event::Pressed(key) => heading(key.purpose(), matches!(key, Key::Run | Key::Debug)),
        Event::Cancelled => tell(paint(DIM, "cancelled")),
        Event::Failed(error) => terminal::error(error),
        Event::Waiting { has_keys } => {
            let keys = if has_keys { KEYS } else { "Ctrl-C ends this" };
            tell(paint(DIM, format_args!("waiting for a save; {keys}")));
        }
    }
}

fn heading(what: &str, is_fresh: bool) {
    let gap = if is_fresh && terminal::clear_screen() { "" } else { "\n" };
    tell(format!("{gap}{}", paint(HINT, format_args!("───── {what}"))));
}

fn changed(paths: &[PathBuf]) -> String {
    match paths {
        [only] => format!("{} changed", only.display()),
        [first, others @ ..] => {
            format!("{} and {} changed", first.display(), count(others.len(), "other file"))
        }
        [] => "nothing changed".to_owned(),
    }
}

pub fn all_keys() {
    for &(byte, _, purpose) in ALL_KEYS {
        let name = if byte == b'\n' { "Enter".into() } else { char::from(byte).to_string() };
        tell(format!("{}  {purpose}", paint(BOLD, format_args!("{name:>5}"))));
    }
}

pub fn listening(port: Option<u16>) {
    tell(paint(
        DIM,
        port.map_or("not listening for problems, since the port is taken".into(), |port| {
            format!("a click in the browser brings a problem or a contest, to port {port}")
        }),
    ));
}

pub fn unwritten(program: &Path) {
    tell(safe(&format!("{} is ready for your code", program.display())));
}

/// Each role is chosen by its first letter.
pub fn ask_for_helper() {
    let roles = "start a [b]rute force, [c]hecker, [v]alidator, [i]nteractor or [g]enerator?";
    tell(format!("{INDENT}{}", paint(HINT, roles)));
}
