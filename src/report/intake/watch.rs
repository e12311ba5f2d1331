//! What `judge run --watch` prints between runs.

use std::path::PathBuf;

use crate::report::style::{DIM, HINT, paint};
use crate::report::terminal::{self, tell};
use crate::text::count;
use crate::watch::Event;

pub fn show(event: Event) {
    terminal::end_progress();
    match event {
        Event::Changed(paths) => tell(format!("\n{}", paint(HINT, changed(paths)))),
        Event::Cancelled => tell(paint(DIM, "cancelled")),
        Event::Failed(error) => terminal::error(error),
        Event::Waiting => tell(paint(
            DIM,
            "waiting for a file to be saved; Ctrl-C ends this",
        )),
    }
}

fn changed(paths: &[PathBuf]) -> String {
    let what = match paths {
        [only] => only.display().to_string(),
        [first, others @ ..] => {
            format!(
                "{} and {}",
                first.display(),
                count(others.len(), "other file")
            )
        }
        [] => "nothing".to_owned(),
    };
    format!("───── {what} changed")
}
