//! Trying the reference on a saved case, before its answers to other inputs are trusted.

use std::time::{Duration, Instant};

use super::events::CaseReport;
use super::run::{CaseRun, Crash, Jury, Worker, reference_limits};
use super::validity::Violation;
use crate::compile::{Builder, Program};
use crate::error::Result;
use crate::format::Format;
use crate::verdict::Verdict;
use crate::workspace::{Case, CaseNotes, Content, Helper, Problem};

/// The reference is tried on no further case after so long.
const TIME_FOR_CASES: Duration = Duration::from_secs(1);

/// How the reference does on a case whose answer is known.
pub enum ReferenceCheck {
    /// The answer is right, or the case is too large for the reference.
    NothingAgainst,
    Disagrees(Box<CaseRun>),
    /// The message says how the run ended.
    Crashes(String),
}

pub fn check_reference(
    worker: &mut Worker,
    jury: &Jury,
    reference: &Program,
    case: &Case,
    time: Duration,
) -> Result<ReferenceCheck> {
    let run = worker.run_case(jury, reference, case, reference_limits(jury.limits(case)?, time))?;
    let lacks_memory = run.judgement.crash.as_deref().is_some_and(Crash::lacks_memory);
    Ok(match run.judgement.verdict {
        verdict if verdict.is_about_output() => ReferenceCheck::Disagrees(Box::new(run)),
        Verdict::RuntimeError if !lacks_memory => ReferenceCheck::Crashes(run.judgement.message),
        _ => ReferenceCheck::NothingAgainst,
    })
}

/// The reference's wrong answer to one of the first cases whose answer no reference gave, such as
/// the samples. The case that has `input` does not count, since its answer is to be replaced.
pub fn reference_fails_own_case(
    builder: &Builder,
    problem: &Problem,
    reference: &Helper,
    input: &Content,
) -> Result<Option<CaseReport>> {
    let (cases, notes) = (problem.cases()?, CaseNotes::read(problem)?);
    let mut worker = Worker::new(builder.workspace, builder.cancel)?;
    let renewed = cases.with_input(input, None, &worker.temp_file("case"))?;
    let format = problem.input.as_ref().and_then(|table| Format::for_judging(table).ok());
    // A checker that does not compile is reported when the new case is judged.
    let Ok(jury) = Jury::build(builder, problem) else {
        return Ok(None);
    };
    let (program, mut spent) = (builder.helper(reference, &problem.profile)?, Duration::ZERO);
    for case in cases.all.iter().filter(|case| case.answer.content().is_some()) {
        // A reference need only be right within the bounds, which may be narrowed for its sake.
        let text = case.input.cleaned(&worker.temp_file("case"))?;
        let violation =
            format.as_ref().map(|it| Violation::of_table(it, &text)).transpose()?.flatten();
        let is_computed = notes.provenance(case, problem, builder.workspace)?.reference.is_some();
        if violation.is_some() || is_computed || renewed.is_some_and(|it| it.name == case.name) {
            continue;
        }
        let started = Instant::now();
        let check = check_reference(&mut worker, &jury, &program, case, problem.time_limit)?;
        spent += started.elapsed();
        if let ReferenceCheck::Disagrees(run) = check {
            return Ok(Some(CaseReport::new(&case.name, run.judgement, run.usage)));
        } else if spent > TIME_FOR_CASES {
            break;
        }
    }
    Ok(None)
}
