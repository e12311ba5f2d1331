//! What stands between a solution and a file that its judge will take. Start reading at `write`.

mod checks;
mod destination;
pub mod dialect;
pub mod differences;
mod online_judge;
mod rust_version;
mod write;

pub use checks::{Concern, MAIN_CLASS, explain, new_differences, size_goal};
pub use destination::Destination;
pub use rust_version::NewItem;
pub use write::{Event, Options, Outcome, Packed, write};
