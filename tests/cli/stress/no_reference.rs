//! What a table alone finds.

use super::{c_problem, stress, stress_briefly, table};
use crate::support::Project;

fn checked(spec: &str, solution: &str) -> Project {
    let project = c_problem(spec, solution, None);
    project.write("judge.toml", "");
    project
}

#[test]
fn an_overflow_has_its_line_and_a_shrunk_input_but_is_no_verdict() {
    let one = table("once", &["n"], &["1 <= n <= 10^6"]);
    let project = checked(&one, r#"int n = read(); printf("%d\n", n * 4096);"#);
    let report = stress_briefly(&project, &["--json"]).exits(0).json();
    assert_eq!(report["found"], false);
    assert_eq!(report["overflow"]["line"], 3, "{report}");
    assert_eq!(report["overflow"]["input"], "524288\n");
    assert!(!project.path("problems/p/cases").exists());
}

#[test]
fn a_bad_access_is_shown_first_and_a_crash_gets_its_line() {
    let one = table("once", &["n"], &["1 <= n <= 12"]);
    let body = r#"static int a[10], b[10]; long n = read(); printf("%d\n", a[n] + b[0]);"#;
    let project = checked(&one, body);
    let outcome = stress(&project, &[]).exits(0).says("input     10\n");
    let at = |text| outcome.stdout.find(text).expect(text);
    assert!(at("at solutions/p.c:3") < at("no crash or broken limit"));
    project.write("solutions/p.c", super::c(r#"printf("%ld", 70 / (read() - 5));"#));
    (stress(&project, &[]).exits(1).says("input     5\n")).says("at solutions/p.c:3");
}

#[test]
fn a_record_whose_answer_changes_alone_is_noticed_but_not_its_number() {
    let records = table("t times", &["n"], &["1 <= t <= 5", "1 <= n <= 9"]);
    let program = |reset| {
        format!(
            r#"long t = read(), most = 0; for (int k = 1; k <= t; k++) {{ long n = read(); {reset}
            most += n; printf("Case %d: %ld\n", k, most); }}"#
        )
    };
    let project = c_problem(&records, &program(""), None);
    let report = stress_briefly(&project, &["--json"]).exits(0).json();
    assert_eq!(report["leak"]["input"], "2\n1\n1\n", "{report}");
    // A sample shows that the problem asks for a running total.
    project.case("p", "sample", "2\n1\n1\n", "Case 1: 1\nCase 2: 2\n");
    stress_briefly(&project, &[]).exits(0).never_says("runs alone");
    project.case("p", "sample", "1\n1\n", "Case 1: 1\n");
    project.write("solutions/p.c", super::c(&program("most = 0;")));
    stress_briefly(&project, &[]).exits(0).never_says("runs alone");
}

#[test]
fn a_hang_among_counted_records_shrinks_to_its_record() {
    let records = table("t times", &["n"], &["1 <= t <= 10^4", "1 <= n <= 10^4"]);
    let body = "for (long t = read(); t--;) for (volatile long n = read(), i = 0; n == 37 && i < 9e9; i++);";
    let project = c_problem(&format!("time_limit = '100ms'\n{records}"), body, None);
    let report = stress(&project, &["--json", "-j", "1"]).exits(1).json();
    assert_eq!([&report["verdict"], &report["input"]], ["TLE", "1\n37\n"]);
}

#[test]
fn a_language_with_checks_and_no_compiler_is_searched() {
    let project = crate::support::Project::new();
    let shell = "extensions = ['sh']\nrun = ['sh', '{flags}', '{main}']\noverflow_flags = ['-u']";
    project.write("judge.toml", format!("[languages.shell]\n{shell}\n"));
    project.write("problems/p.toml", super::ONE_DIGIT).write("solutions/p.sh", "echo 1\n");
    stress(&project, &[]).exits(0);
}
