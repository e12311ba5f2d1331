//! Finding a problem's cases, in its spec and in its folder.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::toml_file::{Field, Table};
use super::{Content, Problem, names};
use crate::error::{Error, IoContext, Result};
use crate::text;

#[derive(Debug, Clone)]
pub struct Case {
    pub name: String,
    pub input: Content,
    pub answer: Answer,
}

#[derive(Debug, Clone)]
pub enum Answer {
    Known(Content),
    Missing,
    /// None is known, and a clean exit within the limits passes.
    LimitsOnly,
}

impl Answer {
    pub fn content(&self) -> Option<&Content> {
        match self {
            Self::Known(content) => Some(content),
            _ => None,
        }
    }
}

#[derive(Debug, Default)]
pub struct Cases {
    pub all: Vec<Case>,
    /// Files under `cases/` that look meant as cases, but belong to none.
    strays: Vec<PathBuf>,
    /// Names under `[groups]` that hold no case.
    empty_groups: Vec<String>,
}

impl Cases {
    pub fn warnings(&self) -> Vec<String> {
        let strays = self.strays.split_first().map(|(first, others)| {
            let others = match others.len() {
                0 => String::new(),
                more => format!(", like {}", text::count(more, "other file")),
            };
            let (first, rule) = (first.display(), "NAME.in with NAME.ans or NAME.out");
            format!("{first} belongs to no case{others}; a case is {rule}")
        });
        let empty = |name| format!("[groups] names `{name}`, which is no case or folder of cases");
        (strays
            .into_iter()
            .chain(self.empty_groups.iter().map(empty)))
        .collect()
    }

    /// The cases of these names, or under these folders. No name selects all.
    pub fn select(mut self, names: &[String], problem: &Problem) -> Result<Vec<Case>> {
        let is_known = |name: &&String| self.all.iter().any(|case| is_within(&case.name, name));
        if let Some(name) = names.iter().find(|name| !is_known(name)) {
            let known = self.all.iter().map(|case| case.name.as_str());
            let help = match text::nearest(name, known) {
                Some(nearest) => format!("did you mean `{nearest}`?"),
                None => format!("`judge run {}` lists its cases", problem.id),
            };
            return Err(Error::input(format!("`{}` has no case `{name}`", problem.id)).help(help));
        }
        self.all.retain(|case| {
            names.is_empty() || names.iter().any(|name| is_within(&case.name, name))
        });
        Ok(self.all)
    }
}

/// Whether `case` is `group`, or lies in the folder of that name.
pub(super) fn is_within(case: &str, group: &str) -> bool {
    let rest = case.strip_prefix(group.trim_end_matches('/'));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// A `[[case]]` entry.
#[derive(Debug, Clone)]
pub(super) enum InlineCase {
    Whole(Case),
    /// Marks the case file of this name as `limits_only`.
    LimitsOnlyFile(String),
}

impl InlineCase {
    pub fn read_all(field: &Field, top_level: &[&str]) -> Result<Vec<Self>> {
        let mut names = HashSet::new();
        let read = |(index, table): (usize, Table)| {
            table.allow_below(&["name", "input", "output", "limits_only"], top_level)?;
            let name = table.read("name", |field| {
                let name = field.scalar()?;
                names::check_case_name(&name).map_err(|error| error.at(field.place()))?;
                Ok(name)
            })?;
            let name = name.unwrap_or_else(|| format!("case-{}", index + 1));
            if !names.insert(name.clone()) {
                let message = format!("two cases are named `{name}`");
                return Err(table.error(message).help("rename one"));
            }
            Self::read(table, name)
        };
        field.tables()?.into_iter().enumerate().map(read).collect()
    }

    fn read(table: Table, name: String) -> Result<Self> {
        let content = |field: &Field| Ok(Content::from(field.string()?.into_bytes()));
        let limits_only = table.read("limits_only", Field::bool)?.unwrap_or(false);
        let answer = match (table.read("output", content)?, limits_only) {
            (Some(_), true) => {
                let message = "a case cannot have both `output` and `limits_only`";
                return Err(table.error(message).help("remove one of the two"));
            }
            (Some(output), false) => Answer::Known(output),
            (None, true) => Answer::LimitsOnly,
            (None, false) => Answer::Missing,
        };
        match table.read("input", content)? {
            Some(input) => Ok(Self::Whole(Case {
                name,
                input,
                answer,
            })),
            None if limits_only => Ok(Self::LimitsOnlyFile(name)),
            None => Err(table
                .error(format!("case `{name}` has no `input`"))
                .help("for a problem that reads nothing, write input = \"\"")),
        }
    }
}

impl Problem {
    pub fn cases_folder(&self) -> PathBuf {
        self.folder.join("cases")
    }

    pub fn no_cases(&self) -> Error {
        let (id, folder) = (&self.id, self.cases_folder());
        Error::input(format!("`{id}` has no cases")).help(format!(
            "add one with `judge add {id}`, or put 1.in and 1.ans in {}/",
            folder.display()
        ))
    }

    /// Inline cases first, then case files in natural order.
    pub fn cases(&self) -> Result<Cases> {
        let folder = self.cases_folder();
        let mut cases = case_files(&folder)?;
        let on_disk: HashMap<String, usize> = match self.inline_cases.is_empty() {
            true => HashMap::new(),
            false => cases.all.iter().map(|c| c.name.clone()).zip(0..).collect(),
        };
        let (spec, shown) = (self.spec_path.display(), folder.display());
        let mut inline = Vec::new();
        for entry in &self.inline_cases {
            match entry {
                InlineCase::Whole(Case { name, .. }) if on_disk.contains_key(name) => {
                    let message = format!("case `{name}` is both in {spec} and in {shown}");
                    return Err(Error::input(message).help("rename one"));
                }
                InlineCase::Whole(case) => inline.push(case.clone()),
                InlineCase::LimitsOnlyFile(name) => {
                    let index = *on_disk.get(name).ok_or_else(|| {
                        Error::input(format!("{spec}: case `{name}` has no `input`")).help(format!(
                            "add it or the file {shown}/{name}.in, or remove this [[case]]"
                        ))
                    })?;
                    // An answer that has been added since is worth more than the mark.
                    if let answer @ Answer::Missing = &mut cases.all[index].answer {
                        *answer = Answer::LimitsOnly;
                    }
                }
            }
        }
        cases.all.splice(0..0, inline);
        cases.empty_groups = self.empty_groups(&cases.all);
        Ok(cases)
    }

    fn empty_groups(&self, cases: &[Case]) -> Vec<String> {
        let groups = self.checker_args.iter().map(|(name, _)| name.as_str());
        let mut groups: BTreeSet<&str> = groups.filter(|name| !name.is_empty()).collect();
        for Case { name, .. } in cases {
            let folders = name.match_indices('/').map(|(end, _)| &name[..end]);
            for group in folders.chain([name.as_str()]) {
                groups.remove(group);
            }
        }
        groups.into_iter().map(str::to_owned).collect()
    }
}

#[derive(Default)]
struct Namesakes {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
}

fn case_files(folder: &Path) -> Result<Cases> {
    let mut cases = Cases::default();
    match fs::symlink_metadata(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(cases),
        // A broken link or a closed folder must not pass for one without cases.
        _ => fs::read_dir(folder).map(drop).cannot("read", folder)?,
    }
    let mut by_name: HashMap<String, Namesakes> = HashMap::new();
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1);
    let is_litter = |name: &str| name.starts_with('.') || name == "__MACOSX";
    for entry in (walk.into_iter()).filter_entry(|e| !is_litter(&e.file_name().to_string_lossy())) {
        let entry = entry.or_else(|error| {
            let path = error.path().unwrap_or(folder).to_owned();
            let looped = || io::Error::new(ErrorKind::InvalidData, "its links form a loop");
            Err(error.into_io_error().unwrap_or_else(looped)).cannot("read", &path)
        })?;
        let path = entry.path();
        let relative = path.strip_prefix(folder).unwrap_or(path).to_string_lossy();
        let Some((name, extension)) = relative.rsplit_once('.') else {
            continue;
        };
        let path = path.to_owned();
        match extension.to_ascii_lowercase().as_str() {
            _ if !entry.file_type().is_file() => {}
            "in" => by_name
                .entry(name.to_owned())
                .or_default()
                .inputs
                .push(path),
            "ans" | "out" => by_name
                .entry(name.to_owned())
                .or_default()
                .answers
                .push(path),
            "txt" if ["input", "output"].iter().any(|word| name.contains(word)) => {
                cases.strays.push(path);
            }
            // Notepad adds `.txt`, and Explorer hides it.
            "txt" if [".in", ".ans", ".out"].iter().any(|e| name.ends_with(e)) => {
                cases.strays.push(path);
            }
            _ => {}
        }
    }
    for (name, files) in by_name {
        let Some(input) = one_of(&files.inputs)? else {
            cases.strays.extend(files.answers);
            continue;
        };
        let answer = one_of(&files.answers)?.map_or(Answer::Missing, Answer::Known);
        cases.all.push(Case {
            name,
            input,
            answer,
        });
    }
    cases
        .all
        .sort_by(|a, b| text::natural_order(&a.name, &b.name));
    cases.strays.sort();
    Ok(cases)
}

/// Two files for one role, such as `1.ans` and `1.out`, must agree.
fn one_of(paths: &[PathBuf]) -> Result<Option<Content>> {
    let digest = |path: &Path| {
        let file = fs::File::open(path).cannot("read", path)?;
        let mut hasher = blake3::Hasher::new();
        Ok(hasher.update_reader(file).cannot("read", path)?.finalize())
    };
    for pair in paths.windows(2) {
        if digest(&pair[0])? != digest(&pair[1])? {
            let (first, second) = (pair[0].display(), pair[1].display());
            let message = format!("{first} and {second} belong to one case, but differ");
            return Err(Error::input(message).help("delete the wrong one"));
        }
    }
    Ok(paths.first().cloned().map(Content::File))
}
