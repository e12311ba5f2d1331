//! The one way in: an input is validated, tried, and measured.

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::cause::SuspectKind;
use super::checked::{CheckedBuilds, run_checked};
use super::earlier_save::EarlierSave;
use super::isolation::isolate_records;
use super::outcome::{Culprit, Finding, Outcome, Wanted};
use super::stability::compare_runs;
use super::tester::Tester;
use super::verdict::judge;
use crate::compile::Program;
use crate::error::Result;
use crate::judging::Worker;
use crate::search::inputs::Candidate;
use crate::units::Size;

/// From this size on, an input's time and memory matter, so its runs are ordinary ones.
const LARGE: Size = Size::kib(64);

/// What counts as a failure.
pub enum Check<'a> {
    /// Any verdict that the judge would give.
    Verdict,
    /// A checked build of the solution reports an overflow or undefined behaviour.
    CheckedBuild(Box<CheckedBuilds<'a>>),
    /// A record's answer changes when it runs alone.
    Isolation,
    /// The output changes in another run, or in this other build.
    Stability(Option<Box<Program>>),
    EarlierSave(Box<EarlierSave>),
}

impl Check<'_> {
    /// What its failures are, where they are not sure.
    pub fn suspect_kind(&self) -> SuspectKind {
        match self {
            Self::Verdict => SuspectKind::Doubt,
            Self::CheckedBuild(_) => SuspectKind::Overflow,
            Self::Isolation => SuspectKind::Leak,
            Self::Stability(_) => SuspectKind::Unstable,
            Self::EarlierSave(_) => SuspectKind::EarlierSave,
        }
    }
}

/// With no `reference_time`, the reference is asked only about a failure.
pub fn examine(
    tester: &Tester,
    (check, wanted): (&Check, Wanted),
    worker: &mut Worker,
    candidate: &Candidate,
    reference_time: Option<Duration>,
) -> Result<Outcome> {
    if let Some(error) = tester.rejection(worker, &candidate.input)? {
        return Ok(Outcome::new(candidate).skipped(Culprit::Validator, candidate, error));
    }
    let is_old = |finding: &mut Box<Finding>| {
        let cause = || tester.doubts.cause_of_suspect(check.suspect_kind(), finding);
        wanted != Wanted::Any
            && (tester.doubts.is_called_invalid(&finding.candidate)
                || cause().is_some_and(|cause| tester.doubts.known_causes.has(&cause)))
    };
    let attempt = |worker: &mut Worker| -> Result<Outcome> {
        let mut outcome = match check {
            Check::Verdict => judge(tester, worker, candidate, reference_time, wanted)?,
            Check::CheckedBuild(builds) => run_checked(tester, worker, builds, candidate)?,
            Check::Isolation => isolate_records(tester, worker, candidate)?,
            Check::Stability(other) => compare_runs(tester, worker, other.as_deref(), candidate)?,
            Check::EarlierSave(earlier) => earlier.compare(tester, worker, candidate)?,
        };
        outcome.is_set_aside = outcome.finding.take_if(is_old).is_some();
        Ok(outcome)
    };
    let mut outcome = match candidate.size < LARGE {
        true => attempt(worker)?,
        false => worker.ordinarily(attempt)?,
    };
    if outcome.was_warm && (outcome.finding.is_some() || outcome.skip.is_some()) {
        outcome = worker.ordinarily(attempt)?;
    }
    if let Some(finding) = &mut outcome.finding {
        finding.hash_seed = worker.hash_seed;
    }
    if matches!(check, Check::Verdict) && !tester.is_at_bounds.load(Ordering::Relaxed) {
        outcome.sizes = tester.source.measure(candidate);
    }
    Ok(outcome)
}
