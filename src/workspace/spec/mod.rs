//! The file `problems/<id>.toml`.

mod edit;
pub mod inferred;
mod model;
mod read;
mod subtask;
mod unused_keys;
mod write;

pub use edit::SpecEditor;
pub use model::{Expectation, Group, Helper, Spec, ValidatorArgs};
pub(super) use read::{flags, inline_cases, read};
pub use subtask::{ExpectedScore, Objective, Scoring, Subtask};
pub(super) use unused_keys::drop_unused_keys;
pub use write::case_entry;
