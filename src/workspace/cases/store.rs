//! Adding, changing and removing a problem's cases.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use super::notes::{CaseNotes, Provenance, is_named_by_search};
use super::read::Cases;
use crate::content::Content;
use crate::error::{Error, Result};
use crate::files::IfExists;
use crate::text;
use crate::units::Size;
use crate::workspace::case::{Answer, Case, InlineCase, groups_of};
use crate::workspace::names::case_name;
use crate::workspace::problem::Problem;
use crate::workspace::root::Workspace;
use crate::workspace::spec::SpecEditor;
use crate::workspace::transaction::Transaction;

/// Holds the workspace's write lock, so no other `judge` changes `cases` meanwhile. Each change
/// ends the store, and gives the files that the user should hear of.
pub struct CaseStore {
    pub cases: Cases,
    pub notes: CaseNotes,
    spec_path: PathBuf,
    transaction: Transaction,
}

impl CaseStore {
    pub fn open(workspace: &Workspace, problem: &Problem) -> Result<Self> {
        let transaction = workspace.transaction()?;
        // The spec may have changed since `problem` was read. If the user is halfway through an
        // edit, a case that leaves the spec alone can still be saved.
        let current = workspace.problem(&problem.id);
        Ok(Self {
            cases: current.as_ref().unwrap_or(problem).cases()?,
            notes: CaseNotes::read(problem)?,
            spec_path: problem.spec_path.clone(),
            transaction,
        })
    }

    /// Notes where `case` came from. Call it before the change that saves that case.
    pub fn note(&mut self, case: &Case, provenance: Provenance) -> Result<()> {
        let had_note = self.notes.remove(&case.name);
        // Without a note, the name alone would mark a case as a search's.
        if provenance != Provenance::default() || is_named_by_search(&case.name) {
            self.notes.set_provenance(case, provenance)?;
        } else if !had_note {
            return Ok(());
        }
        self.notes.save(&mut self.transaction)
    }

    /// Notes that the output is right too, for the case of that name.
    pub fn add_right_output(mut self, name: &str, output: &Content) -> Result<()> {
        if let Some(case) = self.cases.all.iter().find(|case| case.name == name) {
            self.notes.add_right_output(case, output)?;
        }
        self.notes.save(&mut self.transaction)?;
        self.transaction.commit()
    }

    /// Writes `several_answers = true` into the spec.
    pub fn allow_several_answers(mut self) -> Result<()> {
        self.edit_spec(|spec| spec.set("several_answers", true))?;
        self.transaction.commit()
    }

    /// Saves a new case as files.
    pub fn add(mut self, name: &str, input: &Content, answer: &Answer) -> Result<Vec<PathBuf>> {
        let mut files = vec![(self.cases.file(name, "in"), input)];
        files.extend((answer.content()).map(|answer| (self.cases.file(name, "ans"), answer)));
        // The answer goes first, so that a run never sees the case without it.
        for (path, content) in files.iter().rev() {
            (self.transaction).write(path, content.open()?, IfExists::Refuse)?;
        }
        if let Answer::LimitsOnly = answer {
            self.edit_spec(|spec| spec.mark_limits_only(name))?;
        }
        self.transaction.commit()?;
        Ok(files.into_iter().map(|(path, _)| path).collect())
    }

    /// Gives a case another answer, in its files or in the spec.
    pub fn set_answer(mut self, case: &Case, answer: &Answer) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        match (answer, &case.input) {
            (Answer::Missing, _) => {}
            (Answer::LimitsOnly, _) => self.edit_spec(|spec| spec.mark_limits_only(&case.name))?,
            (Answer::Known(answer), Content::Bytes(_)) => {
                // An answer that is cut off here is too large for the spec in any case.
                let text = String::from_utf8(answer.read(Size(SpecEditor::MAX_SIZE.0))?);
                let text = text.map_err(|_| {
                    let (name, spec) = (&case.name, self.spec_path.display());
                    Error::input(format!("cannot write the answer of `{name}` into {spec}"))
                        .help("it must be UTF-8; or remove that case, and add it again")
                })?;
                self.edit_spec(|spec| spec.set_output(&case.name, &text))?;
                files.push(self.spec_path);
            }
            (Answer::Known(answer), Content::File(_)) => {
                // A case may have both an `.ans` and an `.out`, which must agree.
                files.extend_from_slice(&self.cases.files_of(&case.name).answers);
                if files.is_empty() {
                    files.push(self.cases.file(&case.name, "ans"));
                }
                for path in &files {
                    (self.transaction).write(path, answer.open()?, IfExists::Replace)?;
                }
            }
        }
        self.transaction.commit().map(|()| files)
    }

    /// Removes cases with their files and all that the spec says of them. Gives each one's name
    /// and the files that held it. A name may be a folder of cases if `takes_folders`.
    ///
    /// Needs no open store, and so also works where the spec and the files disagree.
    pub fn remove(
        workspace: &Workspace,
        id: &str,
        names: &[String],
        takes_folders: bool,
    ) -> Result<BTreeMap<String, Vec<PathBuf>>> {
        let _taken = workspace.problem(id)?.take_cases();
        let mut transaction = workspace.transaction()?;
        let problem = workspace.problem(id)?;
        let on_disk = Cases::in_folder(&problem.cases_folder())?;
        let inline: BTreeSet<_> = problem.inline_cases.iter().map(InlineCase::name).collect();
        let mut known = inline.clone();
        known.extend(on_disk.all.iter().map(|case| &*case.name));
        let mut removed = BTreeMap::new();
        for typed in names {
            for name in meant_by(typed, &known, takes_folders, &problem)? {
                let files = on_disk.files_of(name);
                if let Some(link) = on_disk.link_above(name).filter(|_| !files.inputs.is_empty()) {
                    let message = format!("`{name}` is behind the link {}", link.display());
                    return Err(
                        Error::input(message).help("delete its files, or the link, by hand")
                    );
                }
                removed.insert(name.to_owned(), [files.inputs, files.answers].concat());
            }
        }
        // The spec goes first, so that a run never sees a mark without its file.
        let mut spec = SpecEditor::open(&problem.spec_path)?;
        let mut is_changed = spec.remove_cases(|name| removed.contains_key(name))?;
        let left = known.iter().filter(|name| !removed.contains_key(**name));
        let left: BTreeSet<_> = left.flat_map(|name| groups_of(name)).collect();
        let is_gone = |name: &str| removed.contains_key(name) && !left.contains(name);
        is_changed |= spec.remove_members(is_gone)?;
        // A subtask stays, since it also says how the problem is scored and searched.
        let subtasks = problem.groups.iter().map(|(name, group)| (name, &group.subtask));
        let needed: BTreeSet<_> = subtasks.clone().flat_map(|(_, it)| &it.needs).collect();
        let plain: BTreeSet<_> = subtasks
            .filter(|(_, it)| {
                it.points.is_none() && it.cases.is_none() && it.constraints.is_empty()
            })
            .filter_map(|(name, _)| (!needed.contains(name)).then_some(&**name))
            .collect();
        is_changed |=
            spec.remove_keys(&["groups"], |name| is_gone(name) && plain.contains(name))?;
        if is_changed {
            spec.save(&mut transaction)?;
        }
        let mut notes = CaseNotes::read(&problem)?;
        if removed.keys().filter(|name| notes.remove(name)).count() > 0 {
            notes.save(&mut transaction)?;
        }
        removed.values().flatten().for_each(|path| transaction.remove(path));
        transaction.commit()?;
        for (name, files) in &mut removed {
            // This removes only the folders that are empty now.
            for folder in groups_of(name).skip(1) {
                let _ = fs::remove_dir(problem.cases_folder().join(folder));
            }
            files.extend(inline.contains(&**name).then(|| problem.spec_path.clone()));
        }
        Ok(removed)
    }

    /// Moves cases into a new folder of the problem, named `name` or like it, and gives that folder.
    /// The copies are saved first, so that a killed `judge` loses nothing.
    pub fn set_aside(
        workspace: &Workspace,
        problem: &Problem,
        cases: &[Case],
        name: &str,
    ) -> Result<PathBuf> {
        let mut transaction = workspace.transaction()?;
        let names = std::iter::once(name.to_owned()).chain((2..).map(|it| format!("{name}-{it}")));
        let mut folders = names.map(|name| problem.folder.join(name));
        let folder = folders.find(|it| it.symlink_metadata().is_err()).unwrap_or_default();
        for case in cases {
            let answer = case.answer.content().map(|answer| ("ans", answer));
            for (extension, content) in answer.into_iter().chain([("in", &case.input)]) {
                let path = folder.join(format!("{}.{extension}", case.name));
                transaction.write(&path, content.open()?, IfExists::Refuse)?;
            }
        }
        transaction.commit()?;
        let names = Vec::from_iter(cases.iter().map(|case| case.name.clone()));
        Self::remove(workspace, &problem.id, &names, false).map(|_| folder)
    }

    fn edit_spec(&mut self, edit: impl FnOnce(&mut SpecEditor) -> Result<()>) -> Result<()> {
        let mut spec = SpecEditor::open(&self.spec_path)?;
        edit(&mut spec)?;
        spec.save(&mut self.transaction)
    }
}

/// The names among `known` that a user means by `typed`.
fn meant_by<'a>(
    typed: &str,
    known: &BTreeSet<&'a str>,
    takes_folders: bool,
    problem: &Problem,
) -> Result<Vec<&'a str>> {
    if let Some(name) = known.get(typed).or(known.get(case_name(typed))) {
        return Ok(vec![name]);
    }
    let folder = format!("{}/", typed.trim_end_matches('/'));
    let inside = Vec::from_iter(known.iter().copied().filter(|name| name.starts_with(&folder)));
    match inside.len() {
        0 => Err(problem.no_such_case(typed, known.iter().copied())),
        _ if takes_folders => Ok(inside),
        cases => {
            let cases = text::count(cases, "case");
            Err(Error::input(format!("`{typed}` is a folder of {cases}"))
                .help("add `--force` to remove them all"))
        }
    }
}
