//! Sorting the failures of a search into findings, which end it, and suspects, which do not.

use std::time::Duration;

use super::counterexample::Counterexample;
use super::events::{Event, Observer};
use super::explain::Explainer;
use super::inputs::Candidate;
use super::options::Scope;
use super::oracle::{Cause, Check, Finding, SMALL_INPUT, SuspectKind, Wanted};
use super::suspect::Suspect;
use crate::error::Result;
use crate::format::Rigor;
use crate::judging::Worker;
use crate::search::oracle::examine;
use crate::verdict::Verdict;
use crate::workspace::dismissed::Reason;
use crate::workspace::{Content, dismissed};

/// Each suspect takes time to shrink, and the user's attention. With a limit for each verdict, a
/// few crashes cannot hide a TLE.
const MOST_OF_A_VERDICT: usize = 3;
/// So many of the inputs that the user has dismissed are run again, for each reason.
const MOST_REPLAYED: usize = 8;

pub struct Triage<'a> {
    explainer: &'a Explainer<'a>,
    scope: Scope,
    pub suspects: Vec<Suspect>,
    /// The verdict of each `doubt` suspect that was shrunk, whether or not it proved new.
    explained: Vec<Verdict>,
}

/// What becomes of a failure.
pub enum Triaged {
    Sure(Box<Finding>),
    /// A suspect, or a repeat of one. The run took this long, which the search gets back.
    SetAside(Duration),
}

impl<'a> Triage<'a> {
    pub fn new(explainer: &'a Explainer<'a>, scope: Scope) -> Self {
        Self { explainer, scope, suspects: Vec::new(), explained: Vec::new() }
    }

    pub fn has(&self, kind: SuspectKind) -> bool {
        self.suspects.iter().any(|suspect| suspect.kind == kind)
    }

    /// Learns how the present solution fails on the inputs that the user has dismissed, so that
    /// the search does not show the same failure on a neighbouring input.
    pub fn replay_dismissed(&self, check: &Check, worker: &mut Worker) -> Result<()> {
        let (tester, kind) = (self.explainer.tester, check.suspect_kind());
        let paths = |reason| {
            let paths = dismissed::inputs(tester.problem(), reason).into_iter().take(MOST_REPLAYED);
            paths.map(move |path| (reason, path))
        };
        for (reason, path) in [Reason::Invalid, Reason::Right].into_iter().flat_map(paths) {
            let text = Content::File(path).cleaned(&worker.temp_file("dismissed"))?.read_all()?;
            let records =
                tester.source.format().map_or(Ok(1), |it| it.check(&text, Rigor::Constraints));
            let Ok(records) = records else { continue };
            let mut candidate = Candidate::new(text, tester.source.full_scale());
            candidate.scale.records = records;
            let outcome = examine(tester, (check, Wanted::Any), worker, &candidate, None)?;
            if let Some(cause) =
                outcome.finding.and_then(|it| tester.doubts.cause_of_suspect(kind, &it))
                // That an output was right says nothing of a crash.
                && (reason == Reason::Invalid || cause.verdict.is_about_output() || cause.kind != SuspectKind::Doubt)
            {
                tester.doubts.known_causes.add(cause);
            }
        }
        Ok(())
    }

    pub fn sort(
        &mut self,
        check: &Check,
        finding: Box<Finding>,
        worker: &mut Worker,
        observer: Observer,
    ) -> Result<Triaged> {
        let (explainer, tester, kind) =
            (self.explainer, self.explainer.tester, check.suspect_kind());
        let Some(cause) = tester.doubts.cause_of_suspect(kind, &finding) else {
            return Ok(Triaged::Sure(finding));
        };
        let is_known = |cause: &Cause| tester.doubts.known_causes.has(cause);
        let alike = self.explained.iter().filter(|verdict| **verdict == cause.verdict);
        let is_spent = kind == SuspectKind::Doubt && alike.count() >= MOST_OF_A_VERDICT;
        if is_known(&cause) || is_spent {
            tester.doubts.known_causes.add(cause);
            return Ok(Triaged::SetAside(Duration::ZERO));
        }
        self.explained.extend((kind == SuspectKind::Doubt).then_some(cause.verdict));
        let time = finding.solution_time;
        let found = match (self.scope, kind) {
            (Scope::Largest, _) => explainer.plain(*finding),
            (_, SuspectKind::Doubt) => explainer.counterexample(worker, finding, observer)?,
            _ => explainer.failed_check(worker, check, finding, observer)?,
        };
        // The reference may answer the small input, though it could not answer the large one.
        let Some(shrunk_cause) = tester.doubts.cause_of_suspect(kind, &found.finding) else {
            return Ok(Triaged::Sure(Box::new(found.finding)));
        };
        let (is_new, kind) = (!is_known(&shrunk_cause), shrunk_cause.kind);
        tester.doubts.known_causes.add(cause);
        tester.doubts.known_causes.add(shrunk_cause);
        if is_new {
            self.add(kind, found, observer);
        }
        Ok(Triaged::SetAside(if self.scope == Scope::Largest { Duration::ZERO } else { time }))
    }

    /// The checked build also stops where the usual build crashes, which is one suspect and not two.
    fn add(&mut self, kind: SuspectKind, found: Counterexample, observer: Observer) {
        let suspect = Suspect { kind, found };
        let place = |it: &Suspect| {
            let place = it.crash()?.own_place.as_ref()?;
            Some((place.file.clone(), place.line, it.found.finding.candidate.size > SMALL_INPUT))
        };
        if place(&suspect).is_none() || !self.suspects.iter().any(|it| place(it) == place(&suspect))
        {
            observer(Event::Suspect(&suspect));
            self.suspects.push(suspect);
        }
    }
}
