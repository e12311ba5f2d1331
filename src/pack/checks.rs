//! Builds the text that a judge gets, and finds what that judge may object to.

use std::path::Path;

use super::rust_version::{self, NewItem};
use super::{dialect, differences};
use crate::bundle::Reason;
use crate::compile::{Build, Builder, Mode, Submission};
use crate::error::{Error, Result};
use crate::units::Size;
use crate::verdict::Verdict;
use crate::workspace::{Library, Origin, Problem, Profile};

/// The class that most judges start a Java program by.
pub const MAIN_CLASS: &str = "Main";

/// What the user should know before sending a submission. None of it stops the packing.
pub enum Concern {
    /// The judge was last seen without Rust.
    NoRust,
    /// The judge was last seen without this other language.
    NotOffered(String),
    Refusal(dialect::Refusal),
    Difference(differences::Difference),
    /// The judge may not define `ONLINE_JUDGE`, and without that macro a case gets this verdict.
    NeedsOnlineJudge(Verdict),
    OverUnverifiedLimit(Size),
    UnverifiedCrate(Library),
    /// These crates are bundled, though `judge.toml` does not list them.
    Unlisted(Vec<Library>),
    /// The judge's own crate is linked, though `judge.toml` asks for another version of it.
    OtherVersion {
        listed: Library,
        provided: Library,
    },
    OtherClass(String),
    NewItem(NewItem),
    /// Why the standard library's items were not compared with the judge's version.
    VersionUnchecked(&'static str),
}

/// The size that the text is shrunk towards.
pub fn size_goal(profile: &Profile, minify: bool) -> Option<Size> {
    if minify { Some(Size(0)) } else { profile.source_limit }
}

/// Builds the text that would be sent, alone in an empty folder.
pub fn build(
    builder: &Builder,
    solution: &Path,
    profile: &Profile,
    goal: Option<Size>,
) -> Result<(Submission, Build)> {
    refuse_folder(solution)?;
    let mut profile = profile.clone();
    profile.rustc = rust_version::installed(builder, &profile);
    profile.drops_local_macros = true;
    builder.submission(solution, &profile, goal, Mode::Release)
}

/// Why the items or headers that `name` means are in that text. There is at least one.
pub fn explain(
    builder: &Builder,
    solution: &Path,
    profile: &Profile,
    goal: Option<Size>,
    name: &str,
) -> Result<Vec<Reason>> {
    refuse_folder(solution)?;
    let reasons = builder.explain(solution, profile, goal, name)?;
    if reasons.is_empty() {
        let message =
            format!("the libraries that {} uses have nothing named `{name}`", solution.display());
        return Err(Error::input(message)
            .help("give an item, such as `Dsu` or `dsu::Dsu::merge`, a crate, or a header"));
    }
    Ok(reasons)
}

fn refuse_folder(solution: &Path) -> Result<()> {
    if solution.is_dir() {
        let message = format!("{} is a folder, and a judge takes one file", solution.display());
        return Err(Error::input(message).help("name its main file with --solution"));
    }
    Ok(())
}

/// The limit that the judge is sure to reject `submission` for.
pub fn broken_limit(submission: &Submission, profile: &Profile) -> Option<Size> {
    exceeded_limit(submission, profile).filter(|_| profile.is_verified("source_limit"))
}

fn exceeded_limit(submission: &Submission, profile: &Profile) -> Option<Size> {
    profile.source_limit.filter(|&limit| submission.size() > limit)
}

/// For a submission that compiles, and has no [`broken_limit`].
pub fn concerns(
    builder: &Builder,
    submission: &Submission,
    profile: &Profile,
) -> Result<Vec<Concern>> {
    let mut concerns = Vec::new();
    if !submission.unlisted.is_empty() {
        concerns.push(Concern::Unlisted(submission.unlisted.clone()));
    }
    for provided in &submission.provided {
        let mut listed = builder.workspace.config.libraries.iter();
        if let Some(listed) = listed.find(|listed| is_other_version(listed, provided)) {
            let (listed, provided) = (listed.clone(), provided.clone());
            concerns.push(Concern::OtherVersion { listed, provided });
        }
    }
    if !profile.is_verified("crates") {
        concerns.extend(submission.provided.iter().cloned().map(Concern::UnverifiedCrate));
    }
    if submission.language().is_rust() {
        match &profile.rust_version {
            _ if !profile.offers_rust => concerns.push(Concern::NoRust),
            Some(_) if rust_version::installed(builder, profile).is_some() => {}
            Some(version) => match rust_version::newer_items(builder, submission, version)? {
                Ok(items) => concerns.extend(items.into_iter().map(Concern::NewItem)),
                Err(cause) => concerns.push(Concern::VersionUnchecked(cause)),
            },
            None if profile.name.is_some() => {
                concerns.push(Concern::VersionUnchecked("the profile has no `rust_version`"));
            }
            None => {}
        }
    }
    let name = &submission.language().name;
    if !profile.offers(name) {
        let name = if name == "pypy" && !profile.offers("python") { "python" } else { name };
        concerns.push(Concern::NotOffered(name.to_owned()));
    }
    concerns.extend(
        differences::find(builder, submission, profile)?.into_iter().map(Concern::Difference),
    );
    concerns
        .extend(dialect::refusals(builder, submission, profile)?.into_iter().map(Concern::Refusal));
    let class = submission.class().filter(|&class| class != MAIN_CLASS);
    concerns.extend(class.map(str::to_owned).map(Concern::OtherClass));
    concerns.extend(exceeded_limit(submission, profile).map(Concern::OverUnverifiedLimit));
    Ok(concerns)
}

/// The differences of the judge's machine that `judge run` has not named yet for this problem.
pub fn new_differences(
    builder: &Builder,
    problem: &Problem,
    submission: &Submission,
) -> Result<Vec<Concern>> {
    let profile = &problem.profile;
    let (workspace, id) = (builder.workspace, &*problem.id);
    let is_new = |what: &str| workspace.is_first_time(&[id, &profile.title, what]);
    let signs = profile.name.as_ref().map(|_| differences::signs(submission, profile).join("\n"));
    let Some(signs) = signs.filter(|it| !it.is_empty()).map(|it| format!("signs {it}")) else {
        return Ok(Vec::new());
    };
    if workspace.has_seen(&[id, &profile.title, &signs]) {
        return Ok(Vec::new());
    }
    let found = differences::find(builder, submission, profile)?.into_iter();
    is_new(&signs);
    Ok(found.filter(|it| is_new(&format!("{:?}", it.cause))).map(Concern::Difference).collect())
}

/// Whether they differ in a part of the version that both give: `0.14` is no other than `=0.14.0`.
fn is_other_version(listed: &Library, provided: &Library) -> bool {
    fn parts(library: &Library) -> impl Iterator<Item = &str> {
        let version = match &library.origin {
            Origin::Registry { version, .. } => version.trim_start_matches(['=', '^', '~', ' ']),
            Origin::Path(_) => "*",
        };
        version.split('.').take_while(|&part| part != "*")
    }
    listed.name == provided.name && parts(listed).zip(parts(provided)).any(|(a, b)| a != b)
}
