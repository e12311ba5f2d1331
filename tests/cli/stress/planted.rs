//! Planted bugs, each found from the format alone and shrunk to a minimum worked out beforehand.

use super::{AMPLE_TIME, planted, stress, stress_until};
use crate::support::Project;

#[track_caller]
fn hunt(name: &str, verdict: &str, minimum: &str) {
    let (project, reference) = planted(name);
    let report = stress(&project, &["--json", "--seed", "1"]).exits(1).json();
    assert_eq!(report["input"], minimum, "{report}");
    assert_eq!(report["verdict"], verdict, "{report}");
    assert_eq!(report["case"], "stress-1");
    assert_eq!(project.read("problems/p/cases/stress-1.in"), minimum);
    let mended = ["run", "p", "--solution", &reference, "--json"];
    project.judge(&mended).exits(0).verdicts("AC");
}

/// These tests never look at the checked build, which would double their time.
fn examples() -> Project {
    let project = Project::with_examples();
    project.write("judge.toml", "[languages.rust]\noverflow_flags = []");
    project
}

#[test]
fn wrong_only_at_the_upper_bound() {
    hunt("upper-bound", "WA", "1000000000\n");
}

#[test]
fn wrong_only_on_equal_values() {
    hunt("equal-values", "WA", "2\n1 1\n");
}

#[test]
fn wrong_only_when_all_are_negative() {
    hunt("all-negative", "WA", "1\n1\n-1\n");
}

#[test]
fn wrong_on_one_value_under_1000() {
    hunt("one-value", "WA", "841\n");
}

#[test]
fn a_long_sum_overflows() {
    hunt("sum-overflow", "WA", "3\n147483648 1000000000 1000000000\n");
}

#[test]
fn a_midpoint_overflows() {
    hunt("midpoint-overflow", "WA", "1 2147483647\n0 0\n");
}

#[test]
fn an_overflow_is_found_although_the_reference_is_slow() {
    hunt("slow-reference", "WA", "1\n65536\n");
}

#[test]
fn state_that_is_not_reset_keeps_two_records() {
    hunt("stale-state", "WA", "2\n1\n1\n1\n1\n");
}

#[test]
fn deep_recursion_on_a_path() {
    hunt("deep-recursion", "RE", "9\n1 2 3 4 5 6 7 8\n");
}

#[test]
fn an_array_is_too_short_for_a_star() {
    hunt("star", "RE", "5\n1 2\n1 3\n1 4\n1 5\n");
}

#[test]
fn wrong_on_a_cycle() {
    hunt("cycle", "WA", "3 3\n1 2\n1 3\n2 3\n");
}

#[test]
fn a_query_misses_its_last_element() {
    hunt("range-query", "WA", "2\n0 1\n1\n1 2\n");
}

#[test]
fn a_ratio_is_rounded_only_for_neighbouring_fibonacci_numbers() {
    let wrong = "problems/sicily-funny-game/rounded_ratio.rs";
    let search = ["stress", wrong, "--seed", "1", "--time", AMPLE_TIME, "--json"];
    let report = examples().judge(&search).exits(1).json();
    let numbers = report["input"].as_str().unwrap().split_whitespace();
    let numbers: Vec<i64> = numbers.map(|it| it.parse().unwrap()).collect();
    let [a, b, 0, 0] = numbers[..] else {
        panic!("{report}");
    };
    // Cassini's identity.
    assert_eq!((a.max(b).pow(2) - a * b - a.min(b).pow(2)).abs(), 1);
}

#[test]
fn wrong_on_the_last_letter() {
    hunt("last-letter", "WA", "z\n");
}

#[test]
fn wrong_on_a_wide_grid() {
    hunt("grid", "WA", "1 2\n.#\n");
}

#[test]
fn quadratic_time_is_saved_as_it_is() {
    let (project, reference) = planted("quadratic");
    let report = stress(&project, &["--json", "--seed", "1"]).exits(1).json();
    assert_eq!(report["verdict"], "TLE");
    assert_eq!(report["shrunk"], false);
    assert!(report["input"].as_str().unwrap().starts_with("100000\n"));
    let mended = ["run", "p", "--solution", &reference];
    project.judge(&mended).exits(0);
}

#[test]
fn the_seed_replays_a_search_whatever_the_number_of_workers() {
    let (project, _) = planted("sum-overflow");
    let search = |flags: &[&str]| {
        // A tenth of the time is for the small inputs, which must all run on a busy machine too.
        let report = project.judge(&[&["stress", "p", "--json", "--time=10m"], flags].concat());
        let report = report.exits(1).json();
        ["seed", "runs", "records", "input", "case"].map(|key| report[key].clone())
    };
    let first = search(&[]);
    for jobs in ["1", "5"] {
        assert_eq!(search(&["--seed", &first[0].to_string(), "-j", jobs]), first);
    }
}

#[test]
fn the_shipped_solutions_pass() {
    let project = examples();
    for id in ["zoj2290", "poj3922", "sicily-funny-game"] {
        let outcome = stress_until(&project, id, 20);
        assert!(
            outcome.contains("nothing failed among") && outcome.contains("compared  "),
            "{outcome}"
        );
        assert!(!outcome.contains("no output was compared"), "{outcome}");
    }
}

#[test]
fn a_checker_and_an_interactor_decide() {
    let project = examples();
    let hunt = |path| project.judge(&["stress", path, "--time", AMPLE_TIME, "--seed", "1"]);
    hunt("problems/divisible-run/no_empty_prefix.rs").exits(1);
    let input = project.read("problems/divisible-run/cases/stress-1.in");
    assert_eq!(input, "1 1\n1\n");
    hunt("problems/heavy-coin/halving.rs").exits(1).says("interactor <");
    for id in ["divisible-run", "heavy-coin"] {
        let rerun = project.judge(&["run", id, "--case", "stress-1"]);
        rerun.exits(0);
    }
}
