//! A statement's draft becomes a new problem, or fills in the problem that is there.

use super::draft::Draft;
use super::save::{IdChoice, SaveOptions, Saved, choose_id, save};
use super::statement;
use super::supplement::{Supplement, supplement};
use crate::error::Result;
use crate::template::template_extension;
use crate::workspace::Workspace;

/// What the user chose. The draft and the workspace decide the rest.
#[derive(Clone, Copy, Default)]
pub struct Choices<'a> {
    pub id: Option<&'a str>,
    pub judge: Option<&'a str>,
    pub language: Option<&'a str>,
}

pub enum Taken {
    Saved(Saved),
    Filled(Supplement),
}

impl Taken {
    pub fn id(&self) -> &str {
        match self {
            Self::Saved(saved) => saved.id(),
            Self::Filled(gained) => &gained.id,
        }
    }
}

/// `stop` interrupts the copying of a large sample.
pub fn take(
    draft: &mut Draft,
    workspace: &Workspace,
    choices: Choices,
    stop: &dyn Fn() -> bool,
) -> Result<Taken> {
    let has_default_judge = workspace.profile_for(None)?.name.is_some();
    let likely = draft.likely_judge.filter(|_| !has_default_judge);
    draft.spec.judge = choices.judge.or(draft.spec.judge.as_deref()).or(likely).map(str::to_owned);
    let present = match choices.id {
        Some(id) => workspace.spec_path(id).is_file().then(|| id.to_owned()),
        None => match choose_id(draft, workspace, None)? {
            IdChoice::Present(id) | IdChoice::Started(id) => Some(id),
            IdChoice::Free(_) => None,
        },
    };
    let extension_for = |judge| template_extension(workspace, choices.language, judge);
    let Some(id) = present else {
        let extension = extension_for(draft.spec.judge.as_deref())?;
        let options = SaveOptions { id: choices.id, solution: Some(&extension), stop };
        return save(draft, workspace, options).map(Taken::Saved);
    };
    let problem = workspace.problem(&id)?;
    statement::infer_from_cases(draft, &problem)?;
    let extension = extension_for(problem.judge.as_deref().or(draft.spec.judge.as_deref()))?;
    supplement(draft, workspace, &id, &extension, None).map(Taken::Filled)
}
