//! Inputs that a problem does not allow: its `validator`, and an `[input]` table with `doubts`.

use crate::support::{Project, SHELL};

pub const DIGIT: &str = "[input]\nlines = ['n']\nconstraints = ['1 <= n <= 9']\n";
pub const EVEN: &str = "read n; [ $((n % 2)) = 0 ] || { echo \"$n is odd\" >&2; exit 3; }";

/// The problem `p`, whose programs are shell scripts. It has no solution.
pub fn problem(spec: &str, programs: &[(&str, &str)]) -> Project {
    let project = Project::new();
    project.write("judge.toml", SHELL).write("problems/p.toml", spec);
    for (name, text) in programs {
        project.write(&format!("problems/p/{name}"), text);
    }
    project
}

#[test]
fn verify_and_add_ask_the_validator() {
    let project = problem("validator = 'even.sh'", &[("even.sh", EVEN)]);
    project.case("p", "1", "\u{feff}2\r\n", "");
    project.judge(&["verify"]).exits(0).says("inputs valid");
    (project.judge_with_stdin(&["add", "p", "--force"], "3"))
        .exits(2)
        .says("even.sh rejects it: 3 is odd");
    (project.judge_with_stdin(&["add", "p"], "3 \n")).says("line 1 is empty or ends in a blank");
    assert!(!project.path("problems/p/cases/added-1.in").exists());
    project.judge_with_stdin(&["add", "p", "--limits-only"], "4").exits(0);
    project.case("p", "odd", "5", "");
    (project.judge(&["verify"]))
        .exits(1)
        .says("odd.in: the validator problems/p/even.sh rejects it: 5 is odd");
}

#[test]
fn each_way_that_a_validator_ends_is_told_apart() {
    let project = problem("", &[]);
    project.case("p", "1", "1", "");
    for (protocol, file, text, code, phrase) in [
        ("icpc", "v.sh", "exit 42", 0, "inputs valid"),
        ("icpc", "v.sh", "echo too small; exit 43", 1, "rejects it: too small"),
        ("icpc", "v.sh", "exit 0", 1, "only 42 accepts"),
        ("testlib", "v.sh", "exit 42", 1, "only under protocol = \"icpc\""),
        ("testlib", "v.sh", "exit 1", 1, "exits with 1, and gives no reason"),
        ("testlib", "v.py", "assert input() == '2', 'not two'", 1, "AssertionError: not two"),
        ("testlib", "v.c", "#include <assert.h>\nint main() { assert(1 > 2); }", 1, "1 > 2"),
        ("testlib", "v.c", "oops", 3, "the validator problems/p/v.c does not compile"),
    ] {
        let spec = format!("validator = '{file}'\nprotocol = '{protocol}'");
        project.write("problems/p.toml", spec).write(&format!("problems/p/{file}"), text);
        project.judge(&["verify"]).exits(code).says(phrase);
    }
    project.write("problems/p.toml", "validator = 'gone.sh'");
    project.judge(&["verify"]).exits(2).says("p.toml:1:13: the validator");
}

#[test]
fn a_table_with_doubts_stops_nothing() {
    let project = problem(&format!("{DIGIT}doubts = ['n may be larger']\n"), &[]);
    project.write("solutions/p.sh", "echo 1").case("p", "big", "10", "1");
    (project.judge(&["verify"]))
        .exits(0)
        .says("warning: problems/p/cases/big.in:1:")
        .never_says("inputs valid");
    project.judge(&["pack", "p"]).exits(0).never_says("invalid");
    project.write("two", "2");
    (project.judge_with_stdin(&["add", "p", "--output", "two"], "11"))
        .exits(0)
        .says("breaks [input] at line 1");
    project.judge(&["run"]).exits(1).says("`added-1` may be invalid");
    project.judge(&["remove", "p", "added-1"]).exits(0);
    project.write("problems/p.toml", format!("{DIGIT}doubts = []\n"));
    project.judge(&["verify"]).exits(1);
}

#[test]
fn a_failure_on_an_invalid_case_keeps_its_verdict_and_says_how_to_remove_it() {
    let project = problem(&format!("validator = 'even.sh'\n{DIGIT}"), &[("even.sh", EVEN)]);
    project.write("mine.sh", "echo 0");
    project.case("p", "big", "10", "1").case("p", "fine", "2", "1").case("p", "odd", "3", "1");
    for command in [&["run", "p"][..], &["pack", "p"], &["pack", "p", "-o", "-"]] {
        (project.judge(&[command, &["--solution", "mine.sh", "-C", "."]].concat()))
            .exits(1)
            .says("case `big` is invalid: it breaks [input] at line 1")
            .says("remove the case: judge remove p -C . big\n")
            .says("case `odd` is invalid: the validator")
            .never_says("`fine` is invalid");
    }
    let run = project.judge(&["run", "p", "--solution", "mine.sh", "--json"]);
    let cases = run.exits(1).verdicts("WA WA WA").cases();
    assert_eq!(cases[0]["invalid"]["line"], 1);
    assert!(cases[1].get("invalid").is_none());
}

#[test]
fn a_package_brings_its_validators_with_their_arguments() {
    let project = Project::new();
    let at_most = "#include <stdio.h>\n#include <stdlib.h>\nint main(int count, char **words) {\n\
        int n; scanf(\"%d\", &n); return n <= (count > 1 ? atoi(words[1]) : 5) ? 42 : 43; }";
    for (name, text) in [
        ("problem.yaml", "limits: {time_limit: 1}"),
        ("input_validators/most.c", at_most),
        ("input_validators/plain/main.c", "int main(int count) { return 41 + count; }"),
        ("input_validators/shape.ctd", ""),
        ("input_validators/shape.viva", ""),
        ("data/sample/1.in", "5"),
        ("data/secret/a/testdata.yaml", "input_validator_flags: {name: most, flags: 10}"),
        ("data/secret/a/1.in", "10"),
        ("data/secret/b/testdata.yaml", "input_validator_args: {most.c: [20]}"),
        ("data/secret/b/1.in", "20"),
    ] {
        project.write(&format!("p/{name}"), text);
        project.write(&format!("p/{}", name.replace(".in", ".ans")), text);
    }
    (project.judge(&["import", "p"]))
        .exits(0)
        .says("input_validators/most.c, input_validators/plain\n")
        .says("input_validators/shape.ctd, input_validators/shape.viva: Checktestdata");
    project.judge(&["verify"]).exits(0).says("inputs valid").never_says("warning");
    for (name, input, code) in
        [("sample/2", "6", 2), ("secret/a/2", "11", 2), ("x", "21", 2), ("x", "19", 0)]
    {
        project.judge_with_stdin(&["add", "p", "--name", name], input).exits(code);
    }
}

#[test]
fn a_polygon_package_brings_its_validator_and_tells_it_the_group() {
    let project = Project::new();
    let xml = "<problem><judging><testset name='tests'><test-count>2</test-count>\
        <tests><test group='1'/><test group='2'/></tests></testset></judging><assets><validators>\
        <validator><source path='files/v.py'/></validator></validators></assets></problem>";
    let strict = "import sys  # validator.group()\nassert sys.stdin.buffer.read() == (sys.argv[4] + '\\n').encode()";
    project.write("p/problem.xml", xml).write("p/files/v.py", strict);
    for name in ["01", "01.a", "02", "02.a"] {
        project.write(&format!("p/tests/{name}"), format!("{}\r\n", &name[1..2]));
    }
    project.judge(&["import", "p"]).exits(0).says("validator     v.py");
    project.judge(&["verify"]).exits(0).says("inputs valid");
    project.write("problems/p/cases/02.in", "1\n");
    project.judge(&["verify"]).exits(1).says("02.in: the validator");
}
