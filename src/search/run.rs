//! A whole search, from the builds to the report.

use std::path::Path;
use std::time::{Duration, Instant};

use super::events::{Event, Notice, Observer};
use super::explain::Explainer;
use super::growth::Growth;
use super::options::{Options, Scope};
use super::oracle::{Culprit, Tester};
use super::report::{Conclusion, Report};
use super::session::Session;
use super::shrink::{shrink_skip, unless_interrupted};
use super::triage::Triage;
use super::{audit, growth, setup};
use crate::compile::{Builder, Mode};
use crate::error::{Error, Result};
use crate::format::Format;
use crate::judging::{Worker, default_jobs, note_save};
use crate::text;
use crate::workspace::Problem;

/// With its build and its last run, `judge growth` then ends within three seconds.
const TIME_FOR_GROWTH: Duration = Duration::from_millis(2200);
/// What a slow build leaves for the runs, at least.
const LEAST_TIME_FOR_GROWTH: Duration = Duration::from_millis(1200);

/// Searches until `options.time` is up or `builder.cancel` is set. It saves nothing.
pub fn search(
    builder: Builder,
    problem: &Problem,
    solution: &Path,
    options: Options,
    observer: Observer,
) -> Result<Report> {
    let format = problem.input.as_ref().map(Format::new).transpose()?;
    let start_worker = |_| Worker::new(builder.workspace, builder.cancel);
    let jobs = 0..options.jobs.unwrap_or_else(default_jobs);
    let mut workers = jobs.map(start_worker).collect::<Result<Vec<_>>>()?;
    let worker = &mut workers[0];
    let samples = audit::samples(problem, format.as_ref(), &worker.temp_file("case"))?;
    let cases: Vec<_> = samples.iter().map(|it| it.case.clone()).collect();
    let is_whole = options.scope == Scope::Everything;
    let likeness = format.as_ref().and_then(|format| setup::likeness(problem, format, &samples));
    let parts = (problem, format.as_ref());
    let mut tester =
        match setup::tester(&builder, parts, (solution, Mode::Release), options, worker)? {
            Ok(tester) => tester,
            Err(messages) => {
                return Ok(Report {
                    conclusion: Conclusion::CompileError(messages),
                    ..Report::default()
                });
            }
        };
    tester.doubts.likeness = likeness.as_ref();
    if is_whole {
        setup::audit_generator(&tester, worker, observer)?;
        setup::choose_judges(&builder, &mut tester, worker, (solution, &cases), observer)?;
        audit::report_stale_answers(&builder, &tester, worker, observer)?;
    }
    let like_samples = likeness.as_ref().filter(|_| is_whole);
    let mut like_samples =
        like_samples.map(|it| setup::narrowed(&tester, &it.format, options)).transpose()?;
    worker.hash_seed = tester.hash_seed;
    let started = Instant::now();
    let first = setup::try_smallest(like_samples.as_mut().unwrap_or(&mut tester), worker)?;
    tester.startup = like_samples.as_ref().map_or(tester.startup, |it| it.startup);
    let time_of_first = started.elapsed();
    workers.iter_mut().for_each(|it| it.allow_warm_runs(true));
    let like_samples = like_samples.as_ref();
    let explainer = Explainer { builder: &builder, tester: &tester, like_samples, solution };
    let session = Session {
        explainer: &explainer,
        options,
        literals: &setup::literals(&tester, solution, &cases),
        corpus: setup::corpus(&samples),
        samples: &cases,
        workers: &mut workers,
        observer,
        triage: Triage::new(&explainer, options.scope),
        report: Report::default(),
    };
    let (mut report, finding) = session.run(first)?;
    report.time += time_of_first;
    if let Some(violation) = tester.source.tolerated_violation() {
        observer(Event::Notice(Notice::ToleratedViolation(violation)));
    }
    let worker = &mut workers[0];
    if let Some(finding) = finding {
        if is_whole {
            observer(Event::shrinking(&finding));
        }
        let audit = worker
            .ordinarily(|it| audit::check_reference_on_samples(&tester, it, &samples, observer));
        unless_interrupted(audit.map(Some))?;
        report.conclusion = Conclusion::Found(Box::new(match is_whole {
            true => explainer.counterexample(worker, finding, observer)?,
            false => explainer.plain(*finding),
        }));
    } else if !builder.cancel.is_set() {
        report.helper_error = helper_error(&tester, worker, &mut report, observer)?;
    }
    report.is_interrupted = builder.cancel.is_set();
    let text = tester.solution.source();
    note_save(builder.workspace, problem, (solution, &text), &report.verdicts());
    Ok(report)
}

/// Shrinks the inputs that a helper failed on. A table with doubts excuses the reference and the
/// checker, since those inputs are probably invalid.
fn helper_error(
    tester: &Tester,
    worker: &mut Worker,
    report: &mut Report,
    observer: Observer,
) -> Result<Option<Error>> {
    let mut error = None;
    for skipped in &mut report.tally.skipped {
        match skipped.smallest.culprit {
            Culprit::Validator => continue,
            Culprit::Generator => {}
            Culprit::Reference | Culprit::Jury => {
                shrink_skip(tester, worker, &mut skipped.smallest, observer)?;
                if tester.problem().has_doubts() {
                    continue;
                }
            }
        }
        let mut first = skipped.smallest.error.clone();
        if skipped.count > 1 {
            let inputs = text::count(skipped.count as usize, "input");
            first.message += &format!("\nit failed on {inputs}, and this is the smallest");
        }
        skipped.is_helper_error = error.is_none();
        error.get_or_insert(first);
    }
    Ok(error)
}

/// Time and memory against size, or else the compiler's messages.
pub fn measure_growth(
    builder: Builder,
    problem: &Problem,
    solution: &Path,
) -> Result<Result<Growth, String>> {
    let started = Instant::now();
    let format = problem.input.as_ref().map(Format::new).transpose()?;
    let worker = &mut Worker::new(builder.workspace, builder.cancel)?;
    audit::samples(problem, format.as_ref(), &worker.temp_file("case"))?;
    let options = Options { scope: Scope::Largest, ..Options::new(Some(1), TIME_FOR_GROWTH) };
    let parts = (problem, format.as_ref());
    match setup::tester(&builder, parts, (solution, Mode::Release), options, worker)? {
        Ok(tester) => {
            let left = TIME_FOR_GROWTH.saturating_sub(started.elapsed());
            growth::measure(&tester, worker, None, left.max(LEAST_TIME_FOR_GROWTH)).map(Ok)
        }
        Err(messages) => Ok(Err(messages)),
    }
}
