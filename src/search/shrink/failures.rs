//! What "fails in the same way" means for each kind of failure.

use std::time::Duration;

use super::minimize::Minimizer;
use crate::error::{Fault, Result};
use crate::judging::{CpuBudget, Judgement, ReferenceResult, SourceLine, Worker};
use crate::search::counterexample::Shrinking;
use crate::search::events::Observer;
use crate::search::inputs::Candidate;
use crate::search::oracle::{
    Check, CrashSite, Finding, LONGEST_REFERENCE_TIME, Outcome, SMALL_INPUT, Skip, SuspectKind,
    Tester, Wanted, examine, run_solution, slowest_record,
};
use crate::verdict::Verdict;

const WORK: Duration = Duration::from_secs(6);
/// For what is only shown, and for a hang.
const LITTLE_WORK: Duration = Duration::from_secs(2);
/// A smaller input that takes this much longer than the best one has another fault.
const SLACK: Duration = Duration::from_millis(100);

/// While a hang is shrunk, a run of this length counts as one.
const HANG: Duration = Duration::from_millis(40);

/// How a smaller input is judged.
#[derive(Clone, Copy)]
struct Rules {
    /// Memory and stack get a margin, so that the result fails beyond doubt.
    has_margin: bool,
    /// The reference must not crash on it.
    asks_reference: bool,
    /// The input must crash as the first one did. Another crash may be one that is set aside.
    keeps_site: bool,
    /// No run is warm: that has another depth of stack, which can change the smallest failing input.
    is_ordinary: bool,
}

/// The smallest input found that gets the verdict of `finding`.
pub fn shrink_failure(
    tester: &Tester,
    worker: &mut Worker,
    finding: Box<Finding>,
    observer: Observer,
) -> Result<(Box<Finding>, Shrinking)> {
    let verdict = finding.judgement.verdict;
    let mut minimizer = Minimizer { worker, observer, verdict: Some(verdict), work: WORK };
    if verdict == Verdict::TimeLimit {
        return shrink_slow(tester, minimizer, finding);
    }
    let is_in_output = verdict.is_about_output();
    let mut rules = Rules {
        has_margin: !is_in_output && place_of_panic(&finding.judgement).is_none(),
        asks_reference: is_in_output && finding.answer.is_some(),
        keeps_site: tester.doubts.cause_of_suspect(SuspectKind::Doubt, &finding).is_some(),
        is_ordinary: false,
    };
    if rules.has_margin {
        let (worker, budget) = (&mut *minimizer.worker, &mut CpuBudget::new(WORK));
        let again = retry(tester, worker, &finding.candidate, &finding, rules, budget);
        rules.has_margin = unless_interrupted(again)?.is_some();
    }
    loop {
        let mut best = None;
        let mut still_fails = |worker: &mut Worker,
                               candidate: &Candidate,
                               budget: &mut CpuBudget| {
            let like = best.as_ref().unwrap_or(&finding);
            let mut retry =
                |worker: &mut Worker| retry(tester, worker, candidate, like, rules, budget);
            let found = if rules.is_ordinary { worker.ordinarily(retry) } else { retry(worker) }?;
            Ok(found.map(|found| best = Some(found)).is_some())
        };
        let shrinking = minimizer.minimize(tester, &finding.candidate, &mut still_fails)?;
        let Some(best) = best else {
            return Ok((finding, shrinking));
        };
        match confirm(tester, minimizer.worker, &best) {
            Ok(Some(confirmed)) => return Ok((confirmed, shrinking)),
            Err(error) if error.fault == Fault::Interrupted => return Ok((best, shrinking)),
            Err(error) => return Err(error),
            // The reference may crash on the small input, so try again without such inputs.
            Ok(None) if !rules.asks_reference && tester.reference.is_some() => {
                rules.asks_reference = true;
            }
            Ok(None) if best.was_warm && !rules.is_ordinary => rules.is_ordinary = true,
            // A solution that reads memory that it never set fails only now and then.
            Ok(None) => return Ok((best, shrinking)),
        }
    }
}

/// `best` as an ordinary run under the problem's own limits gives it, with its answer.
fn confirm(tester: &Tester, worker: &mut Worker, best: &Finding) -> Result<Option<Box<Finding>>> {
    let time = best.answer.is_some().then_some(LONGEST_REFERENCE_TIME);
    let again = |worker: &mut Worker| {
        examine(tester, (&Check::Verdict, Wanted::Any), worker, &best.candidate, time)
    };
    let finding = worker.ordinarily(again)?.finding;
    Ok(finding.filter(|it| it.judgement.verdict == best.judgement.verdict))
}

/// The finding for `candidate`, if it fails as `like` does.
fn retry(
    tester: &Tester,
    worker: &mut Worker,
    candidate: &Candidate,
    like: &Finding,
    rules: Rules,
    budget: &mut CpuBudget,
) -> Result<Option<Box<Finding>>> {
    if tester.rejection(worker, &candidate.input)?.is_some() {
        return Ok(None);
    }
    let (mut answer, mut reference_time, mut was_warm) = (None, Duration::ZERO, false);
    let time = tester.usual_reference_time(candidate) + 2 * like.reference_time;
    if rules.asks_reference
        && let Some((result, usage)) =
            tester.ask(worker, &candidate.input, time.min(LONGEST_REFERENCE_TIME))?
    {
        budget.charge_run(&usage);
        (reference_time, was_warm) = (usage.measured.cpu, usage.measured.is_warm);
        match result {
            ReferenceResult::Answer(known) => answer = Some(known),
            ReferenceResult::OverLimit => {}
            ReferenceResult::Crashed(_) => return Ok(None),
        }
    }
    let case = tester.case(&candidate.input, answer);
    let mut limits = tester.limits(&case)?;
    limits.cpu = limits.cpu.min(3 * like.solution_time + SLACK);
    if rules.has_margin {
        limits.memory.0 += limits.memory.0 / 16;
        limits.stack.0 += limits.stack.0 / 16;
    }
    let (run, _) = run_solution(tester, &tester.jury, worker, &case, limits)?;
    budget.charge_run(&run.usage);
    let has_moved =
        rules.keeps_site && CrashSite::of(&run.judgement) != CrashSite::of(&like.judgement);
    if has_moved || !is_same_failure(&run.judgement, &like.judgement) {
        return Ok(None);
    }
    let mut finding = Finding::new(candidate, &case, run)?;
    finding.reference_time = reference_time;
    finding.was_warm |= was_warm;
    if rules.has_margin {
        // This run's message would name the limit with the margin.
        finding.judgement = like.judgement.clone();
    }
    Ok(Some(finding))
}

/// Each try at the whole time limit is costly. So short runs look for the record that causes the
/// TLE, and then for a smaller hang, and only what they find gets the whole limit.
fn shrink_slow(
    tester: &Tester,
    mut minimizer: Minimizer,
    mut finding: Box<Finding>,
) -> Result<(Box<Finding>, Shrinking)> {
    let mut shrinking = Shrinking::Skipped;
    let is_slow = |worker: &mut Worker, candidate: &Candidate| {
        let outcome = examine(tester, (&Check::Verdict, Wanted::Any), worker, candidate, None)?;
        Ok((outcome.finding).filter(|it| it.judgement.verdict == Verdict::TimeLimit))
    };
    let (worker, limit) = (&mut *minimizer.worker, tester.problem().time_limit);
    let record = slowest_record(tester, worker, &finding.candidate, limit);
    if let Some(record) =
        unless_interrupted(record)?.filter(|it| !tester.doubts.is_called_invalid(it))
        && let Some(alone) = unless_interrupted(is_slow(worker, &record))?
    {
        (finding, shrinking) = (alone, Shrinking::Done);
    }
    // A TLE on a small input may be an endless loop.
    if finding.candidate.size > SMALL_INPUT || worker.cancel.is_set() {
        return Ok((finding, shrinking));
    }
    let mut smallest = None;
    let mut hangs = |worker: &mut Worker, candidate: &Candidate, budget: &mut CpuBudget| {
        if tester.rejection(worker, &candidate.input)?.is_some() {
            return Ok(false);
        }
        let run = tester.run_briefly(worker, &candidate.input, HANG)?;
        budget.charge_run(&run.usage);
        let hangs = run.judgement.verdict == Verdict::TimeLimit;
        smallest = hangs.then(|| candidate.clone()).or(smallest.take());
        Ok(hangs)
    };
    minimizer.work = LITTLE_WORK / 2;
    let end = minimizer.minimize(tester, &finding.candidate, &mut hangs)?;
    let Some(smallest) = smallest else {
        return Ok((finding, end));
    };
    let confirmed = unless_interrupted(is_slow(minimizer.worker, &smallest))?;
    Ok(confirmed.map_or((finding, shrinking), |smaller| (smaller, end)))
}

/// The smallest input found that `check` fails on, at the same line.
pub fn shrink_failed_check(
    tester: &Tester,
    worker: &mut Worker,
    check: &Check,
    mut finding: Box<Finding>,
    observer: Observer,
) -> Result<Box<Finding>> {
    let line = |it: &Finding| {
        let crash = it.judgement.crash.as_ref();
        crash.map(|crash| (crash.kind, crash.place.as_ref().map(|place| place.line)))
    };
    let start = finding.candidate.clone();
    let keep = &mut |outcome: Outcome| {
        let same = outcome.finding.filter(|it| line(it) == line(&finding));
        same.map(|smaller| finding = smaller).is_some()
    };
    shrink_while(tester, worker, check, &start, observer, keep)?;
    Ok(finding)
}

/// The smallest input found that the same helper fails on.
pub fn shrink_skip(
    tester: &Tester,
    worker: &mut Worker,
    skip: &mut Skip,
    observer: Observer,
) -> Result<()> {
    let start = skip.candidate.clone();
    let keep = &mut |outcome: Outcome| {
        let same = outcome.skip.filter(|it| it.culprit == skip.culprit);
        same.map(|smaller| *skip = smaller).is_some()
    };
    shrink_while(tester, worker, &Check::Verdict, &start, observer, keep)
}

fn shrink_while(
    tester: &Tester,
    worker: &mut Worker,
    check: &Check,
    start: &Candidate,
    observer: Observer,
    keep: &mut dyn FnMut(Outcome) -> bool,
) -> Result<()> {
    let mut minimizer = Minimizer { worker, observer, verdict: None, work: LITTLE_WORK };
    let mut still_fails = |worker: &mut Worker, candidate: &Candidate, budget: &mut CpuBudget| {
        let time = tester.usual_reference_time(candidate);
        let outcome = examine(tester, (check, Wanted::Any), worker, candidate, Some(time))?;
        budget.charge(outcome.reference_time + outcome.solution_time);
        Ok(keep(outcome))
    };
    (minimizer.minimize(tester, start, &mut still_fails)).map(drop)
}

fn place_of_panic(judgement: &Judgement) -> Option<&SourceLine> {
    let panic = judgement.crash.as_ref().filter(|crash| crash.is_panic)?;
    panic.place.as_ref()
}

fn is_same_failure(one: &Judgement, other: &Judgement) -> bool {
    (one.verdict, one.is_by_table) == (other.verdict, other.is_by_table)
        && place_of_panic(one) == place_of_panic(other)
}

/// For work that a counterexample can do without.
pub fn unless_interrupted<T>(result: Result<Option<T>>) -> Result<Option<T>> {
    match result {
        Err(error) if error.fault == Fault::Interrupted => Ok(None),
        result => result,
    }
}
