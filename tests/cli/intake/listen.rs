use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};

use serde_json::{Value, json};

use super::files;
use crate::support::Project;
use crate::terminal::Terminal;

/// A `judge listen` of this test's own.
pub struct Server {
    pub terminal: Terminal,
    pub port: u16,
}

impl Server {
    pub fn start(project: &Project) -> Self {
        Self::of(project.command(&["listen", "--port", "0"]))
    }

    pub fn of(command: std::process::Command) -> Self {
        let mut terminal = Terminal::start(command);
        terminal.expect("127.0.0.1:");
        let port = terminal.expect("\n").parse().unwrap();
        Self { terminal, port }
    }

    fn open(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn status(&self, request: &str) -> String {
        let mut reply = String::new();
        self.open(request).read_to_string(&mut reply).unwrap();
        reply[9..12].to_owned()
    }

    /// Posts as `judge`'s extension does, and gives the reply.
    pub fn send_page(&self, page: &Value) -> Value {
        let request = post("Origin: moz-extension://a\r\n", &page.to_string());
        let mut reply = String::new();
        self.open(&request.replacen('/', "/judge/page", 1)).read_to_string(&mut reply).unwrap();
        assert!(reply.contains("Access-Control-Allow-Origin: moz-extension://a\r\n"), "{reply}");
        serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    /// Waits for `phrase` in the report of it.
    #[track_caller]
    pub fn deliver(&mut self, payload: &Value, phrase: &str) {
        assert_eq!(self.status(&post("", &payload.to_string())), "200");
        self.terminal.expect(phrase);
    }
}

fn post(headers: &str, body: &str) -> String {
    let length = body.len();
    format!("POST / HTTP/1.1\r\n{headers}Content-Length: {length}\r\n\r\n{body}")
}

fn problem(name: &str, input: &str) -> Value {
    json!({"name": name, "tests": [{"input": input, "output": "1\n"}]})
}

#[test]
fn a_contest_arrives_with_ids_and_profiles_from_its_urls() {
    let project = Project::new();
    let mut server = Server::start(&project);
    for (number, (url, id, judge)) in (1..).zip([
        ("codeforces.com/contest/1900/problem/A", "cf1900a", "codeforces"),
        ("atcoder.jp/contests/abc300/tasks/abc300_a", "abc300_a", "atcoder"),
        ("acm.zju.edu.cn/onlinejudge/showProblem.do?problemCode=2290", "zoj2290", "zoj"),
    ]) {
        let payload = json!({
            "name": "Coins", "url": format!("https://{url}"), "timeLimit": 1500, "memoryLimit": 256,
            "input": {"type": "file", "fileName": "coins.in"},
            "output": {"type": "file", "fileName": "coins.out"},
            "tests": [{"input": "1\n", "output": "1\n"}], "batch": {"id": "round", "size": 3},
        });
        server.deliver(&payload, &format!("{id}  Coins  ({number} of 3)"));
        let spec = project.read(&format!("problems/{id}.toml"));
        for line in [&format!("judge = \"{judge}\""), "\"1.5s\"", "\"256MB\"", "\"coins.out\""] {
            assert!(spec.contains(line), "{spec}");
        }
    }
    server.terminal.type_keys("\x03");
    assert_eq!(server.terminal.finish(), Some(130));
    project.judge(&["run", "cf1900a", "--json"]).verdicts("AC");
}

#[test]
fn doubtful_payloads_are_kept_and_named() {
    let project = Project::new();
    let mut server = Server::start(&project);
    let mut payload = problem("Nulls", "5\n");
    (payload["timeLimit"], payload["memoryLimit"]) = (Value::Null, Value::Null);
    server.deliver(
        &payload,
        "nulls: found no time limit and no memory limit, so they are 2 s and 64 MB",
    );
    assert!(project.read("problems/nulls.toml").contains("input = \"5\\n\""));

    let mut payload = problem("Tiny", "5\n");
    payload["memoryLimit"] = 2.into();
    server.deliver(&payload, "2 MB is implausible");
    assert!(project.read("problems/tiny.toml").contains("memory_limit = \"2MB\""));

    server.deliver(&problem("Markup", "1\u{a0}&lt; 2\n"), "holds `&lt;`");
    assert!(project.read("problems/markup.toml").contains("\"1 &lt; 2\\n\""));
}

#[test]
fn any_title_gives_a_safe_id_and_nothing_is_overwritten_or_doubled() {
    let project = Project::new();
    let mut server = Server::start(&project);
    server.deliver(&problem("../A/B. v1.2", "1\n"), "a-b-v1-2  ../A/B. v1.2");
    assert!(project.read("problems/a-b-v1-2.toml").contains("\"../A/B. v1.2\""));
    server.deliver(&problem("\x1b[2JClear", "1\n"), "\\x1b[2JClear");
    server.deliver(&problem("取石子", "1\n"), "solutions/取石子.rs");
    project.write("solutions/取石子.rs", "// mine");
    server.deliver(&problem("取石子", "2\n"), "solutions/取石子-2.rs");
    server.deliver(&problem("取石子", "1\n"), "取石子 is here already");
    assert_eq!(project.read("solutions/取石子.rs"), "// mine");
    assert_eq!(files(&project, "problems"), "2jclear.toml a-b-v1-2.toml 取石子-2.toml 取石子.toml");
}

#[test]
fn other_tests_for_a_known_url_are_named_and_not_taken() {
    let project = Project::new();
    let mut server = Server::start(&project);
    for (input, phrase) in [("1\n", "cf7a.rs"), ("2\n", "differ from the saved ones")] {
        let mut payload = problem("Nim", input);
        payload["url"] = "https://codeforces.com/contest/7/problem/A".into();
        server.deliver(&payload, phrase);
    }
    assert!(project.read("problems/cf7a.toml").contains("input = \"1"));
}

#[test]
fn a_started_problem_is_filled_in_and_a_later_change_is_named() {
    let project = Project::new();
    project.judge(&["new", "cf6a"]).exits(0);
    project.write("solutions/cf6a.rs", "// mine");
    let mut server = Server::start(&project);
    let mut payload = problem("Nim", "1\n");
    payload["url"] = "https://codeforces.com/contest/6/problem/A".into();
    for (limit, phrase) in [(1000, "was filled in"), (3000, "write `time_limit = \"3s\"`")] {
        payload["timeLimit"] = limit.into();
        server.deliver(&payload, phrase);
    }
    let spec = project.read("problems/cf6a.toml");
    assert!(spec.contains("\"1s\"") && spec.contains("[[case]]"), "{spec}");
    assert_eq!(files(&project, "solutions"), "cf6a.rs");
    assert_eq!(project.read("solutions/cf6a.rs"), "// mine");
}

#[test]
fn a_bad_request_does_not_stop_the_next() {
    let project = Project::new();
    let mut server = Server::start(&project);
    let _stalled = server.open("POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n{");
    let body = problem("Game", "1\n").to_string();
    let huge = "POST / HTTP/1.1\r\nContent-Length: 99999999\r\n\r\n".to_owned();
    for (request, status, phrase) in [
        (post("Origin: https://example.org\r\n", &body), "403", "web page"),
        (post("Origin: null\r\n", "").replacen('/', "/judge", 1), "403", "web page"),
        (post("", "{}").replacen('/', "/judge/page", 1), "400", "not a page"),
        (huge, "413", "over 16 MB"),
        (post("", "{"), "400", "not JSON"),
        (post("", "{\"name\": \"x\"}"), "400", "`tests`"),
    ] {
        assert_eq!(server.status(&request), status);
        server.terminal.expect(phrase);
    }
    assert_eq!(files(&project, "problems"), "");
    assert_eq!(server.status(&post("Origin: chrome-extension://a\r\n", &body)), "200");
    server.terminal.expect("solutions/game.rs");
}

#[test]
fn a_taken_port_is_named() {
    let project = Project::new();
    let server = Server::start(&project);
    let port = server.port.to_string();
    (project.judge(&["listen", "--port", &port])).exits(2).says(&format!("port {port} is taken"));
}
