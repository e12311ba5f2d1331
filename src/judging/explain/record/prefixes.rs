//! Running a solution on the first records of a case, to see from which one on it fails.

use std::collections::HashMap;
use std::ops::Range;
use std::time::Duration;

use super::slices::{self, Extent};
use crate::bisect::bisect;
use crate::compile::Program;
use crate::error::Error;
use crate::judging::budget::CpuBudget;
use crate::judging::records::Records;
use crate::judging::run::{CaseRun, Judgement, Jury, ReferenceResult, Worker};
use crate::units::Size;
use crate::verdict::Verdict;
use crate::workspace::{Answer, Case, Content};

/// Why a search ends without a record.
pub enum NotFound {
    OutOfTime,
    /// What the runs show does not fit together, so nothing can be claimed.
    Unclear,
    Error(Error),
}

impl From<Error> for NotFound {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

pub type SearchResult<T> = Result<T, NotFound>;

/// What the output for some records is judged by.
#[derive(Clone, Copy)]
pub enum Expected<'a> {
    Limits,
    Reference(&'a Program),
    /// A checker reads as much of it as the input calls for.
    WholeAnswer(&'a Content),
    /// So many lines of the answer for each record.
    Lines(&'a Content, u64),
}

/// A run on the first records.
#[derive(Clone)]
pub struct Prefix {
    pub judgement: Judgement,
    pub output: Extent,
    pub answer: Extent,
    /// Whether the run on the whole case began with the same output.
    pub is_reproduced: bool,
}

pub struct Prefixes<'a> {
    pub worker: &'a mut Worker,
    pub jury: &'a Jury<'a>,
    pub solution: &'a Program,
    /// The name of the case, which selects the checker's arguments.
    pub name: &'a str,
    pub records: Records<'a>,
    /// Of the run on the whole case.
    pub output: &'a Content,
    pub budget: &'a mut CpuBudget,
    /// The runs of the latest search, by their number of records.
    pub known: HashMap<usize, Prefix>,
}

impl Prefixes<'_> {
    /// The least number of records on which `fails` holds, which is likely to be `guess`.
    pub fn first_failing(
        &mut self,
        expect: Expected,
        guess: usize,
        fails: impl Fn(&Prefix) -> bool,
    ) -> SearchResult<usize> {
        self.known.clear();
        let (count, guess) = (self.records.count as i128, guess as i128);
        let mut attempt = |records| self.prefix(records as usize, expect).map(|it| fails(&it));
        let (mut passes, mut failing) = (0, count + 1);
        for records in [guess, guess - 1, 1] {
            if passes < records && records < failing {
                *(if attempt(records)? { &mut failing } else { &mut passes }) = records;
            }
        }
        let first = bisect(passes, failing, attempt)?;
        (first <= count).then_some(first as usize).ok_or(NotFound::Unclear)
    }

    pub fn prefix(&mut self, count: usize, expect: Expected) -> SearchResult<Prefix> {
        if let Some(known) = self.known.get(&count) {
            return Ok(known.clone());
        }
        let mut prefix = Prefix {
            judgement: Judgement::new(Verdict::Accepted, ""),
            output: Extent::default(),
            answer: Extent::default(),
            is_reproduced: true,
        };
        if count > 0 {
            let (run, answer) = self.run(0..count, expect)?;
            let output = run.output.ok_or(NotFound::Unclear)?;
            prefix.judgement = run.judgement;
            prefix.output = slices::extent(&output)?;
            prefix.answer = (answer.as_ref().map(slices::extent).transpose()?).unwrap_or_default();
            prefix.is_reproduced =
                slices::agree(&output, self.output, prefix.output.trimmed_bytes)?;
        }
        self.known.insert(count, prefix.clone());
        Ok(prefix)
    }

    /// Judges the solution on just these records, and gives the answer that was expected.
    pub fn run(
        &mut self,
        range: Range<usize>,
        expect: Expected,
    ) -> SearchResult<(CaseRun, Option<Content>)> {
        self.time_left()?;
        for index in [range.start, range.end - 1] {
            if !self.records.remembers(index) {
                let span = self.records.span(index)?;
                self.budget.charge_text(Size(span.bytes.end));
            }
        }
        let input = (self.records).extract(range.clone(), self.worker.temp_file("records"))?;
        let answer = match expect {
            Expected::Limits => None,
            Expected::Reference(reference) => Some(self.ask(reference, &input)?),
            Expected::WholeAnswer(answer) => Some(answer.clone()),
            Expected::Lines(answer, each) => {
                let lines = range.start as u64 * each..range.end as u64 * each;
                Some(slices::lines(answer, lines, self.worker.temp_file("lines"))?)
            }
        };
        let case = Case {
            name: self.name.to_owned(),
            input,
            answer: answer.clone().map_or(Answer::LimitsOnly, Answer::Known),
        };
        let time = self.time_left()?;
        let (mut jury, mut limits) = (self.jury.without_table(), self.jury.limits(&case)?);
        jury.time_limit = jury.time_limit.min(time);
        limits.cpu = limits.cpu.min(time);
        let run = self.worker.run_case(&jury, self.solution, &case, limits)?;
        self.budget.charge_run(&run.usage);
        self.budget.charge_text(case.input.size()?);
        match run.judgement.verdict {
            Verdict::TimeLimit => Err(NotFound::OutOfTime),
            Verdict::Failed => Err(NotFound::Unclear),
            _ => Ok((run, answer)),
        }
    }

    fn ask(&mut self, reference: &Program, input: &Content) -> SearchResult<Content> {
        // Half is kept for a search that does without the reference.
        let time = self.time_left()? / 2;
        let (reply, usage) =
            (self.worker).run_reference(self.jury.problem, reference, input, time)?;
        self.budget.charge_run(&usage);
        match reply {
            ReferenceResult::Answer(answer) => Ok(answer),
            ReferenceResult::OverLimit => Err(NotFound::OutOfTime),
            ReferenceResult::Crashed(_) => Err(NotFound::Unclear),
        }
    }

    fn time_left(&self) -> SearchResult<Duration> {
        self.budget.left().ok_or(NotFound::OutOfTime)
    }
}
