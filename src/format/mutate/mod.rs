//! Edits an input's tree of values. Any edit is followed by one repair step, which makes it valid.

mod edits;
mod extend;
mod repair;

pub use edits::{Dictionary, joined, mutate, reversed};
pub use extend::extend;
pub use repair::EditedTree;
