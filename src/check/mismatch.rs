//! Where and why an output is not the answer.

use super::scanner::Position;
use crate::verdict::Verdict;

/// Counting on to the end would take longer than the run itself.
pub const MOST_COUNTED_LINES: u64 = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mismatch {
    pub verdict: Verdict,
    pub answer: Position,
    pub output: Position,
    pub cause: Cause,
    /// Up to [`MOST_COUNTED_LINES`]. `None` where the comparison stops at the first difference.
    pub differing_lines: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Different,
    Whitespace,
    OutsideTolerance,
    /// Every difference is within the tolerance, but between two integers.
    ExactIntegers,
    /// Lines may come in any order. Each position is a line that the other side lacks, or the end.
    UnmatchedLine,
}
