//! The terminal and JSON: the only code that prints.

mod diff;
pub mod failure;
pub mod init;
pub mod json;
pub mod list;
pub mod run;
pub mod style;
pub mod terminal;
