use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::files;
use crate::support::{Outcome, Project, fixture};
use crate::terminal::Terminal;

const STATEMENT: &str = "Echo\nTime Limit: 3 Seconds   Memory Limit:32768 KB\n\n\
    Print the number.\n\n样例输入\n\n7\n\n样例输出\n\n7\n\nAuthor: the committee\n";

#[test]
fn a_statement_and_the_template_give_a_first_verdict() {
    let project = Project::new();
    (project.judge_with_stdin(&["new", "1a.b-c", "--from", "-", "--judge", "pta"], STATEMENT))
        .exits(0)
        .says("1a.b-c  Echo")
        .says("3 s")
        .says("32 MB")
        .says("judge run 1a.b-c");
    assert!(project.read("problems/1a.b-c.toml").contains("judge = \"pta\""));
    project.judge(&["run", "--json"]).exits(0).verdicts("AC");
}

#[test]
fn every_sites_layout_gives_a_spec_with_limits_and_samples() {
    let project = Project::new();
    let entries = std::fs::read_dir(fixture("statements")).unwrap();
    let pages: Vec<_> = entries.map(|it| it.unwrap().path()).filter(|it| it.is_file()).collect();
    assert!(pages.len() >= 7);
    for path in pages {
        let id = path.file_stem().unwrap().to_str().unwrap();
        (project.judge(&["new", id, "--from", path.to_str().unwrap()]))
            .exits(0)
            .never_says("found no");
    }
    project.judge(&["list"]).exits(0).says("Pebble Rows");
}

#[test]
fn the_encoding_does_not_change_the_spec() {
    let project = Project::new();
    let windows = STATEMENT.replace('\n', "\r\n");
    let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let chinese = encoding_rs::GB18030.encode(&windows).0.into_owned();
    for (id, bytes) in [("plain", STATEMENT.into()), ("wide", wide), ("gb", chinese)] {
        project.write("saved.txt", bytes);
        project.judge(&["new", id, "--from", "saved.txt"]).exits(0);
        let spec = project.read(&format!("problems/{id}.toml"));
        assert_eq!(spec, project.read("problems/plain.toml"));
    }
}

#[test]
fn a_problem_has_at_most_a_thousand_samples() {
    let new = |count: usize| {
        let samples = (1..=count).map(|n| format!("Sample Input {n}\n{n}\nSample Output {n}\n0\n"));
        Project::new().judge_with_stdin(&["new", "a", "--from", "-"], String::from_iter(samples))
    };
    new(1000).exits(0).says("1000 cases");
    new(1001).exits(2).says("over 1000 samples").says("judge import");
}

#[test]
fn what_a_statement_lacks_is_named() {
    (Project::new().judge_with_stdin(&["new", "a", "--from", "-"], "Add two numbers, please.\n"))
        .exits(0)
        .says("found no time limit and no memory limit, so they are 2 s and 64 MB")
        .never_says("title")
        .says("found no samples")
        .says("judge add a");
}

#[test]
fn a_sites_id_without_a_profile_gets_a_note() {
    let project = Project::new();
    let new = |arguments: &[&str]| project.judge(&[&["new"], arguments].concat()).exits(0);
    new(&["cf1900a"]).says("judge = \"codeforces\"");
    new(&["ABC300_a"]).says("judge = \"atcoder\"");
    new(&["cf1900b", "--judge", "codeforces"]).never_says("names no judge");
    new(&["arcade1"]).never_says("names no judge");
    project.write("judge.toml", "judge = 'kattis'");
    new(&["cf1900c"]).never_says("names no judge");
}

#[test]
fn a_refusal_writes_nothing() {
    let project = Project::new();
    project.write("problems/a.toml", "# mine\n");
    for (arguments, cause) in [
        (&["a"][..], "already exists"),
        (&["a"], "`judge new a --solution-only`"),
        (&["b.rs"], "`judge new b --language rs`"),
        (&["../b"], "cannot be a problem's ID"),
        (&["b", "--judge", "atcodr"], "did you mean `atcoder`"),
        (&["b", "--language", "cobol"], "unknown language"),
        (&["b", "--language", "c"], "template.c"),
        (&["b", "--from", "gone.txt"], "cannot read gone.txt"),
        (&["b", "--from", "-"], "is empty"),
    ] {
        project.judge(&[&["new"], arguments].concat()).exits(2).says(cause);
    }
    assert_eq!(files(&project, ""), "problems/a.toml");
    assert_eq!(project.read("problems/a.toml"), "# mine\n");
}

#[test]
fn a_workspaces_template_chooses_the_language() {
    let project = Project::new();
    project.write("template.cc", "// mine\n").write("template.py", "# mine\n");
    project.judge(&["new", "a"]).exits(0);
    project.judge(&["new", "b", "--language", "python"]).exits(0);
    project.judge(&["new", "c", "--language", "rs"]).exits(0);
    assert_eq!(files(&project, "solutions"), "a.cc b.py c.rs");
    assert_eq!(project.read("solutions/a.cc"), "// mine\n");
}

#[test]
fn a_problem_without_a_solution_can_be_given_one() {
    let project = Project::new();
    project.write("problems/a.toml", "input_file = \"a.in\"\n");
    project.judge(&["new", "a", "--solution-only"]).exits(0);
    assert!(project.read("solutions/a.rs").contains("\"a.in\""));
    project.write("solutions/a.rs", "// mine");
    project.judge(&["new", "a", "--solution-only"]).exits(2);
    assert_eq!(project.read("solutions/a.rs"), "// mine");
}

#[test]
fn a_statement_can_be_pasted() {
    let project = Project::new();
    let mut terminal = Terminal::start(project.command(&["new", "a", "--from", "-"]));
    terminal.expect("Ctrl-D");
    terminal.type_keys(&format!("{STATEMENT}\x04"));
    assert_eq!(terminal.finish(), Some(0));
    assert!(project.read("problems/a.toml").contains("output = \"7\\n\""));
}

#[test]
fn a_solution_in_any_language_is_kept() {
    let project = Project::new();
    project.write("judge.toml", "[languages.ruby]\nextensions = ['rb']\nrun = ['ruby', '{main}']");
    for (id, extension) in [("g", "go"), ("r", "rb")] {
        project.write(&format!("solutions/{id}.{extension}"), "mine");
        project.judge(&["new", id]).exits(0).says("yours, unchanged");
        assert!(!project.path(&format!("solutions/{id}.rs")).exists());
    }
}

#[test]
fn a_language_of_the_users_gets_the_template_of_its_family() {
    let project = Project::new();
    let language = "[languages.snake]\nextensions = ['snake']\nrun = ['python3', '{main}']\n";
    let new = || project.judge(&["new", "p", "--language", "snake"]);
    project.write("judge.toml", language);
    new().exits(2).says("no template for .snake files");
    project.write("judge.toml", format!("{language}family = 'python'"));
    new().exits(0);
    project.case("p", "1", "7", "7").judge(&["run", "p"]).exits(0);
}

#[test]
fn the_login_in_an_address_goes_to_the_site_and_nowhere_else() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let site = listener.local_addr().unwrap();
    std::thread::spawn(move || {
        let login = format!("Authorization: Basic {}", BASE64_STANDARD.encode("team:s3cret"));
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
            let code = if head.contains(&login) { 200 } else { 401 };
            write!(stream, "HTTP/1.0 {code} X\r\n\r\n{STATEMENT}").unwrap();
        }
    });
    let (project, path) = (Project::new(), std::env::var("PATH").unwrap());
    project.write("bin/curl", "#!/bin/sh\necho \"$@\" >> calls; PATH=$REAL_PATH exec curl \"$@\"");
    project.make_executable("bin/curl");
    let new = |login: &str| {
        let mut command = project.command(&["new", &format!("http://{login}@{site}/t.md")]);
        command.env("PATH", format!("{}:{path}", project.path("bin").display()));
        command.env("REAL_PATH", &path).env("no_proxy", "*");
        Outcome::from(command.output().unwrap()).never_says("s3cret")
    };
    new("other:s3cret").exits(2).says("HTTP 401");
    new("team:s3cret").exits(0);
    assert!(project.read("problems/echo.toml").contains(&format!("\"http://{site}/t.md\"")));
    for file in ["calls", "problems/echo.toml", "solutions/echo.rs"] {
        assert!(!project.read(file).contains("s3cret"), "{file}");
    }
}

#[test]
fn a_title_must_be_the_same_apart_from_its_index() {
    for (title, code) in
        [("Echo", 0), ("Problem P: echo", 0), ("P. Echo of Digits", 2), ("Q. Echo", 2)]
    {
        let project = Project::new();
        project.write("problems/a.toml", format!("title = '{title}'")).case("a", "1", "1", "1");
        let statement = format!("P. {STATEMENT}");
        project.judge_with_stdin(&["new", "a", "--from", "-"], statement).exits(code);
    }
}
