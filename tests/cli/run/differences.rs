//! What passes here and fails on the judge, and the other way round.

use crate::support::{Outcome, Project};

/// Problem `p` of `judge`, whose one case has the answer 7.
fn on(judge: &str, extension: &str, solution: &str) -> Project {
    let project = Project::new();
    let spec = if judge.is_empty() { String::new() } else { format!("judge = '{judge}'") };
    project.write("problems/p.toml", spec).case("p", "1", "7\n", "7\n");
    project.write(&format!("solutions/p.{extension}"), solution);
    project.write("judge.toml", "[languages]\nc.overflow_flags = []\ncpp.overflow_flags = []\n");
    project
}

fn pack(project: &Project) -> Outcome {
    project.judge(&["pack", "p"])
}

/// It prints 7 only if `condition` holds in the preprocessor.
fn seven_if(condition: &str) -> String {
    format!("#include <stdio.h>\nint main(void) {{\n#if {condition}\nputs(\"7\");\n#endif\n}}\n")
}

#[test]
fn online_judge_is_defined_only_where_the_judge_defines_it() {
    let solution = seven_if("defined ONLINE_JUDGE");
    on("kattis", "c", &solution).run().exits(1);
    pack(&on("atcoder", "c", &solution)).exits(0).never_says("ONLINE_JUDGE");
    pack(&on("", "c", &solution)).exits(0).says("unknown whether the judge defines ONLINE_JUDGE");
    pack(&on("", "c", &seven_if("defined ONLINE_JUDGE || 1"))).exits(0).never_says("warning");
}

#[test]
fn java_gets_the_judges_property_and_stack() {
    let solution = "public class Main {
        static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
        public static void main(String[] args) {
            if (System.getProperty(\"ONLINE_JUDGE\") != null) System.out.println(depth(300000) % 10 + 7);
        }
    }";
    let project = on("codeforces", "java", solution);
    project.run().exits(0);
    project.judge(&["run", "p", "--judge=kattis", "--json"]).verdicts("WA");
    project.judge(&["run", "p", "--judge=luogu"]).exits(1).says("StackOverflowError");
}

#[test]
fn pack_builds_without_the_users_own_macros() {
    let project = on("atcoder", "c", &seven_if("defined LOCAL"));
    project.write("judge.toml", "[languages.c]\nflags = ['-D', 'LOCAL']\noverflow_flags = []");
    project.run().exits(0);
    pack(&project).exits(1).says("without your flag for LOCAL");
    project.write("solutions/p.c", seven_if("defined ONLINE_JUDGE && !defined LOCAL"));
    pack(&project).exits(0);
}

#[test]
fn a_debug_build_may_undefine_online_judge_to_get_a_header() {
    let solution =
        "#ifndef ONLINE_JUDGE\n#include \"debug.h\"\n#endif\n".to_owned() + &seven_if("DEBUGGING");
    let project = on("", "c", &solution);
    project.write("solutions/debug.h", "#define DEBUGGING 1\n");
    project.write("judge.toml", "[languages.c]\ndebug_flags = ['-UONLINE_JUDGE']");
    project.judge(&["run", "p", "--debug"]).exits(0);
}

#[test]
fn what_differs_on_windows_is_named_by_pack_and_once_by_run() {
    let solution = "#include <stdio.h>\n#include <sys/resource.h>\n#define big long\n\
                    int main(void) {\n  big n = getchar_unlocked() - '0';\n  printf(\"%ld\", n);\n}\n";
    let project = on("codeforces", "c", solution);
    let says_all = |outcome: Outcome| {
        (outcome.exits(0))
            .says("solutions/p.c:2: Codeforces judges on Windows, which has no `<sys/resource.h>`")
            .says("solutions/p.c:5: Codeforces judges on Windows, where `long` has 32 bits")
            .says("no `getchar_unlocked`");
    };
    says_all(project.run());
    project.write("solutions/p.c", solution.replace("'0'", "48"));
    project.run().exits(0).never_says("Windows");
    says_all(pack(&project));
    project.judge(&["pack", "p", "--judge=atcoder"]).exits(0).never_says("Windows");

    let fine = "#include <stdio.h>\n#ifdef __linux__\n#include <sys/resource.h>\n#endif\n\
                #ifdef _WIN32\n#define getchar_unlocked _getchar_nolock\n#endif\n\
                int main(void) { // a long way\n  long unsigned long n = getchar_unlocked();\n\
                long double x = sizeof \"long\";\n  printf(\"%c\", (int)(n + 0 * x));\n}\n";
    project.write("solutions/p.c", fine);
    pack(&project).exits(0).never_says("warning");
}

#[test]
fn other_uses_of_long_and_of_unix_are_named() {
    let (start, end) =
        ("#include <stdio.h>\n#include <sys/types.h>\n", "int main(void) { puts(\"7\"); }");
    let project = on("codeforces", "c", &format!("{start}long long x = 1L << 20; uint y;\n{end}"));
    pack(&project).exits(0).says("`long` has 32 bits").says("no `uint`");
    project.write("solutions/p.c", format!("{start}typedef unsigned uint;\nuint y;\n{end}"));
    pack(&project).exits(0).never_says("warning");
    let solution =
        "#[allow(unused)]\nuse std::os::unix::io::FromRawFd;\nfn main() { println!(\"7\"); }";
    on("codeforces", "rs", solution).run().exits(0).says("p.rs:2: Codeforces judges on Windows");
}

#[test]
fn imports_that_the_judge_may_lack_are_named() {
    let solution = "import sys, resource\ntry:\n    import absent\nexcept ImportError:\n    pass\n\
                    def never_called():\n    from numpy.linalg import det\nprint(7)\n";
    let project = on("codeforces", "py", solution);
    (pack(&project).exits(0))
        .says("solutions/p.py:1: Codeforces judges on Windows, which has no `resource`")
        .says("solutions/p.py:7: Codeforces is not known to have the Python package `numpy`")
        .never_says("`absent`")
        .never_says("`sys`");
    project.judge(&["pack", "p", "--judge=atcoder"]).exits(0).never_says("warning");
}

#[test]
fn python_gets_the_judges_flags() {
    on("atcoder", "py", "print(len(str(10**5000)) % 10 + 6)").run().exits(0);
    on("dmoj", "py", "print(7)\nexit()").run().exits(1).says("NameError");
}

#[test]
#[ignore = "needs PyPy; .ci/run runs it"]
fn a_tle_of_cpython_is_tried_on_pypy() {
    let solution = "import sys, time\nwhile sys.implementation.name != 'pypy' and time.process_time() < 30:\n    pass\nprint(7)\n";
    let project = on("atcoder", "py", solution);
    project.write("problems/p.toml", "judge = 'atcoder'\ntime_limit = 1");
    project.run().exits(1).says("TLE").says("submit it as PyPy");
    project.judge(&["run", "p", "--judge=zoj"]).exits(1).never_says("PyPy");
}

#[test]
#[ignore = "needs PyPy; .ci/run runs it"]
fn pypy_is_not_advised_where_it_passes_only_on_a_shrunk_input() {
    let solution = "n = int(input())\nfor i in range(n):\n    for j in range(min(n, 10**9 // n)):\n        pass\nprint(7)\n";
    let project = Project::new();
    let table = "[input]\nlines = ['n']\nconstraints = ['1 <= n <= 10^6']";
    project.write("problems/p.toml", format!("judge = 'atcoder'\ntime_limit = 0.5\n{table}"));
    project.write("solutions/p.py", solution);
    project.judge(&["stress", "p"]).exits(1).says("TLE").never_says("PyPy");
    project.judge(&["run", "p"]).exits(1).says("TLE").never_says("PyPy");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_target_pragma_above_the_headers_is_named_where_the_judges_gcc_refuses_it() {
    let (pragma, header) = ("#pragma GCC target(\"popcnt\")\n", "#include <vector>\n");
    // It uses no container, so that it compiles with any local GCC.
    let main = "#include <cstdio>\nint main() { puts(\"7\"); }";
    let project = on("codeforces", "cpp", &[header, pragma, main].concat());
    pack(&project).exits(0).never_says("pragma");
    project.write("solutions/p.cpp", [pragma, header, main].concat());
    pack(&project).exits(0).says("p.cpp:1: GCC 13 and 14 refuse");
    project.judge(&["pack", "p", "--judge=kattis"]).exits(0).never_says("pragma");
}

#[test]
fn a_warning_of_undefined_behaviour_shows_once_beside_a_pass() {
    let solution = "#include <stdio.h>\nint main(void) {\n  int n, best, unused;\n  if (scanf(\"%d\", &n) != 1) return 1;\n\
                    if (n > 5) best = getchar() - 3;\n  printf(\"%d\", best);\n}\n";
    let project = on("", "c", solution);
    project.run().exits(0).says("may be used uninitialized").never_says("unused");
    project.write("solutions/p.c", format!("\n{solution}"));
    project.run().exits(0).never_says("uninitialized");
    pack(&project).exits(0).says("may be used uninitialized");
}

#[test]
fn the_cause_of_a_garbled_number_or_an_unread_file_is_named() {
    let printing =
        |arguments: &str| format!("#include <stdio.h>\nint main(void) {{ printf({arguments}); }}");
    let project = on("", "c", &printing(r#""%I64d", 7LL"#));
    project.run().exits(1).says("`%I64d` works only on Windows");
    project.write("solutions/p.c", printing(r#""%g", 1e6"#)).case("p", "1", "", "1000000\n");
    project.run().exits(1).says("a `double` was printed").never_says("tolerance");

    let project = on("", "py", "print(input())");
    project.write("problems/p.toml", "input_file = 'lamps.in'");
    project.run().exits(1).says("input is in the file lamps.in");
}

#[test]
fn a_memory_limit_that_nobody_stated_is_the_judges_usual_one_or_says_so() {
    let project = on("", "py", "print(len(b'x' * (80 << 20)) % 10 + 7)");
    project.run().exits(1).says("MLE").says("that is only the default limit");
    project.judge(&["run", "p", "--judge=codeforces"]).exits(0).says("/ 256 MB");
    project.write("problems/p.toml", "memory_limit = 64");
    project.run().exits(1).never_says("default");
}

#[test]
fn a_pages_wording_chooses_its_profile_unless_the_workspace_has_one() {
    let page = "B. Pair\ntime limit per test\n1 second\nmemory limit per test\n256 megabytes\n\
                Input\nOne integer n (1 <= n <= 9).\nOutput\nTwo numbers.\nExample\nInput\n1\nOutput\n1 1\n";
    let project = Project::new();
    project.write("solutions/b.py", "n = input()\nprint(n)\nprint(n)");
    project.judge_with_stdin(&["new", "b", "--from", "-"], page).exits(0).says("codeforces");
    project.judge(&["pack", "b"]).exits(0);
    let kattis = page
        .replace("time limit per test", "CPU Time limit")
        .replace("memory limit per test", "Memory limit");
    project.judge_with_stdin(&["new", "k", "--from", "-"], kattis).exits(0).says("kattis");
    project.write("judge.toml", "judge = 'luogu'");
    project.judge_with_stdin(&["new", "c", "--from", "-"], page).exits(0);
    assert!(!project.read("problems/c.toml").contains("codeforces"));
}
