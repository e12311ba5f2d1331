//! The question on a terminal, which the key of `--watch` asks too.

use serde_json::json;

use super::Contest;
use crate::support::{Outcome, wait_until};
use crate::terminal::Terminal;

fn answer(terminal: &mut Terminal, key: &str, effect: &str) {
    terminal.type_keys(key);
    terminal.expect(effect);
}

#[test]
fn an_unknown_arrival_stays_on_the_screen_until_a_key() {
    let contest = Contest::on_kattis();
    contest.script(json!({"on_submit": "drop"}));
    let mut terminal = Terminal::start(contest.command(&["submit"]));
    terminal.expect("submit? [y]es");
    answer(&mut terminal, "y", "unknown whether the submission arrived");
    terminal.expect("[Enter] go on");
    assert_eq!(contest.submissions().len(), 1);
}

#[test]
fn what_would_be_sent_is_shown_and_only_a_yes_sends_it() {
    let contest = Contest::on_kattis();
    let mut terminal = Terminal::start(contest.command(&["submit"]));
    let shown = terminal.expect("submit? [y]es");
    for line in [
        "problem  p",
        "file     solutions/p.py",
        "language Python 3",
        "kattis, to hello on 127.0.0.1",
    ] {
        assert!(shown.contains(line), "{shown}");
    }
    answer(&mut terminal, "\n", "nothing was sent");
    assert_eq!(terminal.finish(), Some(1));
    assert!(contest.requests().is_empty());
}

#[test]
fn after_a_wrong_answer_a_key_shows_corners() {
    let contest = Contest::on_kattis();
    let spec = contest.project.read("problems/p.toml");
    let table = "\n[input]\nlines = ['n']\nconstraints = ['1 <= n <= 9']";
    contest.project.write("problems/p.toml", spec + table).case("p", "1", "5\n", "7\n");
    let mut terminal = Terminal::start(
        contest.script(json!({"verdict": 14, "at_once": true})).command(&["submit"]),
    );
    terminal.expect("submit? [y]es");
    answer(&mut terminal, "y", "SENT");
    terminal.expect("wrong answer on test 3");
    terminal.expect("[c]orners");
    answer(&mut terminal, "c", "[Enter] skip");
    assert_eq!(contest.submissions().len(), 1);
}

#[test]
fn a_key_of_the_watch_submits_once_though_a_save_comes_meanwhile() {
    let contest = Contest::on_kattis();
    contest.script(json!({"verdict": 16, "hold": true}));
    let mut terminal = Terminal::start(contest.command(&["run", "--watch", "--port=0"]));
    terminal.expect("waiting for a save");
    answer(&mut terminal, "\n", "submit? [y]es");
    terminal.type_keys("y");
    wait_until("the text is on its way", || !contest.submissions().is_empty());
    contest.project.write("solutions/p.py", "print(8)\n");
    contest.home.write("go", "");
    terminal.expect("SENT");
    terminal.expect("expected 7, got 8");
    assert_eq!(contest.submissions().len(), 1);
}

#[test]
fn without_a_terminal_nothing_is_asked() {
    let contest = Contest::on_kattis();
    let output = contest
        .script(json!({"verdict": 16, "at_once": true}))
        .command(&["submit"])
        .output()
        .unwrap();
    Outcome::from(output).exits(0).never_says("submit?").says("AC  p: accepted");
}
