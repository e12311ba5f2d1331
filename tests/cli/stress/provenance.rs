//! Saved cases whose answer is stale, or whose input is in doubt.

use super::{ECHO, ONE_DIGIT, c, c_problem, stress};
use crate::terminal::Terminal;

/// Prints `value` for 5, and else the input.
fn at_five(value: u32) -> String {
    format!(r#"long n = read(); printf("%ld\n", n == 5 ? {value} : n);"#)
}

#[test]
fn a_mended_reference_makes_its_answer_stale() {
    let project = c_problem(ONE_DIGIT, ECHO, Some(&at_five(0)));
    stress(&project, &[]).exits(1);
    project.judge(&["run", "p"]).exits(1).never_says("stale");
    project.write("problems/p/brute.c", c(ECHO));

    let renewal = "judge add p --input problems/p/cases/stress-1.in --force";
    stress(&project, &[]).exits(0).says("`stress-1` is stale").says(renewal);
    project.judge(&["run", "p"]).exits(2).says("`stress-1` is stale").says(renewal);
    project.judge(&["pack", "p"]).exits(0).says("the saved answer is stale");
    // A stale answer excuses no output that the mended reference rejects too.
    project.write("solutions/p.c", c(&at_five(1)));
    project.judge(&["pack", "p"]).exits(1).says("expected 5, got 1").says("is stale");

    project.write("solutions/p.c", c(ECHO));
    project.judge(&Vec::from_iter(renewal.split(' ').skip(1))).exits(0);
    project.judge(&["run", "p"]).exits(0);
    project.judge(&["remove", "p", "stress-1"]).exits(0);
    assert!(!project.path("problems/p/case-notes.json").exists());
}

#[test]
fn an_answer_that_the_user_wrote_is_never_stale() {
    let project = c_problem(ONE_DIGIT, ECHO, Some(&at_five(0)));
    stress(&project, &[]).exits(1);
    project.write("problems/p/cases/stress-1.ans", "6\n").write("problems/p/brute.c", c(ECHO));
    project.judge(&["pack", "p"]).exits(1).never_says("stale");
}

#[test]
fn a_case_that_was_saved_under_a_doubt_does_not_stop_pack_while_that_doubt_stands() {
    let doubted = format!("{ONE_DIGIT}doubts = ['the table does not hold `n is lucky`']\n");
    let project = c_problem(&doubted, &at_five(0), Some(ECHO));
    stress(&project, &[]).exits(1);
    let check = || {
        (project.judge(&["run", "p"]).exits(1))
            .says("case `stress-1` may be invalid")
            .says("`n is lucky`")
            .says("judge remove p stress-1");
        project.judge(&["pack", "p"]).exits(0).says("it fails, but the input may be invalid");
    };
    check();
    let notes = project.read("problems/p/case-notes.json");
    // An earlier release wrote no notes.
    std::fs::remove_file(project.path("problems/p/case-notes.json")).unwrap();
    check();

    project.write("problems/p/case-notes.json", notes);
    project.write("problems/p.toml", format!("{ONE_DIGIT}doubts = ['another doubt']"));
    project.judge(&["pack", "p"]).exits(1).never_says("may be invalid");
    project.write("problems/p.toml", ONE_DIGIT.replace("<= 9", "<= 4"));
    project.judge(&["pack", "p"]).exits(0).says("it fails, but the input is invalid");
    // The user's own case is another matter.
    project.write("problems/p.toml", doubted).case("p", "mine", "5\n", "5\n");
    project.judge(&["pack", "p"]).exits(1);
}

#[test]
fn a_reference_that_is_not_written_yet_is_refused() {
    let project = c_problem(ONE_DIGIT, r#"printf("0");"#, None);
    project.judge(&["new", "p", "--helper", "reference", "--language", "python"]).exits(0);
    project
        .write("problems/p/reference.py", project.read("problems/p/reference.py") + "\n# later\n");
    stress(&project, &[]).exits(2).says("is not written yet");
    project.judge_with_stdin(&["add", "p"], "1\n").exits(2).says("is not written yet");
    assert!(!project.path("problems/p/cases").exists());
}

#[test]
fn watch_forgets_a_failing_input_at_the_next_save() {
    let project = c_problem(ONE_DIGIT, ECHO, Some(&at_five(0)));
    project.case("p", "1", "1\n", "1\n");
    let mut terminal = Terminal::start(project.command(&["run", "--watch", "--port=0"]));
    terminal.expect("press k to keep it");
    project.write("problems/p/brute.c", c(ECHO));
    terminal.expect("submit? yes");
    terminal.type_keys("k");
    terminal.expect("no search has shown an input");
    project.write("solutions/p.c", c(&at_five(0)));
    terminal.expect("press k to keep it");
    terminal.type_keys("k");
    terminal.expect("kept as case stress-1 of p");
}

#[test]
fn a_bug_under_one_hash_seed_in_many_is_found_and_its_case_repeats_it() {
    let spec = ONE_DIGIT.replace("<= 9", "<= 10^9");
    let project = c_problem(&spec, "", Some(ECHO));
    project.write("p.py", "print(int(input()) + (hash('judge') % 25 == 0))");
    stress(&project, &["--solution=p.py", "--seed=1"]).exits(1).says("PYTHONHASHSEED=");
    project.judge(&["run", "p", "--solution=p.py"]).exits(1);
}

#[test]
fn an_answer_from_a_reference_that_overflows_does_not_stop_pack() {
    let product = |kind| format!(r#"{kind} n = read(); printf("%ld", (long)(n * 1000000000));"#);
    let project = c_problem(ONE_DIGIT, &product("long"), Some(&product("int")));
    project.write("judge.toml", "");
    stress(&project, &[]).exits(1).says("the reference overflows");
    project.judge(&["pack", "p"]).exits(0).says("may be wrong: the reference");
}

#[test]
fn a_reference_that_gets_a_later_sample_wrong_makes_no_answer_stale() {
    let project = c_problem(ONE_DIGIT, &at_five(0), Some(ECHO));
    stress(project.case("p", "a", "1\n", "1\n").case("p", "b", "2\n", "2\n"), &[]).exits(1);
    project.write("problems/p/brute.c", c(r#"printf("%d", read() == 1);"#));
    project.judge(&["pack", "p"]).exits(1).never_says("stale");
}

#[test]
fn a_case_that_had_no_answer_gets_that_of_a_later_finding() {
    let project = c_problem(ONE_DIGIT, "if (read() == 5) abort();", None);
    stress(&project, &[]).exits(1);
    project.write("solutions/p.c", c(&at_five(0))).write("brute.c", c(ECHO));
    stress(&project, &["--reference", "brute.c"]).exits(1);
    project.judge(&["run", "p"]).exits(1).says("expected 5, got 0");
}
