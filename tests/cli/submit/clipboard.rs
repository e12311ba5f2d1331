//! The route `clipboard`.

use serde_json::json;

use super::{Contest, SOLUTION};
use crate::support::{Outcome, wait_until};

fn opened(contest: &Contest) -> String {
    wait_until("the browser starts", || contest.home.path("opened").exists());
    contest.home.read("opened")
}

#[test]
fn the_text_is_copied_and_the_submit_page_opens() {
    let contest = Contest::new();
    contest.spec("url = 'https://atcoder.jp/contests/abc3/tasks/abc3_a'");
    let url = "https://atcoder.jp/contests/abc3/submit?taskScreenName=abc3_a";
    assert_eq!(
        contest.submit(&["--json"]).exits(0).json(),
        json!({"id": "p", "route": "clipboard", "submission": null, "url": url, "verdict": null})
    );
    assert_eq!(opened(&contest), format!("{url}\n"));

    // Copying sends nothing, so it may be repeated.
    contest.home.write("clipboard", "something else");
    contest.submit(&[]).exits(0);
    assert_eq!(contest.home.read("clipboard"), SOLUTION);
}

#[test]
fn the_address_reaches_the_browser_as_one_word() {
    let contest = Contest::new();
    let url = "https://site.test/a b;$(touch x)";
    contest.spec(&format!("url = '{url}'"));
    let mut command = contest.command(&["submit", "p"]);
    command.env("BROWSER", "no-such-browser:browser --tab %s");
    Outcome::from(command.output().unwrap()).exits(0).says("now opens");
    assert_eq!(opened(&contest), format!("--tab\n{url}\n"));

    contest.spec("url = '--flag'");
    contest.submit(&[]).exits(0).never_says("now opens");
}

#[test]
fn with_a_stale_clipboard_the_user_is_warned_and_no_page_opens() {
    let contest = Contest::new();
    contest.spec("url = 'https://site.test/p'");
    contest.home.write("clipboard", "the last problem");
    let warning = "the clipboard still holds what it held before";
    contest.project.write("solutions/p.py", "print(8)");
    contest.submit(&[]).exits(1).says(warning).never_says("site.test");

    contest.project.write("solutions/p.py", SOLUTION);
    ["xclip", "xsel"].iter().for_each(|tool| contest.tool(tool, "exit 1"));
    contest.submit(&[]).exits(3).says(warning).never_says("site.test");
    assert_eq!(contest.home.read("clipboard"), "the last problem");
    assert!(!contest.home.path("opened").exists());
}

#[test]
fn commands_that_are_suggested_under_another_judge_can_be_run() {
    let contest = Contest::new();
    contest.spec("[input]\nlines = ['n']\nconstraints = ['1 <= n <= 3']");
    contest.project.case("p", "1", "1\n", "8\n");
    let judge = |line: &str| {
        Outcome::from(contest.command(&Vec::from_iter(line.split(' '))).output().unwrap())
    };
    let (corners, submit) = ("corners p --judge atcoder", "submit p --force --judge atcoder");
    judge("submit p --judge atcoder").exits(1).says(submit);
    judge(submit).exits(0).says("AtCoder");
    contest.project.case("p", "1", "1\n", "7\n");
    judge("stress p --judge atcoder").exits(0).says(corners);
    judge(corners).exits(0).says("`judge add p`");
}
