//! What a judge's profile does to C, C++ and Java, and to the comparison.

use std::fs;
use std::process::Command;

use crate::support::{Outcome, Project, SHELL};

fn on(judge: &str, file: &str, source: &str) -> Project {
    let project = Project::new();
    project.write("problems/p.toml", format!("judge = '{judge}'\ntime_limit = 10"));
    project.write(&format!("solutions/{file}"), source);
    project.case("p", "1", "", "");
    project
}

#[test]
fn kattis_ignores_case_and_dmoj_counts_only_line_breaks() {
    let project = on("kattis", "p.sh", "cat");
    project.write("judge.toml", SHELL);
    project.case("p", "1", "impossible", "IMPOSSIBLE");
    project.case("p", "2", "\n 1  2 \n\n\n3", "1 2\n3\n");
    project.case("p", "3", "1\n2 3\n", "1 2\n3\n");
    project.run_json().verdicts("AC AC AC");
    let on_dmoj = project.judge(&["run", "p", "--json", "--judge", "dmoj"]);
    on_dmoj.verdicts("WA AC WA").says("2 belongs on line 1");
    project.write("problems/p.toml", "judge = 'kattis'\nignore_case = false");
    project.run_json().verdicts("WA AC AC");
}

#[test]
fn the_standard_is_the_judges_unless_the_workspace_names_one() {
    let project = on("kattis", "p.cpp", "static_assert(__cplusplus > 202002);\nint main() {}");
    project.run().exits(0);
    project.write("judge.toml", "[languages.cpp]\nflags = ['-std=c++17']");
    project.run().exits(1).says("static assertion");
}

#[test]
fn a_judges_flag_that_the_compiler_lacks_is_left_out() {
    let project = on("own", "p.c", "int main(void) { return CODE; }");
    let rules =
        "[judges.own.languages.c]\nstandard = 'c77'\nflags = ['-DCODE=0']\ntime_factor = 1.5";
    let outcome = project.write("judge.toml", rules).run().exits(0);
    outcome.says("-std=c77, which this gcc does not know").says("/ 15 s");
    project.write("judge.toml", "[judges.own.languages.cp]\nflags = []");
    project.run().exits(2).says("judge.toml:1").says("cpp");
}

#[test]
fn atcoders_library_is_found_or_its_place_is_named() {
    let project = on("atcoder", "p.cpp", "#include <atcoder/dsu>\nint main() { return none; }");
    project.run().exits(1).says("lib/ac-library");
    project.write("lib/ac-library/atcoder/dsu", "const int none = 0;\n");
    project.judge(&["pack", "p"]).exits(0);
    assert!(project.read("submissions/p.cpp").starts_with("#include <atcoder/dsu>"));
    project.judge(&["pack", "p", "--judge", "codeforces"]).exits(0);
    assert!(project.read("submissions/p.cpp").contains("const int none"));
}

#[test]
fn pack_warns_of_what_the_judges_compiler_refuses() {
    let pack =
        |judge, source| on(judge, "p.cpp", source).judge(&["pack", "p", "--no-test"]).exits(0);
    pack("poj", "int main() {\nauto n = 0; return n; }")
        .says("solutions/p.cpp:2:")
        .says("POJ may have only C++98");
    pack("poj", "int main() {}").never_says("warning");
    pack("luogu", "\n# pragma GCC optimize(3)\nint main() {}")
        .says("solutions/p.cpp:2:1: Luogu was last seen to refuse `#pragma GCC optimize`");
    let guarded = "#ifndef ONLINE_JUDGE\n#pragma GCC optimize(3)\n#endif\nint main() {}";
    pack("luogu", guarded).never_says("warning");
}

#[test]
fn java_has_the_judges_stack_even_behind_a_shim() {
    let source = "public class Main {
        static int deep(int n) { return n == 0 ? 0 : deep(n - 1) + 1; }
        public static void main(String[] a) { deep(new java.util.Scanner(System.in).nextInt()); } }";
    let project = on("", "p.java", source);
    project.write("problems/p.toml", "judge = 'kattis'\ntime_limit = 20\nmemory_limit = 128");
    project.case("p", "1", "1000", "").case("p", "2", "6000000", "");
    let (outcome, _) = project.wrap("java", "").logged(&["run", "p", "--json"]);
    outcome.verdicts("AC RE").says("StackOverflowError");
}

#[test]
fn pack_builds_with_the_judges_own_rust_if_rustup_has_it() {
    let project = on("own", "p.rs", "#[cfg(old)]\ncompile_error!(\"too new\");\nfn main() {}");
    project.write("judge.toml", "[judges.own]\nrust_version = '1.63.0'");
    let sysroot = Command::new("rustc").args(["--print", "sysroot"]).output();
    let sysroot = String::from_utf8(sysroot.unwrap().stdout).unwrap();
    let old = "rustup/toolchains/1.63-host/bin/rustc";
    let script = format!("#!/bin/sh\nexec '{}/bin/rustc' --cfg old \"$@\"\n", sysroot.trim());
    project.write(old, script).make_executable(old);
    let mut command = project.command(&["pack", "p"]);
    let output = command.env("RUSTUP_HOME", project.path("rustup")).output();
    let outcome = Outcome::from(output.unwrap()).exits(1);
    outcome.says("too new").says("built with Rust 1.63.0");
    assert!(fs::metadata(project.path("submissions/p.rs")).is_err());
}

#[test]
fn a_compilers_own_shared_libraries_can_be_loaded() {
    let project = on("kattis", "p.c", "int zero(void);\nint main(void) { return zero(); }");
    project.write("runtime/zero.c", "int zero(void) { return 0; }");
    let mut compiler = Command::new("gcc");
    compiler.args(["-shared", "-fPIC", "zero.c", "-o", "libzero.so"]);
    assert!(compiler.current_dir(project.path("runtime")).status().unwrap().success());
    let folder = project.path("runtime").display().to_string();
    let link = format!("set -- \"$@\" '-L{folder}' '-Wl,-rpath,{folder}' -lzero");
    project.wrap("gcc", &link).logged(&["run", "p"]).0.exits(0);
}

#[test]
fn a_problems_own_flags_come_last_and_pack_drops_their_macros() {
    let project = Project::new();
    project.write("judge.toml", "[languages.c]\nflags = ['-std=c11']\noverflow_flags = []\n");
    let source = "#include <stdio.h>\nint main(void) {\n#ifdef MINE\nputs(\"mine\");\n#endif\n\
        printf(\"%ld\", __STDC_VERSION__);\n}\n";
    project.write("problems/p.toml", "flags.c = ['-std=c99', '-DMINE']\nflags.rust = ['-Zno']\n");
    project.write("solutions/p.c", source).case("p", "a", "", "mine\n199901\n");
    project
        .write("problems/q.toml", "")
        .write("solutions/q.c", source)
        .case("q", "a", "", "201112\n");
    project.judge(&["run"]).exits(0);
    (project.judge(&["pack", "p"]).exits(1))
        .says("without your flag for MINE")
        .says("the spec's flags `-std=c99`, which are not sent");

    project.write("problems/p.toml", "flags = ['-O0']\n");
    project.judge(&["run", "p"]).exits(2).says("p.toml:1").says("name the language");
    project.write("problems/p.toml", "flags.cp = ['-O0']\n");
    project.judge(&["run", "p"]).exits(2).says("unknown key `cp`");
}

#[test]
fn a_judge_gets_its_changes_in_whatever_letter_case_it_is_named() {
    let project = Project::new();
    project.write("judge.toml", "[judges.codeforces]\nsource_limit = \"3KB\"");
    project.write("problems/a.toml", "judge = \"Codeforces\"");
    project.write("solutions/a.py", "print(1)\n");
    (project.judge(&["pack", "a", "--no-test"])).exits(0).says("/ 3 KB");
}
