//! Bringing problems in.
//!
//! Each source gives a [`Draft`]: [`read_statement`] for a pasted statement, a [`Listener`] for
//! the Competitive Companion extension, and [`import()`] for cases and packages. [`save()`]
//! writes a draft into a workspace, and [`Draft::account`] is what to tell the user about it.
//! Nothing here prints or starts a process.

mod companion;
mod content;
mod draft;
mod duplicate;
mod import;
mod names;
mod note;
mod save;
mod site;
mod spec;
mod statement;
mod template;
#[cfg(test)]
mod testing;

pub use companion::{Batch, DEFAULT_PORT, Delivery, Event, LARGEST_BODY, Listener, Refusal};
pub use content::{Content, LARGEST_TEXT};
pub use draft::{Case, Comparison, Draft, Expectation, Protocol, TimeRule};
pub use import::{LARGEST_UNPACKED, MOST_FILES, import};
pub use names::DEEPEST_FOLDER;
pub use note::{Item, Note};
pub use save::{SaveOptions, Saved, Solution, record_time_limit, save};
pub use statement::{LARGEST_STATEMENT, read_statement};

/// The languages that need no entry in `judge.toml`.
const SOURCE_EXTENSIONS: [&str; 9] = ["rs", "cpp", "cc", "cxx", "c++", "C", "c", "java", "py"];
