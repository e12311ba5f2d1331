//! Finds out why a bundle does not compile: the user's mistake, pruning, or a library's edition.

use super::assemble::{Assembler, Draft};
use super::bundle::{LibrarySize, Pruning};
use super::diagnostics::{self, Diagnostic};
use super::{Build, Mode, Submission};
use crate::error::{Error, Fault, Result};

impl Assembler<'_> {
    /// `pruned` was rejected with `messages`. A draft that does compile is given to `remember`.
    pub fn fall_back(
        &self,
        pruned: Submission,
        messages: String,
        mode: Mode,
        remember: &dyn Fn(&Draft) -> Result<()>,
    ) -> Result<(Submission, Build)> {
        let errors = diagnostics::errors(&pruned, &messages);
        let is_slip = |error: &Diagnostic| error.library(&pruned).is_none() && error.is_slip();
        if errors.iter().any(is_slip) {
            return Ok((pruned, Build::Rejected(messages)));
        }
        let mut libraries = errors.iter().filter_map(|error| error.library(&pruned));
        let foreign = libraries.find(|library| library.other_edition.is_some());
        let edition = foreign.and_then(|library| library.other_edition.as_deref());

        // An error that stays with nothing pruned, in the library's own edition, is the user's.
        let whole = self.attempt(Pruning::Nothing, edition, &pruned, mode)?;
        if let Some((_, whole, Build::Rejected(said))) = &whole {
            let remaining = diagnostics::errors(whole, said);
            if errors
                .iter()
                .any(|error| remaining.iter().any(|other| error.is_like(other)))
            {
                // With all names there, the compiler can suggest the one that was meant.
                return Ok(match remaining.len() <= errors.len() && edition.is_none() {
                    true => (whole.clone(), Build::Rejected(said.clone())),
                    false => (pruned, Build::Rejected(messages)),
                });
            }
        }
        let mut whole = whole.filter(|_| edition.is_none());
        let mut last = None;
        for pruning in [Pruning::Modules, Pruning::Nothing] {
            let tried = whole.take_if(|_| pruning == Pruning::Nothing);
            let attempt = match tried {
                None => self.attempt(pruning, None, &pruned, mode)?,
                tried => tried,
            };
            match attempt {
                Some((draft, submission, build @ Build::Ready(_))) => {
                    remember(&draft)?;
                    return Ok((submission, build));
                }
                Some((_, submission, build)) => last = Some((submission, build)),
                None => {}
            }
        }
        match foreign {
            Some(library) => Err(self.edition_refusal(library, &pruned.localize(&messages))),
            None => Ok(last.unwrap_or((pruned, Build::Rejected(messages)))),
        }
    }

    /// `None` where there is nothing new to compile.
    fn attempt(
        &self,
        pruning: Pruning,
        edition: Option<&str>,
        rejected: &Submission,
        mode: Mode,
    ) -> Result<Option<(Draft, Submission, Build)>> {
        let assembled = self
            .draft(pruning)
            .and_then(|draft| Ok((self.submission(&draft)?, draft)));
        let (mut submission, draft) = match assembled {
            Ok(assembled) => assembled,
            // What was pruned holds something that cannot be bundled.
            Err(error) if error.fault == Fault::Input && edition.is_some() => {
                (rejected.clone(), self.draft(rejected.pruning)?)
            }
            Err(error) if error.fault == Fault::Input => return Ok(None),
            Err(error) => return Err(error),
        };
        if let Some(edition) = edition {
            let flags = submission.flags.iter_mut();
            flags
                .filter(|flag| flag.starts_with("--edition="))
                .for_each(|flag| *flag = format!("--edition={edition}"));
        } else if submission.text() == rejected.text() {
            return Ok(None);
        }
        let build = self
            .builder
            .build(&submission.sources, &submission.flags, mode)?;
        Ok(Some((draft, submission, build)))
    }

    fn edition_refusal(&self, library: &LibrarySize, messages: &str) -> Error {
        let profile = self.profile;
        let (name, own) = (
            &library.name,
            library.other_edition.as_deref().unwrap_or(""),
        );
        let first = messages
            .split("\n\n")
            .find(|message| message.starts_with("error"));
        let setting = match &profile.name {
            Some(judge) => format!("[judges.{judge}]"),
            None => "a profile".to_owned(),
        };
        Error::input(format!(
            "`{name}` is written for edition {own}, and does not compile as {}, the edition for {}\n{}",
            profile.edition,
            profile.title,
            first.unwrap_or(messages)
        ))
        .help(format!(
            "change the library to suit both; or, if the judge offers it, set edition = \"{own}\" in {setting} in judge.toml"
        ))
    }
}
