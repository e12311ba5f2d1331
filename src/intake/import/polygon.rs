//! The `problem.xml` of a Polygon package. A program writes it, so patterns are enough to read it.

use regex_lite::Regex;

use super::programs::take_testlib;
use super::tree::Tree;
use crate::error::Result;
use crate::intake::{Draft, Item, Note};
use crate::units::{Size, parse_time};

/// Whether the tree is such a package.
pub fn read(tree: &Tree, draft: &mut Draft) -> Result<bool> {
    let Some(file) = tree.get("problem.xml") else {
        return Ok(false);
    };
    let xml = file.read_text()?;
    let find = |pattern: &str| {
        let found = Regex::new(pattern).ok()?.captures(&xml)?;
        Some(unescape(found.get(1)?.as_str().trim())).filter(|text| !text.is_empty())
    };
    let main_tests = |tag| find(&format!(r#"(?s)<testset name="tests".*?<{tag}>([^<]*)<"#));
    let Some(test_count) = main_tests("test-count") else {
        return Ok(false);
    };
    draft.name = find(r#"<problem [^>]*short-name="([^"]*)""#);
    draft.title = find(r#"<name language="english" value="([^"]{0,1000})""#)
        .or_else(|| find(r#"<name [^>]*value="([^"]{0,1000})""#));
    if let Some(text) = main_tests("time-limit") {
        draft.time_limit = parse_time(&format!("{text} ms")).ok();
        draft.notes.extend(
            draft
                .time_limit
                .is_none()
                .then_some(Note::Unreadable(Item::TimeLimit, text)),
        );
    }
    if let Some(text) = main_tests("memory-limit") {
        draft.memory_limit = Size::parse(&text, Size(1)).ok();
        draft.notes.extend(
            draft
                .memory_limit
                .is_none()
                .then_some(Note::Unreadable(Item::MemoryLimit, text)),
        );
    }
    let file = |side| {
        find(&format!(r#"<judging [^>]*{side}-file="([^"]*)""#))
            .filter(|name| !name.starts_with("std"))
    };
    draft.set_files(file("input").as_deref(), file("output").as_deref());

    let source = |tag| {
        find(&format!(
            r#"<{tag}(?: [^>]*)?>\s*<source [^>]*path="([^"]*)""#
        ))
    };
    if let Some(path) = source("checker") {
        draft.checker = take_testlib(tree, &path, draft)?;
    }
    if let Some(path) = source("interactor") {
        draft.interactive = true;
        draft.interactor = take_testlib(tree, &path, draft)?;
    }
    let present = tree
        .under("tests/")
        .filter(|(path, _)| !path.contains('.'))
        .count();
    if test_count.parse().is_ok_and(|count: usize| count > present) {
        let what = format!("all {test_count} tests");
        draft.cannot_honour(
            what,
            "the package lacks the generated ones; get the full package",
        );
    }
    if xml.contains("<solution ") {
        draft.cannot_honour(
            "the package's solutions",
            "list those you want under [expect]",
        );
    }
    Ok(true)
}

fn unescape(text: &str) -> String {
    let entities = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&apos;", "'"),
        ("&amp;", "&"),
    ];
    (entities.iter()).fold(text.to_owned(), |text, (entity, c)| text.replace(entity, c))
}

#[cfg(test)]
mod tests {
    use crate::intake::import;
    use crate::intake::testing::{assert_tells, cases, folder};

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
        assert_eq!(
            Vec::from_iter(draft.helpers.keys()),
            ["check.cpp", "testlib.h"]
        );
        assert_tells(
            &draft,
            &[
                "Salt & Pepper",
                "1.5 s",
                "256 MB",
                "salt.out",
                "all 2 tests",
            ],
        );
    }
}
