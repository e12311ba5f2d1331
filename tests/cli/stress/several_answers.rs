//! Problems with several right answers and no checker.

use super::{ONE_DIGIT, c, c_problem, stress, table};
use crate::support::Project;
use crate::terminal::Terminal;

/// Any two numbers with the sum `n`, for each of `t` tests.
const SPLITS: &str = r#"for (long t = read(), n; t--;) n = read(), printf("2\n%ld 1\n", n - 1);"#;

fn splitting(key: &str) -> Project {
    let spec = format!("{key}\n{}", table("t times", &["n"], &["1 <= t <= 3", "2 <= n <= 4"]));
    let project = c_problem(&spec, SPLITS, None);
    project.case("p", "sample", "3\n2\n3\n4\n", "2\n1 1\n2\n1 2\n2\n2 2\n");
    project
}

#[test]
fn another_output_is_shown_record_by_record_and_is_packed() {
    let project = splitting("several_answers = true");
    (project.judge(&["run", "p"]).exits(2))
        .says("NOANS  sample")
        .says("record 2  3       2        2\n")
        .says("2 1      1 2\n")
        .says("record 3  4 ")
        .says("1 other record as in the answer");
    let case = &project.judge(&["run", "p", "--json"]).verdicts("NOANS").cases()[0];
    assert_eq!(case["caveat"]["kind"], "other-output");
    assert_eq!(case["records"][1]["actual"], "2\n3 1\n");
    project.judge(&["pack", "p"]).exits(0).says("warning: packed unchecked on case `sample`");
}

#[test]
fn an_answer_of_another_shape_is_shown_whole() {
    let project = splitting("several_answers = true");
    project.case("p", "sample", "3\n2\n3\n4\n", "2\n1\n1\n1 3\n1\n4\n");
    project.judge(&["run", "p"]).exits(2).says("record 1  2       2\n").says("answer    2\n");
}

#[test]
fn only_what_no_checker_could_accept_is_wrong() {
    let echo = r#"int getchar(void), putchar(int); for (int c; (c = getchar()) >= 0;) putchar(c);"#;
    let project = c_problem("several_answers = true", echo, None);
    let pairs = [
        ("-1\n", "1 2\n", "WA"),
        ("1 2\n", "-1\n", "WA"),
        ("No\n", "YES\n1 2\n", "WA"),
        ("YES\n2 1\nYES\n1\n", "YES\n1 2\nNO\n", "WA"),
        ("Case #1: IMPOSSIBLE\n", "Case #1: 1 2\n", "WA"),
        ("\n", "1 2\n", "WA"),
        ("2\n1 2\n", "2\n1 2\n3 4\n", "WA"),
        ("1 2\n", "1 2 3\n", "NOANS"),
        ("1\n3 4\n", "2\n1 2\n3 4\n", "NOANS"),
        ("YES\n2 1\nNO\n", "YES\n1 2\nNO\n", "NOANS"),
        ("no\n", "NO\n", "NOANS"),
        ("-1 2\n", "1 2\n", "NOANS"),
        ("1 2\n-1\n", "1 2 3\n-1\n", "NOANS"),
        ("-1\n-3\n", "4\n-8\n", "NOANS"),
        ("1 2\n", "1 2\n", "AC"),
    ];
    for (index, (output, answer, _)) in pairs.iter().enumerate() {
        project.case("p", &index.to_string(), output, answer);
    }
    project.judge(&["run", "p", "--json"]).verdicts(&pairs.map(|it| it.2).join(" "));
    project.judge(&["pack", "p"]).exits(1);
}

#[test]
fn a_search_saves_no_mere_difference() {
    let spec = format!("several_answers = true{ONE_DIGIT}");
    let project =
        c_problem(&spec, r#"printf("%ld 0", read());"#, Some(r#"printf("0 %ld", read());"#));
    stress(&project, &[])
        .exits(0)
        .says("9 outputs are not the reference's")
        .says("1 0      0 1")
        .never_says("AC");
    assert!(!project.path("problems/p/cases").exists());
    project.write("solutions/p.c", c(r#"long n = read(); printf(n == 7 ? "-1" : "%ld 0", n);"#));
    stress(&project, &[]).exits(1).says("says that there is no solution, but one exists");
    assert_eq!(project.read("problems/p/cases/stress-1.in"), "7\n");
}

#[test]
fn one_key_says_that_there_are_several_answers_and_then_that_this_one_is_right() {
    let project = splitting("");
    let mut terminal = Terminal::start(project.command(&["run", "--watch", "--port=0"]));
    terminal.expect("press m if this problem has several right answers");
    terminal.type_keys("m");
    terminal.expect("press m if your output is right too");
    terminal.expect("submit? unsure");
    terminal.type_keys("m");
    terminal.expect("submit? probably: 1 case");
    drop(terminal);
    assert!(project.read("problems/p.toml").contains("several_answers = true"));
    project.judge(&["run", "p"]).exits(0).says("you said that this is right too");
    project.write("solutions/p.c", c(&SPLITS.replace("%ld 1", "1 %ld")));
    project.judge(&["run", "p"]).exits(2);
}

#[test]
fn neither_a_blank_line_nor_a_leading_value_is_a_refusal() {
    for (repeat, input, answer, output) in
        [("t times", "2\n3\n1\n", "1 2\n-1\n", "2 1\n\n-1"), ("once", "2\n", "1\n-1\n", "-1\n1")]
    {
        let project = Project::new();
        let spec = format!("several_answers = true\n{}", table(repeat, &["n"], &["1 <= n <= 9"]));
        project.write("problems/p.toml", spec).case("p", "sample", input, answer);
        project.write("solutions/p.py", format!("print({output:?})"));
        project.judge(&["run", "p", "--json"]).verdicts("NOANS");
    }
}
