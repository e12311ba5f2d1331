//! Runs the commands that the README and `docs/` show, so that their output cannot drift.
//!
//! Each page starts in a workspace made by `judge init --examples`. In a `console` block, a line
//! that starts with `$ ` is run, and the lines after it are its output. A line of `…` matches any
//! lines, and a measurement matches any measurement. A comment before a block says more:
//! `<!-- file: PATH -->` saves the block, `<!-- edit: PATH -->` applies it as a diff, and
//! `<!-- not run: WHY -->` skips it.

use std::fs;
use std::path::Path;
use std::process::Command;

use regex_lite::Regex;

use crate::support::{JUDGE, Outcome, Project, repository};

/// Figures that differ from run to run.
const MEASUREMENT: &str = concat!(
    r"[\d.]+ (ms|s|MB)\b( /)?|[\d,.]+( million)? (runs?|inputs?|records?) ",
    r#"|"(cpu_ms|wall_ms|memory_kib|runs|records)": ?[\d.]+|\(\d+\) panicked"#,
);

fn normalized(text: &str) -> Vec<String> {
    let measurement = Regex::new(MEASUREMENT).unwrap();
    let line =
        |line| measurement.replace_all(line, "#").split_whitespace().collect::<Vec<_>>().join(" ");
    text.lines().map(line).filter(|line| !line.is_empty()).collect()
}

fn matches(shown: &[String], printed: &[String]) -> bool {
    match shown {
        [] => printed.is_empty(),
        [any, rest @ ..] if any == "…" => {
            (0..=printed.len()).any(|skip| matches(rest, &printed[skip..]))
        }
        [line, rest @ ..] => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

/// Replaces the `-` lines of `diff`, which must stand together in the file, by its `+` lines.
fn apply(diff: &str, file: &Path) {
    let side = |sign| -> String {
        let lines = diff.split_inclusive('\n');
        lines.filter_map(|line| line.strip_prefix(sign)).collect()
    };
    let (old, text) = (side('-'), fs::read_to_string(file).unwrap());
    assert_eq!(text.matches(&old).count(), 1, "{old}\nin\n{text}");
    fs::write(file, text.replace(&old, &side('+'))).unwrap();
}

/// Gives the number of commands that were run.
fn follow(page: &Path) -> usize {
    let project = Project::with_examples();
    let folders = [Path::new(JUDGE).parent().unwrap().to_owned()];
    let inherited = std::env::var_os("PATH").unwrap();
    let path =
        std::env::join_paths(folders.into_iter().chain(std::env::split_paths(&inherited))).unwrap();
    let blocks =
        Regex::new(r"(?ms)^(?:<!-- (file|edit|not run): ([^\n]*) -->\n)?```(\w*)\n(.*?)^```")
            .unwrap();
    let mut commands = 0;
    for block in blocks.captures_iter(&fs::read_to_string(page).unwrap()) {
        match (block.get(1).map(|remark| remark.as_str()), &block[3]) {
            (Some("file"), _) => drop(project.write(&block[2], &block[4])),
            (Some("edit"), _) => apply(&block[4], &project.root.join(&block[2])),
            (None, "console") => {
                for step in format!("\n{}", &block[4]).split("\n$ ").skip(1) {
                    let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
                    let mut shell = Command::new("sh");
                    shell.args(["-c", &format!("exec 2>&1; {command}")]);
                    shell
                        .current_dir(&project.root)
                        .env("PATH", &path)
                        .env_remove("CLICOLOR_FORCE");
                    let printed = Outcome::from(shell.output().unwrap()).stdout;
                    let is_same = matches(&normalized(shown), &normalized(&printed));
                    assert!(is_same, "{page:?}: `{command}` printed\n{printed}\nand not\n{shown}");
                    commands += 1;
                }
            }
            _ => {}
        }
    }
    commands
}

fn pages() -> impl Iterator<Item = std::path::PathBuf> {
    let docs = fs::read_dir(repository("docs")).unwrap().map(|page| page.unwrap().path());
    docs.chain([repository("README.md")])
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn every_command_prints_what_the_manual_shows() {
    assert!(pages().map(|page| follow(&page)).sum::<usize>() >= 10);
}

#[test]
fn every_link_leads_somewhere() {
    let link = Regex::new(r"\]\(([^):#]*)(?:#([^)]*))?\)").unwrap();
    let mut links = 0;
    for page in pages() {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            links += 1;
            let target =
                if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            assert!(target.exists(), "{page:?}: {}", &found[0]);
            if let Some(anchor) = found.get(2) {
                let text = fs::read_to_string(target).unwrap().to_lowercase().replace('`', "");
                let heading = format!("# {}\n", anchor.as_str()).replace('-', " ");
                assert!(text.replace('-', " ").contains(&heading), "{page:?}: {}", &found[0]);
            }
        }
    }
    assert!(links >= 50, "only {links} links were found");
}

#[test]
fn every_help_has_an_example() {
    let project = Project::empty();
    let overview = project.judge(&["--help"]).says("Example").stdout;
    let listed = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands =
        listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let commands: Vec<_> = commands.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"run"));
    for command in commands.into_iter().filter(|&command| command != "help") {
        let help = project.judge(&[command, "--help"]).exits(0).stdout;
        let example = help.split_once("Example").map(|(_, example)| example);
        assert!(example.is_some_and(|text| text.contains(&format!("judge {command}"))), "{help}");
    }
}
