//! Judging one input as the judge would: first the reference runs, and then the solution.

use std::time::Duration;

use super::cause::SMALL_INPUT;
use super::checker_alone::run_with_checker_alone;
use super::outcome::{Culprit, Finding, Outcome, Skip, Wanted};
use super::slow_record::slowest_record;
use super::tester::{BATCH_TIME, Tester, exceeds_limits};
use crate::error::Result;
use crate::exec::Limits;
use crate::judging::{CaseRun, Caveat, Jury, ReferenceResult, Worker};
use crate::search::faults;
use crate::search::inputs::Candidate;
use crate::verdict::Verdict;
use crate::workspace::{Case, Content};

/// What the reference gets, on top of the usual, for an input that the solution fails on.
const TIME_FOR_A_FAILURE: Duration = Duration::from_secs(1);

const BRIEF_TIME: Duration = Duration::from_millis(40);

/// A checker gets so many times what a reference would: it reads the output too.
const CHECKER_FACTOR: u32 = 3;

pub fn judge(
    tester: &Tester,
    worker: &mut Worker,
    candidate: &Candidate,
    reference_time: Option<Duration>,
    wanted: Wanted,
) -> Result<Outcome> {
    let mut outcome = Outcome::new(candidate);
    let mut answer = None;
    if let Some(time) = reference_time {
        answer = reference_answer(tester, worker, candidate, time, &mut outcome)?;
    }
    outcome.is_dropped = outcome.is_too_large_for_reference && wanted == Wanted::Compared;
    if outcome.skip.is_some() || outcome.is_dropped {
        return Ok(outcome);
    }
    // One more hang would tell nothing new, so the solution gets far less than its time limit.
    let is_brief = wanted != Wanted::Any
        && tester.reference.is_none()
        && tester.doubts.would_hang_be_known(candidate);
    let case = tester.case(&candidate.input, answer);
    let mut limits = tester.limits(&case)?;
    let is_batch = tester.is_unbounded_batch(candidate);
    if is_batch || is_brief {
        let time = if is_brief { BRIEF_TIME } else { BATCH_TIME };
        limits.cpu = limits.cpu.min(time + 2 * tester.startup.solution);
    }
    let checker_time =
        checker_time(tester, candidate, reference_time).filter(|_| wanted != Wanted::Any);
    let (run, is_compared) = match checker_time {
        Some(_) if reference_time.is_none() && tester.problem().needs_answers() => {
            (worker.run_case(&tester.jury, &tester.solution, &case, limits)?, false)
        }
        Some(time) => run_solution(tester, &tester.jury.hurried(time), worker, &case, limits)?,
        None => run_solution(tester, &tester.jury, worker, &case, limits)?,
    };
    outcome.note_run(&run);
    if run.judgement.verdict == Verdict::Failed
        && checker_time.is_some_and(|time| outcome.checker_time >= time)
    {
        outcome.is_too_large_for_reference = true;
        return Ok(outcome);
    }
    if is_batch && exceeds_limits(&run) {
        if let Some(record) = slowest_record(tester, worker, candidate, BATCH_TIME)? {
            let alone = judge(tester, worker, &record, None, wanted)?;
            (outcome.finding, outcome.skip) = (alone.finding, alone.skip);
        }
        outcome.has_too_many_records = outcome.finding.is_none();
        return Ok(outcome);
    }
    if run.judgement.verdict == Verdict::Failed {
        let (why, remarks) = (&run.judgement.message, &run.remarks);
        let error = faults::jury_failed(why, remarks, &candidate.input);
        return Ok(outcome.skipped(Culprit::Jury, candidate, error));
    }
    let other = case.answer.content().filter(|_| run.judgement.caveat == Some(Caveat::OtherOutput));
    outcome.other_answer = other.map(|it| it.read(SMALL_INPUT)).transpose()?;
    outcome.is_compared = is_compared && other.is_none();
    if !run.judgement.verdict.is_rejection() {
        return Ok(outcome);
    }
    let mut finding = Finding::new(candidate, &case, run)?;
    // If the reference fails too, the input probably breaks a promise of the statement.
    if finding.answer.is_none() {
        finding.answer = answer_for_failure(tester, worker, candidate, &mut outcome)?;
        if let Some(answer) = finding.answer.as_ref().filter(|_| finding.judgement.is_by_table)
            && let Some(verdict) = tester.jury.judge_by_table(&candidate.input, answer, None)?
            && verdict.is_by_table
        {
            return Ok(outcome);
        }
    }
    finding.reference_time = outcome.reference_time;
    outcome.finding = outcome.skip.is_none().then_some(finding);
    Ok(outcome)
}

/// On an input that is not small, a slow checker is like a slow reference, and gets this long.
fn checker_time(
    tester: &Tester,
    candidate: &Candidate,
    reference_time: Option<Duration>,
) -> Option<Duration> {
    let problem = tester.problem();
    (candidate.size > SMALL_INPUT && problem.checker.is_some() && !problem.is_interactive).then(
        || {
            let time = reference_time.unwrap_or_else(|| tester.usual_reference_time(candidate));
            CHECKER_FACTOR * time + 2 * tester.startup.checker
        },
    )
}

/// Also says whether the output was judged. Without an answer, the checker may judge alone.
pub fn run_solution(
    tester: &Tester,
    jury: &Jury,
    worker: &mut Worker,
    case: &Case,
    limits: Limits,
) -> Result<(CaseRun, bool)> {
    let has_answer = case.answer.content().is_some();
    if !has_answer && tester.is_checker_enough {
        return run_with_checker_alone(tester, jury, worker, case, limits);
    }
    let run = worker.run_case(jury, &tester.solution, case, limits)?;
    Ok((run, has_answer || tester.problem().is_interactive || tester.problem().is_table_enough()))
}

/// The answer is in memory. A crash of the reference makes `outcome` a skip.
fn answer_for_failure(
    tester: &Tester,
    worker: &mut Worker,
    candidate: &Candidate,
    outcome: &mut Outcome,
) -> Result<Option<Content>> {
    let time = TIME_FOR_A_FAILURE + tester.usual_reference_time(candidate);
    let answer = reference_answer(tester, worker, candidate, time, outcome)?;
    Ok(answer.map(|it| it.read_all()).transpose()?.map(Content::from))
}

/// Notes in `outcome` how the reference did.
pub fn reference_answer(
    tester: &Tester,
    worker: &mut Worker,
    candidate: &Candidate,
    time: Duration,
    outcome: &mut Outcome,
) -> Result<Option<Content>> {
    let reply = tester.ask(worker, &candidate.input, time)?;
    let Some(((result, usage), reference)) = reply.zip(tester.reference.as_ref()) else {
        return Ok(None);
    };
    outcome.reference_time = usage.measured.cpu;
    outcome.was_warm |= usage.measured.is_warm;
    match result {
        ReferenceResult::Answer(answer) => return Ok(Some(answer)),
        ReferenceResult::OverLimit => outcome.is_too_large_for_reference = true,
        ReferenceResult::Crashed(how) => {
            let error = faults::reference_failed(&reference.helper, &how, &candidate.input);
            outcome.skip =
                Some(Skip { culprit: Culprit::Reference, candidate: candidate.clone(), error });
        }
    }
    Ok(None)
}
