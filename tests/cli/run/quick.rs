//! Quick builds, and the exact build that confirms them.

use std::fs;
use std::path::PathBuf;

use walkdir::WalkDir;

use crate::support::{Outcome, Project, wait_until};

/// Only after a slow build are later ones prepared.
const BURN: &str = "python3 -c 'import time\nwhile time.process_time() < 0.5: pass'";

impl Project {
    /// Puts a script before `tool` that logs its arguments, runs `prelude`, and then the tool.
    pub(super) fn wrap(&self, tool: &str, prelude: &str) -> &Self {
        let script = format!(
            "#!/bin/sh\necho \"$@\" >> \"$LOG\"\nPATH=$REAL_PATH\n{prelude}\nexec {tool} \"$@\"\n"
        );
        let path = format!("bin/{tool}");
        self.write(&path, script).make_executable(&path)
    }

    /// Runs `judge` with the wrappers, and gives the logged calls that built the solution.
    pub(super) fn logged(&self, arguments: &[&str]) -> (Outcome, Vec<String>) {
        let path = std::env::var("PATH").unwrap();
        let mut command = self.write("log", "").command(arguments);
        command.env("PATH", format!("{}:{path}", self.path("bin").display()));
        command.env("REAL_PATH", path).env("LOG", self.path("log"));
        let outcome = command.output().unwrap().into();
        let log = self.read("log");
        let builds = log.lines().filter(|line| line.contains("submission."));
        (outcome, builds.map(str::to_owned).collect())
    }

    fn files_in(&self, folder: &str) -> Vec<PathBuf> {
        let entries = WalkDir::new(self.path(folder)).into_iter().flatten();
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.map(|entry| entry.into_path()).collect()
    }

    /// Waits for `count` entries in `folder` that hold a file named like `kept`.
    fn wait_for(&self, folder: &str, kept: &str, count: usize) {
        wait_until("later builds are prepared", || {
            let files = self.files_in(folder);
            let manifests = files.iter().filter(|path| path.ends_with("manifest.json"));
            let is_ready = |path: &&PathBuf| {
                fs::read_to_string(path).is_ok_and(|text| text.contains(kept))
                    && fs::File::open(path).is_ok_and(|file| file.try_lock_shared().is_ok())
            };
            manifests.filter(is_ready).count() == count
        });
    }
}

/// For each build, whether it has `flag`.
fn have(builds: &[String], flag: &str) -> Vec<bool> {
    builds.iter().map(|line| line.contains(flag)).collect()
}

#[test]
fn rust_is_built_incrementally_and_limits_are_confirmed_on_the_exact_build() {
    let project = Project::new();
    // The wrapper makes the quick build hungrier than the exact one.
    let hungry = r#"case "$*" in *incremental*) set -- "$@" --cfg hungry;; esac"#;
    let slow_once =
        format!(r#"case "$1" in --crate-name*) mkdir "$LOG.once" && {BURN};; esac 2>/dev/null"#);
    let solution = |answer: &str| {
        format!(
            "fn main() {{ let megabytes = if cfg!(hungry) {{ std::io::stdin().lines().count() }} else {{ 0 }};
            std::hint::black_box(vec![1u8; megabytes << 20]); println!(\"{answer}\"); }}"
        )
    };
    project.wrap("rustc", &format!("{slow_once}\n{hungry}")).write("problems/p.toml", "");
    project.write("solutions/p.rs", solution("ok"));
    let run = |verdicts| {
        let (outcome, builds) = project.logged(&["run", "p", "--json"]);
        (outcome.verdicts(verdicts), have(&builds, "incremental"))
    };
    project.case("p", "1", "", "ok");
    assert!(!run("AC").1[0]);
    project.wait_for(".judge/incremental", "dep-graph", 1);

    for file in project.files_in(".judge/incremental") {
        let size = fs::metadata(&file).unwrap().len() as usize;
        if !file.ends_with("manifest.json") {
            fs::write(file, vec![0; size]).unwrap();
        }
    }
    project.write("solutions/p.rs", solution("new"));
    project.case("p", "1", "", "new");
    assert_eq!(run("AC").1, [true]);

    project.case("p", "1", "\n".repeat(100), "new");
    let (outcome, builds) = run("AC");
    assert_eq!(builds, [false]);
    assert!(outcome.cases()[0]["memory_kib"].as_u64().unwrap() < 32 << 10);
    assert_eq!(project.logged(&["pack", "p"]).1, Vec::<String>::new());

    project.write("solutions/p.rs", "fn main() { let _: u8 = \"x\"; }");
    let (outcome, builds) = project.logged(&["run", "p"]);
    outcome.exits(1).says("E0308");
    assert_eq!(builds.len(), 1);
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn headers_are_precompiled_one_at_a_time() {
    let project = Project::new();
    let watch = r#"mkdir "$LOG.busy" || touch "$LOG.overlap"; sleep 2; rmdir "$LOG.busy""#;
    project.wrap("g++", &format!(r#"case "$*" in *c++-header*) {watch};; *) {BURN};; esac"#));
    for (id, header) in [("a", "cstdio"), ("b", "cstdlib"), ("c", "cstring")] {
        project.write(&format!("problems/{id}.toml"), "").case(id, "1", "", "");
        let source = format!("#include <{header}>\nint main() {{}}\n");
        project.write(&format!("solutions/{id}.cpp"), source);
    }
    project.logged(&["run", "a", "b", "c"]).0.exits(0);
    project.wait_for(".judge/headers", "preamble.h.gch", 3);
    assert!(!project.path("log.overlap").exists());
}

#[test]
fn a_precompiled_header_changes_no_result() {
    let project = Project::new();
    let slow = format!(r#"case "$*" in *preamble.h*) ;; *) {BURN};; esac"#);
    project.wrap("g++", &slow).write("problems/p.toml", "");
    project.case("p", "1", "", "ok");
    let run = |source: &str| {
        let (outcome, builds) = project.write("solutions/p.cpp", source).logged(&["run", "p"]);
        (outcome, have(&builds, "preamble.h"))
    };
    let includes = "#include <cassert>\n#include <cstdio>\n";
    let passes = |source: String| {
        let (outcome, builds) = run(&source);
        outcome.exits(0);
        builds
    };
    let main = |body: &str| format!("int main() {{ {body}; std::puts(\"ok\"); }}\n");
    assert_eq!(passes(format!("{includes}{}", main(""))), [false]);
    project.wait_for(".judge/headers", "preamble.h.gch", 1);
    assert_eq!(passes(format!("// new\n{includes}{}", main(""))), [true]);

    let (outcome, builds) = run(&format!("{includes}\n{}", main("std::vector<int> v")));
    outcome.exits(1).says("solutions/p.cpp:4:");
    assert_eq!(builds, [true]);

    let quiet = format!("#define NDEBUG\n{includes}");
    assert_eq!(passes(format!("{quiet}{}", main("assert(0)"))), [false]);
    project.wait_for(".judge/headers", "preamble.h.gch", 2);
    assert_eq!(passes(format!("{quiet}{}", main("assert(!1)"))), [true]);

    for file in project.files_in(".judge/headers") {
        if file.ends_with("preamble.h") {
            fs::write(file, "#error damaged").unwrap();
        }
    }
    assert_eq!(passes(format!("{includes}{}", main("(void)1"))), [false]);
    project.wait_for(".judge/headers", "preamble.h.gch", 2);
}

#[test]
fn a_frame_that_only_the_exact_build_inlines_gets_one_verdict() {
    let solution = |depth: u32| {
        format!(
            "use std::hint::black_box;
            mod other {{
                pub fn work(n: u64) -> u64 {{
                    let local = [n; 100];
                    std::hint::black_box(&local)[7]
                }}
            }}
            fn down(n: u64) -> u64 {{
                if n == 0 {{ 0 }} else {{ other::work(n) + black_box(down(n - 1)) - n }}
            }}
            fn main() {{ println!(\"{{}}\", down(black_box({depth}))); }}"
        )
    };
    let project = Project::new();
    project.write("problems/p.toml", "memory_limit = 256").case("p", "1", "", "0\n");
    project.write("solutions/p.rs", solution(5)).run().exits(0);
    project.write("solutions/p.rs", solution(500_000)).run_json().verdicts("MLE");
    project.judge(&["run", "p", "--exact", "--json"]).verdicts("MLE");
}
