//! `--debug`, and the checked build that explains a failure.

use crate::support::Project;

const FAULTY_C: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include "../lib/poke.h"
#ifdef LOCAL
#include "../lib/debug.h"
#else
#define show(x)
#endif
int main(void) {
    int k; scanf("%d", &k); show(k);
    volatile int *p = malloc(3 * sizeof(int));
    if (k == 3) p[k] = 1;
    if (k == 4) poke((int *)(long)(k * 4000));
    if (k == 5) k = 7 / (k - 5 + rand() / RAND_MAX);
    puts(k ? "ok" : "zero");
}"#;

fn faulty_c() -> Project {
    let project = Project::new();
    project
        .write("problems/p.toml", "")
        .write("solutions/p.c", FAULTY_C)
        .write("lib/poke.h", "\nvoid poke(volatile int *p) { *p = 1; }\n")
        .write("lib/debug.h", "#define show(x) fprintf(stderr, \"k is %d\\n\", x)\n");
    for k in ["1", "3", "4", "5"] {
        project.case("p", k, k, "ok");
    }
    project
}

#[test]
fn debug_names_the_kind_and_the_users_line() {
    let project = faulty_c();
    let outcome = project.judge(&["run", "p", "--debug", "--json"]);
    outcome
        .verdicts("AC RE RE RE")
        .says("bad memory access: solutions/p.c:12: heap-buffer-overflow")
        .says("lib/poke.h:2")
        .says("division by zero");
    let outcome = project.judge(&["run", "p", "--debug", "--case", "3"]);
    outcome.says("k is 3").never_says("Shadow").never_says("libc");
    project.judge(&["pack", "p", "--no-test"]).exits(0);
    assert!(!project.read("submissions/p.c").contains("k is"));
}

#[test]
fn a_crash_and_a_wrong_answer_are_rerun_with_checks() {
    let project = faulty_c();
    let outcome = project.judge(&["run", "p", "--case", "4"]).exits(1);
    outcome.says("SIGSEGV").says("bad memory access at lib/poke.h:2 in case 4");
    project.case("p", "3", "3", "other");
    let case = &project.judge(&["run", "p", "--case", "3", "--json"]).cases()[0];
    assert_eq!(case["verdict"], "WA");
    assert_eq!(case["crash"]["line"], 12);
    assert!(case["overflow"].is_null());
}

#[test]
fn a_failed_check_in_a_container_has_the_users_line() {
    let project = Project::new();
    let source = "#include <cstdio>\n#include <vector>\nint main() {\n\
        int k; std::scanf(\"%d\", &k); std::vector<int> v(3);\n\
        if (k == 5) return v[k];\nreturn v.at(k); }";
    project.write("problems/p.toml", "").write("solutions/p.cpp", source);
    project.case("p", "5", "5", "").case("p", "6", "6", "");
    let outcome = project.judge(&["run", "p", "--debug", "--json"]);
    let cases = outcome.verdicts("RE RE").cases();
    assert_eq!(cases[0]["crash"]["kind"], "misuse of a container");
    assert_eq!(cases[0]["crash"]["line"], 5);
    assert_eq!(cases[1]["crash"]["line"], 6);
    assert!(cases[1]["message"].as_str().unwrap().contains("SIGABRT"));
    (project.judge(&["run", "p", "--debug", "--case", "5"]))
        .says("stderr    Error: attempt to subscript")
        .never_says("std::");
}

#[cfg(target_env = "gnu")]
#[test]
fn a_failed_assertion_names_its_line_without_a_second_build() {
    let project = Project::new();
    project.write("problems/p.toml", "").case("p", "1", "", "");
    project.write(
        "solutions/p.c",
        "#include <assert.h>\nint main(int n, char **v) { assert(n == 3); }",
    );
    let (outcome, builds) = project.wrap("gcc", "").logged(&["run", "p"]);
    outcome.says("(abort): solutions/p.c:2: Assertion `n == 3' failed.");
    assert_eq!(builds.len(), 1);
}

#[test]
fn each_wrong_answer_in_a_row_is_explained_by_its_own_text() {
    let project = Project::new();
    let solution = |statement: &str| {
        let head = "#include <cstdio>\nstruct Node { int value; };\nNode *volatile root;";
        format!("{head}\nint main() {{ int n; scanf(\"%d\", &n);\n{statement}\n}}\n")
    };
    project.write("problems/p.toml", "").case("p", "1", "100000\n", "10000000000\n");
    for (statement, code, phrase) in [
        (r#"printf("%d", n * n);"#, 1, "signed integer overflow"),
        ("\nreturn root->value;", 1, "solutions/p.cpp:6"),
        (r#"printf("%lld", 1LL * n * n);"#, 0, "1 case passed"),
    ] {
        project.write("solutions/p.cpp", solution(statement));
        project.judge(&["run", "p"]).exits(code).says(phrase);
    }
}
