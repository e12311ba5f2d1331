//! Telling a sure failure from one on an input that may be invalid.

use std::cell::LazyCell;
use std::path::Path;

use super::cause::{Cause, CrashSite, KnownCauses, SMALL_INPUT, SuspectKind};
use super::outcome::Finding;
use crate::error::Result;
use crate::format::{Format, Likeness, doubt};
use crate::search::inputs::Candidate;
use crate::verdict::Verdict;
use crate::workspace::dismissed::Reason;
use crate::workspace::{CaseNotes, Content, Problem, Workspace, dismissed};

/// What a search knows about which inputs are valid, beyond the table and the validator.
#[derive(Clone)]
pub struct Doubts<'a> {
    problem: &'a Problem,
    format: Option<&'a Format>,
    /// Set while `[input]` has doubts, if the samples show something that it does not say.
    pub likeness: Option<&'a Likeness>,
    pub known_causes: KnownCauses,
    /// The inputs that the user has called invalid.
    called_invalid: Vec<Vec<u8>>,
    /// While `[input]` has doubts: the inputs of the small cases that no search has made.
    called_valid: Vec<Vec<u8>>,
}

impl<'a> Doubts<'a> {
    pub fn read(
        workspace: &Workspace,
        problem: &'a Problem,
        format: Option<&'a Format>,
        spare: &Path,
    ) -> Result<Self> {
        let text = |input: &Content| input.cleaned(spare)?.read_all();
        let paths = dismissed::inputs(problem, Reason::Invalid).into_iter();
        let called_invalid = paths.map(|it| text(&Content::File(it))).collect::<Result<_>>()?;
        let mut called_valid = Vec::new();
        if problem.doubts_on_generated_inputs().next().is_some() {
            let notes = CaseNotes::read(problem)?;
            for case in problem.cases()?.all {
                if case.input.size()? <= SMALL_INPUT
                    && !notes.provenance(&case, problem, workspace)?.is_generated
                {
                    called_valid.push(text(&case.input)?);
                }
            }
        }
        let known_causes = KnownCauses::default();
        Ok(Self { problem, format, likeness: None, known_causes, called_invalid, called_valid })
    }

    pub fn is_called_invalid(&self, candidate: &Candidate) -> bool {
        self.called_invalid.iter().any(|input| input == candidate.text())
    }

    /// The doubts of `[input]` that may rule out this input.
    pub fn on(&self, candidate: &Candidate) -> Vec<String> {
        let mut doubts: Vec<_> = self.problem.doubts_on_generated_inputs().cloned().collect();
        let greatest = LazyCell::new(|| {
            let tokens = candidate.text().split(u8::is_ascii_whitespace);
            let size = |token: &[u8]| {
                let number = str::from_utf8(token).ok().and_then(|it| it.parse::<i128>().ok());
                number.map_or(0, i128::saturating_abs)
            };
            let sizes = self.format.and_then(|it| it.measure(candidate.text()).ok());
            let lengths = sizes.into_iter().flatten().map(|(_, size)| size);
            tokens.map(size).chain(lengths).max().unwrap_or(0)
        });
        doubts.retain(|it| doubt::harmless_up_to(it).is_none_or(|most| *greatest > most));
        if self.called_valid.iter().any(|input| input == candidate.text()) {
            doubts.clear();
        }
        doubts
    }

    /// A constraint that every sample meets, and this input does not.
    pub fn missing_trait(&self, candidate: &Candidate) -> Option<String> {
        Some(self.likeness?.missing_trait(candidate.text())?.to_string())
    }

    /// The cause of a failure of the check that gives suspects of this `kind`. `None` if the
    /// failure is sure.
    pub fn cause_of_suspect(&self, kind: SuspectKind, finding: &Finding) -> Option<Cause> {
        let Finding { candidate, judgement, answer, .. } = finding;
        let mut kind = kind;
        if kind == SuspectKind::Doubt {
            // A reference that answers the input vouches for it.
            let is_judged = judgement.verdict.is_about_output() && !judgement.is_by_table;
            if judgement.is_by_table && self.problem.has_output_doubts() {
                kind = SuspectKind::Output;
            } else if is_judged || answer.is_some() || self.on(candidate).is_empty() {
                return None;
            }
        }
        Some(Cause {
            kind,
            verdict: judgement.verdict,
            crash: CrashSite::of(judgement),
            is_large: candidate.size > SMALL_INPUT,
            is_like_samples: self.missing_trait(candidate).is_none(),
        })
    }

    /// Whether a hang on this input would only repeat a suspect, and so is not worth the wait.
    pub(super) fn would_hang_be_known(&self, candidate: &Candidate) -> bool {
        let hang = || Cause {
            kind: SuspectKind::Doubt,
            verdict: Verdict::TimeLimit,
            crash: None,
            is_large: candidate.size > SMALL_INPUT,
            is_like_samples: self.missing_trait(candidate).is_none(),
        };
        self.known_causes.has_hang()
            && candidate.size <= SMALL_INPUT
            && self.known_causes.has(&hang())
            && !self.on(candidate).is_empty()
    }
}
