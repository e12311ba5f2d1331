//! Writing a draft into a workspace: all of it or nothing, and never over another file.

use std::path::{Path, PathBuf};

use super::content::Content;
use super::draft::Draft;
use super::spec::LARGEST_SPEC;
use super::staging::{Undo, stage, write_folder};
use super::{Difference, difference, duplicate, fill, names, site, spec, template};
use crate::error::{Error, IoContext, Result};
use crate::files::{self, IfExists};
use crate::workspace::{Problem, check_id};

#[derive(Clone, Copy)]
pub struct SaveOptions<'a> {
    /// The ID to use, which must be free. With none, one is chosen: a problem that is already in
    /// the workspace is not written again, and one that waits for its cases is filled in.
    pub id: Option<&'a str>,
    /// The extension of the solution to start from a template, if one is wanted.
    pub solution: Option<&'a str>,
    /// Asked between pieces of a large file.
    pub stop: &'a dyn Fn() -> bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Saved {
    Created {
        id: String,
        spec: PathBuf,
        solution: Option<Solution>,
        placing: Placing,
    },
    /// The same problem arrived before. Nothing was written.
    AlreadyThere {
        id: String,
        cases_differ: bool,
        differences: Vec<Difference>,
    },
}

/// How a problem came by its ID.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Placing {
    AsWanted,
    /// Another problem has this ID, which it would have got.
    Beside(String),
    /// The user had started it, and what they had set stays.
    Filled(Vec<Difference>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Solution {
    Written(PathBuf),
    /// The user's own, which was there first.
    Kept(PathBuf),
}

/// Writes `draft` into the workspace at `root`.
pub fn save(draft: &Draft, root: &Path, options: SaveOptions) -> Result<Saved> {
    let problems = root.join("problems");
    let files = files(draft)?;
    let text = spec::render(draft);
    if text.len() as u64 > LARGEST_SPEC.0 {
        return Err(
            Error::input(format!("the spec would be over {LARGEST_SPEC}"))
                .help("shorten the title, or give fewer cases validator arguments of their own"),
        );
    }
    let id = match choose_id(draft, root, options.id)? {
        Choice::Free(id) => id,
        Choice::Started { id, filled_spec } => {
            return fill_in(draft, root, id, &filled_spec, options);
        }
        Choice::Present(id) => {
            let cases_differ = !duplicate::has_cases(&problems, &id, draft);
            let differences = differences(draft, &spec_path(&problems, &id));
            return Ok(Saved::AlreadyThere {
                id,
                cases_differ,
                differences,
            });
        }
    };

    let mut undo = Undo::default();
    undo.create_folder(&problems)?;
    let staged_spec = stage(&problems, text.as_bytes())?;
    let solution = (options.solution)
        .map(|extension| start_solution(draft, root, &id, extension, &mut undo))
        .transpose()?;
    if !files.is_empty() {
        let folder = problems.join(&id);
        write_folder(&files, &problems, &folder, options.stop)?;
        undo.trees.push(folder);
    }
    // The spec comes last: the problem exists from this moment on.
    let spec = spec_path(&problems, &id);
    staged_spec
        .persist_noclobber(&spec)
        .cannot("create", &spec)?;
    undo.cancel();
    let placing = match site::suggested_id(draft) {
        wanted if options.id.is_none() && wanted != id => Placing::Beside(wanted),
        _ => Placing::AsWanted,
    };
    Ok(Saved::Created {
        id,
        spec,
        solution,
        placing,
    })
}

fn fill_in(
    draft: &Draft,
    root: &Path,
    id: String,
    text: &str,
    options: SaveOptions,
) -> Result<Saved> {
    let problems = root.join("problems");
    let mut undo = Undo::default();
    let solution = (options.solution)
        .map(|extension| start_solution(draft, root, &id, extension, &mut undo))
        .transpose()?;
    let cases: Vec<_> = (files(draft)?.into_iter())
        .filter_map(|(path, content)| Some((path.strip_prefix("cases/")?.to_owned(), content)))
        .collect();
    if !cases.is_empty() {
        undo.create_folder(&problems.join(&id))?;
        let folder = problems.join(&id).join("cases");
        write_folder(&cases, &problems, &folder, options.stop)?;
        undo.trees.push(folder);
    }
    let spec = spec_path(&problems, &id);
    files::write(&spec, text.as_bytes(), IfExists::Replace)?;
    undo.cancel();
    let placing = Placing::Filled(differences(draft, &spec));
    Ok(Saved::Created {
        id,
        spec,
        solution,
        placing,
    })
}

fn differences(draft: &Draft, spec: &Path) -> Vec<Difference> {
    duplicate::read_spec(spec).map_or(Vec::new(), |saved| difference::find(draft, &saved, spec))
}

/// What a draft is to be called.
pub enum Choice {
    Free(String),
    /// The user started this problem, and it has no cases yet.
    Started {
        id: String,
        filled_spec: String,
    },
    /// The workspace has this very problem, under this ID.
    Present(String),
}

/// What [`save()`] would decide, for a caller that has work to do before it.
pub fn choose_id(draft: &Draft, root: &Path, wanted: Option<&str>) -> Result<Choice> {
    let problems = root.join("problems");
    if let Some(id) = wanted {
        check_free(&problems, id, !files(draft)?.is_empty())?;
        return Ok(Choice::Free(id.to_owned()));
    }
    let twin = duplicate::find(&problems, draft);
    let id = twin.clone().unwrap_or_else(|| site::suggested_id(draft));
    let is_repeat = twin.is_some() && draft.cases.is_empty();
    Ok(match fill::filled_spec(draft, &spec_path(&problems, &id)) {
        Some(filled_spec) if !is_repeat => Choice::Started { id, filled_spec },
        _ if twin.is_some() => Choice::Present(id),
        _ => Choice::Free(free_id(&problems, &id)),
    })
}

/// Starts the solution of a problem that has none.
pub fn save_solution(problem: &Problem, root: &Path, extension: &str) -> Result<Solution> {
    let draft = Draft {
        interactive: problem.is_interactive,
        input_file: problem.input_file.clone(),
        output_file: problem.output_file.clone(),
        ..Draft::default()
    };
    let mut undo = Undo::default();
    let solution = start_solution(&draft, root, &problem.id, extension, &mut undo)?;
    undo.cancel();
    match solution {
        Solution::Kept(path) => Err(Error::input(format!("{} already exists", path.display()))
            .help("remove it first, to start again from the template")),
        written => Ok(written),
    }
}

/// All that goes into `problems/<id>/`, by its path there.
fn files(draft: &Draft) -> Result<Vec<(String, &Content)>> {
    let mut files: Vec<_> = (draft.helpers.iter())
        .map(|(path, content)| (path.clone(), content))
        .collect();
    for case in (draft.cases.iter()).filter(|case| spec::inline(draft, case).is_none()) {
        files.push((format!("cases/{}.in", case.name), &case.input));
        files.extend((case.answer.iter()).map(|a| (format!("cases/{}.ans", case.name), a)));
    }
    match files.iter().find(|(path, _)| !names::stays_inside(path)) {
        Some((path, _)) => Err(
            Error::input(format!("{path:?} cannot be a file of a problem"))
                .help("give it a shorter, plain name"),
        ),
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
    draft: &Draft,
    root: &Path,
    id: &str,
    extension: &str,
    undo: &mut Undo,
) -> Result<Solution> {
    let folder = root.join("solutions");
    // A new `.rs` would hide a solution in another language.
    let mut languages = [extension].into_iter().chain(super::SOURCE_EXTENSIONS);
    let text = template::text(root, extension, draft)?;
    let path_for = |extension: &str| folder.join(format!("{id}.{extension}"));
    if let Some(found) = languages.find(|extension| is_taken(&path_for(extension))) {
        return Ok(Solution::Kept(path_for(found)));
    }
    let path = path_for(extension);
    undo.create_folder(&folder)?;
    (stage(&folder, &text)?.persist_noclobber(&path)).cannot("create", &path)?;
    undo.files.push(path.clone());
    Ok(Solution::Written(path))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::super::testing::{PLAIN, folder, listing};
    use super::*;
    use crate::error::Fault;

    const WITH_SOLUTION: SaveOptions = SaveOptions {
        solution: Some("rs"),
        ..PLAIN
    };

    fn draft(title: &str, url: Option<&str>, input: &str) -> Draft {
        let mut draft = Draft {
            title: Some(title.into()),
            url: url.map(Into::into),
            ..Draft::default()
        };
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
        let root = folder(&[
            ("problems/a.toml", "# mine"),
            ("solutions/b.cpp", "// mine"),
        ]);
        let named = |id| {
            let options = SaveOptions {
                id: Some(id),
                ..WITH_SOLUTION
            };
            save(&Draft::default(), root.path(), options)
        };
        assert!(named("a").unwrap_err().message.contains("already exists"));
        assert!(
            named("../a")
                .unwrap_err()
                .message
                .contains("cannot be a problem's ID")
        );
        let kept = Some(Solution::Kept(root.path().join("solutions/b.cpp")));
        assert!(matches!(named("b"), Ok(Saved::Created { solution, .. }) if solution == kept));
        named("c").unwrap();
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
        let stopped = SaveOptions {
            stop: &|| true,
            ..WITH_SOLUTION
        };
        let error = save(&draft, root.path(), stopped).unwrap_err();
        assert_eq!(error.fault, Fault::Interrupted);
        draft.cases[0].answer = Some(Content::of_file(root.path().join("gone"), 1));
        assert!(save(&draft, root.path(), WITH_SOLUTION).is_err());
        draft.cases[0].name = "../../out".into();
        assert!(save(&draft, root.path(), WITH_SOLUTION).is_err());
        assert_eq!(listing(root.path()), "");
    }
}
