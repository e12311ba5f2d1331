//! Checkers, interactors, validators and submissions that come with a problem's cases.

use regex_lite::Regex;

use super::tree::Tree;
use crate::check::Tolerance;
use crate::error::Result;
use crate::intake::blob::Blob;
use crate::intake::{Draft, paths};
use crate::workspace::{CompareMode, Language};

pub fn language_of(path: &str) -> Option<&'static Language> {
    Language::built_in().iter().find(|language| language.has_extension(paths::extension(path)))
}

pub fn is_source(path: &str) -> bool {
    language_of(path).is_some()
}

pub fn is_header(path: &str) -> bool {
    matches!(paths::extension(path), "h" | "hh" | "hpp" | "hxx")
}

/// The headers in the folder of the file at `path`.
pub fn headers_beside<'a>(tree: &'a Tree, path: &str) -> impl Iterator<Item = (&'a str, &'a Blob)> {
    let folder = paths::split_folder(path).0;
    (tree.under(folder))
        .filter(move |(other, _)| is_header(other) && paths::split_folder(other).0 == folder)
}

/// Whether one of a program's `files` includes `testlib.h`, which is not beside it.
pub fn lacks_testlib(tree: &Tree, files: &[(&str, &Blob)]) -> Result<bool> {
    let is_testlib = |path: &str| paths::split_folder(path).1 == "testlib.h";
    for (path, blob) in files.iter().filter(|(path, _)| is_source(path)) {
        let mut others = headers_beside(tree, path).chain(files.iter().copied());
        if mentions(blob, "\"testlib.h\"")? && !others.any(|(path, _)| is_testlib(path)) {
            return Ok(true);
        }
    }
    Ok(false)
}

pub fn mentions(source: &Blob, text: &str) -> Result<bool> {
    Ok(memchr::memmem::find(&source.read_bytes()?, text.as_bytes()).is_some())
}

/// Whether C or C++ code calls `function`. A comment, a string or a pasted testlib does not.
pub fn calls(source: &Blob, function: &str) -> Result<bool> {
    const SKIPPED: &str = r#"//[^\n]*|(?s:/\*.*?\*/)|"(?:\\.|[^"\\\n])*"|'"'|void\s+\w+"#;
    let pattern = Regex::new(&format!(r"{SKIPPED}|\b({function})\s*\(")).expect("it is a name");
    Ok(mentions(source, function)? && {
        let bytes = source.read_bytes()?;
        pattern.captures_iter(&String::from_utf8_lossy(&bytes)).any(|it| it.get(1).is_some())
    })
}

/// Copies a testlib program and the headers beside it, and gives its name among the helpers.
pub fn take_testlib(tree: &Tree, path: &str, draft: &mut Draft) -> Result<Option<String>> {
    let Some(source) = tree.get(path).filter(|_| is_source(path)) else {
        draft.cannot_honour(
            format!("the program {path}"),
            "it is missing, or in an unknown language",
        );
        return Ok(None);
    };
    let name = |path| paths::split_folder(path).1.to_owned();
    for (path, content) in headers_beside(tree, path).chain([(path, source)]) {
        draft.helpers.insert(name(path), content.clone());
    }
    if mentions(source, "testlib.h")? && !draft.helpers.contains_key("testlib.h") {
        draft.cannot_honour(
            format!("{path} yet"),
            "put testlib.h beside it in the problem's folder",
        );
    }
    Ok(Some(name(path)))
}

/// Whether `holds` of the source of the checker or of the interactor, and one of `words`.
pub fn in_jury(
    draft: &Draft,
    holds: fn(&Blob, &str) -> Result<bool>,
    words: &[&str],
) -> Result<bool> {
    let names = draft.spec.checker.iter().chain(&draft.spec.interactor);
    for source in names.filter_map(|name| draft.helpers.get(name)) {
        for word in words {
            if holds(source, word)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// A guess from the source, which errs towards yes.
pub fn may_give_points(draft: &Draft) -> Result<bool> {
    Ok(in_jury(draft, calls, &["quitp", "_pc"])?
        || in_jury(draft, mentions, &["\"points", "'points", "(_points", "partially correct"])?)
}

/// Sets the comparison that does the work of a checker that comes with testlib.
pub fn take_standard_checker(name: &str, draft: &mut Draft) {
    let within = |absolute, relative| Some(Tolerance { absolute, relative, exact_integers: false });
    let (mode, tolerance) = match name {
        "fcmp" => (CompareMode::Exact, None),
        "lcmp" => (CompareMode::TokenLines, None),
        "wcmp" | "ncmp" | "icmp" | "hcmp" | "yesno" | "nyesno" | "caseicmp" | "casencmp"
        | "casewcmp" => (CompareMode::Tokens, None),
        "acmp" | "rcmp" => (CompareMode::Tokens, within(1.5e-6, 0.0)),
        "rncmp" => (CompareMode::Tokens, within(1.5e-5, 0.0)),
        "rcmp4" => (CompareMode::Tokens, within(1e-4, 1e-4)),
        "rcmp6" | "dcmp" => (CompareMode::Tokens, within(1e-6, 1e-6)),
        "rcmp9" => (CompareMode::Tokens, within(1e-9, 1e-9)),
        _ => {
            let what = format!("the checker `{name:.40}`");
            return draft.cannot_honour(what, "set `compare` or `checker` in the spec");
        }
    };
    (draft.spec.compare, draft.spec.tolerance) = (Some(mode), tolerance);
    draft.spec.ignore_case = name.ends_with("yesno");
}
