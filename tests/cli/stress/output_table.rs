//! The spec's `[output]` table, in a run, a search, `verify` and a checker's template.

use super::{c, c_problem, stress, table};
use crate::support::Project;

/// Any two positive numbers whose sum is n.
const PARTS: &str = "[output]\nlines = ['a b']\nconstraints = ['1 <= a, b <= n', 'a + b = n']\n";
const HALVES: &str = r#"long n = read(); printf("%ld %ld\n", n / 2, n - n / 2);"#;

fn parts(more: &str, solution: &str) -> Project {
    let spec = table("once", &["n"], &["2 <= n <= 9"]);
    let project =
        c_problem(&format!("several_answers = true\n{spec}{PARTS}{more}"), solution, None);
    project.case("p", "sample", "4\n", "1 3\n");
    project
}

/// Has the solution print `output` for the one case.
fn judged(spec: &str, (input, answer): (&str, &str), output: &str) -> serde_json::Value {
    let project = Project::new();
    project.write("problems/p.toml", spec).case("p", "sample", input, answer);
    project.write("solutions/p.py", format!("print({output:?})"));
    project.judge(&["run", "p", "--json"]).cases().remove(0)
}

#[test]
fn an_output_that_breaks_the_table_is_a_finding_without_a_reference() {
    let project = parts("", r#"long n = read(); printf("%ld %ld\n", n / 2, n / 2);"#);
    let found = stress(&project, &["--json"]).exits(1).json();
    assert_eq!((&found["verdict"], &found["input"]), (&"WA".into(), &"3\n".into()));
    assert!(found["message"].as_str().unwrap().contains("`a + b = n` does not hold"), "{found}");
    project.judge(&["run", "p", "--case", "stress-1"]).exits(1).says("breaks [output]");
}

#[test]
fn a_wrong_shape_is_found_on_the_largest_input() {
    let spec = table("once", &["n"], &["1 <= n <= 20000"]) + "[output]\nlines = ['a[n]']\n";
    let solution = r#"for (long n = read(), i = 0; i < n && i < 15000; i++) printf("1 ");"#;
    let found = stress(&c_problem(&spec, solution, None), &["--json"]).exits(1).json();
    assert!(found["input"].as_str().unwrap().trim().parse::<u32>().unwrap() > 15_000, "{found}");
}

#[test]
fn under_a_doubt_it_is_a_suspect_and_no_case_fails() {
    let project = parts("doubts = ['a guess']\n", r#"printf("0 %ld\n", read());"#);
    let document = stress(&project, &["--json"]).exits(0).json();
    assert_eq!(document["suspects"][0]["kind"], "output");
    assert_eq!(document["suspects"][0]["output"], "0 2\n");
    project.judge(&["run", "p", "--json"]).verdicts("NOANS");
}

#[test]
fn a_complete_table_is_the_checker() {
    parts("", HALVES).judge(&["run", "p", "--json"]).verdicts("NOANS");
    let project = parts("complete = true\n", HALVES);
    project.judge(&["run", "p"]).exits(0);
    stress(&project, &[]).exits(0).says("AC");
}

#[test]
fn an_alternative_and_a_unique_value_must_agree_with_the_answer() {
    let spec = table("t times", &["n"], &["1 <= t, n <= 9"])
        + "[output]\nlines = ['k', 'a[k]']\nconstraints = ['1 <= a <= 5']\n\
           or = -1\nunique = ['k']\ncomplete = true\n";
    for (output, verdict, message) in [
        ("2\n3 4\n-1", "AC", ""),
        ("3\n1 1 5\n-1", "WA", "record 1: the output has k = 3, but the answer has k = 2"),
        ("2\n3 4\n1\n1", "WA", "record 2: the output has a solution, but the answer has `-1`"),
        ("2\n1 6\n-1", "WA", "line 2 breaks [output]"),
        ("2\n3 4", "WA", "the output ends before `k`, in record 2"),
        ("2\n3 4\n-1\n0", "WA", "the output should end before `0`"),
    ] {
        let case = judged(&spec, ("2\n7\n9\n", "2\n5 2\n-1\n"), output);
        assert_eq!(case["verdict"], verdict, "{output}: {case}");
        assert!(case["message"].as_str().unwrap().contains(message), "{output}: {case}");
    }
}

#[test]
fn an_answer_that_breaks_the_table_overrules_it_and_verify_says_so() {
    let project = parts("", r#"printf("4 0\n");"#);
    project.case("p", "sample", "4\n", "0 4\n");
    project.judge(&["run", "p", "--json"]).verdicts("NOANS");
    project.judge(&["verify", "p"]).exits(1).says("line 1 of the answer breaks [output]");

    let spec = table("once", &["n"], &["2 <= n <= 9"]) + PARTS;
    let same = r#"printf("0 %ld\n", read());"#;
    stress(&c_problem(&spec, same, Some(same)), &[]).exits(0);
}

#[test]
fn a_mistake_in_the_table_has_a_place() {
    let project = parts("unique = ['n']\n", HALVES);
    project.judge(&["run", "p"]).exits(2).says("problems/p.toml:9:").says("`n` is not one whole");
    project.write("problems/p.toml", "[output]\nconstraints = ['a > 0']\n");
    project.judge(&["run", "p"]).exits(2).says("`[output]` has no `lines`");
}

#[test]
fn a_checker_starts_with_code_that_reads_the_output() {
    let spec = table("t times", &["n"], &["1 <= t, n <= 9"])
        + "[output]\nlines = ['k', 'k times: u v']\nor = ['NO WAY']\n";
    for (language, file, all, shared) in [
        ("python", "checker.py", "return (k, uv)", "return k"),
        ("rust", "checker.rs", "((k, uv))", "(k)"),
    ] {
        let project = c_problem(&spec, r#"printf("NO WAY\n2\n3 4 1 2\n");"#, None);
        project.case("p", "sample", "2\n1\n4\n", "NO WAY\n2\n1 2\n3 4\n");
        project.judge(&["new", "p", "--helper", "checker", "--language", language]).exits(0);
        project.judge(&["run", "p"]).exits(1).says("the output differs from the answer");

        let path = format!("problems/p/{file}");
        project.write(&path, project.read(&path).replace(all, shared));
        project.judge(&["run", "p"]).exits(0).never_says("warning");
        project.write("solutions/p.c", c(r#"printf("1\n1 1\nNO WAY\n");"#));
        project.judge(&["run", "p"]).exits(1);
    }
}

#[test]
fn what_an_output_needs_of_the_input_does_not_hold_for_an_or_line() {
    let spec = table("t times", &["n"], &["1 <= t, n <= 9"])
        + "[output]\nlines = ['s[n]']\nconstraints = ['s is a balanced bracket sequence']\n\
           or = -1\ncomplete = true\n";
    for (output, verdict) in [("-1\n()()", "AC"), ("-1\n((((", "WA"), ("(()\n()()", "WA")] {
        assert_eq!(
            judged(&spec, ("2\n3\n4\n", "-1\n(())\n"), output)["verdict"],
            verdict,
            "{output}"
        );
    }
}

#[test]
fn reals_are_rounded_and_a_huge_number_is_left_to_the_answer() {
    let (huge, larger) = (format!("1{:040}", 1), "9".repeat(44));
    for (rules, answer, output, verdict) in [
        ("'x, y are real', 'x + y = 1'", "0.5 0.5", "0.3333333333 0.6666666667".into(), "AC"),
        ("'x + y = 0'", "1 -1", format!("{huge} -{larger}"), "NOANS"),
        ("'x is odd'", "1 1", format!("{huge} 1"), "NOANS"),
        ("'x <= 5'", "1 1", format!("{huge} 1"), "WA"),
    ] {
        let spec = format!(
            "several_answers = true\n[output]\nlines = ['x y']\nconstraints = [{rules}]\ncomplete = true\n"
        );
        assert_eq!(judged(&spec, ("1\n", answer), &output)["verdict"], verdict, "{rules}");
    }
}

#[test]
fn a_finding_of_the_table_saves_no_empty_answer_for_the_checker() {
    let project = parts("", r#"printf("0 %ld\n", read());"#);
    let spec = format!("checker = 'check.py'\n{}", project.read("problems/p.toml"));
    let checker = "import sys\nown, right = (open(it).read().split() for it in sys.argv[2:4])\n\
        sys.exit(int(len(own) != len(right)))";
    project.write("problems/p.toml", spec).write("problems/p/check.py", checker);
    stress(&project, &[]).exits(1).says("breaks [output]");
    project.write("solutions/p.c", c(HALVES)).judge(&["run", "p"]).exits(0);
}

#[test]
fn a_starting_checker_takes_an_or_line_whole_and_compares_all_that_it_reads() {
    let pairs = "[output]\nlines = ['a b']\nor = -1\n";
    let moves = "[output]\nlines = ['k', 'k times: 1 x | 2 l r']\n";
    for language in ["python", "rust"] {
        for (repeat, table_of_output, (input, answer), output, verdict) in [
            ("t times", pairs, ("2\n1\n1\n", "-1 4\n-1\n"), "-1 4\n-1", "AC"),
            ("once", moves, ("1\n", "1\n1 5\n"), "1\n2 7 8", "WA"),
        ] {
            let project = Project::new();
            let spec = table(repeat, &["n"], &["1 <= n <= 9"]) + table_of_output;
            project.write("problems/p.toml", spec).case("p", "sample", input, answer);
            project.write("solutions/p.py", format!("print({output:?})"));
            project.judge(&["new", "p", "--helper", "checker", "--language", language]).exits(0);
            project.judge(&["run", "p", "--json"]).verdicts(verdict);
        }
    }
}
