//! A draft as the text of a spec.

use std::time::Duration;

use super::draft::{Case, Comparison, Draft, Expectation, Protocol};
use crate::units::Size;

pub(super) const LARGEST_SPEC: Size = Size::mib(4);
const MOST_INLINE_CASES: usize = 10;
const MOST_INLINE_BYTES: usize = 2000;
const MOST_INLINE_LINES: usize = 40;

/// These stand where a limit belongs until there is one.
pub(super) const NO_TIME_LIMIT: &str = "# time_limit = \"2s\"\n";
pub(super) const NO_MEMORY_LIMIT: &str = "# memory_limit = \"64MB\"\n";

/// The input and answer of a case that reads well inside the spec.
pub(super) fn inline<'a>(draft: &Draft, case: &'a Case) -> Option<(&'a str, Option<&'a str>)> {
    let input = case.input.as_text()?;
    let answer = match &case.answer {
        Some(answer) => Some(answer.as_text()?),
        None => None,
    };
    let is_small =
        |text: &str| text.len() <= MOST_INLINE_BYTES && text.lines().count() <= MOST_INLINE_LINES;
    (draft.cases.len() <= MOST_INLINE_CASES && is_small(input) && answer.is_none_or(is_small))
        .then_some((input, answer))
}

pub(super) fn render(draft: &Draft) -> String {
    let mut sections = vec![settings(draft)];
    if !draft.constraints.is_empty() {
        sections.push(suggested_input(&draft.constraints));
    }
    for (group, args) in &draft.group_args {
        let (group, args) = (quoted(group), array(args));
        sections.push(format!("[groups.{group}]\nchecker_args = {args}\n"));
    }
    if !draft.expectations.is_empty() {
        let entries: String = draft.expectations.iter().map(expectation).collect();
        sections.push(format!("[expect]\n{entries}"));
    }
    sections.extend(inline_cases(draft));
    sections.join("\n")
}

pub(super) fn inline_cases(draft: &Draft) -> impl Iterator<Item = String> {
    draft.cases.iter().filter_map(|case| {
        let (input, answer) = inline(draft, case)?;
        let (name, input) = (quoted(&case.name), block(input));
        let output = line("output", answer.map(block));
        Some(format!(
            "[[case]]\nname = {name}\ninput = {input}\n{output}"
        ))
    })
}

/// The keys outside every table, one a line.
pub(super) fn settings(draft: &Draft) -> String {
    let text = |key, value: &Option<String>| line(key, value.as_deref().map(quoted));
    let has_program = draft.checker.is_some() || draft.interactor.is_some();
    let is_icpc = has_program && draft.protocol == Protocol::Icpc;
    let awaits_interactor = draft.interactive && draft.interactor.is_none();
    let args = &draft.checker_args;
    [
        text("title", &draft.title),
        text("url", &draft.url),
        text("judge", &draft.profile),
        (draft.time_limit).map_or(NO_TIME_LIMIT.into(), time_limit_line),
        match draft.memory_limit {
            Some(size) => text("memory_limit", &Some(size.exact())),
            None => NO_MEMORY_LIMIT.into(),
        },
        text("output_limit", &draft.output_limit.map(|size| size.exact())),
        text("input_file", &draft.input_file),
        text("output_file", &draft.output_file),
        (draft
            .comparison
            .filter(|_| !has_program && !draft.interactive))
        .map_or(String::new(), comparison),
        line("interactive", awaits_interactor.then(|| "true".into())),
        text("reference", &draft.reference),
        text("checker", &draft.checker),
        text("interactor", &draft.interactor),
        line("protocol", is_icpc.then(|| quoted("icpc"))),
        line("checker_args", (!args.is_empty()).then(|| array(args))),
    ]
    .concat()
}

fn time_limit_line(limit: Duration) -> String {
    format!("time_limit = \"{}s\"\n", limit.as_micros() as f64 / 1e6)
}

fn comparison(comparison: Comparison) -> String {
    let mode = |name| line("compare", Some(quoted(name)));
    match comparison {
        Comparison::Exact => mode("exact"),
        Comparison::Lines => mode("lines"),
        Comparison::Tokens => mode("tokens"),
        Comparison::Icpc => mode("icpc"),
        Comparison::Tolerance { absolute, relative } => {
            let value = match (absolute, relative) {
                (Some(a), Some(r)) if a == r => format!("{a:e}"),
                (Some(a), Some(r)) => format!("{{ absolute = {a:e}, relative = {r:e} }}"),
                (Some(a), None) => format!("{{ absolute = {a:e} }}"),
                (None, Some(r)) => format!("{{ relative = {r:e} }}"),
                (None, None) => return mode("tokens"),
            };
            line("tolerance", Some(value))
        }
    }
}

fn suggested_input(constraints: &[String]) -> String {
    let entries: String = (constraints.iter())
        .map(|constraint| format!("#     {},\n", quoted(constraint)))
        .collect();
    format!(
        "# Seen in the statement. For `judge stress`, fill in `lines` and uncomment the table.\n\
         # Check the powers: a copy from a page may turn 10^5 into 105.\n\
         # [input]\n# lines = []\n# constraints = [\n{entries}# ]\n"
    )
}

fn expectation(expected: &Expectation) -> String {
    let verdict = match expected.verdicts[..] {
        [only] => quoted(only),
        _ => array(&expected.verdicts),
    };
    let value = match &expected.also {
        Some(also) => format!("{{ verdict = {verdict}, also = {} }}", array(also)),
        None => verdict,
    };
    line(&quoted(&expected.path), Some(value))
}

fn line(key: &str, value: Option<String>) -> String {
    value.map_or_else(String::new, |value| format!("{key} = {value}\n"))
}

fn array(items: &[impl AsRef<str>]) -> String {
    let items: Vec<_> = items.iter().map(|item| quoted(item.as_ref())).collect();
    format!("[{}]", items.join(", "))
}

/// A string on one line. JSON's escapes are all TOML's too; TOML also wants DEL escaped.
pub(super) fn quoted(text: &str) -> String {
    (serde_json::Value::from(text).to_string()).replace('\x7f', "\\u007f")
}

/// Several lines as they look, unless an editor or TOML's quoting would change them.
fn block(text: &str) -> String {
    let is_plain = text.ends_with('\n')
        && !text.contains("'''")
        && !text.contains(" \n")
        && !text.contains(|c: char| c.is_control() && c != '\n');
    if is_plain && text.lines().count() > 1 {
        format!("'''\n{text}'''")
    } else {
        quoted(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use toml_edit::DocumentMut;

    #[test]
    fn a_spec_is_short_and_readable() {
        let mut draft = Draft {
            title: Some("Game".into()),
            time_limit: Some(Duration::from_millis(1500)),
            ..Draft::default()
        };
        draft.set_samples(&[("4\n5".into(), Some("1".into()))]);
        let expected = "title = \"Game\"\ntime_limit = \"1.5s\"\n# memory_limit = \"64MB\"\n\n\
            [[case]]\nname = \"sample\"\ninput = '''\n4\n5\n'''\noutput = \"1\\n\"\n";
        assert_eq!(render(&draft), expected);
    }

    #[test]
    fn suggestions_are_a_table_once_uncommented() {
        let text = suggested_input(&["1 <= n <= 9".into()]);
        let table: Vec<_> = text.lines().skip(2).map(|line| &line[2..]).collect();
        let spec: DocumentMut = table.join("\n").parse().unwrap();
        assert_eq!(
            spec["input"]["constraints"][0].as_str(),
            Some("1 <= n <= 9")
        );
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn any_text_reads_back(text in "(['\"\\\\\n\n\r\t a样\x00\x1b\x7f]{0,12}|['a\\\\\n]{0,12}\n)") {
            let spec: DocumentMut = format!("key = {}", block(&text)).parse().unwrap();
            prop_assert_eq!(spec["key"].as_str(), Some(&*text));
        }
    }
}
