//! Deciding whether an output is right: by comparing it with the answer, or by a checker's verdict.
//! Everything here streams, so memory does not grow with an output or a line.

mod capture;
mod comparer;
mod comparison;
mod excerpt;
mod icpc;
mod lines;
mod long_number;
mod mismatch;
mod near_miss;
mod numbers;
pub mod protocol;
mod refusal;
mod scanner;
pub mod score;
#[cfg(test)]
mod tests;
mod tokens;
mod unordered;

pub use capture::{Capture, Captured};
pub use comparer::Comparer;
pub use comparison::{CompareMode, Comparison, Tolerance};
pub use excerpt::{Diff, DiffRow, Excerpt, ExcerptLine};
pub use mismatch::{Cause, MOST_COUNTED_LINES, Mismatch};
pub use near_miss::NearMiss;
pub use refusal::contradiction;
