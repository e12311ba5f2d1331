//! Checks `[input]` and the reference on the problem's own cases, before a failure is reported.

use std::path::Path;
use std::time::{Duration, Instant};

use super::events::{Event, Notice, Observer};
use super::faults;
use super::oracle::Tester;
use crate::compile::Builder;
use crate::error::{Error, Result};
use crate::format::{Format, Rigor};
use crate::judging::{ReferenceCheck, Worker, check_reference, newer_answer};
use crate::units::Size;
use crate::workspace::{Case, CaseNotes, Problem, is_named_by_search};

const MOST_CASES: usize = 8;
const LARGEST_INPUT: Size = Size(64 << 10);
/// What the reference gets for one case, beside its start. No case is begun after so long.
const REFERENCE_TIME: Duration = Duration::from_secs(1);

/// One of the problem's small cases, with its input in memory.
pub struct Sample {
    pub case: Case,
    pub fit: Fit,
}

/// How a case stands to `[input]`.
#[derive(Debug)]
pub enum Fit {
    Valid,
    /// The case is laid out as the format says, and breaks a constraint.
    OutOfBounds,
    WrongLayout(Error),
    /// There is no `[input]`.
    Unknown,
}

/// The first small cases. Fails if none of them has the format's layout.
pub fn samples(problem: &Problem, format: Option<&Format>, spare: &Path) -> Result<Vec<Sample>> {
    let format = format.filter(|_| !problem.lacks_interactor());
    let mut samples = Vec::new();
    for mut case in problem.cases()?.all {
        // A search's cases are left out, so that saving one does not change what a seed does.
        if is_named_by_search(&case.name) || case.input.size()? > LARGEST_INPUT {
            continue;
        }
        let text = case.input.cleaned(spare)?.read_all()?;
        let fit = format.map_or(Fit::Unknown, |format| fit(format, &text));
        case.input = text.into();
        samples.push(Sample { case, fit });
        if samples.len() == MOST_CASES {
            break;
        }
    }
    if let Some(first) = samples.first()
        && let Fit::WrongLayout(breach) = &first.fit
        && samples.iter().all(|it| !it.has_layout())
    {
        return Err(faults::format_fits_no_case(problem, &first.case, breach));
    }
    samples.retain(Sample::has_layout);
    Ok(samples)
}

impl Sample {
    fn has_layout(&self) -> bool {
        !matches!(self.fit, Fit::WrongLayout(_))
    }
}

fn fit(format: &Format, text: &[u8]) -> Fit {
    match format.validate(Path::new("input"), text) {
        Ok(_) => Fit::Valid,
        Err(_) if format.check(text, Rigor::Layout).is_ok() => Fit::OutOfBounds,
        Err(breach) => Fit::WrongLayout(breach),
    }
}

/// Tells of each answer that another reference gave, and that the present one contradicts.
pub fn report_stale_answers(
    builder: &Builder,
    tester: &Tester,
    worker: &mut Worker,
    observer: Observer,
) -> Result<()> {
    let (problem, Some(reference)) = (tester.problem(), &tester.reference) else {
        return Ok(());
    };
    let (notes, path, started) =
        (CaseNotes::read(problem)?, &reference.helper.path, Instant::now());
    for case in problem.cases()?.all.iter().take_while(|_| started.elapsed() < REFERENCE_TIME) {
        let provenance = notes.provenance(case, problem, builder.workspace)?;
        if provenance.reference.is_some()
            && !provenance.is_answered_by(path)
            && newer_answer(
                builder,
                worker,
                &tester.jury,
                (&reference.helper, &reference.program),
                case,
            )?
            .is_some()
        {
            observer(Event::Notice(Notice::StaleAnswer(path, case)));
        }
    }
    Ok(())
}

/// Fails if the reference gets one of the samples wrong.
pub fn check_reference_on_samples(
    tester: &Tester,
    worker: &mut Worker,
    samples: &[Sample],
    observer: Observer,
) -> Result<()> {
    let Some(reference) = &tester.reference else {
        return Ok(());
    };
    let (helper, started) = (&reference.helper, Instant::now());
    let answered = samples.iter().filter(|it| it.case.answer.content().is_some());
    for Sample { case, fit } in answered.take_while(|_| started.elapsed() < REFERENCE_TIME) {
        let time = REFERENCE_TIME + tester.startup.reference;
        match (check_reference(worker, &tester.jury, &reference.program, case, time)?, fit) {
            // A reference need only be right within the bounds, which may be narrowed for its sake.
            (ReferenceCheck::Disagrees(_), Fit::OutOfBounds) => {
                observer(Event::Notice(Notice::WrongOutOfBounds(&helper.path, &case.name)));
            }
            (ReferenceCheck::Disagrees(run), _) => {
                return Err(faults::reference_disagrees(helper, case, &run.judgement.message));
            }
            (ReferenceCheck::Crashes(how), Fit::Valid) => {
                return Err(faults::reference_failed(helper, &how, &case.input));
            }
            _ => {}
        }
    }
    Ok(())
}
