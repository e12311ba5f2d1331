//! Short statements, each with what must be read from it. `docs/architecture.md` has the format.

use std::fs;

use toml_edit::{DocumentMut, Item};

use super::{page_with_output, summary};
use crate::statement::read;

fn read_example(example: &Item) -> String {
    let text = |key: &str| example.get(key).and_then(Item::as_str);
    let samples = example.get("samples").and_then(Item::as_array).into_iter().flatten();
    let samples = Vec::from_iter(samples.filter_map(|it| it.as_str()));
    let lines: Vec<_> = match text("page") {
        Some(page) => read(page).unwrap().iter().flat_map(summary::whole).collect(),
        None => {
            let (story, input) =
                (text("story").unwrap_or("Solve it."), text("input").unwrap_or(""));
            let page =
                page_with_output(story, (input, text("output").unwrap_or("Print it.")), &samples);
            let summary = if text("output").is_some() { summary::output } else { summary::table };
            read(&page).unwrap().iter().flat_map(summary).collect()
        }
    };
    lines.join("\n")
}

fn check(file: &str) {
    let path = format!("{}/tests/fixtures/statements/rules/{file}", env!("CARGO_MANIFEST_DIR"));
    let examples: DocumentMut = fs::read_to_string(path).unwrap().parse().unwrap();
    assert!(!examples.is_empty());
    let mut misread = String::new();
    for (name, example) in examples.iter() {
        let (expected, found) = (example["gives"].as_str().unwrap().trim(), read_example(example));
        if found.trim() != expected {
            misread += &format!("\n[{name}] should give\n{expected}\nbut gives\n{found}\n");
        }
    }
    assert!(misread.is_empty(), "{misread}");
}

#[test]
fn layouts() {
    check("layouts.toml");
}

#[test]
fn bounds() {
    check("bounds.toml");
}

#[test]
fn promises() {
    check("promises.toml");
}

#[test]
fn outputs() {
    check("outputs.toml");
}

#[test]
fn pages() {
    check("pages.toml");
}
