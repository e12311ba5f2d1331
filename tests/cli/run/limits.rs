//! Time, memory, stack and output, and the ways in which a program can end.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::support::{Project, rust, wait_until};

/// No program measures less than the supervisor. In a debug build that is 20 to 30 MB, by how much
/// of the binary the kernel maps at once. The large cases here take 40 MB or more.
const SMALL_MB: u64 = 36;

fn flood(megabytes: usize) -> String {
    "0123456789abcde\n".repeat(megabytes << 16)
}

#[test]
fn a_spinner_runs_out_of_cpu_time() {
    let project = Project::misbehaving("spins", "time_limit = '200 ms'", &[""]);
    project.run_json().exits(1).verdicts("TLE").says("200 ms of CPU time");
    // The kernel's own limit would end it only after two seconds.
    let reports = r#"#include <stdio.h>
        #include <time.h>
        int main(void) {
            fputs("spinning\n", stderr);
            while (clock() < CLOCKS_PER_SEC * 1.9);
            fputs("not stopped\n", stderr);
        }"#;
    project
        .write("solutions/p.c", reports)
        .run()
        .exits(1)
        .says("spinning")
        .never_says("not stopped");
}

#[test]
fn a_sleeper_runs_out_of_wall_time() {
    let project = Project::misbehaving("sleeps", "time_limit = 0.1", &[""]);
    project.run_json().exits(1).verdicts("TLE").says("wall clock");
}

#[test]
fn cpu_time_adds_up_over_threads_and_children() {
    let inputs = ["250 1 0", "250 2 0", "250 0 2"];
    let project = Project::misbehaving("computes", "time_limit = 0.4", &inputs);
    project.run_json().verdicts("AC TLE TLE");
}

#[cfg(target_os = "linux")]
#[test]
fn waiting_for_a_core_is_not_the_solutions_fault() {
    // Sixteen cases share one core, so each takes longer than the wall deadline of 1.2 s.
    let project = Project::misbehaving("computes", "time_limit = 0.2", &["110 1 0"; 16]);
    let allowed = rustix::thread::sched_getaffinity(None).unwrap();
    let mut one_core = rustix::thread::CpuSet::new();
    one_core.set((0..).find(|&core| allowed.is_set(core)).unwrap());
    rustix::thread::sched_setaffinity(None, &one_core).unwrap();
    let outcome = project.judge(&["run", "p", "-j", "16"]);
    rustix::thread::sched_setaffinity(None, &allowed).unwrap();
    outcome.exits(0);
}

#[test]
fn memory_counts_when_it_is_touched() {
    let inputs = [
        "touch 50",
        "reserve 1024",
        "recurse 40",
        "touch 200",
        "grow 2048",
        "reserve 1000000000",
        "recurse 200",
    ];
    let outcome = Project::misbehaving("allocates", "", &inputs).run_json();
    let cases = outcome.verdicts("AC AC AC MLE MLE MLE MLE").cases();
    let megabytes = |case: usize| cases[case]["memory_kib"].as_u64().unwrap() >> 10;
    assert!((50..64).contains(&megabytes(0)));
    assert!(megabytes(4) < 2048, "it was not stopped");
    assert!(megabytes(1) < SMALL_MB && megabytes(5) < SMALL_MB);
}

#[test]
fn memory_counts_however_it_is_asked_for() {
    let project = Project::new();
    project.write("problems/p.toml", "").case("p", "1", "", "");
    let global = "char grid[1LL << 45];\nint main(int count, char **words) { return grid[count]; }";
    project.write("solutions/p.c", global).run_json().verdicts("MLE");
    let orphaned = "#include <pthread.h>\n#include <stdlib.h>
        void *hoard(void *unused) {
            volatile char *bytes = malloc(1 << 30);
            for (int i = 0; i < 1 << 30; i += 4096) bytes[i] = 1;
            return 0;
        }
        int main(void) { pthread_t thread; pthread_create(&thread, 0, hoard, 0); pthread_exit(0); }";
    let outcome = project.write("solutions/p.c", orphaned).run_json().verdicts("MLE");
    let peak_kib = outcome.cases()[0]["memory_kib"].as_u64().unwrap();
    assert!(peak_kib < 1 << 20, "it was not stopped");
}

#[test]
fn a_small_stack_overflows() {
    let project =
        Project::misbehaving("allocates", "stack_limit = '8MB'", &["recurse 4", "recurse 16"]);
    project.run_json().verdicts("AC RE").says("stack overflow");
    project.write("problems/p.toml", "");
    project.run_after("ulimit -s 8192", "").says("ulimit -Hs").says("stack is 8 MB");
}

#[test]
fn a_solution_may_choose_its_own_stack() {
    let project = Project::new();
    project.write("problems/p.toml", "stack_limit = '1MB'");
    project.case("p", "1", "", "");
    let raises = "from resource import *\n\
        setrlimit(RLIMIT_STACK, (2 << 20, getrlimit(RLIMIT_STACK)[1]))";
    project.write("solutions/p.py", raises).run().exits(0);
    let spawns =
        "fn dive(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box(dive(n - 1)) + 1 } }
        std::thread::spawn(|| dive(1 << 24)).join().unwrap();";
    let outcome = project.write("solutions/p.rs", rust(spawns)).run();
    outcome.exits(1).says("stack overflow in a spawned thread");
}

#[test]
fn an_accepted_case_near_a_limit_is_flagged() {
    let project = Project::misbehaving("allocates", "", &["touch 56"]);
    project.run().exits(0).says("close to the memory limit");
}

#[test]
fn a_crash_after_the_right_answer_is_a_runtime_error() {
    let project = Project::misbehaving("crashes", "", &["panic", "exit", "abort", "segfault"]);
    let outcome = project.run_json().exits(1).verdicts("RE RE RE RE");
    let outcome = outcome.says("panicked at solutions/p.rs:6:20: lost count");
    outcome.says("exited with code 3").says("SIGABRT").says("SIGSEGV");
}

#[test]
fn endless_output_is_stopped_and_little_of_it_is_kept() {
    let project = Project::misbehaving("floods", "", &["stdout 1024"]);
    project.run_json().exits(1).verdicts("OLE");
    assert_eq!(project.read(".judge/output/p/1.out").len(), 1 << 20);
    let scratch = walkdir::WalkDir::new(project.path(".judge/scratch"));
    let files = scratch.into_iter().map(|entry| entry.unwrap().metadata().unwrap());
    assert_eq!(files.filter(|file| file.is_file() && file.len() > 0).count(), 0);
}

#[test]
fn large_streams_do_not_deadlock() {
    let project = Project::misbehaving("floods", "", &["stderr 5"]);
    project.case("p", "2", "stdout 10\n", flood(10) + "ok\n");
    project.case("p", "3", format!("stdout 0\n{}", flood(10)), "ok\n");
    project.case("p", "4", "stderr 5\n", "no\n");
    project.run_json().verdicts("AC AC AC WA");
    let report = project.run().says("0123456789abcde").text();
    assert!(report.len() < 3000, "{report}");
}

#[test]
fn a_huge_line_swells_neither_judge_nor_the_next_case() {
    let project = Project::new();
    project.write("problems/p.toml", "time_limit = 20");
    let source = r#"#include <stdio.h>
        int main(void) { int n; scanf("%d", &n); while (n--) printf("%065536d", 0); puts("y"); }"#;
    project.write("solutions/p.c", source);
    project.case("p", "1", "640", "").case("p", "2", "0", "y");
    let mut answer = BufWriter::new(File::create(project.path("problems/p/cases/1.ans")).unwrap());
    (0..640).for_each(|_| answer.write_all(&[b'0'; 1 << 16]).unwrap());
    answer.write_all(b"z\r\n").and_then(|()| answer.flush()).unwrap();

    let child = project.command(&["run", "p", "--json", "-j1"]).spawn().unwrap();
    let status = format!("/proc/{}/status", child.id());
    let is_done = AtomicBool::new(false);
    let mut peak_kib = 0;
    let output = std::thread::scope(|scope| {
        scope.spawn(|| {
            wait_until("judge ends", || {
                let status = fs::read_to_string(&status).unwrap_or_default();
                let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
                // Until `execve` is through, the figure is that of this test.
                if let Some(peak) = peak.filter(|_| status.starts_with("Name:\tjudge")) {
                    peak_kib = peak.trim_matches([' ', '\t', 'k', 'B']).parse().unwrap();
                }
                is_done.load(Ordering::Relaxed)
            });
        });
        let output = child.wait_with_output().unwrap();
        is_done.store(true, Ordering::Relaxed);
        output
    });
    let outcome = crate::support::Outcome::from(output).verdicts("WA AC");
    let outcome = outcome.says("line 1, column 41943041");
    assert!((1..32 << 10).contains(&peak_kib), "{peak_kib} KB");
    assert!(outcome.cases()[1]["memory_kib"].as_u64().unwrap() < SMALL_MB << 10);
}

#[test]
fn named_files_stand_in_for_the_streams() {
    let project = Project::new();
    project.write(
        "problems/p.toml",
        "input_file = 'game.in'\noutput_file = 'game.out'\noutput_limit = '1KB'",
    );
    project.write("judge.toml", "[languages.rust]\noverflow_flags = []");
    let body = r#"assert!(input.is_empty());
        let input = std::fs::read_to_string("game.in").unwrap();
        println!("stdout is ignored");
        match input.trim() {
            "none" => {}
            "long" => std::fs::write("game.out", [b'x'; 5000]).unwrap(),
            text => match text.strip_prefix("link ") {
                Some(target) => std::os::unix::fs::symlink(target, "game.out").unwrap(),
                None => std::fs::write("game.out", text).unwrap(),
            },
        }"#;
    project.write("solutions/p.rs", rust(body));
    let link = format!("link {}", project.path("problems/p/cases/4.ans").display());
    for (name, input) in [("1", "7"), ("2", "none"), ("3", "long"), ("4", &link)] {
        project.case("p", name, input, "7");
    }
    project
        .judge(&["run", "p", "--json", "-j1"])
        .verdicts("AC WA OLE WA")
        .says("wrote no game.out");
}

#[test]
fn children_that_nobody_waits_for_use_cpu_time() {
    let project = Project::new();
    project.write("problems/p.toml", "time_limit = '500 ms'");
    project.copy("misbehaving/forgets_children.c", "solutions/p.c");
    project.case("p", "1", "2 70", "ok");
    project.case("p", "2", "12 70", "ok");
    let outcome = project.run_json().verdicts("AC TLE").says("of CPU time");
    // The figure must agree with the verdict, though the kernel has forgotten those children.
    assert!(outcome.cases()[1]["cpu_ms"].as_f64().unwrap() >= 500.0);
}

#[test]
fn a_side_file_past_the_output_limit_counts_though_the_error_is_ignored() {
    let project = Project::new();
    let spec = "output_limit = '1KB'\ninput_file = 'in'";
    project.write("problems/p.toml", spec);
    project.copy("misbehaving/writes_a_side_file.c", "solutions/p.c");
    let one_byte_over = format!("{:1024}\n", "log 1");
    let inputs = ["log 1024", "log 1025", "inner/log 5000", &one_byte_over];
    for (index, input) in inputs.iter().enumerate() {
        project.case("p", &index.to_string(), input, "ok");
    }
    project.run_json().verdicts("AC OLE OLE AC").says("wrote a file of over 1 KB");
}

#[test]
fn a_correct_program_passes_under_the_sanitizers_though_it_leaks() {
    let project = Project::new();
    project.write("problems/p.toml", "").case("p", "1", "", "7");
    let leaks = "#include <stdio.h>\n#include <stdlib.h>
        int main(void) { int *volatile p = malloc(4); *p = 7; printf(\"%d\", *p); p = 0; }";
    project.write("solutions/p.c", leaks);
    for sanitizer in ["address", "leak"] {
        let config = format!("[languages.c]\nflags = ['-fsanitize={sanitizer}']");
        project.write("judge.toml", config).run().exits(0);
    }
}
