//! Programs in a search, which run in a fork or in a JVM that has already started.
//!
//! A failure counts only if an ordinary run repeats it. So to show that a warm run was right, these
//! solutions are wrong on that input in an ordinary run.

use super::stress;
use crate::support::{Outcome, Project, fixture};

const SPEC: &str = "reference = 'brute.py'\ntime_limit = 1\n\
    [input]\nlines = ['n']\nconstraints = ['1 <= n <= 30']\n";

/// Both programs print `n`. In a fork, the solution first does `in_a_fork`.
fn forking(in_a_fork: &str) -> Project {
    let project = Project::new();
    project.write("problems/p.toml", SPEC);
    project.write("problems/p/brute.py", "print(input())");
    let solution = format!(
        "import sys, time\nn = int(input())\n\
         if 'fork_server' in sys.modules:\n    {in_a_fork}\nprint(n)"
    );
    project.write("solutions/p.py", solution);
    project
}

fn search(project: &Project) -> Outcome {
    stress(project, &["-j1", "--seed", "1"])
}

#[test]
fn a_failure_of_a_fork_alone_is_not_reported() {
    // It gives a wrong answer, crashes, or passes a limit.
    let deeds = "n += n == 20; assert n != 22; n == 23 and bytearray(200 << 20); \
        n == 24 and time.sleep(60)";
    search(&forking(deeds)).exits(0).says("30 inputs");
}

#[test]
fn forks_are_used_and_a_real_failure_is_found_in_them() {
    let project = forking("pass");
    let wrong = "n = int(input())\nprint(n + (n == 20))";
    search(project.write("solutions/p.py", wrong)).exits(1);
    assert_eq!(project.read("problems/p/cases/stress-1.in"), "20\n");

    // Only an ordinary run would fail, so the search passes only if that input ran in a fork.
    let project = forking("pass");
    let mended_in_forks =
        "import sys\nn = int(input())\nprint(n + (n == 20 and 'fork_server' not in sys.modules))";
    search(project.write("solutions/p.py", mended_in_forks)).exits(0);
}

/// The answer is the input, which is a number up to `most`.
fn echoing(most: u32, extension: &str, solution: impl AsRef<[u8]>) -> Project {
    let project = Project::new();
    let spec = SPEC.replace("30", &most.to_string());
    project.write("problems/p.toml", format!("memory_limit = '64MB'\n{spec}"));
    project.write("problems/p/brute.py", "print(input())");
    project.write("judge.toml", "[languages]\nrust.overflow_flags = []\ncpp.overflow_flags = []");
    project.write(&format!("solutions/p.{extension}"), solution);
    project
}

#[track_caller]
fn fails_on_20(project: &Project, verdict: &str) {
    search(project).exits(1).says(verdict);
    assert_eq!(project.read("problems/p/cases/stress-1.in"), "20\n");
}

#[test]
fn an_import_that_prints_is_not_done_beforehand() {
    fails_on_20(&echoing(30, "py", "n = input()\nprint(n)\nif n == '20': import this"), "WA");
}

/// `body` has the input `n`, and knows whether the run `isWarm`.
fn java(body: &str) -> Project {
    let source = format!(
        "public class Main {{ public static void main(String[] a) throws Exception {{
            int n = new java.util.Scanner(System.in).nextInt();
            boolean isWarm = Main.class.getClassLoader() != ClassLoader.getSystemClassLoader();
            {body}
        }} }}"
    );
    echoing(30, "java", source)
}

#[test]
fn a_warm_jvm_does_what_an_ordinary_one_does() {
    let source = std::fs::read(fixture("warm/Idioms.java")).unwrap();
    search(&echoing(100, "java", source)).exits(0).says("100 inputs");
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn a_warm_jvm_hides_no_failure() {
    let failures = [
        ("System.out.println(0);", "WA"),
        ("System.exit(3);", "RE"),
        ("throw new IllegalStateException();", "RE"),
        (
            "for (long end = System.nanoTime() + 30_000_000_000L; System.nanoTime() < end; ) {}",
            "TLE",
        ),
        ("System.err.println(new long[300][100_000].length);", "MLE"),
        // A hook would never run in a JVM that stays.
        ("Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(0)));", "WA"),
    ];
    for (deed, verdict) in failures {
        fails_on_20(&java(&format!("System.out.println(n); if (n == 20) {{ {deed} }}")), verdict);
    }
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn a_jvm_that_was_stopped_at_its_limit_is_replaced() {
    // Without the limit, the loop would end with the right answer, which no ordinary run gives.
    let body = "long end = System.nanoTime() + 30_000_000_000L;
        while (isWarm && n == 20 && System.nanoTime() < end) {}
        System.out.println(isWarm || n != 20 ? n : 0);";
    fails_on_20(&java(body), "WA");
    let body = "if (isWarm && n == 10) Thread.sleep(30_000);
        System.out.println(isWarm || n != 20 ? n : 0);";
    search(&java(body)).exits(0).says("30 inputs");
}

#[test]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn a_program_that_does_not_suit_a_warm_jvm_gets_ordinary_runs() {
    let lingering = "Thread daemon = new Thread(() -> {
            for (long end = System.nanoTime() + 30_000_000_000L; System.nanoTime() < end; ) {}
        });
        daemon.setDaemon(true);
        daemon.start();";
    for deed in ["Runtime.getRuntime().halt(0);", lingering] {
        let body = format!("System.out.println(isWarm || n != 20 ? n : 0); {deed}");
        fails_on_20(&java(&body), "WA");
    }
}

#[test]
#[ignore = "needs Kotlin"]
fn kotlin_runs_in_a_warm_jvm() {
    let source = r#"var runs = 0
        object Marker
        fun main() {
            val n = readLine()!!.split(" ").map { it.toInt() }.sum()
            val isWarm = Marker.javaClass.classLoader != ClassLoader.getSystemClassLoader()
            println(if (isWarm || n != 20) n + runs++ else 0)
            kotlin.system.exitProcess(0)
        }"#;
    search(&echoing(30, "kt", source)).exits(0).says("30 inputs");
}

#[test]
#[ignore = "needs PyPy"]
fn pypy_forks() {
    let source = "import sys\nn = int(input())\n\
        out = open(1, 'w')\nout.write(str(n + (n == 20 and 'fork_server' not in sys.modules)))\n\
        out.flush()";
    search(&echoing(30, "pypy", source)).exits(0).says("30 inputs");
}

/// A global's constructor reads `n`. `body` knows whether the run `is_warm`.
#[cfg(target_os = "linux")]
fn cpp(body: &str) -> Project {
    let source = format!(
        "#include <cstdio>\n#include <cstdlib>\n#include <cstring>\n#include <ctime>\n\
        #include <unistd.h>
        int runs, n = [] {{ int n; return scanf(\"%d\", &n) ? n : 0; }}();
        int main() {{ bool is_warm = getenv(\"LD_BIND_NOW\"); {body} }}"
    );
    echoing(300, "cpp", source)
}

#[test]
#[cfg(target_os = "linux")]
fn native_programs_fork() {
    let project = cpp(r#"printf("%d\n", is_warm || n != 200 ? n + runs++ : 0);"#);
    search(&project).exits(0).says("300 inputs");
    let body = r#"let n: u32 = input.trim().parse().unwrap();
        let is_warm = std::env::var_os("LD_BIND_NOW").is_some();
        println!("{}", if is_warm || n != 200 { n } else { 0 });"#;
    search(&echoing(300, "rs", crate::support::rust(body))).exits(0).says("300 inputs");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "takes seconds of CPU time; .ci/run runs it"]
fn a_native_fork_is_held_to_its_limits_and_leaves_nothing_running() {
    // Each deed gets the input an ordinary run, which is the only one that is wrong.
    let deeds = [
        "for (time_t end = time(0) + 30; time(0) < end;) {}",
        "static volatile char hoard[200 << 20]; for (int at = 0; at < 200 << 20; at += 999) hoard[at] = 1;",
        "if (fork() == 0) { sleep(30); _exit(0); }",
        "abort();",
    ];
    for deed in deeds {
        let body = format!(
            r#"if (n == 200 && is_warm) {{ {deed} }} printf("%d\n", n + (n == 200 && !is_warm));"#
        );
        let project = cpp(&body);
        search(&project).exits(1).says("WA");
        assert_eq!(project.read("problems/p/cases/stress-1.in"), "200\n", "{deed}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_forked_generator_gets_its_own_arguments() {
    let project = Project::new();
    project.write("problems/p.toml", "reference = 'brute.py'\ngenerator = 'generator.c'");
    project.write("problems/p/brute.py", "print(input().split()[0])");
    // Only a fork prints 1, and only for some seeds.
    let generator = r#"#include <stdio.h>
        #include <stdlib.h>
        int main(int count, char **words) {
            int is_chosen = count == 3 && strtoull(words[1], 0, 10) % 16 == 5 && *words[2];
            printf("%d %s\n", is_chosen && getenv("LD_BIND_NOW"), words[1]);
        }"#;
    project.write("problems/p/generator.c", generator).write("solutions/p.py", "print(0)");
    search(&project).exits(1).says("WA");
}
