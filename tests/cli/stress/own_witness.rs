//! Suspects that a solution gives by itself: against an earlier save, another run or another build.

use serde_json::Value;

use super::{c, c_problem, problem, stress, table};
use crate::support::{Project, rust};

/// Prints n. It is too slow for the case `large`.
const SLOW: &str =
    r#"long n = read(); for (volatile long i = 0; n > 100 && i < 9e9; i++); printf("%ld\n", n);"#;
const FAST_BUT_WRONG: &str = r#"long n = read(); printf("%ld\n", n == 7 ? 0 : n);"#;

fn digits() -> String {
    table("once", &["n"], &["1 <= n <= 9"])
}

#[track_caller]
fn suspects(project: &Project) -> Vec<Value> {
    stress(project, &["--json"]).exits(0).json()["suspects"].as_array().unwrap().clone()
}

#[track_caller]
fn only_suspect(project: &Project, kind: &str, message: &str) -> Value {
    let all = suspects(project);
    let [suspect] = &all[..] else { panic!("{all:?}") };
    assert_eq!(suspect["kind"], kind, "{suspect}");
    assert!(suspect["message"].as_str().unwrap().contains(message), "{suspect}");
    suspect.clone()
}

/// `first` has been run, and `second` is the solution now.
fn rewritten(first: &str, second: &str) -> Project {
    let project = c_problem(&format!("time_limit = 0.1\n{}", digits()), first, None);
    project.case("p", "sample", "2\n", "2\n").case("p", "large", "500\n", "500\n");
    project.judge(&["run", "p"]);
    project.write("solutions/p.c", c(second));
    project
}

#[test]
fn a_save_that_was_only_too_slow_becomes_the_reference() {
    let project = rewritten(SLOW, FAST_BUT_WRONG);
    let suspect = only_suspect(&project, "earlier-save", "expected 7, got 0");
    assert_eq!((&suspect["input"], &suspect["verdict"]), (&"7\n".into(), &Value::Null));
}

#[test]
fn a_save_with_a_bug_is_no_witness() {
    let right = r#"printf("%ld\n", read());"#;
    // It passed its cases, but was not slow, so it was changed for its bug.
    assert_eq!(suspects(&rewritten(FAST_BUT_WRONG, right)), [Value::Null; 0]);

    // It was slow, but a later case shows that it was wrong too.
    let project = rewritten(&SLOW.replace(", n);", ", n > 6 ? 0 : n);"), right);
    project.case("p", "nine", "9\n", "9\n");
    assert_eq!(suspects(&project), [Value::Null; 0]);
}

#[test]
fn the_history_is_bounded_and_keeps_the_slow_save() {
    let project = rewritten(SLOW, FAST_BUT_WRONG);
    for version in 0..14 {
        project.write("solutions/p.c", c(&format!("{FAST_BUT_WRONG} /* {version} */")));
        project.judge(&["run", "p"]).exits(0);
    }
    assert_eq!(std::fs::read_dir(project.path(".judge/saves/p")).unwrap().count(), 12 + 1);
    only_suspect(&project, "earlier-save", "expected 7");
}

#[test]
fn a_variable_that_is_never_set_changes_the_output_between_builds() {
    let solution = r#"long best; if (read() > 1) best = 5; printf("%ld\n", best);"#;
    let project = c_problem(&digits(), solution, None);
    project.write("judge.toml", "");
    assert_eq!(only_suspect(&project, "unstable", "the output changes between")["input"], "1\n");
}

#[test]
fn the_order_of_a_hash_table_is_named_with_its_line() {
    let body =
        "\nlet all = std::collections::HashSet::<_>::from_iter(0..99); println!(\"{all:?}\");";
    let project = problem(&digits(), &format!("\n\n{}", rust(body)), None);
    let line = project.read("solutions/p.rs").lines().position(|it| it.contains("HashSet"));
    let cause = format!("solutions/p.rs:{}: a hash table", line.unwrap() + 1);
    only_suspect(&project, "unstable", &cause);
}

#[test]
fn chance_is_left_in_peace_where_there_are_several_answers() {
    let project = Project::new();
    project.write("solutions/p.py", "import random\nprint(random.randint(1, 10**9))\n");
    project.write("problems/p.toml", digits());
    only_suspect(&project, "unstable", "solutions/p.py:2: it uses chance");
    project.write("problems/p.toml", format!("several_answers = true\n{}", digits()));
    assert_eq!(suspects(&project), [Value::Null; 0]);
}

#[test]
fn a_cast_that_loses_a_value_is_an_overflow_with_its_line() {
    let solution = "const ONE: u8 = 257_i32 as u8;\nfn main() {\n\
        let n: i64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();\n\
        println!(\"{} {}\", (-n) as u32, (n * 1_000_000_000) as i32 + ONE as i32);\n}\n";
    let suspect = only_suspect(&problem(&digits(), solution, None), "overflow", "solutions/p.rs:4");
    assert_eq!(suspect["input"], "5\n");
}

#[test]
#[ignore = "needs clang"]
fn an_implicit_conversion_that_loses_a_value_is_an_overflow() {
    let solution =
        r#"int last = sizeof(char) - 2, sum = read() * 1000000000; printf("%d %d", last, sum);"#;
    let project = c_problem(&digits(), solution, None);
    project.write("judge.toml", "");
    assert_eq!(only_suspect(&project, "overflow", "solutions/p.c:3")["input"], "3\n");
}
