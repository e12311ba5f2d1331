//! The steps that `judge pack` and `judge submit` share: build the text, test it, and write it.

use std::path::Path;

use super::checks::{self, Concern};
use super::destination::Destination;
use super::online_judge::verdict_without_online_judge;
use crate::compile::{Build, Builder, Submission};
use crate::error::Result;
use crate::judging::{self, Judge, ProblemReport};
use crate::units::Size;
use crate::verdict::{Status, Verdict};
use crate::workspace::Problem;

#[derive(Clone, Copy)]
pub struct Options {
    pub minify: bool,
    pub runs_cases: bool,
}

pub enum Event<'a> {
    Warning(&'a str),
    Judging(judging::Event<'a>),
}

pub struct Packed {
    pub submission: Submission,
    pub outcome: Outcome,
}

pub enum Outcome {
    /// For [`Destination::Stdout`], the caller prints the text.
    Written {
        concerns: Vec<Concern>,
        tested: Option<Box<ProblemReport>>,
    },
    /// The text is over this limit of the judge.
    TooLarge(Size),
    Rejected(Verdict),
}

impl Packed {
    /// The exit status, if nothing was written.
    pub fn failure(&self) -> Option<Status> {
        match self.outcome {
            Outcome::Written { .. } => None,
            Outcome::TooLarge(_) => Some(Status::Rejected),
            Outcome::Rejected(verdict) => Some(verdict.status()),
        }
    }
}

pub fn write(
    builder: Builder,
    (problem, solution): (&Problem, &Path),
    destination: &Destination,
    options: Options,
    observer: &mut (dyn FnMut(Event) + Send),
) -> Result<Packed> {
    let (workspace, profile) = (builder.workspace, &problem.profile);
    let goal = checks::size_goal(profile, options.minify);
    let (submission, build) = checks::build(&builder, solution, profile, goal)?;
    destination.check(workspace, submission.text())?;
    let compiles = matches!(build, Build::Ready(_));
    if let Some(limit) = checks::broken_limit(&submission, profile).filter(|_| compiles) {
        return Ok(Packed { submission, outcome: Outcome::TooLarge(limit) });
    }
    let (mut tested, mut concerns) = (None, Vec::new());
    // An interactor needs a hidden input as its case. A site shows only dialogues, so a problem
    // with an interactor is packed even if it has no case.
    let lacks_hidden_input = problem.interactor.is_some() && problem.cases()?.all.is_empty();
    if options.runs_cases && !lacks_hidden_input || !compiles {
        let _held = problem.hold_cases();
        let found = workspace.cases_now(problem)?;
        found.warnings().iter().for_each(|it| observer(Event::Warning(it)));
        let cases = found.select(&[], problem)?;
        let options = judging::Options { repeats_warnings: true, ..Default::default() };
        let observer = &mut |event: judging::Event| observer(Event::Judging(event));
        let report = Judge::new(builder, options)?.judge_build(
            problem,
            solution,
            || Ok(build),
            &cases,
            observer,
        )?;
        if !report.allows_submission() {
            return Ok(Packed { submission, outcome: Outcome::Rejected(report.verdict) });
        }
        let without = verdict_without_online_judge(
            builder,
            (problem, solution),
            &submission,
            (&cases, &report),
        );
        concerns.extend(without?.map(Concern::NeedsOnlineJudge));
        tested = Some(Box::new(report));
    }
    concerns.extend(checks::concerns(&builder, &submission, profile)?);
    if let Destination::File(file) = destination {
        file.write(workspace, submission.text())?;
    }
    Ok(Packed { submission, outcome: Outcome::Written { concerns, tested } })
}
