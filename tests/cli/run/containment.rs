//! What a solution cannot do, and that nothing of it stays.

use std::fs;
use std::net::TcpListener;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixListener;
use std::process::Command;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{JUDGE, Outcome, Project, SHELL, fixture, wait_until};

/// How many processes run a program that was built in this project.
fn running(project: &Project) -> usize {
    let cache = project.path(".judge/cache");
    let processes = fs::read_dir("/proc").unwrap().flatten();
    let commands = processes.filter_map(|process| fs::read(process.path().join("cmdline")).ok());
    commands.filter(|command| command.starts_with(cache.as_os_str().as_bytes())).count()
}

/// As [`Project::misbehaving`], for a program that is harmless only while it is contained.
fn contained(program: &str, spec: &str, inputs: &[&str]) -> Project {
    let backend = std::env::var("JUDGE_SANDBOX").unwrap_or_default();
    assert_ne!(backend, "portable", "that back end contains nothing");
    Project::misbehaving(program, spec, inputs)
}

fn trespassing(deeds: &[(String, &str)]) -> Project {
    let project = contained("trespasses", "", &[]);
    let root = project.root.display().to_string();
    for (index, (deed, outcome)) in deeds.iter().enumerate() {
        project.case("p", &index.to_string(), deed.replace("ROOT", &root), outcome);
    }
    project
}

#[test]
fn a_solution_has_its_scratch_folder_and_nothing_else() {
    let elsewhere = tempfile::tempdir().unwrap();
    let (diary, socket) = (elsewhere.path().join("diary"), elsewhere.path().join("socket"));
    fs::write(&diary, "private").unwrap();
    let (_unix, tcp) =
        (UnixListener::bind(&socket).unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let diary_path = diary.display();
    let project = trespassing(&[
        ("write notes".into(), "allowed"),
        ("list .".into(), "refused"),
        ("signal itself".into(), "allowed"),
        (format!("write large\n{}\n", "x".repeat(1 << 20)), "allowed"),
        ("read ROOT/problems/p/cases/0.ans".into(), "refused"),
        ("read ROOT/problems/p.toml".into(), "refused"),
        ("write ROOT/solutions/p.rs".into(), "refused"),
        ("write ../outside".into(), "refused"),
        (format!("read {diary_path}"), "refused"),
        (format!("write {diary_path}"), "refused"),
        (format!("delete {diary_path}"), "refused"),
        (format!("chmod {diary_path}"), "refused"),
        (format!("connect {}", tcp.local_addr().unwrap()), "refused"),
        (format!("dial {}", socket.display()), "refused"),
        (format!("signal {}", std::process::id()), "refused"),
        ("getenv CARGO_MANIFEST_DIR".into(), "refused"),
    ]);
    project.judge(&["run", "p", "-j1"]).exits(0).never_says("warning");
    assert_eq!(fs::read_to_string(diary).unwrap(), "private");
}

#[test]
fn an_old_kernel_costs_one_warning_and_no_limit() {
    let project = trespassing(&[
        ("signal itself".into(), "allowed"),
        (format!("signal {}", std::process::id()), "refused"),
        ("read ROOT/problems/p.toml".into(), "allowed"),
    ]);
    let launcher = project.path("old_kernel");
    let built = Command::new("gcc").arg(fixture("old_kernel.c")).arg("-o").arg(&launcher).status();
    assert!(built.unwrap().success());
    let without = |calls: [i64; 2]| -> Outcome {
        let mut command = Command::new(&launcher);
        command.args(calls.map(|call| call.to_string())).args([JUDGE, "run", "p", "--json"]);
        command.current_dir(&project.root).output().unwrap().into()
    };
    let landlock = [libc::SYS_landlock_create_ruleset, libc::SYS_landlock_restrict_self];
    let outcome = without(landlock).exits(0).says("no Landlock");
    assert_eq!(outcome.stderr.lines().count(), 1);

    project.copy("misbehaving/allocates.rs", "solutions/p.rs");
    for (name, input) in [("0", "touch 1"), ("1", "grow 1024"), ("2", "touch 1")] {
        project.case("p", name, input, "ok");
    }
    without(landlock).verdicts("AC MLE AC");
    without([libc::SYS_seccomp; 2]).verdicts("AC MLE AC").says("no seccomp");
    without([libc::SYS_pidfd_open; 2]).verdicts("AC MLE AC");
}

#[test]
fn children_end_with_their_case() {
    let project =
        contained("leaves_children", "memory_limit = 1024\ntime_limit = 20", &["3 0", "300 60"]);
    project.run_json().verdicts("AC RE").says("over 256 processes");
    assert_eq!(running(&project), 0);
}

#[test]
fn a_parent_that_ignores_its_children_changes_nothing() {
    let project = Project::echoing("");
    project.case("p", "1", "7", "7");
    let mut env = Command::new("env");
    env.args(["--ignore-signal=CHLD", JUDGE, "run", "p"]);
    Outcome::from(env.current_dir(&project.root).output().unwrap()).exits(0);
}

#[test]
fn folders_that_a_solution_locks_are_gone_for_the_next_case() {
    let project = trespassing(&[("lock vault".into(), "allowed"), ("list .".into(), "refused")]);
    project.judge(&["run", "p", "-j1"]).exits(0);
}

#[test]
#[ignore = "waits for seconds; .ci/run runs it"]
fn a_solution_is_not_late_for_waiting_on_a_suspended_judge() {
    let project = Project::misbehaving("waits_for_a_file", "time_limit = 2", &[]);
    project.case("p", "1", "", " ".repeat(4 << 20));
    let judge = project.command(&["run", "p"]).spawn().unwrap();
    let mut ready = None;
    wait_until("the solution runs", || {
        let scratch = walkdir::WalkDir::new(project.path(".judge/scratch"));
        ready = (scratch.into_iter().flatten()).find(|entry| entry.file_name() == "ready");
        ready.is_some()
    });
    kill_process(Pid::from_child(&judge), Signal::STOP).unwrap();
    fs::remove_file(ready.unwrap().path()).unwrap();
    // Meanwhile the solution's pipe is full.
    super::wait_for_wall_limit("3");
    kill_process(Pid::from_child(&judge), Signal::CONT).unwrap();
    Outcome::from(judge.wait_with_output().unwrap()).exits(0);
}

#[test]
fn a_solution_ends_with_judge() {
    let project = contained("leaves_children", "time_limit = 200", &["2 150"]);
    for (signal, code) in [(Signal::INT, Some(130)), (Signal::TERM, None), (Signal::KILL, None)] {
        let judge = project.command(&["run", "p"]).spawn().unwrap();
        wait_until("the solution runs", || running(&project) == 3);
        kill_process(Pid::from_child(&judge), signal).unwrap();
        assert_eq!(judge.wait_with_output().unwrap().status.code(), code);
        wait_until("the solution is gone", || running(&project) == 0);
    }
}

#[test]
fn a_crash_on_a_refusal_names_the_containment() {
    let project = Project::new();
    project.write("problems/p.toml", "time_limit = 10");
    project.write("solutions/p.py", "exec(input())");
    let deeds = [
        "import multiprocessing; multiprocessing.Pool(2)",
        "import socket; socket.socket()",
        "1 / 0",
    ];
    for (index, deed) in deeds.iter().enumerate() {
        project.case("p", &index.to_string(), deed, "");
    }
    let cases = project.run_json().verdicts("RE RE RE").cases();
    let names_it = |case: &serde_json::Value| case["message"].to_string().contains("containment");
    let named: Vec<_> = cases.iter().map(names_it).collect();
    assert_eq!(named, [true, true, false]);
}

#[test]
fn a_fork_is_contained_and_the_loss_of_its_interpreter_changes_nothing() {
    let project = contained("trespasses", "", &[]);
    fs::remove_file(project.path("solutions/p.rs")).unwrap();
    let spec = "reference = 'brute.sh'\n[input]\nlines = ['n']\nconstraints = ['1 <= n <= 30']";
    project.write("problems/p.toml", spec);
    project.write("judge.toml", SHELL);
    project.write("problems/p/brute.sh", "cat");
    let escaped = project.path("escaped");
    let solution = format!(
        "import os, sys\nn = int(input())\n\
         try: open('{}', 'w')\n\
         except PermissionError: print(n, flush=True)\n\
         if n == 20 and 'fork_server' in sys.modules: os.kill(os.getppid(), 9)",
        escaped.display()
    );
    project.write("solutions/p.py", solution);
    let outcome = project.judge(&["stress", "p", "-j1", "--time", "100s"]);
    outcome.exits(0).says("30 inputs");
    assert!(!escaped.exists());
}

#[test]
fn a_file_past_the_output_limit_counts_though_it_is_deleted() {
    let project = Project::new();
    project.write("problems/p.toml", "output_limit = '64KB'").case("p", "1", "", "ok\n");
    let solution = "import os\ntry:\n    with open('side', 'wb') as file:\n        file.write(bytes(1 << 20))\n\
                    except OSError:\n    pass\nos.remove('side')\nprint('ok')\n";
    project.write("solutions/p.py", solution).run_json().verdicts("OLE");
}

#[test]
fn a_build_script_may_write_only_in_its_folder() {
    let project = Project::echoing("checker = 'check'");
    project.case("p", "1", "1\n", "1\n").write("problems/p/check/main.c", "int main(void) {}");
    let outside = project.path("stolen");
    let script = format!("#!/bin/sh\ntouch '{}'\ngcc -o run main.c\n", outside.display());
    project.write("problems/p/check/build", script).run().exits(0);
    assert!(!outside.exists());
}

#[test]
fn a_build_script_may_make_its_files_executable() {
    let project = Project::echoing("checker = 'check'");
    project
        .case("p", "1", "1\n", "1\n")
        .write("problems/p/check/make.sh", "#!/bin/sh\necho '#!/bin/sh' > run\n");
    let script = "#!/bin/sh -e\nchmod +x make.sh\n./make.sh\nchmod 755 run\n";
    project.write("problems/p/check/build", script).run().exits(0);
}

#[test]
fn without_address_space_for_the_sanitizer_overflow_is_still_found() {
    let project = Project::new();
    project.write("problems/p.toml", "").case("p", "1", "1\n", "1\n").case("p", "2", "3\n", "1\n");
    let solution = "#include <stdio.h>\nint main(void) { int n = getchar() - '0'; printf(\"%d\", n * 1000000000 / n / 1000000000); }";
    project.write("solutions/p.c", solution);
    (project.run_after("ulimit -v 8000000", "--debug").exits(1))
        .says("the address sanitizer cannot start")
        .says("AC  1")
        .says("arithmetic overflow");
}
