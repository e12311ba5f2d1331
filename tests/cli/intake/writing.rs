//! Writing to a workspace from several processes, after a kill, and in every layout of a spec.

use std::process::{Child, Command};

use super::{doubling, files};
use crate::support::{Outcome, Project, wait_until};
use crate::terminal::Terminal;

/// Starts all the commands, and then waits for each to succeed.
fn at_once(commands: impl Iterator<Item = Command>) {
    let children: Vec<Child> = commands.map(|mut it| it.spawn().unwrap()).collect();
    for child in children {
        Outcome::from(child.wait_with_output().unwrap()).exits(0);
    }
}

fn case_counts(project: &Project) -> Vec<u64> {
    let list = project.judge(&["list", "--json"]).exits(0).json();
    let problems = list["problems"].as_array().unwrap().iter();
    problems.map(|it| it["cases"].as_u64().unwrap()).collect()
}

#[test]
fn cases_that_are_added_at_once_are_all_kept() {
    let project = Project::new();
    project.write("problems/p.toml", "");
    for n in 0..12 {
        project.write(&n.to_string(), n.to_string());
    }
    at_once(
        (0..12).map(|n| project.command(&["add", "p", "--limits-only", "--input", &n.to_string()])),
    );
    assert_eq!(case_counts(&project), [12]);
    assert_eq!(project.read("problems/p.toml").matches("limits_only").count(), 12);
}

#[test]
fn problems_that_arrive_at_once_are_each_saved_once() {
    let project = Project::empty();
    project.judge(&["init"]).exits(0);
    for n in 0..4 {
        project.write(&format!("{n}/game/1.in"), n.to_string());
        project.write(&format!("{n}/game/1.out"), "");
    }
    let imports = (0..8).map(|n| project.command(&["import", &format!("{}/game", n % 4)]));
    at_once(imports.chain((0..4).map(|n| project.command(&["new", &format!("new{n}")]))));
    assert_eq!(case_counts(&project), [1, 1, 1, 1, 0, 0, 0, 0]);
    let manifest = project.read("Cargo.toml");
    assert!((0..4).all(|n| manifest.contains(&format!("solutions/new{n}.rs"))));
}

#[test]
fn a_mark_is_added_to_a_spec_in_any_layout_or_encoding() {
    let wide = "\u{feff}[[case]]\r\ninput = '1'\r\noutput = '2'\r\n".encode_utf16();
    let project = doubling("");
    for spec in [
        &b"case = [{ input = '1', output = '2' }]\n[input]\nlines = ['n']\n"[..],
        b"case = { input = '1', output = '2' } # one\n",
        b"case.input = '1'\ncase.output = '2'\ntitle = 'T'\n",
        b"[case]\ninput = '1'\noutput = '2'",
        b"title = '\xd1\xf9'\n[[case]]\ninput = '1'\noutput = '2'\n",
        &Vec::from_iter(wide.flat_map(u16::to_le_bytes)),
    ] {
        project.write("problems/double.toml", spec);
        (project.judge_with_stdin(&["add", "double", "--limits-only"], "8")).exits(0);
        project.judge(&["run", "--json"]).exits(0).verdicts("AC AC");
        project.write("three", "3");
        (project.judge_with_stdin(&["add", "double", "--output", "three", "--force"], "1"))
            .exits(0);
        project.judge(&["run", "--json"]).verdicts("WA AC");
        std::fs::remove_dir_all(project.path("problems/double")).unwrap();
    }
}

#[test]
fn a_new_problem_runs_beside_case_files_that_were_there_first() {
    let project = Project::new();
    project.write("solutions/own.c", super::DOUBLE);
    project.case("own", "sample", "5", "10");
    project.write("st.txt", "Own\n\nSample Input\n1\n\nSample Output\n2\n");
    project.judge(&["new", "own", "--from", "st.txt"]).exits(0);
    project.judge(&["run", "--json"]).exits(0).verdicts("AC AC");
}

#[test]
fn the_next_command_clears_what_a_killed_import_left() {
    // The first kill comes while files are copied, and the second while they move into place.
    for is_due in [(|entries| entries.contains(".incoming-")) as fn(&str) -> bool, |entries| {
        entries.contains("many")
    }] {
        let project = Project::new();
        for n in 0..1500 {
            project.write(&format!("many/{n}.in"), "1");
        }
        let entries = || {
            let entries = std::fs::read_dir(project.path("problems")).unwrap().flatten();
            String::from_iter(entries.map(|entry| entry.file_name().into_string().unwrap()))
        };
        let mut import = project.command(&["import", "many"]).spawn().unwrap();
        while !is_due(&entries()) && import.try_wait().unwrap().is_none() {}
        import.kill().unwrap();
        import.wait().unwrap();
        match case_counts(&project)[..] {
            [] => assert_eq!(entries(), ""),
            // The import was faster than the kill.
            ref whole => assert!(whole == [1500] && !entries().contains(".incoming-")),
        }
    }
}

#[test]
fn only_what_no_process_owns_is_cleared() {
    let project = Project::new();
    project.write("problems/.incoming-a1b2c3", "");
    project.write("problems/.incoming-d4e5f6/problem/cases/1.in", "");
    project.write("problems/.incoming-living/owner", "");
    let owner = std::fs::File::open(project.path("problems/.incoming-living/owner")).unwrap();
    owner.lock().unwrap();
    project.judge(&["list"]).exits(0);
    assert_eq!(files(&project, "problems"), ".incoming-living/owner");
    drop(owner);
    // A process that another test is starting may still hold a copy of the lock.
    wait_until("the folder is cleared", || {
        project.judge(&["list"]).exits(0);
        files(&project, "problems").is_empty()
    });
}

#[test]
fn a_run_beside_a_removal_sees_one_state() {
    let project = Project::new();
    project.write("problems/p.toml", "").write("solutions/p.c", super::DOUBLE);
    project.case("p", "a", "1\n", "2\n").case("p", "b", "2\n", "4\n");
    // The compiler waits for the test, after the cases are listed and before any is read.
    let wait = "for _ in $(seq 2400); do [ -e \"$0/go\" ] && break; sleep 0.05; done; exec gcc -o \"$1\" \"$2\"";
    let root = project.root.display().to_string();
    project.write(
        "judge.toml",
        format!(
            "[languages.c]\ncompile = ['sh', '-c', '{wait}', '{root}', '{{program}}', '{{main}}']"
        ),
    );
    let mut run = Terminal::start(project.command(&["run", "p"]));
    run.expect("solutions/p.c");
    let mut removal = Terminal::start(project.command(&["remove", "p", "b"]));
    removal.expect("waiting for a run");
    project.write("go", "");
    run.expect("2 cases passed");
    assert_eq!(removal.finish(), Some(0));
    assert!(!project.path("problems/p/cases/b.in").exists());
}
