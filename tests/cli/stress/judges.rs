//! Who decides in a search: the validator, the reference and the checker, and when they fail.

use super::{ECHO, c, c_problem, stress, table};

fn one_number() -> String {
    table("once", &["n"], &["1 <= n <= 30"])
}

fn wrong_at(values: &str) -> String {
    format!(r#"long n = read(); printf("%ld\n", {values} ? 0 : n);"#)
}

/// A testlib checker in which `file(1)` is the input's number, 2 the output's and 3 the answer's.
fn checker(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nchar **paths;\n\
         long file(int at) {{ long n = 0; fscanf(fopen(paths[at], \"r\"), \"%ld\", &n); return n; }}\n\
         int main(int n, char **words) {{ paths = words; {body} }}"
    )
}

#[test]
fn the_search_goes_on_where_the_reference_crashes() {
    let reference = r#"long n = read(); if (n % 4 == 0) abort(); printf("%ld\n", n);"#;
    let project = c_problem(&one_number(), ECHO, Some(reference));
    let outcome = stress(&project, &["--json"]).exits(3);
    let report = outcome.says("input: 4\n").says("on 7 inputs").json();
    assert_eq!([&report["skipped"], &report["runs"]], [7, 23]);

    let doubted = format!("reference = 'brute.c'\n{}doubts = ['n may be odd']", one_number());
    project.write("problems/p.toml", doubted);
    (stress(&project, &[]).exits(0).says("input: 4\n")).never_says("AC");
    project.write("solutions/p.c", c(&wrong_at("n == 8 || n == 21")));
    stress(&project, &[]).exits(1).says("n may be odd");
    assert_eq!(project.read("problems/p/cases/stress-1.in"), "21\n");
}

#[test]
fn nothing_that_the_validator_rejects_is_judged_or_shrunk_to() {
    let spec = format!("validator = 'valid.c'\n{}", one_number());
    let project = c_problem(&spec, &wrong_at("n >= 9"), Some(ECHO));
    project.write("problems/p/valid.c", c("return read() % 7 != 0;"));
    let report = stress(&project, &["--json"]).exits(1).json();
    assert_eq!(report["input"], "14\n");
    project.write("problems/p/valid.c", c("return read() != 7;"));
    let outcome = stress(&project, &["--json"]).exits(0);
    assert_eq!(outcome.says("rejects nearly all").json()["skipped"], 29);
}

#[test]
fn a_checker_judges_alone_unless_it_needs_the_answer() {
    let spec = format!("checker = 'check.c'\n{}", one_number());
    let project = c_problem(&spec, &wrong_at("n == 17"), None);
    project.case("p", "sample", "5\n", "5\n");
    project.write("problems/p/check.c", checker("return file(2) != file(3);"));
    (stress(&project, &[]).exits(0).says("needs the answer")).never_says("AC");
    // With an empty answer this one accepts everything, which is no judging.
    project.write("problems/p/check.c", checker("return file(2) < file(3);"));
    stress(&project, &[]).exits(0).says("needs the answer");

    let aborts = r#"if (file(1) == 3) { fputs("cannot be 3", stderr); abort(); }"#;
    let body = format!("{aborts} return file(2) != file(1);");
    project.write("problems/p/check.c", checker(&body));
    (stress(&project, &[]).exits(1).says("cannot be 3")).says("input: 3\n");
    assert_eq!(project.read("problems/p/cases/stress-1.in"), "17\n");
    let rerun = project.judge(&["run", "p", "--json"]).exits(1);
    rerun.verdicts("AC WA");
}

#[test]
fn the_fastest_accepted_solution_is_the_reference() {
    let expect = "[expect]\n'brute.c' = 'AC'\n'fast.c' = 'AC'\n";
    let slow = format!("for (volatile long i = 0; i < 3e7; i++); {ECHO}");
    let project = c_problem(&(one_number() + expect), &wrong_at("n == 2"), Some(&slow));
    project.write("problems/p/fast.c", c(ECHO));
    (stress(&project, &[]).exits(1)).says("the reference is problems/p/fast.c");
}

#[test]
fn a_word_of_a_sample_or_a_source_is_spliced_in_and_so_are_near_copies() {
    let word = table("once", &["s"], &["1 <= |s| <= 30", "s in [a-z]"]);
    let has = |word: &str| {
        format!(r#"char s[99]; scanf("%s", s); printf("%d\n", !!__builtin_strstr(s, {word}));"#)
    };
    let project = c_problem(&word, &has(r#""heidi""#), Some(r#"printf("0\n");"#));
    let report = stress(&project, &["--json", "--seed", "1"]).exits(1).json();
    assert_eq!(report["input"], "heidi\n");

    // No source spells this word, and the sample only comes near it.
    project.write("solutions/p.c", c(&has("(char[]){104, 101, 108, 108, 108, 111, 0}")));
    project.case("p", "sample", "hello\n", "0\n");
    let report = stress(&project, &["--json", "--seed", "1"]).exits(1).json();
    assert_eq!(report["input"], "helllo\n");
}

#[test]
fn a_key_lets_add_and_run_use_the_checker_without_an_answer() {
    let spec = "checker = 'check.c'\nchecker_needs_answer = false\n";
    let project = c_problem(spec, &wrong_at("n == 17"), None);
    project.write("problems/p/check.c", checker("return file(2) != file(1);"));
    for input in ["5\n", "17\n"] {
        let added = project.judge_with_stdin(&["add", "p"], input).exits(0);
        added.never_says("no answer");
    }
    let run = project.judge(&["run", "p", "--json"]).exits(1);
    run.verdicts("AC WA");
}
