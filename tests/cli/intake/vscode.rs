//! `judge init --editor vscode`.

use serde_json::Value;

use crate::support::{Outcome, Project};

const TASKS: &str = ".vscode/tasks.json";

fn init(project: &Project) -> Outcome {
    project.judge(&["init", "--editor", "vscode"])
}

#[test]
fn the_tasks_run_and_their_pattern_reads_what_they_print() {
    let project = Project::empty();
    init(&project).exits(0).says("now has the tasks");
    project.write("problems/p.toml", "[input]\nlines = ['n']\nconstraints = ['1 <= n <= 9']\n");
    project.write("solutions/p.py", "\nif\n");
    let file = project.path("solutions/p.py").display().to_string();
    let document: Value = serde_json::from_str(&project.read(TASKS)).unwrap();
    for task in [&document["tasks"][0], &document["tasks"][1]] {
        let words = task["args"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
        let words = Vec::from_iter(words.map(|it| if it == "${file}" { &file } else { it }));
        let outcome = project.judge(&words).exits(1);
        let pattern = &task["problemMatcher"]["pattern"];
        let regex = regex_lite::Regex::new(pattern["regexp"].as_str().unwrap()).unwrap();
        let found = regex.captures(outcome.stdout.lines().next().unwrap()).unwrap();
        let part = |name: &str| &found[pattern[name].as_u64().unwrap() as usize];
        assert_eq!(project.root.join(part("file")), project.path("solutions/p.py"));
        assert_eq!((part("line"), part("severity")), ("2", "error"));
    }
}

#[test]
fn the_users_file_keeps_every_byte() {
    let project = Project::new();
    let own = r#"{ "label": "a // \" ]", "group": { "kind": "build", "isDefault": true }, },"#;
    for (before, after, defaults) in [
        (
            "\u{feff}// \"tasks\": [\r\n{ \"a\": {\"tasks\": []}, \"tasks\": /* [ */ [",
            &*format!("{own} // é\r\n], }}"),
            1,
        ),
        ("{\"tasks\": [", " /* none */ ]}", 2),
        ("/* { */ {", "\"version\": \"2.0.0\" }", 2),
        ("{", "}", 2),
    ] {
        project.write(TASKS, format!("{before}{after}"));
        init(&project).exits(0).says("now has");
        let text = project.read(TASKS);
        let added = text.strip_prefix(before).and_then(|it| it.strip_suffix(after)).unwrap();
        assert_eq!(added.matches("\"isDefault\": true").count(), defaults, "{text}");
        assert_eq!(added.contains("\r\n"), before.contains("\r\n"));
        init(&project).exits(0).says("already has");
        assert_eq!(project.read(TASKS), text);
    }
}

#[test]
fn a_file_that_cannot_be_read_is_left_alone() {
    let project = Project::new();
    for (text, cause) in [
        (&b"{\n\"tasks\": [ oops"[..], "tasks.json:2:"),
        (b"{\"tasks\": 1}", "is no list"),
        (b"[]]\"\\", "not valid JSON"),
        (b"\xff\xfe{\0", "not UTF-8"),
    ] {
        project.write(TASKS, text);
        init(&project).exits(2).says(cause).says("unchanged");
        assert_eq!(std::fs::read(project.path(TASKS)).unwrap(), text);
    }
}
