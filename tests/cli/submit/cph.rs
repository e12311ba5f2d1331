//! The route `cph-submit`. The test takes the extension's part.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

use serde_json::{Value, json};

use super::{Contest, SOLUTION};
use crate::support::Outcome;

const POLL: &str = "GET /getSubmit HTTP/1.1\r\nHost: localhost:27121\r\ncph-submit: true\r\n";

fn contest(settings: &str) -> Contest {
    let contest = Contest::new();
    let profiles = format!("[judges.cses]\ncph_wait = 120\n[judges.codeforces]\n{settings}");
    contest.project.write("judge.toml", profiles);
    contest.spec(&format!(
        "judge = 'codeforces'\nurl = '{}/contest/1900/problem/a?x'",
        contest.origin
    ));
    contest
}

fn ask(port: u16, head: &str) -> String {
    let (mut stream, mut reply) = (TcpStream::connect(("127.0.0.1", port)).unwrap(), String::new());
    stream.write_all(format!("{head}\r\n").as_bytes()).unwrap();
    let _ = stream.read_to_string(&mut reply);
    reply
}

/// Gives what the extension gets, after `first` has had the port.
fn hand_over(contest: &Contest, first: impl FnOnce(u16)) -> (Value, Outcome) {
    let mut child = contest.command(&["submit", "p", "--json"]).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut seen = Vec::new();
    let port = (lines.by_ref().inspect(|line| seen.push(line.clone())))
        .find_map(|line| line.split_once("cph-submit on port ")?.1.parse().ok());
    let port = port.unwrap_or_else(|| panic!("{seen:#?}"));
    first(port);
    let reply = ask(port, POLL);
    seen.extend(lines);
    let outcome = Outcome { stderr: seen.join("\n"), ..child.wait_with_output().unwrap().into() };
    (serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap(), outcome)
}

#[test]
fn only_the_extension_gets_the_text_and_only_once() {
    let contest = contest("cph_wait = 120");
    let mut idle = None;
    let (work, outcome) = hand_over(&contest, |port| {
        idle = Some(TcpStream::connect(("127.0.0.1", port)).unwrap());
        for head in [
            POLL.replace("cph-submit: true\r\n", ""),
            POLL.replace("localhost", "page.test"),
            POLL.replace("GET", "OPTIONS"),
            format!("{POLL}Origin: https://page.test\r\n"),
        ] {
            assert_eq!(ask(port, &head), "", "{head}");
        }
    });
    let url = format!("{}/contest/1900/problem/A", contest.origin);
    assert_eq!(
        work,
        json!({"empty": false, "problemName": "1900A", "url": url, "sourceCode": SOLUTION, "languageId": 31})
    );
    assert_eq!(
        outcome.exits(0).says("confirms nothing").json(),
        json!({"id": "p", "route": "cph-submit", "submission": null, "url": null, "verdict": null})
    );
    contest.submit(&[]).exits(1).says("handed to the browser before");
    assert!(contest.requests().is_empty() && !contest.home.path("clipboard").exists());
}

#[test]
fn with_a_handle_the_verdict_of_the_new_submission_is_shown() {
    let contest = contest("cph_wait = 120\nhandle = 'me&you'\nsubmit_as.python = 70");
    let (work, outcome) = hand_over(contest.script(json!({"verdict": "WRONG_ANSWER"})), |_| {});
    assert_eq!(work["languageId"], 70);
    let document = outcome.exits(1).says("wrong answer on pretest 2").json();
    assert_eq!((&document["submission"], &document["verdict"]), (&json!("42"), &json!("WA")));
    assert_eq!(contest.requests()[0]["path"], "/api/user.status?handle=me%26you&from=1&count=10");
}

#[test]
fn a_failing_api_does_not_stop_the_submission() {
    let contest = contest("cph_wait = 120\nhandle = 'me'");
    let (work, outcome) = hand_over(contest.script(json!({"on_poll": 503})), |_| {});
    assert_eq!(work["sourceCode"], SOLUTION);
    outcome.exits(0).says("the verdict will not be shown");
}

#[test]
fn cses_is_served_too() {
    let contest = contest("");
    contest.spec("judge = 'cses'\nurl = 'https://cses.fi/problemset/task/1068/'");
    let (work, outcome) = hand_over(&contest, |_| {});
    assert_eq!(work["url"], "https://cses.fi/problemset/task/1068");
    outcome.exits(0);
}

#[test]
fn without_the_extension_the_clipboard_is_used() {
    let contest = contest("cph_wait = 0.05");
    let outcome = contest.submit(&["--json"]).exits(0).says("did not ask");
    assert_eq!(outcome.json()["route"], "clipboard");
    assert_eq!(contest.home.read("clipboard"), SOLUTION);

    let editor = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut command = contest.command(&["submit", "p"]);
    command.env("JUDGE_CPH_PORT", editor.local_addr().unwrap().port().to_string());
    Outcome::from(command.output().unwrap()).exits(0).says("is taken").says("COPY");
}

#[test]
fn what_the_extension_would_send_astray_is_not_offered_to_it() {
    let contest = contest("");
    for url in [
        "https://codeforces.com/contest/1900/problems",
        "https://codeforces.com/group/../contest/1900/problem/A",
        "https://other.test/contest/1900/problem/A",
        "https://cses.fi/problemset/list/1",
    ] {
        contest.spec(&format!("judge = 'codeforces'\nurl = '{url}'"));
        contest.submit(&[]).exits(0).says("COPY").never_says("cph-submit");
    }
    contest.spec("judge = 'cses'\nurl = 'https://cses.fi/problemset/task/1068'");
    for settings in ["submit_as.python = 32", "cph_submit = false"] {
        contest.project.write("judge.toml", format!("[judges.cses]\n{settings}"));
        contest.submit(&[]).exits(0).says("COPY").never_says("cph-submit");
    }
}

#[test]
fn the_clipboard_names_the_problem_as_the_extension_would() {
    let contest = contest("cph_submit = false");
    for (problem, page) in
        [("problem/1900/0", "contest/1900"), ("gymProblem/100001/a", "gym/100001")]
    {
        let url = format!("https://codeforces.com/problemset/{problem}");
        contest.spec(&format!("judge = 'codeforces'\nurl = '{url}'"));
        contest.submit(&[]).exits(0).says(&format!(".com/{page}/submit?submittedProblemIndex=A"));
    }
}

#[test]
fn a_language_without_its_number_is_warned_of() {
    let named = "submit_as.python = 'PyPy 3'";
    contest(named).submit(&[]).exits(0).says("needs Codeforces' number").says("COPY");
    contest(&format!("{named}\ncph_submit = false")).submit(&[]).exits(0).never_says("number");
}
