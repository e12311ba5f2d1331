//! A workspace that a release saved still opens.

use crate::support::{Outcome, Project, fixture};

/// A copy of a workspace that a release saved, which is still listed as that release listed it.
fn saved_workspace(folder: &str) -> Project {
    let project = Project::empty();
    let saved = fixture(folder);
    for entry in walkdir::WalkDir::new(&saved).into_iter().flatten() {
        let name = entry.path().strip_prefix(&saved).unwrap().to_str().unwrap();
        if entry.file_type().is_file() {
            project.copy(&format!("{folder}/{name}"), name);
        }
    }
    let listed = project.judge(&["list", "--json"]).exits(0).json();
    let released: serde_json::Value = serde_json::from_str(&project.read("list.json")).unwrap();
    for (index, problem) in released["problems"].as_array().unwrap().iter().enumerate() {
        for (key, value) in problem.as_object().unwrap() {
            assert_eq!(listed["problems"][index][key], *value, "{key} of {problem}");
        }
    }
    project
}

#[test]
fn a_workspace_of_the_first_release_opens_whole() {
    let project = saved_workspace("workspace-v1");
    (project.judge(&["verify"]))
        .exits(0)
        .never_says("warning")
        .says("slow.sh              AAAAA")
        .says("four.sh               AW")
        .says("bad.c  WW");
    let run = project.judge(&["run", "double", "--json"]).exits(0).cases();
    let names = Vec::from_iter(run.iter().map(|case| case["name"].as_str().unwrap()));
    assert_eq!(names, ["sample", "added-1", "added-2", "edge/five", "stress-1"]);
}

#[test]
fn a_workspace_of_the_second_release_opens_whole() {
    let project = saved_workspace("workspace-v2");
    (project.judge(&["verify"]))
        .exits(0)
        .never_says("warning")
        .says("82.5 of 100 points")
        .says("words: inputs valid");
    project.judge(&["run", "tall"]).exits(0).says("best 20");
    (project.judge_with_stdin(&["add", "half"], "3\n")).exits(2).says("even.sh rejects it");
    project.judge(&["new", "words", "--solution-only"]).exits(0);
    assert_eq!(project.read("solutions/words.sh"), "# Every kind of line\nread -r n\n");
}

#[test]
fn a_workspace_of_the_third_release_opens_whole() {
    let project = saved_workspace("workspace-v3");
    // `factor` passes by its note, and `split` by its `[output]`.
    project.judge(&["run"]).exits(0);
    project.judge(&["verify", "split", "square"]).exits(0).never_says("warning").says("halves.sh");
    let search = project.judge(&["stress", "factor", "--json"]).exits(0).json();
    assert_eq!(search["suspects"], serde_json::json!([]));

    project.write("problems/square/slow.sh", "read -r n; echo $((n + n))");
    project.write("solutions/square.sh", "read -r n; echo $((n + n))");
    let cases = project.judge(&["run", "square", "--json"]).exits(2).cases();
    assert_eq!(cases[1]["caveat"]["kind"], "stale");

    let mut submit = project.command(&["submit", "seven"]);
    submit.env("JUDGE_CPH_PORT", "0").env("BROWSER", "true");
    Outcome::from(submit.output().unwrap()).exits(1).says("handed to the browser before");
    project.write("solutions/seven.py", "print(3 + 4)\n").judge(&["pack", "seven"]).exits(0);
    assert_eq!(project.read("submissions/seven.py"), "print(3 + 4)\n");
}
