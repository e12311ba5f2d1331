//! `judge verify`, on small problems and on the shipped ones.

use serde_json::json;

use crate::support::Project;

/// A C program that reads `n`, does `work`, and prints `n`.
fn program(work: &str) -> String {
    let headers = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n";
    let burn = "#define BURN(ms) while (clock() < ms * (CLOCKS_PER_SEC / 1000))\n";
    format!(
        "{headers}{burn}int main(void) {{ int n; scanf(\"%d\", &n); {work}; printf(\"%d\\n\", n); }}"
    )
}

fn problem(spec: &str) -> Project {
    let project = Project::new();
    project.write("problems/p.toml", spec).case("p", "1", "1", "1").case("p", "2", "2", "2");
    project
}

#[test]
fn each_solution_must_get_its_verdict() {
    let project = problem("[expect]\n'mixed.c' = ['RE', 'WA']");
    project.write("problems/p/mixed.c", program("if (n++ == 2) abort()"));
    project.judge(&["verify"]).exits(0).says("mixed.c  WR  WA");
    for (expectation, code) in [
        ("'RE'", 1),
        ("{ verdict = 'RE', also = ['WA'] }", 0),
        ("{ verdict = 'WA' }", 1),
        ("{ verdict = 'TLE', also = ['WA', 'RE'] }", 1),
    ] {
        project.write("problems/p.toml", format!("[expect]\n'mixed.c' = {expectation}"));
        let outcome = project.judge(&["verify", "p"]).exits(code);
        outcome.never_says("WA, but expected WA");
    }
    project
        .write("problems/p.toml", "[expect]\n'mixed.c' = 'WA'")
        .write("problems/p/mixed.c", program(""));
    let document = project.judge(&["verify", "--json"]).exits(1).json();
    assert_eq!(document["ok"], false);
    assert_eq!(document["problems"][0]["faults"], json!([]));
    assert_eq!(
        document["problems"][0]["solutions"][0],
        json!({"path": "problems/p/mixed.c", "expected": ["WA"], "verdict": "AC", "ok": false, "cases": ["AC", "AC"]})
    );
    project
        .write("problems/p.toml", "[expect]\n'absent.c' = 'WA'")
        .judge(&["verify"])
        .exits(2)
        .says("absent.c");
    project.write("problems/p.toml", "").write("solutions/p.c", program("n = 1"));
    project.judge(&["verify"]).exits(1).says("WA, but expected AC");
}

#[test]
fn inputs_and_answers_are_checked() {
    let project = problem(
        "reference = 'brute.c'\ntime_limit = 0.2\n[input]\nlines = ['n']\nconstraints = ['1 <= n <= 9']",
    );
    project.write("problems/p/brute.c", program("if (n == 9) BURN(30000)"));
    project.case("p", "9", "9", "unknowable");
    project.judge(&["verify"]).exits(0).says("AA-").says("cannot finish 1");
    project.case("p", "9", "10", "10").case("p", "2", "2", "3");
    let outcome =
        project.judge(&["verify", "--json"]).exits(1).says("9.in:1:1").says("1 <= n <= 9");
    let outcome = outcome.says("case `2`: the answer disagrees with the reference");
    assert_eq!(outcome.json()["problems"][0]["faults"].as_array().unwrap().len(), 2);
}

#[test]
fn a_narrow_time_limit_is_a_warning() {
    let project = problem(
        "time_limit = 0.4\n[expect]\n'quick.c' = 'AC'\n'near.c' = 'AC'\n'over.c' = 'TLE'\n'far.c' = 'TLE'",
    );
    for (name, milliseconds) in [("quick", 0), ("near", 250), ("over", 460), ("far", 30000)] {
        project.write(
            &format!("problems/p/{name}.c"),
            program(&format!("if (n == 1) BURN({milliseconds})")),
        );
    }
    let outcome = project.judge(&["verify", "--json"]).exits(0);
    assert_eq!(outcome.json()["problems"][0]["warnings"].as_array().unwrap().len(), 2);
    outcome.says("the accepted problems/p/near.c").says("the slow problems/p/over.c");
}
