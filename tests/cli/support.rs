//! A throwaway workspace, and the real binary to run in it.

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

/// Only there so that a broken test ends; no test depends on how fast something is.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// A language for `judge.toml` whose programs start at once.
pub const SHELL: &str = "[languages.shell]\nextensions = ['sh']\nrun = ['sh', '{main}']\n";

/// Without these, a test cannot reach the user's own clipboard.
const DESKTOP: [&str; 6] =
    ["DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME", "TMUX", "SSH_CONNECTION", "SSH_TTY"];

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn fixture(path: &str) -> PathBuf {
    repository("tests/fixtures").join(path)
}

/// A Rust program with `body` as its `main`, and all of stdin in `input`.
pub fn rust(body: &str) -> String {
    let read = "let input = std::io::read_to_string(std::io::stdin()).unwrap();";
    format!("fn main() {{\n    {read}\n    {body}\n}}\n")
}

pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub struct Project {
    pub root: PathBuf,
    _folder: TempDir,
}

impl Project {
    /// An empty folder, with a space and Chinese in its path.
    pub fn empty() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap().join("my 竞赛");
        fs::create_dir(&root).unwrap();
        Self { root, _folder: folder }
    }

    /// A workspace with no problems.
    pub fn new() -> Self {
        let project = Self::empty();
        fs::create_dir(project.path("problems")).unwrap();
        project
    }

    pub fn with_examples() -> Self {
        let project = Self::empty();
        project.judge(&["init", "--examples"]).exits(0);
        project
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root.join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn make_executable(&self, path: &str) -> &Self {
        fs::set_permissions(self.path(path), fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    /// Copies a file of `tests/fixtures`.
    pub fn copy(&self, name: &str, path: &str) -> &Self {
        self.write(path, fs::read(fixture(name)).unwrap())
    }

    /// Writes `problems/<id>/cases/<name>.in` and `.ans`.
    pub fn case(
        &self,
        id: &str,
        name: &str,
        input: impl AsRef<[u8]>,
        answer: impl AsRef<[u8]>,
    ) -> &Self {
        self.write(&format!("problems/{id}/cases/{name}.in"), input);
        self.write(&format!("problems/{id}/cases/{name}.ans"), answer)
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(JUDGE);
        command.args(arguments).current_dir(&self.root);
        command.env("LC_ALL", "C");
        for name in DESKTOP.into_iter().chain(["NO_COLOR", "CLICOLOR_FORCE"]) {
            command.env_remove(name);
        }
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn judge(&self, arguments: &[&str]) -> Outcome {
        self.command(arguments).output().unwrap().into()
    }

    /// Judges the problem `p`.
    pub fn run(&self) -> Outcome {
        self.judge(&["run", "p"])
    }

    pub fn judge_with_stdin(&self, arguments: &[&str], stdin: impl AsRef<[u8]>) -> Outcome {
        let mut child = self.command(arguments).stdin(Stdio::piped()).spawn().unwrap();
        // A refusal may come before all of it is read.
        let _ = child.stdin.take().unwrap().write_all(stdin.as_ref());
        child.wait_with_output().unwrap().into()
    }
}

pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// When a whole test run is on the portable back end, every command starts with this warning.
fn without_portable_notice(text: String) -> String {
    const NOTICE: &str =
        "warning: on the portable back end limits hold, but solutions are not contained\n";
    match std::env::var("JUDGE_SANDBOX").as_deref() {
        Ok("portable") => text.replacen(NOTICE, "", 1),
        _ => text,
    }
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Outcome {
    /// Both streams.
    pub fn text(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}", self.text());
        self
    }

    /// On either stream.
    #[track_caller]
    pub fn says(self, phrase: &str) -> Self {
        assert!(self.text().contains(phrase), "no `{phrase}` in\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn never_says(self, phrase: &str) -> Self {
        assert!(
            !without_portable_notice(self.text()).contains(phrase),
            "`{phrase}` in\n{}",
            self.text()
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}:\n{}", self.text()))
    }

    /// Of `run --json`: the first problem's cases.
    #[track_caller]
    pub fn cases(&self) -> Vec<Value> {
        let cases = self.json()["problems"][0]["cases"].as_array().cloned();
        cases.unwrap_or_else(|| panic!("no cases in\n{}", self.text()))
    }

    /// Of `run --json`: the verdicts of the first problem's cases, with spaces between them.
    #[track_caller]
    pub fn verdicts(self, expected: &str) -> Self {
        let cases = self.cases();
        let verdicts: Vec<_> = cases.iter().map(|case| case["verdict"].as_str().unwrap()).collect();
        assert_eq!(verdicts.join(" "), expected, "\n{}", self.text());
        self
    }
}
