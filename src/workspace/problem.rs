//! A problem: its spec, with the profile and the defaults filled in.

use std::collections::HashMap;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::case::{InlineCase, groups_of};
use super::config::Config;
use super::profile::Profile;
use super::spec::{self, Group, Helper, Spec, Subtask, ValidatorArgs};
use super::toml_file::{Table, TomlFile};
use crate::check::protocol::Protocol;
use crate::check::{CompareMode, Comparer, Comparison};
use crate::error::{Error, IoContext, Result};
use crate::format::{InputTable, OutputFormat, doubt};
use crate::text;
use crate::units::Size;

pub const DEFAULT_TIME: Duration = Duration::from_secs(2);
pub const DEFAULT_MEMORY: Size = Size::mib(64);
const DEFAULT_CHECKER_TIME: Duration = Duration::from_secs(10);

/// The keys that have no default, such as `checker`, are the fields of its [`Spec`].
#[derive(Debug, Clone)]
pub struct Problem {
    pub id: String,
    pub spec_path: PathBuf,
    /// `problems/<id>`, which need not exist.
    pub folder: PathBuf,
    pub profile: Profile,
    pub time_limit: Duration,
    pub memory_limit: Size,
    pub stack_limit: Size,
    /// For each run of the checker or the interactor.
    pub checker_time_limit: Duration,
    pub comparison: Comparison,
    /// About keys that have no effect, each with its place.
    pub warnings: Vec<String>,
    pub(super) inline_cases: Vec<InlineCase>,
    /// For a case or a folder of cases, the groups that name it.
    pub(super) groups_by_member: HashMap<String, Vec<String>>,
    spec: Spec,
}

impl Deref for Problem {
    type Target = Spec;

    fn deref(&self) -> &Spec {
        &self.spec
    }
}

impl Problem {
    /// `profile` replaces the one that the spec or `judge.toml` names.
    pub(super) fn read(
        id: &str,
        spec_path: PathBuf,
        config: &Config,
        profile: Option<Profile>,
    ) -> Result<Self> {
        let file = TomlFile::read(&spec_path)?;
        let (table, folder) = (file.root(), spec_path.with_file_name(id));
        let mut spec = spec::read(table, &folder)?;
        let named = table.read("judge", |field| config.profile_named_by(field))?;
        let mut profile = match profile.or(named) {
            Some(profile) => profile,
            None => config.default_profile()?,
        };
        profile.problem_flags =
            table.read("flags", |it| spec::flags(it, &config.languages))?.unwrap_or_default();
        let implied = (spec.tolerance).map_or(profile.compare, |_| CompareMode::Tokens);
        let mut mode = spec.compare.unwrap_or(implied);
        let warnings = spec::drop_unused_keys(table, &mut spec, &mut mode);
        check_scores(table, &spec)?;
        let is_silent = spec.compare.is_none() && table.get("ignore_case").is_none();
        let follows_judge = is_silent && profile.ignore_case;
        let memory_limit = spec.memory_limit.or(profile.memory_limit).unwrap_or(DEFAULT_MEMORY);
        let mut groups_by_member = HashMap::<_, Vec<_>>::new();
        for (name, group) in &spec.groups {
            for member in group.subtask.cases.as_deref().unwrap_or(std::slice::from_ref(name)) {
                groups_by_member.entry(member.clone()).or_default().push(name.clone());
            }
        }
        Ok(Self {
            id: id.to_owned(),
            time_limit: spec.time_limit.unwrap_or(DEFAULT_TIME),
            memory_limit,
            stack_limit: (spec.stack_limit.or(profile.stack_limit)).unwrap_or(memory_limit),
            checker_time_limit: spec.checker_time_limit.unwrap_or(DEFAULT_CHECKER_TIME),
            comparison: Comparison {
                mode,
                ignore_case: spec.ignore_case || follows_judge,
                tolerance: spec.tolerance,
            },
            inline_cases: spec::inline_cases(table)?,
            groups_by_member,
            warnings,
            spec_path,
            folder,
            profile,
            spec,
        })
    }

    /// For `--reference`. No accepted solution of `[expect]` may then take its place.
    pub fn set_reference(&mut self, path: &Path) -> Result<()> {
        path.metadata().cannot("read", path)?;
        self.spec.reference = Some(Helper::reference(path));
        self.spec.expectations.clear();
        Ok(())
    }

    /// Such a problem's cases are sample dialogues, which `[input]` does not describe.
    pub fn lacks_interactor(&self) -> bool {
        self.is_interactive && self.interactor.is_none()
    }

    /// Whether a case must have an answer for its output to be judged.
    pub fn needs_answers(&self) -> bool {
        let has_lone_checker = self.checker.is_some() && self.checker_needs_answer == Some(false);
        !self.is_interactive
            && self.objective.is_none()
            && !has_lone_checker
            && !self.is_table_enough()
    }

    /// `[output]` as a reader of outputs.
    pub fn output_format(&self) -> Result<Option<OutputFormat>> {
        let is_icpc = self.comparison.mode == CompareMode::Icpc;
        let is_sensitive = self.checker_args.iter().any(|it| it == "case_sensitive");
        let ignores_case = self.comparison.ignore_case || is_icpc && !is_sensitive;
        let format = |table| OutputFormat::new(self.input.as_ref(), table, ignores_case);
        self.output.as_ref().map(format).transpose()
    }

    pub fn has_output_doubts(&self) -> bool {
        self.output.as_ref().is_some_and(|table| !table.record.doubts.is_empty())
    }

    /// Whether `[output]` takes the place of a checker.
    pub fn is_table_checker(&self) -> bool {
        let is_complete = self.output.as_ref().is_some_and(|table| table.is_complete);
        is_complete && !self.has_output_doubts() && self.checker.is_none()
    }

    /// Whether `[output]` judges every output, even without an answer.
    pub fn is_table_enough(&self) -> bool {
        self.is_table_checker() && self.output.as_ref().is_some_and(|it| !it.needs_answer())
    }

    /// Where the memory limit comes from, if the spec does not state it.
    pub fn assumed_memory_limit(&self) -> Option<String> {
        let source = match self.profile.memory_limit {
            Some(_) => format!("the usual limit on {}", self.profile.title),
            None => "only the default limit".into(),
        };
        self.spec.memory_limit.is_none().then_some(source)
    }

    pub fn output_limit(&self, answer: Size) -> Size {
        let default = Size::mib(64).max(Size(answer.0 * 2));
        self.spec.output_limit.unwrap_or(default)
    }

    /// The groups that hold the case, smallest first.
    pub fn groups_of(&self, case: &str) -> impl Iterator<Item = (&str, &Group)> {
        let members = groups_of(case).chain([""]);
        let names = members.filter_map(|member| self.groups_by_member.get(member));
        (names.flatten()).map(|name| (name.as_str(), &self.groups[name]))
    }

    pub fn has_points(&self) -> bool {
        (self.groups.values()).any(|group| group.subtask.points.is_some())
    }

    /// Every group, each after those that it needs.
    pub fn subtasks(&self) -> Vec<(&str, &Subtask)> {
        let groups = self.groups.iter();
        let mut all = Vec::from_iter(groups.map(|(name, group)| (&**name, &group.subtask)));
        all.sort_by_key(|(_, subtask)| subtask.position);
        all
    }

    /// `[input]` with the constraints of this group on top.
    pub fn input_of_group(&self, name: &str) -> Result<InputTable> {
        let (id, spec) = (&self.id, self.spec_path.display());
        let group = self.groups.get(name.trim_end_matches('/')).ok_or_else(|| {
            let help = text::did_you_mean(name, self.groups.keys().map(String::as_str))
                .unwrap_or_else(|| format!("add [groups.{name}] with its `constraints` to {spec}"));
            Error::input(format!("`{id}` has no group `{name}`")).help(help)
        })?;
        let mut table = self.input.clone().ok_or_else(|| {
            Error::input(format!("the constraints of group `{name}` need an [input] table"))
                .help(format!("describe the input in {spec}"))
        })?;
        table.constraints.extend_from_slice(&group.subtask.constraints);
        Ok(table)
    }

    /// Makes the group's constraints those of the whole problem, for `--group`.
    pub fn narrow_to_group(&mut self, name: &str) -> Result<()> {
        self.spec.input = Some(self.input_of_group(name)?);
        // A generator program knows nothing of them, so the table makes the inputs.
        self.spec.generator = None;
        Ok(())
    }

    pub fn checker_args(&self, case: &str) -> &[String] {
        let own = self.groups_of(case).find_map(|(_, group)| group.checker_args.as_ref());
        own.unwrap_or(&self.spec.checker_args)
    }

    pub fn comparer(&self, case: &str) -> Result<Comparer> {
        let spec = self.spec_path.display();
        Comparer::new(self.comparison, self.checker_args(case))
            .map_err(|cause| Error::input(format!("{spec}: checker_args: {cause}")))
    }

    /// Those of the problem, and of each group that has its own.
    pub fn all_checker_args(&self) -> impl Iterator<Item = &Vec<String>> {
        let of_groups = self.spec.groups.values().flat_map(|it| &it.checker_args);
        of_groups.chain([&self.spec.checker_args])
    }

    pub fn validator_args(&self, validator: &Helper, case: &str) -> &[String] {
        let own = self.groups_of(case).find_map(|(_, group)| group.validator_args.as_ref());
        match own.unwrap_or(&self.spec.validator_args) {
            ValidatorArgs::All(args) => args,
            ValidatorArgs::Each(each) => (each.iter())
                .find(|(path, _)| self.folder.join(path) == validator.path)
                .map_or(&[], |(_, args)| args),
        }
    }

    /// Whether a right output may differ from the answer, and nothing here can tell.
    pub fn lacks_checker(&self) -> bool {
        let is_judged = self.checker.is_some() || self.is_interactive || self.is_table_checker();
        self.has_several_answers && !is_judged
    }

    /// Whether a validator or a generator program, and not `[input]` alone, decides what is valid.
    pub fn vouches_for_generated_inputs(&self) -> bool {
        !self.validators.is_empty() || self.generator.is_some()
    }

    /// The doubts that may rule out an input of a search.
    pub fn doubts_on_generated_inputs(&self) -> impl Iterator<Item = &String> {
        let doubts = self
            .input
            .iter()
            .filter(|_| !self.vouches_for_generated_inputs())
            .flat_map(|it| &it.doubts);
        doubts.filter(|it| doubt::may_rule_out(it))
    }

    /// Whether `[input]` has `doubts`, so that a case that breaks it may still be valid.
    pub fn has_doubts(&self) -> bool {
        self.input.as_ref().is_some_and(|table| !table.doubts.is_empty())
    }
}

/// Refuses keys about scores that contradict each other.
fn check_scores(table: Table, spec: &Spec) -> Result<()> {
    let has_points = spec.groups.values().any(|group| group.subtask.points.is_some());
    let (key, message, help) = match spec.objective {
        Some(_) if has_points => (
            "objective",
            "a problem cannot have both an `objective` and groups with `points`",
            "remove one of the two",
        ),
        Some(_) if spec.checker.is_none() && !spec.is_interactive => (
            "objective",
            "an `objective` needs a program that scores the output",
            "name a `checker` that prints `Score = N`",
        ),
        None if spec.protocol == Protocol::AtCoder => (
            "protocol",
            "AtCoder's tools give a score, so the spec needs an `objective`",
            "add objective = \"max\" or \"min\"",
        ),
        _ => return Ok(()),
    };
    let error = (table.get(key)).map_or_else(|| table.error(message), |it| it.error(message));
    Err(error.help(help))
}
