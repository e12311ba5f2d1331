//! What becomes of an input of a search when the user says that it is right, wrong or invalid.

use crate::error::{Error, Result};
use crate::exec::{Cancel, Scratch};
use crate::report;
use crate::report::intake::prompt;
use crate::report::stress::answers as view;
use crate::search::corners::Corner;
use crate::search::{self, Counterexample, Suspect};
use crate::watch::{Key, Keyboard, Reply};
use crate::workspace::dismissed::{self, Reason};
use crate::workspace::{Content, Problem, SEARCH_STEM, Workspace};

const CORNER_STEM: &str = "corner";

pub struct Replies<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    pub keyboard: &'a Keyboard,
    pub cancel: &'a Cancel,
}

impl Replies<'_> {
    /// Waits for one key for each suspect that is not yet a case with an answer.
    pub fn ask_about(&self, suspects: &[Suspect]) -> Result<()> {
        let (cases, scratch) =
            (self.problem.cases()?, Scratch::claim(&self.workspace.state("scratch")?)?);
        for suspect in suspects {
            let input = &suspect.found.finding.candidate.input;
            let case = cases.with_input(input, None, &scratch.path().join("case"))?;
            if case.is_some_and(|case| case.answer.content().is_some()) {
                continue;
            }
            match Key::of(self.keyboard.ask(|| view::ask(suspect), self.cancel)?) {
                Some(Key::Reply(reply)) if applies(reply, suspect) => self.take(reply, suspect)?,
                Some(Key::Quit) => break,
                _ => {}
            }
        }
        Ok(())
    }

    pub fn take(&self, reply: Reply, suspect: &Suspect) -> Result<()> {
        match reply {
            Reply::Right => self.dismiss(&suspect.found, Reason::Right),
            Reply::Invalid => self.dismiss(&suspect.found, Reason::Invalid),
            Reply::Wrong => {
                let input = (SEARCH_STEM, &suspect.found.finding.candidate.input);
                self.save(input, (self.typed_answer()?, suspect.has_output()))
            }
        }
    }

    /// Shows each corner case, and waits for its key.
    pub fn ask_about_corners(&self, corners: &[Corner]) -> Result<()> {
        for (index, corner) in corners.iter().enumerate() {
            report::corners::show(corner, index);
            let (input, has_output) = ((CORNER_STEM, &corner.input), corner.has_output());
            let question = || view::keys(has_output, "[Enter] skip  [q]uit");
            match Key::of(self.keyboard.ask(question, self.cancel)?) {
                Some(Key::Reply(Reply::Right)) if has_output => {
                    self.save(input, (Some(corner.output.clone()), has_output))?;
                }
                Some(Key::Reply(Reply::Wrong)) => {
                    self.save(input, (self.typed_answer()?, has_output))?;
                }
                Some(Key::Reply(Reply::Invalid)) => {
                    self.remember(&corner.input, Reason::Invalid)?
                }
                Some(Key::Quit) => break,
                _ => {}
            }
        }
        Ok(())
    }

    fn save(&self, input: (&str, &Content), answer: (Option<Content>, bool)) -> Result<()> {
        let saved = search::save_confirmed(self.workspace, self.problem, input, answer)?;
        view::kept(&saved, &self.problem.id);
        Ok(())
    }

    fn remember(&self, input: &Content, reason: Reason) -> Result<()> {
        dismissed::add(self.workspace, self.problem, input, reason).map(|it| view::dismissed(&it))
    }

    pub fn dismiss(&self, found: &Counterexample, reason: Reason) -> Result<()> {
        self.remember(&found.finding.candidate.input, reason)?;
        if reason == Reason::Invalid {
            view::suggest_constraint(found, self.problem);
        }
        Ok(())
    }

    fn typed_answer(&self) -> Result<Option<Content>> {
        if !self.problem.needs_answers() {
            return Ok(None);
        }
        let hint = "end it with Ctrl-D; Ctrl-D alone gives none";
        let typed =
            self.keyboard.with_lines(|| prompt::ask("Answer", hint, "judge add --output"))?;
        self.cancel.check()?;
        Ok((!typed.trim_ascii().is_empty()).then(|| typed.into()))
    }
}

pub fn applies(reply: Reply, suspect: &Suspect) -> bool {
    reply != Reply::Right || suspect.has_output()
}

pub fn nothing_shown() -> Error {
    Error::input("since the last save, no search has shown an input that this key is about")
        .help("press s to search for one")
}
