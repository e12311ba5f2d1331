//! `--message-format short`, on `run` and `stress`.

use crate::support::{Outcome, Project, rust};

const SPEC: &str = "[input]\nlines = ['n']\nconstraints = ['1 <= n <= 9']\n\
    [[case]]\nname = 'sample'\ninput = '3'\noutput = '6'\n";

fn problem(file: &str, source: &str) -> Project {
    let project = Project::new();
    project.write("problems/p.toml", SPEC).write(&format!("solutions/{file}"), source);
    project
}

fn short(project: &Project, arguments: &[&str]) -> Outcome {
    project.judge(&[arguments, &["--message-format", "short"]].concat())
}

/// All of stdout: each line starts with its text.
#[track_caller]
fn assert_lines(outcome: &Outcome, starts: &[&str]) {
    let lines = Vec::from_iter(outcome.stdout.lines());
    let is_alike = lines.iter().zip(starts).all(|(line, start)| line.starts_with(start));
    assert!(is_alike && lines.len() == starts.len(), "{starts:#?}\n{}", outcome.text());
}

#[track_caller]
fn assert_compile_error(file: &str, source: &str, start: &str) {
    let outcome = short(&problem(file, source), &["run"]).exits(1);
    let verdict = format!("solutions/{file}:1:1: error: CE");
    assert_lines(&outcome, &[&format!("solutions/{file}:{start}"), &verdict]);
}

#[test]
fn a_compile_error_is_on_its_line() {
    assert_compile_error(
        "p.rs",
        &rust("let n: u8 = input;"),
        "3:17: error: mismatched types: expected `u8`",
    );
    assert_compile_error("p.c", "int main(void) {\n  return x;\n}\n", "2:10: error: ");
    assert_compile_error("p.c", "int f(void);\nint main(void) { return f(); }\n", "1:1: error: ");
    assert_compile_error("p.py", "n = 1\nif n\n  pass\n", "2:1: error: SyntaxError");
    assert_compile_error("p.py", "n = 1\n  n = 2\n", "2:1: error: IndentationError");
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn a_compile_error_of_a_slow_compiler_is_on_its_line() {
    let sorts =
        "#include <algorithm>\nstruct P {} p[2];\nint main() {\n  std::sort(p, p + 2);\n}\n";
    let outcome = short(&problem("p.cpp", sorts), &["run"]).exits(1);
    assert!(outcome.stdout.starts_with("solutions/p.cpp:4:"), "{}", outcome.text());
    outcome.never_says("/include/");
    let java = "class Main {\n  public static void main(String[] a) {\n    x++;\n  }\n}\n";
    assert_compile_error("p.java", java, "3:5: error: cannot find symbol: variable x");
}

#[test]
fn the_verdict_comes_last_and_keeps_the_exit_code() {
    let project = problem("p.py", "print(2 * int(input()))\n");
    assert_lines(&short(&project, &["run"]).exits(0), &["solutions/p.py:1:1: note: AC: 1 of 1"]);

    project.write("solutions/p.py", "input()\nprint('\\x1b[2J')\n");
    let outcome = short(&project, &["run"]).exits(1).never_says("\x1b");
    assert_lines(&outcome, &["solutions/p.py:1:1: error: WA: 0 of 1 case passed; case sample: "]);

    project.write("solutions/p.py", "n = int(input())\nprint([][n])\n");
    project.case("p", "other", "4\n", "8\n");
    let mut below = project.command(&["run", "--message-format", "short"]);
    let outcome: Outcome = below.current_dir(project.path("problems")).output().unwrap().into();
    let lines =
        ["../solutions/p.py:2:1: error: crash: IndexError", "../solutions/p.py:1:1: error: RE"];
    assert_lines(&outcome.exits(1), &lines);
}

#[test]
fn a_warning_is_repeated_on_every_run() {
    let source = "#include <stdio.h>\nint f(void) {\n}\nint main(void) { puts(\"6\"); }\n";
    let project = problem("p.c", source);
    for _ in 0..2 {
        let lines = ["solutions/p.c:3:1: warning: ", "solutions/p.c:1:1: note: AC"];
        assert_lines(&short(&project, &["run"]).exits(0), &lines);
    }
}

#[test]
fn a_librarys_error_and_overflow_are_in_its_own_file() {
    let body = r#"println!("{}", algo::double(input.trim().parse().unwrap()));"#;
    let project = problem("p.rs", &rust(body));
    project.write("judge.toml", "[libraries]\nalgo = 'lib/algo.rs'\n");
    project.write("lib/algo.rs", "pub fn unused() {}\n\npub fn double(n: u8) -> u8 {\n    m\n}\n");
    let lines = ["lib/algo.rs:4:5: error: cannot find value `m`", "solutions/p.rs:1:1: error: CE"];
    assert_lines(&short(&project, &["run"]).exits(1), &lines);

    project.write(
        "lib/algo.rs",
        "pub fn unused() {}\n\npub fn double(n: u8) -> u8 {\n    n * 100\n}\n",
    );
    let lines = ["lib/algo.rs:4:5: error: arithmetic overflow", "solutions/p.rs:1:1: error: WA"];
    assert_lines(&short(&project, &["run"]).exits(1), &lines);
}

#[test]
fn a_mistake_in_the_spec_or_in_a_helper_is_on_its_line() {
    let project = problem("p.py", "print(6)\n");
    project.write("problems/p.toml", format!("checker = 'c.py'\n{SPEC}"));
    project.write("problems/p/c.py", "\n\nif\n");
    let lines =
        ["problems/p/c.py:3:1: error: SyntaxError", "solutions/p.py:1:1: error: the checker"];
    assert_lines(&short(&project, &["run"]).exits(3), &lines);

    project.write("problems/p.toml", "\ntime_limt = 2\n");
    for arguments in [&["run"][..], &["run", "p"], &["stress", "p"]] {
        let outcome = short(&project, arguments).exits(2);
        assert_lines(
            &outcome,
            &["problems/p.toml:2:1: error: unknown key `time_limt`; did you mean"],
        );
    }
}

#[test]
fn a_search_gives_its_finding_and_its_suspects() {
    let project = problem("p.py", "n = int(input())\nprint(2 * n + 0 // (n - 7))\n");
    let stress = ["stress", "p", "--seed", "1", "--time", "1m"];
    let lines = [
        "solutions/p.py:2:1: error: crash: ZeroDivisionError",
        "solutions/p.py:1:1: error: RE: on input `7`, saved as case stress-1",
    ];
    assert_lines(&short(&project, &stress).exits(1), &lines);

    let body = "let n: u8 = input.trim().parse().unwrap();\n    println!(\"{}\", (n * 30).min(6));";
    let outcome =
        short(&problem("p.rs", &rust(body)), &stress).exits(0).says("(suspect: input `9`)");
    let lines =
        ["solutions/p.rs:4:20: warning: arithmetic overflow", "solutions/p.rs:1:1: warning: p: "];
    assert_lines(&outcome, &lines);
}

#[test]
fn it_goes_with_no_other_kind_of_output() {
    let project = problem("p.py", "");
    for arguments in [["run", "--json"], ["run", "--watch"], ["stress", "--json"]] {
        short(&project, &arguments).exits(2).says("cannot be used with");
    }
}
