//! An input that deserves a look, and proves nothing.

use super::counterexample::Counterexample;
use super::oracle::SuspectKind;
use crate::judging::{Crash, Defect};
use crate::verdict::Verdict;

/// The real judge may accept the solution all the same. So a suspect is not saved unless the user
/// says so, and does not end the search.
pub struct Suspect {
    pub kind: SuspectKind,
    pub found: Counterexample,
}

impl Suspect {
    /// `None` unless an ordinary run of the solution fails.
    pub fn verdict(&self) -> Option<Verdict> {
        (self.kind == SuspectKind::Doubt).then_some(self.found.finding.judgement.verdict)
    }

    /// A run that fails has no output to call right.
    pub fn has_output(&self) -> bool {
        self.verdict().is_none_or(Verdict::is_about_output)
    }

    /// The crash or the failed check, with the user's line if any run gave it.
    pub fn crash(&self) -> Option<&Crash> {
        match &self.found.defect {
            Some(Defect::Found(crash)) => Some(crash),
            _ => self.found.finding.judgement.crash.as_deref(),
        }
    }
}
