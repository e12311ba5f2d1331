use std::io::{Cursor, Read};
use std::path::Path;

use proptest::prelude::*;

use super::{Spec, format, text, validate};
use crate::error::Result;
use crate::format::{Format, Span};

const ARRAYS: Spec = ("t times", &["n", "a[n]"], &["1 <= t <= 3", "1 <= a <= n", "sum n <= 4"]);

fn split(format: &Format, input: &str) -> Result<Vec<Span>> {
    format.split(Path::new("case.in"), input.as_bytes()).collect()
}

fn rewrite(format: &Format, input: &str, spans: &[Span]) -> String {
    let mut output = Vec::new();
    format.write_records(Cursor::new(input), spans, &mut output).unwrap();
    text(&output).into()
}

#[test]
fn an_input_that_cannot_be_read_to_its_end_is_neither_valid_nor_blamed() {
    // A folder opens like a file, and fails when it is read.
    let folder = || std::fs::File::open(env!("CARGO_MANIFEST_DIR")).unwrap();
    for start in ["", "1\n2\n1", "1\n1\n1\n"] {
        let outcome = format(ARRAYS).validate(Path::new("x.in"), start.as_bytes().chain(folder()));
        let message = outcome.unwrap_err().to_string();
        assert!(message.contains("cannot read") && message.contains("x.in"), "{message}");
    }
}

#[test]
fn a_fault_names_its_line_and_its_constraint() {
    for (input, message) in [
        ("4\n", "1:1: `1 <= t <= 3` does not hold: t = 4"),
        ("1\n2\n1 3\n", "3:3: `1 <= a <= n` does not hold: n = 2, a = 3"),
        ("2\n2\n1 1\n3\n1 1 1\n", "4:1: `sum n <= 4` does not hold: the sum comes to 5"),
        ("1\n2\n1\n1\n", "3:2: the line ends before `a` (number 2 of 2)"),
        ("1\n1\n1 1\n", "3:3: the line should end before `1`"),
        ("2\n1\n1\n", "3:2: the input ends before `n`"),
        ("1\n1\n1\n\n9\n", "5:1: the input should end before `9`"),
        ("1\n1.5\n", "2:1: `n` must be a whole number, but is `1.5`"),
        ("1\n-1\n", "2:1: `a[n]` does not hold: the length is negative or undefined"),
        ("", "1:1: the input ends before `t`"),
    ] {
        let error = validate(&format(ARRAYS), input).unwrap_err();
        assert_eq!(error.to_string(), format!("case.in:{message}"));
    }
}

#[test]
fn a_wrong_letter_has_its_column() {
    let format = format(("until END", &["s"], &["s in [a-c]"]));
    let error = |input| validate(&format, input).unwrap_err().to_string();
    assert_eq!(error("ab\nabd\nEND"), "case.in:2:3: `d` is not in the alphabet of `s`");
    assert!(error("ab\n").ends_with("the input ends without its last line, `END`"));
}

#[test]
fn a_fault_deep_in_a_long_string_has_its_column() {
    let maze = format(("once", &["s"], &["s in [.S]", "count(s = 'S') = 1"]));
    let number = format(("once", &["x"], &["1 <= x <= 10^100000"]));
    let words = format(("once", &["2 times: s"], &["s in [.S]", "s is distinct"]));
    let (dots, zeros) = (".".repeat(70_000), "0".repeat(70_000));
    for (format, input, place) in [
        (&maze, format!("{dots}S{dots}"), None),
        (&maze, format!("{dots}x{dots}"), Some("1:70001")),
        (&maze, format!(".S{dots}S{dots}"), Some("1:70003")),
        (&maze, dots.clone(), Some("1:70000")),
        (&number, format!("1{}", "0".repeat(100_000)), None),
        (&number, format!("1{zeros}1{}", "0".repeat(29_999)), Some("1:70002")),
        (&words, format!("{dots}S.\n{dots}.."), None),
        (&words, format!("{dots}S.\n{dots}S."), Some("2:70002")),
    ] {
        let error = validate(format, &input).err().map(|it| it.to_string());
        assert_eq!(error.as_ref().map(|it| &it.split_once(": ").unwrap().0[8..]), place);
    }
}

#[test]
fn how_a_file_was_saved_does_not_matter() {
    assert_eq!(validate(&format(ARRAYS), "\u{feff}2\r\n\r\n1 \r\n1\r\n2\r\n1\t2\x1a"), Ok(2));
}

#[test]
fn splitting_forgives_all_but_the_lengths() {
    let (format, input) = (format(ARRAYS), "4\n1\n70\n3 x\ny z\n\n0\n1\n5 extra");
    let spans = split(&format, input).unwrap();
    let lines: Vec<_> = spans.iter().map(|span| span.lines.clone()).collect();
    assert_eq!(lines, [2..=3, 4..=5, 7..=7, 8..=9]);
    assert_eq!(rewrite(&format, input, &spans[1..2]), "1\n3 x\ny z\n");
    let chosen = [spans[0].through(&spans[1]), spans[3].clone()];
    assert_eq!(rewrite(&format, input, &chosen), "3\n1\n70\n3 x\ny z\n1\n5\n");
    assert!(split(&format, "1\n1000000000000000000000000\n1 2").is_err());
}

#[test]
fn only_the_whole_sentinel_ends_an_input() {
    let (format, input) = (format(("until 0 0", &["a b"], &[])), "0 1\n2 0\n0 0\n");
    let spans = split(&format, input).unwrap();
    assert_eq!(spans.len(), 2);
    assert_eq!(rewrite(&format, input, &spans[1..]), "2 0\n0 0\n");
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn whatever_validates_splits_alike(input in "([0-3] [0-2]\n([ab]{1,2} [1-3] [1-3]\n){0,2}|[-\\x00-\\xff]){0,3}") {
        let lines = ["n m", "m times: s u v"];
        let format = format(("until eof", &lines, &["s in [ab]", "u v form a connected graph on n"]));
        let spans = split(&format, &input).map(|spans| spans.len());
        prop_assert!(validate(&format, &input).ok().is_none_or(|records| spans == Ok(records)));
    }
}

#[test]
fn the_examples_in_the_reference_are_valid() {
    let page = include_str!("../../../docs/input-format.md");
    let (of_input, _) = page.split_once("## The output").unwrap();
    let examples: Vec<_> = of_input.split("```toml\n").skip(1).collect();
    assert!(examples.len() > 5);
    for example in examples {
        let blocks: Vec<_> = example.split("```").collect();
        let strings = |key: &str| -> Vec<_> {
            let line = blocks[0].lines().find(|line| line.starts_with(key));
            line.unwrap_or_default().split('"').skip(1).step_by(2).collect()
        };
        let repeat = strings("repeat").pop().unwrap_or("once");
        let format = format((repeat, &strings("lines"), &strings("constraints")));
        let input = blocks[2].strip_prefix("text\n").unwrap();
        assert_eq!(validate(&format, input).err(), None);
        assert_eq!(format.generator().err(), None);
    }
}
