//! Reads an input's text: to validate it, to find its records, or to get its values.

mod cursor;
mod number;
mod output;
mod reader;
mod scanner;
mod tokens;

pub use cursor::{Manner, Rigor};
pub use output::{Gist, OutputFormat, OutputReader, Reading};
pub use reader::{InputReader, ReadError, Span, copy_records};
