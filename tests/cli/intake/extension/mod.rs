//! `judge`'s browser extension: its files, the listener's replies, and both together in Chromium.

mod chromium;
mod site;

use std::sync::atomic::{AtomicBool, Ordering};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::files;
use super::listen::Server;
use crate::support::{PATIENCE, Project, wait_until};
use crate::terminal::Terminal;
use chromium::Chromium;
use site::{Site, statement};

const LOGIN: &str = "<form><input type=password></form>";
const CHALLENGE: &str = "<title>Just a moment...</title>";

fn page(url: &str, html: &str) -> Value {
    json!({"url": url, "asked": false, "status": 200, "content_type": "text/html",
        "base64": BASE64_STANDARD.encode(html), "links": []})
}

fn with(mut page: Value, key: &str, value: impl Into<Value>) -> Value {
    page[key] = value.into();
    page
}

#[test]
fn the_files_replace_nothing_without_force() {
    let project = Project::empty();
    project.write("x/page.js", "mine").write("x/notes", "mine");
    project.judge(&["extension", "x"]).exits(2).says("page.js already exists").says("--force");
    assert_eq!(files(&project, "x"), "notes page.js");
    project.judge(&["extension", "x", "--force"]).exits(0).says("Load unpacked").says("Firefox");
    assert_eq!(files(&project, "x"), "background.js manifest.json notes page.js ports.json");
    project.judge(&["extension", "x"]).exits(0);
    project.judge(&["extension", "x/notes"]).exits(2).says("cannot write");
    assert!(project.read("x/ports.json").starts_with("[10043, "));
    let manifest: Value = serde_json::from_str(&project.read("x/manifest.json")).unwrap();
    assert_eq!(manifest["permissions"], json!(["activeTab", "scripting"]));
    assert!(manifest["host_permissions"].is_null() && manifest["content_scripts"].is_null());
}

#[test]
fn a_page_gives_the_files_that_new_gives() {
    let (clicked, typed) = (Project::new(), Project::new());
    let url = "https://codeforces.com/contest/7/problem/A";
    let html = format!("<link rel=canonical href={url}>{}", statement("A. Lamps", 3));
    let mut server = Server::start(&clicked);
    assert_eq!(server.send_page(&page(url, &html))["ids"], json!(["cf7a"]));
    server.terminal.expect("1 <= n <= 10^5");
    typed.judge_with_stdin(&["new", "--from", "-"], &html).exits(0);
    for path in ["problems/cf7a.toml", "solutions/cf7a.rs"] {
        assert_eq!(clicked.read(path), typed.read(path));
    }
    assert_eq!(server.send_page(&page(url, &html))["ids"], json!(["cf7a"]));
    server.terminal.expect("cf7a is here already");
}

#[test]
fn the_watch_takes_a_page_and_runs_nothing_until_the_solution_is_saved() {
    let (project, url) = (Project::new(), "https://codeforces.com/contest/7/problem/A");
    project.write("judge.toml", "language = 'python'\nauto_search = false");
    let mut terminal = Terminal::start(project.command(&["run", "--watch", "--port=0"]));
    terminal.expect("to port ");
    let port = terminal.expect("\n").parse().unwrap();
    let mut server = Server { terminal, port };
    server.send_page(&page(url, &statement("A. Lamps", 3)));
    server.terminal.expect("solutions/cf7a.py");
    project.write("solutions/cf7a.py", "print(input())");
    server.terminal.expect("1 case passed");
    assert_eq!(server.terminal.text().matches("changed").count(), 1);
}

#[test]
fn a_page_fills_in_what_competitive_companion_sent() {
    let (project, url) = (Project::new(), "https://codeforces.com/contest/7/problem/A");
    let mut server = Server::start(&project);
    let sent = json!({"name": "A. Lamps", "url": url, "tests": [{"input": "3", "output": "3"}]});
    server.deliver(&sent, "cf7a.rs");
    project.write("solutions/cf7a.rs", "// mine");
    server.send_page(&page(url, &statement("A. Lamps", 3)));
    server.terminal.expect("cf7a is filled in");
    assert!(project.read("problems/cf7a.toml").contains("1 <= n <= 10^5"));
    assert_eq!(project.read("solutions/cf7a.rs"), "// mine");
}

#[test]
fn a_contest_is_asked_for_and_takes_two_lines_a_problem() {
    let (project, front) = (Project::new(), "https://codeforces.com/contest/7");
    let mut server = Server::start(&project);
    let (links, whole) =
        (["A", "B"].map(|it| format!("{front}/problem/{it}")), format!("{front}/problems"));
    let reply = server.send_page(&with(page(front, "<p>Round 7"), "links", &links[..]));
    assert_eq!(reply["wanted"], json!([[whole], links]));
    let html = statement("A. Lamps", 3) + &statement("B. Doors", 4);
    let reply = server.send_page(&with(page(&whole, &html), "asked", true));
    assert_eq!(reply, json!({"ids": ["cf7a", "cf7b"], "wanted": [], "errors": []}));
    server.terminal.expect("A. Lamps\n");
    assert_eq!(server.terminal.expect("  new  cf7b").lines().count(), 1);
}

#[test]
fn a_page_without_a_statement_is_named() {
    let (project, url) = (Project::new(), "https://oj.test/1");
    let mut server = Server::start(&project);
    let links = |count| Vec::from_iter((0..count).map(|it| format!("{url}/task/{it}")));
    for (sent, cause) in [
        (page(url, LOGIN), "login page"),
        (page(url, CHALLENGE), "bot check"),
        (with(page(url, CHALLENGE), "status", 403), "bot check"),
        (with(page(url, "gone"), "status", 404), "no such page"),
        (page(url, "%PDF-1.7"), "PDF"),
        (page(url, &"x".repeat((4 << 20) + 1)), "over 4 MB"),
        (with(page(url, ""), "base64", "?"), "not Base64"),
        (with(page(url, "<p>All"), "links", links(31)), "over 30 problems"),
        (with(with(page(url, "<p>1"), "links", links(2)), "asked", true), "no statement"),
        (json!({"url": url, "asked": true, "failure": "too slow"}), "too slow"),
    ] {
        let reply = server.send_page(&sent);
        let error = reply["errors"][0].as_str().unwrap();
        assert!(error.contains(cause) && !error.contains("--paste"), "{error}");
        server.terminal.expect(cause);
    }
    assert_eq!(files(&project, "problems"), "");
}

/// `elsewhere` is the port of another origin.
fn answer(path: &str, is_logged_in: bool, elsewhere: u16) -> (String, Vec<u8>) {
    let links =
        |paths: &[&str]| String::from_iter(paths.iter().map(|it| format!("<a href={it}>Go</a>")));
    let elsewhere = format!("http://127.0.0.1:{elsewhere}/task/X");
    let (status, body) = match path {
        "/enter" => ("200 OK\r\nSet-Cookie: user=me; HttpOnly; SameSite=Strict", "Hello".into()),
        "/drawn" => {
            let html = Value::from(statement("Drawn 灯", 1)).to_string().replace('<', "\\x3c");
            (
                "200 OK",
                format!(
                    "<meta charset=utf-8><body><script>document.body.innerHTML = {html}</script>"
                ),
            )
        }
        "/contest/7" => ("200 OK", "Round 7".into()),
        "/contest/8" => ("200 OK", links(&["8/problem/A", "8/problem/B"])),
        "/contest/8/problems" | "/guarded" => ("403 Forbidden", CHALLENGE.into()),
        "/cup" => ("200 OK", links(&["task/moved", "task/gbk", "task/away", &elsewhere, "/leave"])),
        _ if !is_logged_in => ("200 OK", LOGIN.into()),
        "/contest/7/problems" => ("200 OK", statement("A. Lamps", 3) + &statement("B. Doors", 4)),
        "/contest/8/problem/A" => ("200 OK", statement("A. Keys", 5)),
        "/contest/8/problem/B" => ("200 OK", statement("B. Locks", 6)),
        "/task/moved" => ("302 Found\r\nLocation: /private", String::new()),
        "/private" => ("200 OK", statement("Private", 7)),
        "/task/gbk" => {
            let html = format!("<meta charset=gbk>{}", statement("取石子", 8));
            return ("200 OK".into(), encoding_rs::GBK.encode(&html).0.into());
        }
        "/task/away" => return (format!("302 Found\r\nLocation: {elsewhere}"), Vec::new()),
        _ => ("404 Not Found", "gone".into()),
    };
    (status.into(), body.into())
}

#[test]
#[ignore = "needs Chromium"]
fn one_click_in_chromium_brings_a_problem_or_a_contest() {
    let project = Project::new();
    let mut server = Server::start(&project);
    // Another program, which holds the first port that the extension tries.
    let other =
        Site::start(|_, _| ("200 OK\r\nAccess-Control-Allow-Origin: *".into(), "{}".into()));
    let site = Site::start(move |path, is_logged_in| answer(path, is_logged_in, other.port));
    let ports = [other.port, server.port].map(|port| format!("--port={port}"));
    project.judge(&["extension", "x", &ports[0], &ports[1]]).exits(0);
    let mut browser = Chromium::start(&project.path("profile"), &project.path("x"), site.port);
    let mut click = |url: &str, start: &str, phrase: &str| {
        browser.click_on(url);
        let shown = browser.outcome();
        assert!(shown.starts_with(start) && shown.contains(phrase), "{url}: {shown}");
    };

    click("http://oj.test/drawn", "1 In judge: drawn-灯", "");
    assert!(project.read("problems/drawn-灯.toml").contains("1 <= n <= 10^5"));
    click("http://oj.test/guarded", "! Failed", "bot check");
    click("chrome://version", "! Failed", "lets no extension read");

    click("http://codeforces.com/contest/7", "! Failed", "login page");
    click("http://codeforces.com/enter", "! Failed", "no statement");
    click("http://codeforces.com/contest/7", "2 In judge: cf7a, cf7b", "");
    click("http://codeforces.com/contest/8", "2 In judge: cf8a, cf8b", "");

    click("http://oj.test/private", "! Failed", "login page");
    click("http://oj.test/enter", "! Failed", "no statement");
    click("http://oj.test/private", "1 In judge: private", "");
    click(
        "http://oj.test/cup",
        "2! In judge: private",
        "取石子\nFailed: cannot download http://oj.test/task/away",
    );
    assert!(!site.requests().contains(&"/leave".into()));
    assert!(other.requests().iter().all(|path| path == "/judge"), "{:?}", other.requests());

    let before = files(&project, "problems");
    let body = Value::from(page("http://oj.test/1", &statement("Forged", 9)).to_string());
    browser.open(&format!("http://127.0.0.1:{}/enter", site.port));
    browser.in_page(&format!(
        "fetch('http://127.0.0.1:{}/judge/page', {{method: 'POST', mode: 'no-cors', body: {body}}})",
        server.port
    ));
    server.terminal.expect("comes from a web page");
    assert_eq!(files(&project, "problems"), before);

    // From here on, the extension knows only the other program's port.
    project.judge(&["extension", "x", &ports[0], "--force"]).exits(0);
    browser.click_on("http://oj.test/drawn");
    assert!(browser.outcome().contains("judge is not listening"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_contest_still_arrives_if_the_user_opens_its_first_problem_meanwhile() {
    let project = Project::new();
    let server = Server::start(&project);
    let was_asked = AtomicBool::new(false);
    let site = Site::start(move |path, _| {
        // The first request for B is never answered.
        if path == "/task/B" && !was_asked.swap(true, Ordering::Relaxed) {
            std::thread::sleep(PATIENCE);
        }
        let body = match path.strip_prefix("/task/") {
            Some(name) => statement(name, 1),
            None => "<a href=/task/A>A</a> <a href=/task/B>B</a> <a href=/task/C>C</a>".into(),
        };
        ("200 OK".into(), body.into())
    });
    project.judge(&["extension", "x", "--port", &server.port.to_string()]).exits(0);
    let mut browser = Chromium::start(&project.path("profile"), &project.path("x"), site.port);
    browser.click_on("http://oj.test/cup");
    wait_until("B is asked for", || site.requests().contains(&"/task/B".into()));
    browser.in_page("document.links[0].click()");
    assert_eq!(browser.outcome(), "3 In judge: a, b, c");
}
