//! `judge submit`, against the stand-in sites of `tests/fixtures/sites.py`.

mod asking;
mod clipboard;
mod cph;
mod domjudge;
mod kattis;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::support::{Outcome, Project, fixture};

/// It has every character that a form or curl's options could misread.
const SECRET: &str = "s3cr3t&\"\\+";
const SOLUTION: &str = "# 七 \"@x\" \\n --\nprint(7)\n";

/// A workspace with problem `p`, and a home folder with a running site.
struct Contest {
    project: Project,
    home: Project,
    origin: String,
    server: Child,
}

impl Contest {
    fn new() -> Self {
        let (project, home) = (Project::new(), Project::empty());
        project.case("p", "1", "", "7\n").write("solutions/p.py", SOLUTION);
        home.write("script", "{}").write("requests", "");
        let mut python = Command::new("python3");
        python.arg(fixture("sites.py")).arg(&home.root);
        let mut server = python.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let port = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let contest = Self { project, home, origin: format!("http://127.0.0.1:{port}"), server };
        contest.tool("xclip", "cat > \"$HOME/clipboard\"");
        contest.tool(
            "browser",
            "printf '%s\\n' \"$@\" > \"$HOME/new\"; mv \"$HOME/new\" \"$HOME/opened\"",
        );
        contest
    }

    fn on_kattis() -> Self {
        let contest = Self::new();
        let origin = &contest.origin;
        contest.spec(&format!("judge = 'kattis'\nurl = '{origin}/contests/x/problems/hello/'"));
        let text = format!(
            "# from Kattis\r\n[user]\r\nusername: me\r\ntoken: {SECRET}\r\n\r\n[kattis]\r\n\
             loginurl: {origin}/login\nsubmissionurl = {origin}/submit\nsubmissionsurl: {origin}/submissions\n"
        );
        contest.home.write(".kattisrc", text);
        contest
    }

    fn spec(&self, keys: &str) {
        self.project.write("problems/p.toml", format!("time_limit = 60\n{keys}"));
    }

    fn script(&self, script: Value) -> &Self {
        self.home.write("script", script.to_string());
        self
    }

    /// Puts a shell script in the place of a tool.
    fn tool(&self, name: &str, script: &str) {
        let path = format!("bin/{name}");
        self.home.write(&path, format!("#!/bin/sh\n{script}\n"));
        self.home.make_executable(&path);
    }

    /// It reaches neither the user's credentials, nor the real clipboard, browser or extension.
    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.project.command(arguments);
        let path = std::env::var("PATH").unwrap();
        command.env("PATH", format!("{}:{path}", self.home.path("bin").display()));
        command.env("REAL_PATH", path).env("HOME", &self.home.root).env("JUDGE_CPH_PORT", "0");
        command.env("DISPLAY", "set").env("BROWSER", self.home.path("bin/browser"));
        command
    }

    fn submit(&self, flags: &[&str]) -> Outcome {
        let output = self.command(&[&["submit", "p"], flags].concat()).output().unwrap();
        Outcome::from(output).never_says("s3cr3t").never_says("\x1b")
    }

    fn requests(&self) -> Vec<Value> {
        let log = self.home.read("requests");
        log.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    }

    /// The forms that held a file.
    fn submissions(&self) -> Vec<Value> {
        let forms = self.requests().into_iter().map(|request| request["form"].clone());
        forms.filter(|form| form["file_name"] != json!(null)).collect()
    }

    /// Submits with a `curl` that notes its arguments and its environment, and a proxy that is set.
    fn keeps_secrets(&self, secrets: &[&str]) {
        let proxy = Self::new();
        self.tool(
            "curl",
            "{ echo \"$@\"; env; } >> \"$HOME/calls\"; PATH=$REAL_PATH exec curl \"$@\"",
        );
        self.home.write(
            ".curlrc",
            format!("trace-ascii = \"{}\"", self.project.path("trace").display()),
        );
        let mut command = self.command(&["submit", "p"]);
        command.env("http_proxy", &proxy.origin).env_remove("no_proxy").env_remove("NO_PROXY");
        let outcome = Outcome::from(command.output().unwrap()).exits(0);
        let files = walkdir::WalkDir::new(&self.project.root).into_iter().flatten();
        let mut seen = Vec::from_iter(files.filter_map(|file| fs::read(file.path()).ok()));
        seen.extend([self.home.read("calls").into(), outcome.text().into()]);
        for secret in secrets {
            assert!(
                !seen.iter().any(|it| String::from_utf8_lossy(it).contains(secret)),
                "{secret}"
            );
        }
        assert!(proxy.requests().is_empty());
    }
}

impl Drop for Contest {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
