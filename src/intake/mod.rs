//! Bringing problems in.
//!
//! Each source gives a [`Draft`]: [`read_statement`] for a pasted statement, a [`Listener`] for
//! the Competitive Companion extension, and [`import()`] for cases and packages. [`save()`]
//! writes a draft into a workspace, and [`Draft::account`] is what to tell the user about it.
//! A single case goes onto a problem's [`Shelf`]. Nothing here prints, and only `oracle` and
//! `timing` run programs.

mod add;
mod amend;
mod companion;
mod content;
mod difference;
mod draft;
mod duplicate;
mod fill;
mod import;
mod names;
mod note;
mod oracle;
mod save;
mod site;
mod spec;
mod staging;
mod statement;
mod template;
#[cfg(test)]
mod testing;
mod timing;

pub use add::{Breach, Offer, Shelf, Slot, breach};
pub use companion::{DEFAULT_PORT, Delivery, Event, LARGEST_BODY, Listener, Refusal};
pub use difference::Difference;
pub use draft::Draft;
use draft::{Case, Comparison, Expectation, Protocol, TimeRule};
pub use import::{LARGEST_UNPACKED, MOST_FILES, import};
pub use note::{Item, Note};
pub use oracle::{Computed, by_reference, by_solution};
pub use save::{Choice, Placing, SaveOptions, Saved, Solution, choose_id, save, save_solution};
pub use statement::read_statement;
pub use template::template_extension;
pub use timing::{Derived, TimingEvent, derive_time_limit};

/// The languages that need no entry in `judge.toml`.
const SOURCE_EXTENSIONS: [&str; 9] = ["rs", "cpp", "cc", "cxx", "c++", "C", "c", "java", "py"];
