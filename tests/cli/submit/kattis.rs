//! The route `kattis`, and the rules that all routes share.

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use super::{Contest, SOLUTION};
use crate::support::{Outcome, wait_until};

#[test]
fn the_packed_text_is_sent_once_and_its_verdict_is_shown() {
    let contest = Contest::on_kattis();
    let project = &contest.project;
    project.write("solutions/p.cpp", "#include \"seven.h\"\nint main() { puts(SEVEN); }\r\n");
    project.write("solutions/seven.h", "#include <cstdio>\n#define SEVEN \"7\"\n");
    contest.script(json!({"verdict": 16}));
    let document = contest.submit(&["--json", "--solution", "solutions/p.cpp"]).exits(0).json();
    let url = format!("{}/submissions/42", contest.origin);
    assert_eq!(
        document,
        json!({"id": "p", "route": "kattis", "submission": "42", "url": url, "verdict": "AC"})
    );
    let packed = project.read("submissions/p.cpp");
    assert!(packed.contains("#define SEVEN"));
    let form = json!({
        "submit": "true", "submit_ctr": "2", "script": "true", "language": "C++", "mainclass": "",
        "problem": "hello", "sub_file[]": packed, "file_name": "submission.cpp",
    });
    assert_eq!(contest.submissions(), [form]);
}

#[test]
fn a_wrong_answer_suggests_corners() {
    let contest = Contest::on_kattis();
    let outcome = contest.script(json!({"verdict": 14, "at_once": true})).submit(&[]).exits(1);
    outcome.says("WA  p: wrong answer on test 3").says("judge corners p");
}

#[test]
fn the_same_text_again_needs_force() {
    let contest = Contest::on_kattis();
    assert_eq!(contest.submit(&["--no-wait", "--json"]).exits(0).json()["verdict"], json!(null));
    std::fs::remove_dir_all(contest.project.path(".judge")).unwrap();
    contest.submit(&["--no-wait"]).exits(1).says("submitted before").says("judge submit p --force");
    assert_eq!(contest.submissions().len(), 1);
    contest.submit(&["--no-wait", "--force"]).exits(0);
    contest.project.write("solutions/p.py", "print(3 + 4)");
    contest.submit(&["--no-wait"]).exits(0);
    let texts = Vec::from_iter(contest.submissions().iter().map(|it| it["sub_file[]"].clone()));
    assert_eq!(texts, [SOLUTION, SOLUTION, "print(3 + 4)"]);
}

#[test]
fn a_failing_solution_needs_force_and_must_compile() {
    let contest = Contest::on_kattis();
    contest.project.write("solutions/p.py", "print(8)");
    let outcome = contest.submit(&["--json"]).exits(1).says("judge submit p --force");
    assert_eq!(outcome.says("nothing was sent").json()["submission"], json!(null));
    assert!(contest.requests().is_empty());
    contest.submit(&["--force", "--no-wait"]).exits(0);
    contest.project.write("solutions/p.py", "print(");
    contest.submit(&["--force"]).exits(1).says("does not compile");
    assert_eq!(contest.submissions().len(), 1);
}

#[test]
fn force_replaces_no_file_of_the_user() {
    let contest = Contest::on_kattis();
    contest.project.write("submissions/p.py", "mine");
    contest.submit(&["--force"]).exits(2).says("judge pack p --force");
    assert_eq!(contest.project.read("submissions/p.py"), "mine");
}

#[test]
fn an_unknown_arrival_is_said_and_never_sent_again() {
    for action in [json!("drop"), json!("no-id"), json!(502)] {
        let contest = Contest::on_kattis();
        let outcome = contest.script(json!({"on_submit": action})).submit(&[]).exits(3);
        outcome.says("unknown whether the submission arrived").never_says("nothing was sent");
        contest.script(json!({})).submit(&[]).exits(1).says("unknown whether it arrived");
        assert_eq!(contest.submissions().len(), 1);
    }
}

#[test]
fn a_signal_during_the_upload_leaves_the_arrival_unknown() {
    for signal in [Signal::TERM, Signal::KILL] {
        let contest = Contest::on_kattis();
        let child =
            contest.script(json!({"hold": true})).command(&["submit", "p"]).spawn().unwrap();
        wait_until("the text arrives", || !contest.submissions().is_empty());
        kill_process(Pid::from_child(&child), signal).unwrap();
        let outcome = Outcome::from(child.wait_with_output().unwrap());
        if signal == Signal::TERM {
            outcome.exits(3).says("unknown whether the submission arrived");
        }
        contest.submit(&[]).exits(1).says("unknown whether it arrived");
        assert_eq!(contest.submissions().len(), 1);
    }
}

#[test]
fn after_a_sure_failure_the_text_may_go_again() {
    let contest = Contest::on_kattis();
    let outcome = contest.script(json!({"on_submit": 403})).submit(&[]).exits(3);
    outcome.says("nothing was sent").says("HTTP 403: no").says("***");
    let settings = contest.home.read(".kattisrc");
    contest.home.write(".kattisrc", settings.replace("username: me", "username: you"));
    contest.submit(&[]).exits(3).says("refuses the login");
    contest.home.write(".kattisrc", settings);
    contest.script(json!({})).submit(&["--no-wait"]).exits(0);
}

#[test]
#[ignore = "waits for seconds; .ci/run runs it"]
fn a_verdict_that_cannot_be_had_is_not_made_up() {
    let contest = Contest::on_kattis();
    let outcome = contest.script(json!({"on_poll": 500})).submit(&["--json"]).exits(0);
    let document = outcome.says("arrived, but its verdict is unknown").json();
    assert_eq!((&document["submission"], &document["verdict"]), (&json!("42"), &json!(null)));
}

#[test]
fn a_missing_setting_is_named_before_any_request() {
    let contest = Contest::on_kattis();
    let settings = contest.home.read(".kattisrc");
    for (old, new, cause) in [
        ("token", "tokn", "has no `token`"),
        ("loginurl", "login", "no valid `loginurl`"),
        ("= http://127.0.0.1", "= http://localhost", "several servers"),
    ] {
        contest.home.write(".kattisrc", settings.replace(old, new));
        contest.submit(&[]).exits(2).says(cause);
    }
    std::fs::remove_file(contest.home.path(".kattisrc")).unwrap();
    contest.submit(&[]).exits(2).says("/download/kattisrc");
    contest.spec("judge = 'kattis'");
    contest.submit(&[]).exits(2).says("has no `url`");
    assert!(contest.requests().is_empty());
}

#[test]
fn the_token_and_the_cookie_stay_secret() {
    let contest = Contest::on_kattis();
    contest
        .script(json!({"verdict": 16, "at_once": true}))
        .keeps_secrets(&["s3cr3t", "session-0123456789"]);
}

#[test]
fn no_redirect_is_followed() {
    let (contest, other) = (Contest::on_kattis(), Contest::new());
    for (path, phrase) in [("/login", "no redirect is followed"), ("/submit", "unknown whether")] {
        contest.script(json!({"redirect_from": path, "redirect": other.origin.clone() + path}));
        contest.submit(&[]).exits(3).says(phrase);
    }
    assert!(other.requests().is_empty());
}
