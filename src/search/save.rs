//! Keeping an input of a search as an ordinary case.

use std::path::PathBuf;

use super::counterexample::Counterexample;
use super::suspect::Suspect;
use crate::error::Result;
use crate::exec::Scratch;
use crate::judging::Defect;
use crate::workspace::{
    Answer, Case, CaseNotes, CaseStore, Content, Problem, Provenance, SEARCH_STEM, Workspace,
};

#[derive(Debug, Clone)]
pub struct Saved {
    pub name: String,
    /// `None` for a case that stands in the spec.
    pub input_file: Option<PathBuf>,
    /// False if the input was a case already.
    pub is_new: bool,
    pub is_limits_only: bool,
}

/// The case notes which reference gave its answer, and which doubts stood.
pub fn save(workspace: &Workspace, problem: &Problem, found: &Counterexample) -> Result<Saved> {
    let finding = &found.finding;
    let is_by_checker = problem.checker.is_some()
        && (finding.judgement.verdict.is_about_output() && !finding.judgement.is_by_table);
    let answer = match &finding.answer {
        Some(answer) => Answer::Known(answer.clone()),
        // The checker judged with an empty answer, and `judge run` must do the same.
        None if is_by_checker && problem.needs_answers() => Answer::Known(Vec::new().into()),
        None => no_answer(problem),
    };
    let input = (SEARCH_STEM, &finding.candidate.input);
    add_case(workspace, problem, input, answer, provenance(found, workspace))
}

/// No answer is known for a suspect.
pub fn save_suspect(workspace: &Workspace, problem: &Problem, suspect: &Suspect) -> Result<Saved> {
    let (input, provenance) =
        (&suspect.found.finding.candidate.input, provenance(&suspect.found, workspace));
    add_case(workspace, problem, (SEARCH_STEM, input), no_answer(problem), provenance)
}

fn provenance(found: &Counterexample, workspace: &Workspace) -> Provenance {
    let (doubts, hash_seed) = (found.doubts.clone(), found.hash_seed);
    let provenance = Provenance { is_generated: true, doubts, hash_seed, ..Provenance::default() };
    match found.answered_by.as_ref().filter(|_| found.finding.answer.is_some()) {
        Some(reference) => Provenance {
            reference_overflows: matches!(found.reference_overflow, Some(Defect::Found(_))),
            ..provenance.answered_by(reference, workspace)
        },
        None => provenance,
    }
}

/// For an input that the user vouches for. Its case is named after `stem`.
pub fn save_confirmed(
    workspace: &Workspace,
    problem: &Problem,
    (stem, input): (&str, &Content),
    (answer, has_output): (Option<Content>, bool),
) -> Result<Saved> {
    let answer = match answer {
        Some(answer) => Answer::Known(answer),
        // Under `limits_only`, the wrong output would pass.
        None if has_output => Answer::Missing,
        None => no_answer(problem),
    };
    add_case(workspace, problem, (stem, input), answer, Provenance::default())
}

fn no_answer(problem: &Problem) -> Answer {
    match problem.needs_answers() {
        true => Answer::LimitsOnly,
        false => Answer::Missing,
    }
}

fn add_case(
    workspace: &Workspace,
    problem: &Problem,
    (stem, input): (&str, &Content),
    answer: Answer,
    mut provenance: Provenance,
) -> Result<Saved> {
    let scratch = Scratch::claim(&workspace.state("scratch")?)?;
    let mut store = CaseStore::open(workspace, problem)?;
    let spare = scratch.path().join("case");
    if let Some(case) = store.cases.with_input(input, None, &spare)?.cloned() {
        // What the user says of an input replaces what a search knew of it. No saved answer is replaced.
        let fills_answer = answer.content().is_some() && case.answer.content().is_none();
        if fills_answer || !provenance.is_generated {
            // A search does not make a case of the user's one of its own.
            let before = CaseNotes::read(problem)?.provenance(&case, problem, workspace)?;
            if !before.is_generated {
                (provenance.is_generated, provenance.doubts) = (false, Vec::new());
            }
            let known = Case {
                answer: if fills_answer { answer } else { case.answer.clone() },
                ..case.clone()
            };
            store.note(&known, provenance)?;
            store.set_answer(&case, if fills_answer { &known.answer } else { &Answer::Missing })?;
        }
        let input_file = case.input_file().map(PathBuf::from);
        return Ok(Saved { name: case.name, input_file, is_new: false, is_limits_only: false });
    }
    let case = Case { name: store.cases.free_name(stem), input: input.clone(), answer };
    store.note(&case, provenance)?;
    Ok(Saved {
        input_file: store.add(&case.name, input, &case.answer)?.into_iter().next(),
        is_new: true,
        is_limits_only: matches!(case.answer, Answer::LimitsOnly),
        name: case.name,
    })
}
