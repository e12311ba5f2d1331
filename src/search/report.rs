//! What came of a search.

use std::time::Duration;

use super::counterexample::Counterexample;
use super::suspect::Suspect;
use super::tally::Tally;
use crate::error::Error;
use crate::verdict::{Status, Verdict};

#[derive(Default)]
pub struct Report {
    pub tally: Tally,
    /// Without building and shrinking.
    pub time: Duration,
    pub conclusion: Conclusion,
    /// At most one of each kind and cause.
    pub suspects: Vec<Suspect>,
    /// A helper failed on some inputs, nothing excuses that, and there is no counterexample.
    pub helper_error: Option<Error>,
    /// The checked build stopped at something that is set aside, and so did not see the rest.
    pub is_checked_build_blocked: bool,
    pub is_interrupted: bool,
}

#[derive(Default)]
pub enum Conclusion {
    #[default]
    NothingFound,
    /// The compiler's messages.
    CompileError(String),
    Found(Box<Counterexample>),
}

impl Report {
    /// What the solution got: its sure failure, or else AC and any limit that it broke in doubt.
    pub(super) fn verdicts(&self) -> Vec<Verdict> {
        let limits = self.suspects.iter().filter_map(Suspect::verdict);
        let limits = limits.filter(|it| matches!(it, Verdict::TimeLimit | Verdict::MemoryLimit));
        match &self.conclusion {
            Conclusion::Found(found) => vec![found.finding.judgement.verdict],
            _ => limits.chain([Verdict::Accepted]).collect(),
        }
    }
    pub fn status(&self) -> Status {
        match (&self.conclusion, &self.helper_error) {
            _ if self.is_interrupted => Status::Interrupted,
            (Conclusion::NothingFound, None) => Status::Holds,
            (Conclusion::NothingFound, Some(error)) => error.fault.into(),
            (Conclusion::CompileError(_) | Conclusion::Found(_), _) => Status::Rejected,
        }
    }
}
