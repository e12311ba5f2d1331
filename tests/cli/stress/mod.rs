//! `judge stress`, and how a failure explains itself in `judge run`.

mod attacks;
mod audit;
mod corners;
mod coverage;
mod explanations;
mod faults;
mod generators;
mod growth;
mod judges;
mod limits;
mod no_reference;
mod output_table;
mod own_witness;
mod planted;
mod provenance;
mod saving;
mod several_answers;
mod strategies;
mod suspects;
mod warm;

use std::fs;

use crate::support::{Outcome, Project, fixture, rust};
use crate::terminal::Terminal;

/// For a search that ends at its find, however busy the machine is.
const AMPLE_TIME: &str = "100s";

/// Numbers from 1 to 1000, as many as one likes.
const NUMBERS: &str = r#"
[input]
repeat = "until eof"
lines = ["n"]
constraints = ["1 <= n <= 1000"]
"#;

/// So few inputs that a search ends by having tried them all.
const ECHO: &str = r#"printf("%ld\n", read());"#;
const ONE_DIGIT: &str = "\n[input]\nlines = [\"n\"]\nconstraints = [\"1 <= n <= 9\"]\n";

/// A program that runs `body` for each number `n` of its input, which is record `k`.
fn for_each_number(body: &str) -> String {
    let numbers = "input.split_whitespace().map(|it| it.parse::<i64>().unwrap())";
    rust(&format!("let mut state = 0; for (k, n) in (1..).zip({numbers}) {{ {body} }}"))
}

fn echo() -> String {
    for_each_number(r#"println!("{n}");"#)
}

/// The problem `p`. A reference is named in the spec if there is one.
fn problem(spec: &str, solution: &str, reference: Option<&str>) -> Project {
    let project = Project::new();
    let key = reference.map_or("", |_| "reference = \"brute.rs\"\n");
    project.write("problems/p.toml", format!("{key}{spec}"));
    project.write("solutions/p.rs", solution);
    if let Some(reference) = reference {
        project.write("problems/p/brute.rs", reference);
    }
    project
}

/// The problem `p`, from a spec and a program of `tests/fixtures/stress`, and the path of its
/// reference. Only the bugs that need Rust's runtime are in Rust, which compiles more slowly.
fn planted(name: &str) -> (Project, String) {
    let read = |name: &str| fs::read_to_string(fixture("stress").join(name));
    let (language, planted, mended) = match read(&format!("{name}.c")) {
        Ok(_) => ("c", "PLANTED = 1", "PLANTED = 0"),
        Err(_) => ("rs", "PLANTED: bool = true", "PLANTED: bool = false"),
    };
    let source = ["prelude", name].map(|it| read(&format!("{it}.{language}")).unwrap());
    let (project, reference) = (Project::new(), format!("problems/p/brute.{language}"));
    project.write("problems/p.toml", read(&format!("{name}.toml")).unwrap());
    project.write(&format!("solutions/p.{language}"), source.concat());
    project.write(&reference, source.concat().replace(planted, mended));
    // This spares each search its checked builds.
    let no_checks = "[languages]\nrust.overflow_flags = []\nc.overflow_flags = []\n";
    project.write("judge.toml", no_checks);
    (project, reference)
}

/// For a search that runs until its time is up. Its first few inputs, and one largest, run however
/// busy the machine is.
fn stress_briefly(project: &Project, flags: &[&str]) -> Outcome {
    project.judge(&[&["stress", "p", "--time=100ms", "-j1", "--seed=1"], flags].concat())
}

/// What a search prints that is interrupted once it has run so many inputs, however long they take.
#[track_caller]
fn stress_until(project: &Project, id: &str, inputs: u64) -> String {
    let command = project.command(&["stress", id, "--time", AMPLE_TIME, "-j1", "--seed=1"]);
    let (mut terminal, mut runs) = (Terminal::start(command), 0);
    while runs < inputs {
        terminal.expect("searching, ");
        terminal.expect(": ");
        runs = terminal.expect(" input").replace(',', "").parse().unwrap();
    }
    terminal.type_keys("\x03");
    assert_eq!(terminal.finish(), Some(130));
    terminal.text()
}

/// A C program, which compiles in a few milliseconds. `body` is line 3, and `read()` gives the
/// next number.
fn c(body: &str) -> String {
    format!(
        "int scanf(const char *, ...), printf(const char *, ...); void abort(void);\n\
         static long read(void) {{ long n = 0; scanf(\"%ld\", &n); return n; }}\n\
         int main(void) {{ {body} }}\n"
    )
}

/// The problem `p`, with the bodies of C programs. It makes no checked builds unless `judge.toml`
/// is emptied.
fn c_problem(spec: &str, solution: &str, reference: Option<&str>) -> Project {
    let project = Project::new();
    let key = reference.map_or("", |_| "reference = \"brute.c\"\n");
    project.write("problems/p.toml", format!("{key}{spec}"));
    project.write("solutions/p.c", c(solution));
    project.write("problems/p/brute.c", c(reference.unwrap_or("")));
    project.write("judge.toml", "[languages.c]\noverflow_flags = []\n");
    project
}

fn table(repeat: &str, lines: &[&str], constraints: &[&str]) -> String {
    format!("[input]\nrepeat = {repeat:?}\nlines = {lines:?}\nconstraints = {constraints:?}\n")
}

fn stress(project: &Project, flags: &[&str]) -> Outcome {
    project.judge(&[&["stress", "p", "--time", AMPLE_TIME], flags].concat())
}
