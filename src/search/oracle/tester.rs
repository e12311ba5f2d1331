//! The programs of one search, and single runs of them.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::doubts::Doubts;
use crate::compile::Program;
use crate::error::{Error, Result};
use crate::exec::Limits;
use crate::judging::{CaseRun, Jury, Records, ReferenceResult, Usage, Validator, Worker};
use crate::search::faults;
use crate::search::inputs::{Candidate, Source};
use crate::verdict::Verdict;
use crate::workspace::{Answer, Case, Content, Helper, Problem};

/// The most that the reference ever gets for one input.
pub const LONGEST_REFERENCE_TIME: Duration = Duration::from_secs(4);
/// What the reference gets for an ordinary input, beside its start and its reading.
const USUAL_REFERENCE_TIME: Duration = Duration::from_millis(50);
const READING_NANOS_A_BYTE: u64 = 100;
/// What the solution gets for a file whose records nothing counts, beside its start.
pub(super) const BATCH_TIME: Duration = Duration::from_millis(300);
/// Checkers get the arguments of a case by this name.
const CASE_NAME: &str = "stress";

pub struct Tester<'a> {
    pub jury: Jury<'a>,
    pub solution: Program,
    pub reference: Option<Reference>,
    /// The checker can judge an output that has no answer.
    pub is_checker_enough: bool,
    pub validator: Validator<'a>,
    pub source: Source<'a>,
    pub seed: u64,
    pub startup: Startup,
    /// Every name has reached its bound, so further inputs need not be measured.
    pub is_at_bounds: AtomicBool,

    /// The usual `PYTHONHASHSEED` of the search, if the solution may depend on that.
    pub hash_seed: Option<u32>,
    pub doubts: Doubts<'a>,
}

#[derive(Clone)]
pub struct Reference {
    pub helper: Helper,
    pub program: Program,
}

/// The CPU time on the smallest input, which is long for Java or a sieve.
#[derive(Debug, Clone, Copy, Default)]
pub struct Startup {
    pub reference: Duration,
    pub solution: Duration,
    pub checker: Duration,
}

impl<'a> Tester<'a> {
    /// A tester with these programs, for the inputs of another source.
    pub fn with_source(&self, source: Source<'a>) -> Self {
        Self {
            jury: self.jury.clone(),
            solution: self.solution.clone(),
            reference: self.reference.clone(),
            validator: self.validator.clone(),
            source,
            is_at_bounds: false.into(),
            doubts: self.doubts.clone(),
            ..*self
        }
    }

    pub fn problem(&self) -> &Problem {
        self.jury.problem
    }

    /// Whether anything can tell every wrong answer.
    pub fn compares(&self) -> bool {
        let has_answers = self.reference.is_some() && !self.problem().lacks_checker();
        let problem = self.problem();
        has_answers || self.is_checker_enough || problem.is_interactive || problem.is_table_enough()
    }

    /// How long the reference may take before the search turns to smaller inputs.
    pub fn usual_reference_time(&self, candidate: &Candidate) -> Duration {
        let reading = Duration::from_nanos(candidate.size.0 * READING_NANOS_A_BYTE);
        (USUAL_REFERENCE_TIME + 2 * self.startup.reference + reading).min(LONGEST_REFERENCE_TIME)
    }

    /// Why the spec's validator rejects the input, if it does.
    pub fn rejection(&self, worker: &mut Worker, input: &Content) -> Result<Option<Error>> {
        let rejection = self.validator.check(worker, input, None)?;
        Ok(rejection.map(|why| Error::input(format!("{why}{}", faults::quote(input)))))
    }

    /// An input of only the record at `index`, if the table and the validator allow that.
    pub(super) fn record_alone(
        &self,
        worker: &mut Worker,
        records: &mut Records,
        index: usize,
    ) -> Result<Option<Content>> {
        match records.extract_valid(index..index + 1, worker.temp_file("records"))? {
            Some(input) if self.rejection(worker, &input)?.is_none() => Ok(Some(input)),
            _ => Ok(None),
        }
    }

    /// `None` without a reference.
    pub fn ask(
        &self,
        worker: &mut Worker,
        input: &Content,
        time: Duration,
    ) -> Result<Option<(ReferenceResult, Usage)>> {
        let ask = |it: &Reference| worker.run_reference(self.problem(), &it.program, input, time);
        self.reference.as_ref().map(ask).transpose()
    }

    pub fn case(&self, input: &Content, answer: Option<Content>) -> Case {
        Case {
            name: CASE_NAME.into(),
            input: input.clone(),
            answer: answer.map_or(Answer::LimitsOnly, Answer::Known),
        }
    }

    pub fn limits(&self, case: &Case) -> Result<Limits> {
        self.jury.limits(case)
    }

    /// Runs the solution for at most `time`, and checks only the limits.
    pub fn run_briefly(
        &self,
        worker: &mut Worker,
        input: &Content,
        time: Duration,
    ) -> Result<CaseRun> {
        let case = self.case(input, None);
        let mut limits = self.limits(&case)?;
        limits.cpu = limits.cpu.min(time + 2 * self.startup.solution);
        worker.run_case(&self.jury.without_table(), &self.solution, &case, limits)
    }

    /// Where nothing bounds the number of records, the limits hold for one record only.
    pub(super) fn is_unbounded_batch(&self, candidate: &Candidate) -> bool {
        let format = self.source.format();
        candidate.scale.records > 1 && format.is_some_and(|it| !it.bounds_records())
    }
}

pub(super) fn exceeds_limits(run: &CaseRun) -> bool {
    use Verdict::*;
    matches!(run.judgement.verdict, TimeLimit | MemoryLimit | OutputLimit)
}
