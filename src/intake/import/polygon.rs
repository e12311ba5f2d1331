//! The `problem.xml` of a Polygon package.

use std::collections::{BTreeMap, HashMap};

use roxmltree::{Document, Node, ParsingOptions};

use super::pairing;
use super::programs::{calls, in_jury, lacks_testlib, may_give_points, mentions, take_testlib};
use super::subtasks::{self, ListedSubtask, parse_points};
use super::tree::Tree;
use crate::error::{Error, Place, Result};
use crate::intake::{Draft, DraftCase, Item, Note};
use crate::units::{Size, parse_time};
use crate::workspace::{Objective, PointsScale, Scoring, ValidatorArgs};

/// The name of the test set that is judged.
const TESTS: &str = "tests";

/// The elements named `tag` anywhere under `node`.
fn all<'a>(node: Node<'a, 'a>, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.descendants().filter(move |it| it.has_tag_name(tag))
}

fn attribute<'a>(node: Node<'a, 'a>, name: &str) -> Option<&'a str> {
    node.attribute(name).map(str::trim).filter(|text| !text.is_empty())
}

/// Whether the tree is such a package. Other formats have a `problem.xml` too.
pub fn read(tree: &Tree, draft: &mut Draft) -> Result<bool> {
    let Some(file) = tree.get("problem.xml") else {
        return Ok(false);
    };
    let xml = file.read_text()?;
    if !xml.contains("<testset") {
        return Ok(false);
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(&xml, options).map_err(|error| {
        let place = Place {
            path: file.origin(),
            line: error.pos().row as usize,
            column: error.pos().col as usize,
        };
        Error::input(format!("not XML: {error}"))
            .at(place)
            .help("download the package again, or correct the file")
    })?;
    let problem = document.root_element();
    let tests = all(problem, "testset").find(|set| set.attribute("name") == Some(TESTS));
    let of_tests = |tag| Some(all(tests?, tag).next()?.text()?.trim());
    let (Some(tests), Some(test_count)) = (tests, of_tests("test-count")) else {
        return Ok(false);
    };
    draft.name = attribute(problem, "short-name").map(Into::into);
    let english = all(problem, "name").filter(|it| it.attribute("language") == Some("english"));
    let title = (english.chain(all(problem, "name"))).find_map(|name| attribute(name, "value"));
    draft.spec.title = title.map(|title| format!("{title:.1000}"));
    if let Some(text) = of_tests("time-limit") {
        match parse_time(&format!("{text} ms")) {
            Ok(limit) => draft.spec.time_limit = Some(limit),
            Err(_) => draft.notes.push(Note::Unreadable(Item::TimeLimit, text.into())),
        }
    }
    if let Some(text) = of_tests("memory-limit") {
        match Size::parse(text, Size(1)) {
            Ok(limit) => draft.spec.memory_limit = Some(limit),
            Err(_) => draft.notes.push(Note::Unreadable(Item::MemoryLimit, text.into())),
        }
    }
    let judging = all(problem, "judging").next();
    let file = |name| attribute(judging?, name).filter(|name| !name.starts_with("std"));
    draft.set_files(file("input-file"), file("output-file"));

    let source = |tag| attribute(all(all(problem, tag).next()?, "source").next()?, "path");
    if let Some(path) = source("checker") {
        draft.spec.checker = take_testlib(tree, path, draft)?;
    }
    if let Some(path) = source("interactor") {
        draft.spec.is_interactive = true;
        draft.spec.interactor = take_testlib(tree, path, draft)?;
    }
    // The package also has samples among its statements, and much else.
    pairing::pair(tree.under("tests/")).finish(draft);
    take_groups(tests, draft);
    take_points_scale(judging, tests, draft)?;
    take_validators(tree, problem, draft)?;
    tell_groups(tests, draft)?;
    let sets = judging.into_iter().flat_map(|judging| all(judging, "testset"));
    for name in sets.filter_map(|set| attribute(set, "name")).filter(|name| *name != TESTS) {
        draft.cannot_honour(format!("the test set `{name:.40}`"), "only `tests` is taken");
    }
    let runs = judging.and_then(|judging| attribute(judging, "run-count"));
    if let Some(runs) = runs.filter(|runs| *runs != "1") {
        let what = format!("run-count=\"{runs:.9}\"");
        draft.cannot_honour(what, "a solution runs once on each case");
    }
    // Polygon compiles such a resource together with each solution.
    let is_grader =
        |file: &Node| all(*file, "asset").any(|it| it.attribute("name") == Some("solution"));
    for path in all(problem, "file").filter(is_grader).filter_map(|it| attribute(it, "path")) {
        draft.cannot_honour(format!("the grader {path}"), "a solution is built alone");
    }
    if test_count.parse().is_ok_and(|count: usize| count > draft.cases.len()) {
        let what = format!("all {test_count} tests");
        draft.cannot_honour(what, "the package lacks the generated ones; get the full package");
    }
    if all(problem, "solution").next().is_some() {
        draft.cannot_honour("the package's solutions", "list those you want under [expect]");
    }
    Ok(true)
}

fn take_validators(tree: &Tree, problem: Node, draft: &mut Draft) -> Result<()> {
    let sources = all(problem, "validator").filter_map(|it| all(it, "source").next());
    for path in sources.filter_map(|source| attribute(source, "path")) {
        if tree.get(path).map_or(Ok(false), |source| lacks_testlib(tree, &[(path, source)]))? {
            draft.cannot_honour(path, "testlib.h is missing, so left out");
        } else {
            let name = take_testlib(tree, path, draft)?;
            draft.spec.validators.extend(name);
        }
    }
    Ok(())
}

/// The name in the spec. A case has a number for its name, so a group must not.
fn group_name(name: &str) -> String {
    match name.bytes().all(|byte| byte.is_ascii_digit()) {
        true => format!("subtask-{name}"),
        false => name.trim_matches('/').to_owned(),
    }
}

fn points(node: Node, draft: &mut Draft) -> Option<f64> {
    let text = attribute(node, "points")?;
    let refuse = |_: &_| {
        draft.cannot_honour(format!("points=\"{text:.40}\""), "it is not a number from 0 up")
    };
    parse_points(text).inspect_err(refuse).ok()
}

fn take_groups(tests: Node, draft: &mut Draft) {
    let numbered = |case: &DraftCase| Some((case.name.parse().ok()?, case.name.clone()));
    let mut case_of: HashMap<usize, _> = draft.cases.iter().filter_map(numbered).collect();
    // A test that the package lacks has no case, but its points count in a complete group.
    let mut members = BTreeMap::<_, Vec<_>>::new();
    for (test, number) in all(tests, "test").zip(1..) {
        let member = (case_of.remove(&number), points(test, draft));
        members.entry(attribute(test, "group")).or_default().push(member);
    }
    let declared = all(tests, "group").filter_map(|it| Some((attribute(it, "name")?, it)));
    let declared: HashMap<_, _> = declared.collect();
    let mut listed = Vec::new();
    for (name, members) in members {
        let group = name.and_then(|name| declared.get(name)).copied();
        let of_tests = members.iter().filter_map(|it| it.1).reduce(|a, b| a + b);
        if name.is_none() && of_tests.is_none_or(|points| points == 0.0) {
            continue;
        }
        let whole = group.and_then(|it| points(it, draft)).or(of_tests).unwrap_or(0.0);
        let scoring = match group.and_then(|it| attribute(it, "points-policy")) {
            Some("complete-group") => Scoring::Min,
            _ => Scoring::Sum,
        };
        let worth = |own: Option<f64>| match scoring {
            Scoring::Min => whole,
            Scoring::Sum if of_tests.is_none() => whole / members.len() as f64,
            Scoring::Sum => own.unwrap_or(0.0),
        };
        let needs = group.into_iter().flat_map(|group| all(group, "dependency"));
        listed.push(ListedSubtask {
            name: group_name(name.unwrap_or("ungrouped")),
            scoring,
            cases: members.iter().filter_map(|it| Some((it.0.clone()?, worth(it.1)))).collect(),
            needs: needs.filter_map(|it| attribute(it, "group")).map(group_name).collect(),
        });
    }
    subtasks::add_all(draft, listed);
}

/// Says what the checker's partial scores mean.
fn take_points_scale(judging: Option<Node>, tests: Node, draft: &mut Draft) -> Result<()> {
    let percent = judging.and_then(|it| attribute(it, "treat-points-from-checker-as-percent"));
    let scale = if percent == Some("true") { PointsScale::Percent } else { PointsScale::Absolute };
    let stated = tests.descendants().filter_map(|it| parse_points(attribute(it, "points")?).ok());
    match stated.reduce(f64::max) {
        Some(0.0) if in_jury(draft, calls, &["quitp"])? => {
            draft.spec.objective = Some(Objective::Max);
            let guess = "no test has points of its own, so the score is the sum of the checker's";
            draft.notes.push(Note::Guessed(Item::Objective, guess.to_owned()));
        }
        Some(most) if most > 0.0 && may_give_points(draft)? => draft.spec.checker_points = scale,
        None if in_jury(draft, calls, &["quitp"])? => draft.cannot_honour(
            "the checker's partial scores",
            "no test has points; give the spec an `objective`, or groups with `points`",
        ),
        _ => {}
    }
    Ok(())
}

/// Polygon tells a validator and a checker the test's group, by which they may choose other rules.
fn tell_groups(tests: Node, draft: &mut Draft) -> Result<()> {
    let mut validator_asks = false;
    for source in draft.spec.validators.iter().filter_map(|name| draft.helpers.get(name)) {
        validator_asks |= mentions(source, ".group()")?;
    }
    // An interactor would get the checker's arguments, and take them for a report file.
    let checker_asks =
        !draft.spec.is_interactive && in_jury(draft, mentions, &["checker.group()"])?;
    for name in all(tests, "test").filter_map(|test| attribute(test, "group")) {
        if let Some(group) = draft.spec.groups.get_mut(&group_name(name)) {
            let args = Vec::from(["--testset", TESTS, "--group", name].map(String::from));
            group.checker_args = checker_asks.then(|| args.clone());
            group.validator_args = validator_asks.then_some(ValidatorArgs::All(args));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::intake::import;
    use crate::intake::testing::{assert_tells, cases, folder};

    #[test]
    fn the_xml_is_read_as_xml() {
        let import = |xml: &str| {
            import(folder(&[("problem.xml", xml), ("tests/01", ""), ("tests/01.a", "")]).path())
        };
        let deep = "<a>".repeat(20_000) + &"</a>".repeat(20_000);
        let xml = format!(
            "<problem><!-- <name value='Old'/> --><name value='N&#105;m' language='english'/>{deep}\
             <testset name='tests'><test-count>1</test-count></testset>\
             <testset name='pretests'><time-limit>1</time-limit></testset></problem>"
        );
        let spec = import(&xml).unwrap().spec;
        assert_eq!((spec.title.as_deref(), spec.time_limit), (Some("Nim"), None));
        let error = import("<problem>\n<testset></problem>").unwrap_err();
        assert_eq!(error.place.unwrap().line, 2);
    }

    #[test]
    fn two_runs_and_a_grader_are_named() {
        let xml = r#"<problem><judging run-count="2"><testset name="tests"><test-count>1</test-count>
            </testset></judging><files><resources><file path="files/testlib.h"/>
            <file path="files/g.cpp"><assets><asset name="solution"/></assets></file>
            </resources></files></problem>"#;
        let root = folder(&[("problem.xml", xml), ("tests/01", ""), ("tests/01.a", "")]);
        let draft = import(root.path()).unwrap();
        assert_tells(&draft, &["run-count", "the grader files/g.cpp"]);
    }

    #[test]
    fn a_package_gives_limits_tests_and_checker() {
        let xml = r#"<problem revision="3" short-name="salt">
            <names><name language="english" value="Salt &amp; Pepper"/></names>
            <judging input-file="" output-file="salt.out"><testset name="tests">
            <time-limit>1500</time-limit><memory-limit>268435456</memory-limit>
            <test-count>2</test-count></testset></judging>
            <checker type="testlib"> <source path="files/check.cpp"/></checker></problem>"#;
        let root = folder(&[
            ("problem.xml", xml),
            ("tests/01", "a"),
            ("tests/01.a", "b"),
            ("statements/example.01.a", ""),
            ("files/check.cpp", "#include \"testlib.h\""),
            ("files/testlib.h", ""),
        ]);
        let draft = import(root.path()).unwrap();
        assert_eq!(cases(&draft), ["01: a => b"]);
        assert_eq!(Vec::from_iter(draft.helpers.keys()), ["check.cpp", "testlib.h"]);
        assert_tells(&draft, &["Salt & Pepper", "1.5 s", "256 MB", "salt.out", "all 2 tests"]);
    }
}
