//! The steps for one solution: build it, run the cases, and explain the first failures.

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;
use std::{fs, thread};

use super::batch::{Batch, default_jobs};
use super::budget::CpuBudget;
use super::checked_ahead::CheckedAhead;
use super::events::{CaseReport, Event, Observer, ProblemReport};
use super::explain::{self, Defect, Dialogue, OnPypy, SideBySide};
use super::inputs;
use super::run::{Caveat, Crash, ExactBuild, Jury, Worker};
use super::score::Score;
use crate::check::Cause;
use crate::compile::{Build, Builder, Mode, Program, is_of_undefined_behaviour};
use crate::error::{Fault, Result};
use crate::format::Format;
use crate::verdict::Verdict;
use crate::workspace::{Case, Content, Problem, is_named_by_search};

/// The time for finding records, for all of a problem's failures together.
const RECORD_SEARCH: Duration = Duration::from_secs(3);

#[derive(Debug, Clone, Copy)]
pub struct Options {
    /// Cases at once. `None` is one for each core.
    pub jobs: Option<usize>,
    /// Stop at the first rejection. In a problem with points, skip only the groups that are lost.
    pub fail_fast: bool,
    pub mode: Mode,
    /// Gather details of the first failures. Without them there are only verdicts and messages.
    pub explain: bool,
    /// Keep the stderr of the cases that pass.
    pub keeps_stderr: bool,
    /// Beside a pass, give also the compiler's warnings that were shown before.
    pub repeats_warnings: bool,
    /// Replaces the problem's own.
    pub time_limit: Option<Duration>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            jobs: None,
            fail_fast: false,
            mode: Mode::Release,
            explain: true,
            keeps_stderr: false,
            repeats_warnings: false,
            time_limit: None,
        }
    }
}

/// Keeps its workers from one problem to the next.
pub struct Judge<'a> {
    builder: Builder<'a>,
    pub options: Options,
    workers: Vec<Worker>,
}

/// The built programs of one problem.
struct Programs<'a> {
    jury: Jury<'a>,
    solution: Program,
}

impl<'a> Judge<'a> {
    pub fn new(builder: Builder<'a>, options: Options) -> Result<Self> {
        // Start the first worker now, so that its start-up overlaps the build.
        let workers = vec![Worker::new(builder.workspace, builder.cancel)?];
        Ok(Self { builder, options, workers })
    }

    /// Fails only when it is interrupted. Any other error is in the report.
    pub fn judge(
        &mut self,
        problem: &Problem,
        solution: &Path,
        cases: &[Case],
        observer: Observer,
    ) -> Result<ProblemReport> {
        let builder = self.builder;
        let mode = self.options.mode;
        let build = || builder.solution(solution, &problem.profile, mode);
        self.judge_build(problem, solution, build, cases, observer)
    }

    /// Like [`Judge::judge`], for a caller that builds the solution in its own way.
    pub fn judge_build(
        &mut self,
        problem: &Problem,
        solution: &Path,
        build: impl FnOnce() -> Result<Build>,
        cases: &[Case],
        observer: Observer,
    ) -> Result<ProblemReport> {
        let (builder, mode) = (self.builder, self.options.mode);
        thread::scope(|scope| {
            let ahead = CheckedAhead::start(scope, builder, (problem, solution), mode);
            self.judge_and_explain((problem, solution), build, cases, ahead, observer)
        })
    }

    fn judge_and_explain(
        &mut self,
        (problem, solution): (&Problem, &Path),
        build: impl FnOnce() -> Result<Build>,
        cases: &[Case],
        ahead: CheckedAhead,
        observer: Observer,
    ) -> Result<ProblemReport> {
        observer(Event::Started { problem, solution, cases });
        let (mut report, programs) = match self.run(problem, solution, build, cases, observer) {
            Ok(judged) => judged,
            Err(error) => (ProblemReport::from_error(&problem.id, Some(solution), error)?, None),
        };
        observer(Event::Finished(&report));
        if let Some(programs) = programs {
            let cases = &*report.judged_among(cases);
            if self.options.explain {
                let (builder, worker) = (&self.builder, &mut self.workers[0]);
                let checked = inputs::check_failed(
                    builder,
                    worker,
                    problem,
                    cases,
                    &mut report.cases,
                    observer,
                );
                optional(checked.map(Some))?;
                for (case, report) in cases.iter().zip(&report.cases) {
                    if let Some(
                        Caveat::StaleAnswer(_)
                        | Caveat::OverflowedAnswer(_)
                        | Caveat::DoubtedInput(_),
                    ) = report.caveat
                    {
                        observer(Event::Caveat(problem, report, case));
                    }
                }
                report.on_pypy = self.try_pypy(&programs, cases, &report.cases)?;
                report.on_pypy.inspect(|it| observer(Event::OnPypy(*it)));
            }
            self.find_defect(&programs, (solution, ahead), cases, &mut report.cases, observer)?;
        }
        Ok(report)
    }

    fn run<'p>(
        &mut self,
        problem: &'p Problem,
        source: &Path,
        build: impl FnOnce() -> Result<Build>,
        cases: &[Case],
        observer: Observer,
    ) -> Result<(ProblemReport, Option<Programs<'p>>)> {
        // The table is parsed while the first worker is still starting, so it costs no time.
        let table = problem.input.as_ref().filter(|_| self.options.explain);
        let format = table.map(Format::for_judging).transpose()?;
        let mut report = ProblemReport::new(&problem.id, Some(source), Verdict::CompileError);
        let solution = match build()? {
            Build::Ready(program) => program,
            Build::Rejected(messages) => {
                report.compile_error = Some(messages);
                return Ok((report, None));
            }
        };
        if cases.is_empty() {
            return Err(problem.no_cases());
        }
        let jury = Jury::for_saved_cases(&self.builder, problem)?;
        let mut programs = Programs { jury, solution };
        let exact = ExactBuild::new(self.builder, source, &problem.profile);
        (report.cases, report.score) = self.run_cases(&programs, &exact, cases, observer)?;
        programs.solution = exact.instead_of(&programs.solution).clone();
        report.packed = problem.objective.map(|_| programs.solution.source());
        report.is_quick = programs.solution.mode == Mode::Quick;
        let is_rejected = report.cases.iter().any(|case| case.verdict.is_rejection());
        report.warnings = programs.solution.warnings();
        report
            .warnings
            .retain(|it| is_rejected || is_of_undefined_behaviour(it) && self.is_news(problem, it));
        report.not_run = cases.len() - report.cases.len();
        report.verdict = Verdict::overall(report.cases.iter().map(|case| case.verdict));
        let (format, cases) = (format.as_ref(), &*report.judged_among(cases));
        self.explain_failures(&programs, format, cases, &mut report.cases, observer)?;
        Ok((report, Some(programs)))
    }

    /// An edit moves a warning to another line, and does not make it another warning.
    fn is_news(&self, problem: &Problem, warning: &str) -> bool {
        let message = warning.split_once(": ").map_or(warning, |it| it.1);
        self.options.explain
            && (self.options.repeats_warnings
                || self.builder.workspace.is_first_time(&[&problem.id, message]))
    }

    fn run_cases(
        &mut self,
        Programs { jury, solution }: &Programs,
        exact: &ExactBuild,
        cases: &[Case],
        observer: Observer,
    ) -> Result<(Vec<CaseReport>, Option<Score>)> {
        let (workspace, cancel) = (self.builder.workspace, self.builder.cancel);
        let jobs = match cases.len() {
            1 => 1,
            count => self.options.jobs.unwrap_or_else(default_jobs).min(count),
        };
        while self.workers.len() < jobs {
            self.workers.push(Worker::new(workspace, cancel)?);
        }
        let outputs = workspace.path(".judge/output").join(&jury.problem.id);
        if self.options.explain {
            // Usually there is nothing to remove.
            let _ = fs::remove_dir_all(&outputs);
        }
        let batch = Batch {
            builder: &self.builder,
            notes: OnceLock::new(),
            jury,
            solution,
            exact,
            cases,
            keeps_stderr: self.options.keeps_stderr,
            time_limit: self.options.time_limit.unwrap_or(jury.problem.time_limit),
            fail_fast: self.options.fail_fast,
            failed_outputs: self.options.explain.then_some(&outputs),
        };
        batch.run(&mut self.workers[..jobs], cancel, observer)
    }

    /// Completes the details of the first failures, and announces each.
    fn explain_failures(
        &mut self,
        Programs { jury, solution }: &Programs,
        format: Option<&Format>,
        cases: &[Case],
        reports: &mut [CaseReport],
        observer: Observer,
    ) -> Result<()> {
        let worker = &mut self.workers[0];
        let mut budget = CpuBudget::new(RECORD_SEARCH);
        for (case, report) in cases.iter().zip(reports) {
            let Some(mut details) = report.details.take() else {
                continue;
            };
            if report.verdict.is_rejection() || report.verdict == Verdict::NoAnswer {
                details.dialogue =
                    worker.replay(jury, solution, case, report.verdict, Dialogue::TAIL)?;
            }
            if report.caveat == Some(Caveat::OtherOutput)
                && let Some(output) = details.output_file.clone().map(Content::File)
            {
                let view =
                    SideBySide::of(worker, (jury, solution), format, (case, &output), &mut budget);
                details.side_by_side = optional(view.map(Some))?;
            } else if let Some(format) = format.filter(|it| it.repeats())
                && matches!(report.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
            {
                observer(Event::FindingRecord(report));
                let failure = explain::FailedCase {
                    jury,
                    solution,
                    format,
                    case,
                    judgement: &details.judgement,
                    output: details.output_file.as_deref(),
                    // Where lines may come in any order, their place says nothing of the record.
                    mismatch: (details.diff.as_ref().map(|diff| diff.mismatch))
                        .filter(|mismatch| mismatch.cause != Cause::UnmatchedLine),
                };
                details.record = optional(failure.find_record(&self.builder, worker, &mut budget))?;
            }
            observer(Event::Failure(report, &details));
            report.details = Some(details);
        }
        Ok(())
    }

    /// Runs the first cases that ran out of time again on PyPy.
    fn try_pypy(
        &mut self,
        Programs { jury, solution }: &Programs,
        cases: &[Case],
        reports: &[CaseReport],
    ) -> Result<Option<OnPypy>> {
        const MOST_CASES: usize = 3;
        let slow = cases.iter().zip(reports).filter(|(_, it)| it.verdict == Verdict::TimeLimit);
        // A search saves the smallest input that fails, which says little of the largest.
        let slow = slow.map(|(case, _)| case).filter(|case| !is_named_by_search(&case.name));
        let slow: Vec<_> = slow.take(MOST_CASES).cloned().collect();
        if slow.is_empty() {
            return Ok(None);
        }
        optional(OnPypy::find(&mut self.workers[0], &self.builder, jury, solution, &slow))
    }

    /// Runs the first wrong answer, or crash without a line, again on a build with checks.
    fn find_defect(
        &mut self,
        Programs { jury, solution }: &Programs,
        (source, ahead): (&Path, CheckedAhead),
        cases: &[Case],
        reports: &mut [CaseReport],
        observer: Observer,
    ) -> Result<()> {
        if solution.mode.has_checks() || !solution.language.has_checks() {
            return Ok(());
        }
        let failure = cases.iter().zip(reports).find(|(_, report)| is_unexplained(report));
        ahead.finish(failure.is_some());
        let Some((case, report)) = failure else {
            return Ok(());
        };
        let (worker, limits) = (&mut self.workers[0], jury.limits(case)?);
        let defect = Defect::find(worker, &self.builder, jury, source, case, limits);
        let defect = optional(defect)?;
        if let Some(defect) = &defect {
            observer(Event::Defect(report, defect));
        }
        if let Some(details) = &mut report.details {
            details.defect = defect;
        }
        Ok(())
    }
}

fn is_unexplained(report: &CaseReport) -> bool {
    let is_located = |crash: &Crash| crash.own_place.is_some() || crash.overflowed_stack();
    (report.details.as_ref()).is_some_and(|details| match &details.judgement.crash {
        Some(crash) => !is_located(crash),
        None => report.verdict == Verdict::WrongAnswer,
    })
}

/// An error while explaining a failure changes no verdict, so it only drops the explanation.
fn optional<T>(result: Result<Option<T>>) -> Result<Option<T>> {
    result.or_else(|error| match error.fault {
        Fault::Interrupted => Err(error),
        Fault::Input | Fault::System => Ok(None),
    })
}
