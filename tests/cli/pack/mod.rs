//! `judge pack`, and the libraries that it shares with `judge run`.

mod clipboard;
mod crates;
mod differential;
mod languages;
mod libraries;
mod macros;
mod registry;
mod scripts;
mod writing;

use std::path::PathBuf;
use std::process::Command;

use crate::support::{Outcome, Project, fixture};

const PRINTS_SEVEN: &str = "fn main() { println!(\"7\"); }\n";

fn library(path: &str) -> PathBuf {
    fixture("libraries").join(path)
}

/// Problem `p`, whose one case has no input and the answer 7.
fn seven(config: &str, extension: &str, solution: impl AsRef<[u8]>) -> Project {
    let project = Project::new();
    project.write("judge.toml", config).write("problems/p.toml", "time_limit = 60");
    project.case("p", "1", "", "7\n").write(&format!("solutions/p.{extension}"), solution);
    project
}

fn pack(project: &Project, flags: &[&str]) -> Outcome {
    project.judge(&[&["pack", "p"], flags].concat())
}

/// Puts a shell script in the place of `tool`, for [`with_stand_ins`].
fn stand_in(project: &Project, tool: &str, script: &str) {
    let path = format!("bin/{tool}");
    project.write(&path, format!("#!/bin/sh\nPATH=$REAL_PATH\n{script}\n"));
    project.make_executable(&path);
}

/// A command that finds the stand-ins and no other tool. They may write to `$LOG`.
fn with_stand_ins(project: &Project, arguments: &[&str]) -> Command {
    let mut command = project.command(arguments);
    command.env("REAL_PATH", std::env::var_os("PATH").unwrap());
    command.env("PATH", project.path("bin")).env("LOG", project.path("log"));
    command
}

/// Runs `judge`, and counts its calls of rustc and of cargo.
fn counted(project: &Project, arguments: &[&str]) -> (Outcome, [usize; 2]) {
    let tools = ["rustc", "cargo"];
    for tool in tools.iter().filter(|tool| !project.path("bin").join(tool).exists()) {
        stand_in(project, tool, &format!("echo \"{tool} $1\" >> \"$LOG\"; exec {tool} \"$@\""));
    }
    let output = with_stand_ins(project.write("log", ""), arguments).output().unwrap();
    let log = project.read("log");
    (output.into(), ["rustc --crate-name", "cargo "].map(|call| log.matches(call).count()))
}
