//! One run: of the problems' cases, or on one input.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use super::arguments::Arguments;
use crate::commands::Context;
use crate::compile::{Build, BuildEvent, Builder, Mode};
use crate::error::Result;
use crate::judging::{self, Event, History, Judge, Options, ProblemReport};
use crate::pack;
use crate::report::run::RunReport;
use crate::report::{self, Screen, terminal};
use crate::verdict::{Status, Verdict};
use crate::watch::Failures;
use crate::workspace::{Content, Target, Targets, scaffold};

pub(super) fn run_cases(
    arguments: &Arguments,
    targets: &Targets,
    builder: Builder,
    (failures, mut screen): (&mut Failures, Option<&mut Screen>),
    context: &Context,
) -> Result<Vec<ProblemReport>> {
    let options = Options {
        jobs: arguments.jobs,
        fail_fast: arguments.fail_fast,
        mode: arguments.mode(),
        repeats_warnings: arguments.is_for_program(),
        keeps_stderr: arguments.debug || !arguments.cases.is_empty(),
        ..Options::default()
    };
    let has_compiled = AtomicBool::new(false);
    let observer = |event: BuildEvent| {
        has_compiled.fetch_or(matches!(event, BuildEvent::Compiled), Ordering::Relaxed);
        (builder.observer)(event);
    };
    let builder = Builder { observer: &observer, ..builder };
    let mut judge = Judge::new(builder, options)?;
    let mut reports = Vec::new();
    for target in &targets.readable {
        let problem = &target.problem;
        judge.options.mode = match arguments.mode() {
            // A heuristic's score depends on its speed.
            Mode::Quick if problem.objective.is_some() => Mode::Release,
            mode => mode,
        };
        let commands = context.commands_for(target).with("--judge", arguments.judge.as_ref());
        let mut view = RunReport::new(commands.with_switch("--debug", arguments.debug));
        view.screen = screen.is_some().then(Screen::default);
        view.is_in_watch = arguments.watch;
        let _held = problem.hold_cases();
        let found = builder.workspace.solution(target).and_then(|solution| {
            let all = builder.workspace.cases_now(problem)?;
            all.warnings().iter().for_each(terminal::warning);
            let mut cases = all.select(&arguments.cases, problem)?;
            failures.put_first(&problem.id, &mut cases);
            let (workspace, size) = (builder.workspace, all.all.len());
            view.history = History::open(workspace, problem, &solution, &cases, size)?;
            Ok((solution, cases))
        });
        let mut observer = |event: Event| match arguments.is_for_program() {
            true => report::run::show_error(event),
            false => view.show(event),
        };
        let report = match found {
            Ok((solution, cases)) => {
                let (profile, mode, mut text) = (&problem.profile, judge.options.mode, None);
                let build = || {
                    let (submission, build) =
                        builder.submission(&solution, profile, profile.source_limit, mode)?;
                    text = matches!(build, Build::Ready(_)).then_some(submission);
                    Ok(build)
                };
                let report = judge.judge_build(problem, &solution, build, &cases, &mut observer)?;
                if let Some(submission) = text.filter(|_| !arguments.debug) {
                    let verdicts = Vec::from_iter(report.cases.iter().map(|it| it.verdict));
                    judging::note_save(
                        builder.workspace,
                        problem,
                        (&solution, submission.text()),
                        &verdicts,
                    );
                    report::pack::concerns(
                        &pack::new_differences(&builder, problem, &submission)?,
                        profile,
                    );
                }
                report
            }
            Err(error) => {
                terminal::error(&error);
                ProblemReport::from_error(&problem.id, None, error)?
            }
        };
        if let Some((kept, drawn)) = screen.as_deref_mut().zip(view.screen) {
            *kept = drawn;
        }
        // A build with checks is slower, and a broken checker gives no true scores.
        let is_comparable = !arguments.debug && report.verdict != Verdict::Failed;
        let history = view.history.filter(|_| report.score.is_some() && is_comparable);
        if let Some(history) = history {
            let scores = Vec::from_iter(report.cases.iter().map(|it| (&*it.name, it.score)));
            let standing = history.record(builder.workspace, &scores, report.packed.as_deref())?;
            if !arguments.is_for_program() {
                report::score::standing(&standing);
            }
        }
        let is_last = arguments.fail_fast && report.verdict.status() >= Status::Rejected;
        failures.record(&report);
        reports.push(report);
        if is_last {
            break;
        }
    }
    for (id, error) in &targets.broken {
        terminal::error(error);
        reports.push(ProblemReport::from_error(id, None, error.clone())?);
    }
    // A new solution or edition always compiles, so a warm run need not read the editor's file.
    let may_be_new = has_compiled.load(Ordering::Relaxed) && arguments.judge.is_none();
    let problems = targets.readable.iter().map(|target| &target.problem);
    if may_be_new && scaffold::editor_lacks(builder.workspace, problems) {
        report::intake::editor(scaffold::refresh_editor(builder.workspace));
    }
    Ok(reports)
}

pub(super) fn run_on_input(
    arguments: &Arguments,
    target: &Target,
    solution: &Path,
    input: &Content,
    builder: Builder,
) -> Result<Status> {
    let input_run =
        judging::run_on_input(builder, &target.problem, solution, input, arguments.mode())?;
    match arguments.json {
        true => report::json::input_run(&input_run, builder.workspace)?,
        false => report::run::input_run(&input_run)?,
    }
    Ok(unchecked_status(input_run.report.verdict))
}

/// No comparison was asked for, so the lack of an answer is no fault.
pub(super) fn unchecked_status(verdict: Verdict) -> Status {
    match verdict {
        Verdict::NoAnswer => Status::Holds,
        verdict => verdict.status(),
    }
}
