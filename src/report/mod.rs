//! The terminal and JSON: the only code that prints.

pub mod by_hand;
mod caveat;
mod compiler_errors;
pub mod completions;
pub mod corners;
mod crash;
mod diff;
pub mod failure;
pub mod generate;
pub mod init;
pub mod intake;
pub mod json;
mod library_notes;
pub mod list;
pub mod pack;
pub mod run;
pub mod score;
mod screen;
pub mod short;
mod side_by_side;
pub mod stress;
pub mod style;
pub mod submit;
mod suggest;
pub mod terminal;
pub mod verify;
pub mod watch;

pub use screen::Screen;
pub use suggest::Commands;
