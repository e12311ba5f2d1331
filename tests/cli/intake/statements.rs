//! Statements from a server, the clipboard and a contest's page, and for a problem that exists.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::process::Command;

use serde_json::json;

use super::listen::Server;
use super::{DOUBLE, files};
use crate::support::{Outcome, Project};

fn page(title: &str, sample: u32) -> String {
    format!(
        "<h1>{title}</h1><p>Time Limit: 2000/1000 MS (Java/Others) Memory Limit: 64 MB\
         <h2>Input</h2><p>One integer $n$ ($1 \\le n \\le 10^5$).\
         <h2>Output</h2><p>Print a multiple of $n$. If there are several, print any.\
         <h2>Sample Input</h2><pre>{sample}</pre><h2>Sample Output</h2><pre>{sample}</pre>"
    )
}

/// Starts a site on loopback, and gives its address.
fn site() -> String {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let request = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
            let (head, body) = match request[0].split(' ').nth(1).unwrap() {
                "/lamps" => ("200 OK", page("A. Lamps", 3)),
                "/round" => ("200 OK", page("A. Lamps", 3) + &page("B. Doors", 4)),
                "/moved" => ("302 Found\r\nLocation: /lamps", String::new()),
                "/private" => ("200 OK", "<form><input type=password></form>".into()),
                "/guarded" => ("403 Forbidden", "<title>Just a moment...</title>".into()),
                "/huge" => ("200 OK", "x".repeat(5 << 20)),
                _ => ("404 Not Found", "gone".into()),
            };
            // The client hangs up on a page that is too large.
            let _ = write!(stream, "HTTP/1.0 {head}\r\n\r\n{body}");
        }
    });
    address
}

/// A proxy in the environment must not get a request for loopback.
fn direct(project: &Project, arguments: &[&str]) -> Command {
    let mut command = project.command(arguments);
    command.env("no_proxy", "*");
    command
}

#[test]
fn a_url_gives_a_problem_or_a_whole_contest() {
    let (project, site) = (Project::new(), site());
    let new = |arguments: &[&str]| {
        Outcome::from(direct(&project, &[&["new"], arguments].concat()).output().unwrap())
    };
    new(&[&format!("{site}/moved")]).exits(0).says("a-lamps  A. Lamps").says("1 s");
    assert!(project.read("problems/a-lamps.toml").contains(&site));
    new(&[&format!("{site}/moved")]).exits(0).says("nothing was changed");
    new(&["r7", "--from", &format!("{site}/round")]).exits(0).says("B. Doors");
    for (path, cause) in [
        ("private", "login page"),
        ("guarded", "bot check"),
        ("huge", "over 4 MB"),
        ("other", "no such page"),
    ] {
        new(&[&format!("{site}/{path}")]).exits(2).says(cause);
    }
    assert_eq!(files(&project, "problems"), "a-lamps.toml r7a.toml r7b.toml");
}

#[test]
fn the_clipboards_html_comes_before_its_text() {
    let project = Project::new();
    let tool =
        "#!/bin/sh\ncase \"$*\" in *text/html*) cat copied.html;; *) cat copied.txt;; esac\n";
    project.write("bin/wl-paste", tool).write("copied.html", page("Rich", 3));
    project.write("copied.txt", "Plain\nSample Input\n1\nSample Output\n2\n");
    project.make_executable("bin/wl-paste");
    let paste = || {
        let mut command = project.command(&["new", "--paste"]);
        let path = format!("{}:/usr/bin:/bin", project.path("bin").display());
        command.env("PATH", path).env("WAYLAND_DISPLAY", "test");
        Outcome::from(command.output().unwrap())
    };
    paste().exits(0).says("rich  Rich");
    project.write("copied.html", "");
    paste().exits(0).says("plain  Plain");
    project.write("copied.txt", "");
    paste().exits(2).says("the clipboard is empty");
}

#[test]
fn windows_gives_its_html_as_bytes() {
    let project = Project::new();
    let tool = "#!/bin/sh\ncase \"$*\" in *OpenStandardOutput*) cat copied.html;; esac\n";
    let html = page("Rich", 3).replace("$1 \\le n \\le 10^5$", "1 ≤ n ≤ 77");
    project.write("bin/powershell.exe", tool);
    project.write("copied.html", format!("Version:0.9\r\nStartHTML:30\r\n{html}\0\0junk"));
    project.make_executable("bin/powershell.exe");
    let mut command = project.command(&["new", "--paste"]);
    command.env("PATH", format!("{}:/usr/bin:/bin", project.path("bin").display()));
    command.env("WSL_DISTRO_NAME", "test");
    Outcome::from(command.output().unwrap()).exits(0).says("1 <= n <= 77");
}

#[test]
fn the_users_case_stands_in_for_a_missing_sample() {
    let (project, page) = (Project::new(), page("Lamps", 3));
    let statement = page.split("<h2>Sample Input").next().unwrap();
    let new = || project.judge_with_stdin(&["new", "a", "--from", "-"], statement);
    new().exits(0).says("found no samples");
    project.write("problems/a/cases/mine.in", "7\n");
    new().exits(0).says("1 <= n <= 10^5");
    assert!(project.read("solutions/a.rs").contains("let n: "));
    new().exits(0).says("nothing was changed");
}

#[test]
fn a_statement_fills_in_what_a_problem_lacks() {
    let project = Project::new();
    let own = "time_limit = 5 # mine\ncase = [{ name = 'sample', input = '9', output = '18' }]\n";
    project.write("problems/a.toml", own).write("solutions/a.c", DOUBLE);
    let new = |page: String| project.judge_with_stdin(&["new", "a", "--from", "-"], page);
    new(page("Lamps", 3)).exits(0).says("64MB").says("1 new case").says("`time_limit` differs");
    let spec = project.read("problems/a.toml");
    assert!(spec.contains(own) && spec.contains("title = \"Lamps\""), "{spec}");
    assert_eq!(files(&project, "solutions"), "a.c");
    new(page("Lamps", 3)).exits(0).says("nothing was changed");
    new(page("Doors", 4)).exits(2).says("another problem");
    assert_eq!(project.read("problems/a.toml"), spec);
    (project.judge(&["run", "a"]).exits(2)).says("1 of 2 cases passed").says("check yours by eye");
}

#[test]
fn listen_can_fetch_each_page() {
    let (project, site) = (Project::new(), site());
    let mut server = Server::of(direct(&project, &["listen", "--port", "0", "--fetch"]));
    let payload = |name: &str, path: &str| {
        json!({"name": name, "url": format!("{site}/{path}"), "timeLimit": 2000,
            "tests": [{"input": "3\n", "output": "3\n"}]})
    };
    server.deliver(&payload("A. Lamps", "round"), "is filled in");
    let spec = project.read("problems/a-lamps.toml");
    assert!(spec.contains("time_limit = \"1s\"") && spec.contains("several_answers"), "{spec}");
    assert_eq!(spec.matches("[[case]]").count(), 1);
    server.deliver(&payload("Shut", "guarded"), "bot check");
    assert!(project.read("problems/shut.toml").contains("\"2s\""));
}

#[test]
fn a_statement_replaces_a_guess_from_samples_unless_it_was_edited() {
    let project = Project::new();
    let mut server = Server::start(&project);
    for name in ["a", "b"] {
        let payload = json!({"name": name, "tests": [{"input": "3\n", "output": "3\n"}]});
        server.deliver(&payload, "doubts");
    }
    let edited = project.read("problems/b.toml").replacen("lines =", "# mine\nlines =", 1);
    project.write("problems/b.toml", &edited).write("solutions/b.rs", "// mine");
    let statement = page("Lamps", 3).replace("$n$", "$k$").replace("\\le n", "\\le k");
    for id in ["a", "b"] {
        (project.judge_with_stdin(&["new", id, "--from", "-"], &statement)).exits(0);
    }
    assert!(project.read("problems/a.toml").contains("1 <= k <= 10^5"));
    assert!(project.read("solutions/a.rs").contains("let k: "));
    let table = |spec: &str| spec[spec.find("[input]").unwrap()..].to_owned();
    assert_eq!(table(&project.read("problems/b.toml")), table(&edited));
    assert_eq!(project.read("solutions/b.rs"), "// mine");
}

#[test]
fn a_page_with_far_too_many_lines_is_refused() {
    (Project::new().judge_with_stdin(&["new", "a", "--from", "-"], "a\n".repeat(400_000)))
        .exits(2)
        .says("holds over 300,000 lines")
        .says("judge import");
}
