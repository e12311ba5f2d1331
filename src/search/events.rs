//! What a search tells while it runs.

use std::path::Path;
use std::time::Duration;

use super::oracle::Finding;
use super::suspect::Suspect;
use super::tally::Tally;
use crate::format::syntax::Constraint;
use crate::judging::Violation;

use crate::verdict::Verdict;
use crate::workspace::{Case, Content};

#[derive(Clone, Copy)]
pub enum Event<'a> {
    Notice(Notice<'a>),
    Searching {
        tally: &'a Tally,
        spent: Duration,
    },
    /// The suspect is shrunk already, and the search goes on.
    Suspect(&'a Suspect),
    /// There is no verdict if the input is that of an overflow or a leak, or one that a helper fails on.
    Shrinking {
        verdict: Option<Verdict>,
        /// The smallest so far.
        input: &'a Content,
        tries: usize,
    },
    /// The counterexample is run again, to say more about it.
    Explaining,
}

impl<'a> Event<'a> {
    /// For a failure that has just been found.
    pub(super) fn shrinking(finding: &'a Finding) -> Self {
        let (verdict, input) = (Some(finding.judgement.verdict), &finding.candidate.input);
        Self::Shrinking { verdict, input, tries: 0 }
    }
}

/// Something that changes what the search is worth.
#[derive(Debug, Clone, Copy)]
pub enum Notice<'a> {
    NoReference,
    /// There is no reference, and the checker at this path cannot judge without an answer.
    CheckerNeedsAnswer(&'a Path),
    /// The solution is compared with an earlier version of it.
    EarlierSave,
    /// The problem has several right answers and no checker.
    NoChecker,
    /// The search has tried inputs with these traits of the samples, and now tries the others.
    LeavingSamples(&'a [Constraint]),
    /// The reference at this path no longer gives the answer that is saved for this case.
    StaleAnswer(&'a Path, &'a Case),
    /// This accepted solution is faster than the spec's reference, and takes its place.
    FasterReference(&'a Path),
    /// The generator at this path writes the same for every seed.
    IgnoresSeed(&'a Path),
    /// The generator program broke a table that has doubts, and its input was used all the same.
    ToleratedViolation(&'a Violation),
    /// The generator at this path writes different inputs for one seed.
    Unrepeatable(&'a Path),
    /// The reference at this path disagrees with this case, which breaks a constraint.
    WrongOutOfBounds(&'a Path, &'a str),
}

pub type Observer<'a> = &'a mut dyn FnMut(Event);
