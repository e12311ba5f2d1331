//! Writing a draft into a workspace: all of it or nothing, and never over another file.

use std::path::{Path, PathBuf};

use super::blob::Blob;
use super::difference::{self, Difference};
use super::draft::Draft;
use super::identity::{Candidate, has_all_cases, is_same_problem};
use super::merge::{has_only_dialogues, merge};
use super::{paths, render, site};
use crate::error::{Error, Result};
use crate::files::IfExists;
use crate::format::Format;
use crate::template::Template;
use crate::workspace::{Cases, Problem, SpecEditor, Transaction, Workspace, check_id};

#[derive(Clone, Copy)]
pub struct SaveOptions<'a> {
    /// The ID to use, which must be free. With none, one is chosen: a problem that is already in
    /// the workspace is not written again, and one that waits for its cases is filled in.
    pub id: Option<&'a str>,
    /// The extension of the solution to start from a template, if one is wanted.
    pub solution: Option<&'a str>,
    /// Called while a large file is copied; `true` interrupts the copy.
    pub stop: &'a dyn Fn() -> bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Saved {
    Created {
        id: String,
        spec: PathBuf,
        solution: Option<SolutionFile>,
        outcome: IdOutcome,
    },
    /// This problem arrived before. Nothing was written.
    AlreadyThere {
        id: String,
        cases_differ: bool,
        differences: Vec<Difference>,
    },
}

impl Saved {
    pub fn id(&self) -> &str {
        let (Self::Created { id, .. } | Self::AlreadyThere { id, .. }) = self;
        id
    }
}

/// How a problem got its ID.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum IdOutcome {
    AsWanted,
    /// Another problem has this ID, which it would have got.
    Beside(String),
    /// The user had started it, and what they had set stays.
    Filled(Vec<Difference>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SolutionFile {
    Written(PathBuf),
    /// The user's own, which was there first.
    Kept(PathBuf),
}

pub fn save(draft: &Draft, workspace: &Workspace, options: SaveOptions) -> Result<Saved> {
    if render::render(draft).len() as u64 > SpecEditor::MAX_SIZE.0 {
        return Err(Error::input(format!("the spec would be over {}", SpecEditor::MAX_SIZE))
            .help("shorten the title, or give fewer cases validator arguments of their own"));
    }
    let files = files(draft)?;
    // Copying may take long, so it comes before the lock, and the ID is chosen again after it.
    if let IdChoice::Present(id) = choose_id(draft, workspace, options.id)? {
        return Ok(already_there(draft, &workspace.problem(&id)?));
    }
    let (mut staging, mut staged) = (workspace.staging()?, Vec::new());
    for (name, blob) in files {
        let path = staging.new_path();
        blob.write_to(&path, options.stop)?;
        staged.push((name, path));
    }
    let mut transaction = staging.lock()?;
    let (id, filled) = match choose_id(draft, workspace, options.id)? {
        IdChoice::Present(id) => return Ok(already_there(draft, &workspace.problem(&id)?)),
        IdChoice::Free(id) => (id, None),
        IdChoice::Started(id) => {
            // The problem has no cases, so the files that it lacks are those that are staged.
            let merged = merge(draft, &workspace.problem(&id)?, None)?;
            (id, Some(merged.spec))
        }
    };
    let solution = (options.solution)
        .map(|extension| {
            let profile = workspace.profile_for(draft.spec.judge.as_deref())?;
            start_solution(
                &Template::new(&draft.spec, &profile, draft.is_input_provisional),
                workspace,
                &id,
                extension,
                &mut transaction,
            )
        })
        .transpose()?;
    let (spec, folder) = (workspace.spec_path(&id), workspace.path("problems").join(&id));
    for (name, path) in staged {
        transaction.put(path, &folder.join(name), IfExists::Refuse)?;
    }
    // The spec comes last, so that nobody sees the problem without its files.
    match &filled {
        Some(filled) => filled.save(&mut transaction)?,
        None => {
            let text = render::render(&with_free_names(draft, &folder)?);
            transaction.write(&spec, text.as_bytes(), IfExists::Refuse)?;
        }
    }
    transaction.commit()?;
    let outcome = match site::suggested_id(draft) {
        _ if filled.is_some() => {
            IdOutcome::Filled(difference::find(draft, &workspace.problem(&id)?))
        }
        wanted if options.id.is_none() && wanted != id => IdOutcome::Beside(wanted),
        _ => IdOutcome::AsWanted,
    };
    Ok(Saved::Created { id, spec, solution, outcome })
}

/// Renames each inline case whose name a file in the user's `cases/` has already.
fn with_free_names(draft: &Draft, folder: &Path) -> Result<Draft> {
    let on_disk = Cases::in_folder(&folder.join("cases"))?;
    let mut renamed = draft.clone();
    for (index, case) in draft.cases.iter().enumerate() {
        if on_disk.is_taken(&case.name) {
            let is_used = |name: &String| renamed.cases.iter().any(|case| case.name == *name);
            let mut names = (2..).map(|number| format!("{}-{number}", case.name));
            let free = names.find(|name| !on_disk.is_taken(name) && !is_used(name));
            renamed.cases[index].name = free.unwrap_or_default();
        }
    }
    Ok(renamed)
}

fn already_there(draft: &Draft, problem: &Problem) -> Saved {
    Saved::AlreadyThere {
        id: problem.id.clone(),
        cases_differ: !has_only_dialogues(draft, problem) && !has_all_cases(draft, problem),
        differences: difference::find(draft, problem),
    }
}

/// What a draft is to be called.
pub enum IdChoice {
    Free(String),
    /// The user started this problem, and it has no cases yet.
    Started(String),
    /// The workspace has this same problem, under this ID.
    Present(String),
}

/// What [`save()`] would decide, for a caller that has work to do before it.
pub fn choose_id(draft: &Draft, workspace: &Workspace, wanted: Option<&str>) -> Result<IdChoice> {
    let problems = workspace.path("problems");
    if let Some(id) = wanted {
        check_free(&problems, id, !files(draft)?.is_empty())?;
        return Ok(IdChoice::Free(id.to_owned()));
    }
    // A spec that cannot be read matches nothing.
    let matching = |id: &String, candidate| {
        workspace.problem(id).ok().filter(|problem| is_same_problem(draft, problem, candidate))
    };
    if let Some(twin) = workspace.ids()?.iter().find_map(|id| matching(id, Candidate::Any)) {
        let fills = !draft.cases.is_empty() && can_fill(draft, &twin);
        return Ok(if fills { IdChoice::Started(twin.id) } else { IdChoice::Present(twin.id) });
    }
    let id = site::suggested_id(draft);
    Ok(match matching(&id, Candidate::SameId) {
        Some(problem) if can_fill(draft, &problem) => IdChoice::Started(id),
        _ => IdChoice::Free(free_id(&problems, &id)),
    })
}

/// Whether the problem has no cases yet, and the draft brings what can be added to it.
fn can_fill(draft: &Draft, problem: &Problem) -> bool {
    let folder = problem.cases_folder();
    let has_no_files = match folder.read_dir() {
        Ok(mut entries) => entries.next().is_none() && !folder.is_symlink(),
        Err(_) => !is_taken(&folder),
    };
    let spec = SpecEditor::open(&problem.spec_path);
    let has_no_cases = has_no_files && spec.is_ok_and(|it| !it.document().contains_key("case"));
    // A package's programs and tables could collide with the user's.
    let is_plain = draft.helpers.is_empty() && draft.spec.groups.is_empty();
    let brings_something = !draft.cases.is_empty() || draft.spec.url.is_some();
    has_no_cases && is_plain && brings_something && !has_only_dialogues(draft, problem)
}

/// Starts the solution of a problem that has none.
pub fn save_solution(
    problem: &Problem,
    workspace: &Workspace,
    extension: &str,
) -> Result<SolutionFile> {
    problem.input.as_ref().map(Format::new).transpose()?;
    let mut transaction = workspace.transaction()?;
    let solution = start_solution(
        &Template::of_problem(problem),
        workspace,
        &problem.id,
        extension,
        &mut transaction,
    )?;
    transaction.commit()?;
    match solution {
        SolutionFile::Kept(path) => Err(Error::input(format!("{} already exists", path.display()))
            .help("remove it first, to start again from the template")),
        written => Ok(written),
    }
}

/// Starts the problem's solution, or starts it again if the user has not touched it. Gives its
/// path if that changed anything.
pub(super) fn renew_solution(
    problem: &Problem,
    workspace: &Workspace,
    extension: &str,
) -> Result<Option<PathBuf>> {
    let mut transaction = workspace.transaction()?;
    let path = match workspace.find_solution(&problem.id) {
        Some(path) if !workspace.is_untouched(&path) => return Ok(None),
        Some(path) => path,
        None => workspace.path(format!("solutions/{}.{extension}", problem.id)),
    };
    let own = path.extension().and_then(|it| it.to_str()).unwrap_or(extension);
    let text = Template::of_problem(problem).text(workspace, &problem.id, own)?;
    let if_exists = match std::fs::read(&path) {
        Ok(old) if old == text => return Ok(None),
        Ok(_) => IfExists::Replace,
        Err(_) => IfExists::Refuse,
    };
    transaction.write(&path, &text[..], if_exists)?;
    workspace.remember_template(&text);
    transaction.commit().map(|()| Some(path))
}

/// All that goes into `problems/<id>/`, by its path there.
fn files(draft: &Draft) -> Result<Vec<(String, &Blob)>> {
    let mut files: Vec<_> =
        (draft.helpers.iter()).map(|(path, content)| (path.clone(), content)).collect();
    for case in (draft.cases.iter()).filter(|case| render::inline(draft, case).is_none()) {
        files.push((format!("cases/{}.in", case.name), &case.input));
        files.extend((case.answer.iter()).map(|a| (format!("cases/{}.ans", case.name), a)));
    }
    match files.iter().find(|(path, _)| !paths::stays_inside(path)) {
        Some((path, _)) => Err(Error::input(format!("{path:?} cannot be a file of a problem"))
            .help("give it a shorter, plain name")),
        None => Ok(files),
    }
}

fn spec_path(problems: &Path, id: &str) -> PathBuf {
    problems.join(format!("{id}.toml"))
}

/// True of a dangling link too, which a write would follow.
fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn check_free(problems: &Path, id: &str, needs_folder: bool) -> Result<()> {
    check_id(id)?;
    let folder = needs_folder.then(|| problems.join(id));
    let mut wanted = [spec_path(problems, id)].into_iter().chain(folder);
    match wanted.find(|path| is_taken(path)) {
        Some(path) => Err(Error::input(format!("{} already exists", path.display()))
            .help("choose another ID, or remove that problem first")),
        None => Ok(()),
    }
}

fn free_id(problems: &Path, wanted: &str) -> String {
    let mut id = wanted.to_owned();
    let mut number = 1;
    while is_taken(&spec_path(problems, &id)) || is_taken(&problems.join(&id)) {
        number += 1;
        id = format!("{wanted}-{number}");
    }
    id
}

fn start_solution(
    template: &Template,
    workspace: &Workspace,
    id: &str,
    extension: &str,
    transaction: &mut Transaction,
) -> Result<SolutionFile> {
    let text = template.text(workspace, id, extension)?;
    let path = workspace.path(format!("solutions/{id}.{extension}"));
    // A new `.rs` would hide a solution in another language.
    let mut existing = [path.clone()].into_iter().chain(workspace.solution_files(id));
    if let Some(found) = existing.find(|path| is_taken(path)) {
        return Ok(SolutionFile::Kept(found));
    }
    transaction.write(&path, &text[..], IfExists::Refuse)?;
    workspace.remember_template(&text);
    Ok(SolutionFile::Written(path))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::super::testing::{PLAIN, folder, listing, save};
    use super::*;
    use crate::error::Fault;

    const WITH_SOLUTION: SaveOptions = SaveOptions { solution: Some("rs"), ..PLAIN };

    fn draft(title: &str, url: Option<&str>, input: &str) -> Draft {
        let mut draft = Draft::default();
        draft.spec.title = Some(title.into());
        draft.spec.url = url.map(Into::into);
        draft.set_samples(&[(input.into(), Some("1".into()))]);
        draft
    }

    fn outcome(draft: &Draft, root: &Path) -> String {
        match save(draft, root, PLAIN).unwrap() {
            Saved::Created { id, .. } => id,
            Saved::AlreadyThere { id, .. } => format!("has {id}"),
        }
    }

    #[test]
    fn a_shared_title_gives_two_ids_and_a_repeat_gives_none() {
        let root = folder(&[]);
        let big = "9\n".repeat(100);
        let contest = Some("https://codeforces.com/contest/7/problem/A");
        let archive = Some("https://codeforces.com/problemset/problem/7/A");
        let booklet = Some("https://example.org/round.pdf");
        for (title, url, input, expected) in [
            ("Game", None, "1", "game"),
            ("Game", None, &big, "game-2"),
            ("Game", None, "1", "has game"),
            ("Game", None, &big, "has game-2"),
            ("GAME", None, " 1\n\n", "has game"),
            ("A. Nim", contest, "1", "cf7a"),
            ("Nim", archive, "2", "has cf7a"),
            ("One", booklet, "1", "one"),
            ("Two", booklet, "1", "two"),
            ("Two", booklet, "1", "has two"),
            ("Two", Some("https://example.org/other"), "1", "two-2"),
        ] {
            assert_eq!(outcome(&draft(title, url, input), root.path()), expected);
        }
        let input = fs::read_to_string(root.path().join("problems/game-2/cases/sample.in"));
        assert_eq!(input.unwrap(), big);
    }

    #[test]
    fn nothing_of_the_users_is_overwritten_or_hidden() {
        let root = folder(&[("problems/a.toml", "# mine"), ("solutions/b.cpp", "// mine")]);
        let named = |id| {
            let options = SaveOptions { id: Some(id), ..WITH_SOLUTION };
            save(&Draft::default(), root.path(), options)
        };
        assert!(named("a").unwrap_err().message.contains("already exists"));
        assert!(named("../a").unwrap_err().message.contains("cannot be a problem's ID"));
        let kept = Some(SolutionFile::Kept(root.path().join("solutions/b.cpp")));
        assert!(matches!(named("b"), Ok(Saved::Created { solution, .. }) if solution == kept));
        named("c").unwrap();
        // That folder only remembers the template.
        fs::remove_dir_all(root.path().join(".judge")).unwrap();
        assert_eq!(
            listing(root.path()),
            "problems problems/a.toml problems/b.toml problems/c.toml \
             solutions solutions/b.cpp solutions/c.rs"
        );
    }

    #[test]
    fn a_failure_halfway_leaves_nothing() {
        let root = folder(&[]);
        let mut draft = draft("Game", None, &"9\n".repeat(100));
        let stopped = SaveOptions { stop: &|| true, ..WITH_SOLUTION };
        let error = save(&draft, root.path(), stopped).unwrap_err();
        assert_eq!(error.fault, Fault::Interrupted);
        draft.cases[0].answer = Some(Blob::of_file(root.path().join("gone"), 1));
        assert!(save(&draft, root.path(), WITH_SOLUTION).is_err());
        draft.cases[0].name = "../../out".into();
        assert!(save(&draft, root.path(), WITH_SOLUTION).is_err());
        assert_eq!(listing(root.path()), "problems");
    }
}
