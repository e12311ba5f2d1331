use proptest::prelude::*;
use proptest::sample::select;

use super::page;
use crate::format::{Format, InputTable, Rigor};
use crate::statement::{Inferred, read};
use crate::testing::seeded;

#[rustfmt::skip]
const PHRASES: &[&str] = &[
    "The first line contains", "Then n lines follow", "each line has", "of each test case", "two integers",
    "n integers", "a string s", "of length", "characters", "n", "m", "a_i", "a_{i,j}", "a1", "x_1, ..., x_n",
    "1 <= n <= 9", "(1 <= a_i < i)", "<=", "<", "=", "!=", "...", "0", "105", "10^", "2^n", "n-1", "|s|", "|",
    "(", ")", "[", "{", "_", ",", ".", ":", "'", "\"1 x\"", "\"2 l r\"", "`#`", "$", "and", "or", "if", "sum of",
    "at most", "between", "distinct", "a permutation", "a tree", "edges", "is even", "first", "letters",
    "It is guaranteed that", "第一行", "接下来", "行", "个整数", "对于", "30%", "é", "\n\n", "\n```\n", "\n",
];
const WORDS: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "-1",
    "0.5",
    "007",
    "ab",
    "#",
    "\"",
    "]",
    "\\",
    "99999999999",
    "/",
    "/",
    "/",
];

fn infer(input: &str, sample: &str) -> Option<Result<Inferred, String>> {
    read(&page("Solve it.", input, &[sample])).unwrap().remove(0).input
}

fn text(parts: &'static [&str], most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(select(parts), 1..most).prop_map(|it| it.join(" "))
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_page_gives_a_reason_or_a_table_that_reads_its_samples(input in text(PHRASES, 40), sample in text(WORDS, 10)) {
        let Some(Ok(Inferred { table, doubts, .. })) = infer(&input, &sample) else { return Ok(()) };
        let printed = Format::new(&InputTable::printed(&table, Vec::new())).unwrap();
        prop_assert_eq!(printed.table(), &table);
        prop_assert!(printed.names().iter().all(|it| it.name.bytes().all(|it| it.is_ascii_alphanumeric())));
        let statement = read(&page("Solve it.", &input, &[&sample])).unwrap().remove(0);
        prop_assert!(printed.check(statement.samples[0].input.as_bytes(), Rigor::Constraints).is_ok());
        prop_assert!(doubts.iter().all(|it| !it.contains(char::is_control)));
    }
}

#[test]
fn a_sentence_may_stop_anywhere() {
    let words =
        "第一行 n 个 整数 , then n lines of length 2 between 1 and a_1 < ... < a_n ( sum ^ | s |";
    for (end, _) in words.match_indices(' ') {
        let table = infer(&words[..end], "5").unwrap().unwrap().table;
        assert_eq!(table.lines.len(), 1, "{}", &words[..end]);
    }
}

#[test]
fn a_page_far_past_every_limit_still_gives_a_short_table() {
    let input = "The next line has an integer $n$ ($1 \\le n \\le 9$). It is guaranteed that it is nice.\n\n";
    let Inferred { table, doubts, .. } = infer(&input.repeat(300), "5").unwrap().unwrap();
    let table = InputTable::printed(&table, doubts);
    assert_eq!((&*table.lines[0].text, &*table.constraints[0].text), ("n", "1 <= n <= 9"));
    assert!(table.lines.len() == 1 && table.constraints.len() == 1 && table.doubts.len() <= 12);
}

#[test]
fn a_sample_that_is_too_large_is_named_as_the_reason() {
    let reason = infer("One integer $n$.", &"7 ".repeat(40_000)).unwrap().unwrap_err();
    assert!(reason.contains("larger than 64 KiB"), "{reason}");
}

#[test]
fn a_subtask_with_too_many_conditions_is_incomplete() {
    let row = |start: &str, cell: &str| format!("{start}{}\n", cell.repeat(13));
    let rows = [
        row("|Group|Points|", "Bound|"),
        row("|-|-|", "-|"),
        row("|1|40|", "n <= 5|"),
        row("|2|60|", "-|"),
    ];
    let input = format!("One integer n (1 <= n <= 9).\n\n## Scoring\n\n{}", rows.concat());
    assert_eq!(complete_subtasks(&input), [false, true]);
}

#[test]
fn a_subtask_with_a_huge_condition_is_incomplete() {
    let subtasks = format!(
        "Subtask 1 (40 points): {}\n\nSubtask 2 (60 points): n <= 5",
        "n <= 5. ".repeat(600)
    );
    let input = format!("One integer n (1 <= n <= 9).\n\n## Scoring\n\n{subtasks}");
    assert_eq!(complete_subtasks(&input), [false, true]);
}

fn complete_subtasks(input: &str) -> Vec<bool> {
    let statement = read(&page("Solve it.", input, &["5"])).unwrap().remove(0);
    statement.subtasks.iter().map(|it| it.is_complete).collect()
}

#[test]
fn a_large_sample_widens_a_guessed_bound() {
    let large = format!("40000 / {}", "7 ".repeat(40_000));
    let page = page("Solve it.", "An integer n, and then n integers.", &["3 / 5 5 1", &large]);
    let Inferred { table, .. } = read(&page).unwrap().remove(0).input.unwrap().unwrap();
    let (format, large) = (Format::from_table(&table).unwrap(), large.replace(" / ", "\n"));
    assert!(format.check(large.as_bytes(), Rigor::Constraints).is_ok());
}
