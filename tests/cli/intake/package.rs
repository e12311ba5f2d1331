//! ICPC packages.

use super::import::archive;
use super::{DOUBLE, files, printing};
use crate::support::{Project, repository};
use crate::terminal::Terminal;

const DATA: [(&str, &str); 4] = [
    ("data/sample/1.in", "1\n"),
    ("data/sample/1.ans", "2\n"),
    ("data/secret/big/1.in", "50\n"),
    ("data/secret/big/1.ans", "100\n"),
];

/// Sends the case's number, and exits with one of two codes by whether it comes back doubled.
pub fn interactor(accept: u8, reject: u8) -> String {
    format!(
        r#"#include <stdio.h>
int main(int count, char **arguments) {{
    int n, reply;
    fscanf(fopen(arguments[1], "r"), "%d", &n);
    printf("%d\n", n);
    fflush(stdout);
    return scanf("%d", &reply) == 1 && reply == 2 * n ? {accept} : {reject};
}}
"#
    )
}

fn package(entries: &[(&str, &str)]) -> Project {
    let project = Project::new();
    for (name, text) in DATA.iter().chain(entries) {
        project.write(&format!("twice/{name}"), text);
    }
    project
}

#[test]
fn a_legacy_package_gets_its_time_limit_from_its_accepted_submissions() {
    let project = package(&[
        ("problem.yaml", "name: Twice\nvalidator_flags: float_tolerance 0.1\n"),
        ("submissions/accepted/good.c", DOUBLE),
        ("submissions/accepted/broken.c", "oops"),
        ("submissions/accepted/other.hs", ""),
        ("submissions/wrong_answer/same.c", &printing("n")),
    ]);
    (project.judge(&["import", "twice"]))
        .exits(0)
        .says("5 × the")
        .says("of submissions/accepted/good.c")
        .says("broken.c has no say in the time limit: it does not compile")
        .says("accepted/other.hs");
    let spec = project.read("problems/twice.toml");
    assert!(spec.contains("\ntime_limit = \""), "{spec}");
    assert!(spec.contains("\"submissions/wrong_answer/same.c\" = { verdict = \"WA\""), "{spec}");
    assert!(spec.contains("reference = \"submissions/accepted/good.c"), "{spec}");
    project.write("near.c", printing("2 * n + n / 50"));
    (project.judge(&["run", "twice", "--solution", "near.c", "--json"])).verdicts("AC AC");
}

#[test]
fn a_package_of_2025_brings_its_interactor_and_its_own_rule() {
    let about = "problem_format_version: 2025-09\nname: Twice\ntype: [interactive, scoring]\n\
        limits:\n  time_resolution: 30\n  memory: 128\n";
    let validator = interactor(42, 43);
    let own = [
        ("problem.yaml", about),
        ("output_validator/play.c", &validator),
        ("submissions/accepted/good.c", DOUBLE),
    ];
    let project = Project::new();
    archive(&project, "twice.zip", &[&DATA[..], &own].concat());
    (project.judge(&["import", "twice.zip"]))
        .exits(0)
        .says("30 s  (2 × the")
        .says("128 MB")
        .says("100 points in 1 group");
    project.write("solutions/twice.c", printing("n + 1"));
    project.judge(&["run", "--json"]).exits(1).verdicts("AC WA");
}

#[test]
fn a_stated_limit_runs_nothing() {
    let project = package(&[(".timelimit", "1.5\n"), ("submissions/accepted/a.c", "oops")]);
    project.judge(&["import", "twice"]).exits(0).says("1.5 s").never_says("compile");
}

#[test]
fn a_limit_that_cannot_be_derived_leaves_nothing() {
    let project = package(&[("submissions/accepted/a.c", &printing("n"))]);
    (project.judge(&["import", "twice"]))
        .exits(2)
        .says("it gets WA on sample/1")
        .says("--time-limit");
    assert_eq!(files(&project, "problems"), "");
    project.judge(&["import", "twice", "--time-limit", "3"]).exits(0).says("3 s");
}

#[test]
fn an_interrupted_import_leaves_nothing() {
    let sleeper = "unsigned sleep(unsigned); int main(void) { sleep(150); }";
    let project = package(&[("submissions/accepted/a.c", sleeper)]);
    let mut terminal = Terminal::start(project.command(&["import", "twice"]));
    terminal.expect("deriving the time limit");
    terminal.type_keys("\x03");
    assert_eq!(terminal.finish(), Some(130));
    assert_eq!(project.path("problems").read_dir().unwrap().count(), 0);
}

#[test]
fn a_python_submission_starts_from_its_entrypoint() {
    let start = "from aid import twice\nif __name__ == '__main__': print(twice(int(input())))";
    let project = package(&[
        ("problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 20}"),
        ("submissions/submissions.yaml", "accepted/p: {entrypoint: go.py}"),
        ("submissions/accepted/p/aid.py", "twice = lambda n: 2 * n # not __main__"),
        ("submissions/accepted/p/go.py", start),
    ]);
    project.judge(&["import", "twice"]).exits(0).never_says("entrypoint");
    project.judge(&["verify", "twice"]).exits(0);
}

#[test]
fn a_submission_in_any_built_in_language_is_taken() {
    let table = std::fs::read_to_string(repository("src/workspace/languages.toml")).unwrap();
    let table: toml_edit::DocumentMut = table.parse().unwrap();
    let extensions = table.iter().flat_map(|(_, row)| row["extensions"].as_array().unwrap());
    let path = |(index, extension): (usize, &toml_edit::Value)| {
        format!("submissions/accepted/s{index}.{}", extension.as_str().unwrap())
    };
    let paths = Vec::from_iter(extensions.enumerate().map(path));
    let go = paths.iter().find(|path| path.ends_with(".go")).unwrap();
    let rules = format!("{}: {{language: go}}", go.trim_start_matches("submissions/"));
    let mut entries = vec![(".timelimit", "1"), ("submissions/submissions.yaml", &rules)];
    entries.extend(paths.iter().map(|path| (&**path, "")));
    let project = package(&entries);
    project.judge(&["import", "twice"]).exits(0).never_says("left out");
    let spec = project.read("problems/twice.toml");
    for path in &paths {
        assert!(spec.contains(&format!("\"{path}\" = ")), "no {path} in\n{spec}");
    }
    assert!(spec.contains("reference = \"submissions/accepted/s0.rs\""), "{spec}");
}
