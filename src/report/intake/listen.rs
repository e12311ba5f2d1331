//! What `judge listen` and `judge extension` print.

use std::path::Path;

use super::problem;
use crate::error::Error;
use crate::intake::{Delivery, Draft, Item, Note, Refusal, Saved, SolutionFile, Taken};
use crate::report::style::{BOLD, DIM, INDENT, paint};
use crate::report::terminal::{self, note, say, tell, warning};

pub fn listening(port: u16) {
    say(format!("Listening on {}", paint(BOLD, format_args!("127.0.0.1:{port}"))));
    let hint = "on a problem or a contest, click judge's extension (see `judge extension --help`) \
        or Competitive Companion; Ctrl-C ends this";
    tell(paint(DIM, hint));
}

/// Counts off the problems of a contest from Competitive Companion.
#[derive(Default)]
pub struct ListenReport {
    batch: String,
    arrived: u64,
    fetches: bool,
}

impl ListenReport {
    pub fn new(fetches: bool) -> Self {
        Self { fetches, ..Self::default() }
    }

    pub fn received(&mut self, delivery: &Delivery, saved: &Saved) {
        let position = self.position(delivery);
        let mut notes = delivery.draft.summary();
        // With `--fetch`, the statement's table and limits follow in a moment.
        notes.retain(|note| {
            !(self.fetches && matches!(note, Note::JavaLimits | Note::NoInputTable(_)))
        });
        let shows_tables = !self.fetches && position.is_empty();
        arrival(saved, &delivery.draft, &notes, &paint(DIM, position), shows_tables);
    }

    fn position(&mut self, delivery: &Delivery) -> String {
        let Some(batch) = delivery.batch.as_ref().filter(|batch| batch.size > 1) else {
            return String::new();
        };
        if batch.id != self.batch {
            (self.batch, self.arrived) = (batch.id.clone(), 0);
        }
        self.arrived += 1;
        format!("  ({} of {})", self.arrived, batch.size)
    }
}

/// A problem from a page. A whole contest must fit on the screen, so it shows no tables.
pub fn taken(taken: &Taken, draft: &Draft, is_one_of_many: bool) {
    match taken {
        Taken::Saved(saved) => arrival(saved, draft, &draft.summary(), "", !is_one_of_many),
        Taken::Filled(gained) => problem::filled(gained, draft, !is_one_of_many),
    }
}

/// Prints the error, and gives it as one line for the extension to show.
pub fn not_taken(error: &Error) -> String {
    terminal::error(error);
    error.help.as_ref().map_or_else(|| error.to_string(), |help| format!("{error}; {help}"))
}

/// `suffix` ends the first line.
fn arrival(saved: &Saved, draft: &Draft, notes: &[Note], suffix: &str, shows_tables: bool) {
    let (id, solution, outcome) = match saved {
        Saved::Created { id, solution, outcome, .. } => (id, solution, outcome),
        Saved::AlreadyThere { id, cases_differ, differences } => {
            return problem::already_there(id, *cases_differ, differences, suffix);
        }
    };
    say(problem::heading(id, draft) + suffix);
    let fact = |note: &Note| match note {
        Note::Took(Item::Title, _) => None,
        Note::Took(
            item @ (Item::InputFile | Item::OutputFile | Item::Tolerance | Item::LetterCase),
            value,
        ) => Some(format!("{item} {value}")),
        Note::Took(_, value) => Some(value.clone()),
        _ => None,
    };
    let path = solution.as_ref().map(|solution| match solution {
        SolutionFile::Written(path) => path.display().to_string(),
        SolutionFile::Kept(path) => format!("{} (yours, unchanged)", path.display()),
    });
    let facts: Vec<_> = path.into_iter().chain(notes.iter().filter_map(fact)).collect();
    say(format!("{INDENT}{}", paint(DIM, facts.join(", "))));
    if shows_tables {
        problem::input_rows(draft);
    }
    problem::placed(id, outcome);
    problem::remarks(notes, &format!("{id}: "));
}

pub fn not_fetched(id: &str, draft: &Draft, error: &Error) {
    warning(format!("{id}: {}; it keeps what the extension sent", error.message));
    problem::input_rows(draft);
    let mut notes = draft.summary();
    notes.retain(|note| matches!(note, Note::JavaLimits | Note::NoInputTable(_)));
    problem::remarks(&notes, &format!("{id}: "));
    note(format!("{id}: copy its statement, and run `judge new {id} --paste`"));
}

pub fn refused(refusal: &Refusal) {
    warning(format!("refused a request: {refusal}"));
}

pub fn extension_written(folder: &Path) {
    say(format!(
        "The extension is in {}
  Chromium, Chrome, Edge  Open chrome://extensions, turn on Developer mode, press Load unpacked,
                          and choose that folder.
  Firefox                 Open about:debugging#/runtime/this-firefox, press Load Temporary Add-on,
                          and choose manifest.json there. Firefox keeps it until it quits.
Pin its button. While `judge listen` or `judge run --watch` runs, click the button on the page of a
problem or a contest, or press Alt+Shift+J.",
        paint(BOLD, folder.display())
    ));
}
