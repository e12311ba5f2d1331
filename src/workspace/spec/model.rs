//! What a spec says, before any default is filled in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::subtask::{ExpectedScore, Objective, Subtask};
use crate::check::protocol::Protocol;
use crate::check::score::PointsScale;
use crate::check::{CompareMode, Tolerance};
use crate::error::Place;
use crate::format::{InputTable, OutputTable};
use crate::units::Size;
use crate::verdict::Verdict;

/// `Program` is how it names a program: a [`Helper`] in a spec that was read, and a path from
/// the problem's folder in one that is yet to be written.
#[derive(Debug, Clone, Default)]
pub struct Spec<Program = Helper> {
    pub title: Option<String>,
    pub url: Option<String>,
    /// The name of a profile.
    pub judge: Option<String>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<Size>,
    pub output_limit: Option<Size>,
    pub stack_limit: Option<Size>,
    pub checker_time_limit: Option<Duration>,
    /// With `Some(false)`, the checker also judges the cases that have no answer.
    pub checker_needs_answer: Option<bool>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub compare: Option<CompareMode>,
    pub tolerance: Option<Tolerance>,
    pub ignore_case: bool,
    /// Whether the statement accepts several outputs, which takes a checker.
    pub has_several_answers: bool,
    pub reference: Option<Program>,
    pub generator: Option<Program>,
    pub checker: Option<Program>,
    pub interactor: Option<Program>,
    pub validators: Vec<Program>,
    /// True also while the interactor is still missing.
    pub is_interactive: bool,
    pub protocol: Protocol,
    /// Set in an optimisation problem.
    pub objective: Option<Objective>,
    pub checker_args: Vec<String>,
    pub checker_points: PointsScale,
    pub validator_args: ValidatorArgs,
    /// By the name of a case or of a folder of cases.
    pub groups: BTreeMap<String, Group>,
    pub input: Option<InputTable>,
    pub output: Option<OutputTable>,
    pub expectations: Vec<Expectation>,
}

/// An entry of `[groups]`. Each key that it has replaces the spec's own for its cases.
#[derive(Debug, Clone, Default)]
pub struct Group {
    pub checker_args: Option<Vec<String>>,
    pub validator_args: Option<ValidatorArgs>,
    pub subtask: Subtask,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ValidatorArgs {
    All(Vec<String>),
    /// By a validator's path, as the spec writes it. The others get none.
    Each(BTreeMap<String, Vec<String>>),
}

impl Default for ValidatorArgs {
    fn default() -> Self {
        Self::All(Vec::new())
    }
}

/// A program that a spec names: a file, or a folder of sources.
#[derive(Debug, Clone)]
pub struct Helper {
    /// The key that names it: `checker`, `reference`.
    pub role: &'static str,
    /// The path from the problem's folder, as the spec has it.
    pub written: String,
    pub path: PathBuf,
    pub place: Place,
}

impl AsRef<str> for Helper {
    fn as_ref(&self) -> &str {
        &self.written
    }
}

impl Helper {
    /// A reference that no spec names.
    pub fn reference(path: &Path) -> Self {
        let (written, place) = (path.display().to_string(), Place::of_offset(path, "", 0));
        Self { role: "reference", written, path: path.to_owned(), place }
    }

    pub fn is_in_spec(&self) -> bool {
        self.place.path != self.path
    }
}

/// An entry of `[expect]`.
#[derive(Debug, Clone, PartialEq)]
pub struct Expectation {
    pub path: PathBuf,
    /// The overall verdict must be one of these; or, with `also`, that of some case.
    /// With none, only the score counts.
    pub verdicts: Vec<Verdict>,
    /// What the other cases may get beside AC.
    pub also: Option<Vec<Verdict>>,
    pub score: Option<ExpectedScore>,
}
