//! What `judge run --watch` prints between runs.

use std::path::PathBuf;

use crate::report::style::{DIM, HINT, paint};
use crate::report::terminal::{self, tell};
use crate::text::count;
use crate::watch::{Event, Key, Reply};

const KEYS: &str = "[r]un [c]orners [s]tress [d]ebug [p]ack [q]uit";

pub fn show(event: Event) {
    terminal::end_progress();
    match event {
        Event::Changed(paths) => tell(format!("\n{}", paint(HINT, changed(paths)))),
        Event::Cancelled => tell(paint(DIM, "cancelled")),
        Event::Failed(error) => terminal::error(error),
        Event::Pressed(key) => tell(format!("\n{}", paint(HINT, pressed(key)))),
        Event::Waiting { has_keys } => {
            let keys = if has_keys { KEYS } else { "Ctrl-C ends this" };
            tell(paint(DIM, format_args!("waiting for a file to be saved; {keys}")));
        }
    }
}

/// Before the search that follows a passing run.
pub fn searching(has_keys: bool) {
    let keys = if has_keys { KEYS } else { "a save ends the search" };
    tell(paint(DIM, format_args!("searching for a failing input; {keys}")));
}

fn pressed(key: Key) -> String {
    let what = match key {
        Key::Stress => "stress",
        Key::Corners => "corners",
        Key::Pack => "pack and copy",
        Key::Debug => "debug",
        Key::Keep => "keep",
        Key::Reply(Reply::Right) => "right",
        Key::Reply(Reply::Wrong) => "wrong",
        Key::Reply(Reply::Invalid) => "invalid input",
        Key::SeveralAnswers => "several answers",
        Key::Run => "run",
        Key::Quit => "quit",
    };
    format!("───── {what}")
}

fn changed(paths: &[PathBuf]) -> String {
    let what = match paths {
        [only] => only.display().to_string(),
        [first, others @ ..] => {
            format!("{} and {}", first.display(), count(others.len(), "other file"))
        }
        [] => "nothing".to_owned(),
    };
    format!("───── {what} changed")
}
