//! Finding out whether a solution failed on a case that is invalid, or in doubt.

use super::events::{CaseReport, Event, Observer};
use super::run::{Caveat, Validator, Worker};
use super::validity::Violation;
use crate::compile::Builder;
use crate::error::Result;
use crate::format::Format;
use crate::verdict::Verdict;
use crate::workspace::{Case, CaseNotes, Problem, Provenance};

/// Of the user's own cases, so many failed ones are checked.
const MOST_CASES: usize = 10;

/// Checks the inputs of the failed cases. Those that pass cost no time.
pub fn check_failed(
    builder: &Builder,
    worker: &mut Worker,
    problem: &Problem,
    cases: &[Case],
    reports: &mut [CaseReport],
    observer: Observer,
) -> Result<()> {
    let mut failures =
        cases.iter().zip(reports).filter(|(_, it)| it.verdict.is_rejection()).peekable();
    if failures.peek().is_none() || problem.lacks_interactor() {
        return Ok(());
    }
    let format = problem.input.as_ref().map(Format::for_judging).transpose()?;
    // A validator that does not compile is for `judge verify` to report.
    let validator = Validator::build(builder, problem).ok();
    let notes = CaseNotes::read(problem)?;
    for (index, (case, report)) in failures.enumerate() {
        builder.cancel.check()?;
        let provenance = notes.provenance(case, problem, builder.workspace)?;
        let has_rules = format.is_some() || !problem.validators.is_empty();
        let mut violation = None;
        if has_rules && (index < MOST_CASES || provenance.is_generated) {
            let input = case.input.cleaned(&worker.temp_file("checked-input"))?;
            // The validator goes first, because the table may have doubts.
            if let Some(validator) = &validator {
                violation =
                    validator.check(worker, &input, Some(&case.name))?.map(Violation::Validator);
            }
            // A table with doubts does not overrule the generator program.
            let is_vouched =
                provenance.is_generated && problem.generator.is_some() && problem.has_doubts();
            if let (None, Some(format), false) = (&violation, &format, is_vouched) {
                violation = Violation::of_table(format, &input)?;
            }
        }
        let caveat = match &violation {
            Some(_) => provenance.is_generated.then_some(Caveat::InvalidInput),
            None => doubt(builder, problem, &provenance, report.verdict),
        };
        report.caveat = caveat.or(report.caveat.take());
        if let Some(violation) = violation {
            observer(Event::Invalid(problem, report, &violation));
            report.violation = Some(Box::new(violation));
        }
    }
    Ok(())
}

/// What stood against a case when it was saved, and still does.
fn doubt(
    builder: &Builder,
    problem: &Problem,
    from: &Provenance,
    verdict: Verdict,
) -> Option<Caveat> {
    let standing = problem.doubts_on_generated_inputs().filter(|it| from.doubts.contains(it));
    let doubts: Vec<_> = standing.cloned().collect();
    if !doubts.is_empty() {
        return Some(Caveat::DoubtedInput(doubts));
    }
    let reference = builder.workspace.path(from.reference.as_ref()?);
    let has_overflowed = from.reference_overflows && from.is_answered_by(&reference);
    (has_overflowed && verdict.is_about_output()).then_some(Caveat::OverflowedAnswer(reference))
}
