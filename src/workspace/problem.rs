//! A problem: its spec, with the profile and the defaults filled in.

use std::path::PathBuf;
use std::time::Duration;

use super::cases::{InlineCase, is_within};
use super::{InputTable, Profile};
use crate::error::Place;
use crate::units::Size;
use crate::verdict::Verdict;

#[derive(Debug, Clone)]
pub struct Problem {
    pub id: String,
    pub spec_path: PathBuf,
    /// `problems/<id>`, which need not exist.
    pub folder: PathBuf,
    pub title: Option<String>,
    pub url: Option<String>,
    pub profile: Profile,
    pub time_limit: Duration,
    pub memory_limit: Size,
    pub stack_limit: Size,
    pub(super) output_limit: Option<Size>,
    /// For each run of the checker or the interactor.
    pub checker_time_limit: Duration,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub comparison: Comparison,
    pub reference: Option<Helper>,
    pub generator: Option<Helper>,
    pub checker: Option<Helper>,
    pub interactor: Option<Helper>,
    /// True also where the spec says so but has no interactor yet.
    pub is_interactive: bool,
    pub protocol: Protocol,
    /// By case name or folder of cases. The empty name holds those for all.
    pub(super) checker_args: Vec<(String, Vec<String>)>,
    pub input: Option<InputTable>,
    pub expectations: Vec<Expectation>,
    pub(super) inline_cases: Vec<InlineCase>,
    /// About keys that have no effect, each with its place.
    pub warnings: Vec<String>,
}

impl Problem {
    pub fn output_limit(&self, answer: Size) -> Size {
        let default = Size::mib(64).max(Size(answer.0 * 2));
        self.output_limit.unwrap_or(default)
    }

    /// The arguments of the most specific group that holds the case.
    pub fn checker_args(&self, case: &str) -> &[String] {
        let holds = |group: &str| group.is_empty() || is_within(case, group);
        let groups = self.checker_args.iter().filter(|(group, _)| holds(group));
        let closest = groups.max_by_key(|(group, _)| group.len());
        closest.map_or(&[], |(_, arguments)| arguments)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CompareMode {
    Exact,
    Lines,
    Tokens,
    /// The default validator of ICPC packages, with `checker_args` as its flags.
    Icpc,
}

impl CompareMode {
    pub(super) const NAMES: [(&str, Self); 4] = [
        ("exact", Self::Exact),
        ("lines", Self::Lines),
        ("tokens", Self::Tokens),
        ("icpc", Self::Icpc),
    ];
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Comparison {
    pub mode: CompareMode,
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
}

/// A number passes if it meets either bound.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    /// Relative to the answer.
    pub relative: f64,
    pub exact_integers: bool,
}

/// How a checker or an interactor is called, and what its exit code means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    Testlib,
    Icpc,
}

/// A program that a spec names: a file, or a folder of sources.
#[derive(Debug, Clone)]
pub struct Helper {
    /// The key that names it: `checker`, `reference`.
    pub role: &'static str,
    pub path: PathBuf,
    pub place: Place,
}

/// An entry of `[expect]`.
#[derive(Debug, Clone)]
pub struct Expectation {
    pub path: PathBuf,
    /// The overall verdict must be one of these; or, with `also`, that of some case.
    pub verdicts: Vec<Verdict>,
    /// What the other cases may get beside AC.
    pub also: Option<Vec<Verdict>>,
}
