//! Subtasks, optimisation problems, and the imports that bring them.

mod import_hydro;
mod import_luogu;
mod import_polygon;
mod imports;
mod objective;
mod subtasks;

use crate::support::{Outcome, Project, SHELL};

/// A workspace in which shell scripts are programs, since they need no compiler.
fn project() -> Project {
    let project = Project::new();
    project.write("judge.toml", SHELL);
    project
}

/// A testlib checker. It accepts the output `1`, and says any other output as its own message.
const PUPPET: &str = r#"#include <stdio.h>
#include <string.h>
int main(int argc, char **argv) {
    char line[99] = "";
    fgets(line, sizeof line, fopen(argv[2], "r"));
    fputs(line, stderr);
    return !strncmp(line, "points ", 7) ? 7 : strcmp(line, "1\n") != 0;
}
"#;

/// Imports `p/`, and gives it a solution that prints its input.
#[track_caller]
fn import(files: &[(impl AsRef<str>, &str)]) -> (Project, Outcome) {
    let project = project();
    for (path, text) in files {
        project.write(&format!("p/{}", path.as_ref()), text);
    }
    let outcome = project.judge(&["import", "p"]).exits(0);
    project.write("solutions/p.sh", "cat");
    (project, outcome)
}

/// Cases whose answer is 1, by their names and inputs, and then the `others`.
fn files<'a>(cases: &[(&str, &'a str)], others: &[(&str, &'a str)]) -> Vec<(String, &'a str)> {
    let pair = |&(name, input)| [(format!("{name}.in"), input), (format!("{name}.out"), "1\n")];
    let others = others.iter().map(|&(path, text)| (path.to_owned(), text));
    cases.iter().flat_map(pair).chain(others).collect()
}

#[track_caller]
fn run(project: &Project) -> Outcome {
    project.judge(&["run", "p", "--json"]).never_says("warning")
}

/// Of `run --json`: `name score/points verdict` for each group, then `score/max_score`.
#[track_caller]
fn scores(outcome: &Outcome) -> String {
    let problem = &outcome.json()["problems"][0];
    let groups = problem["groups"].as_array();
    let groups = groups.unwrap_or_else(|| panic!("no groups in\n{}", outcome.text()));
    let group = |it: &serde_json::Value| {
        let [name, verdict] = ["name", "verdict"].map(|key| it[key].as_str().unwrap());
        format!("{name} {}/{} {verdict}, ", it["score"], it["points"])
    };
    let groups: String = groups.iter().map(group).collect();
    format!("{groups}{}/{}", problem["score"], problem["max_score"])
}
