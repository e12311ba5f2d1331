//! An interactive problem that has no interactor: its sample dialogues, and playing it by hand.

use crate::support::Project;
use crate::terminal::Terminal;

/// Reads a word that says how to behave, then finds a number from 1 to 3 by asking for each.
const SOLUTION: &str = r#"#include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    #include <time.h>
    #include <unistd.h>
    int main(void) {
        char order[99], reply[99];
        if (scanf("%98s", order) != 1) return 4;
        fprintf(stderr, "order %s\n", order);
        if (!strcmp(order, "crash")) abort();
        if (!strcmp(order, "spin")) while (clock() < 30L * CLOCKS_PER_SEC);
        if (!strcmp(order, "nap")) sleep(60);
        if (!strcmp(order, "quit")) return 0;
        for (int i = 1; i <= 3; i++) {
            int guess = strcmp(order, "downward") ? i : 4 - i;
            printf("?  %d\n", guess);
            if (strcmp(order, "unflushed")) fflush(stdout);
            if (!strcmp(order, "downward")) abort();
            if (scanf("%98s", reply) != 1) return 5;
            if (!strcmp(order, "greedy")) scanf("%*s %*s");
            if (!strcmp(reply, "yes")) return printf("! %d", guess) < 0;
        }
    }"#;

fn guessing() -> Project {
    let project = Project::new();
    project.write("problems/p.toml", "interactive = true\ntime_limit = 0.1");
    project.write("solutions/p.c", SOLUTION);
    project
}

fn add_sample(project: &Project, name: &str, order: &str) {
    let replies = format!("{order}\r\n\r\nno\r\n\r\nyes\r\n");
    project.case("p", name, replies, "\u{feff}\n? 1\n\n? 2\n\n! 2\n");
}

#[test]
fn a_sample_is_replayed_while_the_questions_are_the_same() {
    let project = guessing();
    let outcomes = [
        ("upward", "AC", "as in the sample"),
        ("downward", "NOANS", "it prints `?  3` where the sample has `? 1`"),
        ("quit", "NOANS", "ends where the sample has `? 1`"),
        ("unflushed", "NOANS", "flush"),
        ("greedy", "NOANS", "waits to read where the sample has `? 2`"),
        ("crash", "RE", "SIGABRT"),
        ("spin", "TLE", "CPU time"),
        ("nap", "TLE", "wall clock"),
    ];
    for (index, (order, ..)) in outcomes.iter().enumerate() {
        add_sample(&project, &index.to_string(), order);
    }
    project.write("problems/p/cases/unanswered.in", "upward\n");
    let cases = project.judge(&["run", "p", "--json", "-j4"]).cases();
    for (case, (_, verdict, phrase)) in cases.iter().zip(outcomes) {
        let message = case["message"].as_str().unwrap();
        assert!(case["verdict"] == verdict && message.contains(phrase), "{case}");
    }
    assert_eq!(cases[outcomes.len()]["verdict"], "NOANS");

    project.judge(&["run", "p", "--case", "0"]).exits(0);
    project
        .judge(&["run", "p", "--case", "1"])
        .exits(2)
        .says("solution   > ?  3")
        .says("has no interactor")
        .says("judge run p --input -");
}

#[test]
fn the_user_plays_the_interactor_and_is_not_timed() {
    let project = guessing();
    let play = || Terminal::start(project.command(&["run", "p", "--input", "-"]));
    let mut terminal = play();
    terminal.expect("you      < ");
    terminal.type_keys("upward\n");
    terminal.expect("order upward");
    terminal.expect("solution > ?  1\nyou      < ");
    super::wait_for_wall_limit("0.5");
    terminal.type_keys("no\n");
    terminal.expect("solution > ?  2\n");
    terminal.type_keys("yes\n");
    terminal.expect("solution > ! 2  (no line break)");
    terminal.expect("NOANS");
    assert_eq!(terminal.finish(), Some(0));

    for (keys, ending, code) in
        [("\x04", "exited with code 4", 1), ("spin\n", "TLE", 1), ("\x03", "interrupted", 130)]
    {
        let mut terminal = play();
        terminal.expect("you      < ");
        terminal.type_keys(keys);
        terminal.expect(ending);
        assert_eq!(terminal.finish(), Some(code));
    }
}

#[test]
fn a_dialogue_is_not_checked_against_the_table_of_the_hidden_input() {
    let project = Project::new();
    let statement = "Guess\nThis is an interactive problem.\n\nInteraction\nAsk, and then answer.\n\n\
        Hacks\nThe first line has an integer n (2 <= n <= 9).\n\
        The second line has a string s of length n, of lowercase letters.\n\n\
        Sample Input\n3\na\nSample Output\n? 1\n! a\n";
    project.write("page.txt", statement);
    project
        .judge(&["new", "g", "--from", "page.txt", "--language", "python"])
        .exits(0)
        .says("s[n]");
    project.judge(&["gen", "g", "-o", "-"]).exits(0);
    project
        .judge(&["verify", "g"])
        .exits(2)
        .says("has no interactor")
        .never_says("must have length");
    project.judge(&["stress", "g"]).exits(2).says("has no interactor");
}
