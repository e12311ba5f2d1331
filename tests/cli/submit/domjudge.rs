//! The route `domjudge`.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use super::{Contest, SECRET, SOLUTION};
use crate::support::{Outcome, wait_until};
use crate::terminal::Terminal;

fn contest() -> Contest {
    let contest = Contest::new();
    let profile = format!("[judges.uni]\ndomjudge = '{}/dj/'\ncontest = 'Demo'\n", contest.origin);
    contest.project.write("judge.toml", profile);
    contest.spec("judge = 'uni'\ntitle = 'B. Lucky Seven'");
    contest.home.write(".netrc", format!("machine 127.0.0.1 login team password {SECRET}\n"));
    contest
}

#[test]
fn the_servers_own_names_are_sent_and_the_verdict_is_shown() {
    let contest = contest();
    let document = contest.script(json!({"verdict": "RTE"})).submit(&["--json"]).exits(1).json();
    let url = format!("{}/dj/team/submission/42", contest.origin);
    assert_eq!(
        document,
        json!({"id": "p", "route": "domjudge", "submission": "42", "url": url, "verdict": "RE"})
    );
    let form = json!({
        "problem": "seven", "language": "python3", "entry_point": "submission.py",
        "code[]": SOLUTION, "file_name": "submission.py",
    });
    assert_eq!(contest.submissions(), [form]);
}

#[test]
fn what_the_server_lacks_is_said_with_what_it_has() {
    let contest = contest();
    let profile = contest.project.read("judge.toml");
    for (profile, cause) in [
        (profile.replace("Demo", "final"), "no contest `final`; it has demo"),
        (profile.replace("contest =", "# "), "set `contest` under [judges.uni]"),
        (profile.replace("://", "://me:pw@"), "not a plain address"),
        (profile.clone() + "submit_as.python = 'snake'", "it has python2, python3, rust"),
    ] {
        contest.project.write("judge.toml", profile);
        contest.submit(&[]).exits(2).says(cause);
    }
    contest.spec("judge = 'uni'");
    contest.submit(&[]).exits(2).says("no problem `p`; it has A, B");
    assert!(contest.submissions().is_empty());
}

#[test]
fn another_hosts_password_is_never_used() {
    let contest = contest();
    let entry = format!("login team password {SECRET}");
    contest.home.write(".netrc", format!("machine localhost {entry}\ndefault {entry}"));
    contest.submit(&[]).exits(2).says("no login and password for 127.0.0.1");
    assert!(contest.requests().is_empty());
}

#[test]
fn the_password_stays_secret_and_follows_no_redirect() {
    let (contest, other) = (contest(), Contest::new());
    contest.script(json!({"redirect_from": "/dj/api/contests", "redirect": other.origin}));
    contest.submit(&[]).exits(3).says("HTTP 307");
    assert!(other.requests().is_empty());
    let basic = BASE64_STANDARD.encode(format!("team:{SECRET}"));
    contest.script(json!({"verdict": "AC", "at_once": true})).keeps_secrets(&["s3cr3t", &basic]);
}

#[test]
fn a_reply_without_a_number_leaves_the_arrival_unknown() {
    let contest = contest();
    contest.script(json!({"on_submit": "no-id"})).submit(&[]).exits(3).says("unknown whether");
    contest.submit(&[]).exits(1);
    assert_eq!(contest.submissions().len(), 1);
}

#[test]
fn a_key_before_the_question_is_neither_an_answer_nor_a_command() {
    let contest = contest();
    let held = "touch \"$HOME/asked\"; for _ in $(seq 2400); do [ -e \"$HOME/go\" ] && break; sleep 0.05; done";
    contest.tool("curl", &format!("{held}; PATH=$REAL_PATH exec curl \"$@\""));
    let mut terminal = Terminal::start(contest.command(&["run", "--watch", "--port=0"]));
    terminal.expect("waiting for a save");
    terminal.type_keys("\n");
    wait_until("the server is asked", || contest.home.path("asked").exists());
    terminal.type_keys("y");
    contest.home.write("go", "");
    terminal.expect("submit? [y]es");
    terminal.type_keys("n");
    terminal.expect("nothing was sent");
    terminal.type_keys("q");
    assert_eq!(terminal.finish(), Some(0));
    assert!(!terminal.text().contains("the output is right") && contest.submissions().is_empty());
}

#[test]
fn an_id_names_a_label_or_a_name_and_never_the_servers_own_key() {
    let contest = contest();
    let submit = |id: &str| {
        contest.project.write(&format!("problems/{id}.toml"), "judge = 'uni'");
        contest.project.write(&format!("solutions/{id}.py"), SOLUTION);
        let mut command = contest.command(&["submit", id, "--force", "--no-wait"]);
        Outcome::from(command.output().unwrap())
    };
    submit("seven").exits(2).says("no problem `seven`");
    submit("b").exits(0).says("B (Lucky Seven)");
    submit("hello").exits(0).says("A (Hello)");
}
