//! Codeforces and CSES, through the browser extension cph-submit.
//!
//! The extension asks a fixed port for work every 3 s, and submits in the user's own session. It
//! confirms nothing. It sends an unknown address to Codeforces' problem set and an unknown language
//! to CSES as C++, so it gets only what it knows.

use std::env;
use std::io::{ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::{Duration, Instant};

use serde_json::json;

use super::codeforces::{POLL_INTERVAL, Status};
use super::route::{Event, Failure, Observer, Plan, Receipt, Route, Upload, pause};
use crate::error::{IoContext, Result};
use crate::exec::Cancel;
use crate::intake::site::CodeforcesProblem;
use crate::url::Url;
use crate::workspace::{Language, Problem, Profile};

const PORT: u16 = 27121;
const USUAL_WAIT: Duration = Duration::from_secs(4);

pub struct Cph {
    plan: Plan,
    url: String,
    language_id: u32,
    wait: Duration,
    status: Option<Status>,
}

impl Cph {
    /// `None` if the extension would not submit this problem in this language.
    pub fn new(
        problem: &Problem,
        language: &Language,
        wants_verdict: bool,
        observer: Observer,
    ) -> Option<Self> {
        let (profile, settings) = (&problem.profile, &problem.profile.submit);
        let mut address = Url::plain(problem.url.as_deref()?).filter(|_| settings.uses_cph)?;
        let is_codeforces = address.origin() == "https://codeforces.com"
            || matches!(&*address.host, "localhost" | "127.0.0.1") && profile.is("codeforces");
        let (name, status) = if is_codeforces {
            let path = address.path();
            // A browser would resolve dots and other characters to another path.
            let is_plain = path.concat().bytes().all(|byte| byte.is_ascii_alphanumeric());
            let theirs = CodeforcesProblem::at(&address).filter(|_| is_plain)?;
            address = address.with_path(&[path.split_last()?.1, &[&theirs.index]].concat());
            let handle = settings.handle.as_deref().filter(|_| wants_verdict);
            let name = format!("{}{}", theirs.contest, theirs.index);
            (name, handle.map(|it| Status::new(&address, it, theirs)))
        } else {
            let [_, task, number] = address.path()[..] else { return None };
            let is_known = address.origin() == "https://cses.fi" && task == "task";
            is_known.then(|| (number.to_owned(), None))?
        };
        let (language_id, language) = language_id(language, profile, observer)?;
        let language = if is_codeforces { language } else { on_cses(language_id)?.into() };
        Some(Self {
            url: address.page(),
            plan: Plan { route: "cph-submit", host: address.host, problem: name, language },
            wait: settings.cph_wait.unwrap_or(USUAL_WAIT),
            language_id,
            status,
        })
    }
}

impl Route for Cph {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn send(&mut self, upload: &Upload, observer: Observer) -> Result<Receipt, Failure> {
        let source = str::from_utf8(upload.text).ok().filter(|text| !text.is_empty());
        let source = source
            .ok_or_else(|| Failure::Unavailable("cph-submit takes only UTF-8 text".into()))?;
        let port = env::var("JUDGE_CPH_PORT").ok().and_then(|it| it.parse().ok()).unwrap_or(PORT);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|_| {
            Failure::Unavailable(format!(
                "cph-submit's port {port} is taken, perhaps by CPH in an editor"
            ))
        })?;
        let ctrl_c = Cancel::default();
        if let Some(Err(error)) = self.status.as_mut().map(|it| it.skip_earlier(&ctrl_c)) {
            ctrl_c.check()?;
            observer(Event::Warning(format!("the verdict will not be shown: {error}")));
            self.status = None;
        }
        let port = listener.local_addr().or_system("listen for cph-submit")?.port();
        observer(Event::AwaitingExtension { port });
        let mut extension = await_poll(&listener, self.wait, &ctrl_c)?.ok_or_else(|| {
            Failure::Unavailable("the extension cph-submit did not ask for it".into())
        })?;

        let body = json!({
            "empty": false,
            "problemName": self.plan.problem,
            "url": self.url,
            "sourceCode": source,
            "languageId": self.language_id,
        });
        let body = body.to_string();
        let reply = format!(
            "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nCache-Control: no-store\r\n\
             Content-Length: {}\r\nConnection: close\r\n\r\n{body}",
            body.len()
        );
        (extension.set_nonblocking(false))
            .and_then(|()| extension.set_write_timeout(Some(Duration::from_secs(10))))
            .and_then(|()| extension.write_all(reply.as_bytes()))
            .map_err(|_| Failure::Unknown("the connection to cph-submit broke".into()))?;
        Ok(Receipt::default())
    }

    fn may_be_unavailable(&self) -> bool {
        true
    }

    fn poll_interval(&self) -> Option<Duration> {
        self.status.as_ref().map(|_| POLL_INTERVAL)
    }

    fn poll(&self, receipt: &mut Receipt, cancel: &Cancel) -> Result<()> {
        self.status.as_ref().map_or(Ok(()), |status| status.poll(receipt, cancel))
    }
}

/// The first connection on which the extension asks for work. All others are closed unanswered.
fn await_poll(
    listener: &TcpListener,
    wait: Duration,
    cancel: &Cancel,
) -> Result<Option<TcpStream>> {
    const LARGEST_HEAD: usize = 256 << 10;
    listener.set_nonblocking(true).or_system("listen for cph-submit")?;
    // Browsers open connections ahead of need, so no single one is waited on.
    let (start, mut open) = (Instant::now(), Vec::new());
    while start.elapsed() < wait {
        let accepted = listener.accept().ok().filter(|(it, _)| it.set_nonblocking(true).is_ok());
        open.extend(accepted.map(|(stream, _)| (stream, Vec::new())));
        for (stream, mut head) in std::mem::take(&mut open) {
            let read = (&stream).take((LARGEST_HEAD - head.len()) as u64).read_to_end(&mut head);
            // A client that has closed the connection could not take the text.
            let is_open = read.is_err_and(|error| error.kind() == ErrorKind::WouldBlock);
            match is_poll(&head) {
                Some(true) if is_open => return Ok(Some(stream)),
                None if is_open => open.push((stream, head)),
                _ => {}
            }
        }
        pause(Duration::from_millis(20), cancel)?;
    }
    Ok(None)
}

/// `None` while the request's head is incomplete.
fn is_poll(head: &[u8]) -> Option<bool> {
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    match request.parse(head) {
        Ok(httparse::Status::Complete(_)) => {}
        Ok(httparse::Status::Partial) => return None,
        Err(_) => return Some(false),
    }
    let value = |name: &str| {
        let header = request.headers.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        header.map(|it| String::from_utf8_lossy(it.value))
    };
    // A web page can add the header only if its own name leads here, which `Host` then shows.
    let is_local = |host: &str| matches!(host.split(':').next(), Some("localhost" | "127.0.0.1"));
    Some(
        (request.method, request.path) == (Some("GET"), Some("/getSubmit"))
            && value("cph-submit").is_some_and(|it| it == "true")
            && value("host").is_some_and(|it| is_local(&it))
            && value("origin")
                .is_none_or(|it| it.split(':').next().is_some_and(|it| it.ends_with("-extension"))),
    )
}

/// Codeforces' ID and name for the language, in the version that the profile builds with.
fn language_id(
    language: &Language,
    profile: &Profile,
    observer: Observer,
) -> Option<(u32, String)> {
    if let Some(id) = profile.submit.language(&language.name) {
        let (name, number) = (&language.name, id.parse().ok());
        if number.is_none() {
            observer(Event::Warning(format!(
                "cph-submit is not used, because submit_as.{name} is `{id}`; it needs Codeforces' \
                 number for the language, such as 70 for PyPy 3"
            )));
        }
        return Some((number?, format!("{name} (language {id})")));
    }
    let rules = profile.rules(&language.name);
    let standard = rules.and_then(|it| it.standard.as_deref()?.rsplit('+').next());
    let (id, name) =
        match (rules.and_then(|it| it.runs_as.as_deref()).unwrap_or(&language.name), standard) {
            ("rust", _) if profile.edition == "2024" => (98, "Rust 2024"),
            ("rust", _) => (75, "Rust 2021"),
            ("cpp", Some("11" | "14" | "17")) => (54, "G++17"),
            ("cpp", Some("20" | "2a")) => (89, "G++20"),
            ("cpp", _) => (91, "G++23"),
            ("c", _) => (43, "C11"),
            ("python", _) => (31, "Python 3"),
            ("pypy", _) => (70, "PyPy 3"),
            ("java", _) => (87, "Java 21"),
            ("go", _) => (32, "Go"),
            ("kotlin", _) => (88, "Kotlin"),
            _ => return None,
        };
    Some((id, name.into()))
}

/// What the extension chooses on CSES for a language of Codeforces.
fn on_cses(language_id: u32) -> Option<&'static str> {
    Some(match language_id {
        43 => "C",
        54 | 89 | 91 => "C++",
        75 | 98 => "Rust",
        31 | 70 => "Python3",
        87 => "Java",
        _ => return None,
    })
}
