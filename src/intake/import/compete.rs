//! A cargo-compete test suite.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::time::Duration;

use super::glob;
use super::tree::Tree;
use super::yaml::{self, Yaml};
use crate::error::{Error, Result};
use crate::intake::blob::Blob;
use crate::intake::{Draft, DraftCase, Note, leftovers, paths};
use crate::units::parse_time;
use crate::workspace::{CompareMode, Tolerance};

pub fn read(path: &Path, text: &str) -> Result<Draft> {
    let suite = yaml::parse(path, text)?;
    let mut draft = Draft::default();
    match suite.text_at("type") {
        Some("Batch") => {}
        Some("Interactive") => draft.spec.is_interactive = true,
        _ => {
            let cause = "not a cargo-compete test suite: its `type` must be Batch or Interactive";
            return Err(suite.error(cause).help("to import a package, give its folder"));
        }
    }
    draft.spec.time_limit = suite.parsed("timelimit", summed_time)?;
    if let Some(mode) = suite.get("match") {
        read_match(mode, &mut draft)?;
    }
    for case in suite.list_at("cases") {
        read_case(case, &mut draft)?;
    }
    for extension in suite.list_at("extend") {
        read_extension(extension, path.parent().unwrap_or(path), &mut draft)?;
    }
    let mut taken = HashSet::new();
    for (case, number) in draft.cases.iter_mut().zip(1..) {
        while !taken.insert(case.name.clone()) {
            case.name = format!("{}-{number}", case.name);
        }
    }
    Ok(draft)
}

/// `2s 500ms`.
fn summed_time(text: &str) -> Result<Duration, String> {
    parse_time(text).or_else(|cause| match text.split_once(' ') {
        Some((first, second)) => Ok(parse_time(first)? + parse_time(second)?),
        None => Err(cause),
    })
}

fn read_match(mode: &Yaml, draft: &mut Draft) -> Result<()> {
    match (mode.as_text(), mode.get("Float")) {
        (Some("Exact"), _) => draft.spec.compare = Some(CompareMode::Exact),
        (Some("Lines"), _) => draft.spec.compare = Some(CompareMode::Lines),
        (Some("SplitWhitespace"), _) => draft.spec.compare = Some(CompareMode::Tokens),
        (_, Some(errors)) => {
            let bound = |key| errors.parsed(key, yaml::positive);
            let tolerance = Tolerance::new(bound("absolute_error")?, bound("relative_error")?);
            draft.spec.compare = tolerance.is_none().then_some(CompareMode::Tokens);
            draft.spec.tolerance = tolerance;
        }
        _ => draft.cannot_honour("the suite's `match`", "name a `checker` in the spec"),
    }
    Ok(())
}

fn read_case(case: &Yaml, draft: &mut Draft) -> Result<()> {
    let missing = || case.error("this case has no `in`").help("give it one, if only `in: ''`");
    let name = case.text_at("name").and_then(paths::slug);
    let name = name.unwrap_or_else(|| (draft.cases.len() + 1).to_string());
    if case.get("timelimit").or(case.get("match")).is_some() {
        draft.cannot_honour(format!("the settings of case {name}"), "the suite's hold for it");
    }
    let mut text = |node: &Yaml| {
        let cleaned = leftovers::without_html(node.text()?);
        if cleaned != node.text()? && !draft.notes.contains(&leftovers::note()) {
            draft.notes.push(leftovers::note());
        }
        Ok::<_, Error>(Blob::of_text(cleaned))
    };
    let (input, answer) =
        (text(case.get("in").ok_or_else(missing)?)?, case.get("out").map(text).transpose()?);
    draft.cases.push(DraftCase { name, input, answer });
    Ok(())
}

/// Cases in files: `{ type: Text, path: ./a, in: /in/*.txt, out: /out/*.txt }`.
fn read_extension(extension: &Yaml, beside: &Path, draft: &mut Draft) -> Result<()> {
    let (Some("Text"), Some(folder)) = (extension.text_at("type"), extension.text_at("path"))
    else {
        draft.cannot_honour("an `extend` entry that names no files", "its cases are left out");
        return Ok(());
    };
    let folder = folder.trim_start_matches("./").trim_end_matches('/');
    if !paths::stays_inside(folder) {
        let cause = format!("`{folder}` is not a folder beside the suite");
        return Err(extension.error(&cause).help("import that folder by itself"));
    }
    // cargo-compete writes this entry into every suite, whether or not the folder exists.
    let folder = beside.join(folder);
    if !folder.is_dir() {
        return Ok(());
    }
    let tree = Tree::of_folder(&folder)?;
    let matching = |key| -> Result<BTreeMap<String, (&str, &Blob)>> {
        let pattern =
            extension.parsed(key, |text| glob::compile(text).ok_or("it is no pattern".into()))?;
        let named = |(path, content)| {
            let found = pattern.as_ref()?.captures(path)?;
            let stars = Vec::from_iter(found.iter().skip(1).flatten().map(|star| star.as_str()));
            Some((if stars.is_empty() { "case".into() } else { stars.join("/") }, (path, content)))
        };
        Ok(tree.under("").filter_map(named).collect())
    };
    let mut answers = matching("out")?;
    for (name, (_, input)) in matching("in")? {
        let answer = answers.remove(&name).map(|(_, answer)| answer.clone());
        draft.cases.push(DraftCase { name, input: input.clone(), answer });
    }
    let unpaired = answers.values().map(|(path, _)| (*path).to_owned()).collect();
    draft.notes.extend(Note::listing(unpaired, Note::Unpaired).into_iter().chain(tree.refusals()));
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::intake::import;
    use crate::intake::testing::{assert_tells, cases, folder};
    use crate::workspace::Tolerance;

    const SUITE: &str = "---
type: Batch
timelimit: 2s 500ms
match:
  Float: {relative_error: 1e-8, absolute_error: ~}
cases:
  - name: sample1
    in: |
      007
    out: |
      0.5
  - {name: sample1, in: x}
extend:
  - {type: Text, path: ./a, in: /in/*.txt, out: /out/*.txt}
  - {type: Text, path: ./absent, in: /in/*.txt, out: /out/*.txt}
  - type: SystemTestCases
";

    #[test]
    fn a_suite_gives_its_cases_and_those_it_points_to() {
        let root = folder(&[("a.yml", SUITE), ("a/in/big.txt", "1"), ("a/out/big.txt", "2")]);
        let draft = import(&root.path().join("a.yml")).unwrap();
        assert_eq!(cases(&draft), ["sample1: 007\n => 0.5\n", "sample1-2: x => ?", "big: 1 => 2"]);
        assert_eq!(draft.spec.tolerance, Tolerance::new(None, Some(1e-8)));
        assert_tells(&draft, &["2.5 s", "no answer for sample1-2", "names no files"]);
    }

    #[test]
    fn each_star_is_part_of_a_name_and_html_goes_with_a_note() {
        let suite = "type: Batch\ncases: [{in: a<br>b}]
extend: [{type: Text, path: a, in: /in/*/*.txt}]";
        let root = folder(&[("a.yml", suite), ("a/in/g/1.txt", "1"), ("a/in/g/2.txt", "2")]);
        let draft = import(&root.path().join("a.yml")).unwrap();
        assert_eq!(cases(&draft), ["1: a\nb => ?", "g/1: 1 => ?", "g/2: 2 => ?"]);
        assert_tells(&draft, &["HTML such as"]);
    }

    #[test]
    fn a_bad_value_is_pointed_at() {
        let root = folder(&[("a.yml", "type: Batch\ntimelimit: soon")]);
        let error = import(&root.path().join("a.yml")).unwrap_err().to_string();
        assert!(error.contains("a.yml:2:12: `timelimit` cannot be `soon`"), "{error}");
    }
}
