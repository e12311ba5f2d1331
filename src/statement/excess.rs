//! The limits on a page. Each line or element costs a hundred bytes or more, however short it is,
//! so the size of a page alone does not bound the memory.

use super::contest::MOST_PROBLEMS;

/// The most lines of a text, and the most elements of HTML. A sample of 10^5 lines fits, with an
/// answer as long.
const MOST_LINES: usize = 300_000;
/// The most lines of one problem outside its samples.
const MOST_PROSE_LINES: usize = 50_000;

/// What a page has too many of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Excess {
    Problems,
    Lines,
    Elements,
    ProseLines,
}

impl Excess {
    /// Fails if `count` of these are too many.
    pub(super) fn check(self, count: usize) -> Result<(), Self> {
        if count > self.limit() { Err(self) } else { Ok(()) }
    }

    pub fn limit(self) -> usize {
        match self {
            Self::Problems => MOST_PROBLEMS,
            Self::Lines | Self::Elements => MOST_LINES,
            Self::ProseLines => MOST_PROSE_LINES,
        }
    }
}
