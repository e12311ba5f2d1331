//! What the notes on a saved case add to its verdict.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::reference_check::{ReferenceCheck, check_reference, reference_fails_own_case};
use super::run::{CaseRun, Caveat, Judgement, Jury, Worker};
use crate::compile::{Builder, Program};
use crate::error::{Fault, Result};
use crate::verdict::Verdict;
use crate::workspace::{Answer, Case, CaseNotes, Content, Helper, Problem, Provenance};

/// As long as a search ever waits for the reference.
const REFERENCE_TIME: Duration = Duration::from_secs(4);

/// Judges a case again whose output was not its answer, by what is noted of that case.
/// `run_solution` runs the solution on a case.
pub fn reconsider(
    builder: &Builder,
    worker: &mut Worker,
    (jury, notes): (&Jury, &CaseNotes),
    (case, mut run): (&Case, CaseRun),
    run_solution: impl FnOnce(&mut Worker, &Case) -> Result<CaseRun>,
) -> Result<CaseRun> {
    if let Some(output) = run.output.as_ref().filter(|_| jury.problem.lacks_checker())
        && notes.is_right_too(case, output)?
    {
        run.judgement = Judgement::new(Verdict::Accepted, "you said that this is right too");
    }
    if !run.judgement.verdict.is_about_output() {
        return Ok(run);
    }
    let provenance = notes.provenance(case, jury.problem, builder.workspace)?;
    let Some(reference) = changed_reference(builder, jury.problem, &provenance) else {
        return Ok(run);
    };
    let program = match builder.helper(&reference, &jury.problem.profile) {
        Err(error) if error.fault == Fault::Interrupted => return Err(error),
        // A reference that does not compile cannot contradict the saved answer.
        Err(_) => return Ok(run),
        Ok(program) => program,
    };
    // The reference's run writes over the solution's large output.
    run.output = run.output.map(|it| it.read_all()).transpose()?.map(Content::from);
    let Some(answer) = newer_answer(builder, worker, jury, (&reference, &program), case)? else {
        return Ok(run);
    };
    let mut run = run_solution(worker, &Case { answer: Answer::Known(answer), ..case.clone() })?;
    if !run.judgement.verdict.is_rejection() {
        run.judgement = Judgement::new(Verdict::NoAnswer, "the saved answer is stale");
    }
    run.judgement.caveat = Some(Caveat::StaleAnswer(reference.path));
    Ok(run)
}

/// The reference that gave the answer, if it has changed. The spec's takes a deleted one's place.
fn changed_reference(builder: &Builder, problem: &Problem, from: &Provenance) -> Option<Helper> {
    let path: PathBuf = builder.workspace.path(from.reference.as_deref()?);
    let reference = match Path::exists(&path) {
        true => Helper::reference(&path),
        false => problem.reference.clone()?,
    };
    (!from.is_answered_by(&reference.path)).then_some(reference)
}

/// The output of the reference on `case`, if it contradicts the saved answer. A reference that
/// gets a sample wrong contradicts nothing.
pub fn newer_answer(
    builder: &Builder,
    worker: &mut Worker,
    jury: &Jury,
    (helper, reference): (&Helper, &Program),
    case: &Case,
) -> Result<Option<Content>> {
    let check = check_reference(worker, jury, reference, case, REFERENCE_TIME)?;
    let ReferenceCheck::Disagrees(run) = check else { return Ok(None) };
    let Some(output) = run.output.map(|it| it.read_all()).transpose()? else { return Ok(None) };
    let wrong_sample = reference_fails_own_case(builder, jury.problem, helper, &run.input)?;
    Ok(wrong_sample.is_none().then(|| output.into()))
}
