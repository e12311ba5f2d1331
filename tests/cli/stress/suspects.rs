//! Failures on inputs that a doubt of `[input]` may rule out.

use serde_json::Value;

use super::{c, c_problem, stress, table};
use crate::support::{Outcome, Project};
use crate::terminal::Terminal;

const DISTINCT: &str = "the table does not hold `all values differ`";
/// Reads `n` and `a[n]`, and aborts if two neighbours are equal.
const HATES_TIES: &str =
    "long n = read(), last = 0, a; while (n--) { if ((a = read()) == last) abort(); last = a; }";

/// Up to `most` values from 1 to `most`, with a sample whose values differ.
fn list(most: u32, doubt: &str, solution: &str, reference: Option<&str>) -> Project {
    let bounds = format!("1 <= n, a <= {most}");
    let spec = table("once", &["n", "a[n]"], &[&bounds]) + &format!("doubts = [{doubt:?}]\n");
    let project = c_problem(&format!("time_limit = 0.2\n{spec}"), solution, reference);
    project.case("p", "sample", "3\n3 1 2\n", "");
    project
}

#[track_caller]
fn suspects(outcome: &Outcome) -> Vec<Value> {
    outcome.json()["suspects"].as_array().unwrap().clone()
}

#[test]
fn a_crash_under_a_doubt_is_a_suspect_and_is_not_saved() {
    let project = list(3, DISTINCT, HATES_TIES, None);
    let outcome = stress(&project, &["--json"]).exits(0).says("so far each input had");
    let [suspect] = &suspects(&outcome)[..] else { panic!("{}", outcome.text()) };
    assert_eq!(outcome.json()["found"], false);
    assert_eq!((&suspect["kind"], &suspect["verdict"]), (&"doubt".into(), &"RE".into()));
    assert_eq!(suspect["input"], "2\n1 1\n");
    assert_eq!(suspect["unlike_samples"], "a is a permutation");
    assert!(suspect["message"].as_str().unwrap().contains(DISTINCT));
    assert!(!project.path("problems/p/cases/stress-1.in").exists());
    stress(&project, &[]).exits(0).says("?  RE on an input that may be invalid").says(DISTINCT);
}

#[test]
fn the_search_goes_on_to_the_largest_inputs() {
    // The smallest input crashes, and any long one hangs.
    let solution = "long n = read(); if (n == 1) abort(); for (volatile long i = 0; n > 5000 && i < 9e9; i++);";
    let project = list(100_000, DISTINCT, solution, None);
    let outcome = project.judge(&["stress", "p", "--time=100ms", "--json"]).exits(0);
    let verdicts: Vec<_> = suspects(&outcome).iter().map(|it| it["verdict"].clone()).collect();
    assert_eq!(verdicts, ["RE", "TLE"], "{}", outcome.text());
}

#[test]
fn a_doubt_that_cannot_rule_the_input_out_softens_nothing() {
    for doubt in [
        "no bound was found, so these are guesses: `1 <= n, a <= 3`",
        "true of the example inputs, but a guess: `a <= 3`",
        "`105` was read as 10^5, since a copy loses exponents",
    ] {
        let outcome = stress(&list(3, doubt, HATES_TIES, None), &["--json"]).exits(1);
        assert_eq!(outcome.json()["input"], "2\n1 1\n");
        assert_eq!(suspects(&outcome), Vec::<Value>::new());
    }
}

#[test]
fn a_reference_or_a_validator_vouches_for_an_input() {
    stress(&list(3, DISTINCT, HATES_TIES, Some("")), &[]).exits(1).says("RE  stress-1");
    let project = list(3, DISTINCT, HATES_TIES, None);
    project.write(
        "problems/p.toml",
        format!("validator = 'v.c'\n{}", project.read("problems/p.toml")),
    );
    project.write("problems/p/v.c", c(""));
    stress(&project, &[]).exits(1).says("RE  stress-1");
}

#[test]
fn a_failure_is_found_and_shrunk_among_inputs_like_the_samples() {
    // Wrong whenever there are three values or more; the reference prints nothing.
    let project = list(1000, DISTINCT, r#"if (read() > 2 && read() != 3) printf("1");"#, Some(""));
    let outcome = stress(&project, &["--json"]).exits(1);
    assert_eq!(outcome.json()["input"], "3\n1 2 3\n");
}

#[test]
fn one_key_says_that_an_input_is_invalid_and_is_remembered() {
    let project = list(3, DISTINCT, HATES_TIES, None);
    let mut terminal = Terminal::start(project.command(&["stress", "p"]));
    terminal.expect("[Enter] skip");
    terminal.type_keys("i");
    terminal.expect("if the statement promises \"a is a permutation\"");
    assert_eq!(terminal.finish(), Some(0));

    // Neither that input nor its neighbours come again, though the crash has moved.
    project.write("solutions/p.c", format!("\n\n{}", c(HATES_TIES)));
    assert_eq!(suspects(&stress(&project, &["--json"]).exits(0)), Vec::<Value>::new());
    // A crash on an input like the samples is another matter.
    project.write("solutions/p.c", c(&format!("{HATES_TIES} if (last == 1) abort();")));
    assert_eq!(suspects(&stress(&project, &["--json"]).exits(0))[0]["input"], "1\n1\n");
}

#[test]
fn an_overflow_is_a_suspect_that_the_user_calls_right_or_wrong() {
    let solution = r#"int n = read(); printf("%d", n * 1000000000);"#;
    let project = c_problem(&table("once", &["n"], &["1 <= n <= 3"]), solution, None);
    project.write("judge.toml", "");
    let outcome = stress(&project, &["--json"]).exits(0);
    let suspect = &suspects(&outcome)[0];
    assert_eq!((&suspect["kind"], &suspect["input"]), (&"overflow".into(), &"3\n".into()));
    assert_eq!((&suspect["verdict"], &suspect["output"]), (&Value::Null, &"-1294967296".into()));
    assert_eq!(outcome.json()["overflow"]["input"], "3\n");

    let answer = |keys: &[(&str, &str)]| {
        let mut terminal = Terminal::start(project.command(&["stress", "p"]));
        for (prompt, keys) in keys {
            terminal.expect(prompt);
            terminal.type_keys(keys);
        }
        assert_eq!(terminal.finish(), Some(0));
    };
    answer(&[("[Enter] skip", "\n")]);
    answer(&[("[Enter] skip", "n"), ("Ctrl-D", "7\n\x04")]);
    assert_eq!(project.read("problems/p/cases/stress-1.ans"), "7\n");
    answer(&[]);
    project.judge(&["remove", "p", "stress-1"]).exits(0);
    answer(&[("[Enter] skip", "y")]);
    assert_eq!(suspects(&stress(&project, &["--json"]).exits(0)), Vec::<Value>::new());
    stress(&project, &[]).says("an overflow that you dismissed, which may hide others");
}

#[test]
fn a_crash_that_the_user_calls_true_is_a_finding_from_then_on() {
    let project = list(3, DISTINCT, HATES_TIES, None);
    let mut terminal = Terminal::start(project.command(&["stress", "p"]));
    terminal.expect("[Enter] skip");
    terminal.type_keys("n");
    terminal.expect("Ctrl-D");
    terminal.type_keys("\x04");
    assert_eq!(terminal.finish(), Some(0));
    stress(&project, &[]).exits(1).says("it was a case already");
    project.judge(&["pack", "p"]).exits(1);
}

#[test]
fn one_crash_does_not_hide_another_or_turn_the_headline_green() {
    let spec = table("once", &["n"], &["1 <= n <= 9"]) + &format!("doubts = [{DISTINCT:?}]\n");
    let solution = "long n = read(); if (n == 1) abort(); if (n > 6) *(volatile int *)0 = 0;";
    let project = c_problem(&spec, solution, None);
    let inputs = |it: Outcome| Vec::from_iter(suspects(&it).iter().map(|it| it["input"].clone()));
    assert_eq!(inputs(stress(&project, &["--json"])), ["1\n", "7\n"]);
    project.write("problems/p/dismissed/invalid-1.in", "1\n");
    assert_eq!(inputs(stress(&project, &["--json"])), ["7\n"]);
    project.write("problems/p/dismissed/invalid-7.in", "7\n");
    stress(&project, &[]).exits(0).says("it failed on 4 inputs like one that you dismissed");
}
